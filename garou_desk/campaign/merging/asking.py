"""A merge's question as it is put to the Storyteller."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from garou_desk.campaign.looks import Picture
from garou_desk.campaign.merging.counters import HURT
from garou_desk.campaign.merging.fights import Version
from garou_desk.campaign.merging.laptops import laptop_names
from garou_desk.campaign.merging.meeting import Copy
from garou_desk.campaign.merging.merge import Merged
from garou_desk.campaign.merging.naming import Naming
from garou_desk.campaign.merging.parts import EXISTS, keys_of
from garou_desk.campaign.merging.questions import SIDES, Choice, Doubt, Question
from garou_desk.campaign.records import Card, Character
from garou_desk.campaign.state import Table
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen


@frozen
class Option:
    """``title`` says whose it is, and ``value`` what would stand."""

    choice: Choice
    title: Fact
    value: Fact
    picture: Picture | None = None


@frozen
class Asked:
    question: Question
    fact: Fact
    options: tuple[Option, ...]


def asked(question: Question, merged: Merged, sides: tuple[str, str]) -> Asked:
    """``sides`` is what to call each copy, where it is not known which laptop made its value."""
    naming = Naming((merged.ours, merged.theirs, merged.campaign))
    if question.doubt is Doubt.TWINS:
        return _twins(question, naming)
    names, sittings = laptop_names(merged.campaign), merged.campaign.sittings
    here, there = (names.get(sittings[key].laptop.id, "") if key in sittings else "" for key in question.makers)
    titles = Fact("side_ours", laptop=here or sides[0]), Fact("side_theirs", laptop=there or sides[1])
    values = [_value(question, each, naming) for each in (question.ours, question.theirs)]
    if question.doubt is Doubt.DELETION:
        holder = Copy(merged.ours, merged.theirs) if question.ours else Copy(merged.theirs, merged.ours)
        values[not question.ours] = Fact("value_kept", changed=_changed(holder, question, naming))
    pictures = (each if isinstance(each, Picture) else None for each in (question.ours, question.theirs))
    options = [Option(*each) for each in zip(SIDES, titles, values, pictures, strict=True)]
    if question.doubt is Doubt.LOST:
        options.append(Option(Choice.BOTH, Fact("side_neither"), Fact("value_not_held")))
    elif Choice.BOTH in question.choices:
        both = question.both or [*question.ours, *question.theirs]
        options.append(Option(Choice.BOTH, Fact("side_both"), _value(question, both, naming)))
    return Asked(question, _fact(question, naming), tuple(options))


def _fact(question: Question, naming: Naming) -> Fact:
    if question.doubt is Doubt.FIGHT:
        return Fact("ask_fight", name=_fight_name(question, naming))
    subject = naming.subject(question.table, question.key)
    match question.doubt:
        case Doubt.DELETION:
            return Fact("ask_deletion", subject=subject)
        case Doubt.THEME:
            return Fact("ask_theme")
        case Doubt.COUNT:
            return Fact("ask_count", subject=subject)
        case Doubt.SUM:
            return Fact("ask_sum", subject=subject, both=_counts(question.both, naming), fells=question.path in HURT)
        case Doubt.ITEM:
            return Fact("ask_item", subject=subject)
        case Doubt.LOST:
            return Fact("ask_lost", subject=subject)
    return Fact("ask_value", subject=subject, part=naming.part(question.path) if question.path else ())


def _value(question: Question, value: Any, naming: Naming) -> Fact:
    match question.doubt:
        case Doubt.FIGHT:
            return _version(value, naming)
        case Doubt.DELETION:
            return Fact("value_deleted")
        case Doubt.COUNT | Doubt.SUM:
            return _counts(value, naming)
        case Doubt.ITEM | Doubt.LOST:
            return Fact("value_held", who=tuple(map(naming.name, value)))
    # An entry of a plain list is there or not, and has no value besides.
    if question.path and keys_of(question.path)[-1] in (question.ours, question.theirs):
        return Fact("value_flag", on=value is not None)
    return naming.value(value)


def _changed(holder: Copy, question: Question, naming: Naming) -> tuple[Fact, ...]:
    """What was changed in the record, or by play, that the copy which deleted it has not heard of."""
    paths = []
    for table in (question.table, Table.STATUSES):
        marks = holder.marks(table, question.key)
        paths += [path for path, steps in marks.parts.items() if any(holder.is_news(*step) for step in steps.items())]
        for path, tally in marks.tallies.items():
            if any(holder.is_news(hand, step) for hand, (step, _) in tally.added.items()):
                paths.append(path)
    parts = (naming.part(path, depth=2) for path in paths if path not in ("", EXISTS))
    return tuple(dict.fromkeys(Fact("part_whole", part=part) for part in parts))


def _counts(counts: Mapping[str, int], naming: Naming) -> Fact:
    told = {path: amount for path, amount in counts.items() if amount} or counts
    return naming.value(tuple(naming.count(path, amount) for path, amount in told.items()))


def _version(version: Version, naming: Naming) -> Fact:
    by_whom: dict[str, dict[str, int]] = {}
    for (who, path), amount in version.sums().items():
        by_whom.setdefault(who, {})[path] = amount
    results = tuple(Fact("result_of", who=naming.name(who), counts=_counts(c, naming)) for who, c in by_whom.items())
    if version.fight is None:
        return Fact("fight_closed", results=results)
    return Fact("fight_stands_at", over=version.fight.over, round=version.fight.round, results=results)


def _fight_name(question: Question, naming: Naming) -> str:
    if fight := question.ours.fight or question.theirs.fight:
        return str(fight.name)
    lines = (line for campaign in naming.copies for line in reversed(campaign.chronicle))
    return next((line.fight_name for line in lines if line.fight == question.key), "")


def _twins(question: Question, naming: Naming) -> Asked:
    card = question.table is Table.CARDS
    ours, theirs = (_sketch(each, naming) for each in (question.ours, question.theirs))
    alike = evolve(question.ours, id=question.theirs.id) == question.theirs
    one = Option(Choice.ONE, Fact("twins_one", card=card), Fact("twins_joined", alike=alike))
    two = Option(Choice.TWO, Fact("twins_two", card=card), Fact("twins_apart", ours=ours, theirs=theirs))
    return Asked(question, Fact("ask_twins", name=question.ours.name), (one, two))


def _sketch(record: Character | Card, naming: Naming) -> Fact:
    """Enough to tell who or what it is."""
    if isinstance(record, Card):
        return naming.value((record.kind, record.text))
    return naming.value(tuple(filter(None, (record.kind, record.tribe, record.pack, record.player))))
