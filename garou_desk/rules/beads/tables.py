"""The tables that a campaign may edit: forms (F1), moons (Z1) and Gauntlets (P4)."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import field

from garou_desk.rules.errors import Malformed
from garou_desk.rules.forms import FORMS, MAX_FORMS, FormStats
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_RATING, NAME, RATING, check_whole
from garou_desk.rules.traits import Form


class Moon(StrEnum):
    FULL = "full"
    GIBBOUS = "gibbous"
    HALF = "half"
    CRESCENT = "crescent"
    NEW = "new"


@frozen
class Gauntlet:
    place: str = field(validator=NAME)
    successes: int = field(validator=RATING)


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


def is_starter(form: str, column: str) -> bool:
    """Whether the original rules leave this figure of F1 open."""
    return form in FORMS and form != Form.HOMID and not (form == Form.GLABRO and column.endswith("move"))


@frozen
class Tables:
    """``forms`` is by id, in the order in which she passes through them."""

    forms: Mapping[str, FormStats] = field(factory=FORMS.copy)
    moons: Mapping[Moon, int] = field(factory=MOONS.copy)
    gauntlets: tuple[Gauntlet, ...] = GAUNTLETS

    def __attrs_post_init__(self) -> None:
        if Form.HOMID not in self.forms or set(self.moons) != set(Moon) or not self.gauntlets:
            raise Malformed("The tables need Homid, all five moons and at least one Gauntlet.")
        if len(self.forms) > MAX_FORMS:
            raise Malformed(f"A campaign can have at most {MAX_FORMS} forms.")
        for moon, beads in self.moons.items():
            check_whole(f"The frenzy test under a {moon} moon", beads, 1, MAX_RATING)


_NEW_MOON = 947_182_440  # 6 January 2000, 18:14 UTC
_LUNATION = 29.530588853 * 86_400


def moon_at(timestamp: float) -> Moon:
    """The nearest of the eight phases, by the mean month. It can be off by about half a day."""
    eighth = round((timestamp - _NEW_MOON) / _LUNATION * 8) % 8
    return tuple(Moon)[abs(eighth - 4)]
