"""Finds the layouts in a source, and gathers all that it says of each name into one entry."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from garou_desk.exchange import cells
from garou_desk.exchange.choices import Memory
from garou_desk.exchange.columns import CARDS, CHARACTERS, PICTURE, Column
from garou_desk.exchange.grapevine import read_grapevine
from garou_desk.exchange.hidden import visible_part
from garou_desk.exchange.own_fields import FieldColumns
from garou_desk.exchange.printed import read_printed
from garou_desk.exchange.reading import Entry, Place, Reading
from garou_desk.exchange.secret_marks import join_notes
from garou_desk.exchange.sections import section_column
from garou_desk.exchange.sources import Source
from garou_desk.exchange.tables import read_tables
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.systems import System
from garou_desk.wording import counted
from garou_desk.wording.effects import FormNames


def read_source(
    source: Source, memory: Memory, forms: FormNames, fields: FieldColumns, systems: Sequence[System]
) -> Reading:
    reading = Reading(findings=list(source.findings))
    for name, root in source.grapevines:
        read_grapevine(name, root, systems, fields, reading)
    for whole in source.sheets:
        sheet = visible_part(whole, memory.choices, reading)
        if taken := read_printed(sheet, forms, reading):
            rows = [["" if (r, c) in taken else cell for c, cell in enumerate(row)] for r, row in enumerate(sheet.rows)]
            sheet = evolve(sheet, rows=rows)
        read_tables(sheet, memory, fields, reading, beside_cards=bool(taken))
    if not reading.recognised:
        hidden = not all(map(memory.choices.includes, reading.outline.hidden))
        reading.problem(
            Place(source.name),
            "No characters or cards were found. A table needs a column headed Name, "
            "and a printed card needs AG, DF, TR, BP and RT across its top and down its side."
            + (" Hidden rows, columns and sheets were left out." if hidden else ""),
        )
    gathered: dict[object, Entry] = {}
    of_characters = CHARACTERS.by_key | fields.by_key
    of_characters |= {key: section_column(key, heading) for key, heading in reading.sections.items()}
    for entry in reading.entries:
        first = gathered.setdefault((entry.card, cells.name_key(entry.name), entry.values.get("namesake", 1)), entry)
        if first is not entry:
            _merge(first, entry, CARDS.by_key if entry.card else of_characters, reading)
    reading.entries = list(gathered.values())
    for entry in reading.entries:
        join_notes(entry)
    return reading


def _merge(first: Entry, later: Entry, columns: Mapping[str, Column], reading: Reading) -> None:
    clashes: list[tuple[str, str, str]] = []
    for key, value in later.values.items():
        if key in first.disputed:
            continue
        column = columns[key]
        earlier = first.values.get(key, column.blank)
        if key == "extraordinary" and not first.card:
            value = tuple(each for each in Attribute if each in (*earlier, *value))
        elif key in first.values and value in (earlier, column.blank):
            continue
        elif key in first.values and earlier != column.blank:
            here, there = cells.quoted(column.cell(value)), cells.quoted(column.cell(earlier))
            if column.recent:
                text = f"{later.name}'s {column.title} is {here} here, but {there} at {first.where(key)}"
                reading.note(later.where(key), f"{text}. Both are left out.")
                first.disputed.add(key)
                del first.values[key]
            else:
                clashes.append((key, here, there))
            continue
        first.values[key], first.places[key] = value, later.where(key)
        if column is PICTURE:
            first.folder = later.folder
    first.brought += [each for each in later.brought if each not in first.brought]
    first.secrets += later.secrets
    first.spent = first.spent or later.spent
    if clashes:
        # Two people of one name differ in nearly everything, and that is one mistake.
        (key, here, there), *others = sorted(clashes, key=lambda clash: list(columns).index(clash[0]))
        text = f"{later.name}'s {columns[key].title} is {here} here, but {there} at {first.where(key)}"
        if others:
            text += f", and they differ in {counted(len(others), 'more cell')}"
        details = tuple(f"{columns[key].title}: {here} here, {there} there" for key, here, there in others)
        reading.problem(later.where(key), f"{text}. Make them agree, or change one name.", details)
    elif later.columns and later.columns is first.columns:
        reading.note(later.place, f"{later.name} is also at {first.place}. The two rows were read as one.")
