"""Beyond the fight: hiding, fetishes, and what a Rank allows (X1, X3, X4)."""

from enum import StrEnum

from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.traits import Pools

MONTH_SECONDS = 30 * 86_400


class Found(StrEnum):
    NEVER = "never"
    BY_SEARCHING = "by searching"
    AT_ONCE = "at once"


def found(hide: int, senses: int, skilled: bool = False) -> Found:
    """Whether an observer finds her. ``skilled`` is a Profession test passed in a search, which gives +1 (X1)."""
    if hide < senses:
        return Found.AT_ONCE
    searching = senses + 1 if skilled else senses
    return Found.BY_SEARCHING if hide <= searching else Found.NEVER


def fetish_cost(rating: int, gnosis: int, in_combat: bool) -> Pools:
    """1 Gnosis, or nothing if her Gnosis is double the rating or, outside combat, at least the rating (X3)."""
    free_from = 2 * rating if in_combat else rating
    return Pools() if gnosis >= free_from else Pools(gnosis=1)


def successes_to_attune(rating: int) -> int:
    return (rating + 1) // 2


def check_attuned(who: Named, fetish: Named, attuned: bool) -> list[Fact]:
    return [] if attuned else [Fact("not_attuned", "X3", who=who, card=fetish)]


def check_attuning(who: Named, fetish: Named, failed_at: float | None, now: float) -> list[Fact]:
    """After a failure she waits a month (X3)."""
    if failed_at is None or not 0 <= now - failed_at < MONTH_SECONDS:
        return []
    return [Fact("must_wait", "X3", who=who, card=fetish, days=int((failed_at + MONTH_SECONDS - now) // 86_400) + 1)]


def highest_level(rank: int, rite: bool, auspice: str) -> int:
    """A Gift's level is at most her Rank. So is a Rite's, or one more for a Theurge (X4)."""
    return rank + 1 if rite and "theurge" in auspice.casefold() else rank
