"""What the Storyteller does to a character between blows: healing, rulings and scars."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Life, Status
from garou_desk.campaign.standing import is_dead
from garou_desk.rules.cards.fighter import care_reminder, needs_care
from garou_desk.rules.cards.health import State
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, noted
from garou_desk.rules.limits import check_whole


def rule_status(draft: Draft, /, who: str, note: str = "", **changes: Any) -> None:
    """Set fields of her status outright, with the Storyteller's note."""
    change_status(draft, who, changes, noted(note))


def change_status(draft: Draft, who: str, changes: Mapping[str, Any], why: Sequence[Fact]) -> None:
    """Set fields of her status, and log what changed and any fall or death that follows."""
    before = draft.campaign.status(who)
    old, was_dead = fighters.card_fighter(draft.campaign, who), is_dead(draft.campaign, who)
    boxes = fighters.bead_fighter(draft.campaign, who).boxes
    for key, label, most in (("damage", "Damage", old.health.points), ("wounds", "Wounds", boxes)):
        if key in changes:
            check_whole(label, changes[key], 0, most)
    draft.describe(Fact("do_ruling", who=old.named))
    draft.put_status(evolve(before, **changes))
    if was_dead and changes.get("dead") is False:
        _lift_from_death(draft, who, boxes)
    dead = is_dead(draft.campaign, who)
    draft.set_status(who, dead=dead, frenzy=None if dead else draft.campaign.status(who).frenzy)
    if differences := _differences(before, draft.campaign.status(who)):
        draft.log(Entry.OVERRIDE, Fact("status_ruled", who=old.named, changes=differences), *why)
    new = fighters.card_fighter(draft.campaign, who)
    if dead != was_dead:
        kind, what = (Entry.DEATH, "dies") if dead else (Entry.REVIVAL, "resuscitated")
        draft.log(kind, Fact(what, who=old.named), Fact("as_ruled", "H4"), *why, public=True)
    elif new.state is State.DOWN and old.state is not State.DOWN:
        draft.log(Entry.FALL, Fact("falls", who=old.named), Fact("no_health", "H5"), public=True)
    if needs_care(new) and not needs_care(old):
        reminder = care_reminder(new)
        draft.log(Entry.REMINDER, reminder.fact, *reminder.reasons)


def heal(draft: Draft, who: str, points: int, note: str = "") -> None:
    """Give back health points under the card rules."""
    fighter = fighters.card_fighter(draft.campaign, who)
    check_whole("Healing", points, 1, fighter.health.points)
    if fighter.state is State.DEAD:
        raise Refusal(Fact("dead_not_healed", who=fighter.named))
    draft.describe(Fact("do_heal", who=fighter.named))
    why = noted(note) or [Fact("healed", amount=points)]
    change_status(draft, who, {"damage": max(0, fighter.damage - points)}, why)


def resuscitate(draft: Draft, who: str, note: str = "") -> None:
    draft.describe(Fact("do_resuscitate", who=draft.campaign.named(who)))
    rule_status(draft, who, note, dead=False)


def set_life(draft: Draft, who: str, life: Life) -> None:
    """Being dead is her status, as in play, and being retired is on her sheet."""
    character = draft.campaign.characters[who]
    draft.describe(Fact("now_life", who=character.named, life=life))
    if (life is Life.DEAD) != is_dead(draft.campaign, who):
        rule_status(draft, who, dead=life is Life.DEAD)
    if life is not Life.DEAD and character.retired != (life is Life.RETIRED):
        draft.put(evolve(character, retired=life is Life.RETIRED))
        draft.log(Entry.OVERRIDE, Fact("now_life", who=character.named, life=life))


def add_scar(draft: Draft, who: str, scar: str) -> None:
    bearer = draft.campaign.named(who)
    draft.describe(Fact("do_scar", who=bearer))
    draft.set_status(who, scars=(*draft.campaign.status(who).scars, scar))
    draft.log(Entry.SCAR, Fact("scarred", who=bearer, scar=scar), Fact("battle_scar", "H5"), public=True)


def _lift_from_death(draft: Draft, who: str, boxes: int) -> None:
    """She comes back with at least one point, or she would still be dead (H4, W2)."""
    status = draft.campaign.status(who)
    damage = min(status.damage, draft.campaign.characters[who].health.points - 1)
    wounds = min(status.wounds, boxes - 1)
    draft.set_status(who, damage=damage, wounds=wounds, aggravated=min(status.aggravated, wounds))


def _differences(before: Status, after: Status) -> tuple[Fact, ...]:
    found = []
    for name in ("damage", "wounds", "aggravated", "free_levels_lost"):
        if (old := getattr(before, name)) != (new := getattr(after, name)):
            found.append(Fact("figure_changed", field=name, before=old, after=new))
    if before.spent != after.spent:
        found.append(Fact("figure_changed", field="spent", before=before.spent.fact, after=after.spent.fact))
    for name, what in (("disabled", "now_disabled"), ("umbra", "now_in_umbra")):
        if getattr(before, name) != getattr(after, name):
            found.append(Fact(what, yes=getattr(after, name)))
    for name, what in (("burned", "skills_reset"), ("used", "uses_reset"), ("scars", "scars_reset")):
        if getattr(before, name) != getattr(after, name):
            found.append(Fact(what))
    return tuple(found)
