"""How many beads each kind of Pull draws, with its sum (P2 to P5, R4, V1 to V3, Z1)."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from attrs import evolve, field, validators

from garou_desk.rules.beads.bag import Bead, Pull
from garou_desk.rules.beads.fighter import Fighter, Fighters
from garou_desk.rules.beads.tables import Moon, Tables
from garou_desk.rules.effects.force import Source, Use, bonuses_to_test
from garou_desk.rules.facts import Fact, Value, typed
from garou_desk.rules.frozen import frozen
from garou_desk.rules.house import HouseRules
from garou_desk.rules.limits import LABEL, MAX_BEADS, RATING, whole
from garou_desk.rules.traits import Skill, with_speciality

# What it adds to a Pull, and why.
Term = tuple[int, Fact]


class WillUse(StrEnum):
    """P3 allows one of these, never both."""

    IGNORE_WOUNDS = "ignore_wounds"
    SURE_SUCCESS = "sure_success"


class Trial(StrEnum):
    WILL = "will"
    GNOSIS = "gnosis"
    SKILL = "skill"
    SIDEWAYS = "sideways"
    LORE = "lore"
    # Looking across the Gauntlet, without moving (X5).
    PEEK = "peek"

    @property
    def at_gauntlet(self) -> bool:
        return self in (Trial.SIDEWAYS, Trial.PEEK)


@frozen
class Test:
    """A non-violent test. ``name`` is the Skill or the place; ``level`` the Skill's Pull or the Gauntlet."""

    __test__ = False

    trial: Trial
    name: str = field(default="", validator=LABEL)
    level: int = field(default=1, validator=RATING)
    mirror: bool = False
    speciality: str = field(default="", validator=LABEL)

    @property
    def title(self) -> str:
        return with_speciality(self.name, self.speciality)

    def same_as(self, other: object) -> bool:
        """Whether both test the same thing, at whatever level."""
        return isinstance(other, Test) and evolve(other, level=self.level) == self

    @property
    def fact(self) -> Fact:
        if self.trial.at_gauntlet:
            return Fact("stepping_sideways" if self.trial is Trial.SIDEWAYS else "peeking")
        return typed(self.title) if self.trial is Trial.SKILL else Fact("trait", trait=self.trial)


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
        tests.append(Test(Trial.SKILL, profession.name, profession.level, speciality=profession.speciality))
        tests.append(Test(Trial.SKILL, f"{profession.title[:150]}, related task"))
    return tests + [Test(Trial.SKILL, hobby) for hobby in hobbies]


def check_choices(fighter: Fighter, choices: Choices) -> list[Fact]:
    if fighter.frenzied and choices.at_most is not None:
        return [Fact("frenzy_whole_pull", "Z3", who=fighter.named)]
    return []


def check_will(fighter: Fighter, cost: int) -> list[Fact]:
    if cost <= fighter.will_left:
        return []
    return [Fact("lacks_will", "P3", who=fighter.named, cost=cost, left=fighter.will_left)]


def attack(fighter: Fighter, fighters: Fighters, slow: bool, choices: Choices = PLAIN) -> Pull:
    terms = _rage(fighter, fighters, slow) + _gear(fighter, fighter.arms, "attack_pull")
    if not fighter.frenzied and not fighter.held_by:
        terms.append(_term("skill_term", fighter.combat_skill))
    return _pull(fighter, terms, choices, Bead.FIRE, "V1" if slow else "R4")


def grapple(fighter: Fighter, fighters: Fighters, choices: Choices = PLAIN) -> Pull:
    terms = _rage(fighter, fighters, slow=True) + _gear(fighter, fighter.worn, "attack_pull")
    return _pull(fighter, terms, choices, Bead.FIRE, "V2")


def resist(fighter: Fighter, fighters: Fighters, choices: Choices = PLAIN) -> Pull:
    return _pull(fighter, _rage(fighter, fighters, slow=False), choices, Bead.FIRE, "V3")


def trial(fighter: Fighter, test: Test, choices: Choices = PLAIN) -> Pull:
    """A non-violent test, in which Skill beads are the successes."""
    first, rule = {
        Trial.WILL: (_term("trait_term", fighter.will, trait=Trial.WILL), "P3"),
        Trial.GNOSIS: (_term("trait_term", fighter.gnosis, trait=Trial.GNOSIS), "P3"),
        Trial.SIDEWAYS: (_term("trait_term", fighter.gnosis, trait=Trial.GNOSIS), "P4"),
        Trial.PEEK: (_term("trait_term", fighter.gnosis, trait=Trial.GNOSIS), "X5"),
        Trial.LORE: (_term("trait_term", fighter.lore, trait=Trial.LORE), "X2"),
        Trial.SKILL: (_term("term", test.level, name=test.title), "P5"),
    }[test.trial]
    gauntlet = test.level - 1 if test.mirror else test.level
    need = max(0, gauntlet) if test.trial.at_gauntlet else None
    name = test.name if test.trial is Trial.SKILL else test.trial
    bonuses = bonuses_to_test(fighter.worn, name, fighter.moment(fighter.facing))
    terms = [first, *(_term("term", effect.by, name=source.name) for source, effect in bonuses)]
    pull = _pull(fighter, [*terms, *_gear(fighter, fighter.worn, "test_pull")], choices, Bead.SKILL, rule)
    return evolve(pull, need=need, bonus=fighter.total(fighter.worn, "effect"))


def card_test(fighter: Fighter, use: Use, choices: Choices = PLAIN) -> Pull | None:
    """The Pull that a card asks for before it works, if any. Only one that takes an action may (E11)."""
    if use.instant or not use.test:
        return None
    return evolve(trial(fighter, Test(Trial(use.test)), choices), need=use.needs, rule="E11")


def frenzy(fighter: Fighter, moon: Moon, tables: Tables, house: HouseRules) -> Pull:
    """She frenzies if the Pull passes: every bead is Fire (Z1)."""
    terms = [_term("moon_term", tables.moons[moon], moon=moon), _term("merits_term", fighter.frenzy_modifier)]
    if house.wounds_in_frenzy_test:
        terms.append(_term("wounds_term", -fighter.penalty, house=True))
    size, notes = _add_up(terms, 1, fighter.bag.size)
    working = _working(size, terms, notes, "Z1")
    return Pull(bag=fighter.bag, size=size, sum=working, rule="Z1", need=max(1, size), tests_frenzy=True)


def _term(what: str, amount: int, **values: Value) -> Term:
    return amount, Fact(what, amount=amount, **values)


def _rage(fighter: Fighter, fighters: Fighters, slow: bool) -> list[Term]:
    fighting = fighter.fighting_rage(fighters)
    if slow:
        rating = fighter.slow_rating
        return [_term("slow_term", rating) if rating <= fighting else _term("fighting_rage_term", fighting)]
    bonus = max(-fighter.rage, fighter.shape.stats.rage)
    hold = fighter.rage + bonus - fighting
    return [_term("rage_term", fighter.rage), _term("form_term", bonus), _term("hold_term", -hold)]


def _gear(fighter: Fighter, sources: Sequence[Source], what: str, sign: int = 1) -> list[Term]:
    return [_term("term", sign * effect.by, name=source.name) for source, effect in fighter.effects(sources, what)]


def _pull(fighter: Fighter, terms: list[Term], choices: Choices, success: Bead, rule: str) -> Pull:
    terms += _gear(fighter, fighter.worn, "hindrance", -1)
    if choices.will is not WillUse.IGNORE_WOUNDS:
        terms.append(_term("wounds_term", -fighter.penalty))
    bag = fighter.bag
    size, notes = _add_up(terms, 0, bag.size)
    if choices.at_most is not None and choices.at_most < size:
        size = choices.at_most
        notes.append(Fact("drawing_fewer"))
    sure = choices.will is WillUse.SURE_SUCCESS
    if choices.will:
        notes.append(Fact("will_assures" if sure else "will_ignores_wounds"))
    return Pull(bag=bag, size=size, success=success, sum=_working(size, terms, notes, rule), rule=rule, sure=sure)


def _add_up(terms: Sequence[Term], fewest: int, most: int) -> tuple[int, list[Fact]]:
    """The size of the Pull, with a note if a limit has changed it."""
    size = sum(amount for amount, _ in terms)
    if max(size, fewest) > most:
        return most, [Fact("whole_bag")]
    return (fewest, [Fact("never_below", amount=fewest)]) if size < fewest else (size, [])


def _working(size: int, terms: Sequence[Term], notes: Sequence[Fact], rule: str) -> Fact:
    counting = (terms[0][1], *(fact for amount, fact in terms[1:] if amount))
    return Fact("pull_sum", rule, size=size, terms=counting, notes=tuple(notes) or None)
