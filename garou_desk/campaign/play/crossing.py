"""Offering to carry someone's hurt over, when she enters a fight under the other rule system (E12)."""

from collections.abc import Sequence

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Fight
from garou_desk.campaign.play import leftovers
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.state import Campaign
from garou_desk.rules.crossing import carried
from garou_desk.rules.facts import Fact
from garou_desk.rules.systems import Feature


def offer(campaign: Campaign, fight: Fight, who: str) -> tuple[dict[str, int], Fact] | None:
    """How her status would change, and why; or None if there is nothing to carry. Someone who is down stays so."""
    cards, beads = fighters.card_fighter(campaign, who), fighters.bead_fighter(campaign, who)
    if not beads.alive or beads.down:
        return None
    points, hurt_by = cards.health.points, kind_of(fight).hurt_by
    if hurt_by is Feature.WOUNDS and (more := carried(cards.damage, points, beads.wounds, beads.boxes)):
        why = Fact("damage_as_wounds", "E12", amount=cards.damage, most=points, count=more)
        return {"wounds": beads.wounds + more, "damage": 0}, why
    if hurt_by is Feature.HEALTH_POINTS and (more := carried(beads.wounds, beads.boxes, cards.damage, points)):
        why = Fact("wounds_as_damage", "E12", amount=beads.wounds, most=beads.boxes, count=more)
        return {"damage": cards.damage + more, "wounds": 0, "aggravated": 0}, why
    return None


def with_offers(campaign: Campaign, fight: Fight, newcomers: Sequence[str]) -> Fight:
    """The fight, with a note of what these bring in: hurt, a form or conditions."""
    hurt = (who for who in newcomers if who in campaign.statuses and offer(campaign, fight, who))
    return leftovers.noted(campaign, evolve(fight, hurt_elsewhere=(*fight.hurt_elsewhere, *hurt)), newcomers)


def answer(draft: Draft, key: str, who: str, carry: bool) -> None:
    """Carry her hurt over, or leave it. Either way the offer goes."""
    fight, named = draft.campaign.fights[key], draft.campaign.named(who)
    draft.describe(Fact("hurt_carried" if carry else "do_leave_hurt", who=named), fight)
    draft.put(evolve(fight, hurt_elsewhere=tuple(other for other in fight.hurt_elsewhere if other != who)))
    if carry and (offered := offer(draft.campaign, fight, who)):
        draft.set_status(who, **offered[0])
        draft.log(Entry.EVENT, Fact("hurt_carried", who=named), offered[1])
