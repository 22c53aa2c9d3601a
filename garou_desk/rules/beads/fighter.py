"""A character as the bead rules see her: her bag, her forms, her gear and her wounds."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from attrs import evolve

from garou_desk.rules.beads.bag import Bag
from garou_desk.rules.being import Being
from garou_desk.rules.effects.effect import Effect, Moment
from garou_desk.rules.effects.force import Source, amounts
from garou_desk.rules.facts import Fact
from garou_desk.rules.forms import steps_between
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_BEADS
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Form, Kind, Skill

DEADLY_WOUNDS = 10
UNARMED_SKILL = "Brawl"


@frozen(kw_only=True)
class Fighter(Being):
    """``wounds`` counts them all, the ``aggravated`` among them. ``down`` is from the card rules (E12).

    ``facing`` is the kind of the other party to the Pull or the blow that is being worked out (E3).
    """

    breed_form: str = Form.HOMID
    rage: int = 0
    will: int = 1
    gnosis: int = 0
    lore: int = 0
    will_left: int = 1
    toughness: int = 0
    essence: int = DEADLY_WOUNDS
    regenerates: bool = False
    frenzy_modifier: int = 0
    weapon: Source | None = None
    combat_skill: int = 0
    armour: Source | None = None
    wounds: int = 0
    aggravated: int = 0
    free_levels: int = 0
    down: bool = False
    frenzied: bool = False
    umbra: bool = False
    held_by: tuple[str, ...] = ()
    facing: Kind | None = None

    @property
    def boxes(self) -> int:
        return wound_boxes(self.kind, self.essence)

    @cached_property
    def alive(self) -> bool:
        return not self.dead and self.wounds < self.boxes

    @property
    def plight(self) -> Fact | None:
        """Why she cannot act, with the rule, if she cannot."""
        if not self.alive:
            return Fact("dead", "W2")
        if self.down or self.disabled:
            return Fact("down" if self.down else "disabled", "E12")
        return Fact("stunned", "E2") if self.stunned else None

    @property
    def heals(self) -> bool:
        return self.kind is Kind.GAROU or self.regenerates

    @property
    def penalty(self) -> int:
        """Beads off every Pull for her wounds (W1, W4, Z3)."""
        return 0 if self.frenzied or self.kind is Kind.SPIRIT else self.wounds

    @cached_property
    def worn(self) -> tuple[Source, ...]:
        """Her Gifts, her conditions and her form, and her armour while it works (W5)."""
        return (*self.in_force, self.armour) if self.armour and self.form == Form.HOMID else self.in_force

    @cached_property
    def arms(self) -> tuple[Source, ...]:
        """What bears on her attack. A held fighter gets nothing from a weapon (V4)."""
        return (self.weapon, *self.worn) if self.weapon and not self.held_by else self.worn

    def against(self, other: Being | None) -> "Fighter":
        """She, with her effects read against this other party."""
        cares = any(effect.only.about_the_other for source in self.arms for effect in source.effects)
        return evolve(self, facing=other.kind) if other and cares else self

    def moment(self, other: Kind | None) -> Moment:
        return Moment(System.BEADS, self.form, other=other)

    def effects(self, sources: Sequence[Source], what: str) -> list[tuple[Source, Effect]]:
        """The effects of this type that are in force among these of her sources."""
        # Nearly every answer is "none", and a large fight asks thousands of times in a round.
        for source in sources:
            for effect in source.effects:
                if effect.what == what:
                    return amounts(sources, what, self.moment(self.facing))
        return []

    def total(self, sources: Sequence[Source], what: str) -> int:
        return sum(effect.by for _, effect in self.effects(sources, what))

    @cached_property
    def bag(self) -> Bag:
        """Her Fire beads come from Rage and form, and her Skill beads from Will (P1)."""
        arms = self.arms
        counts = (
            max(3, self.rage) + self.shape.stats.fire + self.total(arms, "fire_beads"),
            max(5, self.will) + self.total(arms, "skill_beads"),
            self.total(arms, "other_beads"),
        )
        return Bag(*(min(MAX_BEADS, max(0, count)) for count in counts))

    @property
    def slow_rating(self) -> int:
        """A fifth of her Rage with the form's bonus, rounded up (F3)."""
        return max(0, -(-(self.rage + self.shape.stats.rage) // 5))

    def fighting_rage(self, fighters: "Fighters") -> int:
        """Her Rage with the form's bonus, less her holders' Slow ratings (F4)."""
        return max(0, self.rage + self.shape.stats.rage - sum(fighters[holder].slow_rating for holder in self.held_by))

    @property
    def moves(self) -> tuple[float, float]:
        """Her short and full move in steps (R1). Speed lengthens the full move, and the short in step."""
        stats = self.shape.stats
        full = max(0, stats.full_move + self.total(self.worn, "speed"))
        if full == stats.full_move or not stats.full_move:
            return stats.short_move, full
        return round(2 * stats.short_move * full / stats.full_move) / 2, full

    def shift_cost(self, form: str) -> int:
        """The Will that a change of form costs in a fight (R2)."""
        if self.umbra or form == self.breed_form:
            return 0
        return max(0, steps_between(self.shapes, self.form, form) - 1)


Fighters = Mapping[str, Fighter]


def wound_boxes(kind: Kind, essence: int) -> int:
    """The wounds at which she dies (W2, W4)."""
    return essence if kind is Kind.SPIRIT else DEADLY_WOUNDS


def free_levels_from(sources: Iterable[Source], form: str) -> int:
    """What her cards and conditions add to her own free levels (W3)."""
    return sum(effect.by for _, effect in amounts(sources, "free_levels", Moment(System.BEADS, form)))


def breed_form(breed: str) -> Form:
    """The form that she was born in (F2). Breed is free text, and anything else is taken as Homid."""
    folded = breed.casefold().replace("é", "e")
    if "metis" in folded:
        return Form.CRINOS
    return Form.LUPUS if "lupus" in folded else Form.HOMID


def combat_skill(weapon: Source | None, professions: Iterable[Skill], hobbies: Iterable[str]) -> int:
    """1 if the weapon's Skill is her Hobby, and 2 if it is her Profession (R4)."""
    named = [effect.word for effect in weapon.effects if effect.what == "skill"] if weapon else [UNARMED_SKILL]
    wanted = {skill.casefold() for skill in named}
    if any(profession.name.casefold() in wanted for profession in professions):
        return 2
    # A Hobby may name a speciality, as in "Brawl (Biting)".
    hers = {name.casefold() for hobby in hobbies for name in (hobby, hobby.partition(" (")[0])}
    return 1 if hers & wanted else 0
