"""What a designer writes for a packet beside its cards, and what a packet is made up of."""

from enum import StrEnum

from attrs import field, validators

from garou_desk.campaign.looks import Picture
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import LABEL, NAME, PROSE

_NAMES = validators.deep_iterable(NAME)


@frozen
class Section:
    """A part of her own character sheet."""

    heading: str = field(validator=NAME)
    text: str = field(default="", validator=PROSE)


@frozen(kw_only=True)
class Audience:
    """Anyone who is in one of these. Packs, tribes and auspices go by name, and ``who`` by id."""

    everyone: bool = False
    packs: tuple[str, ...] = field(default=(), validator=_NAMES)
    tribes: tuple[str, ...] = field(default=(), validator=_NAMES)
    auspices: tuple[str, ...] = field(default=(), validator=_NAMES)
    who: tuple[str, ...] = field(default=(), validator=_NAMES)


@frozen(kw_only=True)
class Writing:
    """A section on the sheet of each in its audience or, as a ``handout``, a page of its own in their packets."""

    id: str = field(validator=NAME)
    heading: str = field(validator=NAME)
    text: str = field(default="", validator=PROSE)
    audience: Audience = field(factory=Audience)
    handout: bool = False
    picture: Picture | None = None


class FormCards(StrEnum):
    """How a packet gives her forms: added into her grids, as modifiers for her to add, or both ways."""

    SUMMED = "summed"
    MODIFIERS = "modifiers"
    BOTH = "both"


@frozen(kw_only=True)
class PacketPlan:
    """``signals`` is the designer's words for each move's hand signal, in the order of the moves."""

    forms: FormCards = FormCards.SUMMED
    # On every Physical and Mob card, and not on one alone.
    health_everywhere: bool = False
    sheets: bool = True
    badges: bool = False
    labels: bool = False
    signals: tuple[str, str, str, str, str] = field(
        default=("", "", "", "", ""), validator=validators.deep_iterable(LABEL)
    )
