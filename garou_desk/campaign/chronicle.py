"""The lines of the chronicle."""

from enum import StrEnum

from attrs import frozen

from garou_desk.rules.beads.bag import Bead, Pull
from garou_desk.rules.facts import Fact, rule_ids


class Entry(StrEnum):
    """The sorts of line."""

    NOTE = "note"
    PERIOD = "period"
    FIGHT = "fight"
    ROUND = "round"
    BLOW = "blow"
    EVENT = "event"
    REMINDER = "reminder"
    LEVEL = "level"
    FALL = "fall"
    DEATH = "death"
    REVIVAL = "revival"
    SCAR = "scar"
    ITEM = "item"
    DRAW = "draw"
    OVERRIDE = "override"


class Struck(StrEnum):
    """Why a line that stays in the chronicle no longer counts."""

    UNDONE = "undone"
    RETESTED = "retested"
    REDRAWN = "redrawn"


@frozen
class Draw:
    """``beads`` is empty when a player drew from a real bag."""

    pull: Pull
    drawn: int
    beads: tuple[Bead, ...] = ()
    typed: bool = False


@frozen(kw_only=True)
class Line:
    """Its facts keep the names of that moment, so a line still reads after its characters and its fight are gone.

    ``public`` says that players may know ``fact``. ``reasons`` and ``amount`` are the Storyteller's alone.
    """

    id: str
    time: float
    period: int
    kind: Entry
    fact: Fact
    reasons: tuple[Fact, ...] = ()
    amount: int | None = None
    who: tuple[str, ...] = ()
    fight: str = ""
    fight_name: str = ""
    round: int = 0
    public: bool = False
    struck: Struck | None = None
    draw: Draw | None = None

    @property
    def rules(self) -> tuple[str, ...]:
        return rule_ids(self.reasons)
