"""What the rounds of every kind of fight share: entering, objecting, logging and moving on."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign import secrets
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.commands.effects import end_hiding, keep_landings
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Fight, Phase
from garou_desk.campaign.state import Campaign, F
from garou_desk.rules.beads.fighter import Fighter as BeadFighter
from garou_desk.rules.cards.fighter import Fighters
from garou_desk.rules.cards.health import State
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.rules.landing import Landing
from garou_desk.rules.reasons import Blow, Event, Happening
from garou_desk.rules.traits import check_going_on

_ENTRIES = {
    Happening.LEVEL: Entry.LEVEL,
    Happening.FALL: Entry.FALL,
    Happening.DEATH: Entry.DEATH,
    Happening.REMINDER: Entry.REMINDER,
}


def fetch(draft: Draft, key: str, record: type[F], label: Fact, merge: str = "") -> F:
    """The fight that a command is about. It also names the undo step."""
    if (fight := draft.campaign.fight(key, record)) is None:
        raise Refusal(Fact("fight_gone"))
    draft.describe(label, fight, merge and f"{key}:{fight.round}:{merge}")
    return fight


def fetch_to_resolve(draft: Draft, key: str, record: type[F], rule: str, label: str = "do_resolve") -> F:
    """The fight whose round is to be played. ``rule`` is what forbids that once it is over."""
    return resumed(draft, fetch(draft, key, record, Fact(label, number=draft.campaign.fights[key].round)), rule)


def resumed(draft: Draft, fight: F, rule: str) -> F:
    """The fight, taken up again if it was over and the Storyteller overrides that."""
    draft.refuse(check_going_on(fight.named, fight.over, rule))
    return evolve(fight, over=False) if fight.over else fight


def in_phase(draft: Draft, fight: F, phase: Phase) -> F:
    return fight if fight.phase is phase else evolve(fight, phase=phase, since=draft.world.now())


def store_entry(draft: Draft, old: F, new: F, problems: Callable[[Campaign, F], list[Fact]]) -> None:
    """Store an entry, unless it breaks a rule that the round did not break before."""
    found = problems(draft.campaign, new)
    known = problems(draft.campaign, old) if found else []
    fresh = [problem for problem in found if problem not in known and not is_waived(old, problem)]
    draft.refuse(fresh)
    draft.put(evolve(new, waived=(*new.waived, *fresh)))


def refuse_unless_waived(draft: Draft, fight: Fight, problems: Iterable[Fact]) -> None:
    draft.refuse(problem for problem in problems if not is_waived(fight, problem))


def is_waived(fight: Fight, problem: Fact) -> bool:
    """Whether the Storyteller has overridden this problem already in this round."""
    # Format 1 kept a waiver as a sentence, of which only the rule can still be matched.
    return any(each == problem or (each.what == "text" and each.rule == problem.rule) for each in fight.waived)


def log_results(draft: Draft, blows: Sequence[Blow], events: Sequence[Event]) -> None:
    for blow in blows:
        who = (blow.attacker, blow.target)
        draft.log(Entry.BLOW, blow.fact, *blow.reasons, who=who, public=True, amount=blow.dealt)
    end_hiding(draft, (blow.attacker for blow in blows))
    for event in events:
        public = event.kind not in (Happening.REMINDER, Happening.EFFECT, Happening.COST)
        kind = _ENTRIES.get(event.kind, Entry.EVENT)
        draft.log(kind, event.fact, *event.reasons, who=(event.who, event.other), public=public)


def keep_damage(draft: Draft, before: Fighters, after: Fighters) -> None:
    """Wounds stay with the character, whatever becomes of the fight."""
    for who, fighter in after.items():
        if (fighter.damage, fighter.dead) != (before[who].damage, before[who].dead):
            dead = fighter.state is State.DEAD
            frenzy = None if dead else draft.campaign.status(who).frenzy
            draft.set_status(who, damage=fighter.damage, dead=dead, frenzy=frenzy)


def keep_wounds(draft: Draft, before: BeadFighter, after: BeadFighter) -> None:
    """The same, under the bead rules."""
    status = draft.campaign.status(after.id)
    draft.set_status(
        after.id,
        wounds=after.wounds,
        aggravated=after.aggravated,
        free_levels_lost=status.free_levels_lost + before.free_levels - after.free_levels,
        dead=not after.alive,
        frenzy=status.frenzy if after.alive else None,
    )


def next_round(draft: Draft, fight: F, phase: Phase, landed: Sequence[Landing] = (), **changes: Any) -> F:
    """The fight as the next round finds it. Call this once the round's lines are logged, with its effects."""
    draft.played = fight
    for who in fight.remaining:
        conditions.count_round(draft, who, fight.id, renewed=[each.origin for each in landed if each.bearer == who])
    keep_landings(draft, landed)
    return evolve(
        fight,
        hurt_elsewhere=(),
        left_over={},
        round=fight.round + 1,
        phase=phase,
        since=draft.world.now(),
        overrides=(),
        waived=(),
        chosen={},
        last_lines=draft.logged(),
        **changes,
    )


def log_milestone(draft: Draft, fight: Fight, fact: Fact, *reasons: Fact) -> str:
    """A fight's start, end or turn. Its hidden foes are left off the line, so that players may read it."""
    seen = secrets.seen(draft.campaign, fight.members)
    return draft.log(Entry.FIGHT, fact, *reasons, who=seen, public=bool(seen))
