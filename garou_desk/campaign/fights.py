"""The records of fights in progress, half-entered rounds included, and of encounters yet to start."""

from collections.abc import Mapping
from enum import StrEnum
from typing import ClassVar

from attrs import field, frozen, validators

from garou_desk.campaign.records import COUNT, SERIAL, Status
from garou_desk.rules.beads import declarations
from garou_desk.rules.cards import duel, mob
from garou_desk.rules.cards.challenge import Party, Throw, check_series
from garou_desk.rules.cards.grid import Attribute, Move
from garou_desk.rules.limits import ADJUSTMENT, LABEL, NAME, PROSE, whole
from garou_desk.rules.reasons import Override
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Temperament

MAX_COPIES = 50
Sides = tuple[tuple[str, ...], tuple[str, ...]]


class Phase(StrEnum):
    JOIN = "Join"
    LEADERS = "Leaders"
    DECIDE = "Decide"
    REVEAL = "Reveal"
    RESOLVE = "Resolve"
    MOVE = "Move"
    CHANGE = "Change form"
    DECLARE = "Declare"
    PULL = "Pull"
    HEAL = "Heal"

    @property
    def seconds(self) -> int | None:
        """Its countdown. A timer never resolves anything itself (D2)."""
        return _COUNTDOWNS.get(self)


_COUNTDOWNS = {
    Phase.JOIN: duel.JOIN_SECONDS,
    Phase.LEADERS: mob.LEADER_SECONDS,
    Phase.DECIDE: duel.DECIDE_SECONDS,
}


class Style(StrEnum):
    """The kinds of fight that can be started."""

    DUEL = "duel"
    MOB = "mob"
    STATIC = "static challenge"
    JUDGED = "judged contest"
    BEADS = "bead fight"
    KLAIVE = "klaive duel"
    NARRATION = "narration"

    @property
    def systems(self) -> tuple[System, ...]:
        if self is Style.NARRATION:
            return tuple(System)
        return (System.BEADS,) if self in (Style.BEADS, Style.KLAIVE) else (System.CARDS,)


@frozen(kw_only=True)
class Fight:
    """What every kind shares. The first side started it; ``since`` is when the phase began."""

    PHASES: ClassVar[tuple[Phase, ...]] = ()

    id: str = field(validator=NAME)
    name: str = field(validator=NAME)
    sides: Sides
    round: int = field(default=1, validator=SERIAL)
    phase: Phase = Phase.JOIN
    since: float = 0.0
    over: bool = False
    # Those who escaped or left.
    gone: tuple[str, ...] = ()
    in_play: Mapping[str, tuple[str, ...]] = field(factory=dict)
    autoplay: Mapping[str, Temperament] = field(factory=dict)
    # This round's overridden figures and overridden refusals.
    overrides: tuple[Override, ...] = ()
    waived: tuple[str, ...] = ()
    # The last round's chronicle lines, and its moves by who threw them.
    last_lines: tuple[str, ...] = ()
    last_moves: Mapping[str, Move] = field(factory=dict)

    @property
    def style(self) -> Style:
        raise NotImplementedError

    @property
    def members(self) -> tuple[str, ...]:
        return self.sides[0] + self.sides[1]

    @property
    def remaining(self) -> tuple[str, ...]:
        return tuple(who for who in self.members if who not in self.gone)

    def side_of(self, who: str) -> int:
        return int(who in self.sides[1])

    def on_side(self, side: int) -> tuple[str, ...]:
        return tuple(who for who in self.sides[side] if who not in self.gone)

    def opponents(self, who: str) -> tuple[str, ...]:
        return self.on_side(1 - self.side_of(who))


@frozen(kw_only=True)
class Replay:
    """What a retest needs to take a duel's last round back (S1)."""

    before: Mapping[str, Status]
    after: Mapping[str, Status]
    gone: tuple[str, ...]
    aims: Mapping[str, tuple[str, ...]]
    in_play: Mapping[str, tuple[str, ...]]


@frozen(kw_only=True)
class Duel(Fight):
    PHASES = (Phase.JOIN, Phase.DECIDE, Phase.REVEAL, Phase.RESOLVE, Phase.MOVE)

    declared: Mapping[str, duel.Declaration] = field(factory=dict)
    # Chosen targets, remembered between rounds.
    aims: Mapping[str, tuple[str, ...]] = field(factory=dict)
    replay: Replay | None = None

    @property
    def style(self) -> Style:
        return Style.DUEL


@frozen(kw_only=True)
class Mob(Fight):
    PHASES = (Phase.JOIN, Phase.LEADERS, Phase.DECIDE, Phase.REVEAL, Phase.RESOLVE)

    leaders: tuple[str, str] = ("", "")
    moves: tuple[Move | None, Move | None] = (None, None)
    orders: mob.Orders = field(factory=mob.Orders)

    @property
    def style(self) -> Style:
        return Style.MOB


@frozen(kw_only=True)
class Terms:
    """How a challenge is set up. ``difficulty`` is a card that stands in for the target."""

    attribute: Attribute = Attribute.PHYSICAL
    best_of: int = field(default=1, validator=lambda _, __, value: check_series(value))
    difficulty: str = ""
    judge: str = ""
    retreat_barred: bool = False


@frozen(kw_only=True)
class Challenge(Fight):
    """The attacker is first on the first side, and her helpers follow."""

    PHASES = (Phase.DECIDE, Phase.REVEAL, Phase.RESOLVE)

    judged: bool = False
    terms: Terms = field(factory=Terms)
    # What each helper adds to the attacker's score.
    aid: Mapping[str, int] = field(factory=dict, validator=validators.deep_mapping(NAME, ADJUSTMENT))
    moves: Mapping[Party, Move] = field(factory=dict)
    throws: tuple[Throw, ...] = ()

    @property
    def style(self) -> Style:
        return Style.JUDGED if self.judged else Style.STATIC

    def party(self, party: Party) -> str:
        """The id of a character or, for the target, perhaps of a difficulty card."""
        return self.sides[0][0] if party is Party.ATTACKER else self.terms.difficulty or self.sides[1][0]


@frozen(kw_only=True)
class Fate:
    """How a narration leaves someone. None leaves that as it is."""

    damage: int | None = field(default=None, validator=validators.optional(COUNT))
    wounds: int | None = field(default=None, validator=validators.optional(COUNT))
    dead: bool | None = None
    scar: str = field(default="", validator=LABEL)


@frozen
class Handover:
    """An empty ``taker`` means that the card is lost."""

    card: str
    giver: str
    taker: str


@frozen(kw_only=True)
class Narration(Fight):
    aims: Mapping[str, str] = field(factory=dict, validator=validators.deep_mapping(NAME, PROSE))
    fates: Mapping[str, Fate] = field(factory=dict)
    handovers: tuple[Handover, ...] = ()
    story: str = field(default="", validator=PROSE)
    # Whether it took over from a bead fight, which still uses up armour (W5).
    wears_armour: bool = False

    @property
    def style(self) -> Style:
        return Style.NARRATION


@frozen(kw_only=True)
class BeadFight(Fight):
    PHASES = (Phase.MOVE, Phase.CHANGE, Phase.DECLARE, Phase.PULL, Phase.RESOLVE, Phase.HEAL)

    klaive: bool = False
    declared: Mapping[str, declarations.Declaration] = field(factory=dict)
    wielding: Mapping[str, str] = field(factory=dict)
    held_by: Mapping[str, tuple[str, ...]] = field(factory=dict)
    ties: tuple[str, ...] = ()
    injured: tuple[str, ...] = ()
    # Those whose first injury still calls for a frenzy test (Z1).
    prompts: tuple[str, ...] = ()
    # What a frenzy has overturned in this round, kept in case Will delays it (Z2).
    calm: Mapping[str, declarations.Declaration] = field(factory=dict)
    calm_klaive: bool = False

    @property
    def style(self) -> Style:
        return Style.KLAIVE if self.klaive else Style.BEADS


AnyFight = Duel | Mob | Challenge | Narration | BeadFight


@frozen
class Entrant:
    """A character herself or, with ``copies``, that many numbered extras made from her."""

    who: str
    copies: int = field(default=0, validator=whole(0, MAX_COPIES))
    hidden: bool = False
    temperament: Temperament | None = None


@frozen(kw_only=True)
class Encounter:
    """A fight ready to start. ``agreed`` says that groups have agreed to duel."""

    id: str = ""
    name: str = field(default="", validator=LABEL)
    style: Style = Style.DUEL
    sides: tuple[tuple[Entrant, ...], tuple[Entrant, ...]] = ((), ())
    terms: Terms = field(factory=Terms)
    agreed: bool = False
