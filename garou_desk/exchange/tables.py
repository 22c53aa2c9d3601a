"""Tables with a row for each character, or for each card."""

import re
from collections.abc import Iterator
from typing import Any

from garou_desk.exchange import cells, durations, lists
from garou_desk.exchange.cells import Cell, is_blank
from garou_desk.exchange.choices import NOTHING, Memory
from garou_desk.exchange.columns import CARDS, UNSAID, UNSAID_MEANS, Column, is_role
from garou_desk.exchange.guesses import guess_holds
from garou_desk.exchange.headings import Subheadings, heading_rows, likeliest_heading
from garou_desk.exchange.meanings import Meanings, labels_of
from garou_desk.exchange.own_fields import FieldColumns
from garou_desk.exchange.reading import Entry, Place, Reading
from garou_desk.exchange.secret_marks import public_row
from garou_desk.exchange.sheets import Sheet
from garou_desk.rules.errors import Malformed
from garou_desk.rules.traits import POOLS
from garou_desk.wording import counted

_TOTALS = ("total", "totals", "grandtotal", "sum", "average", "mean")
_FIGURE = re.compile(r"[-0-9.,]+")
_RATINGS = (*POOLS, "health", "mob_score")
_ROLE_MEANS = (
    "says who plays her, and not her Kind. "
    "A new character with a tribe or an auspice is Garou, and any other is Mortal."
)
# What people write where a number or a choice does not apply.
_DOES_NOT_APPLY = ("n/a", "na", "-", "–", "—")


def read_tables(sheet: Sheet, memory: Memory, fields: FieldColumns, reading: Reading, beside_cards: bool) -> None:
    """``beside_cards`` says that this is what printed cards left of the sheet."""
    rows = [row for row in range(len(sheet.rows)) if next(sheet.filled(row), None)]
    if not rows:
        return
    tops = heading_rows(sheet, rows)
    if not tops and beside_cards:
        column, cell = next(sheet.filled(rows[0]))
        count = sum(1 for row in rows for _ in sheet.filled(row))
        more = f", and {count - 1:,} more cells like it" if count > 1 else ""
        reading.skip(sheet.place(rows[0], column), f"{cells.quoted(cell)} is not part of a card{more}.")
        return
    tops = tops or [likeliest_heading(sheet, rows)]
    if rows[0] < tops[0]:
        reading.skip(sheet.place(rows[0]), f"Whatever is above the headings in row {tops[0] + 1}.")
    order = {row: index for index, row in enumerate(rows)}
    # Headings that are repeated further down carry on one table: its first row of them, and all its other rows.
    tables: dict[object, tuple[int, list[int]]] = {}
    for top, end in zip(tops, [*tops[1:], None], strict=True):
        body = rows[order[top] + 1 : None if end is None else order[end]]
        # One cell that stands apart, just above the next table, is that table's title.
        if end and body and sheet.follows_a_gap(body[-1]) and len(list(sheet.filled(body[-1]))) == 1:
            reading.skip(sheet.place(body.pop()), f"The title above the headings in row {end + 1}.")
        alike = guess_holds(sheet, top, body, fields), *labels_of(sheet, top).items()
        tables.setdefault(alike, (top, []))[1].extend(body)
    headings = [tuple(labels_of(sheet, top).values()) for top, _ in tables.values()]
    for (top, body), recalled in zip(tables.values(), memory.recall(sheet, headings), strict=True):
        meanings = Meanings(sheet, top, body, recalled, fields, reading)
        if meanings.holds != NOTHING:
            _Table(meanings, reading).read()


def _says_nothing(cell: Cell, column: Column) -> bool:
    """Whether it is blank, or has a dash or the like where the column can make nothing of one."""
    if not isinstance(cell, str) or cell.strip().casefold() not in _DOES_NOT_APPLY:
        return is_blank(cell)
    try:
        column.read(cell)
    except Malformed:
        return column.key != "kind"
    return False


def _agree(values: dict[str, Any], key: str, value: object) -> None:
    if values.setdefault(key, value) != value:
        raise Malformed("Two columns have this meaning, and they disagree. Remap one, or leave it out.")


class _Table:
    def __init__(self, meanings: Meanings, reading: Reading) -> None:
        self.sheet, self.top, self.body, self.reading = meanings.sheet, meanings.top, meanings.body, reading
        self.layout, self.kind, self.columns, self.joined = (
            meanings.layout,
            meanings.kind,
            meanings.columns,
            meanings.joined,
        )
        # The rows in which each rating is blank, by its column and title.
        self.unrated: dict[tuple[int, str], list[int]] = {}
        self.positions = {column.key: index for index, column in reversed(self.columns)}

    def read(self) -> None:
        place = self.sheet.place(self.top)
        if "name" not in self.positions:
            meant = sum(not column.recent for _, column in self.columns) > 1
            report = self.reading.problem if meant else self.reading.skip
            hidden = " It may be among the hidden columns." if self.sheet.appearance.hidden_columns else ""
            advice = "Head one so, or choose Name for it in the preview."
            report(place, f"No column is headed Name, so these rows cannot be read. {advice}{hidden}")
            # That says more than that nothing was found.
            self.reading.recognised |= meant
            return
        self.reading.recognised = True
        subheadings = Subheadings(self.sheet, self.top, self.body, self.positions)
        for row in self.body:
            if not subheadings.skips(row, self.reading) and self._is_data(row):
                self._row(row)
                subheadings.note_doubt(row, self.reading)
        for (index, title), rows in self.unrated.items():
            more = f" and in {counted(len(rows) - 1, 'more row')}" if rows[1:] else ""
            self.reading.note(self.sheet.place(rows[0], index), f"{title} is blank here{more}. {UNSAID_MEANS}")

    def _line(self, row: int) -> list[Cell]:
        """The row's cells. Where several columns make up one list or text, the first has it all."""
        line = list(self.sheet.rows[row])
        for indexes in self.joined:
            filled = [index for index in indexes if not is_blank(self.sheet.at(row, index))]
            if len(filled) > 1 and all(isinstance(line[index], str) for index in filled):
                text = "\n".join(dict.fromkeys(cells.shown(line[index]) for index in filled))
                for index in filled:
                    line[index] = text if index == filled[0] else ""
        return line

    def _is_data(self, row: int) -> bool:
        sheet, line = self.sheet, self.sheet.rows[row]
        place = sheet.place(row, self.positions["name"])
        name = cells.shown(sheet.at(row, self.positions["name"]))
        # Release 1.0.0 did not see the recent columns, so they turn no row that it skipped into a problem.
        others = list(self._texts(row, recent=False))
        width = len(sheet.rows[self.top])
        if sheet.delimited and not all(map(is_blank, line[width:])):
            cause = "This row has more cells than there are headings. A cell that holds the separator needs quotes."
            self.reading.problem(sheet.place(row, width), cause)
        elif not name:
            words = [cells.keyword(text) for text in others if cells.keyword(text) and not _FIGURE.fullmatch(text)]
            if len(words) == 1 and words[0] in _TOTALS:
                self.reading.skip(sheet.place(row), "A row of totals.")
            elif any(map(cells.keyword, others)):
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

    def _note_guesses(self, row: int, index: int, column: Column, cell: Cell) -> None:
        """A troupe that writes every level as Law 2 gets one note for them all."""
        for entry in lists.remarked(column.read, cell):
            about = index, entry.manner or entry.remark
            self.reading.note_once(about, self.sheet.place(row, index), entry.remark, listed=entry.reading)
        if column.key == "lasts" and durations.is_a_scene(cell):
            self.reading.note_once("scene", self.sheet.place(row, index), "A scene is taken to be one fight.")

    def _row(self, row: int) -> None:
        line, place = self._line(row), self.sheet.place(row, self.positions["name"])
        written, (line, secrets) = line, public_row(line, self.columns)
        if secrets:
            marked = next(index for index, cell in enumerate(line) if cell != written[index])
            text = "Text that is marked as secret goes to the Storyteller's notes."
            self.reading.note_once("secrets", self.sheet.place(row, marked), text)
        values: dict[str, Any] = {}
        blanks = {}
        for index, column in self.columns:
            # A line of text that stops short says nothing of the columns that it never reaches.
            if index >= len(line) or _says_nothing(cell := line[index], column):
                if column.blank is not UNSAID and index < len(line):
                    blanks[column.key] = column.blank
                elif column.key in _RATINGS:
                    self.unrated.setdefault((index, column.title), []).append(row)
                continue
            if column.key == "kind" and self.layout is not CARDS and is_role(cell):
                self.reading.note_once("role", self.sheet.place(row, index), f"{cells.quoted(cell)} {_ROLE_MEANS}")
                continue
            try:
                _agree(values, column.key, column.read(cell))
                if column.key == "lasts" and (rounds := durations.rounds_in(cell)):
                    _agree(values, "rounds", rounds)
                self._note_guesses(row, index, column, cell)
            except Malformed as error:
                self._report_cell(self.sheet.place(row, index), column, error)
                values.setdefault(column.key, UNSAID)
        kind = values.get("kind", self.kind) if self.layout is CARDS else None
        if self.layout is CARDS and kind is None:
            self.reading.problem(place, f"This card needs a Kind: {', '.join(CARDS.by_key['kind'].choices)}.")
        elif "name" not in values:
            self.reading.problem(place, "All of this name is marked secret. Write one that players may see.")
        elif (name := values.pop("name")) is not UNSAID and kind is not UNSAID:
            said = blanks | {key: value for key, value in values.items() if value is not UNSAID}
            entry = Entry(
                name=name, place=place, card=kind, values=said, columns=self.positions, folder=self.sheet.folder
            )
            entry.secrets = secrets
            self.reading.entries.append(entry)
