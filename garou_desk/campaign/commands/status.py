"""What the Storyteller does to a character between blows: hurt, healing, spending, rulings and scars."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.play import rounds
from garou_desk.campaign.play.bead_fight import BeadFight
from garou_desk.campaign.records import Life, Status
from garou_desk.campaign.standing import is_dead
from garou_desk.rules.beads import frenzy, wounds
from garou_desk.rules.beads.fighter import Fighter as BeadFighter
from garou_desk.rules.beads.round import injuries
from garou_desk.rules.cards.challenge import check_burn, instances_left, skill_meant
from garou_desk.rules.cards.fighter import care_reminder, needs_care
from garou_desk.rules.cards.health import State
from garou_desk.rules.cards.outcome import suffer
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, noted
from garou_desk.rules.limits import MAX_HEALTH, check_whole
from garou_desk.rules.spending import check_spending
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import Pools


class Measure(Enum):
    """What hurt is counted in. ``WOUNDS`` is normal ones."""

    DAMAGE = auto()
    WOUNDS = auto()
    AGGRAVATED = auto()

    @property
    def feature(self) -> Feature:
        return Feature.HEALTH_POINTS if self is Measure.DAMAGE else Feature.WOUNDS

    def borne(self, status: Status) -> int:
        if self is Measure.DAMAGE:
            return status.damage
        return status.aggravated if self is Measure.AGGRAVATED else status.wounds - status.aggravated

    def fact(self, count: int | None) -> Fact:
        """So much of it or, with None, all."""
        aggravated = self is Measure.AGGRAVATED
        if self is Measure.DAMAGE:
            return Fact("every_point" if count is None else "so_much_damage", count=count)
        if count is None:
            return Fact("every_wound", aggravated=aggravated)
        return Fact("so_many_aggravated" if aggravated else "so_many_wounds", count=count)

    def as_wounds(self, count: int) -> tuple[int, int]:
        """Normal and aggravated."""
        return (0, count) if self is Measure.AGGRAVATED else (count, 0)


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


def hurt(draft: Draft, who: str, amount: int, measure: Measure) -> None:
    """She takes what has got past any Toughness, with all that follows from it (H3 to H5, W2, W3)."""
    campaign = draft.campaign
    check_whole("The amount", amount, 1, MAX_HEALTH)
    _check_alive(draft, who)
    _record(draft, Fact("ruled_hurt", who=campaign.named(who), amount=measure.fact(amount)))
    if measure is Measure.DAMAGE:
        standing = fighters.card_fighter(campaign, who)
        after, events = suffer(standing, amount, (), campaign.settings.house)
        rounds.keep_damage(draft, {who: standing}, {who: after})
    else:
        before = fighters.bead_fighter(campaign, who)
        struck = wounds.wound(before, *measure.as_wounds(amount))
        events = injuries(before, struck)
        rounds.keep_wounds(draft, before, struck)
        if struck.wounds > before.wounds:
            _note_injury(draft, before, struck)
    rounds.log_results(draft, (), events)


def mend(draft: Draft, who: str, amount: int, *measures: Measure) -> None:
    """Heal up to this much of each. Someone who has none is left as she is."""
    named = draft.campaign.named(who)
    check_whole("The amount", amount, 1, MAX_HEALTH)
    if is_dead(draft.campaign, who):
        raise Refusal(Fact("dead_not_healed", who=named))
    draft.describe(Fact("do_heal", who=named))
    for measure in measures:
        if not (healed := min(amount, measure.borne(draft.campaign.status(who)))):
            continue
        if measure is Measure.DAMAGE:
            heal(draft, who, min(healed, draft.campaign.characters[who].health.points))
        else:
            after = wounds.mend(fighters.bead_fighter(draft.campaign, who), *measure.as_wounds(healed))
            changes = {"wounds": after.wounds, "aggravated": after.aggravated}
            change_status(draft, who, changes, [Fact("healed", amount=healed)])


def kill(draft: Draft, who: str) -> None:
    _check_alive(draft, who)
    rule_status(draft, who, dead=True)


def burn(draft: Draft, who: str, skill: str) -> None:
    """Burn one instance of a skill, for a test that was thrown away from the desk (S2)."""
    character, burned = draft.campaign.characters[who], draft.campaign.status(who).burned
    skill = skill_meant(skill, character.skills, burned)
    draft.refuse(check_burn(character.named, skill, character.skills, burned))
    burned = {**burned, skill.casefold(): burned.get(skill.casefold(), 0) + 1}
    draft.set_status(who, burned=burned)
    left = sum(instances_left(each, burned) for each in character.skills if each.key == skill.casefold())
    _record(draft, Fact("ruled_burn", who=character.named, skill=skill), Fact("instances_remain", "S2", count=left))


def spend(draft: Draft, who: str, cost: Pools) -> None:
    campaign, named = draft.campaign, draft.campaign.named(who)
    draft.refuse(check_spending(named, cost, fighters.pools_left(campaign, who), campaign.settings.systems))
    conditions.spend(draft, who, cost)
    _record(draft, Fact("ruled_spend", who=named, cost=cost.fact))


def regain(draft: Draft, who: str, gain: Pools) -> None:
    """Give back to her pools, up to full."""
    spent = draft.campaign.characters[who].pools - fighters.pools_left(draft.campaign, who)
    if regained := spent - (spent - gain):
        draft.set_status(who, spent=spent - gain)
        _record(draft, Fact("ruled_regain", who=draft.campaign.named(who), cost=regained.fact))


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


def _note_injury(draft: Draft, before: BeadFighter, after: BeadFighter) -> None:
    """Her first injury in a bead fight calls for a frenzy test, whatever dealt it (Z1)."""
    for fight in draft.campaign.fights_of(after.id):
        if isinstance(fight, BeadFight) and after.id not in fight.injured:
            prompted = (after.id,) if frenzy.prompts_test(before, after, True, False) else ()
            draft.put(evolve(fight, injured=(*fight.injured, after.id), prompts=(*fight.prompts, *prompted)))


def _check_alive(draft: Draft, who: str) -> None:
    if is_dead(draft.campaign, who):
        raise Refusal(Fact("dead_already", who=draft.campaign.named(who)))


def _record(draft: Draft, fact: Fact, *why: Fact) -> None:
    """Name the step and write it down. The players are told no figures (H2)."""
    draft.describe(fact)
    draft.log(Entry.EVENT, fact, *(why or [Fact("as_ruled")]))


def _lift_from_death(draft: Draft, who: str, boxes: int) -> None:
    """She comes back with at least one point, or she would still be dead (H4, W2)."""
    status = draft.campaign.status(who)
    damage = min(status.damage, draft.campaign.characters[who].health.points - 1)
    kept = min(status.wounds, boxes - 1)
    draft.set_status(who, damage=damage, wounds=kept, aggravated=min(status.aggravated, kept))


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
