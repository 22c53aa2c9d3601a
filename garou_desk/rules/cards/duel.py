"""A round of a duel (D1 to D9)."""

from collections.abc import Mapping, Sequence

from attrs import evolve, field, validators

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
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.house import HouseRules
from garou_desk.rules.limits import MAX_HEALTH, whole
from garou_desk.rules.moves import Move
from garou_desk.rules.reasons import Blow, Event, Happening, Override, Ruled, find_override

JOIN_SECONDS = 5
DECIDE_SECONDS = 30
STEPS = 3


@frozen
class Declaration:
    move: Move
    targets: tuple[str, ...] = ()
    pull_to: int | None = field(default=None, validator=validators.optional(whole(0, MAX_HEALTH)))


Declarations = Mapping[str, Declaration]


def check_entry(who: Named, counting: bool, rule: str) -> list[Fact]:
    """Bystanders may join a duel (D1) or a mob (M1) only during the count."""
    return [] if counting else [Fact("count_over", rule, who=who)]


def check_leaving(who: Named) -> list[Fact]:
    """Nobody walks out of a duel."""
    return [Fact("must_retreat", "D6", who=who)]


def check_agreement(sizes: Sequence[int], agreed: bool) -> list[Fact]:
    """``sizes`` is how many are on each side."""
    return [] if agreed or min(sizes) <= 1 else [Fact("needs_agreement", "D1")]


def check(fighters: Fighters, declared: Declarations) -> list[Fact]:
    """Every rule that these declarations break."""
    problems = []
    for who, fighter in fighters.items():
        if not (declaration := declared.get(who)):
            continue
        problems += check_able(fighter, "cannot_act", "D6" if fighter.escaped else "M6")
        targets = _targets(who, declaration)
        if declaration.move is Move.RT and targets:
            problems.append(Fact("retreat_has_target", "D3", who=fighter.named))
        if len(targets) > 1 and not fighter.has_group_card:
            problems.append(Fact("needs_group_card", "D3", who=fighter.named))
        for target in targets:
            problems += check_target(fighters[target])
        problems += [problem for problem in _check_aims(fighter, fighters) if problem not in problems]
    return problems


def _check_aims(fighter: Fighter, fighters: Fighters) -> list[Fact]:
    """A card is aimed as a blow is, except that she may aim it at herself (E1)."""
    problems = []
    for use in fighter.uses:
        if len(use.targets) > 1 and not fighter.has_group_card:
            problems.append(Fact("needs_group_card", "D3", who=fighter.named))
        problems += [problem for target in use.targets for problem in check_target(fighters[target])]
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
    # Using a card keeps a fight going (E1).
    over = not blows and not any(fighters[who].uses for who in declared)
    events = []
    for who, fighter in fighters.items():
        if who in declared and declared[who].move is Move.RT:
            event, blows = _retreat(fighter, blows, fighters, declared, house, overrides)
            events.append(event)
    moves = {who: declaration.move for who, declaration in declared.items()}
    played = land(fighters, blows, moves, [e.who for e in events if e.kind is Happening.ESCAPE], house)
    return evolve(played, events=(*events, *played.events, *reminders), over=over)


def is_deserted(fighters: Fighters, side: Sequence[str]) -> bool:
    """Whether nobody on this side can be targeted any more (D3)."""
    return not any(fighters[who].present for who in side)


def ends_by_escape(played: Round, sides: Sequence[Sequence[str]]) -> bool:
    """Whether this round's escapes leave a side deserted, so that the next could only be empty (D9).

    Those who stay may have turned on each other, and then they fight on.
    """
    escapees = {event.who for event in played.events if event.kind is Happening.ESCAPE}
    if any(played.after[blow.attacker].fighting and played.after[blow.target].present for blow in played.blows):
        return False
    return any(not escapees.isdisjoint(side) and is_deserted(played.after, side) for side in sides)


def _targets(who: str, declaration: Declaration) -> list[str]:
    # Pointing at yourself means no target (D3).
    return [target for target in dict.fromkeys(declaration.targets) if target != who]


def _row(attacker: Fighter, target: Fighter, answer: Declaration | None) -> tuple[Move, Fact | None]:
    """The row that the attacker reads (D4)."""
    if answer and (answer.move is Move.RT or attacker.id in answer.targets):
        return answer.move, None
    doing = Fact("busy_elsewhere") if answer and _targets(target.id, answer) else target.plight or Fact("idle")
    return Move.DF, Fact("reads_df", "D4", who=target.named, doing=doing)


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
        speed, how = runner.read(Move.RT, declared[blow.attacker].move, fighters[blow.attacker])
        # A retreat compares scores alone, without Damage or Toughness (E7).
        limit = declared[blow.attacker].pull_to
        pulled = blow.score if limit is None else min(blow.score, limit)
        needed = pulled if house.retreat_against == "pulled" else blow.score
        blocked = speed < needed
        if blocked:
            blockers.add(blow.attacker)
        # The house rule decides when her speed lies between the pulled score and the full one.
        by_house_rule = pulled <= speed < blow.score
        what, chaser = "outrun_by" if blocked else "outruns", fighters[blow.attacker].named
        reasons += [*how, Fact(what, "D6", speed=speed, who=chaser, amount=needed, house=by_house_rule)]
    escapes = not blockers
    if not aimed:
        reasons.append(Fact("nobody_attacks", "D6"))
    if override := find_override(overrides, Ruled.ESCAPE, runner.id):
        escapes = bool(override.value)
        blockers = {blow.attacker for blow in aimed}
        reasons.append(override.reason(Fact("an_escape", yes=escapes)))

    def landed(blow: Blow) -> Blow:
        if blow.target != runner.id:
            return blow
        if escapes:
            return fall_short(blow, fighters, Fact("retreat_succeeds", "D6"))
        if house.failed_retreat == "faster" and blow.attacker not in blockers:
            return fall_short(blow, fighters, Fact("only_faster_blows", "D6"))
        return blow

    kind, what = (Happening.ESCAPE, "escapes") if escapes else (Happening.CAUGHT, "caught")
    return Event(kind, runner.id, Fact(what, who=runner.named), tuple(reasons)), [landed(b) for b in blows]
