"""A round of a duel (D1 to D9)."""

from collections.abc import Mapping, Sequence

from attrs import field, frozen, validators

from garou_desk.rules.cards.fighter import (
    Fighter,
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
from garou_desk.rules.limits import MAX_HEALTH, whole
from garou_desk.rules.reasons import Blow, Event, Happening, Override, Reason, Ruled, find_override

JOIN_SECONDS = 5
DECIDE_SECONDS = 30
STEPS = 3


@frozen
class Declaration:
    move: Move
    targets: tuple[str, ...] = ()
    pull_to: int | None = field(default=None, validator=validators.optional(whole(0, MAX_HEALTH)))


Declarations = Mapping[str, Declaration]


def check_entry(name: str, counting: bool, rule: str = "D1") -> list[Illegal]:
    return [] if counting else [Illegal(rule, f"The count is over, so {name} cannot enter the fight.")]


def check_agreement(sides: Sequence[Sequence[str]], agreed: bool) -> list[Illegal]:
    if agreed or min(map(len, sides)) <= 1:
        return []
    return [Illegal("D1", "Groups may duel each other only if everyone agrees; otherwise it is a mob.")]


def check(fighters: Fighters, declared: Declarations) -> list[Illegal]:
    problems = []
    for who, fighter in fighters.items():
        if not (declaration := declared.get(who)):
            continue
        problems += check_able(fighter, "act", "D6" if fighter.escaped else "M6")
        targets = _targets(who, declaration)
        if declaration.move is Move.RT and targets:
            problems.append(Illegal("D3", f"{fighter.name} retreats, and RT has no target."))
        if len(targets) > 1 and not fighter.has_group_card:
            problems.append(Illegal("D3", f"{fighter.name} needs a group card in play for several targets."))
        for target in targets:
            problems += check_target(fighters[target])
    return problems


def resolve(fighters: Fighters, declared: Declarations, house: HouseRules, overrides: Sequence[Override] = ()) -> Round:
    """Play the round as declared. It is for ``check`` to object, since the Storyteller may overrule that."""
    blows, reminders = [], []
    for who, fighter in fighters.items():
        declaration = declared.get(who)
        if not declaration or declaration.move is Move.RT:
            continue
        targets = [fighters[target] for target in _targets(who, declaration)]
        for target in targets:
            row, because = _row(fighter, target, declared.get(target.id))
            blows.append(strike(fighter, target, (declaration.move, row), declaration.pull_to, overrides, because))
        reminders += form_reminders(fighter, targets)
    over = not blows
    events = []
    for who, fighter in fighters.items():
        if who in declared and declared[who].move is Move.RT:
            event, blows = _retreat(fighter, blows, fighters, declared, house, overrides)
            events.append(event)
    after, injuries = land(fighters, blows, [e.who for e in events if e.kind is Happening.ESCAPE], house)
    return Round(tuple(blows), (*events, *injuries, *reminders), after, over)


def _targets(who: str, declaration: Declaration) -> list[str]:
    # Pointing at yourself means no target (D3).
    return [target for target in dict.fromkeys(declaration.targets) if target != who]


def _row(attacker: Fighter, target: Fighter, answer: Declaration | None) -> tuple[Move, Reason | None]:
    """The row that the attacker reads (D4)."""
    if answer and (answer.move is Move.RT or attacker.id in answer.targets):
        return answer.move, None
    doing = "attacking someone else" if answer and _targets(target.id, answer) else target.plight or "idle"
    return Move.DF, Reason("D4", f"DF because {target.name} is {doing}")


def _retreat(
    runner: Fighter,
    blows: list[Blow],
    fighters: Fighters,
    declared: Declarations,
    house: HouseRules,
    overrides: Sequence[Override],
) -> tuple[Event, list[Blow]]:
    """Settle one retreat (D6), and return the blows as they then land."""
    aimed = [blow for blow in blows if blow.target == runner.id]
    reasons, blockers = [], set()
    for blow in aimed:
        speed, how = runner.read(Move.RT, declared[blow.attacker].move)
        needed = blow.dealt if house.retreat_against == "pulled" else blow.score
        blocked = speed < needed
        if blocked:
            blockers.add(blow.attacker)
        verdict = f"{speed} {'is short of' if blocked else 'is enough for'} {fighters[blow.attacker].name}'s {needed}"
        if not blocked and speed < blow.score:
            verdict += " as pulled (house rule)"
        elif blocked and speed >= blow.dealt:
            verdict += " in full, pulled or not (house rule)"
        reasons += [*how, Reason("D6", verdict)]
    escapes = not blockers
    if not aimed:
        reasons.append(Reason("D6", "nobody attacks"))
    if override := find_override(overrides, Ruled.ESCAPE, runner.id):
        escapes = bool(override.value)
        blockers = {blow.attacker for blow in aimed}
        reasons.append(override.reason("an escape" if escapes else "no escape"))

    def landed(blow: Blow) -> Blow:
        if blow.target != runner.id:
            return blow
        if escapes:
            return fall_short(blow, fighters, Reason("D6", "the retreat succeeds"))
        if house.failed_retreat == "faster" and blow.attacker not in blockers:
            return fall_short(blow, fighters, Reason("D6", "only faster blows land (house rule)"))
        return blow

    kind, text = (Happening.ESCAPE, "escapes") if escapes else (Happening.CAUGHT, "fails to escape")
    return Event(kind, runner.id, f"{runner.name} {text}", tuple(reasons)), [landed(b) for b in blows]
