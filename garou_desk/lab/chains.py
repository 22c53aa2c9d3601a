"""How a fight ends and how long it lasts, from the chance of each step between its states."""

from collections.abc import Mapping
from enum import Enum

import numpy as np

from garou_desk.lab.games import Floats, Ints
from garou_desk.lab.work import LONGEST_FIGHT, Progress
from garou_desk.rules.frozen import frozen


class End(Enum):
    """For the first fighter or side. Each value is also that end's state in a Chain."""

    WIN = 0
    LOSS = 1
    BOTH = 2
    NEVER = 3

    @classmethod
    def of(cls, she_stands: bool, he_stands: bool) -> "End | None":
        if she_stands:
            return None if he_stands else cls.WIN
        return cls.LOSS if he_stands else cls.BOTH


@frozen
class Length:
    """The rounds by which 10%, half and 90% of fights are over. None is more than LONGEST_FIGHT."""

    short: int | None
    likely: int | None
    long: int | None


@frozen
class Prospects:
    ends: Mapping[End, float]
    length: Length


@frozen(eq=False)
class Chain:
    """Steps from ``source`` to ``target``, each with its ``chance``. The ends are the first states."""

    source: Ints
    target: Ints
    chance: Floats
    start: int

    @property
    def size(self) -> int:
        return int(self.source.max()) + 1

    def length(self, progress: Progress) -> Length:
        mass, over = np.zeros(self.size), [0.0]
        mass[self.start] = 1
        while len(over) <= LONGEST_FIGHT and over[-1] < 0.9:
            progress(len(over) / LONGEST_FIGHT)
            mass = np.bincount(self.target, mass[self.source] * self.chance, self.size).astype(np.float64)
            over.append(over[-1] + mass[: End.NEVER.value].sum())
        marks = (int(np.searchsorted(over, share - 1e-9)) for share in (0.1, 0.5, 0.9))
        return Length(*(rounds if rounds < len(over) else None for rounds in marks))

    def ends(self, progress: Progress) -> dict[End, float]:
        """Each state is taken out in turn, and whatever led to it is led on to where it leads.

        Nothing is subtracted, so the result is accurate even when healing makes a fight last for ages.
        """
        steps = np.zeros((self.size + 1, self.size))
        np.add.at(steps, (self.source, self.target), self.chance)
        steps[-1, self.start] = 1
        for state in range(self.size - 1, len(End) - 1, -1):
            progress(1 - state / self.size)
            onward, before = steps[state, :state].copy(), np.flatnonzero(steps[:, state])
            if not onward.any():
                onward[End.NEVER.value] = 1
            before = before[(before < state) | (before == self.size)]
            steps[before, :state] += steps[before, state, None] * (onward / onward.sum())
        return {end: float(steps[-1, end.value]) for end in End}
