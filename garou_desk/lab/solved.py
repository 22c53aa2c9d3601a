"""Duels that have been solved already, so that changing one card costs only that card's duels."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from garou_desk.lab import duel
from garou_desk.lab.duel import ATTACKS, Duellist, Pair
from garou_desk.lab.games import Floats
from garou_desk.lab.strength import mob_scores
from garou_desk.lab.work import Progress, portion

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
# Enough for the largest cast in two forms. Past it, whatever is not in use is forgotten.
_MOST_KEPT = 100_000
# Solved at a time, so that work which is cut short is not all lost.
_LOT = 2_000


class Solved:
    """It goes by cards and health alone, so nothing in it can be out of date. Use it from one thread at a time."""

    def __init__(self) -> None:
        self._duels: dict[Pair, tuple[float, Floats]] = {}
        self._mob_scores: dict[Duellist, int] = {}
        self._worths: dict[Duellist, tuple[float, float]] = {}

    def openings(self, pairs: Sequence[Pair], progress: Progress) -> tuple[Floats, Floats]:
        """As ``duel.openings``."""
        for her, him in pairs:
            # A new name can put the two the other way round.
            if (her, him) not in self._duels and (his := self._duels.pop((him, her), None)):
                self._duels[her, him] = 1 - his[0], 1 - his[1].T
        found = _recalled(self._duels, pairs, _duels, progress)
        after = np.array([each for _, each in found]).reshape(-1, len(ATTACKS), len(ATTACKS))
        return np.array([score for score, _ in found]), np.ascontiguousarray(after.transpose(1, 2, 0))

    def mob_scores(self, duellists: Sequence[Duellist], progress: Progress) -> list[int]:
        return _recalled(self._mob_scores, duellists, mob_scores, progress)

    def worths(self, duellists: Sequence[Duellist], progress: Progress) -> list[tuple[float, float]]:
        """Each one's score against the average human, and the health at which he would be her match."""
        return _recalled(self._worths, duellists, _worths, progress)


def _recalled(
    known: dict[K, V], wanted: Sequence[K], solve: Callable[[Sequence[K], Progress], Iterable[V]], progress: Progress
) -> list[V]:
    missing = [each for each in wanted if each not in known]
    if len(known) + len(missing) > _MOST_KEPT:
        for each in known.keys() - wanted:
            del known[each]
    for start in range(0, len(missing), _LOT):
        lot = missing[start : start + _LOT]
        stretch = portion(progress, start / len(missing), (start + len(lot)) / len(missing))
        known.update(zip(lot, solve(lot, stretch), strict=True))
    return [known[each] for each in wanted]


def _duels(pairs: Sequence[Pair], progress: Progress) -> list[tuple[float, Floats]]:
    scores, after = duel.openings(pairs, progress)
    return [(score, after[:, :, place].copy()) for place, score in enumerate(scores.tolist())]


def _worths(duellists: Sequence[Duellist], progress: Progress) -> list[tuple[float, float]]:
    scores = duel.scores([(each, duel.HUMAN) for each in duellists], portion(progress, 0, 0.1))
    return list(zip(scores.tolist(), duel.matching_health(duellists, portion(progress, 0.1, 1)), strict=True))
