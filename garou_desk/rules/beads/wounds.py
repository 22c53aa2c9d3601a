"""Damage, Toughness, free levels and healing (R5, R6, W2 to W5)."""

from attrs import evolve, frozen

from garou_desk.rules.beads.fighter import Fighter, total
from garou_desk.rules.beads.tables import Tables
from garou_desk.rules.facts import Fact
from garou_desk.rules.traits import Kind


@frozen
class Damage:
    """``raw`` is before armour and Toughness, and ``dealt`` after."""

    raw: int
    dealt: int
    aggravated: bool
    reasons: tuple[Fact, ...]


def toughness(fighter: Fighter, tables: Tables) -> int:
    return max(0, fighter.toughness + tables.forms[fighter.form].toughness + total(fighter.worn, "toughness"))


def wears_armour(rounds_played: int) -> bool:
    """A fight uses up one of an armour's fights, once a round of it has been played (W5)."""
    return rounds_played > 0


def grapple_toughness(fighter: Fighter) -> int:
    """Toughness meets a grapple only where its source says so (R5)."""
    return max(0, total([gear for gear in fighter.worn if gear.effects.against_grapples], "toughness"))


def damage(attacker: Fighter, target: Fighter, fire: int, with_bonus: bool, tables: Tables) -> Damage:
    """What one attack gets through (R5)."""
    raw, reasons = fire, []
    for gear in attacker.arms if with_bonus else ():
        if gear.effects.damage:
            raw += gear.effects.damage
            reasons.append(Fact("modifier", "R5", name=gear.name, amount=gear.effects.damage))
    dealt = raw = max(0, raw)
    if dealt and total(attacker.arms, "gun") and total(target.worn, "halves_guns"):
        dealt //= 2
        reasons.append(Fact("armour_halves", "W5", amount=dealt))
    silver = bool(total(attacker.arms, "silver")) and target.kind is Kind.GAROU
    aggravated = silver or bool(total(attacker.arms, "aggravated"))
    if dealt and silver:
        reasons.append(Fact("silver", "R5"))
    elif dealt and (soak := toughness(target, tables)):
        dealt = max(0, dealt - soak)
        reasons.append(Fact("toughness", "R5", amount=soak))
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
