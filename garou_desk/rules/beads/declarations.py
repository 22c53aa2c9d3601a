"""What a fighter declares for a round, in what order, and whether she may (R1 to R4)."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cached_property

from attrs import evolve, field, validators

from garou_desk.rules.beads import frenzy, pulls
from garou_desk.rules.beads.bag import Bead, Pull
from garou_desk.rules.beads.fighter import Fighter, Fighters
from garou_desk.rules.beads.pulls import PLAIN, Choices, Test
from garou_desk.rules.being import check_shift
from garou_desk.rules.effects.force import Use
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.house import HouseRules
from garou_desk.rules.limits import MAX_BEADS, whole
from garou_desk.rules.reasons import Override, Ruled, find_override


class Action(StrEnum):
    ATTACK = "attack"
    GRAPPLE = "grapple"
    RESIST = "resist"
    TEST = "test"
    # A card that takes her whole action (E10).
    USE = "use"

    @property
    def aimed(self) -> bool:
        return self in (Action.ATTACK, Action.GRAPPLE)


@frozen(kw_only=True)
class Declaration:
    """``drawn`` is the success beads of her Pull; ``beads`` is all of them, if the program drew.

    ``slow`` is None until she chooses: ``Scene.is_slow`` then gives what is usual in this fight.
    """

    run: bool = False
    shift: str | None = None
    action: Action | None = None
    target: str = ""
    test: Test | None = None
    slow: bool | None = None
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

    def action_card(self, who: str) -> Use | None:
        """The card that takes her action, if she spends it so (E10)."""
        uses = self.fighters[who].uses if self.of(who).action is Action.USE else ()
        return next((use for use in uses if not use.instant), None)

    def is_slow(self, who: str) -> bool:
        """Whether her attack starts from her Slow rating (V1), as by default it does in a klaive duel (V5)."""
        chosen = self.of(who).slow
        return self.duelling if chosen is None else chosen

    @cached_property
    def pulls(self) -> Mapping[str, Pull]:
        """By who makes each."""
        return {who: pull for who in self.fighters if (pull := self._pull(who))}

    @property
    def waiting(self) -> tuple[str, ...]:
        """Those who have a Pull to make, and no count yet."""
        return tuple(who for who in self.pulls if self.of(who).drawn is None)

    def pull(self, who: str) -> Pull | None:
        """The Pull that her declaration calls for, if any."""
        return self.pulls.get(who)

    def _pull(self, who: str) -> Pull | None:
        declaration, use = self.of(who), self.action_card(who)
        other = next(iter(use.targets), "") if use else declaration.target
        fighter = self.shifted[who].against(self.fighters.get(other))
        pull: Pull | None
        match declaration.action:
            case Action.ATTACK:
                pull = pulls.attack(fighter, self.shifted, self.is_slow(who), declaration.choices)
            case Action.GRAPPLE:
                pull = pulls.grapple(fighter, self.shifted, declaration.choices)
            case Action.RESIST:
                pull = pulls.resist(fighter, self.shifted, declaration.choices)
            case Action.TEST if declaration.test:
                pull = pulls.trial(fighter, declaration.test, declaration.choices)
            case Action.USE if use:
                pull = pulls.card_test(fighter, use, declaration.choices)
            case _:
                return None
        if pull and (override := find_override(self.overrides, Ruled.PULL, who)):
            size = min(override.value, pull.bag.size)
            ruled = Fact("pull_ruled", pull.rule, size=size, note=override.note or None, sum=pull.sum)
            pull = evolve(pull, size=size, sum=ruled)
        return pull

    def will_before_healing(self, who: str) -> int:
        """The Will that her change of form and her Pull cost."""
        declaration = self.of(who)
        shift = self.fighters[who].shift_cost(declaration.shift) if declaration.shift else 0
        return shift + 1 if declaration.choices.will and self.pull(who) else shift

    def fighting_rage(self, who: str) -> int:
        return self.shifted[who].fighting_rage(self.shifted)

    def opening_order(self, ties: Sequence[str] = ()) -> list[str]:
        """The order of declaring as it was before anyone changed form in this round."""
        return evolve(self, declared={}).order(ties)

    def order(self, ties: Sequence[str] = ()) -> list[str]:
        """Who declares first: the lowest Fighting Rage, with ties in the Storyteller's order (R3)."""
        place = {who: index for index, who in enumerate(ties)}
        return sorted(self.fighters, key=lambda who: (self.fighting_rage(who), place.get(who, len(place))))


def check_timing(who: Named, earlier: Declaration, later: Declaration) -> list[Fact]:
    """What cannot be changed once she has drawn."""
    problems = []
    if earlier.drawn is not None and later.shift != earlier.shift:
        problems.append(Fact("shift_after_draw", "R2", who=who))
    if earlier.drawn is not None and later.choices.will not in (None, earlier.choices.will):
        problems.append(Fact("will_after_draw", "P3", who=who))
    return problems


def in_frenzy(declaration: Declaration) -> Declaration:
    """What becomes of a declaration when she frenzies (Z3)."""
    action = None if declaration.run else Action.ATTACK
    return evolve(declaration, action=action, shift=None, slow=None, choices=evolve(declaration.choices, at_most=None))


def check_free_shift(who: Named) -> list[Fact]:
    """In a bead fight she changes form in phase 2, and at no other time."""
    return [Fact("shift_outside_round", "R2", who=who)]


def check_duellists(count: int) -> list[Fact]:
    return [] if count == 2 else [Fact("two_duellists", "V5")]


def check_aim(fighter: Fighter, target: Fighter) -> list[Fact]:
    if target.id == fighter.id:
        return [Fact("aims_at_herself", "R3", who=fighter.named)]
    if not target.alive:
        return [Fact("no_target", "R3", who=target.named, plight=Fact("dead"))]
    if target.umbra != fighter.umbra and not fighter.against(target).effects(fighter.arms, "across_gauntlet"):
        return [Fact("across_gauntlet", "R3", who=fighter.named, target=target.named)]
    return []


def check(scene: Scene) -> list[Fact]:
    """Every rule that the declarations break."""
    problems = []
    for who, fighter in scene.fighters.items():
        declaration = scene.of(who)
        if fighter.plight:
            if (
                declaration.action
                or declaration.run
                or declaration.shift
                or declaration.heal_aggravated
                or fighter.uses
            ):
                problems += check_able(fighter)
            continue
        if declaration.shift and declaration.shift != fighter.form:
            problems += check_shift(fighter, declaration.shift, "R2")
            problems += frenzy.check_form(fighter, declaration.shift)
        problems += [Fact(what, rule, who=fighter.named) for what, rule in _objections(scene, fighter)]
        if declaration.action and declaration.action.aimed and declaration.target:
            problems += check_aim(scene.shifted[who], scene.fighters[declaration.target])
        problems += _check_cards(scene, who)
        will = scene.will_before_healing(who) + (1 if declaration.heal_aggravated else 0)
        if will:
            problems += pulls.check_will(fighter, will + sum(use.cost.willpower for use in fighter.uses))
        if (declaration.drawn is not None or declaration.choices != PLAIN) and (pull := scene.pull(who)):
            problems += pulls.check_choices(fighter, declaration.choices)
            if declaration.drawn is not None:
                problems += pull.check_count(fighter.named, declaration.drawn)
    return problems


def check_able(fighter: Fighter) -> list[Fact]:
    plight = fighter.plight
    return [Fact("cannot_act", plight.rule, who=fighter.named, plight=plight)] if plight else []


def _check_cards(scene: Scene, who: str) -> list[Fact]:
    """One card may take her action, and instant ones go beside it. A runner or someone in frenzy uses neither (E10)."""
    fighter, declaration, problems = scene.shifted[who], scene.of(who), []
    for use in fighter.uses:
        card = Named(use.source.id, use.source.name)
        problems += frenzy.check_taking_up(fighter, card)
        if declaration.run:
            problems.append(Fact("runner_uses_card", "E10", who=fighter.named, card=card))
        elif not use.instant and use is not scene.action_card(who):
            problems.append(Fact("takes_action", "E10", who=fighter.named, card=card))
        for target in use.targets:
            problems += [] if target == who else check_aim(fighter, scene.fighters[target])
    return problems


def _objections(scene: Scene, fighter: Fighter) -> list[tuple[str, str]]:
    declaration = scene.of(fighter.id)
    action = declaration.action
    found = []
    if declaration.run and action:
        found.append(("runs_and_acts", "R1"))
    if declaration.run and fighter.held_by:
        found.append(("runs_while_held", "V4"))
    if declaration.heal_aggravated and not fighter.heals:
        found.append(("does_not_regenerate", "R6"))
    if fighter.frenzied and action and action is not Action.ATTACK:
        found.append(("frenzy_must_attack", "Z3"))
    elif fighter.frenzied and action and declaration.slow:
        found.append(("frenzy_not_slow", "Z3"))
    if scene.duelling and action and action is not Action.ATTACK:
        found.append(("klaive_must_attack", "V5"))
    return found
