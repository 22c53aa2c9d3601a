"""The sample campaign, for tests that count what they themselves have done."""

from attrs import evolve

from garou_desk.campaign.state import Campaign
from garou_desk.storage import library


def unplayed_sample():
    """Its cast, cards and encounters, as they were before its first game, with no theme and no sheet written."""
    sample = library.sample()
    return Campaign(
        settings=evolve(sample.settings, period=1),
        characters={who: evolve(each, sections=()) for who, each in sample.characters.items()},
        statuses={who: status for who, status in sample.statuses.items() if not status.damage},
        cards=sample.cards,
        encounters=sample.encounters,
    )
