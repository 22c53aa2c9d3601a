"""What a campaign keeps so that its copies can be merged. docs/merging.md explains the method."""

from collections.abc import Mapping

from attrs import field

from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import LABEL, NAME

# The latest step of each hand. A hand is a sitting's id and, after a slash, the fight or deletion that the step was of.
Steps = Mapping[str, int]
# By hand: its latest step, and all that it has added up to then.
Amounts = Mapping[str, tuple[int, int]]


@frozen
class Laptop:
    """It has no name until its first merge."""

    id: str = ""
    name: str = field(default="", validator=LABEL)


@frozen(kw_only=True)
class Sitting:
    """The changes to one copy from an opening or a merge to the next, which are the steps ``first`` to ``last``.

    A step's number is above that of every step that its copy knew of. A sitting with no steps is where a campaign
    began: as a new one or, with ``format_1``, as a file that kept no history.
    """

    id: str = field(validator=NAME)
    laptop: Laptop = field(factory=Laptop)
    began: float = 0.0
    first: int = 0
    last: int = 0
    format_1: bool = False

    @property
    def is_origin(self) -> bool:
        return not self.first


@frozen(kw_only=True)
class Tally:
    """How one of play's counters came by its value.

    A reset has ``cleared`` all that it knew of, and ``former`` is what to put back there if the last one is undone.
    ``beyond`` is how far a merge's sum went past what the counter can hold.
    """

    added: Amounts = field(factory=dict)
    cleared: Amounts = field(factory=dict)
    former: Amounts | None = None
    beyond: int = 0

    def since_reset(self) -> int:
        return sum(
            total - self.cleared.get(hand, (0, 0))[1]
            for hand, (step, total) in self.added.items()
            if step > self.cleared.get(hand, (0, 0))[0]
        )


@frozen(kw_only=True, slots=True)
class Marks:
    """Who last changed each part of a record, by its path. They outlive the record. The id is from ``marks_key``."""

    id: str
    parts: Mapping[str, Steps] = field(factory=dict)
    tallies: Mapping[str, Tally] = field(factory=dict)
    # It turned out to be the same character or card as this one.
    same_as: str = ""


def marks_key(table: str, key: str) -> str:
    return f"{table}/{key}"


def hand_of(sitting: str, cause: str) -> str:
    return f"{sitting}/{cause}" if cause else sitting


def sitting_of(hand: str) -> str:
    return hand.partition("/")[0]


def cause_of(hand: str) -> str:
    return hand.partition("/")[2]


def next_step(sittings: Mapping[str, Sitting], key: str, laptop: Laptop, now: float) -> Sitting:
    """This sitting, one step on."""
    if known := sittings.get(key):
        return Sitting(id=key, laptop=laptop, began=known.began, first=known.first, last=known.last + 1)
    step = 1 + max((each.last for each in sittings.values()), default=0)
    return Sitting(id=key, laptop=laptop, began=round(now), first=step, last=step)
