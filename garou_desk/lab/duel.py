"""Best play in a duel: a matrix game at each pair of health values, solved from the lowest up."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from garou_desk.lab import games, stalls
from garou_desk.lab.games import Floats, Ints
from garou_desk.lab.work import MOST_HEALTH, Progress, TooLarge, no_progress, portion
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.rules.frozen import frozen
from garou_desk.rules.moves import MOVES, Move

ATTACKS = tuple(move for move in MOVES if move is not Move.RT)
# The states solved together, and what a pair takes besides its states. They bound the memory, whatever the cast.
_BATCH = 4_000_000
_PAIR_COST = 100
_SCRATCH_BYTES = 16 << 20
# Small enough never to outweigh a real difference in score.
TIE_BREAK = 1e-9


@frozen(cache_hash=True)
class Duellist:
    """All that best play depends on: a card with its modifiers added up, and health points."""

    card: Grid
    health: int

    @staticmethod
    def of(fighter: Fighter) -> "Duellist":
        return shared(card_of(fighter), fighter.points)


# The same object for equal values, which makes looking up a solved duel several times as fast.
shared = lru_cache(maxsize=4096)(Duellist)
HUMAN = Duellist(AVERAGE_HUMAN, Health().points)
Pair = tuple[Duellist, Duellist]


@frozen(eq=False)
class Solution:
    """Each array is indexed by her points and then his. The mixes are over ATTACKS."""

    score: Floats
    hers: NDArray[np.float32]
    his: NDArray[np.float32]


def card_of(fighter: Fighter) -> Grid:
    """Her grid with her modifiers added up, without the work if she has none."""
    return fighter.card if fighter.modifiers or fighter.in_force else fighter.grid


@lru_cache(maxsize=4096)
def blows(card: Grid) -> Ints:
    """What the card deals, by its owner's move and then the opponent's. The array is shared."""
    return np.array([[card.score(you, they) for they in ATTACKS] for you in ATTACKS], dtype=np.intp)


def scores(pairs: Sequence[Pair], progress: Progress = no_progress) -> Floats:
    """The first one's score in each pair: 1 for a sure win, 0 for a sure loss."""
    return np.concatenate([np.empty(0), *(batch.score[batch.ends - 1] for batch in _batches(pairs, progress))])


def openings(pairs: Sequence[Pair], progress: Progress = no_progress) -> tuple[Floats, Floats]:
    """Each pair's score, and the score after each first round: by her move, his move and the pair."""
    found, payoffs = [np.empty(0)], [np.empty((len(ATTACKS), len(ATTACKS), 0))]
    for batch in _batches(pairs, progress):
        places, after = batch.stage(np.arange(len(batch.ends)), batch.hers.astype(np.intp), batch.his.astype(np.intp))
        found.append(batch.score[places])
        payoffs.append(after)
    return np.concatenate(found), np.concatenate(payoffs, axis=2)


def matching_health(pairs: Sequence[Pair], progress: Progress = no_progress) -> list[float]:
    """The health at which the second of each pair would be an even match for the first, up to MOST_HEALTH."""
    found: list[float] = []
    for batch in _batches([(her, Duellist(him.card, MOST_HEALTH)) for her, him in pairs], progress):
        for end in batch.ends.tolist():
            # Her lead over him, at each health of his. It only ever falls.
            lead = (batch.score[end - MOST_HEALTH - 1 : end] - 0.5).round(7)
            ahead, level = int((lead > 0).sum()) - 1, int((lead == 0).sum())
            if level or ahead == MOST_HEALTH:
                found.append(min(MOST_HEALTH, ahead + (level + 1) / 2))
            else:
                found.append(ahead + float(lead[ahead] / (lead[ahead] - lead[ahead + 1])))
    return found


def tables(pairs: Sequence[Pair], progress: Progress = no_progress) -> list[Floats]:
    """Each pair's score in every state, by her points and then his."""
    parts = [part for batch in _batches(pairs, progress) for part in np.split(batch.score, batch.ends[:-1])]
    return [part.reshape(her.health + 1, him.health + 1) for part, (her, him) in zip(parts, pairs, strict=True)]


def _batches(pairs: Sequence[Pair], progress: Progress) -> Iterator["_Batch"]:
    work = np.cumsum([0] + [(her.health + 1) * (him.health + 1) + _PAIR_COST for her, him in pairs])
    start = 0
    while start < len(pairs):
        end = max(start + 1, int(np.searchsorted(work, work[start] + _BATCH)) - 1)
        batch = _Batch(pairs[start:end])
        batch.fill(portion(progress, float(work[start] / work[-1]), float(work[end] / work[-1])))
        yield batch
        start = end


def solve(her: Duellist, him: Duellist, progress: Progress = no_progress) -> Solution:
    """Every state of one duel, with both best mixes."""
    batch = _Batch([(her, him)])
    batch.fill(progress)
    mine, theirs = (each.ravel() + 1 for each in np.indices((her.health, him.health)))
    places, payoffs = batch.stage(np.zeros_like(mine), mine, theirs)
    # Among moves that score the same, she prefers to deal more than she takes. A lost cause still fights.
    margin = TIE_BREAK * (batch.dealt - batch.taken)
    if batch.stalls.any():
        settled = np.ptp(payoffs, axis=(0, 1)) < TIE_BREAK
        hers, his = stalls.mixes(np.where(settled, payoffs + margin, payoffs), batch.stalls, batch.score[places])
    else:
        _, hers, his = games.solve(payoffs + margin)
    shape = (her.health + 1, him.health + 1)
    mixes = np.zeros((2, *shape, len(ATTACKS)), dtype=np.float32)
    mixes[0, mine, theirs], mixes[1, mine, theirs] = hers.T, his.T
    return Solution(batch.score.reshape(shape), mixes[0], mixes[1])


class _Batch:
    """The score tables of several duels, end to end in one array."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.hers, self.his = np.array([(her.health, him.health) for her, him in pairs], dtype=np.int32).T
        if (most := max(self.hers.max(), self.his.max())) > MOST_HEALTH:
            raise TooLarge(f"The Lab solves duels of up to {MOST_HEALTH} health, and this one has {most}.")
        # Both by her move, his move and the pair.
        self.dealt = np.stack([blows(her.card) for her, _ in pairs], axis=2).astype(np.int32)
        self.taken = np.stack([blows(him.card).T for _, him in pairs], axis=2).astype(np.int32)
        self.stalls = (self.dealt == 0) & (self.taken == 0)
        self.widths = self.his + 1
        sizes = (self.hers + 1) * self.widths
        self.ends = np.cumsum(sizes, dtype=np.int32)
        self.starts = self.ends - sizes
        self.score = np.zeros(self.ends[-1])
        for start, end, width in zip(self.starts.tolist(), self.ends.tolist(), self.widths.tolist(), strict=True):
            self.score[start:end:width] = 1
        self.score[self.starts] = 0.5

    def fill(self, progress: Progress) -> None:
        """A state depends only on those with less health in all, so each diagonal is solved at once."""
        # Freeing one large array makes glibc keep its memory, which it would otherwise hand back after each step.
        np.empty(_SCRATCH_BYTES, dtype=np.uint8)
        stalling = self.stalls.any(axis=(0, 1))
        plain, circular = np.flatnonzero(~stalling), np.flatnonzero(stalling)
        done, states = 0, int((self.hers * self.his).sum())
        for total in range(2, int((self.hers + self.his).max()) + 1):
            progress(done / states)
            for pair, mine in self._diagonal(plain, total, games.BLOCK):
                places, payoffs = self.stage(pair, mine, total - mine)
                self.score[places] = games.values(payoffs)
                done += len(pair)
            # A few of these take many steps, and a longer block shares that wait.
            for pair, mine in self._diagonal(circular, total, 4 * games.BLOCK):
                places, payoffs = self.stage(pair, mine, total - mine)
                self.score[places] = stalls.values(payoffs, self.stalls.take(pair, axis=2))
                done += len(pair)

    def stage(self, pair: Ints, mine: Ints, theirs: Ints) -> tuple[Ints, Floats]:
        """Where these states are kept, and the score that each pair of moves leads to from them."""
        start, width = self.starts[pair], self.widths[pair]
        after = np.maximum(mine.astype(np.int32) - self.taken.take(pair, axis=2), 0)
        after *= width
        after += np.maximum(theirs.astype(np.int32) - self.dealt.take(pair, axis=2), 0)
        after += start
        return start + mine * width + theirs, self.score.take(after)

    def _diagonal(self, pairs: Ints, total: int, block: int) -> Iterator[tuple[Ints, Ints]]:
        """The states whose points add up to ``total``, as (pair, her points), a block at a time."""
        if not len(pairs):
            return
        first = np.maximum(1, total - self.his[pairs])
        counts = np.maximum(0, np.minimum(self.hers[pairs], total - 1) - first + 1)
        pair = np.repeat(pairs, counts)
        mine = np.arange(len(pair)) + np.repeat(first + counts - np.cumsum(counts), counts)
        for start in range(0, len(pair), block):
            yield pair[start : start + block], mine[start : start + block]
