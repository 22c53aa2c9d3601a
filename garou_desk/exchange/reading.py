"""What a file says, before it is compared with a campaign."""

from collections.abc import Hashable, Mapping
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

from attrs import define, evolve, field

from garou_desk.campaign.imports import SheetChoices
from garou_desk.campaign.records import CardKind
from garou_desk.exchange.cells import name_key
from garou_desk.rules.frozen import frozen
from garou_desk.rules.traits import Pools

_MOST_LISTED = 200


def column_letters(column: int) -> str:
    """A for 0, AA for 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class Place(NamedTuple):
    """Rows and columns count from 0. A Grapevine file has lines instead."""

    sheet: str
    row: int | None = None
    column: int | None = None
    line: int | None = None

    def __str__(self) -> str:
        parts = [self.sheet]
        if self.line is not None:
            parts.append(f"line {self.line}")
        if self.row is not None:
            parts.append(f"row {self.row + 1}")
        if self.column is not None:
            parts.append(f"column {column_letters(self.column)}")
        return ", ".join(parts)


class Verdict(StrEnum):
    """In the order of the report. One problem stops the whole import."""

    PROBLEM = "Problem"
    ASK = "Choose"
    NOTE = "Note"
    SKIP = "Skip"
    CHANGE = "Change"
    KEEP = "Keep"
    ADD = "Add"
    SAME = "Same"


class Subject(NamedTuple):
    """Whom a row is about: a character or a ``card``, by the key of her name."""

    card: CardKind | None
    name: str
    namesake: int = 1


class Since(Enum):
    """Which has changed a value since the last import. With no last import, it is taken to be the sheet."""

    SHEET = auto()
    CAMPAIGN = auto()
    BOTH = auto()


@frozen
class Change:
    """One value in which the sheet differs. ``taken`` is None while the user has yet to choose."""

    key: str
    title: str
    old: str
    new: str
    since: Since
    taken: bool | None


@frozen
class Finding:
    """One line of the report."""

    verdict: Verdict
    place: Place
    text: str
    details: tuple[str, ...] = ()
    # A note that someone would come back to life. An old sheet does that by mistake, so it leads the notes.
    revival: bool = False
    subject: Subject | None = None
    # With one, the row can be ticked, and stays in its place in the report whatever the user says of it.
    listed_as: Verdict | None = None
    changes: tuple[Change, ...] = ()
    # For a character's name that the campaign lacks: the id of whom it is taken to mean, or nothing for a newcomer.
    match: str | None = None
    # And of whom it probably means.
    likely: str = ""
    # An earlier import brought her, and she has been deleted since.
    deleted: bool = False


class Held(NamedTuple):
    """A card by name. ``namesake`` tells apart the cards of one kind that share it.

    ``quantity`` is how many she has, and ``note`` is on her own copy. With None, she keeps the note that she has.
    """

    name: str
    namesake: int = 1
    quantity: int = 1
    note: str | None = None


class Brought(NamedTuple):
    """A card that she holds, which comes by no column. ``price`` is what Grapevine says that it cost to learn."""

    kind: CardKind
    name: str
    quantity: int = 1
    note: str = ""
    price: str = ""


@define(kw_only=True)
class Entry:
    """A character or (``card``) a card. ``values`` is by column key, and lacks whatever the file leaves unsaid."""

    name: str
    place: Place
    card: CardKind | None = None
    values: dict[str, Any] = field(factory=dict)
    # Where each value stands: in a column of the name's row, or elsewhere.
    columns: Mapping[str, int] = field(factory=dict)
    places: dict[str, Place] = field(factory=dict)
    spent: Pools = field(factory=Pools)
    brought: list[Brought] = field(factory=list)
    # Text that was marked as the Storyteller's. It is added to the notes.
    secrets: list[str] = field(factory=list)
    # The keys of the values that were left out because her rows disagree.
    disputed: set[str] = field(factory=set)
    # From where the file that is named under Picture is found.
    folder: Path | None = None

    @property
    def subject(self) -> Subject:
        return Subject(self.card, name_key(self.name), self.values.get("namesake", 1))

    def where(self, key: str) -> Place:
        return self.places.get(key) or self.place._replace(column=self.columns.get(key, self.place.column))


@frozen
class HiddenPart:
    """A sheet, or a run of its rows or columns, that the author could not see. It is known by where it starts."""

    place: Place
    title: str
    holds: str


@frozen(kw_only=True)
class ColumnOutline:
    """``label`` is what a choice for it is kept under. ``meaning`` is a column's key, and "" if it is left out."""

    place: Place
    label: str
    heading: str
    example: str
    meaning: str
    # Of that meaning.
    title: str
    # It is unknown, or its meaning was assumed.
    doubtful: bool


@frozen(kw_only=True)
class TableOutline:
    """How a table was read. ``choices`` are hers, and ``holds`` is her word or our guess."""

    place: Place
    title: str
    holds: str
    choices: SheetChoices
    columns: tuple[ColumnOutline, ...]


@define
class Outline:
    """What she may choose to have read in another way."""

    tables: list[TableOutline] = field(factory=list)
    hidden: list[HiddenPart] = field(factory=list)
    # Those of her choices that the campaign does not have yet.
    to_remember: list[SheetChoices] = field(factory=list)


@define
class Reading:
    """The entries and findings gathered so far from one source."""

    entries: list[Entry] = field(factory=list)
    findings: list[Finding] = field(factory=list)
    outline: Outline = field(factory=Outline)
    # The heading of each section of a character sheet that has a column, by the column's key.
    sections: dict[str, str] = field(factory=dict)
    # Grapevine's cards, which are made only where the campaign has none of that name.
    offered: list[Entry] = field(factory=list)
    # Whether any layout was found, even an empty one.
    recognised: bool = False
    # For each note that may recur: where its finding is, its first text, and how often it has come again.
    _recurring: dict[Hashable, tuple[int, str, int]] = field(factory=dict, init=False)

    def problem(self, place: Place, text: str, details: tuple[str, ...] = ()) -> None:
        self.findings.append(Finding(Verdict.PROBLEM, place, text, details))

    def note(self, place: Place, text: str) -> None:
        self.findings.append(Finding(Verdict.NOTE, place, text))

    def note_once(self, about: Hashable, place: Place, text: str, listed: str = "") -> None:
        """Later notes about the same thing on one sheet are only counted, so that they bury no other.

        One that says something else is ``listed`` under the first, in those words.
        """
        key = place.sheet, about
        index, first, again = self._recurring.get(key, (len(self.findings), text, 0))
        if again:
            details = self.findings[index].details
            if listed and text != first and listed not in details and len(details) < _MOST_LISTED:
                details += (listed,)
            counted = f"{first} The same goes for {again:,} more below."
            self.findings[index] = evolve(self.findings[index], text=counted, details=details)
        else:
            self.note(place, text)
        self._recurring[key] = index, first, again + 1

    def skip(self, place: Place, text: str) -> None:
        self.findings.append(Finding(Verdict.SKIP, place, text))
