"""What a row of a RowList shows, as data."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import Any, Generic, TypeVar

from attrs import Factory, field

from garou_desk.rules.frozen import frozen
from garou_desk.ui.widgets.aloud import in_words, sentences

T = TypeVar("T")


class Density(Enum):
    """A layout, and its height. The first four draw each row as a card."""

    ROOMY = 92
    COMPACT = 54
    TIGHT = 25
    PACKED = 22
    TWO_LINES = 42
    WRAPPED = 36
    LINE = 30
    SLIM = 21

    def height(self, notes: bool = False) -> int:
        """With or without a line for notes."""
        return self.value + 16 if notes else self.value

    @property
    def boxed(self) -> bool:
        return self in (Density.ROOMY, Density.COMPACT, Density.TIGHT, Density.PACKED)

    @property
    def single(self) -> bool:
        return self in (Density.TIGHT, Density.PACKED, Density.LINE, Density.SLIM)


@frozen
class Chip:
    """A button in a row. ``tone`` is a colour of the theme; with no ``width`` it fits its text."""

    text: str
    action: Callable[[], object] = field(eq=False)
    tone: str = "text"
    on: bool = False
    width: int = 0
    flat: bool = False
    bold: bool = False
    hint: str = ""

    @property
    def aloud(self) -> str:
        """Its name for a screen reader. A mark or a rule's number is known by its hint."""
        return in_words(self.hint if self.hint and (self.flat or self.bold) else self.text)


def link(text: str, action: Callable[[], object]) -> Chip:
    return Chip(text, action, "accent", flat=True)


@frozen
class Cell:
    """Words with a place of their own.

    Short of room, ``lead`` and ``more`` go and ``text`` is cut, but ``tail`` stays: as ``brief``, if there is one.
    """

    text: str = ""
    more: str = ""
    tail: str = ""
    lead: str = ""
    brief: str = ""
    # For a screen reader, where the words would not do.
    said: str = field(default="", eq=False)

    @property
    def words(self) -> str:
        return f"{self.lead}{self.text}{self.more} {self.tail}".strip()

    @property
    def shortened(self) -> "Cell":
        return Cell(self.text, tail=self.brief or self.tail)


def in_one_line(cells: Iterable[Cell]) -> str:
    return "  ·  ".join(filter(None, (cell.words for cell in cells)))


@frozen
class Gauge:
    """Health points, and how many of them this round would take. A ``loss`` below 0 is healing."""

    total: int
    left: int
    loss: int = 0
    label: str = ""
    # The label in full, for a screen reader.
    said: str = field(default="", eq=False)


@frozen
class Track:
    """Wound boxes. ``coming`` is how many more this round would fill, and ``healing`` how many it would clear."""

    boxes: int
    normal: int
    aggravated: int
    free: int = 0
    coming: int = 0
    label: str = ""
    healing: int = 0
    said: str = field(default="", eq=False)


@frozen(kw_only=True)
class Row:
    """From the left: lead, title over detail, meter, chips, figure over caption."""

    key: str
    title: str
    # Muted, after the title.
    aside: str = ""
    detail: str = ""
    # Before the detail, each under its like in the other rows.
    cells: tuple[Cell, ...] = ()
    # The notes, in parts that share the room, so that none pushes another out.
    marks: tuple[Cell, ...] = ()
    # On a line of their own under the row, if the list has one, and otherwise before the detail.
    notes: str = field(default=Factory(lambda row: in_one_line(row.marks), takes_self=True))
    lead: str = ""
    lead_tone: str = "text"
    meter: Gauge | Track | None = None
    chips: tuple[Chip, ...] = ()
    figure: str = ""
    caption: str = ""
    # The caption is bold, and in the row's tone.
    alarm: bool = False
    tone: str = "muted"
    dim: bool = False
    struck: bool = False
    hint: str = ""
    # For a screen reader: what stands for the lead and the choices on the chips, and for the figure and its caption.
    doing: str | None = None
    upshot: str | None = None
    # And for notes that have no marks.
    notes_said: str = ""

    @property
    def small_print(self) -> str:
        return ".  ".join(filter(None, (self.aside, in_one_line(self.cells), self.notes, self.detail)))

    @property
    def spoken(self) -> str:
        """The row as plain text. Of its buttons, those that show a choice: an action, a target, a move."""
        chosen = [chip.text for chip in self.chips if chip.on or not (chip.flat or chip.bold)]
        meter = self.meter.label if self.meter else ""
        words = (self.lead, self.title, self.aside, in_one_line(self.cells), self.detail, self.notes)
        return ", ".join(filter(None, (*words, meter, *chosen, self.figure, self.caption)))

    @property
    def headline(self) -> str:
        """The start of what a screen reader says: for a fighter, her name, move and target."""
        doing = self.doing
        if doing is None:
            doing = ", ".join([self.lead, *(chip.text for chip in self.chips if chip.on)]).strip(", ")
        return ": ".join(filter(None, (in_words(self.title).rstrip("."), in_words(doing))))

    @property
    def aloud(self) -> str:
        """The row for a screen reader, with what matters most first."""
        meter = self.meter.said or self.meter.label if self.meter else ""
        marks, cells = ([cell.said or cell.words for cell in each] for each in (self.marks, self.cells))
        upshot = f"{self.figure} {self.caption}" if self.upshot is None else self.upshot
        notes = marks or [self.notes_said or self.notes]
        return sentences((self.headline, meter, *notes, upshot, *cells, self.aside, self.detail))


class LazyRows(Sequence[Row], Generic[T]):
    """Makes each row only when it is shown, so a list of thousands costs no more than a screenful."""

    def __init__(self, items: Sequence[T], make: Callable[[T], Row]) -> None:
        self.items, self._make = items, make

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: Any) -> Any:
        return self._make(self.items[index])
