"""A list view of Rows: fighters, blows, chronicle lines, choices."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip, QWidget

from garou_desk.ui.settings.theme import colour, font, px
from garou_desk.ui.widgets import rowpaint, screen_reader
from garou_desk.ui.widgets.basics import ENTER_KEYS, tip
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Chip, Density, Row

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_MOST_MEASURED = 40
_MOST_REMEMBERED = 200
_SIDEWAYS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class _Model(QStringListModel):
    """Its strings are blanks that keep the count. A view asks for that once a row, too often for Python."""

    def __init__(self, view: "RowList") -> None:
        super().__init__(view)
        self._view = view
        self.rows: Sequence[Row] = ()
        # What a screen reader was last given, by row. A lazy list cannot make its old rows again to compare.
        self.heard: dict[int, str] = {}

    def flags(self, index: Index) -> Qt.ItemFlag:
        return QAbstractListModel.flags(self, index)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return self.rows[index.row()].spoken
            case Qt.ItemDataRole.AccessibleTextRole:
                self.heard[index.row()] = self.rows[index.row()].aloud
                return self.heard[index.row()]
            case Qt.ItemDataRole.AccessibleDescriptionRole if self._view.reaches_chips:
                buttons = ", ".join(chip.aloud for chip in self.rows[index.row()].chips)
                return f"Right arrow for: {buttons}" if buttons else ""
        return None

    def tell_changes(self) -> None:
        """Of the rows that a screen reader has read, tell it which now read differently."""
        latest = list(self.heard.items())[-_MOST_REMEMBERED:]
        self.heard = {place: self.rows[place].aloud for place, _ in latest}
        if changed := [place for place, words in latest if words != self.heard[place]]:
            self.dataChanged.emit(self.index(min(changed)), self.index(max(changed)))
            for place in changed:
                screen_reader.renamed(self._view, place)


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "RowList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(40), px(self._view.density.height(self._view.columns.notes)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        current = (view.marks_current or view.hasFocus()) and index.row() == view.currentIndex().row()
        row = view.rows[index.row()]
        painter.save()
        rowpaint.paint(painter, row, option.rect, view.density, view.columns, current)
        if current and view.reaches_chips and view.hasFocus():
            boxes = rowpaint.chip_boxes(row, option.rect, view.density, view.columns)
            rowpaint.ring(painter, option.rect if view.picked is None else boxes[view.picked])
        painter.restore()


class RowList(QListView):
    """``rows`` may be any sequence, so a long list can make each row only when it is shown.

    Keys other than those that step through the list go on to the parent. With ``reaches_chips``, Left and Right
    pick one of the current row's buttons, and Enter or Space then presses it.
    """

    STEPPING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)

    # The key of the row that the user has moved to.
    moved = Signal(str)

    def __init__(self, name: str, density: Density, columns: Columns | None = None, empty: str = "") -> None:
        super().__init__()
        self.density, self.columns, self.empty = density, columns or Columns(), empty
        self.marks_current = True
        self.reaches_chips = False
        # The place of the button that the keyboard is on.
        self.picked: int | None = None
        self._quiet = False
        self._model = _Model(self)
        # On meeting a viewport that Qt has made, PySide would load every class of widget to find out which it is.
        self.setViewport(QWidget())
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    @property
    def current(self) -> str:
        index = self.currentIndex().row()
        return self.rows[index].key if 0 <= index < len(self.rows) else ""

    def show_rows(self, rows: Sequence[Row], density: Density | None = None, columns: Columns | None = None) -> None:
        """The place in the list stays. It is for the caller to ``select`` by key if rows have moved."""
        self.picked = None
        if (description := "" if len(rows) else self.empty) != self.accessibleDescription():
            self.setAccessibleDescription(description)
        had_notes, self.columns = self.columns.notes, columns or self.columns
        if len(rows) == len(self.rows) and density in (None, self.density) and had_notes == self.columns.notes:
            self._model.rows = rows
            self.viewport().update()
            if self._model.heard and screen_reader.listening():
                self._model.tell_changes()
            return
        index, scrolled = self.currentIndex().row(), self.verticalScrollBar().value()
        self._quiet, self.density = True, density or self.density
        self._model.rows, self._model.heard = rows, {}
        self._model.setStringList([""] * len(rows))
        self.setCurrentIndex(self._model.index(min(index, len(rows) - 1)))
        if scrolled:
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        self._quiet = False

    def tick(self, rows: Sequence[Row]) -> None:
        """The same rows, a moment later. The picked button stays, and a screen reader is spared the countdown."""
        self._model.rows = rows
        self.viewport().update()

    def show_densest(self, rows: Sequence[Row], height: int, width: int) -> None:
        """On two lines each if there is room, and else on one, as long as no words are cut short for it."""
        room = width - px(self.columns.lead)
        # Rows far below the fold are not worth measuring.
        top = rows[:_MOST_MEASURED]
        single = [each for each in (Density.LINE, Density.SLIM) if all(rowpaint.fits(row, each, room) for row in top)]
        fitting = (each for each in (Density.TWO_LINES, *single) if len(rows) * px(each.value) <= height)
        self.show_rows(rows, next(fitting, single[-1] if single else Density.TWO_LINES))

    def bring_into_view(self, key: str) -> None:
        """Scroll to a row, or to the top if there is none with this key."""
        self.scrollTo(self._model.index(next((index for index, row in enumerate(self.rows) if row.key == key), 0)))

    def select(self, key: str) -> None:
        """Move to a row, or to none, without signalling."""
        self.select_at(next((index for index, row in enumerate(self.rows) if row.key == key), -1))

    def select_at(self, index: int) -> None:
        self._quiet = True
        self.setCurrentIndex(self._model.index(index))
        self._quiet = False

    def chip_at(self, point: QPoint) -> Chip | None:
        index = self.indexAt(point)
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        boxes = rowpaint.chip_boxes(row, self.visualRect(index), self.density, self.columns)
        return next((chip for chip, box in zip(row.chips, boxes, strict=True) if box.contains(point)), None)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.picked = None
        if current.isValid() and not self._quiet:
            self.moved.emit(self.rows[current.row()].key)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.picked = None
        # A list that marks no row has none yet, and the keyboard needs somewhere to be.
        if not self.marks_current and not self.currentIndex().isValid():
            self.setCurrentIndex(self._model.index(0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if plain and event.key() in (*self.STEPPING_KEYS, Qt.Key.Key_Home, Qt.Key.Key_End):
            super().keyPressEvent(event)
            event.accept()
        elif not (plain and self.reaches_chips and self._chip_key(Qt.Key(event.key()))):
            event.ignore()

    def _chip_key(self, key: Qt.Key) -> bool:
        """Whether the key was for the current row's buttons."""
        place = self.currentIndex().row()
        if place < 0:
            return False
        row, picked = self.rows[place], self.picked
        if key in _SIDEWAYS:
            # The row itself is one of the stops.
            stops = [None, *range(len(row.chips))]
            self.picked = stops[(stops.index(picked) + _SIDEWAYS[key]) % len(stops)]
            words = row.headline if self.picked is None else f"{row.chips[self.picked].aloud}, button"
            screen_reader.announce(self, words)
        elif picked is not None and key in (*ENTER_KEYS, Qt.Key.Key_Space):
            self.picked = None
            row.chips[picked].action()
        else:
            return False
        self.viewport().update()
        return True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over_chip = self.chip_at(event.position().toPoint()) is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if over_chip else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        chip = self.chip_at(event.position().toPoint()) if event.button() == Qt.MouseButton.LeftButton else None
        super().mouseReleaseEvent(event)
        if chip:
            chip.action()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            chip, index = self.chip_at(event.pos()), self.indexAt(event.pos())
            row = self.rows[index.row()] if index.isValid() else Row(key="", title="")
            text = (chip.hint or chip.text) if chip else row.hint or f"{row.title}\n{row.small_print}".strip()
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.rows:
            super().paintEvent(event)
            return
        with QPainter(self.viewport()) as painter:
            painter.setFont(font(13))
            painter.setPen(colour("muted"))
            box = self.viewport().rect().adjusted(px(8), px(4), -px(8), 0)
            painter.drawText(box, Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap, self.empty)
            if self.reaches_chips and self.hasFocus():
                rowpaint.ring(painter, self.viewport().rect())
