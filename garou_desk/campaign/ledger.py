"""Reading the ledger: Renown, experience and the designer's counters. Totals are always worked out, never stored."""

from garou_desk.campaign.games import Award
from garou_desk.campaign.records import FieldKind
from garou_desk.campaign.state import Campaign
from garou_desk.rules.advancement import RENOWN, Rank, Track


def tracks(campaign: Campaign) -> dict[str, str]:
    """The name of each, by id."""
    counters = {each.id: each.name for each in campaign.settings.own_fields if each.kind is FieldKind.COUNTER}
    return {track.value: track.value for track in Track} | counters


def total(campaign: Campaign, who: str, track: str) -> int:
    return campaign.totals.get(who, {}).get(track, 0)


def renown(campaign: Campaign, who: str) -> int | None:
    """All three kinds together, or None if none of hers has ever been entered."""
    found = [amount for track, amount in campaign.totals.get(who, {}).items() if track in RENOWN]
    return sum(found) if found else None


def rank_earned(campaign: Campaign, who: str) -> Rank | None:
    """Her next Rank, if she has the Renown for it (X8)."""
    hers = renown(campaign, who)
    return None if hers is None else campaign.settings.advancement.rank_earned(campaign.characters[who].rank, hers)


def entries(campaign: Campaign, who: str = "", game: int = 0) -> list[Award]:
    """Hers or everyone's, of one game or of all, oldest first."""
    found = (each for each in campaign.awards.values() if who in ("", each.who) and game in (0, each.game))
    return sorted(found, key=lambda each: (each.game, each.time))


def owed_experience(campaign: Campaign) -> list[str]:
    """Those who came to the game at hand, and have not yet had its experience."""
    game = campaign.tonight
    paid = {each.who for each in entries(campaign, game=game.number) if each.for_attending}
    return [who for who in game.present if who in campaign.characters and who not in paid]
