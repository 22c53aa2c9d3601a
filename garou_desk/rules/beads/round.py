"""Phases 5 and 6 of a round: blows, holds, tests and healing (R5, R6, V2 to V5)."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from attrs import evolve, field

from garou_desk.rules import landing
from garou_desk.rules.beads import wounds
from garou_desk.rules.beads.bag import Pull
from garou_desk.rules.beads.declarations import Action, Scene
from garou_desk.rules.beads.fighter import Fighter, Fighters
from garou_desk.rules.beads.pulls import Test, Trial
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.rules.landing import Landing
from garou_desk.rules.reasons import Blow, Event, Happening, Ruled, find_override

Counts = Mapping[str, int]
# Each blow, and whether its wounds are aggravated.
Hits = Sequence[tuple[Blow, bool]]


@frozen
class Round:
    """``waiting`` is whoever has yet to Pull; the rest is the round without them."""

    pulls: Mapping[str, Pull]
    blows: tuple[Blow, ...]
    events: tuple[Event, ...]
    after: Fighters
    injured: tuple[str, ...]
    waiting: tuple[str, ...]
    landings: tuple[Landing, ...] = ()
    # The successes of each card that has taken hold as its owner's action (E10), by who used it.
    taken_hold: Mapping[str, int] = field(factory=dict)


def resolve(scene: Scene) -> Round:
    """Play the round as declared. It is for ``check`` to object, since the Storyteller may overrule that."""
    pulls, waiting = scene.pulls, scene.waiting
    counts = {who: pull.successes(drawn) for who, pull in pulls.items() if (drawn := scene.of(who).drawn) is not None}
    attackers = [who for who in counts if scene.of(who).action is Action.ATTACK and scene.of(who).target]
    hits = [] if scene.duelling and waiting else [_attack(scene, who, counts) for who in attackers]
    forestalled = _forestalled(scene, hits)
    hits = [(_too_late(blow) if blow.attacker in forestalled else blow, worse) for blow, worse in hits]
    counts = {who: count for who, count in counts.items() if who not in forestalled}

    taken_hold, events = _card_actions(scene, pulls, counts, forestalled)
    landed = _landings(scene, hits, taken_hold, forestalled)
    events += landing.events(landed, scene.shifted)
    struck = {who: _struck(scene, who, hits, landing.harm_and_healing(landed, who)[0]) for who in scene.fighters}
    holding = {holder for fighter in struck.values() for holder in fighter.held_by}
    grapplers = {who: each for who, each in struck.items() if who in holding or scene.of(who).action is Action.GRAPPLE}
    after, injured = {}, []
    for who, fighter in struck.items():
        before, declaration = scene.shifted[who], scene.of(who)
        if fighter.wounds > before.wounds:
            injured.append(who)
        events += _form_events(scene, who) + injuries(before, fighter)
        if declaration.action is Action.TEST and declaration.test and who in counts:
            event, crosses = tested(fighter, declaration.test, pulls[who], declaration.drawn or 0)
            fighter = evolve(fighter, umbra=not fighter.umbra if crosses else fighter.umbra)
            events.append(event)
        held_by, holds = _holders(scene, fighter, grapplers, counts)
        will_left = max(0, fighter.will_left - scene.will_before_healing(who))
        if (held_by, will_left) != (fighter.held_by, fighter.will_left):
            fighter = evolve(fighter, held_by=held_by, will_left=will_left)
        healed = wounds.heal(fighter, declaration.heal_aggravated)
        after[who], mending = mended(healed, landed, regenerates=True)
        events += holds + _healing(fighter, healed) + mending
    blows = tuple(blow for blow, _ in hits)
    return Round(pulls, blows, tuple(events), after, tuple(injured), waiting, tuple(landed), taken_hold)


def mended(fighter: Fighter, landed: Sequence[Landing], regenerates: bool) -> tuple[Fighter, list[Event]]:
    """Healing by effects that land and, at the end of a round, by regeneration (E2, E5)."""
    regeneration = fighter.effects(fighter.worn, "regeneration") if regenerates else []
    regained = max(0, sum(effect.by for _, effect in regeneration))
    aggravated = sum(landing.amounts_on(landed, fighter.id, "heal_aggravated"))
    after = wounds.mend(fighter, regained + landing.harm_and_healing(landed, fighter.id)[1], aggravated)
    if after.wounds == fighter.wounds:
        return fighter, []
    cards = tuple(source.name for source, _ in regeneration)
    why = [Fact("regenerates", "E2", amount=regained, cards=cards)] if regained else []
    why.append(Fact("wounds_left", "E5", amount=after.wounds))
    fact = Fact("mends", who=fighter.named, count=fighter.wounds - after.wounds)
    return after, [Event(Happening.HEAL, fighter.id, fact, tuple(why))]


def card_tested(fighter: Fighter, card: str, pull: Pull, successes: int) -> tuple[Event, bool]:
    """How the test of the card with this name went, and whether the card works (E11)."""
    works = successes >= (pull.need or 0)
    fact = Fact("card_works" if works else "card_fails", who=fighter.named, card=card)
    return Event(
        Happening.EFFECT, fighter.id, fact, (Fact("successes", "E11", amount=successes, need=pull.need),)
    ), works


def unarmed_reminders(duellists: Iterable[Fighter]) -> list[Event]:
    """Any weapon will do in a klaive duel (V5), but none at all is probably an oversight."""
    why = Fact("any_weapon", "V5")
    return [Event(Happening.REMINDER, f.id, Fact("unarmed", who=f.named), (why,)) for f in duellists if not f.weapon]


def _card_actions(
    scene: Scene, pulls: Mapping[str, Pull], counts: Counts, forestalled: Collection[str]
) -> tuple[dict[str, int], list[Event]]:
    """The successes of each card that takes hold, by who spent her action on it, and how any tests went."""
    taken_hold, events = {}, []
    for who, fighter in scene.shifted.items():
        if (use := scene.action_card(who)) is None or use.failed or who in forestalled:
            continue
        if who not in pulls:
            taken_hold[who] = 0
        elif who in counts:
            event, works = card_tested(fighter, use.source.name, pulls[who], counts[who])
            events.append(event)
            if works:
                taken_hold[who] = counts[who]
    return taken_hold, events


def _landings(scene: Scene, hits: Hits, taken_hold: Counts, forestalled: Collection[str]) -> list[Landing]:
    landed = []
    for who, fighter in scene.shifted.items():
        if who in forestalled or not (fighter.uses or fighter.arms):
            continue
        uses = [evolve(use, source=use.source.with_successes(0)) for use in fighter.uses if use.instant]
        if who in taken_hold and (action := scene.action_card(who)):
            uses.append(evolve(action, source=action.source.with_successes(taken_hold[who])))
        hurt = [(blow.target, fighter.arms) for blow, _ in hits if blow.attacker == who and blow.dealt]
        landed += landing.landings(who, uses, hurt, scene.shifted, fighter.moment)
    return landed


def tested(fighter: Fighter, test: Test, pull: Pull, drawn: int) -> tuple[Event, bool]:
    """How a non-violent test went, and whether it takes her across the Gauntlet (P4, P5)."""
    passes = pull.passes(drawn)
    why = Fact("successes", pull.rule, amount=pull.successes(drawn), need=pull.need)
    crosses = passes and test.trial is Trial.SIDEWAYS
    if test.trial is Trial.PEEK:
        fact = Fact("peeks", who=fighter.named, passed=passes)
    elif crosses:
        fact = Fact("steps_sideways", who=fighter.named, into=not fighter.umbra)
    else:
        fact = Fact("tested", who=fighter.named, passed=passes, test=test.fact)
    return Event(Happening.TEST, fighter.id, fact, (why,)), crosses


def _attack(scene: Scene, who: str, counts: Counts) -> tuple[Blow, bool]:
    attacker, target = scene.shifted[who], scene.shifted[scene.of(who).target]
    fire = counts[who]
    reasons = [Fact("fire", "R5", amount=fire) if fire == scene.of(who).drawn else Fact("fire_by_will", "P3")]
    has_bonus = bool(attacker.against(target).effects(attacker.arms, "damage"))
    if scene.duelling:
        parry = counts.get(target.id, 0)
        fire = max(0, fire - parry)
        with_bonus = bool(fire) and scene.house.klaive_bonus
        reasons.append(Fact("parried" if fire else "not_above", "V5", who=target.named, amount=parry))
        if fire and has_bonus:
            reasons.append(Fact("klaive_bonus", "V5", yes=with_bonus))
    else:
        with_bonus = bool(fire) or scene.house.bonus_on_miss
        if not fire and has_bonus:
            reasons.append(Fact("bonus_on_miss", "R5", yes=with_bonus))
    if attacker.weapon and attacker.held_by:
        reasons.append(Fact("held_unarmed", "V4", name=attacker.weapon.name))
    damage = wounds.damage(attacker, target, fire, with_bonus)
    dealt = damage.dealt
    reasons += damage.reasons
    if override := find_override(scene.overrides, Ruled.SCORE, who, target.id):
        dealt = override.value
        reasons.append(override.reason())
    what = "wounds"
    if not dealt:
        what = "cannot_hurt" if damage.raw else "misses"
    fact = Fact(what, who=attacker.named, target=target.named)
    return Blow(who, target.id, damage.raw, dealt, fact, tuple(reasons)), damage.aggravated


def _struck(scene: Scene, who: str, hits: Hits, harm: int = 0) -> Fighter:
    taken = [(blow.dealt, worse) for blow, worse in hits if blow.target == who]
    aggravated = sum(dealt for dealt, worse in taken if worse)
    normal = sum(dealt for dealt, _ in taken) - aggravated + harm
    return wounds.wound(scene.shifted[who], normal, aggravated, scene.of(who).decline_free_levels)


def _forestalled(scene: Scene, hits: Hits) -> set[str]:
    """Those whom a Gift's first strike kills before they act (R5)."""
    quick = {who for who, fighter in scene.shifted.items() if _strikes_first(scene, fighter)}
    first = [hit for hit in hits if hit[0].attacker in quick]
    return {blow.target for blow, _ in first if not _struck(scene, blow.target, first).alive} - quick


def _strikes_first(scene: Scene, fighter: Fighter) -> bool:
    target = scene.fighters.get(scene.of(fighter.id).target)
    return bool(fighter.against(target).effects(fighter.arms, "strikes_first"))


def _too_late(blow: Blow) -> Blow:
    why = Fact("struck_first", "R5")
    return evolve(blow, dealt=0, fact=Fact("too_late", blow=blow.fact), reasons=(*blow.reasons, why))


def _holders(scene: Scene, target: Fighter, grapplers: Fighters, counts: Counts) -> tuple[tuple[str, ...], list[Event]]:
    """Who holds her when the round is over (V2 to V4)."""
    resistance = counts.get(target.id, 0) if scene.of(target.id).action is Action.RESIST else None
    holders, events = [], []
    for who, grappler in grapplers.items():
        holding = who in target.held_by
        grapples = scene.of(who).action is Action.GRAPPLE and scene.of(who).target == target.id
        if not holding and not grapples:
            continue
        if grapples and who not in counts and grappler.alive:
            # He has yet to Pull, so nothing is decided.
            if holding:
                holders.append(who)
            continue
        if not grapples:
            holds, reasons = False, [Fact("must_keep_grappling", "V4")]
        elif not (grappler.alive and target.alive):
            holds, reasons = False, [Fact("death_ends_hold", "V4")]
        else:
            holds, reasons = _grapple(
                counts.get(who, 0), wounds.grapple_toughness(target.against(grappler)), resistance, holding
            )
        if override := find_override(scene.overrides, Ruled.HOLD, who, target.id):
            holds = bool(override.value)
            reasons.append(override.reason(Fact("a_hold", yes=holds)))
        if holds:
            holders.append(who)
        fact = Fact("takes_hold" if holds else "has_no_hold", who=grappler.named, target=target.named, held=holding)
        events.append(Event(Happening.HOLD, who, fact, tuple(reasons), target.id))
    return tuple(holders), events


def _grapple(fire: int, soak: int, resistance: int | None, holding: bool) -> tuple[bool, list[Fact]]:
    reasons = [Fact("fire", "V2", amount=fire)]
    if soak:
        fire = max(0, fire - soak)
        reasons.append(Fact("toughness", "R5", amount=soak))
    if resistance is not None:
        reasons.append(Fact("resisted", "V3", amount=resistance))
        if fire < resistance:
            return False, reasons
    if holding and not fire:
        reasons.append(Fact("holder_needs_no_fire", "V4"))
    return holding or fire > 0, reasons


def _form_events(scene: Scene, who: str) -> list[Event]:
    before, fighter = scene.fighters[who], scene.shifted[who]
    events = []
    if fighter.form != before.form:
        cost = before.shift_cost(fighter.form)
        why = Fact("shift_paid" if cost else "shift_free", "R2", form=before.shape.name, amount=cost)
        events.append(
            Event(Happening.FORM, who, Fact("takes_form", who=fighter.named, form=fighter.shape.name), (why,))
        )
    action = scene.of(who).action
    needs_hands = action is Action.GRAPPLE or (action is Action.ATTACK and fighter.weapon is not None)
    if needs_hands and not fighter.shape.stats.hands:
        why = Fact("hands_not_needed", "F2")
        events.append(
            Event(Happening.REMINDER, who, Fact("handless", who=fighter.named, form=fighter.shape.name), (why,))
        )
    return events


def injuries(before: Fighter, after: Fighter) -> list[Event]:
    """Free levels lost, and death."""
    events = []
    if absorbed := before.free_levels - after.free_levels:
        why = Fact("free_levels_left", "W3", amount=absorbed, left=after.free_levels)
        events.append(Event(Happening.HEAL, after.id, Fact("free_levels_hit", who=after.named), (why,)))
    if before.alive and not after.alive:
        why = Fact("deadly_wounds", "W2", amount=after.wounds)
        events.append(Event(Happening.DEATH, after.id, Fact("dies", who=after.named), (why,)))
    return events


def _healing(before: Fighter, after: Fighter) -> list[Event]:
    if after.wounds == before.wounds:
        return []
    fact = Fact("heals_wound", who=after.named, aggravated=after.aggravated < before.aggravated)
    why = Fact("wounds_left", "R6", amount=after.wounds)
    return [Event(Happening.HEAL, after.id, fact, (why,))]
