"""Where a campaign began, which tells whether two files are copies of one."""

from attrs import evolve

from garou_desk.campaign.marks import Sitting
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.world import is_made_id


def founded(campaign: Campaign, key: str, format_1: bool = False) -> Campaign:
    """With this as its origin, unless it has one."""
    if any(each.is_origin for each in campaign.sittings.values()):
        return campaign
    return evolve(campaign, sittings={**campaign.sittings, key: Sitting(id=key, format_1=format_1)})


def without_history(campaign: Campaign) -> Campaign:
    """As a pattern for other campaigns, or a file of cards, which are no copies of it."""
    return evolve(campaign, sittings={}, marks={})


def are_copies(one: Campaign, other: Campaign) -> bool:
    """Format 1 kept no history. There, any record that both have will do, but for the library's cards."""
    if not one.sittings.keys().isdisjoint(other.sittings):
        return True
    if any(each.is_origin and not each.format_1 for campaign in (one, other) for each in campaign.sittings.values()):
        return False
    return not _own_ids(one).isdisjoint(_own_ids(other))


def _own_ids(campaign: Campaign) -> set[str]:
    cards = filter(is_made_id, campaign.cards)
    return {*campaign.characters, *cards, *campaign.encounters, *(line.id for line in campaign.chronicle[:1])}
