"""Lets the user say what each sheet and each column holds, and include what is hidden."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from garou_desk.campaign.records import OwnField
from garou_desk.exchange.choices import CAST, NOTHING, Choices
from garou_desk.exchange.meanings import HOLDINGS
from garou_desk.exchange.reading import ColumnOutline, Outline, Place, TableOutline
from garou_desk.ui.exchange.chooser import Chooser, Option
from garou_desk.ui.exchange.column_strip import ColumnStrip, caption
from garou_desk.ui.exchange.meanings import meanings_for
from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.basics import button, column, label, literal, row
from garou_desk.wording import counted

_LONGEST_TITLE = 200


class ColumnMapper(QWidget):
    """``changed`` is to make the plan again with ``choices``, and to ``offer`` its outline."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self.choices = Choices()
        self._changed = changed
        self._outline = Outline()
        self._own: Sequence[OwnField] = ()
        self._number = 0
        self._sheet = button("", self._choose_table, hint="Show the columns of another sheet")
        self._caption = label(role="heading")
        self._holds = button("", self._choose_holding, hint="Say what this sheet holds")
        self._doubts = button("", self._next_doubt, "link", "Go to the next column that is unknown, or was guessed")
        self._forget = button("Forget my choices", self._forget_choices, "link", "Read this sheet by its headings")
        self._hidden = button("", self._choose_hidden, hint="Include hidden sheets, rows or columns")
        self.strip = ColumnStrip()
        self.strip.asked.connect(self._choose_meaning)
        # In the order of the Tab key.
        self.stops = (self._sheet, self._holds, self._doubts, self._forget, self._hidden, self.strip)
        top = row(self._sheet, self._caption, self._holds, self._doubts, self._forget, None, self._hidden)
        self.setLayout(column(top, self.strip, gap=6))
        self.hide()

    def offer(self, outline: Outline, own: Sequence[OwnField]) -> None:
        shown = self._table.place if self._outline.tables else None
        self._outline, self._own = outline, own
        self._number = next((number for number, each in enumerate(outline.tables) if each.place == shown), 0)
        self._show()

    def point_at(self, place: Place) -> None:
        """Show the table, and the column, that a line of the preview is about."""
        tables = enumerate(self._outline.tables)
        above = [
            n for n, each in tables if each.place.sheet == place.sheet and (each.place.row or 0) <= (place.row or 0)
        ]
        if not above:
            return
        if above[-1] != self._number:
            self._show_table(above[-1])
        for position, each in enumerate(self._table.columns):
            if each.place.column == place.column:
                self.strip.move_to(position)

    @property
    def _table(self) -> TableOutline:
        return self._outline.tables[self._number]

    def _show(self) -> None:
        tables, hidden = self._outline.tables, self._outline.hidden
        self.setVisible(bool(tables or hidden))
        left_out = sum(not self.choices.includes(part) for part in hidden)
        self._hidden.setText(f"Hidden: {f'{left_out:,} left out' if left_out else 'all included'}  ▾")
        columns = self._table.columns if tables else ()
        doubts = sum(each.doubtful for each in columns)
        self._doubts.setText(f"{counted(doubts, 'column')} to check")
        self.strip.show_columns(columns)
        if tables:
            title = self.fontMetrics().elidedText(
                self._title(self._table), Qt.TextElideMode.ElideMiddle, px(_LONGEST_TITLE)
            )
            self._sheet.setText(literal(f"{title}  ▾"))
            self._caption.setText("holds" if tables[1:] else "This sheet holds")
            self._holds.setText(f"{HOLDINGS[self._table.holds]}  ▾")
        chosen = bool(tables) and bool(self._table.choices.holds or self._table.choices.columns)
        wanted = {
            self._caption: bool(tables),
            self._holds: bool(tables),
            self._sheet: len(tables) > 1,
            self._doubts: doubts > 0,
            self._forget: chosen,
            self._hidden: bool(hidden),
            self.strip: bool(columns),
        }
        for widget, visible in wanted.items():
            widget.setVisible(visible)

    def _title(self, table: TableOutline) -> str:
        namesakes = [each for each in self._outline.tables if each.title == table.title]
        title = table.title or table.place.sheet
        if any(each.place.sheet != table.place.sheet for each in namesakes):
            return str(table.place)
        return f"{title}, from row {(table.place.row or 0) + 1}" if namesakes[1:] else title

    def _show_table(self, number: int) -> None:
        self._number = number
        self._show()
        self.strip.move_to(0)

    def _choose(self, choose: Callable[..., Choices], *what: object) -> None:
        self.choices = choose(self.choices, *what)
        self._changed()

    def _drop(self, source: QPushButton, title: str, options: Sequence[Option]) -> None:
        Chooser(source, source.rect(), title, options)

    def _choose_table(self) -> None:
        order = list(HOLDINGS.values())
        options = [
            Option(HOLDINGS[each.holds], self._title(each), partial(self._show_table, number), number == self._number)
            for number, each in enumerate(self._outline.tables)
        ]
        self._drop(self._sheet, "Show the columns of", sorted(options, key=lambda each: order.index(each.group)))

    def _choose_holding(self) -> None:
        table = self._table
        groups = {CAST: "A row for each character", NOTHING: "Leave it out"}
        options = [
            Option(
                groups.get(holds, "A row for each card"),
                words,
                partial(self._choose, Choices.holding, table, holds),
                holds == table.holds,
            )
            for holds, words in sorted(HOLDINGS.items(), key=lambda each: each[0] not in groups)
        ]
        self._drop(self._holds, f"{self._title(table)} holds", options)

    def _choose_meaning(self, typed: str) -> None:
        table = self._table
        chosen = table.columns[self.strip.position]
        options = [
            Option(
                each.group,
                each.title,
                partial(self._map, table, chosen, each.key),
                each.key == chosen.meaning,
                each.also,
            )
            for each in meanings_for(table.holds, chosen, self._own)
        ]
        Chooser(self.strip, self.strip.spot, f"Read column {caption(chosen)} as", options, typed)

    def _map(self, table: TableOutline, chosen: ColumnOutline, meaning: str) -> None:
        # Choosing what was only guessed confirms it.
        if meaning != chosen.meaning or chosen.doubtful:
            self._choose(Choices.mapping, table, chosen, meaning)

    def _choose_hidden(self) -> None:
        parts = self._outline.hidden
        options = [
            Option("All of them", text, partial(self._choose, Choices.including, parts, wanted))
            for text, wanted in (("Include all", True), ("Leave all out", False))
        ]
        for part in parts:
            included = self.choices.includes(part)
            text = f"{'Leave out' if included else 'Include'} {part.title[0].lower()}{part.title[1:]}: {part.holds}"
            options.append(
                Option(part.place.sheet, text, partial(self._choose, Choices.including, [part], not included))
            )
        self._drop(self._hidden, "What is hidden in the workbook", options)

    def _next_doubt(self) -> None:
        doubtful = [position for position, each in enumerate(self._table.columns) if each.doubtful]
        self.strip.move_to(next((each for each in doubtful if each > self.strip.position), doubtful[0]))
        self.strip.setFocus()

    def _forget_choices(self) -> None:
        self._holds.setFocus()
        self._choose(Choices.forgetting, self._table)
