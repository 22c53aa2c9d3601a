"""A character as the card rules see her: what she scores, and what damage does to her."""

from collections import Counter
from collections.abc import Iterable, Mapping

from attrs import evolve, field, frozen

from garou_desk.rules.cards.grid import AVERAGE_HUMAN, FIXED_ZEROS, Attribute, Bonus, Grid, Move
from garou_desk.rules.cards.health import Health, Level, State
from garou_desk.rules.errors import Illegal
from garou_desk.rules.house import HouseRules
from garou_desk.rules.reasons import Blow, Event, Happening, Override, Reason, Ruled, find_override, signed
from garou_desk.rules.traits import Form, Kind


@frozen
class Modifier:
    """A form, power, item or condition in play. ``rule`` is what lets it count."""

    name: str
    bonus: Bonus | None = None
    group: bool = False
    needs_hands: bool = False
    rule: str = "C5"


@frozen(kw_only=True)
class Fighter:
    id: str
    name: str
    grid: Grid = AVERAGE_HUMAN
    modifiers: tuple[Modifier, ...] = ()
    health: Health = field(factory=Health)
    damage: int = 0
    kind: Kind = Kind.MORTAL
    form: Form = Form.HOMID
    dead: bool = False
    disabled: bool = False
    escaped: bool = False

    @property
    def points(self) -> int:
        return max(0, self.health.points - self.damage)

    @property
    def level(self) -> Level:
        return self.health.level(self.damage)

    @property
    def state(self) -> State:
        if self.dead or (not self.points and self.kind is not Kind.GAROU):
            return State.DEAD
        return State.STANDING if self.points else State.DOWN

    @property
    def able(self) -> bool:
        return self.state is State.STANDING and not self.disabled and not self.escaped

    @property
    def present(self) -> bool:
        """Whether she can be targeted (D3)."""
        return self.state is not State.DEAD and not self.escaped

    @property
    def plight(self) -> str:
        """Why she cannot act, or nothing."""
        if self.state is not State.STANDING:
            return self.state.value
        return "out of the fight" if self.escaped else "disabled" if self.disabled else ""

    @property
    def has_group_card(self) -> bool:
        return any(modifier.group for modifier in self.modifiers)

    @property
    def card(self) -> Grid:
        """Her grid with every modifier added up."""
        return self.grid.modified(*(m.bonus for m in self.modifiers if m.bonus))

    def read(self, you: Move, they: Move) -> tuple[int, tuple[Reason, ...]]:
        """Her score for one throw, and where each point of it comes from."""
        total = self.grid.score(you, they)
        added = [(m, m.bonus.score(you, they)) for m in self.modifiers if m.bonus]
        added = [(modifier, amount) for modifier, amount in added if amount]
        if (you, they) in FIXED_ZEROS and not total and not added:
            return 0, (Reason("C4", f"{you} against {they} is a fixed zero"),)
        reasons = [Reason("C3", f"{you} against {they}: {total}")]
        for modifier, amount in added:
            total += amount
            reasons.append(Reason(modifier.rule, f"{modifier.name} {signed(amount)}"))
        if total < 0:
            reasons.append(Reason("C5", "floored at 0"))
        return max(0, total), tuple(reasons)


Fighters = Mapping[str, Fighter]


@frozen
class Round:
    """A resolved round: its blows in announcing order, and everyone as they are after it."""

    blows: tuple[Blow, ...]
    events: tuple[Event, ...]
    after: Fighters
    over: bool


def form_modifier(name: str, bonus: Bonus | None, attribute: Attribute, house: HouseRules) -> Modifier | None:
    """A form card as it bears on this attribute card (C6)."""
    if attribute is Attribute.PHYSICAL:
        return Modifier(name, bonus, rule="C6")
    if attribute is Attribute.MOB and house.forms_on_mob:
        return Modifier(f"{name} (house rule)", bonus, rule="C6")
    return None


def check_able(fighter: Fighter, doing: str, rule: str) -> list[Illegal]:
    if fighter.able:
        return []
    rule = {State.DOWN: "H5", State.DEAD: "H4"}.get(fighter.state, rule)
    return [Illegal(rule, f"{fighter.name} is {fighter.plight}, and cannot {doing}.")]


def check_target(target: Fighter) -> list[Illegal]:
    return [] if target.present else [Illegal("D3", f"{target.name} is {target.plight}: no target.")]


def strike(
    attacker: Fighter,
    target: Fighter,
    throw: tuple[Move, Move],
    pull_to: int | None,
    overrides: Iterable[Override],
    because: Reason | None = None,
) -> Blow:
    """One blow as aimed, before anyone escapes or intercepts it."""
    score, reasons = attacker.read(*throw)
    if because:
        reasons += (because,)
    if override := find_override(overrides, Ruled.SCORE, attacker.id, target.id):
        score = override.value
        reasons += (override.reason(str(score)),)
    dealt = score if pull_to is None else min(score, pull_to)
    if dealt < score:
        reasons += (Reason("D5", f"pulled from {score} to {dealt}"),)
    verb = "hits" if dealt else "spares" if score else "misses"
    return Blow(attacker.id, target.id, score, dealt, f"{attacker.name} {verb} {target.name}", reasons)


def fall_short(blow: Blow, fighters: Fighters, why: Reason) -> Blow:
    text = f"{fighters[blow.attacker].name} cannot catch {fighters[blow.target].name}"
    return evolve(blow, dealt=0, text=text, reasons=(*blow.reasons, why))


def hurt(fighter: Fighter, total: int, house: HouseRules) -> tuple[Fighter, list[Event]]:
    """Take one round's damage (H3 to H5)."""
    if total <= 0 or fighter.state is State.DEAD:
        return fighter, []
    after = evolve(fighter, damage=min(fighter.health.points, fighter.damage + total))

    def event(kind: Happening, text: str, rule: str, why: str) -> Event:
        return Event(kind, fighter.id, f"{fighter.name} {text}", (Reason(rule, why),))

    cause = None
    if fighter.state is State.DOWN:
        cause = "H5", "hurt again while down"
    elif after.state is State.DEAD:
        cause = "H4", "no health left"
    elif house.overkill_kills and total > fighter.points:
        cause = "H5", f"{total} damage with {fighter.points} left: overkill kills (house rule)"
    if cause:
        return evolve(after, dead=True), [event(Happening.DEATH, "dies", *cause)]
    if after.state is State.DOWN:
        why = "comatose, perhaps with a battle scar; any further damage kills"
        return after, [event(Happening.FALL, "is down", "H5", why)]
    if after.level is fighter.level:
        return after, []
    events = [event(Happening.LEVEL, f"is {after.level}", "H1", f"{after.points} points left")]
    if needs_care(after):
        why = "a Mauled mortal dies within minutes without care"
        events.append(event(Happening.REMINDER, "will probably pass out", "H4", why))
    return after, events


def needs_care(fighter: Fighter) -> bool:
    return fighter.kind is Kind.MORTAL and fighter.level is Level.MAULED and not fighter.dead


def land(
    fighters: Fighters, blows: Iterable[Blow], escapees: Iterable[str], house: HouseRules
) -> tuple[dict[str, Fighter], list[Event]]:
    """All blows land together (D7)."""
    totals = Counter[str]()
    for blow in blows:
        totals[blow.target] += blow.dealt
    after, events = {}, []
    for who, fighter in fighters.items():
        after[who], happened = hurt(fighter, totals[who], house)
        events += happened
    for who in escapees:
        after[who] = evolve(after[who], escaped=True)
    return after, events


def form_reminders(fighter: Fighter, opponents: Iterable[Fighter]) -> list[Event]:
    """What her form makes awkward (C6). These never block."""
    found = []
    tools = ", ".join(modifier.name for modifier in fighter.modifiers if modifier.needs_hands)
    if tools and fighter.form is Form.CRINOS:
        found.append((f"{fighter.name} is clumsy with {tools}", "Crinos cannot handle tools finely"))
    elif tools and not fighter.form.has_hands:
        found.append((f"{fighter.name} cannot hold {tools}", f"{fighter.form} has no hands"))
    if fighter.form is Form.CRINOS and fighter.present:
        humans = ", ".join(o.name for o in opponents if o.kind is Kind.MORTAL and o.able)
        if humans:
            found.append((f"{fighter.name} causes the Delirium", f"Crinos before humans: {humans}"))
    return [Event(Happening.REMINDER, fighter.id, text, (Reason("C6", why),)) for text, why in found]
