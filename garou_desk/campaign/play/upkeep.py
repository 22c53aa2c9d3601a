"""Keeping a half-entered round sound when something outside it changes a fighter."""

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import AnyFight, BeadFight, Challenge, Duel, Mob
from garou_desk.campaign.play import beads, challenge, duel, mob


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


def tidy_fights(draft: Draft, who: str) -> None:
    for fight in draft.campaign.fights_of(who):
        draft.put(tidied(draft, fight))
