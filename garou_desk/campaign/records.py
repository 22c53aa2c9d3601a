"""Characters, cards and settings, as immutable records under stable ids."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal

from attrs import evolve, field, validators

from garou_desk.campaign.looks import Look, Picture
from garou_desk.campaign.writings import PacketPlan, Section
from garou_desk.rules.advancement import Advancement
from garou_desk.rules.beads.fighter import DEADLY_WOUNDS
from garou_desk.rules.beads.frenzy import Frenzy
from garou_desk.rules.beads.tables import Moon, Tables
from garou_desk.rules.cards.grid import CELLS, Attribute, Bonus, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.rules.effects.effect import MAX_EFFECTS, Effect
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.house import HouseRules
from garou_desk.rules.limits import ADJUSTMENT, LABEL, MAX_HEALTH, MAX_HELD, NAME, PROSE, RATING, whole
from garou_desk.rules.systems import Feature, System
from garou_desk.rules.traits import Form, Kind, Lasts, Pools, Skill

COUNT = whole(0, MAX_HEALTH)
POSITIVE = whole(1, MAX_HEALTH)
SERIAL = whole(1, 1_000_000)


@frozen
class OwnForm:
    """A form that one character has. An empty ``name`` is the campaign's name for it."""

    id: str = field(validator=NAME)
    name: str = field(default="", validator=LABEL)


class Life(StrEnum):
    """In the order in which lists show them."""

    ACTIVE = "Active"
    RETIRED = "Retired"
    DEAD = "Dead"


class FieldKind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    COUNTER = "counter"


@frozen(kw_only=True)
class OwnField:
    """A field that the designer has added to every character. A ``secret`` one is kept from her player too."""

    id: str = field(validator=NAME)
    name: str = field(validator=NAME)
    kind: FieldKind = FieldKind.TEXT
    secret: bool = False


@frozen(kw_only=True, slots=True)
class Character:
    """The sheet that a designer writes (C1). What play does to her is in her Status."""

    id: str = field(validator=NAME)
    name: str = field(validator=NAME)
    player: str = field(default="", validator=LABEL)
    kind: Kind = Kind.MORTAL
    pack: str = field(default="", validator=LABEL)
    rank: str = field(default="", validator=LABEL)
    tribe: str = field(default="", validator=LABEL)
    auspice: str = field(default="", validator=LABEL)
    breed: str = field(default="", validator=LABEL)
    rage: int = field(default=0, validator=RATING)
    gnosis: int = field(default=0, validator=RATING)
    willpower: int = field(default=1, validator=RATING)
    influences: str = field(default="", validator=PROSE)
    description: str = field(default="", validator=PROSE)
    # Her description is from format 1, which had no marks, and prints letter for letter until it is edited.
    literal: bool = False
    sections: tuple[Section, ...] = ()
    picture: Picture | None = None
    # The Storyteller's alone, like the Mob Score.
    notes: str = field(default="", validator=PROSE)
    cards: tuple[str, ...] = ()
    # By card id: how many she has, where it is more than one; and a note on her own copy, which no other holder sees.
    counts: Mapping[str, int] = field(factory=dict, validator=validators.deep_mapping(NAME, whole(2, MAX_HELD)))
    card_notes: Mapping[str, str] = field(factory=dict, validator=validators.deep_mapping(NAME, PROSE))
    # A pattern for foes, and no person: fights take numbered copies of it.
    template: bool = False
    # Such a copy. It leaves the campaign with its fight.
    extra: bool = False
    hidden: bool = False
    # None gives a Garou every form that is for everyone, and anyone else Homid alone.
    forms: tuple[OwnForm, ...] | None = None
    retired: bool = False
    # What she has in the designer's own fields, by their ids. A counter is in the ledger instead.
    own: Mapping[str, str] = field(factory=dict, validator=validators.deep_mapping(NAME, PROSE))

    grids: Mapping[Attribute, Grid] = field(factory=dict)
    health: Health = field(factory=Health)
    mob_score: int = field(default=10, validator=COUNT)
    skills: tuple[Skill, ...] = ()

    lore: int = field(default=0, validator=RATING)
    toughness: int = field(default=0, validator=RATING)
    professions: tuple[Skill, ...] = ()
    hobbies: tuple[str, ...] = field(default=(), validator=validators.deep_iterable(NAME))
    free_levels: int = field(default=0, validator=RATING)
    regenerates: bool = False
    essence: int = field(default=DEADLY_WOUNDS, validator=POSITIVE)
    frenzy_modifier: int = field(default=0, validator=ADJUSTMENT)

    @property
    def named(self) -> Named:
        return Named(self.id, self.name)

    @property
    def pools(self) -> Pools:
        return Pools(self.rage, self.gnosis, self.willpower)

    def count_of(self, card: str) -> int:
        """How many of the card with this id she holds."""
        return self.counts.get(card, 1) if card in self.cards else 0

    def holding(self, cards: tuple[str, ...]) -> "Character":
        """With just these cards. Her counts and notes go with those that she no longer holds."""
        counts = {key: count for key, count in self.counts.items() if key in cards}
        notes = {key: note for key, note in self.card_notes.items() if key in cards}
        return evolve(self, cards=cards, counts=counts, card_notes=notes)


class CardKind(StrEnum):
    FORM = "Form"
    POWER = "Power"
    ITEM = "Item"
    DIFFICULTY = "Difficulty"
    WEAPON = "Weapon"
    ARMOUR = "Armour"
    GIFT = "Gift"
    FETISH = "Fetish"
    RITE = "Rite"
    TALEN = "Talen"
    CHARM = "Charm"
    BACKGROUND = "Background"
    TOTEM = "Totem"

    @property
    def system(self) -> System:
        """The system that it comes from. A card of any kind may be held and used under either (E12)."""
        card_rules = (CardKind.FORM, CardKind.POWER, CardKind.ITEM, CardKind.DIFFICULTY)
        return System.CARDS if self in card_rules else System.BEADS

    @property
    def has_grid(self) -> bool:
        """Whether cards of this kind are made for attribute cards, with scores or bonuses."""
        return self.system.has(Feature.ATTRIBUTE_CARDS)

    @property
    def holdable(self) -> bool:
        return self not in (CardKind.FORM, CardKind.DIFFICULTY)

    @property
    def portable(self) -> bool:
        """Whether it can change hands."""
        return self in (CardKind.ITEM, CardKind.WEAPON, CardKind.ARMOUR, CardKind.FETISH, CardKind.TALEN)

    @property
    def countable(self) -> bool:
        """Whether one character can hold several."""
        return self.portable or self is CardKind.BACKGROUND


@frozen(kw_only=True)
class Card:
    """Any card but a character's own. It is edited once, however many hold it."""

    id: str = field(validator=NAME)
    name: str = field(validator=NAME)
    kind: CardKind
    text: str = field(default="", validator=PROSE)
    # Its text is from format 1, as for a Character.
    literal: bool = False
    look: Look = field(factory=Look)
    # With either, it has a public face, which anyone may be shown. All the rest is then its secret face.
    public_name: str = field(default="", validator=LABEL)
    public_text: str = field(default="", validator=PROSE)
    # The Storyteller's alone. They are on neither face.
    notes: str = field(default="", validator=PROSE)
    starter: bool = False
    cost: Pools = field(factory=Pools)
    # For each holder. Armour counts fights.
    uses: int | None = field(default=None, validator=validators.optional(POSITIVE))
    # How long one payment works.
    lasts: Lasts = Lasts.ROUNDS
    rounds: int = field(default=1, validator=POSITIVE)
    # Nobody has said how long, as when it came from a sheet. It plays for the one round, which is not printed.
    untimed: bool = False

    form: str | None = None
    attribute: Attribute = Attribute.PHYSICAL
    bonus: Bonus | None = None
    grid: Grid | None = None
    range: str = field(default="", validator=LABEL)
    needs_hands: bool = False
    group: bool = False
    on_owner: bool = False

    effects: tuple[Effect, ...] = ()
    # Under the bead rules: whether it is used beside her action (E10) and, if not, the Pull that it asks for (E11).
    instant: bool = False
    test: Literal["gnosis", "will", "lore"] | None = None
    needs: int = field(default=1, validator=RATING)
    # Under the card rules: the static challenge that she must win first (E9).
    challenge: Attribute | None = None
    # Of a Gift or a Rite (X4), a fetish or a talen (X3), and a Background (X6). A 0 is none.
    level: int = field(default=0, validator=RATING)
    gnosis: int = field(default=0, validator=RATING)
    greater: bool = False
    # It plays as in format 1: its grid counts only while in play, its Rage is spent under either system,
    # and a foe never plays it by itself.
    legacy: bool = False

    def __attrs_post_init__(self) -> None:
        if len(self.effects) > MAX_EFFECTS:
            raise Malformed(f"A card can have at most {MAX_EFFECTS} effects.")
        if self.kind is CardKind.DIFFICULTY and self.grid is None:
            raise Malformed("A difficulty card needs a grid.")
        if self.kind is CardKind.FORM and self.form in (None, Form.HOMID):
            raise Malformed("A form card must name a form other than Homid.")

    @property
    def named(self) -> Named:
        return Named(self.id, self.name)

    @property
    def limit(self) -> int | None:
        """Its uses for each holder. A talen works once (X3)."""
        return 1 if self.kind is CardKind.TALEN else self.uses

    @property
    def has_stated_time(self) -> bool:
        return not (self.untimed and self.lasts is Lasts.ROUNDS and self.rounds == 1)

    @property
    def needs_attuning(self) -> bool:
        return self.kind is CardKind.FETISH and self.gnosis > 0

    @property
    def signed_effects(self) -> list[Effect]:
        """Its effects, with a Grid effect negative if the grid takes away more than it adds."""
        return [evolve(e, by=-e.by) if e.what == "grid" and self._grid_hinders() else e for e in self.effects]

    def _grid_hinders(self) -> bool:
        return self.bonus is not None and sum(self.bonus.score(*cell) for cell in CELLS) < 0

    @property
    def only_lands(self) -> bool:
        """Whether it is over once used. Its effects say for themselves how long they last."""
        return bool(self.effects) and not self.bonus and all(effect.lands_when_used for effect in self.effects)

    def effects_under(self, system: System) -> list[Effect]:
        return [effect for effect in self.effects if effect.works_under(system)]


@frozen(kw_only=True)
class Condition:
    """Something that holds for a while.

    It is a ``card`` that has been paid for, an effect that has landed from some ``origin``, or an ad hoc modifier.
    """

    id: str = field(validator=NAME)
    name: str = field(validator=NAME)
    lasts: Lasts = Lasts.FIGHT
    rounds: int = field(default=1, validator=POSITIVE)
    card: str = ""
    # The fight whose rounds it counts, and that it ends with. With none, it ends when she is in no fight any more.
    fight: str = ""
    bonus: Bonus | None = None
    # None modifies every attribute card.
    attribute: Attribute | None = None
    effects: tuple[Effect, ...] = ()
    origin: str = ""
    # Of the card's test (E11).
    successes: int = field(default=0, validator=COUNT)
    note: str = field(default="", validator=PROSE)


@frozen(kw_only=True, slots=True)
class Status:
    """What play has done to the character with this id. She has no record until something happens."""

    id: str
    form: str = Form.HOMID
    dead: bool = False
    spent: Pools = field(factory=Pools)
    # Uses spent, by card id.
    used: Mapping[str, int] = field(factory=dict, validator=validators.deep_mapping(NAME, COUNT))
    conditions: tuple[Condition, ...] = ()
    scars: tuple[str, ...] = field(default=(), validator=validators.deep_iterable(NAME))

    damage: int = field(default=0, validator=COUNT)
    disabled: bool = False
    # Instances burned, by the skill's key.
    burned: Mapping[str, int] = field(factory=dict, validator=validators.deep_mapping(PROSE, COUNT))

    wounds: int = field(default=0, validator=COUNT)
    aggravated: int = field(default=0, validator=COUNT)
    free_levels_lost: int = field(default=0, validator=COUNT)
    umbra: bool = False
    frenzy: Frenzy | None = None
    # An effect has called for a frenzy test, which she has yet to take.
    provoked: bool = False
    hiding: bool = False
    # Fetishes by card id, and when she last failed to attune one (X3).
    attuned: tuple[str, ...] = ()
    failed_to_attune: Mapping[str, float] = field(factory=dict)

    def __attrs_post_init__(self) -> None:
        if self.aggravated > self.wounds:
            raise Malformed("Aggravated wounds count among the wounds, and cannot be more than they are.")

    @property
    def frenzied(self) -> bool:
        return self.frenzy is not None and not self.frenzy.delayed


@frozen(kw_only=True)
class Settings:
    id: str = "settings"
    name: str = field(default="New campaign", validator=NAME)
    systems: tuple[System, ...] = tuple(System)
    house: HouseRules = field(factory=HouseRules)
    tables: Tables = field(factory=Tables)
    advancement: Advancement = field(factory=Advancement)
    packet: PacketPlan = field(factory=PacketPlan)
    own_fields: tuple[OwnField, ...] = ()
    # The game at hand, its time period and its moon.
    game: int = field(default=1, validator=SERIAL)
    period: int = field(default=1, validator=SERIAL)
    moon: Moon = Moon.HALF

    def __attrs_post_init__(self) -> None:
        if not self.systems:
            raise Malformed("A campaign uses the card rules, the bead rules or both.")


@frozen(kw_only=True)
class Departed:
    """What stays of a deleted character: her name is taken for the rest of that game, and her secret is kept."""

    id: str
    name: str = field(validator=NAME)
    game: int = field(default=1, validator=SERIAL)
    hidden: bool = False
    # Who still holds her printed cards.
    player: str = ""


@frozen(kw_only=True)
class Printed:
    """The last print of one card. A card that no longer matches ``fingerprint`` is the next revision."""

    id: str
    fingerprint: str
    revision: int = field(default=1, validator=SERIAL)
    # A fingerprint of how it looked, which is empty for the classic look; and what it was called.
    look: str = ""
    name: str = ""
    # The first game at which she could be handed it, and the earliest revision that she may still hold. A 0 is none.
    due: int = 0
    replaces: int = 0

    @property
    def holder(self) -> str:
        """The id of the character whose copy it is, or nothing for a spare."""
        return self.id.partition("/")[0]
