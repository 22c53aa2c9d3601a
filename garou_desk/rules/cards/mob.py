"""A round of a mob (M1 to M9)."""

from collections.abc import Mapping, Sequence

from attrs import evolve, field, frozen

from garou_desk.rules.cards.fighter import (
    Fighters,
    Round,
    check_able,
    check_target,
    fall_short,
    form_reminders,
    land,
    strike,
)
from garou_desk.rules.cards.grid import Move
from garou_desk.rules.errors import Illegal
from garou_desk.rules.house import HouseRules
from garou_desk.rules.reasons import Blow, Event, Happening, Override, Reason, Ruled, find_override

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


def check(fighters: Fighters, sides: Sequence[Side], orders: Orders) -> list[Illegal]:
    problems = []
    for side, other in (sides, sides[::-1]):
        if not side.led(fighters) and side.move not in (None, Move.DF):
            problems.append(Illegal("M7", "A side with no leader can only throw DF. Name a leader first."))
        for who in side.members:
            if not (target := orders.targets.get(who)):
                continue
            problems += check_able(fighters[who], "strike", "M6") + check_target(fighters[target])
            if target not in other.members:
                problems.append(Illegal("M2", f"{fighters[who].name} can only point at an opponent."))
            if (shield := orders.intercepts.get(who, target)) == target:
                continue
            name = fighters[shield].name
            problems += check_able(fighters[shield], "intercept", "M4")
            if shield not in other.members:
                problems.append(Illegal("M4", f"{name} is not on the target's side, and cannot intercept."))
            elif not other.led(fighters):
                problems.append(Illegal("M7", f"{name}'s side has no leader, and cannot intercept."))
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
            blows += [fall_short(blow, fighters, Reason("M8", "the side gets away")) for blow in aimed]
        else:
            blows += [_intercepted(blow, fighters, orders) for blow in aimed]
    after, injuries = land(fighters, blows, escapees, house)
    return Round(tuple(blows), (*injuries, *events), after, over=bool(escapees))


def becomes_duel(remaining: int) -> bool:
    """Whether a departure that leaves this many on a side turns the mob into a duel (M9)."""
    return remaining == 1


def _intercepted(blow: Blow, fighters: Fighters, orders: Orders) -> Blow:
    shield = orders.intercepts.get(blow.attacker, blow.target)
    if shield == blow.target:
        return blow
    why = Reason("M4", f"taken for {fighters[blow.target].name}")
    text = f"{fighters[shield].name} intercepts {fighters[blow.attacker].name}"
    return evolve(blow, target=shield, text=text, reasons=(*blow.reasons, why))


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

    def races(by_leader: bool) -> dict[bool, list[Reason]]:
        """Each blow against the RT score that must meet it, by whether that is enough."""
        found: dict[bool, list[Reason]] = {True: [], False: []}
        for blow in aimed:
            runner = fighters[leader if by_leader else blow.target]
            speed, chaser = runner.read(Move.RT, against)[0], fighters[blow.attacker].name
            if runner.able:
                verb = "is enough for" if speed >= blow.score else "is short of"
                found[speed >= blow.score].append(
                    Reason("M8", f"{runner.name}'s RT {speed} {verb} {chaser}'s {blow.score}")
                )
        return found

    by_leader = house.mob_retreat == "leader"
    run = races(by_leader)
    escapes = not run[False]
    reasons = run[escapes] or [Reason("M8", "both sides retreat" if against is Move.RT else "no blow can stop it")]
    if escapes == bool(races(not by_leader)[False]):
        whose = "the leader's" if by_leader else "everyone's"
        reasons.append(Reason("M8", f"{whose} RT score decides (house rule)"))
    if override := find_override(overrides, Ruled.ESCAPE, leader):
        escapes = bool(override.value)
        reasons.append(override.reason("an escape" if escapes else "no escape"))
    kind, text = (Happening.ESCAPE, "has a Fair Escape") if escapes else (Happening.CAUGHT, "fails to escape")
    return Event(kind, leader, f"{fighters[leader].name}'s side {text}", tuple(reasons))
