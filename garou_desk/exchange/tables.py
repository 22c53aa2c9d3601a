"""Tables with a row for each character, or for each card."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from garou_desk.campaign.records import CardKind
from garou_desk.exchange import cells, lists, sections
from garou_desk.exchange.cells import Cell, is_blank
from garou_desk.exchange.columns import CARDS, CHARACTERS, KIND_WORDS, UNSAID, UNSAID_MEANS, Column, is_heading
from garou_desk.exchange.own_fields import NEW_FIELDS, FieldColumns, is_field_heading
from garou_desk.exchange.reading import Entry, Place, Reading, UnknownColumn
from garou_desk.exchange.sheets import Sheet
from garou_desk.rules.advancement import RENOWN
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_NAME
from garou_desk.rules.traits import POOLS
from garou_desk.wording import counted

# The column key that the user chose for a heading, by the heading's place.
Choices = Mapping[Place, str]

# The choice that makes an unknown column a section of her sheet, under its own heading.
NEW_SECTION = "new:section"

_TOTALS = ("total", "totals", "grandtotal", "sum", "average", "mean")
_FIGURE = re.compile(r"[-0-9.,]+")
_NAMES = (CHARACTERS.by_key["name"], CARDS.by_key["name"])
_NAME_WORDS = {cells.keyword(word) for column in _NAMES for word in (column.title, *column.aliases)}
_RATINGS = (*POOLS, "health", "mob_score")
_LONE_RENOWN = (
    "Renown is left out, since it is kept as Glory, Honor and Wisdom. "
    "Give each a column, or head this one with whichever it holds."
)


def read_tables(sheet: Sheet, choices: Choices, fields: FieldColumns, reading: Reading, beside_cards: bool) -> None:
    """``beside_cards`` says that this is what printed cards left of the sheet."""
    rows = [row for row in range(len(sheet.rows)) if next(sheet.filled(row), None)]
    if not rows:
        return
    tops = _heading_rows(sheet, rows)
    if not tops and beside_cards:
        column, cell = next(sheet.filled(rows[0]))
        count = sum(1 for row in rows for _ in sheet.filled(row))
        more = f", and {count - 1:,} more cells like it" if count > 1 else ""
        reading.skip(sheet.place(rows[0], column), f"{cells.quoted(cell)} is not part of a card{more}.")
        return
    tops = tops or [_likeliest_heading(sheet, rows)]
    if rows[0] < tops[0]:
        reading.skip(sheet.place(rows[0]), f"Whatever is above the headings in row {tops[0] + 1}.")
    order = {row: index for index, row in enumerate(rows)}
    for top, end in zip(tops, [*tops[1:], None], strict=True):
        body = rows[order[top] + 1 : None if end is None else order[end]]
        # One cell that stands apart, just above the next table, is that table's title.
        if end and body and body[-1] - 1 not in order and len(list(sheet.filled(body[-1]))) == 1:
            reading.skip(sheet.place(body.pop()), f"The title above the headings in row {end + 1}.")
        _Table(sheet, top, body, choices, fields, reading).read()


def _is_name(cell: Cell) -> bool:
    return cells.keyword(cell) in _NAME_WORDS


def _heading_rows(sheet: Sheet, rows: Sequence[int]) -> list[int]:
    tops: list[int] = []
    for row in rows:
        words = set(map(cells.keyword, sheet.rows[row]))
        if words.isdisjoint(_NAME_WORDS) and words.isdisjoint(KIND_WORDS):
            continue
        filled = [cell for _, cell in sheet.filled(row)]
        known = sum(is_heading(cell) or is_field_heading(cell) or bool(sections.heading_in(cell)) for cell in filled)
        # A column headed Weapon, say, names the cards of that kind.
        kinds = [cells.keyword(cell) in KIND_WORDS for cell in filled]
        named = any(map(_is_name, filled)) or (kinds[0] and sum(kinds) == 1)
        # Any but the first must not pass for a row of data.
        sure = not tops or (known > len(filled) / 2 and not any(cells.shown(cell).isdigit() for cell in filled))
        if named and known >= 2 and sure and not _names_its_kind(sheet, tops[-1] if tops else rows[0], row):
            tops.append(row)
    return tops


def _names_its_kind(sheet: Sheet, top: int, row: int) -> bool:
    """Whether it is a card under these headings, although “Weapon, Dagger, Silver” could head a table itself."""
    under_kind = (index for index, heading in sheet.filled(top) if CARDS.find(heading) is CARDS.by_key["kind"])
    unbroken = any(sheet.filled(row - 1))
    return unbroken and any(cells.keyword(sheet.at(row, index)) in KIND_WORDS for index in under_kind)


def _likeliest_heading(sheet: Sheet, rows: Sequence[int]) -> int:
    def fit(row: int) -> tuple[bool, int, int]:
        filled = [cell for _, cell in sheet.filled(row)]
        known = sum(map(is_heading, filled))
        return any(map(_is_name, filled)), known if known > 1 else 0, min(3, len(filled))

    return max(rows[:30], key=fit)


class _Table:
    def __init__(
        self, sheet: Sheet, top: int, body: list[int], choices: Choices, fields: FieldColumns, reading: Reading
    ) -> None:
        self.sheet, self.top, self.body, self.reading = sheet, top, body, reading
        self.fields = fields
        self.headings = dict(sheet.filled(top))
        self.chosen = {place.column: key for place, key in choices.items() if place[:2] == (sheet.name, top)}
        # The kind of the cards whose row names none.
        self.kind: CardKind | None = KIND_WORDS.get(cells.keyword(sheet.title))
        self.layout = CARDS if self._holds_cards() else CHARACTERS
        self.columns: list[tuple[int, Column]] = []
        # The rows in which each rating is blank, by its column and title.
        self.unrated: dict[tuple[int, str], list[int]] = {}
        self._assign()
        self.positions = {column.key: index for index, column in reversed(self.columns)}

    def read(self) -> None:
        place = self.sheet.place(self.top)
        if "name" not in self.positions:
            meant = sum(not column.recent for _, column in self.columns) > 1
            report = self.reading.problem if meant else self.reading.skip
            report(place, "No column is headed Name, so these rows cannot be read.")
            return
        self.reading.recognised = True
        for row in self.body:
            if self._is_data(row):
                self._row(row)
        for (index, title), rows in self.unrated.items():
            more = f" and in {counted(len(rows) - 1, 'more row')}" if rows[1:] else ""
            self.reading.note(self.sheet.place(rows[0], index), f"{title} is blank here{more}. {UNSAID_MEANS}")

    def _holds_cards(self) -> bool:
        headings = self.headings.values()
        for index, heading in self.headings.items():
            if CARDS.find(heading) is CARDS.by_key["kind"] or self.chosen.get(index) == "kind":
                kinds = [word for row in self.body if (word := cells.keyword(self.sheet.at(row, index)))]
                if any(word in KIND_WORDS for word in kinds):
                    return sum(word in KIND_WORDS for word in kinds) * 2 >= len(kinds)
        # A list of people may well have a column headed Level or Needs.
        as_cards = sum(1 for cell in headings if (column := CARDS.find(cell)) and not column.recent)
        as_cast = sum(1 for cell in headings if (column := CHARACTERS.find(cell)) and not column.recent)
        # The designer's field may be called Cost or Group.
        as_cast += sum(1 for cell in headings if self.fields.find(cell) and not CHARACTERS.find(cell))
        as_cast += sum(1 for cell in headings if sections.heading_in(cell))
        if not any(map(_is_name, headings)) and cells.keyword(next(iter(headings))) in KIND_WORDS:
            return True
        return as_cards > as_cast or (as_cards == as_cast and self.kind is not None)

    def _assign(self) -> None:
        """Give each column its meaning. Those that have none and hold something are offered for mapping."""
        named = any(map(_is_name, self.headings.values())) or "name" in self.chosen.values()
        of_sections = self._section_columns() if self.layout is CHARACTERS else {}
        for index in range(max(len(self.sheet.rows[row]) for row in (self.top, *self.body))):
            heading = self.headings.get(index, "")
            column = self.layout.find(heading)
            if self.layout is CARDS and not named and cells.keyword(heading) in KIND_WORDS:
                column, named, self.kind = CARDS.by_key["name"], True, KIND_WORDS[cells.keyword(heading)]
            place = self.sheet.place(self.top, index)
            own = self.fields.find(heading) if self.layout is CHARACTERS else None
            if column and own:
                advice = f"For your own field of that name, head it “{own.title}”."
                self.reading.note(place, f"This is read as the built-in column {column.title}. {advice}")
            if self.layout is CHARACTERS and named and is_field_heading(heading):
                column = self.fields.headed(heading, place, self.reading)
            elif index in of_sections and sections.heading_in(heading):
                column = of_sections[index]
            else:
                column = column or own or self._unknown(index, heading, of_sections.get(index))
            if column:
                self.columns.append((index, column))

    def _section_columns(self) -> dict[int, Column]:
        headings = {}
        for index, cell in self.headings.items():
            chosen = cells.one_line(cells.shown(cell))[:MAX_NAME] if self.chosen.get(index) == NEW_SECTION else ""
            if heading := sections.heading_in(cell) or chosen:
                headings[index] = heading
        columns = dict(zip(headings, sections.columns_for(headings.values()), strict=True))
        for index, column in columns.items():
            self.reading.sections.setdefault(column.key, headings[index])
        return columns

    def _unknown(self, index: int, heading: Cell, as_section: Column | None) -> Column | None:
        """Offer the column for mapping, if it holds anything, and give the meaning that the user chose."""
        example = next((cell for row in self.body if not is_blank(cell := self.sheet.at(row, index))), None)
        if example is None:
            return None
        place, title = self.sheet.place(self.top, index), cells.one_line(cells.shown(heading))
        self.reading.unknown.append(UnknownColumn(place, title, cells.quoted(example), self.layout is CARDS))
        chosen = self.chosen.get(index, "")
        if column := as_section or self.layout.by_key.get(chosen):
            return column
        if self.layout is CHARACTERS:
            if chosen in NEW_FIELDS:
                return self.fields.named(title, *NEW_FIELDS[chosen], place, self.reading)
            if chosen in self.fields.by_key:
                return self.fields.by_key[chosen]
            if cells.keyword(heading) == "renown" and not self._has_renown():
                self.reading.note(place, _LONE_RENOWN)
                return None
        what = f"The unknown column {cells.quoted(heading)}" if heading else "A column with no heading"
        self.reading.skip(place, f"{what}, which holds {cells.quoted(example)}.")
        return None

    def _has_renown(self) -> bool:
        return any(column.key in RENOWN for column in map(CHARACTERS.find, self.headings.values()) if column)

    def _is_data(self, row: int) -> bool:
        sheet, line = self.sheet, self.sheet.rows[row]
        place = sheet.place(row, self.positions["name"])
        name = cells.shown(sheet.at(row, self.positions["name"]))
        # Release 1.0.0 did not see the recent columns, so they turn no row that it skipped into a problem.
        others = self._texts(row, recent=False)
        width = len(sheet.rows[self.top])
        if sheet.delimited and not all(map(is_blank, line[width:])):
            cause = "This row has more cells than there are headings. A cell that holds the separator needs quotes."
            self.reading.problem(sheet.place(row, width), cause)
        elif not name:
            if any(map(cells.keyword, others)):
                self.reading.problem(place, "This row has no name. Give it one, or delete the row.")
            else:
                self.reading.skip(sheet.place(row), "A row with no name and nothing else to read.")
        elif cells.keyword(name) in _TOTALS and self._holds_only_figures(row):
            self.reading.skip(place, f"{cells.quoted(name)} is a row of totals.")
        elif name.startswith("# ") and not any(others):
            self.reading.skip(place, f"{cells.quoted(name)} is a comment.")
        else:
            return True
        return False

    def _texts(self, row: int, recent: bool) -> Iterator[str]:
        """What stands beside the name, in the recent columns or in the others."""
        indexes = (index for index, column in self.columns if column.key != "name" and column.recent == recent)
        return filter(None, (cells.shown(self.sheet.at(row, index)) for index in indexes))

    def _holds_only_figures(self, row: int) -> bool:
        texts = list(self._texts(row, recent=False)) or list(self._texts(row, recent=True))
        return bool(texts) and all(map(_FIGURE.fullmatch, texts))

    def _report_cell(self, place: Place, column: Column, error: Malformed) -> None:
        if column.recent:
            self.reading.note_once((place.column, str(error)), place, f"{column.title}: {error} This cell is left out.")
        else:
            self.reading.problem(place, f"{column.title}: {error}")

    def _row(self, row: int) -> None:
        line, place = self.sheet.rows[row], self.sheet.place(row, self.positions["name"])
        values: dict[str, Any] = {}
        blanks = {}
        for index, column in self.columns:
            # A line of text that stops short says nothing of the columns that it never reaches.
            if index >= len(line) or is_blank(cell := line[index]):
                if column.blank is not UNSAID and index < len(line):
                    blanks[column.key] = column.blank
                elif column.key in _RATINGS:
                    self.unrated.setdefault((index, column.title), []).append(row)
                continue
            try:
                value = column.read(cell)
                if values.setdefault(column.key, value) != value:
                    raise Malformed("Two columns have this meaning, and they disagree. Remove one.")
                for remark in lists.remarks(column.read, cell):
                    self.reading.note_once((index, remark), self.sheet.place(row, index), remark)
            except Malformed as error:
                self._report_cell(self.sheet.place(row, index), column, error)
                values.setdefault(column.key, UNSAID)
        kind = values.get("kind", self.kind) if self.layout is CARDS else None
        if self.layout is CARDS and kind is None:
            self.reading.problem(place, f"This card needs a Kind: {', '.join(CARDS.by_key['kind'].choices)}.")
        elif (name := values.pop("name")) is not UNSAID and kind is not UNSAID:
            said = blanks | {key: value for key, value in values.items() if value is not UNSAID}
            entry = Entry(
                name=name, place=place, card=kind, values=said, columns=self.positions, folder=self.sheet.folder
            )
            self.reading.entries.append(entry)
