"""Whom the cast list can be narrowed to, and what it says of each."""

from collections.abc import Callable
from functools import partial

from garou_desk.campaign import fighters, ledger, standing
from garou_desk.campaign.cast_search import Found
from garou_desk.campaign.namesakes import player_beside
from garou_desk.campaign.records import Life
from garou_desk.campaign.standing import Flag
from garou_desk.campaign.state import Campaign
from garou_desk.rules.advancement import Rank
from garou_desk.rules.cards.fighter import needs_care
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.meters import DOT
from garou_desk.ui.widgets.rows import Gauge, Row

Filter = Callable[[Campaign, str], bool]
EVERYONE = "Everyone"
_ALARMS = (Flag.DEAD, Flag.DOWN, Flag.FRENZIED, Flag.DISABLED)


def rank_due(campaign: Campaign, who: str) -> Rank | None:
    """The Rank that she is flagged for. The dead are past that."""
    return None if campaign.life(who) is Life.DEAD else ledger.rank_earned(campaign, who)


def _flagged(*wanted: Flag) -> Filter:
    return lambda campaign, who: any(flag in wanted for flag in standing.flags(campaign, who))


def _has_life(life: Life, campaign: Campaign, who: str) -> bool:
    return campaign.life(who) is life


_USUAL: dict[str, Filter] = {
    EVERYONE: lambda campaign, who: True,
    "Hurt": _flagged(Flag.HURT),
    "Down or dead": _flagged(Flag.DOWN, Flag.DEAD, Flag.DISABLED),
    "In frenzy": _flagged(Flag.FRENZIED),
    "In a fight": _flagged(Flag.FIGHTING),
    "Spent something": _flagged(Flag.SPENT),
}
_OCCASIONAL: dict[str, Filter] = {
    "Here tonight": lambda campaign, who: who in campaign.tonight.present,
    "Ready for a Rank": lambda campaign, who: rank_due(campaign, who) is not None,
    **{life.value: partial(_has_life, life) for life in Life},
}
FILTERS = _USUAL | _OCCASIONAL


def filters_offered(campaign: Campaign, chosen: str) -> list[str]:
    """The usual ones, those that would find someone, and the one that is ``chosen``."""
    everyone = [each.id for each in campaign.characters.values() if not each.extra]
    # Asked of the few who could pass, since most filters find nobody in most campaigns.
    likely = {"Here tonight": campaign.tonight.present, "Ready for a Rank": campaign.totals.keys()}
    known = set(everyone)
    useful = {
        name
        for name, passes in _OCCASIONAL.items()
        if any(passes(campaign, who) for who in likely.get(name, everyone) if who in known)
    }
    if useful.isdisjoint((Life.RETIRED, Life.DEAD)):
        useful.discard(Life.ACTIVE)
    return [name for name in FILTERS if name in _USUAL or name in useful or name == chosen]


def cast_row(campaign: Campaign, found: Found, selected: bool) -> Row:
    character, who = found.character, found.character.id
    flags, life, rank = standing.flags(campaign, who), campaign.life(who), rank_due(campaign, who)
    marks = standing.state_marks(campaign, who) + standing.spending_marks(campaign, who)
    if needs_care(fighters.card_fighter(campaign, who)):
        marks.append("needs care")
    meter = meters.meter(campaign, who)
    if isinstance(meter, Gauge) and campaign.status(who).wounds:
        marks.insert(0, meters.track(fighters.bead_fighter(campaign, who)).label)
    player = player_beside(character, campaign.name(who))
    about = ["Template" if character.template else "", player, character.pack or character.kind]
    alarm = next((flag for flag in flags if flag in _ALARMS), None)
    retired, figure, caption = life is Life.RETIRED, "", ""
    if Flag.FIGHTING in flags:
        figure, caption = "⚔", "in a fight"
    elif retired:
        caption = "Retired"
    elif rank and not alarm:
        figure, caption = "▲", "next Rank"
    ready = [f"Ready for {rank.name}"] if rank else []
    aside = ["selected" if selected else "", "retired" if retired and (alarm or figure) else ""]
    return Row(
        key=who,
        title=campaign.name(who),
        aside=DOT.join(filter(None, [*aside, "here" if who in campaign.tonight.present else ""])),
        detail=DOT.join([*found.matched, *ready, *(marks or filter(None, about))]),
        meter=meter,
        figure=figure,
        caption=alarm.upper() if alarm else caption,
        alarm=alarm is not None,
        tone="bad" if alarm else "accent",
        dim=life is not Life.ACTIVE,
    )
