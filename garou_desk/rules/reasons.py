"""Results with their reasons. The preview, the outcome and the chronicle all show these same values."""

from collections.abc import Iterable
from enum import StrEnum

from attrs import field, frozen

from garou_desk.rules.limits import MAX_HEALTH, PROSE, whole


@frozen
class Reason:
    rule: str
    text: str


def explain(reasons: Iterable[Reason]) -> str:
    return ", ".join(reason.text for reason in reasons if reason.text)


def rule_ids(reasons: Iterable[Reason]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(reason.rule for reason in reasons if reason.rule))


def signed(amount: int) -> str:
    return f"+{amount}" if amount >= 0 else f"−{-amount}"


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}" if number == 1 else f"{number:g} {noun}s"


@frozen
class Blow:
    """One attack. ``score`` is its full strength; ``dealt`` is what the target takes."""

    attacker: str
    target: str
    score: int
    dealt: int
    text: str
    reasons: tuple[Reason, ...]


class Happening(StrEnum):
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


@frozen
class Event:
    """Anything in a round that is not a blow. ``text`` never gives points away (H2); ``reasons`` may."""

    kind: Happening
    who: str
    text: str
    reasons: tuple[Reason, ...] = ()
    other: str = ""


class Ruled(StrEnum):
    """What an override replaces."""

    SCORE = "score"
    ESCAPE = "escape"
    PULL = "pull"
    HOLD = "hold"
    THROW = "throw"


@frozen
class Override:
    """The Storyteller's figure in place of the rules'. A yes or no is 1 or 0."""

    what: Ruled
    who: str
    target: str = ""
    value: int = field(default=0, validator=whole(0, MAX_HEALTH))
    note: str = field(default="", validator=PROSE)

    def reason(self, ruling: str) -> Reason:
        return Reason("", f"the Storyteller rules {ruling}" + (f" ({self.note})" if self.note else ""))


def find_override(overrides: Iterable[Override], what: Ruled, who: str, target: str = "") -> Override | None:
    return next((o for o in overrides if (o.what, o.who, o.target) == (what, who, target)), None)
