"""Finds whole-number blows that have a given rating and a given best mix.

Blows are arrays by her move, his move and the candidate. Each round of the search guesses at thousands of
candidates with one matrix game each, and solves the likeliest few in full. The best of those breed the next round.
"""

import numpy as np

from garou_desk.lab import duel, games
from garou_desk.lab.duel import ATTACKS, HUMAN, TIE_BREAK, Duellist
from garou_desk.lab.games import Floats, Ints
from garou_desk.lab.strength import HUMAN_MOB_SCORE
from garou_desk.lab.work import MOST_HEALTH, Progress, portion
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, FIXED_ZEROS
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_SCORE
from garou_desk.rules.moves import Move

HEALTH_PER_POINT = HUMAN.health / HUMAN_MOB_SCORE
# How far a rating, and a move's share of the mix, may be from the goal; and the least share that is no waste.
RATING_SLACK, MIX_SLACK, LEAST_SHARE = 0.75, 0.12, 0.04
_ROUNDS, _GUESSES, _SOLVED, _PARENTS = 20, 1500, 14, 4
_FREE = np.array([[(you, they) not in FIXED_ZEROS for they in ATTACKS] for you in ATTACKS])[:, :, None]
_TAKEN = duel.blows(HUMAN.card).T[:, :, None]


@frozen(eq=False)
class Goal:
    """``shape`` is the blows that the card should look like."""

    rating: float
    health: int
    mix: Floats
    shape: Floats

    @property
    def match(self) -> int:
        """The health of the average human who is her even match."""
        return max(1, min(MOST_HEALTH, round(self.rating * HEALTH_PER_POINT)))


@frozen(eq=False)
class Found:
    """Blows that have been solved in full. ``fault`` is 0 if they meet the goal, and ``cost`` ranks them.

    ``opening`` is her best first-round mix against the average human.
    """

    blows: Ints
    table: Floats
    opening: Floats
    rating: float
    fault: float
    cost: float


def search(goal: Goal, chance: np.random.Generator, progress: Progress) -> Found:
    """Blows that meet the goal or, if none are found, the nearest."""
    tried: dict[bytes, Found] = {}
    guesses, best = _first_guesses(goal, chance), list[Found]()
    for turn in range(_ROUNDS):
        fresh = {each.tobytes(): each for each in guesses if each.tobytes() not in tried}
        lot = list(fresh.values())[:_SOLVED]
        if not lot:
            break
        for found in _solve(goal, lot, portion(progress, turn / _ROUNDS, (turn + 1) / _ROUNDS)):
            tried[found.blows.tobytes()] = found
        best = sorted(tried.values(), key=lambda each: (each.fault > 0, each.cost))
        if not best[0].fault:
            break
        guesses = _next_guesses(goal, best[:_PARENTS], chance)
    return best[0]


def _first_guesses(goal: Goal, chance: np.random.Generator) -> list[Ints]:
    """In an even fight she deals, against each move of his, as large a share of his health as she takes of hers."""
    blows = goal.shape[:, :, None] * chance.lognormal(0, 0.3, (*goal.shape.shape, _GUESSES)) * _FREE
    mix = goal.mix[:, None, None]
    blows *= (mix * _TAKEN).sum(axis=0) * goal.match / goal.health / (mix * blows).sum(axis=0)
    whole = _whole(blows + chance.uniform(-0.3, 0.3, blows.shape))
    lead, hers, his = games.solve(whole / goal.match - _TAKEN / goal.health)
    ratings = goal.rating * (1 + lead * goal.health / _TAKEN.mean())
    # Where his own mix is narrow, hers tips over at the least change.
    return _by_cost(whole, _judge(goal, whole, ratings, hers, hers)[1] - his.min(axis=0))


def _next_guesses(goal: Goal, parents: list[Found], chance: np.random.Generator) -> list[Ints]:
    """Small changes to each parent, judged as if only the first round of the fight were changed."""
    broods = []
    for parent in parents:
        size = (*parent.blows.shape, _GUESSES // len(parents))
        own = parent.blows[:, :, None]
        steps = chance.normal(0, np.maximum(0.9, 0.15 * own), size) * (chance.random(size) < 0.35)
        towards = np.clip(goal.rating / max(parent.rating, 0.5), 0.7, 1.4) ** chance.random(size[-1])
        blows = _whole(own * towards + steps)
        _, opening, _ = games.solve(_payoffs(parent.table, blows, HUMAN.health))
        _, even, his = games.solve(_payoffs(parent.table, blows, goal.match))
        thrown = even[:, None] * his[None]
        ratings = parent.rating * (thrown * blows).sum(axis=(0, 1)) / np.maximum((thrown * own).sum(axis=(0, 1)), 0.1)
        broods.append(_by_cost(blows, _judge(goal, blows, ratings, opening, even)[1]))
    return [each for siblings in zip(*broods, strict=True) for each in siblings]


def _solve(goal: Goal, lot: list[Ints], progress: Progress) -> list[Found]:
    him = Duellist(HUMAN.card, min(MOST_HEALTH, max(HUMAN.health, goal.match + 4)))
    cards = (AVERAGE_HUMAN.with_scores(scores_of(blows)) for blows in lot)
    tables = duel.tables([(Duellist(card, goal.health), him) for card in cards], progress)
    ratings = np.array([_rating(table[-1]) for table in tables])

    def mixes(health: int) -> Floats:
        payoffs = [_payoffs(table, blows[:, :, None], health) for table, blows in zip(tables, lot, strict=True)]
        return games.solve(np.concatenate(payoffs, axis=2))[1]

    openings = mixes(HUMAN.health)
    faults, costs = _judge(goal, np.stack(lot, axis=2), ratings, openings, mixes(goal.match))
    figures = (ratings.tolist(), faults.tolist(), costs.tolist())
    return [Found(*each) for each in zip(lot, tables, openings.T, *figures, strict=True)]


def scores_of(blows: Ints) -> dict[tuple[Move, Move], int]:
    return {(you, they): int(blows[i, j]) for i, you in enumerate(ATTACKS) for j, they in enumerate(ATTACKS)}


def _rating(scores: Floats) -> float:
    """From her score at each health of his. Past the last of them, it is a guess."""
    if scores[-1] > 0.5:
        return float(len(scores) - 1) * (0.5 + float(scores[-1])) / HEALTH_PER_POINT
    return float(np.interp(0.5, scores[::-1], np.arange(len(scores))[::-1])) / HEALTH_PER_POINT


def _payoffs(table: Floats, blows: Ints, his_health: int) -> Floats:
    """The first round against an average human of this health, with ties broken as the Lab breaks them."""
    after = table[np.maximum(len(table) - 1 - _TAKEN, 0), np.maximum(his_health - blows, 0)]
    payoffs: Floats = after + TIE_BREAK * (blows - _TAKEN)
    return payoffs


def _judge(goal: Goal, blows: Ints, ratings: Floats, opening: Floats, even: Floats) -> tuple[Floats, Floats]:
    """Each candidate's fault and cost, from her mixes against the average human and against her even match."""
    mix = goal.mix[:, None]
    off, astray = np.abs(ratings - goal.rating), np.abs(opening - mix)
    unused = np.maximum(LEAST_SHARE - opening, 0) + np.maximum(LEAST_SHARE - even, 0)
    faults = (
        np.maximum(off - RATING_SLACK, 0) * 10 / goal.rating
        + 2 * np.maximum(astray - MIX_SLACK, 0).sum(axis=0)
        + 5 * unused.sum(axis=0)
    )
    unlike = (np.log((blows + 1) / (goal.shape[:, :, None] + 1)) ** 2).mean(axis=(0, 1))
    drift = astray.sum(axis=0) + np.abs(even - mix).sum(axis=0) / 2
    # The move that she favours should look like her best on the card, too.
    columns = blows.sum(axis=1)
    outshone = 1 - columns[goal.mix == goal.mix.max()].max(axis=0) / columns.max(axis=0)
    return faults, 2 * faults + drift + 3 * off / goal.rating + unlike + 2 * outshone


def _whole(blows: Floats) -> Ints:
    """Only the fixed zeros score nothing."""
    whole: Ints = np.where(_FREE, np.clip(np.rint(blows), 1, MAX_SCORE), 0).astype(np.intp)
    return whole


def _by_cost(blows: Ints, costs: Floats) -> list[Ints]:
    # Rounded, so that the last bits of a float, which differ between machines, decide nothing.
    return [blows[:, :, index].copy() for index in np.argsort(costs.round(6), kind="stable")[: 10 * _SOLVED]]
