"""A round of a mob (M1 to M9)."""

from collections.abc import Mapping, Sequence

from attrs import evolve, field

from garou_desk.rules.cards.fighter import (
    Fighter,
    Fighters,
    Round,
    check_able,
    check_target,
    fall_short,
    form_reminders,
    strike,
)
from garou_desk.rules.cards.outcome import land
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.rules.house import HouseRules
from garou_desk.rules.moves import Move
from garou_desk.rules.reasons import Blow, Event, Happening, Override, Ruled, find_override

LEADER_SECONDS = 10


@frozen
class Side:
    """``move`` is None until the leader has chosen."""

    members: tuple[str, ...]
    leader: str = ""
    move: Move | None = None

    def led(self, fighters: Fighters) -> bool:
        return self.leader in self.members and fighters[self.leader].able

    def thrown(self, fighters: Fighters) -> Move | None:
        """A side with no leader throws DF (M7)."""
        return self.move or (None if self.led(fighters) else Move.DF)


@frozen
class Orders:
    """Each by attacker: whom she points at, the most she deals, and who takes her blow instead."""

    targets: Mapping[str, str] = field(factory=dict)
    pull_to: Mapping[str, int] = field(factory=dict)
    intercepts: Mapping[str, str] = field(factory=dict)


def first_leaders(first: Sequence[str], second: Sequence[str]) -> tuple[str, str]:
    """Whoever attacked or was attacked first leads, until the side names another (M1)."""
    return first[0], second[0]


def check_leader(fighter: Fighter) -> list[Fact]:
    return check_able(fighter, "cannot_lead", "M7")


def check(fighters: Fighters, sides: Sequence[Side], orders: Orders) -> list[Fact]:
    """Every rule that these moves and orders break."""
    problems = []
    for side, other in (sides, sides[::-1]):
        if not side.led(fighters) and side.move not in (None, Move.DF):
            problems.append(Fact("leaderless_move", "M7"))
        for who in side.members:
            if not (target := orders.targets.get(who)):
                continue
            problems += check_able(fighters[who], "cannot_strike", "M6") + check_target(fighters[target])
            if target not in other.members:
                problems.append(Fact("not_an_opponent", "M2", who=fighters[who].named))
            if (shield := orders.intercepts.get(who, target)) == target:
                continue
            problems += check_able(fighters[shield], "cannot_intercept", "M4")
            if shield not in other.members:
                problems.append(Fact("shield_on_wrong_side", "M4", who=fighters[shield].named))
            elif not other.led(fighters):
                problems.append(Fact("shield_leaderless", "M7", who=fighters[shield].named))
    for fighter in fighters.values():
        if any(modifier.played for modifier in fighter.modifiers):
            problems.append(Fact("cards_in_mob", "M3", who=fighter.named))
    return problems


def resolve(
    fighters: Fighters,
    sides: Sequence[Side],
    orders: Orders,
    house: HouseRules,
    overrides: Sequence[Override] = (),
) -> Round | None:
    """Play the round as ordered, or return None while a leader has yet to choose."""
    first, second = (side.thrown(fighters) for side in sides)
    if first is None or second is None:
        return None
    blows: list[Blow] = []
    events: list[Event] = []
    escapees: list[str] = []
    for side, other, throw in ((sides[0], sides[1], (first, second)), (sides[1], sides[0], (second, first))):
        aimed = []
        # DF from a side with no leader deals nothing; any other move there is the Storyteller's override.
        if throw[0] is not Move.RT and (side.led(fighters) or throw[0] is not Move.DF):
            for who in side.members:
                if target := orders.targets.get(who):
                    pull_to = orders.pull_to.get(who)
                    aimed.append(strike(fighters[who], fighters[target], throw, pull_to, overrides))
                    events += form_reminders(fighters[who], [fighters[target]])
        retreat = (
            _retreat(fighters, other, throw[0], aimed, house, overrides)
            if throw[1] is Move.RT and other.members
            else None
        )
        if retreat:
            events.insert(0, retreat)
        if retreat and retreat.kind is Happening.ESCAPE:
            escapees += [who for who in other.members if fighters[who].present]
            blows += [fall_short(blow, fighters, Fact("side_gets_away", "M8")) for blow in aimed]
        else:
            blows += [_intercepted(blow, fighters, orders) for blow in aimed]
    moves = {who: move for side, move in zip(sides, (first, second), strict=True) for who in side.members}
    played = land(fighters, blows, moves, escapees, house)
    return evolve(played, events=(*played.events, *events), over=bool(escapees))


def becomes_duel(remaining: int) -> bool:
    """Whether a departure that leaves this many on a side turns the mob into a duel (M9)."""
    return remaining == 1


def _intercepted(blow: Blow, fighters: Fighters, orders: Orders) -> Blow:
    shield = orders.intercepts.get(blow.attacker, blow.target)
    if shield == blow.target:
        return blow
    why = Fact("taken_for", "M4", who=fighters[blow.target].named)
    fact = Fact("intercepts", who=fighters[shield].named, attacker=fighters[blow.attacker].named)
    return evolve(blow, target=shield, fact=fact, reasons=(*blow.reasons, why))


def _retreat(
    fighters: Fighters,
    side: Side,
    against: Move,
    aimed: Sequence[Blow],
    house: HouseRules,
    overrides: Sequence[Override],
) -> Event:
    """Whether the side gets away (M8)."""
    leader = side.leader if side.led(fighters) else side.members[0]

    def races(by_leader: bool) -> dict[bool, list[Fact]]:
        """Each blow against the RT score that must meet it, by whether that is enough."""
        found: dict[bool, list[Fact]] = {True: [], False: []}
        for blow in aimed:
            runner = fighters[leader if by_leader else blow.target]
            speed, chaser = runner.read(Move.RT, against, fighters[blow.attacker])[0], fighters[blow.attacker].named
            if runner.able:
                enough = speed >= blow.score
                race = Fact(
                    "side_races",
                    "M8",
                    who=runner.named,
                    speed=speed,
                    enough=enough,
                    chaser=chaser,
                    amount=blow.score,
                )
                found[enough].append(race)
        return found

    by_leader = house.mob_retreat == "leader"
    run = races(by_leader)
    escapes = not run[False]
    reasons = run[escapes] or [Fact("both_retreat" if against is Move.RT else "unstoppable", "M8")]
    if escapes == bool(races(not by_leader)[False]):
        reasons.append(Fact("whose_retreat", "M8", leader=by_leader))
    if override := find_override(overrides, Ruled.ESCAPE, leader):
        escapes = bool(override.value)
        reasons.append(override.reason(Fact("an_escape", yes=escapes)))
    kind, what = (Happening.ESCAPE, "side_escapes") if escapes else (Happening.CAUGHT, "side_caught")
    return Event(kind, leader, Fact(what, who=fighters[leader].named), tuple(reasons))
