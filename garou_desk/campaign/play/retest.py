"""Burning a skill to throw again (S1, S2)."""

from attrs import evolve, fields

from garou_desk.campaign.chronicle import Entry, Struck
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import AnyFight, Challenge, Duel, Phase, Replay
from garou_desk.campaign.play import challenge, duel
from garou_desk.campaign.records import Status
from garou_desk.rules.cards.challenge import check_burn
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.reasons import Reason


def can_retest(fight: AnyFight) -> bool:
    if isinstance(fight, Duel):
        return fight.replay is not None
    return isinstance(fight, Challenge) and bool(fight.throws and fight.last_lines)


def retest(draft: Draft, key: str, who: str, skill: str) -> None:
    """Take back the last throw or duel round wholly. Its lines stay in the chronicle, struck out."""
    campaign = draft.campaign
    fight, character = campaign.fights[key], campaign.characters[who]
    if not can_retest(fight):
        raise Refusal("There is no result to retest: a retest follows a throw or a duel round (S1).")
    text = f"{character.name} burns {skill} for a retest"
    draft.describe(text, evolve(fight, round=fight.round - 1))
    burned = campaign.status(who).burned
    draft.refuse(check_burn(character.name, skill, character.skills, burned))
    draft.strike(fight.last_lines, Struck.RETESTED)
    fight = evolve(fight, round=fight.round - 1, phase=Phase.DECIDE, since=draft.world.now(), over=False)
    fight = evolve(fight, overrides=(), waived=(), last_lines=(), last_moves={})
    if isinstance(fight, Duel) and (replay := fight.replay):
        _restore(draft, replay)
        fight = evolve(fight, declared={}, replay=None, gone=replay.gone, aims=replay.aims, in_play=replay.in_play)
        draft.put(duel.committed(draft, fight))
    elif isinstance(fight, Challenge):
        draft.put(challenge.committed(draft, evolve(fight, moves={}, throws=fight.throws[:-1])))
    draft.set_status(who, burned={**burned, skill.casefold(): burned.get(skill.casefold(), 0) + 1})
    draft.log(Entry.EVENT, text, [who], [Reason("S1", "the new result replaces the old")], public=True)


def _restore(draft: Draft, replay: Replay) -> None:
    """Put back what the round changed and nothing else, so a change of form since then stays."""
    for who, before in replay.before.items():
        after, now = replay.after[who], draft.campaign.status(who)
        changed = [f.name for f in fields(Status) if getattr(before, f.name) != getattr(after, f.name)]
        if any(getattr(now, name) != getattr(after, name) for name in changed):
            name = draft.campaign.name(who)
            draft.refuse([Illegal("S1", f"{name} has changed since that round, and a retest would undo it.")])
        draft.set_status(who, **{name: getattr(before, name) for name in changed})
