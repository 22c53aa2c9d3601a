"""A table's columns side by side: each heading, what it is read as, and its first cell."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from garou_desk.exchange.reading import ColumnOutline, column_letters
from garou_desk.ui.settings.theme import colour, px
from garou_desk.ui.widgets import rowpaint
from garou_desk.ui.widgets.basics import ENTER_KEYS, tip
from garou_desk.ui.widgets.rowlist import ROOT, Index

_WIDTH, _HEIGHT, _BAR = 172, 66, 14


def caption(column: ColumnOutline) -> str:
    return f"{column_letters(column.place.column or 0)}: {column.heading[:80] or 'no heading'}"


class _Model(QAbstractTableModel):
    def __init__(self, view: "ColumnStrip") -> None:
        super().__init__(view)
        self.columns: Sequence[ColumnOutline] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        column = self.columns[index.column()]
        check = " Check this." if column.doubtful else ""
        words = f"{caption(column)}. {column.title}.{check} It holds {column.example or 'nothing'}."
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(words)
        return words if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole) else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "ColumnStrip") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        column, box = self._view.columns[index.column()], option.rect.adjusted(1, 1, -px(6), -1)
        current = index.column() == self._view.currentIndex().column()
        edge = "accent" if self._view.hasFocus() else "muted"
        tone = "text" if column.meaning else "muted"
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rowpaint.fill(painter, box, colour("raised"), px(6), colour(edge) if current else None)
        line = QRect(box.left() + px(8), box.top() + px(3), box.width() - px(16), px(19))
        rowpaint.write(painter, line, caption(column), 12, "muted", True)
        line.translate(0, px(19))
        title = f"? {column.title}" if column.doubtful else column.title
        rowpaint.write(
            painter, line.adjusted(0, 0, -px(12), 0), title, 13, "warning" if column.doubtful else tone, True
        )
        rowpaint.write(painter, line.adjusted(line.width() - px(12), 0, 0, 0), "▾", 13, "muted", False, rowpaint.CENTRE)
        line.translate(0, px(19))
        rowpaint.write(painter, line, column.example or "empty", 12, "muted", False)
        painter.restore()


class ColumnStrip(QTableView):
    """Left and Right move. A click, Enter, Space or a letter asks for the current column's choices."""

    # What she has typed so far.
    asked = Signal(str)

    def __init__(self) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self._model = _Model(self)
        self.setAccessibleName("Columns")
        self.setAccessibleDescription("Left and Right choose a column. Enter, or typing, says what it is.")
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for header, size in ((self.horizontalHeader(), _WIDTH), (self.verticalHeader(), _HEIGHT)):
            header.hide()
            header.setDefaultSectionSize(px(size))
        self.setFixedHeight(px(_HEIGHT + _BAR))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: self.asked.emit(""))

    @property
    def columns(self) -> Sequence[ColumnOutline]:
        return self._model.columns

    @property
    def position(self) -> int:
        return max(0, self.currentIndex().column())

    @property
    def spot(self) -> QRect:
        return self.visualRect(self.currentIndex())

    def show_columns(self, columns: Sequence[ColumnOutline]) -> None:
        """The place in the strip stays."""
        position, scrolled = self.position, self.horizontalScrollBar().value()
        self._model.beginResetModel()
        self._model.columns = columns
        self._model.endResetModel()
        self.horizontalScrollBar().setValue(scrolled)
        self.move_to(min(position, len(columns) - 1))

    def move_to(self, position: int) -> None:
        self.setCurrentIndex(self._model.index(0, position))
        self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        command = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier)
        if not command and (event.key() in (*ENTER_KEYS, Qt.Key.Key_Space) or event.text().isalnum()):
            self.asked.emit(event.text().strip())
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.horizontalScrollBar().event(event)
