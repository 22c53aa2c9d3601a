"""Gives each column of a table its meaning: the one that she chose, the one that its heading has, or a guess."""

from collections import Counter, defaultdict

from attrs import evolve

from garou_desk.campaign.records import CardKind
from garou_desk.exchange import cells, sections
from garou_desk.exchange.cells import is_blank
from garou_desk.exchange.choices import CAST, LEAVE_OUT, MIXED_CARDS, NEW_SECTION, NOTHING, Recalled
from garou_desk.exchange.columns import CARDS, CHARACTERS, HELD_KEYS, Column
from garou_desk.exchange.guesses import guess_columns, guess_holds
from garou_desk.exchange.own_fields import NEW_FIELDS, FieldColumns, is_field_heading
from garou_desk.exchange.reading import ColumnOutline, Finding, Reading, TableOutline, Verdict, column_letters
from garou_desk.exchange.sheets import Sheet
from garou_desk.rules.advancement import RENOWN
from garou_desk.rules.limits import MAX_NAME

# What a table may hold, in words.
HOLDINGS = {
    CAST: "Characters",
    MIXED_CARDS: "Cards, each with its Kind",
    **{kind: f"{kind} cards" for kind in CARDS.by_key["kind"].choices},
    NOTHING: "Nothing to import",
}
# Several columns can make up one of these, as Gift 1 and Gift 2 do.
_JOINED = {"skills", "professions", "hobbies", "influences", "notes", "description", "text", *HELD_KEYS.values()}
_LONE_RENOWN = (
    "Renown is left out, since it is kept as Glory, Honor and Wisdom. "
    "Give each a column, or head this one with whichever it holds."
)


def labels_of(sheet: Sheet, top: int) -> dict[int, str]:
    """What a choice for each headed column is kept under, so that it follows a column that is moved."""
    labels, seen = {}, Counter[str]()
    for index, cell in sheet.filled(top):
        label = cells.name_key(cells.shown(cell))[:MAX_NAME]
        seen[label] += 1
        labels[index] = label if seen[label] == 1 else f"{label} #{seen[label]}"
    return labels


class Meanings:
    """Of the table that is headed in the row ``top``. It reports what it leaves out, and adds to the outline."""

    def __init__(
        self, sheet: Sheet, top: int, body: list[int], recalled: Recalled, fields: FieldColumns, reading: Reading
    ) -> None:
        self.sheet, self.top, self.body = sheet, top, body
        self._fields, self._reading = fields, reading
        self._headings = dict(sheet.filled(top))
        width = max(len(sheet.rows[row]) for row in (top, *body))
        self._labels = {index: f"#{column_letters(index)}" for index in range(width)} | labels_of(sheet, top)
        hers = recalled.choices
        chosen = {index: hers.columns[label] for index, label in self._labels.items() if label in hers.columns}
        kind_columns = [index for index, meaning in chosen.items() if meaning == "kind"]
        self.holds = hers.holds if hers.holds in HOLDINGS else guess_holds(sheet, top, body, fields, kind_columns)
        self.layout = CHARACTERS if self.holds == CAST else CARDS
        # The kind of the cards whose row names none.
        self.kind = next((kind for kind in CardKind if kind == self.holds), None)
        # A choice may be for a field that is gone, or date from when the sheet was taken to hold something else.
        self._chosen = {index: meaning for index, meaning in chosen.items() if self._is_possible(meaning)}
        self.columns: list[tuple[int, Column]] = []
        outlines: list[ColumnOutline] = []
        if self.holds == NOTHING:
            reading.recognised = True
            reading.skip(sheet.place(top), "This table, which you left out.")
        else:
            outlines = self._assign()
        table = TableOutline(
            place=sheet.place(top), title=sheet.title, holds=self.holds, choices=hers, columns=tuple(outlines)
        )
        reading.outline.tables.append(table)
        if recalled.earlier:
            self._note_earlier_choices(table, recalled.earlier)
        elif recalled.new:
            self._remember(table)

    @property
    def joined(self) -> list[list[int]]:
        """Each set of columns that make up one list or text."""
        sets = defaultdict(list)
        for index, column in self.columns:
            sets[column.key].append(index)
        return [indexes for key, indexes in sets.items() if key in _JOINED and len(indexes) > 1]

    def _is_possible(self, meaning: str) -> bool:
        of_her_own = meaning == NEW_SECTION or meaning in NEW_FIELDS or meaning in self._fields.by_key
        return meaning == LEAVE_OUT or meaning in self.layout.by_key or (of_her_own and self.layout is CHARACTERS)

    def _assign(self) -> list[ColumnOutline]:
        open_headings = {
            index: heading
            for index, heading in self._headings.items()
            if index not in self._chosen and (self.layout.find(heading) or not self._own_field(index))
        }
        guesses = guess_columns(self.sheet, self.body, self.layout, open_headings, self._chosen.values())
        given = {index: guess.meaning for index, guess in guesses.items()} | self._chosen
        named = "name" in given.values() or self.layout.by_key["name"] in map(self.layout.find, open_headings.values())
        of_sections = self._section_columns(given) if self.layout is CHARACTERS else {}
        outlines = []
        for index, label in self._labels.items():
            place = self.sheet.place(self.top, index)
            first = next((cell for row in self.body if not is_blank(cell := self.sheet.at(row, index))), None)
            example = "" if first is None else cells.quoted(first)
            if index in of_sections:
                column: Column | None = of_sections[index]
            elif index in given:
                column = self._given(index, given[index], example)
            else:
                column = self._by_heading(index, named, example)
            if assumed := index in guesses and bool(guesses[index].note):
                self._reading.note(place, guesses[index].note)
            if column:
                self.columns.append((index, column))
            meaning = column.key if column else LEAVE_OUT
            if index in of_sections:
                meaning = NEW_SECTION
            if example or index in self._headings:
                outline = ColumnOutline(
                    place=place,
                    label=label,
                    heading=self._heading(index),
                    example=example,
                    meaning=meaning,
                    title=column.title if column else "Left out",
                    doubtful=assumed or bool(example and not column and index not in self._chosen),
                )
                outlines.append(outline)
        return outlines

    def _heading(self, index: int) -> str:
        return cells.one_line(cells.shown(self._headings.get(index, "")))

    def _own_field(self, index: int) -> Column | None:
        return self._fields.find(self._heading(index)) if self.layout is CHARACTERS else None

    def _section_columns(self, given: dict[int, str]) -> dict[int, Column]:
        headings = {}
        for index, cell in self._headings.items():
            marked = sections.heading_in(cell)
            if given.get(index) == NEW_SECTION or (marked and index not in given):
                headings[index] = marked or self._heading(index)[:MAX_NAME]
        columns = dict(zip(headings, sections.columns_for(headings.values()), strict=True))
        for index, column in columns.items():
            self._reading.sections.setdefault(column.key, headings[index])
        return columns

    def _given(self, index: int, meaning: str, example: str) -> Column | None:
        place, heading = self.sheet.place(self.top, index), self._heading(index)
        if meaning in NEW_FIELDS:
            return self._fields.named(heading, *NEW_FIELDS[meaning], place, self._reading)
        if meaning == LEAVE_OUT and index in self._chosen and example:
            what = f"The column {cells.quoted(heading)}" if heading else "A column with no heading"
            self._reading.skip(place, f"{what}, which you left out.")
        return self.layout.by_key.get(meaning) or self._fields.by_key.get(meaning)

    def _by_heading(self, index: int, named: bool, example: str) -> Column | None:
        place, heading = self.sheet.place(self.top, index), self._headings.get(index, "")
        if self.layout is CHARACTERS and named and is_field_heading(heading):
            return self._fields.headed(heading, place, self._reading)
        column, own = self.layout.find(heading), self._own_field(index)
        if column and own:
            advice = f"For your own field of that name, head it “{own.title}”."
            self._reading.note(place, f"This is read as the built-in column {column.title}. {advice}")
        if column or own or not example:
            return column or own
        if self.layout is CHARACTERS and cells.keyword(heading) == "renown" and not self._has_renown():
            self._reading.note(place, _LONE_RENOWN)
        else:
            what = f"The unknown column {cells.quoted(heading)}" if heading else "A column with no heading"
            self._reading.skip(place, f"{what}, which holds {example}.")
        return None

    def _has_renown(self) -> bool:
        return any(column.key in RENOWN for column in map(CHARACTERS.find, self._headings.values()) if column)

    def _note_earlier_choices(self, table: TableOutline, sheet_name: str) -> None:
        said = [f"It holds: {HOLDINGS[self.holds]}"] if table.choices.holds == self.holds else []
        said += [
            f"{column.heading or column_letters(column.place.column or 0)}: {column.title}"
            for column in table.columns
            if column.place.column in self._chosen
        ]
        if said:
            when = "last time" if sheet_name == self.sheet.name else f"for {sheet_name}"
            self._reading.findings.append(Finding(Verdict.NOTE, table.place, f"Read as you chose {when}.", tuple(said)))

    def _remember(self, table: TableOutline) -> None:
        # By next time the new field is there, and she may have renamed it.
        made = {
            column.label: column.meaning
            for column in table.columns
            if table.choices.columns.get(column.label) in NEW_FIELDS
        }
        self._reading.outline.to_remember.append(evolve(table.choices, columns={**table.choices.columns, **made}))
