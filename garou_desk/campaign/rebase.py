"""Carrying a change over to another starting point: what led from ``old`` to ``new``, done to ``onto``."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from attrs import evolve, fields

from garou_desk.campaign.records import Condition, Status
from garou_desk.rules.limits import MAX_HEALTH, MAX_RATING
from garou_desk.rules.traits import POOLS, Pools

T = TypeVar("T")
_HURT = ("damage", "wounds", "aggravated", "free_levels_lost")


def rebased(old: T, new: T, onto: T) -> T:
    return onto if new == old else new


def rebased_list(old: Sequence[T], new: Sequence[T], onto: Sequence[T]) -> tuple[T, ...]:
    """Additions and removals both carry over."""
    kept = [each for each in onto if each in new or each not in old]
    return (*kept, *(each for each in new if each not in old and each not in kept))


def rebased_status(old: Status, new: Status, onto: Status) -> Status:
    """What play counts adds up: 2 healed is 2 healed from whatever the damage has become, and all is all."""
    if new == old or onto == old:
        return rebased(old, new, onto)

    def three(name: str) -> tuple[Any, Any, Any]:
        return getattr(old, name), getattr(new, name), getattr(onto, name)

    found = {field.name: rebased(*three(field.name)) for field in fields(Status)}
    # Nothing heals or hurts the dead.
    found |= {name: getattr(onto, name) if onto.dead and found["dead"] else _count(*three(name)) for name in _HURT}
    found["aggravated"] = min(found["aggravated"], found["wounds"])
    spent = (_count(*(getattr(each, pool) for each in three("spent"))) for pool in POOLS)
    found["spent"] = Pools(*(min(MAX_RATING, amount) for amount in spent))
    found |= {name: _counts(*three(name)) for name in ("used", "burned")}
    found |= {name: rebased_list(*three(name)) for name in ("scars", "attuned")}
    found["conditions"] = _conditions(*three("conditions"))
    return evolve(onto, **found)


def _count(old: int, new: int, onto: int) -> int:
    if old and not new:
        # It was cleared, however much there was.
        return 0
    return max(0, min(MAX_HEALTH, onto + new - old))


def _counts(old: Mapping[str, int], new: Mapping[str, int], onto: Mapping[str, int]) -> dict[str, int]:
    counts = {key: _count(old.get(key, 0), new.get(key, 0), onto.get(key, 0)) for key in {**onto, **new}}
    return {key: count for key, count in counts.items() if count}


def _conditions(old: Sequence[Condition], new: Sequence[Condition], onto: Sequence[Condition]) -> tuple[Condition, ...]:
    was, now, ours = ({each.id: each for each in conditions} for conditions in (old, new, onto))
    found = (rebased(was.get(key), now.get(key), ours.get(key)) for key in {**ours, **now})
    return tuple(filter(None, found))
