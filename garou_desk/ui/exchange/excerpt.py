"""A few cells of a sheet, with one pointed out."""

import re

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from garou_desk.exchange import cells
from garou_desk.exchange.reading import column_letters
from garou_desk.exchange.sheets import Sheet
from garou_desk.ui.settings.theme import colour, px
from garou_desk.ui.widgets import rowpaint

_ROWS, _COLUMNS = 4, 5
_LINE, _MARGIN = 26, 40


class Excerpt(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._sheet: Sheet | None = None
        self._row = self._column = 0
        self._tone = "bad"
        self.setFixedHeight(px(_LINE) * (_ROWS + 1))
        self.hide()

    def point_at(self, sheet: Sheet, row: int, column: int, tone: str) -> None:
        self._sheet, self._row, self._column, self._tone = sheet, row, column, tone
        self.setAccessibleName(f"Cell {column_letters(column)}{row + 1} holds {cells.quoted(sheet.at(row, column))}")
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._sheet is None:
            return
        top, left = max(0, self._row - _ROWS // 2), max(0, self._column - _COLUMNS // 2)
        line, margin = px(_LINE), px(_MARGIN)
        width = (self.width() - margin) // _COLUMNS
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for down, row in enumerate(range(top, top + _ROWS), 1):
                self._heading(painter, QRect(0, down * line, margin, line), str(row + 1), row == self._row)
            for across, column in enumerate(range(left, left + _COLUMNS)):
                box = QRect(margin + across * width, 0, width - px(2), line - px(2))
                self._heading(painter, box, column_letters(column), column == self._column)
                for row in range(top, top + _ROWS):
                    box.translate(0, line)
                    marked = (row, column) == (self._row, self._column)
                    rowpaint.fill(painter, box, colour("raised"), px(3), colour(self._tone) if marked else None)
                    text, inside = cells.shown(self._sheet.at(row, column)), box.adjusted(px(4), 0, -px(4), 0)
                    # The headings of scores differ only at their ends.
                    text = re.sub(r"^\w+ (?=\w\w vs \w\w$)", "…", text)
                    rowpaint.write(painter, inside, text, 12, self._tone if marked else "text", marked, rowpaint.CENTRE)

    def _heading(self, painter: QPainter, box: QRect, text: str, marked: bool) -> None:
        rowpaint.write(painter, box, text, 12, "text" if marked else "muted", marked, rowpaint.CENTRE)
