"""One line of an import's preview in full, with whatever the user can say of it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.records import Character
from garou_desk.exchange import cells, report
from garou_desk.exchange.answers import Answers
from garou_desk.exchange.reading import Change, Finding, Place, Since, Verdict, column_letters
from garou_desk.exchange.sheets import Sheet
from garou_desk.ui.exchange.excerpt import Excerpt
from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.basics import ENTER_KEYS, breakable, button, column, holder, label, row, scrolling
from garou_desk.ui.widgets.fields import ChoiceField, ProseField
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Chip, Density, LazyRows, Row

TONES = {
    Verdict.PROBLEM: "bad",
    Verdict.ASK: "accent",
    Verdict.NOTE: "warning",
    Verdict.ADD: "good",
    Verdict.CHANGE: "DF",
}
_SINCE = {
    Since.SHEET: "From the sheet",
    Since.CAMPAIGN: "Changed here since the last import",
    Since.BOTH: "Changed both here and in the sheet",
}
_MOST_CHANGES_SHOWN = 5
_MOST_LETTERS = 2_000


class _CellField(ProseField):
    """Enter mends the cell, and Shift+Enter starts a new line in it."""

    def __init__(self, entered: Callable[[], object]) -> None:
        self._entered = entered
        super().__init__("", lines=1)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            if event.key() in ENTER_KEYS and not shifted:
                self._entered()
                return True
        return super().eventFilter(watched, event)


class Particulars(QWidget):
    """``answers`` gives the user's answers so far, and ``last`` goes at the foot."""

    # The new Answers, and whether this line is now dealt with.
    answered = Signal(object, bool)

    def __init__(self, answers: Callable[[], Answers], last: QWidget) -> None:
        super().__init__()
        self._answers = answers
        self._finding: Finding | None = None
        self._sheet: Sheet | None = None
        self._where, self._text = label(role="heading", wrap=True), label(wrap=True)
        self._details = label(role="muted", wrap=True)
        self.excerpt = Excerpt()
        self.cell = _CellField(self._mend)
        self._cell_name = label(role="caption")
        mend = button("Mend", self._mend, hint="For this import. Your file stays as it is.")
        self._mending = holder(column(self._cell_name, row((self.cell, 1), mend), gap=3))
        self._drop = button("", self._toggle_row, "link")
        self._same = button("Yes, the same character", self._take_suggestion)
        self._other = button("No, a new one", lambda: self._match(""))
        self._suggestion = holder(row(self._same, self._other, None))
        self.who = ChoiceField("This row is", [], "", self._match)
        self.changes = RowList("Its changes: Space ticks one", Density.TWO_LINES)
        self.changes.moved.connect(self._show_change)
        self._values = label(wrap=True)
        self._keep = button("Keep the campaign's", partial(self._decide, False))
        self._take = button("Take the sheet's", partial(self._decide, True))
        self._choosing = holder(column(row(self._keep, self._take, None), self._values))
        parts = (self._where, self._text, self._suggestion, self.who, self.changes, self._choosing)
        foot = row(self._drop, last, None)
        # The details may run long, and must not push the cell out of sight.
        in_the_sheet = (self.excerpt, self._mending, foot)
        self.setLayout(column(scrolling(column(*parts, *in_the_sheet, self._details, None, gap=8, margin=6))))
        # In the order of Tab.
        self.stops: tuple[QWidget, ...] = (self._same, self._other, self.who.box, self.changes, self._keep, self._take)
        self.stops += (self.cell.box, mend, self._drop)
        self.explain(None, None, None, ())

    def explain(
        self, finding: Finding | None, sheet: Sheet | None, mended: Sheet | None, absent: Sequence[Character]
    ) -> None:
        """``sheet`` is the finding's as it was read, and ``mended`` the same with the user's mends."""
        same = bool(finding and self._finding and finding.subject == self._finding.subject)
        self._finding, self._sheet = finding, sheet
        finding = finding or Finding(Verdict.SAME, Place(""), "")
        self._where.setText(_breakable(f"{finding.verdict}  ·  {finding.place}") if self._finding else "")
        self._text.setText(_breakable(finding.text))
        self._details.setText(_breakable("\n".join(finding.details)))
        self._details.setVisible(bool(finding.details) and not finding.changes)
        self._suggestion.setVisible(bool(finding.likely))
        self.who.setVisible(finding.match is not None and bool(absent))
        if not self.who.isHidden():
            self.who.set_choices([("", "A new character"), *((each.id, _known_as(each)) for each in absent)])
            self.who.reset(finding.match or "")
        self._show_changes(finding, same)
        self._show_cell(finding, mended)

    def go_to_bad_cell(self) -> None:
        if self._finding and self._finding.verdict is Verdict.PROBLEM and self._mending.isVisible():
            self.cell.box.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.changes.hasFocus():
            self._toggle_change()
        else:
            event.ignore()

    def _show_changes(self, finding: Finding, stay: bool) -> None:
        changes = finding.changes if finding.verdict is not Verdict.SKIP else ()
        place = self.changes.currentIndex().row() if stay else 0
        self.changes.setVisible(bool(changes))
        self.changes.setFixedHeight(px(Density.TWO_LINES.value) * min(_MOST_CHANGES_SHOWN, len(changes)) + 2)
        self.changes.show_rows(LazyRows(changes, lambda each: _change_row(each, self._toggle_change)))
        self.changes.select_at(next((i for i, each in enumerate(changes) if each.taken is None), max(0, place)))
        self._show_change()

    def _change(self) -> Change | None:
        place = self.changes.currentIndex().row()
        return self._finding.changes[place] if self._finding and place >= 0 else None

    def _show_change(self) -> None:
        change = self._change()
        self._choosing.setVisible(change is not None)
        if change:
            self._values.setText(_breakable(f"In the campaign: {_cut(change.old)}\nIn the sheet: {_cut(change.new)}"))

    def _show_cell(self, finding: Finding, sheet: Sheet | None) -> None:
        place = finding.place
        dropped = Place(place.sheet, place.row) in self._answers().dropped
        in_a_row = sheet is not None and place.row is not None
        self.excerpt.hide()
        self._drop.setVisible(in_a_row and (dropped or finding.verdict is Verdict.PROBLEM))
        self._drop.setText("Read this row after all" if dropped else "Leave this row out")
        at_fault = finding.verdict in (Verdict.PROBLEM, Verdict.NOTE) and not finding.likely
        self._mending.setVisible(in_a_row and at_fault and place.column is not None and not dropped)
        if sheet and place.row is not None and not finding.changes:
            self.excerpt.point_at(sheet, place.row, place.column or 0, TONES.get(finding.verdict, "text"))
            name = f"{column_letters(place.column or 0)}{place.row + 1}"
            self._cell_name.setText(f"Cell {name}: type what it should say, and press Enter")
            self.cell.box.setAccessibleName(f"Mend cell {name}")
            self.cell.reset(cells.shown(sheet.at(place.row, place.column or 0)))
            self.cell.box.selectAll()

    def _mend(self) -> None:
        if self._finding and self._sheet:
            place = self._finding.place
            answers = self._answers().mending(self._sheet, place.row or 0, place.column or 0, self.cell.value())
            self.answered.emit(answers, True)

    def _toggle_row(self) -> None:
        if self._finding:
            self.answered.emit(self._answers().dropping(self._finding.place), True)

    def _take_suggestion(self) -> None:
        if self._finding:
            self._match(self._finding.likely)

    def _match(self, who: str) -> None:
        if self._finding and self._finding.subject:
            self.answered.emit(self._answers().matching(self._finding.subject, who), bool(self._finding.likely))

    def _toggle_change(self) -> None:
        if change := self._change():
            self._decide(not change.taken)

    def _decide(self, take: bool) -> None:
        if self._finding and self._finding.subject and (change := self._change()):
            last = [each for each in self._finding.changes if each.taken is None] == [change]
            self.answered.emit(self._answers().deciding({self._finding.subject: {change.key: take}}), last)


def tick(ticked: bool | None, toggle: Callable[[], object]) -> Chip:
    """A box at the end of a row. None is a choice that is still open."""
    text = {True: "☑ Import", False: "☐ Import", None: "? Choose"}[ticked]
    return Chip(text, toggle, "muted" if ticked is False else "accent", width=74, flat=True)


def _change_row(change: Change, toggle: Callable[[], object]) -> Row:
    outcome = {True: "the sheet's is taken", False: "the campaign's stays", None: "choose which stays"}[change.taken]
    return Row(
        key=change.key,
        chips=(tick(change.taken, toggle),),
        title=report.words_for(change),
        detail=f"{_SINCE[change.since]}: {outcome}",
    )


def _known_as(character: Character) -> str:
    player = f" ({character.player})" if character.player else ""
    return f"{character.name}{player}, under another name"


def _cut(text: str) -> str:
    return f"{text[:_MOST_LETTERS]}…" if len(text) > _MOST_LETTERS else text or "blank"


def _breakable(text: str) -> str:
    """The column is narrow."""
    return breakable(text, 24)
