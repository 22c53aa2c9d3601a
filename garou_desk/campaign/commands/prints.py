"""Noting which revision of each card is on paper."""

from collections.abc import Sequence

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Printed
from garou_desk.rules.reasons import counted


def record_print(draft: Draft, prints: Sequence[Printed]) -> None:
    draft.describe(f"Count {counted(len(prints), 'card')} as printed")
    for printed in prints:
        draft.put(printed)
