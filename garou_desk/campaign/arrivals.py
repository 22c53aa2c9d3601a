"""Who is expected at the game at hand, and whom a name at the door could mean."""

from attrs import evolve

from garou_desk.campaign.names import Names, Party, split
from garou_desk.campaign.records import Character, Life, Printed
from garou_desk.campaign.state import Campaign


def regulars(campaign: Campaign) -> list[str]:
    """The active characters who have a player, by name."""
    return [each.id for each in campaign.cast() if _is_regular(campaign, each)]


def here(campaign: Campaign) -> list[str]:
    """The latest to come first."""
    return [who for who in reversed(campaign.tonight.present) if who in campaign.characters]


def last_game_before_tonight(campaign: Campaign, who: str) -> int:
    """The latest that she came to, or 0. If nobody was checked in to a game, everyone is taken to have come."""
    for number in range(campaign.settings.game - 1, 0, -1):
        game = campaign.games.get(str(number))
        if not (game and game.present) or who in game.present:
            return number
    return 0


def earliest_held(campaign: Campaign, last: Printed) -> int:
    """The earliest revision of this piece that may be in her hands: the last print, unless it has yet to reach her."""
    waiting = last.due > last_game_before_tonight(campaign, last.holder)
    return last.replaces if waiting and last.replaces else last.revision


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
