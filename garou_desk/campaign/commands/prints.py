"""What packets hold, which revision of each piece is on paper, and whether it has reached her."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign.arrivals import earliest_held
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Printed
from garou_desk.campaign.state import Change
from garou_desk.rules.facts import Fact


def is_of_prints(change: Change) -> bool:
    """Whether it was made in the print view. Undo there leaves the game alone."""
    return change.label.what in ("do_plan_packets", "do_print", "do_collect")


def plan_packets(draft: Draft, /, **changes: Any) -> None:
    """Change fields of the campaign's PacketPlan."""
    settings = draft.campaign.settings
    draft.describe(Fact("do_plan_packets"))
    draft.put(evolve(settings, packet=evolve(settings.packet, **changes)))


def record_print(draft: Draft, prints: Sequence[Printed], collected: Sequence[Printed] = ()) -> None:
    """For someone who is checked in, the game may be over, so it is still due when she next comes.

    ``collected`` are deleted characters' prints. They are listed once, since no check-in could clear them.
    """
    campaign = draft.campaign
    draft.describe(Fact("do_print", count=len(prints)) if prints else Fact("do_collect"))
    for printed in collected:
        draft.remove(printed)
    game, present = campaign.settings.game, set(campaign.tonight.present)
    for printed in prints:
        last = campaign.printed.get(printed.id)
        replaces = earliest_held(campaign, last) if last else 0
        draft.put(evolve(printed, due=game + 1 if printed.holder in present else game, replaces=replaces))


def hand_out(draft: Draft, who: str, keys: Sequence[str]) -> None:
    """She has these now, and has given back what they replace."""
    draft.describe(Fact("do_hand_out", who=draft.campaign.named(who), count=len(keys)))
    for key in keys:
        draft.put(evolve(draft.campaign.printed[key], due=0, replaces=0))


def take_back(draft: Draft, key: str, name: str) -> None:
    """A card that is no longer hers is off the table. If she is dealt it again, it is new."""
    draft.describe(Fact("do_take_back", name=name))
    draft.remove(draft.campaign.printed[key])
