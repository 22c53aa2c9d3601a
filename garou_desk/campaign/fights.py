"""What the records of all fights share, and encounters yet to start. Each kind adds its own record in ``play``."""

from collections.abc import Container, Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, Self

from attrs import evolve, field

from garou_desk.campaign.records import COUNT, POSITIVE, SERIAL, Character
from garou_desk.rules.cards import duel, mob
from garou_desk.rules.cards.challenge import check_series
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Bonus
from garou_desk.rules.cards.health import Health
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import ADJUSTMENT, LABEL, NAME, RATING, whole
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.reasons import Override
from garou_desk.rules.traits import Kind, Temperament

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


@frozen
class CardUse:
    """A card that someone has chosen. With ``targets`` None it is aimed as usual (E1).

    ``moves`` is hers and the other party's in the challenge that it asks for (E9), and ``difficulty`` a card that
    stands in for that party. ``why`` is a self-playing foe's reason.
    """

    card: str
    targets: tuple[str, ...] | None = None
    moves: tuple[Move, Move] | None = None
    difficulty: str = ""
    why: Fact | None = None


@frozen(kw_only=True)
class Fight:
    """What every kind shares. The first side started it; ``since`` is when the phase began."""

    # The fields that its rounds decide, which a replay works out afresh; and those of them that list fighters or lines.
    RESULTS: ClassVar[tuple[str, ...]] = ("over", "gone", "last_lines", "last_moves")
    LISTS: ClassVar[tuple[str, ...]] = ("gone", "last_lines")

    id: str = field(validator=NAME)
    name: str = field(validator=NAME)
    sides: Sides
    round: int = field(default=1, validator=SERIAL)
    phase: Phase = Phase.JOIN
    since: float = 0.0
    over: bool = False
    # Those who escaped or left.
    gone: tuple[str, ...] = ()
    # Cards that stay in play from round to round, and those that were chosen for this round.
    in_play: Mapping[str, tuple[str, ...]] = field(factory=dict)
    chosen: Mapping[str, tuple[CardUse, ...]] = field(factory=dict)
    free_retests: tuple[str, ...] = ()
    # Those who came in hurt under the other system, until the Storyteller says whether that carries over (E12).
    hurt_elsewhere: tuple[str, ...] = ()
    # Those who came in with a form or a condition from an earlier scene, by the form that each came in.
    left_over: Mapping[str, str] = field(factory=dict)
    autoplay: Mapping[str, Temperament] = field(factory=dict)
    # This round's overridden figures and overridden refusals.
    overrides: tuple[Override, ...] = ()
    waived: tuple[Fact, ...] = ()
    # The last round's chronicle lines, and its moves by who threw them.
    last_lines: tuple[str, ...] = ()
    last_moves: Mapping[str, Move] = field(factory=dict)

    @property
    def style(self) -> str:
        """The name of its FightKind."""
        raise NotImplementedError

    @property
    def named(self) -> Named:
        return Named(self.id, self.name)

    @property
    def party_cards(self) -> tuple[str, ...]:
        """The cards that stand in for a party, which it cannot go on without."""
        return ()

    @property
    def members(self) -> tuple[str, ...]:
        return self.sides[0] + self.sides[1]

    @property
    def remaining(self) -> tuple[str, ...]:
        return tuple(who for who in self.members if who not in self.gone)

    def has_its_parties(self, characters: Container[str], cards: Container[str]) -> bool:
        return all(who in characters for who in self.members) and all(key in cards for key in self.party_cards)

    def side_of(self, who: str) -> int:
        return 1 if who in self.sides[1] else 0

    def on_side(self, side: int) -> tuple[str, ...]:
        return tuple(who for who in self.sides[side] if who not in self.gone)

    def cards_of(self, who: str) -> list[CardUse]:
        """Her cards in play, and those that she has chosen for this round."""
        found = {card: CardUse(card) for card in self.in_play.get(who, ())}
        found.update((use.card, use) for use in self.chosen.get(who, ()))
        return list(found.values())

    def without_card(self, who: str, card: str) -> Self:
        in_play, chosen = dict(self.in_play), dict(self.chosen)
        if who in in_play:
            in_play[who] = tuple(each for each in in_play[who] if each != card)
        if kept := tuple(use for use in chosen.pop(who, ()) if use.card != card):
            chosen[who] = kept
        return evolve(self, in_play=in_play, chosen=chosen)

    def with_moved(self, movers: Sequence[str], side: int | None) -> Sides:
        """The sides with these at the end of one or, with None, on neither."""
        first, second = (
            tuple(who for who in members if who not in movers) + (tuple(movers) if index == side else ())
            for index, members in enumerate(self.sides)
        )
        return first, second

    def carried_over(self) -> dict[str, Any]:
        """The fields that it keeps when it turns into another kind."""
        kept = ("id", "name", "sides", "round", "gone", "autoplay", "last_lines")
        return {name: getattr(self, name) for name in kept}

    def opponents(self, who: str) -> tuple[str, ...]:
        return self.on_side(1 - self.side_of(who))


@frozen(kw_only=True)
class Terms:
    """How a challenge is set up. ``difficulty`` is a card that stands in for the target."""

    attribute: Attribute = Attribute.PHYSICAL
    best_of: int = field(default=1, validator=lambda _, __, value: check_series(value))
    difficulty: str = ""
    judge: str = ""
    retreat_barred: bool = False


@frozen(kw_only=True)
class NewFoe:
    """A foe who is not in the cast: the average human, but for these. ``bonus`` is added to her attribute cards."""

    name: str = field(validator=NAME)
    kind: Kind = Kind.MORTAL
    health: int = field(default=20, validator=POSITIVE)
    bonus: int = field(default=0, validator=ADJUSTMENT)
    mob_score: int = field(default=10, validator=COUNT)
    rage: int = field(default=1, validator=RATING)
    toughness: int = field(default=0, validator=RATING)
    willpower: int = field(default=1, validator=RATING)
    weapon: str = ""

    def model(self) -> Character:
        """The sheet that her copies are made from. It is never in the campaign itself."""
        grid = AVERAGE_HUMAN.modified(Bonus.by_column(dict.fromkeys(MOVES, self.bonus)))
        return Character(
            id="new-foe",
            name=self.name,
            kind=self.kind,
            template=True,
            grids=dict.fromkeys(Attribute, grid),
            health=Health(self.health),
            mob_score=self.mob_score,
            rage=self.rage,
            toughness=self.toughness,
            willpower=self.willpower,
            cards=(self.weapon,) if self.weapon else (),
        )


@frozen
class Entrant:
    """A character herself or, with ``copies``, that many extras made from her. A ``foe`` has no ``who``."""

    who: str
    copies: int = field(default=0, validator=whole(0, MAX_COPIES))
    hidden: bool = False
    temperament: Temperament | None = None
    foe: NewFoe | None = None

    def __attrs_post_init__(self) -> None:
        if self.foe and (self.who or not self.copies):
            raise Malformed("A new foe needs a number of copies, and cannot also be one of the cast.")


@frozen(kw_only=True)
class Encounter:
    """A fight ready to start. ``style`` names its FightKind, and ``agreed`` says that groups have agreed to duel."""

    id: str = ""
    name: str = field(default="", validator=LABEL)
    style: str = "duel"
    sides: tuple[tuple[Entrant, ...], tuple[Entrant, ...]] = ((), ())
    terms: Terms = field(factory=Terms)
    agreed: bool = False
