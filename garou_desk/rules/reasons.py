"""Results with their reasons. The preview, the outcome and the chronicle all show these same values."""

from collections.abc import Iterable
from enum import StrEnum

from attrs import field

from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_HEALTH, PROSE, whole


@frozen
class Blow:
    """One attack. ``score`` is its full strength; ``dealt`` is what the target takes."""

    attacker: str
    target: str
    score: int
    dealt: int
    fact: Fact
    reasons: tuple[Fact, ...]


class Happening(StrEnum):
    """The sorts of Event."""

    LEVEL = "level"
    FALL = "fall"
    DEATH = "death"
    ESCAPE = "escape"
    CAUGHT = "caught"
    HOLD = "hold"
    FORM = "form"
    HEAL = "heal"
    TEST = "test"
    COST = "cost"
    REMINDER = "reminder"
    # An effect that lands, which an onlooker would not see, or would.
    EFFECT = "effect"
    SEEN_EFFECT = "seen effect"


@frozen
class Event:
    """Anything in a round that is not a blow. ``fact`` never gives points away (H2); ``reasons`` may."""

    kind: Happening
    who: str
    fact: Fact
    reasons: tuple[Fact, ...] = ()
    other: str = ""
    # For an effect of one of ``other``'s cards: its key, by which it can be overridden.
    effect: str = ""


class Ruled(StrEnum):
    """What an override replaces."""

    SCORE = "score"
    ESCAPE = "escape"
    PULL = "pull"
    HOLD = "hold"
    THROW = "throw"
    # ``who`` has the card or the condition, and ``target`` is the effect's key.
    EFFECT = "effect"


@frozen
class Override:
    """The Storyteller's figure in place of the rules'. A yes or no is 1 or 0."""

    what: Ruled
    who: str
    target: str = ""
    value: int = field(default=0, validator=whole(0, MAX_HEALTH))
    note: str = field(default="", validator=PROSE)

    def reason(self, ruling: Fact | None = None) -> Fact:
        """Why the result is as it is: her figure or, for a yes or no, this ``ruling``."""
        return Fact("ruled", ruling=ruling or self.value, note=self.note or None)


def find_override(overrides: Iterable[Override], what: Ruled, who: str, target: str = "") -> Override | None:
    return next((o for o in overrides if (o.what, o.who, o.target) == (what, who, target)), None)
