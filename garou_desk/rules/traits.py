"""What both systems say of a character: her kind, form, pools and skills."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from attrs import field

from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import LABEL, MAX_RATING, NAME, RATING, whole


class Kind(StrEnum):
    GAROU = "Garou"
    MORTAL = "Mortal"
    CREATURE = "Creature"
    SPIRIT = "Spirit"


class Form(StrEnum):
    """The ids of the forms that a campaign starts with, in the order of F1. Any other id is a designer's form."""

    HOMID = "Homid"
    GLABRO = "Glabro"
    CRINOS = "Crinos"
    HISPO = "Hispo"
    LUPUS = "Lupus"


POOLS = ("rage", "gnosis", "willpower")


@frozen(slots=True)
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

    @property
    def fact(self) -> Fact:
        parts = tuple(Fact("pool", pool=pool, amount=amount) for pool in POOLS if (amount := getattr(self, pool)))
        return Fact("pools", parts=parts) if parts else Fact("nothing")


def check_cost(who: Named, cards: Iterable[Named], cost: Pools, left: Pools, rule: str) -> list[Fact]:
    short = cost - left
    return [Fact("cannot_pay", rule, who=who, short=short.fact, cards=tuple(cards))] if short else []


def check_uses(who: Named, card: Named, uses_left: int | None, rule: str) -> list[Fact]:
    return [Fact("no_uses_left", rule, who=who, card=card)] if uses_left == 0 else []


def check_held(who: Named, card: Named, held: Collection[str]) -> list[Fact]:
    return [] if card.id in held else [Fact("not_held", "C5", who=who, card=card)]


def check_going_on(fight: Named, over: bool, rule: str) -> list[Fact]:
    """Nothing more is entered in a fight that has ended."""
    return [Fact("fight_over", rule, fight=fight)] if over else []


def check_return(who: Named, gone: Collection[str], rule: str) -> list[Fact]:
    """Whoever has escaped or left stays out (D6, M9)."""
    return [Fact("no_return", rule, who=who)] if who.id in gone else []


def with_speciality(name: str, speciality: str) -> str:
    return f"{name} ({speciality})" if speciality else name


@frozen
class Skill:
    """A skill and its instances (S2), or a Profession and its level (P5)."""

    name: str = field(validator=NAME)
    level: int = field(default=1, validator=whole(1, MAX_RATING))
    speciality: str = field(default="", validator=LABEL)

    @property
    def title(self) -> str:
        """Lore (Garou) and Lore (Spirits) are two skills."""
        return with_speciality(self.name, self.speciality)

    @property
    def key(self) -> str:
        return self.title.casefold()


class Lasts(StrEnum):
    """How long a condition holds, or a card works for one payment."""

    ROUNDS = "rounds"
    FIGHT = "fight"
    PERIOD = "period"
    GAME = "game"
    ALWAYS = "always"

    def fact(self, rounds: int, rule: str = "") -> Fact:
        if self is Lasts.ROUNDS:
            return Fact("for_rounds", rule, rounds=rounds)
        spans = {Lasts.FIGHT: "for_fight", Lasts.PERIOD: "for_period", Lasts.GAME: "for_game", Lasts.ALWAYS: "for_good"}
        return Fact(spans[self], rule)


class Temperament(StrEnum):
    """How a foe that plays itself chooses."""

    BEST = "best"
    RANDOM = "random"
    RECKLESS = "reckless"
    CAUTIOUS = "cautious"
    COWARDLY = "cowardly"
