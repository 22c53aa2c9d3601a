"""The end of a round under the card rules: Toughness, then blows and effects together, then healing (D7, E5 to E8)."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial

from attrs import evolve

from garou_desk.rules import landing
from garou_desk.rules.cards.fighter import Fighter, Fighters, Round, hurt
from garou_desk.rules.cards.health import State
from garou_desk.rules.facts import Fact
from garou_desk.rules.house import HouseRules
from garou_desk.rules.landing import Landing
from garou_desk.rules.moves import Move
from garou_desk.rules.reasons import Blow, Event, Happening
from garou_desk.rules.traits import Kind


def land(
    fighters: Fighters, aimed: Iterable[Blow], moves: Mapping[str, Move], escapees: Collection[str], house: HouseRules
) -> Round:
    """All blows and effects land together. ``moves`` is what each threw."""
    blows = [soaked(blow, fighters, moves) for blow in aimed]
    gone = {*escapees, *(who for who, fighter in fighters.items() if fighter.escaped)}
    landed: list[Landing] = []
    for who, fighter in fighters.items():
        if fighter.uses or fighter.in_force:
            hits = [(blow.target, fighter.in_force) for blow in blows if blow.attacker == who and blow.dealt]
            landed += landing.landings(who, fighter.uses, hits, fighters, partial(fighter.moment, moves.get(who)), gone)
    after, events = {}, landing.events(landed, fighters)
    for who, fighter in fighters.items():
        damage = sum(blow.dealt for blow in blows if blow.target == who)
        regeneration = [] if who in gone else fighter.effects("regeneration", moves.get(who), None)
        after[who], happened = suffer(fighter, damage, landed, house, [(s.name, e.by) for s, e in regeneration])
        events += happened
    for who in escapees:
        after[who] = evolve(after[who], escaped=True)
    return Round(tuple(blows), tuple(events), after, over=False, landings=tuple(landed))


def suffer(
    fighter: Fighter,
    damage: int,
    landed: Sequence[Landing],
    house: HouseRules,
    regeneration: Sequence[tuple[str, int]] = (),
) -> tuple[Fighter, list[Event]]:
    """Take damage and harm, and then heal. ``regeneration`` is her cards that give any, with how much."""
    harm, healing = landing.harm_and_healing(landed, fighter.id)
    after, events = hurt(fighter, damage + harm, house)
    if after.state is State.DEAD or after.state is not fighter.state:
        return after, events
    regained = max(0, sum(by for _, by in regeneration)) if after.state is State.STANDING else 0
    healed = evolve(after, damage=max(0, after.damage - healing - regained)) if healing or regained else after
    if healed.damage < after.damage:
        cards = tuple(name for name, _ in regeneration)
        why = [Fact("regenerates", "E8", amount=regained, cards=cards)] if regained else []
        why.append(Fact("points_left", "E8", amount=healed.points))
        fact = Fact("gets_up" if after.state is State.DOWN else "recovers", who=fighter.named, level=healed.level)
        events.append(Event(Happening.HEAL, fighter.id, fact, tuple(why)))
    return healed, events


def soaked(blow: Blow, fighters: Fighters, moves: Mapping[str, Move]) -> Blow:
    """The blow less its target's Toughness, unless it pierces that or is silver against a Garou (E7)."""
    attacker, target = fighters[blow.attacker], fighters[blow.target]
    guards = target.effects("toughness", moves.get(target.id), attacker) if blow.dealt else []
    if (toughness := sum(effect.by for _, effect in guards)) <= 0:
        return blow
    passing = attacker.effects("pierces", moves.get(attacker.id), target)
    if target.kind is Kind.GAROU:
        passing += attacker.effects("silver", moves.get(attacker.id), target)
    if passing:
        return evolve(blow, reasons=(*blow.reasons, Fact("ignores_toughness", "E7", card=passing[0][0].name)))
    why = Fact("toughness", "E7", amount=toughness, cards=tuple(source.name for source, _ in guards))
    dealt = max(0, blow.dealt - toughness)
    fact = blow.fact if dealt else Fact("cannot_hurt", who=attacker.named, target=target.named)
    return evolve(blow, dealt=dealt, fact=fact, reasons=(*blow.reasons, why))
