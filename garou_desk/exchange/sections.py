"""The sections of her own character sheet as columns, each headed as ``Sheet: History`` is."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign.records import Character
from garou_desk.campaign.writings import Section
from garou_desk.exchange import cells, report
from garou_desk.exchange.cells import Cell
from garou_desk.exchange.columns import Column
from garou_desk.exchange.reading import Entry
from garou_desk.exchange.review import Review
from garou_desk.rules.limits import MAX_NAME

_MARKED = re.compile(rf"sheet ?[:：] ?(.{{1,{MAX_NAME}}})", re.IGNORECASE)
# The key under which an import remembers the order of her sections.
ORDER = "sections"


def heading_in(cell: Cell) -> str:
    """The section's heading, if this is the heading of such a column."""
    match = _MARKED.fullmatch(cells.one_line(cell)) if isinstance(cell, str) else None
    return match[1] if match else ""


def columns_for(headings: Iterable[str]) -> list[Column]:
    """She may have two sections with one heading, and each then has a column."""
    columns, seen = [], Counter[str]()
    for heading in headings:
        name = cells.name_key(heading)
        seen[name] += 1
        columns.append(section_column(f"sheet:{seen[name]}:{name}", heading))
    return columns


def section_column(key: str, heading: str) -> Column:
    return Column(f"Sheet: {cells.one_line(heading)}", key, cells.long_text, "", recent=True)


def section_values(character: Character) -> dict[str, Any]:
    return {key: cells.clean(section.text) for key, section in _by_key(character).items()}


def exported_columns(cast: Iterable[Character]) -> list[Column]:
    """One for each heading, in an order that keeps everyone's own, if there is such an order."""
    columns: dict[str, Column] = {}
    # For each key, those that come just before it on someone's sheet.
    earlier: dict[str, set[str]] = {}
    for character in sorted(cast, key=lambda each: (cells.name_key(each.name), each.id)):
        hers = columns_for(section.heading for section in character.sections)
        for index, column in enumerate(hers):
            columns.setdefault(column.key, column)
            earlier.setdefault(column.key, set()).update(each.key for each in hers[:index][-1:])
    ordered = []
    while columns:
        free = (key for key in columns if columns.keys().isdisjoint(earlier[key]))
        ordered.append(columns.pop(next(free, next(iter(columns)))))
    return ordered


class SectionPlanner:
    """``headings`` is those of one import, by the keys of their columns."""

    def __init__(self, cast: Iterable[Character], headings: Mapping[str, str]) -> None:
        self._headings = headings
        self._exported = [column.key for column in exported_columns(cast)] if headings else []

    def laid_over(self, character: Character, entry: Entry, review: Review) -> tuple[Character, list[str]]:
        """Her sections as this row leaves them, and the changes in words. One with no column stays where it is."""
        said = sorted((key for key in entry.values if key in self._headings), key=lambda key: _position(entry, key))
        if not said:
            return character, []
        had, changes = _by_key(character), []
        now = dict(had)
        for key in said:
            before, text = had.get(key, Section(self._headings[key])), entry.values[key]
            if text == cells.clean(before.text):
                review.agree({key: text})
            elif review.takes(f"Sheet: {before.heading}", cells.clean(before.text), text, {key: text}):
                changes.append(report.change(f"Sheet: {before.heading}", cells.clean(before.text), text))
                now[key] = evolve(before, text=text)
                if not text:
                    del now[key]
        order = self._order([key for key in had if key in now], [key for key in said if key in now])
        old, new = (", ".join(now[key].heading for key in each) for each in (now, order))
        if [key for key in order if key in had] == [key for key in had if key in now]:
            review.agree({ORDER: order})
        elif review.takes("Her sheet's order", old, new, {ORDER: order}):
            changes.append(f"Her sheet's order: {new}")
        else:
            order = list(now)
        return evolve(character, sections=tuple(now[key] for key in order)), changes

    def _order(self, hers: Sequence[str], said: Sequence[str]) -> list[str]:
        """An export has one order for everyone, so only columns that have been moved since can move her sections."""
        both = [key for key in said if key in hers]
        order = list(hers)
        if both != [key for key in self._exported if key in both]:
            moved = iter(both)
            order = [next(moved) if key in both else key for key in hers]
        for index, key in enumerate(said):
            if key not in hers:
                following = (order.index(later) for later in said[index:] if later in hers)
                order.insert(next(following, len(order)), key)
        return order


def _by_key(character: Character) -> dict[str, Section]:
    columns = columns_for(section.heading for section in character.sections)
    return {column.key: section for column, section in zip(columns, character.sections, strict=True)}


def _position(entry: Entry, key: str) -> tuple[bool, str, int, int]:
    """Her first row's columns, and then those of any other."""
    place = entry.where(key)
    return place[:2] != entry.place[:2], place.sheet, place.row or 0, place.column or 0
