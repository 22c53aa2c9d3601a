"""Paper, card sizes and where cards go on a sheet. Every length is in points."""

import re
from enum import StrEnum
from functools import cached_property

from garou_desk.rules.errors import Malformed
from garou_desk.rules.frozen import frozen

INCH = 72.0
MM = INCH / 25.4
MAX_OFFSET_MM = 10
BLEED = 3 * MM
# Of either side of a custom card. A grid needs the least, and the most still fits on either paper.
LEAST_SIDE_MM, MOST_SIDE_MM = 44, 190
# What a home printer cannot reach.
_EDGE = 6 * MM


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> tuple[float, float]:
        return (210 * MM, 297 * MM) if self is Paper.A4 else (8.5 * INCH, 11 * INCH)


class CardSize(StrEnum):
    """A standard size, or a custom one such as ``CardSize("57x89")``, which is in millimetres."""

    POKER = "poker"
    INDEX = "3x5"
    TAROT = "tarot"

    @classmethod
    def custom(cls, width: float, height: float) -> "CardSize":
        if not all(LEAST_SIDE_MM <= side <= MOST_SIDE_MM for side in (width, height)):
            raise Malformed(f"Each side of a card is from {LEAST_SIDE_MM} to {MOST_SIDE_MM} mm.")
        made = str.__new__(cls, f"{width:g}x{height:g}")
        made._name_ = made._value_ = str.__str__(made)
        return made

    @classmethod
    def _missing_(cls, value: object) -> "CardSize":
        number = r"\s*([0-9]+(?:\.[0-9]+)?)\s*"
        if not (found := re.fullmatch(f"{number}[x×*]{number}(?:mm)?", str(value).lower().replace(",", "."))):
            raise Malformed("Type the width and the height in millimetres, as 57 x 89.")
        return cls.custom(*(round(float(side), 1) for side in found.groups()))

    @property
    def is_custom(self) -> bool:
        return self not in list(CardSize)

    @property
    def millimetres(self) -> tuple[float, float]:
        standard = {CardSize.POKER: "63x88", CardSize.INDEX: "76.2x127", CardSize.TAROT: "70x120"}
        width, height = standard.get(self, self.value).split("x")
        return float(width), float(height)

    @cached_property
    def size(self) -> tuple[float, float]:
        width, height = self.millimetres
        return (3 * INCH, 5 * INCH) if self is CardSize.INDEX else (width * MM, height * MM)

    @property
    def words(self) -> str:
        if self is CardSize.INDEX:
            return "3 × 5 in"
        width, height = self.millimetres
        return f"{'Custom' if self.is_custom else self.capitalize()}, {width:g} × {height:g} mm"


class Backs(StrEnum):
    """The edge on which the printer turns the sheet."""

    NONE = "none"
    LONG_EDGE = "long"
    SHORT_EDGE = "short"


@frozen(kw_only=True)
class Setup:
    """``offset`` moves the backs right and down, in millimetres, as seen on the upright back.

    For a print ``shop``, each page is one side of one card with its bleed, and there is nothing but cards.
    """

    paper: Paper = Paper.A4
    card: CardSize = CardSize.POKER
    backs: Backs = Backs.NONE
    offset: tuple[float, float] = (0.0, 0.0)
    fresh_sheets: bool = True
    shop: bool = False

    def __attrs_post_init__(self) -> None:
        if not all(abs(each) <= MAX_OFFSET_MM for each in self.offset):
            raise Malformed(f"The backs can be moved by at most {MAX_OFFSET_MM} mm.")

    @property
    def page_size(self) -> tuple[float, float]:
        width, height = self.card.size
        return (width + 2 * BLEED, height + 2 * BLEED) if self.shop else self.paper.size

    def cuts(self, axis: int) -> list[float]:
        """Across (0) or down (1). The cards touch, so one cut serves two, and they are centred for duplex."""
        paper, card = self.paper.size[axis], self.card.size[axis]
        count = int((paper - 2 * _EDGE) // card)
        return [(paper - count * card) / 2 + index * card for index in range(count + 1)]

    @cached_property
    def places(self) -> list[tuple[float, float]]:
        """The top left corner of each card, in reading order."""
        return [(x, y) for y in self.cuts(1)[:-1] for x in self.cuts(0)[:-1]]

    def behind(self, x: float, y: float) -> tuple[float, float]:
        """Where the back of the card at this place goes."""
        return self.paper.size[0] - x - self.card.size[0] + self.offset[0] * MM, y + self.offset[1] * MM
