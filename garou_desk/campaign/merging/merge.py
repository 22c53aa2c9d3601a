"""Merging another copy into this one."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.history import Motion, Step
from garou_desk.campaign.marks import Sitting, next_step
from garou_desk.campaign.merging import twins
from garou_desk.campaign.merging.deletions import one_sided
from garou_desk.campaign.merging.fights import merged_fights
from garou_desk.campaign.merging.items import settle_items
from garou_desk.campaign.merging.lines import merged_lines
from garou_desk.campaign.merging.marking import marked
from garou_desk.campaign.merging.meeting import Meeting
from garou_desk.campaign.merging.origins import are_copies
from garou_desk.campaign.merging.questions import Answerer, Choice, Question
from garou_desk.campaign.merging.statuses import StatusMerge, plight
from garou_desk.campaign.merging.values import merged_record
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.records import Status
from garou_desk.campaign.references import repaired
from garou_desk.campaign.state import Campaign, Edit, Table
from garou_desk.campaign.world import World
from garou_desk.rules.cards.health import State
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen

# Every other table is merged record by record, so a new one needs nothing here.
_APART = (Table.SETTINGS, Table.STATUSES, Table.FIGHTS, Table.ROUNDS, Table.SITTINGS, Table.MARKS, Table.CHRONICLE)


@frozen
class Merged:
    """``campaign`` is ours with all of theirs, given these ``answers``. All three have one id for twins."""

    ours: Campaign
    theirs: Campaign
    campaign: Campaign
    answers: Sequence[tuple[Question, Choice]]


def merge(ours: Campaign, theirs: Campaign, answer: Answerer, world: World) -> Merged:
    """Raises Refusal for two campaigns that were never one."""
    if not are_copies(ours, theirs):
        raise Refusal(Fact("never_one", ours=ours.settings.name, theirs=theirs.settings.name))
    answers = []

    def noting(question: Question) -> Choice:
        answers.append((question, answer(question)))
        return answers[-1][1]

    sittings = dict(ours.sittings)
    sittings |= {key: each for key, each in theirs.sittings.items() if each.last >= sittings.get(key, each).last}
    by = next_step(sittings, world.new_id(), world.laptop, world.now())
    meeting = Meeting(*twins.united(ours, theirs, noting), noting, by)
    campaign, felled = _combined(meeting, sittings)
    draft = Draft(campaign, world, sitting=by.id)
    settle_items(draft, meeting)
    for who in felled:
        _fell(draft, who)
    _mend(draft, meeting)
    if change := draft.change():
        campaign = marked(campaign, Step(Motion.DO, change, evolve(by, last=by.last + 1))).applied(change.edits)
    return Merged(meeting.ours.campaign, meeting.theirs.campaign, campaign, answers)


def edits_between(old: Campaign, new: Campaign) -> Iterator[Edit]:
    """Lines that change their place are taken out, and added again."""
    if old.settings != new.settings:
        yield Edit(Table.SETTINGS, new.settings.id, old.settings, new.settings)
    for table in list(Table)[1:-1]:
        before, after = getattr(old, table), getattr(new, table)
        for key in {**before, **after} if before is not after else ():
            if before.get(key) is not after.get(key) and before.get(key) != after.get(key):
                yield Edit(table, key, before.get(key), after.get(key))
    start = old.chronicle.shared_start(new.chronicle)
    yield from (Edit(Table.CHRONICLE, line.id, line, None) for line in old.chronicle[start:])
    yield from (Edit(Table.CHRONICLE, line.id, None, line) for line in new.chronicle[start:])


def _combined(meeting: Meeting, sittings: dict[str, Sitting]) -> tuple[Campaign, list[str]]:
    """Both copies as one, and those whom the sum of their hurts has felled."""
    ours, theirs = meeting.ours.campaign, meeting.theirs.campaign
    fights, rounds = merged_fights(meeting)
    settled = {table: one_sided(meeting, table, fights) for table in (Table.CHARACTERS, Table.CARDS)}
    tables: dict[str, Any] = {"settings": merged_record(meeting, Table.SETTINGS, ours.settings.id)}
    for table in (each for each in Table if each not in _APART):
        records = {**getattr(ours, table), **settled.get(table, {})}
        for key in (key for key in meeting.differing(table) if key not in settled.get(table, ())):
            records[key] = merged_record(meeting, table, key)
        tables[table.value] = {key: record for key, record in records.items() if record}
    merged = evolve(ours, fights=fights, rounds=rounds, **tables)
    statuses, felled = dict(ours.statuses), []
    for who in meeting.differing(Table.STATUSES):
        hers = StatusMerge(meeting, merged, who)
        statuses[who] = hers.status()
        if statuses[who] == Status(id=who):
            del statuses[who]
        felled += [who] if hers.felled else []
    start = ours.chronicle.shared_start(theirs.chronicle)
    chronicle = ours.chronicle.with_tail(start, merged_lines(meeting, start, sittings))
    if meeting.signed:
        sittings = {**sittings, meeting.by.id: meeting.by}
    return evolve(merged, statuses=statuses, chronicle=chronicle, sittings=sittings, marks=meeting.marks), felled


def _fell(draft: Draft, who: str) -> None:
    named, why = draft.campaign.named(who), Fact("hurt_on_both")
    if plight(draft.campaign.characters[who], draft.campaign.status(who)) is State.DEAD:
        draft.set_status(who, dead=True, frenzy=None)
        draft.log(Entry.DEATH, Fact("dies", who=named), why, public=True)
    else:
        draft.log(Entry.FALL, Fact("falls", who=named), why, public=True)


def _mend(draft: Draft, meeting: Meeting) -> None:
    """One copy may have deleted what the other names, or felled someone in the other's fight."""
    draft.adopt(list(edits_between(draft.campaign, repaired(draft.campaign)[0])))
    for fight in list(draft.campaign.fights.values()):
        source, now = meeting.standing.get(fight.id, meeting.ours).campaign, draft.campaign
        changed = any(
            (source.characters.get(who), source.status(who)) != (now.characters[who], now.status(who))
            for who in fight.members
        )
        if not fight.over and (changed or source.cards != now.cards or source.settings != now.settings):
            draft.put(kind_of(fight).tidied(draft, fight))
