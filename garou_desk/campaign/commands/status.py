"""What the Storyteller does to a character between blows: healing, rulings, scars and forms."""

from typing import Any

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import BeadFight
from garou_desk.campaign.records import Status
from garou_desk.campaign.standing import is_dead
from garou_desk.rules.beads import frenzy
from garou_desk.rules.cards.fighter import needs_care
from garou_desk.rules.cards.health import State
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.limits import check_whole
from garou_desk.rules.reasons import Reason
from garou_desk.rules.traits import Form, check_shift


def rule_status(draft: Draft, /, who: str, note: str = "", **changes: Any) -> None:
    """Set fields of her status outright, and log what changed."""
    before = draft.campaign.status(who)
    old, was_dead = fighters.card_fighter(draft.campaign, who), is_dead(draft.campaign, who)
    boxes = fighters.bead_fighter(draft.campaign, who).boxes
    for key, label, most in (("damage", "Damage", old.health.points), ("wounds", "Wounds", boxes)):
        if key in changes:
            check_whole(label, changes[key], 0, most)
    draft.describe(f"Ruling on {old.name}")
    draft.put_status(evolve(before, **changes))
    if was_dead and changes.get("dead") is False:
        _lift_from_death(draft, who, boxes)
    dead = is_dead(draft.campaign, who)
    draft.set_status(who, dead=dead, frenzy=None if dead else draft.campaign.status(who).frenzy)
    noted = [Reason("", note)] if note else []
    if said := _differences(before, draft.campaign.status(who)):
        draft.log(Entry.OVERRIDE, f"{old.name}: {said}", [who], noted)
    new = fighters.card_fighter(draft.campaign, who)
    if dead != was_dead:
        kind, text = (Entry.DEATH, "dies") if dead else (Entry.REVIVAL, "is resuscitated")
        why = [Reason("H4", "as the Storyteller rules"), *noted]
        draft.log(kind, f"{old.name} {text}", [who], why, public=True)
    elif new.state is State.DOWN and old.state is not State.DOWN:
        draft.log(Entry.FALL, f"{old.name} is down", [who], [Reason("H5", "no health left")], public=True)
    if needs_care(new) and not needs_care(old):
        why = [Reason("H4", "a Mauled mortal dies within minutes without care")]
        draft.log(Entry.REMINDER, f"{old.name} will probably pass out", [who], why)


def heal(draft: Draft, who: str, points: int, note: str = "") -> None:
    """Give back health points under the card rules."""
    fighter = fighters.card_fighter(draft.campaign, who)
    check_whole("Healing", points, 1, fighter.health.points)
    if fighter.state is State.DEAD:
        raise Refusal(f"{fighter.name} is dead. Rule a resuscitation first.")
    draft.describe(f"Heal {fighter.name}")
    rule_status(draft, who, note or f"healed {points}", damage=max(0, fighter.damage - points))


def resuscitate(draft: Draft, who: str, note: str = "") -> None:
    draft.describe(f"Resuscitate {draft.campaign.name(who)}")
    rule_status(draft, who, note, dead=False)


def add_scar(draft: Draft, who: str, scar: str) -> None:
    name = draft.campaign.name(who)
    draft.describe(f"Battle scar for {name}")
    draft.set_status(who, scars=(*draft.campaign.status(who).scars, scar))
    why = [Reason("H5", "a battle scar")]
    draft.log(Entry.SCAR, f"{name} bears a scar: {scar}", [who], why, public=True)


def take_form(draft: Draft, who: str, form: Form) -> None:
    """A free change: between the rounds of a card fight (C6), or outside combat (F2)."""
    campaign = draft.campaign
    fighter = fighters.bead_fighter(campaign, who)
    if form is fighter.form:
        return
    text = f"{fighter.name} takes {form} form"
    draft.describe(text)
    draft.refuse(check_shift(fighter.name, fighter.kind, form, "C6") + frenzy.check_form(fighter, form))
    if any(isinstance(fight, BeadFight) for fight in campaign.fights_of(who)):
        draft.refuse([Illegal("R2", f"{fighter.name} is in a bead fight, and changes form only in its round.")])
    draft.set_status(who, form=form)
    draft.log(Entry.EVENT, text, [who], public=True)


def _lift_from_death(draft: Draft, who: str, boxes: int) -> None:
    """She comes back with at least one point, or she would still be dead (H4, W2)."""
    status = draft.campaign.status(who)
    damage = min(status.damage, draft.campaign.characters[who].health.points - 1)
    wounds = min(status.wounds, boxes - 1)
    draft.set_status(who, damage=damage, wounds=wounds, aggravated=min(status.aggravated, wounds))


def _differences(before: Status, after: Status) -> str:
    said = []
    for key in ("damage", "wounds", "aggravated", "free_levels_lost", "spent"):
        if (old := getattr(before, key)) != (new := getattr(after, key)):
            said.append(f"{key.replace('_', ' ')} {old} → {new}")
    for key, words in (("disabled", "disabled"), ("umbra", "in the Umbra")):
        if getattr(before, key) != getattr(after, key):
            said.append(words if getattr(after, key) else f"no longer {words}")
    for key, words in (("burned", "skills"), ("used", "uses"), ("scars", "scars")):
        if getattr(before, key) != getattr(after, key):
            said.append(f"{words} reset")
    return ", ".join(said)
