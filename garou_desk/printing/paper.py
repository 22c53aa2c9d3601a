"""Paper, card sizes and where cards go on a sheet. Every length is in points."""

from enum import StrEnum

from attrs import frozen

from garou_desk.rules.errors import Malformed

INCH = 72.0
MM = INCH / 25.4
MAX_OFFSET_MM = 10
# What a home printer cannot reach.
_EDGE = 6 * MM


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> tuple[float, float]:
        return (210 * MM, 297 * MM) if self is Paper.A4 else (8.5 * INCH, 11 * INCH)


class CardSize(StrEnum):
    POKER = "poker"
    INDEX = "3x5"

    @property
    def size(self) -> tuple[float, float]:
        return (63 * MM, 88 * MM) if self is CardSize.POKER else (3 * INCH, 5 * INCH)

    @property
    def words(self) -> str:
        return "Poker, 63 × 88 mm" if self is CardSize.POKER else "3 × 5 in"


class Backs(StrEnum):
    """The edge on which the printer turns the sheet."""

    NONE = "none"
    LONG_EDGE = "long"
    SHORT_EDGE = "short"


@frozen(kw_only=True)
class Setup:
    """``offset`` moves the backs right and down, in millimetres, as seen on the upright back."""

    paper: Paper = Paper.A4
    card: CardSize = CardSize.POKER
    backs: Backs = Backs.NONE
    offset: tuple[float, float] = (0.0, 0.0)
    fresh_sheets: bool = True

    def __attrs_post_init__(self) -> None:
        if not all(abs(each) <= MAX_OFFSET_MM for each in self.offset):
            raise Malformed(f"The backs can be moved by at most {MAX_OFFSET_MM} mm.")

    def cuts(self, axis: int) -> list[float]:
        """Across (0) or down (1). The cards touch, so one cut serves two, and they are centred for duplex."""
        paper, card = self.paper.size[axis], self.card.size[axis]
        count = int((paper - 2 * _EDGE) // card)
        return [(paper - count * card) / 2 + index * card for index in range(count + 1)]

    @property
    def places(self) -> list[tuple[float, float]]:
        """The top left corner of each card, in reading order."""
        return [(x, y) for y in self.cuts(1)[:-1] for x in self.cuts(0)[:-1]]

    def behind(self, x: float, y: float) -> tuple[float, float]:
        """Where the back of the card at this place goes."""
        return self.paper.size[0] - x - self.card.size[0] + self.offset[0] * MM, y + self.offset[1] * MM
