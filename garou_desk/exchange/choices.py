"""What she has said of how a file is to be read, in this import and in earlier ones."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve, field

from garou_desk.campaign.imports import SheetChoices
from garou_desk.exchange import cells
from garou_desk.exchange.reading import ColumnOutline, HiddenPart, Place, TableOutline
from garou_desk.exchange.sheets import Sheet
from garou_desk.rules.frozen import frozen

# What a table holds, if not the cards of one kind.
CAST, MIXED_CARDS, NOTHING = "characters", "cards", "nothing"
# What a column is, if not a column or a field that exists.
LEAVE_OUT, NEW_SECTION = "", "new:section"

# What a browser, a file manager or a careful author adds to the name of another copy.
_COPY_MARKS = re.compile(r"\b(?:copy of|copy|final|new|v(?=[0-9]))|[\W0-9_]")
# The share of their headings that two tables must have in common, if neither has all of the other's.
_ALIKE = 0.5


@frozen
class Choices:
    """Hers in this import. ``tables`` is by id, and ``included`` has the places of hidden parts."""

    tables: Mapping[str, SheetChoices] = field(factory=dict)
    included: frozenset[Place] = frozenset()
    all_hidden: bool = False

    def includes(self, part: HiddenPart) -> bool:
        return self.all_hidden or part.place in self.included

    def including(self, parts: Iterable[HiddenPart], wanted: bool = True) -> "Choices":
        places = {part.place for part in parts}
        return evolve(self, included=self.included | places if wanted else self.included - places)

    def holding(self, table: TableOutline, holds: str) -> "Choices":
        return self._with(evolve(self._latest(table), holds=holds))

    def mapping(self, table: TableOutline, column: ColumnOutline, meaning: str) -> "Choices":
        latest = self._latest(table)
        return self._with(evolve(latest, columns={**latest.columns, column.label: meaning}))

    def forgetting(self, table: TableOutline) -> "Choices":
        return self._with(evolve(table.choices, holds="", columns={}))

    def _latest(self, table: TableOutline) -> SheetChoices:
        """She may choose again before a long sheet has been read again."""
        return self.tables.get(table.choices.id, table.choices)

    def _with(self, table: SheetChoices) -> "Choices":
        return evolve(self, tables={**self.tables, table.id: table})


class Recalled(NamedTuple):
    """Her choices for one table. ``earlier`` names the sheet that she made them for, if that was another import."""

    choices: SheetChoices
    earlier: str
    # Whether she made them in this import, and they are not what the campaign has.
    new: bool


@frozen
class Memory:
    """``kept`` is the campaign's. A sheet is known again when its columns have moved, or its file is renamed."""

    kept: Mapping[str, SheetChoices]
    choices: Choices

    def recall(self, sheet: Sheet, tables: Sequence[tuple[str, ...]]) -> list[Recalled]:
        """For each table of this sheet, given by its headings."""
        blanks, seen = [], Counter[tuple[str, ...]]()
        for headings in tables:
            seen[headings] += 1
            blanks.append(_blank(sheet, headings, seen[headings]))
        ids = {blank.id for blank in blanks}
        # No table takes its neighbour's choices.
        made = [each for each in self.choices.tables.values() if each.sheet == sheet.name and each.id not in ids]
        kept = [each for each in self.kept.values() if each.id not in ids]
        return [self._recall(blank, made, kept) for blank in blanks]

    def _recall(self, blank: SheetChoices, made: list[SheetChoices], kept: list[SheetChoices]) -> Recalled:
        own = self.kept.get(blank.id)
        if found := self.choices.tables.get(blank.id) or _likest(blank, made):
            earlier = ""
        elif found := own or _likest(blank, kept):
            earlier = found.sheet
        else:
            return Recalled(blank, "", False)
        choices = evolve(blank, holds=found.holds, columns=found.columns)
        return Recalled(choices, earlier, not earlier and choices != own)


def _blank(sheet: Sheet, headings: tuple[str, ...], number: int) -> SheetChoices:
    name = cells.clean(sheet.name)
    key = hashlib.sha256("\n".join((name.casefold(), str(number), *sorted(headings))).encode()).hexdigest()[:16]
    return SheetChoices(id=key, sheet=name, title=cells.clean(sheet.title), headings=headings)


def _likest(table: SheetChoices, others: Iterable[SheetChoices]) -> SheetChoices | None:
    """Of two that fit equally, the later."""
    fitting = [other for other in others if _fits(table, other)]
    return max(reversed(fitting), key=lambda other: (other.sheet == table.sheet, _shared(table, other)), default=None)


def _fits(table: SheetChoices, other: SheetChoices) -> bool:
    ours, theirs = set(table.headings), set(other.headings)
    alike = _shared(table, other) >= _ALIKE or (len(ours & theirs) > 1 and (ours <= theirs or theirs <= ours))
    if table.sheet == other.sheet:
        return alike
    if other.holds == NOTHING:
        # An old copy of a sheet is often left out, and the real one must not go with it.
        return ours == theirs and table.title == other.title
    if _file(table) == _file(other) and table.title != other.title:
        return False
    if _stem(table.title) == _stem(other.title) and _stem(_file(table)) == _stem(_file(other)):
        return alike
    # Under another name altogether, the same headings may well stand over cards of another kind.
    return ours == theirs and (not other.holds or table.title == other.title)


def _shared(table: SheetChoices, other: SheetChoices) -> float:
    ours, theirs = set(table.headings), set(other.headings)
    return len(ours & theirs) / max(1, len(ours | theirs))


def _file(table: SheetChoices) -> str:
    return table.sheet.removesuffix(f", sheet {table.title}")


def _stem(name: str) -> str:
    return _COPY_MARKS.sub("", name.casefold().replace("_", " "))
