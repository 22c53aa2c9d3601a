"""Damage, Toughness, free levels and healing (R5, R6, W2 to W5)."""

from attrs import evolve

from garou_desk.rules.beads.fighter import Fighter
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.rules.traits import Kind


@frozen
class Damage:
    """``raw`` is before armour and Toughness, and ``dealt`` after."""

    raw: int
    dealt: int
    aggravated: bool
    reasons: tuple[Fact, ...]


def toughness(fighter: Fighter) -> int:
    return max(0, fighter.toughness + fighter.shape.stats.toughness + fighter.total(fighter.worn, "toughness"))


def wears_armour(rounds_played: int) -> bool:
    """A fight uses up one of an armour's fights, once a round of it has been played (W5)."""
    return rounds_played > 0


def grapple_toughness(fighter: Fighter) -> int:
    """Toughness meets a grapple only where its source says so (R5)."""
    sources = [source for source, _ in fighter.effects(fighter.worn, "against_grapples")]
    return max(0, fighter.total(sources, "toughness"))


def damage(attacker: Fighter, target: Fighter, fire: int, with_bonus: bool) -> Damage:
    """What one attack gets through (R5)."""
    attacker, target = attacker.against(target), target.against(attacker)
    arms, raw, reasons = attacker.arms, fire, []
    for source, effect in attacker.effects(arms, "damage") if with_bonus else ():
        raw += effect.by
        reasons.append(Fact("modifier", "R5", name=source.name, amount=effect.by))
    dealt = raw = max(0, raw)
    if dealt and attacker.effects(arms, "gun") and target.effects(target.worn, "halves_guns"):
        dealt //= 2
        reasons.append(Fact("armour_halves", "W5", amount=dealt))
    silver = bool(attacker.effects(arms, "silver")) and target.kind is Kind.GAROU
    aggravated = silver or bool(attacker.effects(arms, "aggravated"))
    if dealt and silver:
        reasons.append(Fact("silver", "R5"))
    elif dealt and (soak := toughness(target)):
        if piercing := attacker.effects(arms, "pierces"):
            reasons.append(Fact("ignores_toughness", "E2", card=piercing[0][0].name))
        else:
            dealt = max(0, dealt - soak)
            cards = tuple(source.name for source, _ in target.effects(target.worn, "toughness"))
            reasons.append(Fact("toughness", "R5", amount=soak, cards=cards or None))
    if dealt and aggravated:
        reasons.append(Fact("aggravated", "R5"))
    return Damage(raw, dealt, aggravated, tuple(reasons))


def wound(fighter: Fighter, normal: int, aggravated: int, decline_free_levels: bool = False) -> Fighter:
    """Take a round's damage. Free levels take the aggravated first (W3)."""
    absorbed = 0 if decline_free_levels else min(fighter.free_levels, normal + aggravated)
    wounds = min(fighter.boxes, fighter.wounds + normal + aggravated - absorbed)
    return evolve(
        fighter,
        free_levels=fighter.free_levels - absorbed,
        wounds=wounds,
        aggravated=min(wounds, fighter.aggravated + max(0, aggravated - absorbed)),
        dead=fighter.dead or wounds == fighter.boxes,
    )


def heal(fighter: Fighter, aggravated: bool = False) -> Fighter:
    """One normal wound for free or, if asked and she has one, an aggravated one for 1 Will (R6)."""
    if not fighter.alive:
        return fighter
    if aggravated and fighter.aggravated:
        will_left = max(0, fighter.will_left - 1)
        return evolve(fighter, wounds=fighter.wounds - 1, aggravated=fighter.aggravated - 1, will_left=will_left)
    if fighter.heals and fighter.wounds > fighter.aggravated:
        return evolve(fighter, wounds=fighter.wounds - 1)
    return fighter


def mend(fighter: Fighter, normal: int, aggravated: int = 0) -> Fighter:
    """Heal up to this many wounds of each sort, by an effect. It does nothing for the dead (E5)."""
    if not fighter.alive or not (normal or aggravated):
        return fighter
    normal, aggravated = min(normal, fighter.wounds - fighter.aggravated), min(max(0, aggravated), fighter.aggravated)
    return evolve(fighter, wounds=fighter.wounds - normal - aggravated, aggravated=fighter.aggravated - aggravated)
