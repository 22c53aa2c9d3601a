"""Whether her description belongs on her character card, or on her sheet alone."""

from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign

# About what a poker card has room for, under her facts and her pools.
_LINES, _LETTERS_TO_A_LINE = 8, 45


def goes_on_sheet(campaign: Campaign, character: Character) -> bool:
    """A sheet always has her description. This says that it is too long to be on her card as well."""
    lines = sum(1 + len(line) // _LETTERS_TO_A_LINE for line in character.description.strip().splitlines())
    return campaign.settings.packet.sheets and lines > _LINES
