"""What was added on both sides. If it is one thing, both copies call it by the lower id."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from operator import attrgetter
from typing import Any

import attrs

from garou_desk.campaign.marks import Marks, marks_key
from garou_desk.campaign.merging.parts import path_to
from garou_desk.campaign.merging.questions import Answerer, Choice, Doubt, Question
from garou_desk.campaign.records import Card, Character
from garou_desk.campaign.state import Campaign, Table
from garou_desk.rules.facts import Fact
from garou_desk.rules.spelling import folded

# By table and id, the id that it has taken.
Aliases = dict[tuple[Table, str], str]
Twins = tuple[Table, str, str]
# Of the settings, it is the designer's own fields that have ids.
_TABLES = (Table.CHARACTERS, Table.CARDS, Table.SETTINGS, Table.AWARDS)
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
    # An imported total is known by its character and its counter, so those are settled first.
    for find in (partial(_named_alike, answer), _fields_alike, _totals_alike):
        found = {(table, max(ids)): min(ids) for table, *ids in find(ours, theirs)}
        ours, theirs = _renamed(ours, found, theirs), _renamed(theirs, found, ours)
    return ours, theirs


def _named_alike(answer: Answerer, ours: Campaign, theirs: Campaign) -> Iterator[Twins]:
    for table in (Table.CHARACTERS, Table.CARDS):
        new_here, new_there = _by_name(table, ours, theirs), _by_name(table, theirs, ours)
        for name in sorted(new_here.keys() & new_there.keys()):
            one, other = new_here[name], new_there[name]
            question = Question(doubt=Doubt.TWINS, table=table, key=one.id, ours=one, theirs=other)
            same_card = table is Table.CARDS and attrs.evolve(one, id=other.id) == other
            if same_card or answer(question) is Choice.ONE:
                yield table, one.id, other.id


def _fields_alike(ours: Campaign, theirs: Campaign) -> Iterator[Twins]:
    """A spreadsheet knows a field of the designer's by its name, so there cannot be two."""

    def added(campaign: Campaign, other: Campaign) -> dict[tuple[str, str], str]:
        fields = (each for each in campaign.settings.own_fields if not _knows(other, Table.SETTINGS, each.id))
        return {(folded(each.name), each.kind): each.id for each in fields}

    here, there = added(ours, theirs), added(theirs, ours)
    return ((Table.SETTINGS, key, there[name]) for name, key in here.items() if name in there)


def _totals_alike(ours: Campaign, theirs: Campaign) -> Iterator[Twins]:
    """An import enters what it takes to reach the sheet's total. Entered on both sides, that must not add up."""
    here, there = (
        [award for award in _added(Table.AWARDS, *both) if award.brought_in]
        for both in ((ours, theirs), (theirs, ours))
    )
    for alike in (attrgetter("who", "track", "amount"), attrgetter("who", "track")):
        waiting = {alike(award): award for award in there}
        pairs = {award.id: waiting.pop(alike(award)).id for award in here if alike(award) in waiting}
        yield from ((Table.AWARDS, *pair) for pair in pairs.items())
        paired = {*pairs, *pairs.values()}
        here, there = ([award for award in side if award.id not in paired] for side in (here, there))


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
    if table is Table.SETTINGS:
        settings = campaign.settings
        marks = campaign.marks.get(marks_key(table, settings.id))
        deleted = bool(marks and path_to("own_fields/", key) in marks.parts)
        return deleted or any(each.id == key for each in settings.own_fields)
    marks = campaign.marks.get(marks_key(table, key))
    return campaign.get(table, key) is not None or bool(marks and marks.parts)


def _added(table: Table, campaign: Campaign, other: Campaign) -> list[Any]:
    """The records that the other has never heard of."""
    records = getattr(campaign, table)
    keys = sorted(records.keys() - getattr(other, table).keys())
    return [records[key] for key in keys if marks_key(table, key) not in other.marks]


def _by_name(table: Table, campaign: Campaign, other: Campaign) -> dict[tuple[str, str], Character | Card]:
    """What it has added, by name and, for a card, kind."""
    added = (each for each in _added(table, campaign, other) if not (isinstance(each, Character) and each.extra))
    return {(folded(each.name), each.kind if table is Table.CARDS else ""): each for each in added}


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
    return attrs.evolve(campaign, settings=renamed(campaign.settings), chronicle=lines, **tables)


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
