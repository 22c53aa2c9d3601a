"""A narration: aims, Mob Scores and the Storyteller's outcome (N1 to N3)."""

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import cards, status
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import BeadFight, Fate, Handover, Narration
from garou_desk.campaign.play import lifecycle, rounds
from garou_desk.campaign.state import Campaign
from garou_desk.rules.limits import check_whole
from garou_desk.rules.reasons import Reason


def mob_score(campaign: Campaign, fight: Narration, side: int) -> int:
    return sum(campaign.characters[who].mob_score for who in fight.on_side(side))


def narrate(draft: Draft, key: str) -> None:
    """Step in, at any phase. A half-entered round is dropped; undo brings it back."""
    fight = draft.campaign.fights[key]
    if isinstance(fight, Narration):
        return
    draft.describe("Narrate", fight)
    fought = isinstance(fight, BeadFight) and fight.round > 1
    draft.put(Narration(**lifecycle.carried_over(fight), wears_armour=fought))
    why = [Reason("N1", f"it was a {fight.style}")]
    rounds.log_milestone(draft, fight, "The Storyteller steps in to narrate", why)


def set_aim(draft: Draft, key: str, who: str, aim: str) -> None:
    fight = rounds.fetch(draft, key, Narration, f"{draft.campaign.name(who)}'s aim", merge=f"aim:{who}")
    draft.put(evolve(fight, aims={**fight.aims, who: aim}))


def set_story(draft: Draft, key: str, story: str) -> None:
    draft.put(evolve(rounds.fetch(draft, key, Narration, "The outcome", merge="story"), story=story))


def set_fate(draft: Draft, key: str, who: str, fate: Fate) -> None:
    fight = rounds.fetch(draft, key, Narration, f"{draft.campaign.name(who)}'s fate", merge=f"fate:{who}")
    check_whole("Damage", fate.damage or 0, 0, draft.campaign.characters[who].health.points)
    check_whole("Wounds", fate.wounds or 0, 0, fighters.bead_fighter(draft.campaign, who).boxes)
    draft.put(evolve(fight, fates={**fight.fates, who: fate}))


def plan_handover(draft: Draft, key: str, handover: Handover) -> None:
    """Say who ends up with an item. Naming its holder leaves it where it is."""
    fight = rounds.fetch(draft, key, Narration, f"Who holds {draft.campaign.name(handover.card)}")
    others = tuple(h for h in fight.handovers if (h.card, h.giver) != (handover.card, handover.giver))
    draft.put(evolve(fight, handovers=others if handover.taker == handover.giver else (*others, handover)))


def settle(draft: Draft, key: str) -> None:
    """Carry out the whole outcome as one step (N3)."""
    fight = rounds.fetch(draft, key, Narration, "Settle the narration")
    for who in fight.members:
        if aim := fight.aims.get(who, "").strip():
            draft.log(Entry.EVENT, f"{draft.campaign.name(who)}'s aim: {aim}", [who], [Reason("N2", "")])
    for who, fate in fight.fates.items():
        changes = {name: value for name in ("damage", "wounds", "dead") if (value := getattr(fate, name)) is not None}
        if fate.wounds is not None:
            changes["aggravated"] = min(fate.wounds, draft.campaign.status(who).aggravated)
        status.rule_status(draft, who, "narrated", **changes)
        if fate.scar.strip():
            status.add_scar(draft, who, fate.scar)
    for handover in fight.handovers:
        cards.hand_over(draft, handover.card, handover.giver, handover.taker)
    why = [Reason("N3", fight.story.strip() or "it is final")]
    rounds.log_milestone(draft, fight, "The Storyteller states the outcome", why)
    draft.put(evolve(fight, over=True, last_lines=draft.logged()))
