"""What the rounds of every kind of fight share: entering, objecting, logging and moving on."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from attrs import evolve

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import BeadFight, Challenge, Duel, Fight, Mob, Narration, Phase
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.fighter import Fighters
from garou_desk.rules.cards.health import State
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.reasons import Blow, Event, Happening, Reason

F = TypeVar("F", Duel, Mob, Challenge, Narration, BeadFight)

_ENTRIES = {Happening.FALL: Entry.FALL, Happening.DEATH: Entry.DEATH, Happening.REMINDER: Entry.REMINDER}


def fetch(draft: Draft, key: str, kind: type[F], label: str, merge: str = "") -> F:
    """The fight that a command is about. It also names the undo step."""
    fight = draft.campaign.fights.get(key)
    if not isinstance(fight, kind):
        raise Refusal("That fight has been closed, or has turned into another kind.")
    draft.describe(label, fight, merge and f"{key}:{fight.round}:{merge}")
    return fight


def ongoing(draft: Draft, fight: F, rule: str) -> F:
    """The fight, taken up again if it was over and the Storyteller overrides that."""
    if fight.over:
        draft.refuse([Illegal(rule, f"{fight.name} is over.")])
    return evolve(fight, over=False)


def in_phase(draft: Draft, fight: F, phase: Phase) -> F:
    return fight if fight.phase is phase else evolve(fight, phase=phase, since=draft.world.now())


def amend(draft: Draft, old: F, new: F, problems: Callable[[Campaign, F], list[Illegal]]) -> None:
    """Store an entry, unless it breaks a rule that the round did not break before."""
    found = problems(draft.campaign, new)
    known = {str(problem) for problem in problems(draft.campaign, old)}.union(old.waived) if found else ()
    fresh: list[Illegal] = [problem for problem in found if str(problem) not in known]
    draft.refuse(fresh)
    draft.put(evolve(new, waived=(*new.waived, *map(str, fresh))))


def insist(draft: Draft, fight: F, problems: Iterable[Illegal]) -> None:
    """Refuse to resolve while a problem stands that the Storyteller has not overridden."""
    draft.refuse(problem for problem in problems if str(problem) not in fight.waived)


def log_results(draft: Draft, blows: Sequence[Blow], events: Sequence[Event]) -> None:
    for blow in blows:
        who = (blow.attacker, blow.target)
        draft.log(Entry.BLOW, blow.text, who, blow.reasons, public=True, amount=blow.dealt)
    for event in events:
        public = event.kind is not Happening.REMINDER
        kind = _ENTRIES.get(event.kind, Entry.EVENT)
        draft.log(kind, event.text, (event.who, event.other), event.reasons, public=public)


def keep_damage(draft: Draft, before: Fighters, after: Fighters) -> None:
    """Wounds stay with the character, whatever becomes of the fight."""
    for who, fighter in after.items():
        if (fighter.damage, fighter.dead) != (before[who].damage, before[who].dead):
            dead = fighter.state is State.DEAD
            frenzy = None if dead else draft.campaign.status(who).frenzy
            draft.set_status(who, damage=fighter.damage, dead=dead, frenzy=frenzy)


def next_round(draft: Draft, fight: F, phase: Phase, **changes: Any) -> F:
    """The fight as the next round finds it. Call this once the round's lines are logged."""
    for who in fight.remaining:
        conditions.tick(draft, who)
    return evolve(
        fight,
        round=fight.round + 1,
        phase=phase,
        since=draft.world.now(),
        overrides=(),
        waived=(),
        last_lines=draft.logged(),
        **changes,
    )


def log_milestone(draft: Draft, fight: Fight, text: str, reasons: Sequence[Reason] = ()) -> str:
    """A fight's start, end or turn. Its hidden foes are left off the line, so that players may read it."""
    seen = [who for who in fight.members if not draft.campaign.characters[who].hidden]
    return draft.log(Entry.FIGHT, text, seen, reasons, public=True)
