"""Taking what the Lab proposes."""

from collections.abc import Sequence

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Card, Character
from garou_desk.campaign.state import table_of
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact

_MOST_NAMED = 3


def apply_tuning(draft: Draft, records: Sequence[tuple[Character | Card, Character | Card]]) -> None:
    """Put each record, given before and after, as one step. One that was edited meanwhile refuses them all."""
    if len(records) > _MOST_NAMED:
        draft.describe(Fact("do_tune", subject=Fact("so_many_characters", count=len(records))))
    else:
        draft.describe(Fact("do_tune", subject=tuple(before.named for before, _ in records)))
    for before, after in records:
        if draft.campaign.get(table_of(before), before.id) != before:
            raise Refusal(Fact("changed_since_tuning", subject=before.named))
        draft.put(after)
