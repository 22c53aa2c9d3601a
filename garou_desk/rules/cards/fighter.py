"""A character as the card rules see her: what she scores, and what damage does to her."""

from collections.abc import Iterable, Mapping

from attrs import evolve, field

from garou_desk.rules.being import Being
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, FIXED_ZEROS, Attribute, Bonus, Grid
from garou_desk.rules.cards.health import Health, Level, State, state_of
from garou_desk.rules.effects.effect import Effect, Moment, Proviso
from garou_desk.rules.effects.force import Source, amounts, bonuses_to_test
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.house import HouseRules
from garou_desk.rules.landing import Landing
from garou_desk.rules.limits import MAX_SCORE
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.reasons import Blow, Event, Happening, Override, Ruled, find_override
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Form, Kind


@frozen
class Modifier:
    """A form, power, item or condition in play. ``rule`` is what lets it count.

    ``played`` marks a power or an item card, and ``helper`` is whoever lends it in a challenge (T1).
    """

    name: str
    bonus: Bonus | None = None
    group: bool = False
    needs_hands: bool = False
    rule: str = "C5"
    played: bool = False
    by_house_rule: bool = False
    helper: Named | None = None
    only: Proviso | None = None

    def reason(self, amount: int) -> Fact:
        if self.helper:
            return Fact("helped", self.rule, who=self.helper, amount=amount)
        return Fact("modifier", self.rule, name=self.name, amount=amount, house=self.by_house_rule or None)


@frozen(kw_only=True)
class Fighter(Being):
    """``test`` is the kind of challenge that she is read for, if any, since some effects add to one kind alone."""

    grid: Grid = AVERAGE_HUMAN
    modifiers: tuple[Modifier, ...] = ()
    health: Health = field(factory=Health)
    damage: int = 0
    kind: Kind = Kind.MORTAL
    escaped: bool = False
    test: str = ""

    @property
    def points(self) -> int:
        return max(0, self.health.points - self.damage)

    @property
    def level(self) -> Level:
        return self.health.level(self.damage)

    @property
    def state(self) -> State:
        return state_of(self.kind, self.points, self.dead)

    @property
    def able(self) -> bool:
        return self.fighting and not self.stunned

    @property
    def fighting(self) -> bool:
        """Whether she is on her feet and in the fight, though perhaps stunned for now."""
        return self.state is State.STANDING and not self.disabled and not self.escaped

    @property
    def present(self) -> bool:
        """Whether she can be targeted (D3)."""
        return self.state is not State.DEAD and not self.escaped

    @property
    def plight(self) -> Fact | None:
        """Why she cannot act, if she cannot."""
        if self.state is not State.STANDING:
            return Fact("down" if self.state is State.DOWN else "dead")
        if self.escaped:
            return Fact("out_of_the_fight")
        if self.disabled:
            return Fact("disabled")
        return Fact("stunned") if self.stunned else None

    @property
    def has_group_card(self) -> bool:
        return any(modifier.group for modifier in self.modifiers)

    @property
    def card(self) -> Grid:
        """Her grid with every modifier added up, against nobody in particular."""
        bonuses = [modifier.bonus for modifier in self.modifiers if modifier.bonus and not modifier.only]
        columns = {move: by for move in MOVES if (by := sum(by for _, by in self._column(move, None)))}
        if columns:
            bonuses.append(Bonus.by_column({move: max(-MAX_SCORE, min(MAX_SCORE, by)) for move, by in columns.items()}))
        return self.grid.modified(*bonuses)

    def moment(self, move: Move | None, other: Kind | None) -> Moment:
        return Moment(System.CARDS, self.form, move, other)

    def effects(self, what: str, move: Move | None, other: Being | None) -> list[tuple[Source, Effect]]:
        """Her effects of this type that are in force when she throws this move, against this other party."""
        if not (sources := self.in_force):
            return []
        return amounts(sources, what, self.moment(move, other.kind if other else None))

    def _column(self, you: Move, other: Being | None) -> list[tuple[Modifier, int]]:
        found = self.effects(you, you, other)
        if self.test:
            found += bonuses_to_test(self.in_force, self.test, self.moment(you, other.kind if other else None))
        return [(Modifier(source.name, rule="E2"), effect.by) for source, effect in found]

    def read(self, you: Move, they: Move, other: Being | None = None) -> tuple[int, tuple[Fact, ...]]:
        """Her score for one throw, and where each point of it comes from."""
        total = self.grid.score(you, they)
        added = [(m, m.bonus.score(you, they)) for m in self.modifiers if m.bonus and self._counts(m, you, other)]
        added = [(modifier, amount) for modifier, amount in added if amount]
        if (you, they) not in FIXED_ZEROS:
            added += self._column(you, other)
        if (you, they) in FIXED_ZEROS and not total and not added:
            return 0, (Fact("fixed_zero", "C4", you=you, they=they),)
        reasons = [Fact("cell", "C3", you=you, they=they, amount=total)]
        for modifier, amount in added:
            total += amount
            reasons.append(modifier.reason(amount))
        if total < 0:
            reasons.append(Fact("floored", "C5"))
        return max(0, total), tuple(reasons)

    def _counts(self, modifier: Modifier, you: Move, other: Being | None) -> bool:
        return modifier.only is None or modifier.only.holds(self.moment(you, other.kind if other else None))


Fighters = Mapping[str, Fighter]


@frozen
class Round:
    """A resolved round: its blows in announcing order, and everyone as they are after it."""

    blows: tuple[Blow, ...]
    events: tuple[Event, ...]
    after: Fighters
    over: bool
    landings: tuple[Landing, ...] = ()


def form_modifier(name: str, bonus: Bonus | None, attribute: Attribute, house: HouseRules) -> Modifier | None:
    """A form card as it bears on this attribute card (C6)."""
    if attribute is Attribute.PHYSICAL:
        return Modifier(name, bonus, rule="C6")
    if attribute is Attribute.MOB and house.forms_on_mob:
        return Modifier(name, bonus, rule="C6", by_house_rule=True)
    return None


def cards_modified(attribute: Attribute) -> tuple[Attribute, ...]:
    """Whose bonuses count when this card is read. A power gets into a mob only by override (M3), and then counts."""
    return (attribute, Attribute.PHYSICAL) if attribute is Attribute.MOB else (attribute,)


def grid_for(grids: Mapping[Attribute, Grid], attribute: Attribute) -> Grid:
    """Her card or, once the Storyteller has let her play without it, the nearest thing."""
    return next((grids[each] for each in cards_modified(attribute) if each in grids), AVERAGE_HUMAN)


def check_has_card(who: Named, grids: Mapping[Attribute, Grid], attribute: Attribute) -> list[Fact]:
    if attribute in grids:
        return []
    return [Fact("lacks_card", "C3", who=who, attribute=attribute, physical=attribute is Attribute.MOB)]


def check_able(fighter: Fighter, refusal: str, rule: str) -> list[Fact]:
    """``refusal`` says what she cannot do. ``rule`` is cited unless she is down or dead."""
    if fighter.able:
        return []
    rule = {State.DOWN: "H5", State.DEAD: "H4"}.get(fighter.state, rule)
    return [Fact(refusal, rule, who=fighter.named, plight=fighter.plight)]


def check_target(target: Fighter) -> list[Fact]:
    return [] if target.present else [Fact("no_target", "D3", who=target.named, plight=target.plight)]


def strike(
    attacker: Fighter,
    target: Fighter,
    throw: tuple[Move, Move],
    pull_to: int | None,
    overrides: Iterable[Override],
    because: Fact | None = None,
) -> Blow:
    """One blow as aimed, before anyone escapes or intercepts it, and before Toughness (E7)."""
    score, reasons = attacker.read(*throw, target)
    if because:
        reasons += (because,)
    if override := find_override(overrides, Ruled.SCORE, attacker.id, target.id):
        score = override.value
        reasons += (override.reason(),)
    full = score
    for source, effect in attacker.effects("damage", throw[0], target) if score else ():
        full += effect.by
        reasons += (Fact("card_effect", "E7", card=source.name, effect=effect.fact()),)
    full = max(0, full)
    dealt = full if pull_to is None else min(full, pull_to)
    if dealt < full:
        reasons += (Fact("pulled", "D5", score=full, dealt=dealt),)
    what = "hits" if full else "cannot_hurt"
    if not score or (full and not dealt):
        what = "spares" if score else "misses"
    return Blow(attacker.id, target.id, score, dealt, Fact(what, who=attacker.named, target=target.named), reasons)


def fall_short(blow: Blow, fighters: Fighters, why: Fact) -> Blow:
    """The blow, once its target has outrun it."""
    fact = Fact("cannot_catch", who=fighters[blow.attacker].named, target=fighters[blow.target].named)
    return evolve(blow, dealt=0, fact=fact, reasons=(*blow.reasons, why))


def hurt(fighter: Fighter, total: int, house: HouseRules) -> tuple[Fighter, list[Event]]:
    """Take one round's damage (H3 to H5)."""
    if total <= 0 or fighter.state is State.DEAD:
        return fighter, []
    after, who = evolve(fighter, damage=min(fighter.health.points, fighter.damage + total)), fighter.named
    cause = None
    if fighter.state is State.DOWN:
        cause = Fact("hurt_while_down", "H5")
    elif after.state is State.DEAD:
        cause = Fact("no_health", "H4")
    elif house.overkill_kills and total > fighter.points:
        cause = Fact("overkill", "H5", amount=total, points=fighter.points)
    if cause:
        return evolve(after, dead=True), [Event(Happening.DEATH, who.id, Fact("dies", who=who), (cause,))]
    if after.state is State.DOWN:
        return after, [Event(Happening.FALL, who.id, Fact("falls", who=who), (Fact("comatose", "H5"),))]
    if after.level is fighter.level:
        return after, []
    left = Fact("points_left", "H1", amount=after.points)
    events = [Event(Happening.LEVEL, who.id, Fact("reaches_level", who=who, level=after.level), (left,))]
    if needs_care(after):
        events.append(care_reminder(after))
    return after, events


def care_reminder(fighter: Fighter) -> Event:
    why = Fact("needs_care", "H4")
    return Event(Happening.REMINDER, fighter.id, Fact("passes_out", who=fighter.named), (why,))


def needs_care(fighter: Fighter) -> bool:
    """Whether she is a Mauled mortal, who dies within minutes if left (H4)."""
    return fighter.kind is Kind.MORTAL and fighter.level is Level.MAULED and not fighter.dead


def form_reminders(fighter: Fighter, opponents: Iterable[Fighter]) -> list[Event]:
    """What her form makes awkward (C6). These never block."""
    who, found = fighter.named, []
    tools = tuple(modifier.name for modifier in fighter.modifiers if modifier.needs_hands)
    if tools and fighter.form == Form.CRINOS:
        found.append((Fact("clumsy", who=who, cards=tools), Fact("no_fine_tools", "C6", form=fighter.shape.name)))
    elif tools and not fighter.shape.stats.hands:
        found.append((Fact("cannot_hold", who=who, cards=tools), Fact("no_hands", "C6", form=fighter.shape.name)))
    humans = tuple(other.named for other in opponents if other.kind is Kind.MORTAL and other.able)
    if humans and fighter.form == Form.CRINOS and fighter.present:
        found.append((Fact("delirium", who=who), Fact("before_humans", "C6", form=fighter.shape.name, humans=humans)))
    return [Event(Happening.REMINDER, fighter.id, fact, (why,)) for fact, why in found]
