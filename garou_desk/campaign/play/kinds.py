"""The kinds of fight that there are."""

from typing import Any

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Fight
from garou_desk.campaign.play import beads, challenge, duel, mob, narration
from garou_desk.campaign.play.kind import FightKind
from garou_desk.campaign.state import Campaign, Table

# By name, in the order in which they are offered.
KINDS: dict[str, FightKind[Any]] = {}


def register(*kinds: FightKind[Any]) -> None:
    KINDS.update({kind.name: kind for kind in kinds})


register(
    duel.DuelKind(),
    mob.MobKind(),
    challenge.StaticKind(),
    challenge.JudgedKind(),
    beads.BeadKind(),
    beads.KlaiveKind(),
    narration.NarrationKind(),
)


def kind_of(fight: Fight) -> FightKind[Any]:
    return KINDS[fight.style]


def offered(campaign: Campaign) -> dict[str, FightKind[Any]]:
    """The kinds that this campaign's rule systems have, by name."""
    return {name: kind for name, kind in KINDS.items() if any(map(campaign.uses, kind.systems))}


def tidy_up(draft: Draft) -> None:
    """After any command: tidy each fight whose fighters, cards or tables it has changed."""
    fighters = draft.touched(Table.STATUSES, Table.CHARACTERS)
    everyone = draft.touched(Table.CARDS, Table.SETTINGS)
    for fight in list(draft.campaign.fights.values()):
        earlier = draft.began.fights.get(fight.id)
        # A fight that has just begun a round has seen to itself.
        if fight.over or earlier is None or earlier.round != fight.round:
            continue
        if everyone or not fighters.isdisjoint(fight.members):
            draft.put(kind_of(fight).tidied(draft, fight))
