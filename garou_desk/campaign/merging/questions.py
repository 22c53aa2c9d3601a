"""What a merge cannot settle by itself."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

from garou_desk.campaign.state import Table
from garou_desk.rules.frozen import frozen


class Choice(StrEnum):
    OURS = "ours"
    THEIRS = "theirs"
    BOTH = "both"
    ONE = "one"
    TWO = "two"


SIDES = (Choice.OURS, Choice.THEIRS)


class Doubt(StrEnum):
    """In the order in which they are asked, since an answer can raise or settle those after it."""

    TWINS = "twins"
    FIGHT = "fight"
    DELETION = "deletion"
    THEME = "theme"
    VALUE = "value"
    COUNT = "count"
    SUM = "sum"
    ITEM = "item"
    LOST = "lost"


@frozen(kw_only=True)
class Question:
    """About the part at ``path`` of a record. ``makers`` is the sitting that made each value, where that is known."""

    doubt: Doubt
    table: Table
    key: str
    path: str = ""
    ours: Any
    theirs: Any
    both: Any = None
    makers: tuple[str, str] = ("", "")

    @property
    def id(self) -> str:
        return f"{self.doubt} {self.table} {self.key} {self.path}"

    @property
    def choices(self) -> tuple[Choice, ...]:
        if self.doubt is Doubt.TWINS:
            return Choice.ONE, Choice.TWO
        return (*SIDES, Choice.BOTH) if self.doubt in (Doubt.SUM, Doubt.ITEM, Doubt.LOST) else SIDES

    def preferring(self, side: Choice) -> Choice:
        """Twins are then one, and the side that is preferred has its way in their differences."""
        return side if side in self.choices else Choice.ONE


Answerer = Callable[[Question], Choice]
