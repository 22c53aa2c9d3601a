"""Best play in a static challenge, and the chance of a series (T2, T3)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import comb

import numpy as np

from garou_desk.lab import games
from garou_desk.lab.duel import TIE_BREAK
from garou_desk.lab.work import Progress, no_progress
from garou_desk.rules.cards import challenge
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.cards.grid import Grid
from garou_desk.rules.frozen import frozen
from garou_desk.rules.house import HouseRules
from garou_desk.rules.moves import MOVES, Move

Mix = Mapping[Move, float]


@frozen
class Odds:
    """The attacker's chance of taking one throw, and each party's best mix."""

    chance: float
    attacker: Mix
    target: Mix

    def series(self, best_of: int) -> float:
        """A throw is worth the same to win whatever the running score, so the same mixes stay best."""
        wins = range(best_of // 2 + 1, best_of + 1)
        return sum(comb(best_of, won) * self.chance**won * (1 - self.chance) ** (best_of - won) for won in wins)


@lru_cache(maxsize=4096)
def odds(attacker: Grid, target: Grid, moves: tuple[Move, ...] = MOVES) -> Odds:
    """Best play for one throw, when both parties have only these moves."""
    parties = Fighter(id="attacker", name="", grid=attacker), Fighter(id="target", name="", grid=target)
    house = HouseRules()
    throws = [[challenge.throw(*parties, (you, they), False, house) for they in moves] for you in moves]
    wins = np.array([[float(each.winner is challenge.Party.ATTACKER) for each in row] for row in throws])
    margins = np.array([[each.scores[0] - each.scores[1] for each in row] for row in throws])
    _, hers, his = games.solve_one(wins + TIE_BREAK * margins)
    chance = float(games.values(wins[:, :, None])[0])
    # Rounding takes out the traces that the tie-break leaves.
    return Odds(chance, *(dict(zip(moves, np.round(mix, 5).tolist(), strict=True)) for mix in (hers, his)))


def against_each(
    attacker: Grid, targets: Sequence[Grid], retreat_barred: bool, progress: Progress = no_progress
) -> list[Odds]:
    moves = tuple(move for move in MOVES if not challenge.check_move(move, retreat_barred))
    found: list[Odds] = []
    for target in targets:
        progress(len(found) / len(targets))
        found.append(odds(attacker, target, moves))
    return found
