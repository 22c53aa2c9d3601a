"""How many beads each kind of Pull draws, with its sum (P2 to P5, R4, V1 to V3, Z1)."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from attrs import evolve, field, frozen, validators

from garou_desk.rules.beads.bag import Bead, Pull
from garou_desk.rules.beads.fighter import Fighter, Fighters, Gear, total
from garou_desk.rules.beads.tables import Moon, Tables
from garou_desk.rules.errors import Illegal
from garou_desk.rules.house import HouseRules
from garou_desk.rules.limits import LABEL, MAX_BEADS, RATING, whole
from garou_desk.rules.reasons import counted
from garou_desk.rules.traits import Skill

Term = tuple[int, str]


class WillUse(StrEnum):
    """P3 allows one of these, never both."""

    IGNORE_WOUNDS = "ignore_wounds"
    SURE_SUCCESS = "sure_success"


class Trial(StrEnum):
    WILL = "will"
    GNOSIS = "gnosis"
    SKILL = "skill"
    SIDEWAYS = "sideways"


@frozen
class Test:
    """A non-violent test. ``name`` is the Skill or the place; ``level`` the Skill's Pull or the Gauntlet."""

    __test__ = False

    trial: Trial
    name: str = field(default="", validator=LABEL)
    level: int = field(default=1, validator=RATING)
    mirror: bool = False

    def __str__(self) -> str:
        if self.trial is Trial.SIDEWAYS:
            return "stepping sideways"
        return self.name if self.trial is Trial.SKILL else self.trial.capitalize()


@frozen
class Choices:
    """What she decides before any Pull: to spend Will, or to draw fewer."""

    will: WillUse | None = None
    at_most: int | None = field(default=None, validator=validators.optional(whole(0, MAX_BEADS)))


PLAIN = Choices()


def skill_tests(professions: Iterable[Skill], hobbies: Iterable[str]) -> list[Test]:
    """Every Skill test open to her (P5)."""
    tests = []
    for profession in professions:
        tests.append(Test(Trial.SKILL, profession.name, profession.level))
        tests.append(Test(Trial.SKILL, f"{profession.name[:150]}, related task"))
    return tests + [Test(Trial.SKILL, hobby) for hobby in hobbies]


def check_choices(fighter: Fighter, choices: Choices) -> list[Illegal]:
    if fighter.frenzied and choices.at_most is not None:
        return [Illegal("Z3", f"{fighter.name} is in frenzy, and always draws her whole Pull.")]
    return []


def check_will(fighter: Fighter, cost: int) -> list[Illegal]:
    if cost <= fighter.will_left:
        return []
    return [Illegal("P3", f"{fighter.name} would spend {cost} Will, and has {fighter.will_left}.")]


def attack(fighter: Fighter, fighters: Fighters, tables: Tables, slow: bool, choices: Choices = PLAIN) -> Pull:
    terms = _rage(fighter, fighters, tables, slow) + _gear(fighter.arms, "attack_pull")
    if not fighter.frenzied and not fighter.held_by:
        terms.append((fighter.combat_skill, f"Skill {fighter.combat_skill}"))
    return _pull(fighter, terms, choices, Bead.FIRE, "V1" if slow else "R4")


def grapple(fighter: Fighter, fighters: Fighters, tables: Tables, choices: Choices = PLAIN) -> Pull:
    terms = _rage(fighter, fighters, tables, slow=True) + _gear(fighter.worn, "attack_pull")
    return _pull(fighter, terms, choices, Bead.FIRE, "V2")


def resist(fighter: Fighter, fighters: Fighters, tables: Tables, choices: Choices = PLAIN) -> Pull:
    return _pull(fighter, _rage(fighter, fighters, tables, slow=False), choices, Bead.FIRE, "V3")


def trial(fighter: Fighter, test: Test, choices: Choices = PLAIN) -> Pull:
    level, name, rule = {
        Trial.WILL: (fighter.will, "Will", "P3"),
        Trial.GNOSIS: (fighter.gnosis, "Gnosis", "P3"),
        Trial.SIDEWAYS: (fighter.gnosis, "Gnosis", "P4"),
        Trial.SKILL: (test.level, test.name, "P5"),
    }[test.trial]
    terms = [(level, f"{name} {level}"), *_gear(fighter.worn, "test_pull")]
    need = max(0, test.level - test.mirror) if test.trial is Trial.SIDEWAYS else None
    pull = _pull(fighter, terms, choices, Bead.SKILL, rule)
    return evolve(pull, need=need, bonus=total(fighter.worn, "effect"))


def frenzy(fighter: Fighter, moon: Moon, tables: Tables, house: HouseRules) -> Pull:
    """She frenzies if the Pull passes: every bead is Fire (Z1)."""
    beads = tables.moons[moon]
    terms = [(beads, f"{moon} moon {beads}")]
    terms.append((fighter.frenzy_modifier, f"merits and flaws {abs(fighter.frenzy_modifier)}"))
    if house.wounds_in_frenzy_test:
        terms.append((-fighter.penalty, counted(fighter.penalty, "wound") + " (house rule)"))
    size, written = _add_up(terms, 1, fighter.bag.size)
    return Pull(bag=fighter.bag, size=size, sum=f"{size} = {written}", rule="Z1", need=max(1, size))


def _rage(fighter: Fighter, fighters: Fighters, tables: Tables, slow: bool) -> list[Term]:
    fighting = fighter.fighting_rage(fighters, tables)
    if slow:
        rating = fighter.slow_rating(tables)
        return [(rating, f"Slow {rating}") if rating <= fighting else (fighting, f"Fighting Rage {fighting}")]
    bonus = max(-fighter.rage, tables.forms[fighter.form].rage)
    hold = fighter.rage + bonus - fighting
    return [(fighter.rage, f"Rage {fighter.rage}"), (bonus, f"form {abs(bonus)}"), (-hold, f"hold {hold}")]


def _gear(gear: Iterable[Gear], effect: str, sign: int = 1) -> list[Term]:
    amounts = [(each.name, getattr(each.effects, effect)) for each in gear]
    return [(sign * amount, f"{name} {abs(amount)}") for name, amount in amounts]


def _pull(fighter: Fighter, terms: list[Term], choices: Choices, success: Bead, rule: str) -> Pull:
    terms += _gear(fighter.worn, "hindrance", -1)
    if choices.will is not WillUse.IGNORE_WOUNDS:
        terms.append((-fighter.penalty, counted(fighter.penalty, "wound")))
    bag = fighter.bag
    size, written = _add_up(terms, 0, bag.size)
    if choices.at_most is not None and choices.at_most < size:
        size, written = choices.at_most, f"{written}, drawing fewer"
    if choices.will:
        written += ", Will ignores wounds" if choices.will is WillUse.IGNORE_WOUNDS else ", Will assures 1"
    sure = choices.will is WillUse.SURE_SUCCESS
    return Pull(bag=bag, size=size, success=success, sum=f"{size} = {written}", rule=rule, sure=sure)


def _add_up(terms: Sequence[Term], fewest: int, most: int) -> tuple[int, str]:
    written = terms[0][1]
    for amount, words in terms[1:]:
        if amount:
            written += f" {'+' if amount > 0 else '−'} {words}"
    size = sum(amount for amount, _ in terms)
    if max(size, fewest) > most:
        return most, f"{written}, the whole bag"
    return (fewest, f"{written}, never below {fewest}") if size < fewest else (size, written)
