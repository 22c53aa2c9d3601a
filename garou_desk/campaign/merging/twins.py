"""A name that was added on both sides. If it is one character or card, both copies call it by the lower id."""

import re
from collections.abc import Mapping
from typing import Any

import attrs

from garou_desk.campaign.marks import Marks, marks_key
from garou_desk.campaign.merging.questions import Answerer, Choice, Doubt, Question
from garou_desk.campaign.records import Card, Character
from garou_desk.campaign.state import Campaign, Table
from garou_desk.rules.facts import Fact
from garou_desk.rules.spelling import folded

# By table and id, the id that it has taken.
Aliases = dict[tuple[Table, str], str]
_TABLES = (Table.CHARACTERS, Table.CARDS)
# Some ids, and the paths of marks, are made of several ids.
_ID = re.compile("[^/:]+")
_WORDS = ("name", "text", "reason", "description", "notes")


def united(ours: Campaign, theirs: Campaign, answer: Answerer) -> tuple[Campaign, Campaign]:
    """Both copies, with one id for all that an earlier merge, or this one, has found to be one."""
    both = (ours, theirs)
    known = {key: other for each in both for key, other in _aliases(each).items()}
    # Someone may have said since that they are two.
    known = {key: other for key, other in known.items() if not any(_has(each, key, other) for each in both)}
    ours, theirs = _renamed(ours, known, theirs), _renamed(theirs, known, ours)
    found: Aliases = {}
    for table in _TABLES:
        new_here, new_there = _added(table, ours, theirs), _added(table, theirs, ours)
        for name in sorted(new_here.keys() & new_there.keys()):
            one, other = new_here[name], new_there[name]
            question = Question(doubt=Doubt.TWINS, table=table, key=one.id, ours=one, theirs=other)
            same_card = table is Table.CARDS and attrs.evolve(one, id=other.id) == other
            if same_card or answer(question) is Choice.ONE:
                found[table, max(one.id, other.id)] = min(one.id, other.id)
    return _renamed(ours, found, theirs), _renamed(theirs, found, ours)


def _aliases(campaign: Campaign) -> Aliases:
    found = {}
    for marks in campaign.marks.values():
        if marks.same_as and (table := marks.id.partition("/")[0]) in _TABLES:
            found[Table(table), marks.id.partition("/")[2]] = marks.same_as
    return found


def _has(campaign: Campaign, key: tuple[Table, str], other: str) -> bool:
    """Whether it knows the two ids as two records."""
    table, one = key
    return _knows(campaign, table, one) and _knows(campaign, table, other)


def _knows(campaign: Campaign, table: Table, key: str) -> bool:
    marks = campaign.marks.get(marks_key(table, key))
    return campaign.get(table, key) is not None or bool(marks and marks.parts)


def _added(table: Table, campaign: Campaign, other: Campaign) -> dict[tuple[str, str], Character | Card]:
    """What the other has never heard of, by name and, for a card, kind."""
    found = {}
    for key in sorted(getattr(campaign, table).keys() - getattr(other, table).keys()):
        record = getattr(campaign, table)[key]
        if marks_key(table, key) not in other.marks and not (isinstance(record, Character) and record.extra):
            found[folded(record.name), record.kind if table is Table.CARDS else ""] = record
    return found


def _renamed(campaign: Campaign, aliases: Aliases, other: Campaign) -> Campaign:
    """What the other copy has alike cannot name them."""
    ids: dict[str, str] = {}
    for table, key in aliases:
        last, seen = key, {key}
        while (further := aliases.get((table, last), last)) not in seen:
            last = further
            seen.add(last)
        if _knows(campaign, table, key) and not _knows(campaign, table, last) and last not in ids.values():
            ids[key] = last
    if not ids:
        return campaign
    mentions = re.compile("|".join(map(re.escape, ids))).search

    def renamed(record: Any) -> Any:
        # Nearly none names them, and its printed form tells that far sooner than a walk through it.
        return _with_ids(record, ids) if mentions(repr(record)) else record

    tables: dict[str, Any] = {}
    for table in list(Table)[1:-1]:
        theirs = getattr(other, table)
        records = (each if each == theirs.get(key) else renamed(each) for key, each in getattr(campaign, table).items())
        tables[table.value] = {record.id: record for record in records}
    tables[Table.MARKS] |= {
        marks_key(table, key): Marks(id=marks_key(table, key), same_as=ids[key]) for table, key in aliases if key in ids
    }
    start = campaign.chronicle.shared_start(other.chronicle)
    lines = campaign.chronicle.with_tail(start, map(renamed, campaign.chronicle[start:]))
    return attrs.evolve(campaign, chronicle=lines, **tables)


def _with_ids(value: Any, ids: Mapping[str, str]) -> Any:
    if type(value) is str:
        return _ID.sub(lambda match: ids.get(match[0], match[0]), value)
    if isinstance(value, tuple):
        return tuple(_with_ids(each, ids) for each in value)
    if isinstance(value, Mapping):
        return {_with_ids(key, ids): _with_ids(each, ids) for key, each in value.items()}
    if isinstance(value, Fact):
        return Fact(value.what, value.rule, **_fields_with_ids(value.values, ids))
    if attrs.has(type(value)):
        fields = attrs.asdict(value, recurse=False)
        return value if (changed := _fields_with_ids(fields, ids)) == fields else attrs.evolve(value, **changed)
    return value


def _fields_with_ids(fields: Mapping[str, Any], ids: Mapping[str, str]) -> dict[str, Any]:
    return {name: each if name in _WORDS else _with_ids(each, ids) for name, each in fields.items()}
