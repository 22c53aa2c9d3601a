"""Attribute cards laid out as they are printed, anywhere on a sheet."""

import re
from collections.abc import Iterator
from itertools import islice

from garou_desk.exchange import cells, ranges
from garou_desk.exchange.cells import Cell
from garou_desk.exchange.columns import CARDS, SCORE_KEYS, THRESHOLD_KEYS
from garou_desk.exchange.reading import Entry, Reading
from garou_desk.exchange.secret_marks import public_cell
from garou_desk.exchange.sheets import Sheet
from garou_desk.rules.cards.grid import FIXED_ZEROS, NO_SCORE, Attribute
from garou_desk.rules.cards.health import LEVELS
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.moves import MOVE_NAMES, MOVES, Move
from garou_desk.rules.traits import Form
from garou_desk.wording.effects import FormNames

Spot = tuple[int, int]

_MOVES = {cells.keyword(word): move for move in MOVES for word in (move, MOVE_NAMES[move])}
_LEVELS = {cells.keyword(level): level for level in LEVELS}
_ATTRIBUTES = {cells.keyword(each + tail): each for each in Attribute for tail in ("", "card")}
_CAPTIONS = ("you", "they", "theyyou", "youthey", "youthrow", "theythrow", "name", "character", "attribute")
_TITLE_PARTS = re.compile(r"\s[-–—]\s|[·•|:,()\n]")
_TRAILING_ATTRIBUTE = re.compile(rf"(.+?)(?:['’]s)?\s+({'|'.join(Attribute)})(?: card)?", re.IGNORECASE)


def read_printed(sheet: Sheet, forms: FormNames, reading: Reading) -> set[Spot]:
    """Read every card, and return the cells that they take up."""
    taken: set[Spot] = set()
    for row in range(len(sheet.rows)):
        for heading in _headings(sheet, row):
            if (row, min(heading.values())) not in taken:
                _Card(sheet, row, heading, taken, forms, reading).read()
    return taken


def _headings(sheet: Sheet, row: int) -> Iterator[dict[Move, int]]:
    """Each run of moves across this row, as the column of each."""
    words = [cells.keyword(cell) for cell in sheet.rows[row]]
    if len(_MOVES.keys() & words) < 3:
        return
    # A table of cards has a column of bonuses for each move.
    headed = {known.key for word in words if word not in _MOVES and (known := CARDS.find(word))}
    beneath = (cells.keyword(sheet.at(row + 1, column)) for column in range(len(words)))
    if headed & {"name", "kind", "cost", "text"} and _MOVES.keys().isdisjoint(beneath):
        return
    run: dict[Move, int] = {}
    for column, cell in (*sheet.filled(row), (0, "")):
        move = _MOVES.get(cells.keyword(cell))
        if move is None or move in run:
            if len(run) >= 3:
                yield run
            run = {}
        if move:
            run[move] = column


class _Card:
    def __init__(
        self, sheet: Sheet, top: int, heading: dict[Move, int], taken: set[Spot], forms: FormNames, reading: Reading
    ) -> None:
        self.forms = forms
        self.sheet, self.top, self.heading, self.taken, self.reading = sheet, top, heading, taken, reading
        self.span = range(min(heading.values()), max(heading.values()) + 1)
        self.corner = sheet.place(top, self.span.start)

    def read(self) -> None:
        self.reading.recognised = True
        try:
            rows = self._rows()
            entry, attribute = self._title()
        except Malformed as error:
            self.reading.problem(self.corner, str(error))
            self._take(self.top)
            return
        for row in (self.top, *rows.values()):
            self._take(row)
        for they, row in rows.items():
            for you, column in self.heading.items():
                self._score(entry, attribute, you, they, (row, column))
        self._health(entry, max(rows.values()))
        self.reading.entries.append(entry)

    def _filled(self, row: int) -> list[tuple[int, Cell]]:
        return [(c, cell) for c in self.span if not cells.is_blank(cell := self.sheet.at(row, c))]

    def _below(self, row: int, count: int) -> list[int]:
        return list(islice(filter(self._filled, range(row + 1, min(len(self.sheet.rows), row + 20))), count))

    def _take(self, row: int) -> None:
        self.taken.update((row, column) for column in self.span)

    def _rows(self) -> dict[Move, int]:
        """The row of each of the opponent's moves. The card's span widens to take their labels in."""
        if missing := [move for move in MOVES if move not in self.heading]:
            raise Malformed(f"This card has no column headed {' or '.join(missing)}.")
        below, first, last = self._below(self.top, len(MOVES)), self.span.start, self.span[-1]
        best: dict[Move, int] = {}
        for side in (first - 1, first - 2, last + 1):
            labels = {m: row for row in below if (m := _MOVES.get(cells.keyword(self.sheet.at(row, side))))}
            if len(labels) == len(MOVES):
                self.span = range(min(side, first), max(side, last) + 1)
                return labels
            best = max(best, labels, key=len)
        missing = [move for move in MOVES if move not in best]
        raise Malformed(f"This card has no row labelled {', '.join(missing)}. Each row needs its move beside it.")

    def _title(self) -> tuple[Entry, Attribute]:
        """The attribute is on one of the lines above the grid, and the name is beside it or on the nearest line."""
        lines = [row for row in range(self.top, max(-1, self.top - 7), -1) if self._filled(row)]
        names: list[tuple[int, int, str]] = []
        found: tuple[int, Attribute] | None = None
        extraordinary, secrets = False, list[str]()
        for row in lines:
            if any((row, column) in self.taken for column in self.span) or (found and names):
                break
            for column, cell in self._filled(row):
                if row == self.top and column in self.heading.values():
                    continue
                name, attribute, marked = _title_cell(public_cell(cell, secrets), self.forms)
                if name:
                    names.append((row, column, name))
                if attribute and not found:
                    found = row, attribute
                extraordinary |= marked
        if not found or not names:
            raise Malformed(
                f"This card has no {'name' if found else 'attribute'}. "
                "Above its grid, put the character's name and one of Physical, Mental, Social or Mob."
            )
        titled, attribute = found
        row, column, name = min(names, key=lambda each: abs(each[0] - titled))
        self.taken.update([(row, column), *((titled, c) for c, _ in self._filled(titled))])
        entry = Entry(name=name, place=self.sheet.place(row, column), secrets=secrets)
        if extraordinary:
            entry.values["extraordinary"] = (attribute,)
        return entry, attribute

    def _score(self, entry: Entry, attribute: Attribute, you: Move, they: Move, spot: Spot) -> None:
        cell, place = self.sheet.at(*spot), self.sheet.place(*spot)
        try:
            if (you, they) == NO_SCORE:
                cells.no_score(cell)
                return
            key = SCORE_KEYS[attribute][you, they]
            entry.places[key] = place
            if (you, they) in FIXED_ZEROS and cells.shown(cell) in ("", "-", "–", "—"):
                entry.values[key] = 0
            elif cells.is_blank(cell):
                raise Malformed("The score is missing.")
            else:
                entry.values[key] = cells.score(cell, retreat=you is Move.RT)
        except Malformed as error:
            self.reading.problem(place, f"{entry.name}, {attribute} {you} vs {they}: {error}")

    def _health(self, entry: Entry, bottom: int) -> None:
        for row in self._below(bottom, 2):
            filled = self._filled(row)
            columns = {level: column for column, cell in filled if (level := _LEVELS.get(cells.keyword(cell)))}
            if len(columns) < 2:
                continue
            under = (self._below(row, 1) or [row + 1])[0]
            self._take(row)
            self._take(under)
            if missing := [level for level in LEVELS if level not in columns]:
                place = self.sheet.place(row, self.span.start)
                self.reading.problem(place, f"{entry.name}'s health levels lack {' and '.join(missing)}.")
            else:
                self._ranges(entry, [(under, columns[level]) for level in LEVELS])
            return

    def _ranges(self, entry: Entry, spots: list[Spot]) -> None:
        *row, last = (self.sheet.at(*spot) for spot in spots)
        places = [self.sheet.place(*spot) for spot in spots]
        if isinstance(last, str):
            last = last.strip().removesuffix("+")
        try:
            points = cells.whole_number(last, 1, MAX_HEALTH)
        except Malformed as error:
            self.reading.problem(places[-1], f"{entry.name}, Mortal: {error}")
            return
        dates = [index for index, cell in enumerate(row) if ranges.looks_like_date(cell)]
        readings = ranges.starts(row, points)
        if len(readings) != 1:
            self._report_range(entry, row, points, dates, spots)
            return
        starts = readings[0]
        for index in dates:
            self.reading.note(
                places[index],
                f"A spreadsheet turned {entry.name}'s {LEVELS[index]} range into the date {cells.quoted(row[index])}. "
                f"It was read as {starts[index]}-{starts[index + 1] - 1}.",
            )
        entry.values |= zip((*THRESHOLD_KEYS, "health"), starts[1:], strict=True)
        entry.places |= zip((*THRESHOLD_KEYS, "health"), places[1:], strict=True)

    def _report_range(self, entry: Entry, row: list[Cell], points: int, dates: list[int], spots: list[Spot]) -> None:
        if dates:
            index = dates[0]
            cause = "is a range that a spreadsheet turned into a date. Format the cell as text and type it again."
        else:
            index, start = 0, 0
            while index < len(row) - 1 and (span := ranges.written_range(row[index])) and span[0] == start <= span[1]:
                index, start = index + 1, span[1] + 1
            end = f" and ends at {points - 1}, just short of Mortal" if index == len(row) - 1 else ""
            cause = f"is not a range that starts at {start}{end} (H1)."
        text = f"{entry.name}, {LEVELS[index]}: {cells.quoted(row[index])} {cause}"
        self.reading.problem(self.sheet.place(*spots[index]), text)


def _form_named(text: str, forms: FormNames) -> str:
    """Its id, or nothing. A renamed form also answers to the name that it started with, which is its id."""
    word = cells.keyword(text)
    named = (form for form, name in forms.items() if word in (cells.keyword(name), cells.keyword(form)))
    return next(named, "") if word else ""


def _title_cell(cell: Cell, forms: FormNames) -> tuple[str, Attribute | None, bool]:
    """The name, the attribute and the mark of an extraordinary card that this cell holds, if any."""
    text = cells.long_text(cell)
    if cells.keyword(text) in _CAPTIONS or _form_named(text, forms) == Form.HOMID:
        return "", None, False
    attribute, marked = None, False
    for part in _TITLE_PARTS.split(text):
        word = cells.keyword(part)
        if word in _ATTRIBUTES or word == "extraordinary":
            attribute, marked = _ATTRIBUTES.get(word, attribute), marked or word == "extraordinary"
            text = re.sub(
                rf"(?:^|\s*(?:{_TITLE_PARTS.pattern}))\s*{re.escape(part.strip())}\s*(?:\)|$|(?=\W))", "", text
            )
    if attribute or marked:
        text = text.strip(" -–—·•|:,\n")
    if attribute and (form := _form_named(text, forms)):
        if form != Form.HOMID:
            raise Malformed(
                f"This card has the bonuses of {forms[form]} added in. Import the card for {forms[Form.HOMID]}."
            )
        text = ""
    if not attribute and (trailing := _TRAILING_ATTRIBUTE.fullmatch(text)):
        text, attribute = trailing[1], _ATTRIBUTES[cells.keyword(trailing[2])]
    return cells.line(cells.escape(text)), attribute, marked
