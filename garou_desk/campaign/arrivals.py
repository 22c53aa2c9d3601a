"""Who is expected at the game at hand, and whom a name at the door could mean."""

from attrs import evolve

from garou_desk.campaign.names import Names, Party, split
from garou_desk.campaign.records import Character, Life
from garou_desk.campaign.state import Campaign


def regulars(campaign: Campaign) -> list[str]:
    """The active characters who have a player, by name."""
    return [each.id for each in campaign.cast() if _is_regular(campaign, each)]


def here(campaign: Campaign) -> list[str]:
    """The latest to come first."""
    return [who for who in reversed(campaign.tonight.present) if who in campaign.characters]


class Door:
    """Reads names against one state of a campaign. Unlike any other search, it prefers those who are not yet here."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, present = campaign, set(campaign.tonight.present)
        self._names = Names(campaign, lambda c: (not _is_regular(campaign, c), c.id in present, c.hidden))

    def find(self, typed: str) -> list[Party]:
        """The likeliest first. A pack comes without its dead, its retired and those whom nobody plays."""
        found = self._names.find_several(tuple(word.text for word in split(typed)))
        parties = (evolve(party, who=tuple(who for who in party.who if self._comes(who, party))) for party in found)
        return [party for party in parties if party.who]

    def _comes(self, who: str, party: Party) -> bool:
        character = self.campaign.characters[who]
        if character.extra or character.template:
            return False
        return character.named in party.called or _is_regular(self.campaign, character)


def _is_regular(campaign: Campaign, character: Character) -> bool:
    return bool(character.player) and not character.template and campaign.life(character.id) is Life.ACTIVE
