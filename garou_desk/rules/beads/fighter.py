"""A character as the bead rules see her: her bag, her forms, her gear and her wounds."""

from collections.abc import Iterable, Mapping

from attrs import field, frozen

from garou_desk.rules.beads.bag import Bag
from garou_desk.rules.beads.tables import Tables
from garou_desk.rules.facts import Named
from garou_desk.rules.limits import ADJUSTMENT, LABEL, MAX_BEADS, RATING
from garou_desk.rules.traits import Form, Kind, Skill

DEADLY_WOUNDS = 10
UNARMED_SKILL = "Brawl"
_FORMS = tuple(Form)
_FIERY_FORMS = (Form.CRINOS, Form.HISPO, Form.LUPUS)


@frozen(kw_only=True)
class Effects:
    """What a weapon, armour, Gift, fetish or condition does, as data."""

    fire_beads: int = field(default=0, validator=ADJUSTMENT)
    skill_beads: int = field(default=0, validator=ADJUSTMENT)
    other_beads: int = field(default=0, validator=ADJUSTMENT)
    attack_pull: int = field(default=0, validator=ADJUSTMENT)
    test_pull: int = field(default=0, validator=ADJUSTMENT)
    hindrance: int = field(default=0, validator=RATING)
    damage: int = field(default=0, validator=ADJUSTMENT)
    effect: int = field(default=0, validator=ADJUSTMENT)
    toughness: int = field(default=0, validator=ADJUSTMENT)
    against_grapples: bool = False
    free_levels: int = field(default=0, validator=RATING)
    speed: int = field(default=0, validator=ADJUSTMENT)
    silver: bool = False
    aggravated: bool = False
    gun: bool = False
    halves_guns: bool = False
    across_gauntlet: bool = False
    strikes_first: bool = False
    skill: str = field(default="", validator=LABEL)


# Each field of Effects in the words of a card or an editor.
EFFECT_WORDS = {
    "fire_beads": "Fire beads in the bag",
    "skill_beads": "Skill beads in the bag",
    "other_beads": "Other beads in the bag",
    "attack_pull": "Attack Pull",
    "test_pull": "Test Pull",
    "hindrance": "Beads off every Pull",
    "damage": "Damage",
    "effect": "Effect of a test",
    "toughness": "Toughness",
    "against_grapples": "Toughness counts against grapples",
    "free_levels": "Free levels",
    "speed": "Steps of speed",
    "silver": "Silver",
    "aggravated": "Aggravated",
    "gun": "Gun",
    "halves_guns": "Halves gun damage",
    "across_gauntlet": "Sees and reaches across the Gauntlet",
    "strikes_first": "Strikes first",
    "skill": "Combat Skill",
}


@frozen
class Gear:
    name: str
    effects: Effects


@frozen(kw_only=True)
class Fighter:
    """``wounds`` counts them all, the ``aggravated`` among them. ``gifts`` is all else that is in force."""

    id: str
    name: str
    kind: Kind = Kind.GAROU
    breed_form: Form = Form.HOMID
    rage: int = 0
    will: int = 1
    gnosis: int = 0
    will_left: int = 1
    toughness: int = 0
    essence: int = DEADLY_WOUNDS
    regenerates: bool = False
    frenzy_modifier: int = 0
    weapon: Gear | None = None
    combat_skill: int = 0
    armour: Gear | None = None
    gifts: tuple[Gear, ...] = ()
    form: Form = Form.HOMID
    wounds: int = 0
    aggravated: int = 0
    free_levels: int = 0
    dead: bool = False
    frenzied: bool = False
    umbra: bool = False
    held_by: tuple[str, ...] = ()

    @property
    def named(self) -> Named:
        return Named(self.id, self.name)

    @property
    def boxes(self) -> int:
        """The wounds at which she dies (W2, W4)."""
        return self.essence if self.kind is Kind.SPIRIT else DEADLY_WOUNDS

    @property
    def alive(self) -> bool:
        return not self.dead and self.wounds < self.boxes

    @property
    def heals(self) -> bool:
        return self.kind is Kind.GAROU or self.regenerates

    @property
    def penalty(self) -> int:
        """Beads off every Pull for her wounds (W1, W4, Z3)."""
        return 0 if self.frenzied or self.kind is Kind.SPIRIT else self.wounds

    @property
    def worn(self) -> tuple[Gear, ...]:
        """Her Gifts, and her armour while it works (W5)."""
        return (*self.gifts, self.armour) if self.armour and self.form is Form.HOMID else self.gifts

    @property
    def arms(self) -> tuple[Gear, ...]:
        """What bears on her attack. A held fighter gets nothing from a weapon (V4)."""
        return (self.weapon, *self.worn) if self.weapon and not self.held_by else self.worn

    @property
    def bag(self) -> Bag:
        """Her Fire beads come from Rage and form, and her Skill beads from Will (P1)."""
        fire = max(3, self.rage) + (2 if self.form in _FIERY_FORMS else 0)
        counts = (
            fire + total(self.arms, "fire_beads"),
            max(5, self.will) + total(self.arms, "skill_beads"),
            total(self.arms, "other_beads"),
        )
        return Bag(*(min(MAX_BEADS, max(0, count)) for count in counts))

    def slow_rating(self, tables: Tables) -> int:
        """A fifth of her Rage with the form's bonus, rounded up (F3)."""
        return max(0, -(-(self.rage + tables.forms[self.form].rage) // 5))

    def hold(self, fighters: "Fighters", tables: Tables) -> int:
        """The Rage that her holders take from her (F4)."""
        return sum(fighters[holder].slow_rating(tables) for holder in self.held_by)

    def fighting_rage(self, fighters: "Fighters", tables: Tables) -> int:
        """Her Rage with the form's bonus, less what her holders take (F4)."""
        return max(0, self.rage + tables.forms[self.form].rage - self.hold(fighters, tables))

    def moves(self, tables: Tables) -> tuple[float, float]:
        """Her short and full move in steps (R1). Speed lengthens the full move, and the short in step."""
        stats = tables.forms[self.form]
        full = max(0, stats.full_move + total(self.worn, "speed"))
        if full == stats.full_move or not stats.full_move:
            return stats.short_move, full
        return round(2 * stats.short_move * full / stats.full_move) / 2, full

    def shift_cost(self, form: Form) -> int:
        """The Will that a change of form costs in a fight (R2)."""
        if self.umbra or form is self.breed_form:
            return 0
        return max(0, abs(_FORMS.index(form) - _FORMS.index(self.form)) - 1)


Fighters = Mapping[str, Fighter]


def total(gear: Iterable[Gear], effect: str) -> int:
    """One field of Effects, added up over this gear."""
    return sum(getattr(each.effects, effect) for each in gear)


def breed_form(breed: str) -> Form:
    """The form that she was born in (F2). Breed is free text, and anything else is taken as Homid."""
    folded = breed.casefold().replace("é", "e")
    if "metis" in folded:
        return Form.CRINOS
    return Form.LUPUS if "lupus" in folded else Form.HOMID


def combat_skill(weapon: Gear | None, professions: Iterable[Skill], hobbies: Iterable[str]) -> int:
    """1 if the weapon's Skill is her Hobby, and 2 if it is her Profession (R4)."""
    wanted = (weapon.effects.skill if weapon else UNARMED_SKILL).casefold()
    if any(profession.name.casefold() == wanted for profession in professions):
        return 2
    return int(any(hobby.casefold() == wanted for hobby in hobbies))
