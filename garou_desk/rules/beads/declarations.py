"""What a fighter declares for a round, in what order, and whether she may (R1 to R4)."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from attrs import evolve, field, frozen, validators

from garou_desk.rules.beads import frenzy, pulls
from garou_desk.rules.beads.bag import Bead, Pull
from garou_desk.rules.beads.fighter import Fighter, Fighters, total
from garou_desk.rules.beads.pulls import PLAIN, Choices, Test
from garou_desk.rules.beads.tables import Tables
from garou_desk.rules.errors import Illegal, Malformed
from garou_desk.rules.house import HouseRules
from garou_desk.rules.limits import MAX_BEADS, whole
from garou_desk.rules.reasons import Override, Ruled, find_override
from garou_desk.rules.traits import Form, check_shift


class Action(StrEnum):
    ATTACK = "attack"
    GRAPPLE = "grapple"
    RESIST = "resist"
    TEST = "test"

    @property
    def aimed(self) -> bool:
        return self in (Action.ATTACK, Action.GRAPPLE)


@frozen(kw_only=True)
class Declaration:
    """``drawn`` is the success beads of her Pull; ``beads`` is all of them, if the program drew."""

    run: bool = False
    shift: Form | None = None
    action: Action | None = None
    target: str = ""
    test: Test | None = None
    slow: bool = False
    choices: Choices = PLAIN
    heal_aggravated: bool = False
    decline_free_levels: bool = False
    drawn: int | None = field(default=None, validator=validators.optional(whole(0, MAX_BEADS)))
    beads: tuple[Bead, ...] = ()

    def __attrs_post_init__(self) -> None:
        if self.action is Action.TEST and self.test is None:
            raise Malformed("A test must say what is tested.")


IDLE = Declaration()


@frozen(kw_only=True)
class Scene:
    """Everything that one round is decided from."""

    fighters: Fighters
    declared: Mapping[str, Declaration]
    tables: Tables = field(factory=Tables)
    house: HouseRules = field(factory=HouseRules)
    klaive: bool = False
    overrides: Sequence[Override] = ()
    # The fighters after phase 2: a new form counts for the rest of the round (R2).
    shifted: Fighters = field(init=False)

    @shifted.default
    def _shift(self) -> Fighters:
        return {
            who: evolve(fighter, form=shift) if (shift := self.of(who).shift) else fighter
            for who, fighter in self.fighters.items()
        }

    def of(self, who: str) -> Declaration:
        return self.declared.get(who, IDLE)

    @property
    def duelling(self) -> bool:
        """A klaive duel falls back to the normal rules once either frenzies (V5)."""
        return self.klaive and not any(fighter.frenzied for fighter in self.fighters.values())

    def pull(self, who: str) -> Pull | None:
        fighter, declaration = self.shifted[who], self.of(who)
        match declaration.action:
            case Action.ATTACK:
                pull = pulls.attack(fighter, self.shifted, self.tables, declaration.slow, declaration.choices)
            case Action.GRAPPLE:
                pull = pulls.grapple(fighter, self.shifted, self.tables, declaration.choices)
            case Action.RESIST:
                pull = pulls.resist(fighter, self.shifted, self.tables, declaration.choices)
            case Action.TEST if declaration.test:
                pull = pulls.trial(fighter, declaration.test, declaration.choices)
            case _:
                return None
        if override := find_override(self.overrides, Ruled.PULL, who):
            size = min(override.value, pull.bag.size)
            pull = evolve(pull, size=size, sum=f"{size}: {override.reason('so').text}, not {pull.sum}")
        return pull

    def will_before_healing(self, who: str) -> int:
        declaration = self.of(who)
        shift = self.fighters[who].shift_cost(declaration.shift) if declaration.shift else 0
        return shift + bool(declaration.action and declaration.choices.will)

    def fighting_rage(self, who: str) -> int:
        return self.shifted[who].fighting_rage(self.shifted, self.tables)

    def order(self, ties: Sequence[str] = ()) -> list[str]:
        """Who declares first: the lowest Fighting Rage, with ties in the Storyteller's order (R3)."""
        place = {who: index for index, who in enumerate(ties)}
        return sorted(self.fighters, key=lambda who: (self.fighting_rage(who), place.get(who, len(place))))


def check_timing(name: str, earlier: Declaration, later: Declaration) -> list[Illegal]:
    """What cannot be changed once she has drawn."""
    problems = []
    if earlier.drawn is not None and later.shift is not earlier.shift:
        problems.append(Illegal("R2", f"{name} has drawn already, and form changes before the Pull."))
    if earlier.drawn is not None and later.choices.will not in (None, earlier.choices.will):
        problems.append(Illegal("P3", f"{name} has drawn already, and Will is announced before the Pull."))
    return problems


def in_frenzy(declaration: Declaration) -> Declaration:
    """What becomes of a declaration when she frenzies (Z3)."""
    action = None if declaration.run else Action.ATTACK
    return evolve(declaration, action=action, shift=None, slow=False, choices=evolve(declaration.choices, at_most=None))


def check_duellists(count: int) -> list[Illegal]:
    return [] if count == 2 else [Illegal("V5", "A klaive duel has two duellists, and nobody may interfere.")]


def check_aim(fighter: Fighter, target: Fighter) -> list[Illegal]:
    if target.id == fighter.id:
        return [Illegal("R3", f"{fighter.name} needs a target other than herself.")]
    if not target.alive:
        return [Illegal("R3", f"{target.name} is dead: no target.")]
    if target.umbra != fighter.umbra and not total(fighter.arms, "across_gauntlet"):
        return [Illegal("R3", f"{fighter.name} cannot see and reach {target.name} across the Gauntlet.")]
    return []


def check(scene: Scene) -> list[Illegal]:
    problems = []
    for who, fighter in scene.fighters.items():
        declaration = scene.of(who)
        if not fighter.alive:
            if declaration.action or declaration.run or declaration.shift or declaration.heal_aggravated:
                problems.append(Illegal("W2", f"{fighter.name} is dead, and cannot act."))
            continue
        if declaration.shift and declaration.shift is not fighter.form:
            problems += check_shift(fighter.name, fighter.kind, declaration.shift, "R2")
            problems += frenzy.check_form(fighter, declaration.shift)
        problems += [Illegal(rule, f"{fighter.name} {why}.") for rule, why in _objections(scene, fighter)]
        if declaration.action and declaration.action.aimed and declaration.target:
            problems += check_aim(scene.shifted[who], scene.fighters[declaration.target])
        problems += pulls.check_will(fighter, scene.will_before_healing(who) + declaration.heal_aggravated)
        if pull := scene.pull(who):
            problems += pulls.check_choices(fighter, declaration.choices)
            if declaration.drawn is not None:
                problems += pull.check_count(fighter.name, declaration.drawn)
    return problems


def _objections(scene: Scene, fighter: Fighter) -> list[tuple[str, str]]:
    declaration = scene.of(fighter.id)
    action = declaration.action
    found = []
    if declaration.run and action:
        found.append(("R1", "runs, and so sits out this round's Pull"))
    if declaration.run and fighter.held_by:
        found.append(("V4", "is held, and cannot run"))
    if declaration.heal_aggravated and not fighter.heals:
        found.append(("R6", "does not regenerate"))
    if fighter.frenzied and action and action is not Action.ATTACK:
        found.append(("Z3", "is in frenzy, and attacks whoever is nearest"))
    elif fighter.frenzied and action and declaration.slow:
        found.append(("Z3", "is in frenzy, and cannot hold back to slow combat"))
    if scene.duelling and action and action is not Action.ATTACK:
        found.append(("V5", "is in a klaive duel, where each Pulls an attack"))
    return found
