"""Keeping a half-entered round sound when something outside it changes a fighter."""

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import AnyFight, BeadFight, Challenge, Duel, Mob
from garou_desk.campaign.play import beads, challenge, duel, mob
from garou_desk.campaign.state import Table


def tidied(draft: Draft, fight: AnyFight) -> AnyFight:
    match fight:
        case Duel():
            return duel.tidied(draft.campaign, fight)
        case Mob():
            return mob.tidied(draft.campaign, fight)
        case BeadFight():
            earlier = draft.began.fights.get(fight.id)
            after = beads.tidied(draft, fight)
            if isinstance(earlier, BeadFight):
                return beads.recounted(draft.campaign, earlier, after, draft.began)
            return after
    return fight


def committed(draft: Draft, fight: AnyFight) -> AnyFight:
    match fight:
        case Duel():
            return duel.committed(draft, fight)
        case Mob():
            return mob.committed(draft, fight)
        case Challenge():
            return challenge.committed(draft, fight)
        case BeadFight():
            return beads.committed(draft, fight)
    return fight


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
            draft.put(tidied(draft, fight))
