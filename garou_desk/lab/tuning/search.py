"""A search among whole numbers for the smallest change that brings a figure to its target.

The figure must not fall as any number rises. The numbers move along a ladder, one step of one number to each rung, in
the order that keeps their proportions. That is what keeps a card's character.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from attrs import evolve

from garou_desk.lab.work import Progress, portion
from garou_desk.rules.frozen import frozen

# A number for each dial.
Setting = tuple[int, ...]
Measure = Callable[[Sequence[Setting], Progress], Sequence[float]]


@frozen
class Dial:
    """A number that may change. A ladder turns it in proportion to its ``pace``."""

    start: int
    low: int
    high: int
    pace: float

    def held(self, by: int = 0) -> "Dial":
        """Moved so far, if its limits allow, and then locked."""
        number = min(self.high, max(self.low, self.start + by))
        return Dial(number, number, number, self.pace)


@frozen
class Effort:
    """How hard to look. ``width`` settings are measured at once, and ``polishes`` steps may follow each ladder.

    A result within ``tolerance`` ends the search. One within twice that is not worth another of the ``ladders``.
    """

    tolerance: float
    width: int
    ladders: int
    polishes: int
    # Whether to take back the steps that turn out to make no difference.
    prunes: bool = False
    # The share of the remaining progress that one setting stands for, since their number is not known beforehand.
    step: float = 0.05


class Ladder:
    """Rung 0 is where the dials start. Those above it raise them, and those below lower them."""

    def __init__(self, dials: Sequence[Dial]) -> None:
        self._start = tuple(dial.start for dial in dials)
        up, down = [], []
        for place, dial in enumerate(dials):
            up += [((step + 0.5) / dial.pace, place) for step in range(dial.high - dial.start)]
            for step in range(dial.start - dial.low):
                # A number that drops to 0 changes what the card is, so that comes late.
                delay = 1 if dial.start - step <= 1 else 0
                down.append(((step + 0.5) / dial.pace + delay, place))
        self._up, self._down = ([place for _, place in sorted(steps)] for steps in (up, down))
        self.top, self.bottom = len(up), -len(down)

    def rung(self, number: int) -> Setting:
        turns = Counter(self._up[: max(0, number)])
        turns.subtract(self._down[: max(0, -number)])
        return tuple(start + turns[place] for place, start in enumerate(self._start))


def turned(setting: Setting, place: int, by: int) -> Setting:
    return (*setting[:place], setting[place] + by, *setting[place + 1 :])


def size_of_change(dials: Sequence[Dial], setting: Setting) -> float:
    """Least when the change is small, and is shared among the numbers in proportion."""
    return sum((number - dial.start) ** 2 / dial.pace for dial, number in zip(dials, setting, strict=True))


def search(
    dials: Sequence[Dial], measure: Measure, target: float, effort: Effort, progress: Progress
) -> tuple[Setting, Mapping[Setting, float]]:
    """The best setting, and the figure of each that was tried. Out of reach of the target, the best is the nearest."""
    hunt = _Search(dials, measure, target, effort, progress)
    hunt.run()
    return hunt.best(), hunt.figures


class _Search:
    def __init__(
        self, dials: Sequence[Dial], measure: Measure, target: float, effort: Effort, progress: Progress
    ) -> None:
        self._dials, self._measure, self._target, self._effort = dials, measure, target, effort
        self._progress, self._done = progress, 0.0
        self.figures: dict[Setting, float] = {}

    def run(self) -> None:
        tolerance = self._effort.tolerance
        if not self._climb(Ladder(self._dials)):
            # No setting does better than the ladder's end, but a much smaller change may do nearly as well.
            self._target = self.figures[self._nearest()]
            self._climb(Ladder(self._dials))
            return
        self._polish()
        for dials in islice(self._variations(), self._effort.ladders - 1):
            if self._gap(self._nearest()) <= 2 * tolerance:
                break
            if self._climb(Ladder(dials)):
                self._polish()
        if self._effort.prunes:
            self._prune()

    def best(self) -> Setting:
        """The smallest change among those that are as good as any."""
        good = max(self._effort.tolerance, self._gap(self._nearest()) + self._effort.tolerance / 10)
        near = (each for each in self.figures if self._gap(each) <= good)
        return min(near, key=lambda each: (size_of_change(self._dials, each), self._gap(each)))

    def _nearest(self) -> Setting:
        return min(self.figures, key=lambda each: (round(self._gap(each), 6), size_of_change(self._dials, each)))

    def _gap(self, setting: Setting) -> float:
        return abs(self.figures[setting] - self._target)

    def _try(self, settings: Sequence[Setting]) -> None:
        if new := [each for each in dict.fromkeys(settings) if each not in self.figures]:
            start, self._done = self._done, 1 - (1 - self._done) * (1 - self._effort.step) ** len(new)
            self._progress(start)
            self.figures.update(zip(new, self._measure(new, portion(self._progress, start, self._done)), strict=True))

    def _climb(self, ladder: Ladder) -> bool:
        """Measure rungs until the first that gets to the target is found. Return whether any does."""
        self._try([ladder.rung(0)])
        if self._gap(ladder.rung(0)) <= self._effort.tolerance:
            return True
        sign, last = (1, ladder.top) if self.figures[ladder.rung(0)] < self._target else (-1, -ladder.bottom)
        # The furthest rung known to fall short, and the nearest known not to.
        short, enough, width = 0, last + 1, self._effort.width
        strides = _strides(last)
        while enough - short > 1:
            if enough > last:
                rungs = list(islice(strides, width))
            else:
                rungs = sorted({short + max(1, (enough - short) * n // (width + 1)) for n in range(1, width + 1)})
            self._try([ladder.rung(sign * rung) for rung in rungs])
            for rung in rungs:
                if sign * (self._target - self.figures[ladder.rung(sign * rung)]) <= self._effort.tolerance:
                    enough = rung
                    break
                short = rung
        return enough <= last

    def _polish(self) -> None:
        """Where one rung jumps over the target, a step of some other dial may not."""
        for _ in range(self._effort.polishes):
            nearest = self._nearest()
            if self._gap(nearest) <= self._effort.tolerance:
                return
            by = 1 if self.figures[nearest] < self._target else -1
            steps = []
            for place, dial in enumerate(self._dials):
                number = nearest[place] + by
                if dial.low <= number <= dial.high and (number or not dial.start):
                    steps.append(turned(nearest, place, by))
            self._try(steps)

    def _prune(self) -> None:
        """Take back half of a dial's move while that costs nothing, and only then single steps."""
        for back in (_half_back, _step_back):
            last = None
            while (best := self.best()) != last:
                last = best
                moved = [(place, best[place] - dial.start) for place, dial in enumerate(self._dials)]
                self._try([turned(best, place, back(by)) for place, by in moved if by])

    def _variations(self) -> Iterator[list[Dial]]:
        """Other ladders: one dial is held, at its start or a step from it, and the rest keep other paces."""
        chance = Random(0)
        free = [place for place, dial in enumerate(self._dials) if dial.low < dial.high]
        # The slowest dial takes the coarsest steps, so it is the likeliest to have jumped over the target.
        free.sort(key=lambda place: self._dials[place].pace)
        for place in free:
            for by in (0, 1, -1):
                dials = [evolve(dial, pace=dial.pace * chance.lognormvariate(0, 0.8)) for dial in self._dials]
                dials[place] = dials[place].held(by)
                yield dials


def _half_back(moved: int) -> int:
    return -int(moved / 2)


def _step_back(moved: int) -> int:
    return -1 if moved > 0 else 1


def _strides(last: int) -> Iterator[int]:
    """Rungs ever further apart, up to the last."""
    rung, following = 1, 2
    while rung < last:
        yield rung
        rung, following = following, rung + following
    yield last
