"""Health points and levels (H1 to H3)."""

from enum import StrEnum
from itertools import pairwise

from attrs import field

from garou_desk.rules.errors import Malformed
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_HEALTH, whole
from garou_desk.rules.traits import Kind


class Level(StrEnum):
    HEALTHY = "Healthy"
    BRUISED = "Bruised"
    WOUNDED = "Wounded"
    MAULED = "Mauled"
    MORTAL = "Mortal"


LEVELS = tuple(Level)


class State(StrEnum):
    STANDING = "standing"
    DOWN = "down"
    DEAD = "dead"


@frozen(slots=True)
class Health:
    """``thresholds`` is the damage at which Bruised, Wounded and Mauled start; None takes the default."""

    points: int = field(default=20, validator=whole(1, MAX_HEALTH))
    thresholds: tuple[int, int, int] | None = None

    def __attrs_post_init__(self) -> None:
        if self.thresholds is None:
            return
        for (earlier, low), (later, high) in pairwise(zip(LEVELS, self.starts, strict=True)):
            if high <= low:
                raise Malformed(f"{later} starts at {high}, so {earlier} cannot start at {low} (H1).")

    @property
    def starts(self) -> tuple[int, ...]:
        """The damage at which each of the five levels starts."""
        middle = self.thresholds or tuple(-(-index * self.points // 4) for index in (1, 2, 3))
        return (0, *middle, self.points)

    def span(self, level: Level) -> range:
        """The damage that counts as this level. It can be empty below 4 health."""
        bounds = (*self.starts, self.points + 1)
        index = LEVELS.index(level)
        return range(bounds[index], bounds[index + 1])

    def level(self, damage: int) -> Level:
        return LEVELS[sum(damage >= start for start in self.starts[1:])]

    def resized(self, points: int) -> "Health":
        """Other points, with the thresholds kept while they still fit."""
        fits = self.thresholds is not None and self.thresholds[-1] < points
        return Health(points, self.thresholds if fits else None)


def state_of(kind: Kind, points: int, dead: bool) -> State:
    """With no points left a Garou is down (H5), and anyone else is dead (H4)."""
    if dead or (points <= 0 and kind is not Kind.GAROU):
        return State.DEAD
    return State.STANDING if points > 0 else State.DOWN
