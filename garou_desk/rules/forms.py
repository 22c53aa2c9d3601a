"""Forms (C6, F1). A campaign starts with five, and its designer may add, rename and remove them."""

from collections.abc import Sequence

from attrs import field

from garou_desk.rules.effects.effect import Effect
from garou_desk.rules.effects.force import Source
from garou_desk.rules.errors import Malformed
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import ADJUSTMENT, MAX_RATING, NAME, RATING
from garou_desk.rules.traits import Form

MAX_FORMS = 30


@frozen
class FormStats:
    """A row of the campaign's table of forms. ``fire`` is added to her bag (P1).

    One that is not for ``everyone`` belongs only to the characters who list it.
    """

    full_move: float
    short_move: float
    rage: int = field(validator=ADJUSTMENT)
    toughness: int = field(validator=RATING)
    name: str = field(default="New form", validator=NAME)
    fire: int = field(default=0, validator=ADJUSTMENT)
    hands: bool = True
    everyone: bool = True

    def __attrs_post_init__(self) -> None:
        if not 0 <= self.short_move <= self.full_move <= MAX_RATING:
            raise Malformed(f"A move is 0 to {MAX_RATING} steps, and the short one is no longer than the full.")


FORMS: dict[str, FormStats] = {
    Form.HOMID: FormStats(3, 1, 0, 0, "Homid"),
    Form.GLABRO: FormStats(4, 1.5, 1, 0, "Glabro"),
    Form.CRINOS: FormStats(5, 2, 2, 1, "Crinos", fire=2),
    Form.HISPO: FormStats(6, 2.5, 2, 1, "Hispo", fire=2, hands=False),
    Form.LUPUS: FormStats(7, 3, 1, 0, "Lupus", fire=2, hands=False),
}


@frozen
class Shape:
    """A form by one character's name for it, with its card's effects. She may take it if it is ``hers``."""

    id: str
    name: str
    stats: FormStats
    effects: tuple[Effect, ...] = ()
    hers: bool = True

    @property
    def source(self) -> Source:
        return Source(self.name, self.effects, self.id)


STANDARD_SHAPES = tuple(Shape(key, stats.name, stats) for key, stats in FORMS.items())


def steps_between(shapes: Sequence[Shape], start: str, end: str) -> int:
    """How far apart two forms are in the table, counting only those that she has (R2)."""
    order = [shape.id for shape in shapes if shape.hers or shape.id in (start, end)]
    return abs(order.index(start) - order.index(end)) if start in order and end in order else 0
