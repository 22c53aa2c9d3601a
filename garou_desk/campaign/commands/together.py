"""Doing the same to several characters, as one step."""

from collections.abc import Callable, Sequence

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.state import Campaign
from garou_desk.rules.facts import Fact

_MOST_NAMED = 3


def label(campaign: Campaign, everyone: Sequence[str], ruling: Fact) -> Fact:
    """Who, and what is done to them. A few are named, and more are counted."""
    if len(everyone) > _MOST_NAMED:
        return Fact("do_together", who=Fact("so_many_characters", count=len(everyone)), ruling=ruling)
    return Fact("do_together", who=tuple(map(campaign.named, everyone)), ruling=ruling)


def rule(draft: Draft, everyone: Sequence[str], ruling: Fact, command: Callable[[Draft, str], object]) -> None:
    """Carry out a command for each of these. If it is refused for one, it is done to none."""
    draft.describe(label(draft.campaign, everyone, ruling))
    for who in everyone:
        command(draft, who)
