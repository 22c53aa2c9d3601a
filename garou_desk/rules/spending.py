"""Spending from her pools on the Storyteller's word, with no card to pay for (C1, P3)."""

from collections.abc import Iterable

from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Pools


def check_spending(who: Named, cost: Pools, left: Pools, systems: Iterable[System]) -> list[Fact]:
    if all(system.rules.payable(cost) != cost for system in systems):
        return [Fact("rage_not_spent", "P3")]
    short = cost - left
    return [Fact("cannot_spend", "C1", who=who, short=short.fact)] if short else []
