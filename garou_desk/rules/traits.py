"""What both systems say of a character: her kind, form, pools and skills."""

import re
from collections.abc import Iterable
from enum import StrEnum

from attrs import field, frozen

from garou_desk.rules.errors import Illegal
from garou_desk.rules.limits import MAX_RATING, NAME, RATING, whole


class Kind(StrEnum):
    GAROU = "Garou"
    MORTAL = "Mortal"
    CREATURE = "Creature"
    SPIRIT = "Spirit"


class Form(StrEnum):
    """In the order of F1."""

    HOMID = "Homid"
    GLABRO = "Glabro"
    CRINOS = "Crinos"
    HISPO = "Hispo"
    LUPUS = "Lupus"

    @property
    def has_hands(self) -> bool:
        return self not in (Form.HISPO, Form.LUPUS)


def check_shift(name: str, kind: Kind, form: Form, rule: str) -> list[Illegal]:
    if kind is Kind.GAROU or form is Form.HOMID:
        return []
    return [Illegal(rule, f"{name} is no Garou, and cannot change form.")]


POOLS = ("rage", "gnosis", "willpower")


@frozen
class Pools:
    """Amounts of the three pools (C1): a cost, what is spent, or what is left."""

    rage: int = field(default=0, validator=RATING)
    gnosis: int = field(default=0, validator=RATING)
    willpower: int = field(default=0, validator=RATING)

    def __bool__(self) -> bool:
        return bool(self.rage or self.gnosis or self.willpower)

    def __add__(self, other: "Pools") -> "Pools":
        return Pools(*(min(MAX_RATING, getattr(self, pool) + getattr(other, pool)) for pool in POOLS))

    def __sub__(self, other: "Pools") -> "Pools":
        """Floored at 0, so ``cost - left`` is what cannot be paid."""
        return Pools(*(max(0, getattr(self, pool) - getattr(other, pool)) for pool in POOLS))

    def __str__(self) -> str:
        parts = [f"{getattr(self, pool)} {pool.capitalize()}" for pool in POOLS if getattr(self, pool)]
        return " and ".join(parts) or "nothing"


def check_cost(name: str, what: str, cost: Pools, left: Pools, rule: str) -> list[Illegal]:
    short = cost - left
    return [Illegal(rule, f"{name} is {short} short for {what}.")] if short else []


def check_uses(name: str, card: str, uses_left: int | None, rule: str) -> list[Illegal]:
    return [Illegal(rule, f"{name}'s {card} has no uses left.")] if uses_left == 0 else []


@frozen
class Skill:
    """A skill and its instances (S2), or a Profession and its level (P5)."""

    name: str = field(validator=NAME)
    level: int = field(default=1, validator=whole(1, MAX_RATING))

    def __str__(self) -> str:
        return self.name if self.level == 1 else f"{self.name} x{self.level}"


# A plain x needs a space before it, or "Hex 2" would be "He" twice.
_COUNTED = re.compile(r"(.*?\S)(?:\s+[xX]|\s*×)\s*([0-9]{1,6})")


def parse_skills(written: str) -> tuple[Skill, ...]:
    """Read ``Brawl x2, Drive``. A repeated name adds up."""
    found: dict[str, Skill] = {}
    for part in re.split(r"[,;\n]", written):
        if not (part := part.strip()):
            continue
        match = _COUNTED.fullmatch(part)
        skill = Skill(match[1], int(match[2])) if match else Skill(part)
        if earlier := found.get(skill.name.casefold()):
            skill = Skill(earlier.name, earlier.level + skill.level)
        found[skill.name.casefold()] = skill
    return tuple(found.values())


def write_skills(skills: Iterable[Skill]) -> str:
    return ", ".join(map(str, skills))


class Lasts(StrEnum):
    """How long a condition holds, or a card works for one payment."""

    ROUNDS = "rounds"
    FIGHT = "fight"
    PERIOD = "period"
    ALWAYS = "always"


class Temperament(StrEnum):
    """How a foe that plays itself chooses."""

    BEST = "best"
    RANDOM = "random"
    RECKLESS = "reckless"
    CAUTIOUS = "cautious"
    COWARDLY = "cowardly"
