"""What play counts in a status, by path: the changes that two copies make to these add up."""

from collections.abc import Mapping

from attrs import evolve

from garou_desk.campaign.records import Status
from garou_desk.rules.traits import POOLS, Pools

COUNTED_FIELDS = ("damage", "wounds", "aggravated", "free_levels_lost", "spent", "used", "burned")
# The wounds here are the normal ones alone, so that no sum can leave more aggravated wounds than wounds.
DAMAGE, WOUNDS, AGGRAVATED, FREE_LEVELS = "damage/", "wounds/", "aggravated/", "free_levels_lost/"
SPENT, USED, BURNED = "spent/", "used/", "burned/"
HURT = (DAMAGE, AGGRAVATED, WOUNDS)


def counters(status: Status) -> dict[str, int]:
    """Those that are not 0."""
    found = {
        DAMAGE: status.damage,
        WOUNDS: status.wounds - status.aggravated,
        AGGRAVATED: status.aggravated,
        FREE_LEVELS: status.free_levels_lost,
        **{f"{SPENT}{pool}/": getattr(status.spent, pool) for pool in POOLS},
        **{f"{USED}{card}/": count for card, count in status.used.items()},
        **{f"{BURNED}{skill}/": count for skill, count in status.burned.items()},
    }
    return {path: count for path, count in found.items() if count}


def with_counters(status: Status, counts: Mapping[str, int]) -> Status:
    def under(start: str) -> dict[str, int]:
        return {subject_of(path): count for path, count in counts.items() if count and path.startswith(start)}

    return evolve(
        status,
        damage=counts.get(DAMAGE, 0),
        wounds=counts.get(WOUNDS, 0) + counts.get(AGGRAVATED, 0),
        aggravated=counts.get(AGGRAVATED, 0),
        free_levels_lost=counts.get(FREE_LEVELS, 0),
        spent=Pools(*(under(SPENT).get(pool, 0) for pool in POOLS)),
        used=under(USED),
        burned=under(BURNED),
    )


def subject_of(path: str) -> str:
    """The pool, card or skill that this counter is of."""
    return path.partition("/")[2][:-1]


def sort_of(path: str) -> str:
    """Its path without the pool, card or skill."""
    return f"{path.partition('/')[0]}/"
