"""The tables that a campaign may edit: forms (F1), moons (Z1) and Gauntlets (P4)."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import field, frozen

from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import ADJUSTMENT, MAX_RATING, NAME, RATING, check_whole
from garou_desk.rules.traits import Form


class Moon(StrEnum):
    FULL = "full"
    GIBBOUS = "gibbous"
    HALF = "half"
    CRESCENT = "crescent"
    NEW = "new"


@frozen
class FormStats:
    full_move: float
    short_move: float
    rage: int = field(validator=ADJUSTMENT)
    toughness: int = field(validator=RATING)

    def __attrs_post_init__(self) -> None:
        if not 0 <= self.short_move <= self.full_move <= MAX_RATING:
            raise Malformed(f"A move is 0 to {MAX_RATING} steps, and the short one is no longer than the full.")


@frozen
class Gauntlet:
    place: str = field(validator=NAME)
    successes: int = field(validator=RATING)


FORMS = {
    Form.HOMID: FormStats(3, 1, 0, 0),
    Form.GLABRO: FormStats(4, 1.5, 1, 0),
    Form.CRINOS: FormStats(5, 2, 2, 1),
    Form.HISPO: FormStats(6, 2.5, 2, 1),
    Form.LUPUS: FormStats(7, 3, 1, 0),
}
MOONS = {Moon.FULL: 2, Moon.GIBBOUS: 3, Moon.HALF: 4, Moon.CRESCENT: 5, Moon.NEW: 6}
GAUNTLETS = (
    Gauntlet("Laboratory", 5),
    Gauntlet("Inner city", 4),
    Gauntlet("Suburbs", 3),
    Gauntlet("Wilderness", 2),
    Gauntlet("Faint caern", 2),
    Gauntlet("Caern", 1),
    Gauntlet("Great caern", 0),
)
STARTER_MOONS = frozenset({Moon.CRESCENT})


def is_starter(form: Form, column: str) -> bool:
    """Whether the original rules leave this figure of F1 open."""
    return form is not Form.HOMID and not (form is Form.GLABRO and column.endswith("move"))


@frozen
class Tables:
    forms: Mapping[Form, FormStats] = field(factory=FORMS.copy)
    moons: Mapping[Moon, int] = field(factory=MOONS.copy)
    gauntlets: tuple[Gauntlet, ...] = GAUNTLETS

    def __attrs_post_init__(self) -> None:
        if set(self.forms) != set(Form) or set(self.moons) != set(Moon) or not self.gauntlets:
            raise Malformed("The tables need all five forms, all five moons and at least one Gauntlet.")
        for moon, beads in self.moons.items():
            check_whole(f"The frenzy test under a {moon} moon", beads, 1, MAX_RATING)


_NEW_MOON = 947_182_440  # 6 January 2000, 18:14 UTC
_LUNATION = 29.530588853 * 86_400


def moon_at(timestamp: float) -> Moon:
    """The nearest of the eight phases, by the mean month. It can be off by about half a day."""
    eighth = round((timestamp - _NEW_MOON) / _LUNATION * 8) % 8
    return tuple(Moon)[abs(eighth - 4)]
