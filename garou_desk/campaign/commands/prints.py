"""Noting which revision of each card is on paper."""

from collections.abc import Sequence

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Printed
from garou_desk.rules.facts import Fact


def record_print(draft: Draft, prints: Sequence[Printed]) -> None:
    draft.describe(Fact("do_print", count=len(prints)))
    for printed in prints:
        draft.put(printed)


def take_back(draft: Draft, key: str, name: str) -> None:
    """A card that is no longer hers is off the table. If she is dealt it again, it is new."""
    draft.describe(Fact("do_take_back", name=name))
    draft.remove(draft.campaign.printed[key])
