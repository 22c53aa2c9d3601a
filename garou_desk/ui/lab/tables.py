"""A read-only table whose cells may be shaded by a share."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from garou_desk.rules.frozen import frozen
from garou_desk.ui.settings.theme import colour, px
from garou_desk.ui.widgets.basics import tip
from garou_desk.ui.widgets.lettering import metrics
from garou_desk.ui.widgets.rowlist import ROOT, Index
from garou_desk.ui.widgets.rowpaint import CENTRE, LEFT, RIGHT, fill, write

_Role = Qt.ItemDataRole
# As strong as a shade can be while text on it keeps its contrast.
DEEPEST_SHADE = 0.45


@frozen
class Cell:
    """``share`` shades it: blue above even, red below. ``hint`` is the cell in a sentence."""

    text: str = ""
    share: float | None = None
    hint: str = ""
    prose: bool = False


def shade(share: float) -> QColor:
    tint = QColor(colour("DF" if share > 0.5 else "bad"))
    tint.setAlphaF(DEEPEST_SHADE * min(1, abs(2 * share - 1)) ** 0.7)
    return tint


def _cover(painter: QPainter, box: QRect) -> None:
    """Hide what has scrolled under the pinned column, and mark its edge."""
    painter.fillRect(box, QColor(colour("panel")))
    painter.fillRect(box.right(), box.top(), 1, box.height(), QColor(colour("muted")))


class _Model(QAbstractTableModel):
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()
    cell: Callable[[int, int], Cell]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (_Role.DisplayRole, _Role.ToolTipRole, _Role.AccessibleTextRole):
            return None
        cell = self.cell(index.row(), index.column())
        if role == _Role.DisplayRole:
            return cell.text
        return tip(cell.hint) if role == _Role.ToolTipRole else cell.hint or cell.text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        names = self.columns if orientation is Qt.Orientation.Horizontal else self.rows
        if not 0 <= section < len(names) or role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        return names[section] if role == _Role.DisplayRole else tip(names[section])


class _Delegate(QStyledItemDelegate):
    def __init__(self, table: "ShareTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._table.paint_cell(painter, option.rect, index)


class _Header(QHeaderView):
    """Names as plain text, of a fixed depth however long they are. Upright ones fit over narrow columns."""

    def __init__(self, table: "ShareTable", orientation: Qt.Orientation, upright: bool = False) -> None:
        super().__init__(orientation, table)
        self._table, self._upright = table, upright
        self._across = orientation is Qt.Orientation.Horizontal
        self.thickness = 0
        self._double_click = False
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(px(10))

    def sizeHint(self) -> QSize:
        return QSize(self.thickness, self.thickness)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        # Qt's own clickable sections would move the current cell as well.
        if (section := self._section_at(event)) >= 0 and not self._double_click:
            self.sectionClicked.emit(section)
        self._double_click = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._double_click = True
        if (section := self._section_at(event)) >= 0:
            self.sectionDoubleClicked.emit(section)

    def _section_at(self, event: QMouseEvent) -> int:
        point = event.position().toPoint()
        return 0 if self._across and point.x() < self._table.pinned_width else self.logicalIndexAt(point)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._across and self._table.pinned_width:
            with QPainter(self.viewport()) as painter:
                box = QRect(0, 0, self._table.pinned_width, self.height())
                _cover(painter, box)
                self.paintSection(painter, box, 0)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        table = self._table
        name, at = table.model().headerData(section, self.orientation()) or "", table.currentIndex()
        current = table.marks_current and section == (at.column() if self._across else at.row())
        tone = "muted" if self._across else "text"
        if current:
            tone = "accent"
        painter.save()
        if self._upright:
            painter.translate(rect.left(), rect.bottom() - px(4))
            painter.rotate(-90)
            write(painter, QRect(0, 0, rect.height() - px(6), rect.width()), name, 12, tone, current, LEFT)
        elif self._across:
            write(painter, rect, name, 13, tone, True, CENTRE)
        else:
            write(painter, rect.adjusted(0, 0, -px(8), 0), name, 13, tone, False, RIGHT)
        painter.restore()


class ShareTable(QTableView):
    """With ``upright`` it is a map: narrow columns, the first of which stays in view, and a marked current cell."""

    def __init__(self, name: str, upright: bool = False) -> None:
        super().__init__()
        self.marks_current = upright
        self._model = _Model(self)
        self._top = _Header(self, Qt.Orientation.Horizontal, upright)
        self._side = _Header(self, Qt.Orientation.Vertical)
        self.setHorizontalHeader(self._top)
        self.setVerticalHeader(self._side)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)

    @property
    def rows(self) -> Sequence[str]:
        return self._model.rows

    @property
    def pinned_width(self) -> int:
        """How much of the view the first column covers, while the others have scrolled under it."""
        return self.columnWidth(0) if self.marks_current and self.horizontalOffset() else 0

    def cell(self, row: int, column: int) -> Cell:
        return self._model.cell(row, column)

    def show_cells(
        self, rows: Sequence[str], columns: Sequence[str], cell: Callable[[int, int], Cell], width: int
    ) -> None:
        self._model.beginResetModel()
        self._model.rows, self._model.columns, self._model.cell = rows, columns, cell
        self._model.endResetModel()
        longest = max((metrics(13).horizontalAdvance(name[:40]) for name in rows), default=0)
        self._side.thickness = min(px(170), longest + px(12))
        self._top.thickness = px(112 if self.marks_current else 28)
        self._side.setDefaultSectionSize(px(30))
        self._top.setDefaultSectionSize(px(width))
        self.updateGeometries()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._top.viewport().update()
        self._side.viewport().update()

    def paint_cell(self, painter: QPainter, rect: QRect, index: Index) -> None:
        cell, box = self.cell(index.row(), index.column()), rect.adjusted(1, 1, -1, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if cell.share is not None:
            fill(painter, box, shade(cell.share), px(4))
        if (self.marks_current or self.hasFocus()) and index == self.currentIndex():
            ring = colour("accent" if self.hasFocus() else "text")
            fill(painter, box, QColor(Qt.GlobalColor.transparent), px(4), ring)
        if cell.prose:
            write(painter, box.adjusted(px(12), 0, 0, 0), cell.text, 13, "muted", align=LEFT)
        else:
            write(painter, box, cell.text, 13, align=CENTRE)
        painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.pinned_width:
            return
        with QPainter(self.viewport()) as painter:
            _cover(painter, QRect(0, 0, self.pinned_width, self.viewport().height()))
            for row in range(max(0, self.rowAt(0)), len(self.rows)):
                index = self._model.index(row, 0)
                if (box := self.visualRect(index)).top() > event.rect().bottom():
                    break
                self.paint_cell(painter, box, index)

    def visualRect(self, index: Index) -> QRect:
        box = super().visualRect(index)
        if self.pinned_width and index.column() == 0:
            box.moveLeft(0)
        return box

    def indexAt(self, point: QPoint) -> QModelIndex:
        index = super().indexAt(point)
        return index.siblingAtColumn(0) if point.x() < self.pinned_width else index

    def scrollTo(self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible) -> None:
        bar, pinned = self.horizontalScrollBar(), self.pinned_width
        before = bar.value()
        super().scrollTo(index, hint)
        if pinned and index.column() == 0:
            bar.setValue(before)
        elif index.column() > 0 and (covered := self.pinned_width - self.visualRect(index).left()) > 0:
            bar.setValue(bar.value() - covered)

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        # Qt moves what is painted already, and the pinned column must stay behind.
        if across and self.marks_current:
            self.viewport().update()
            self._top.viewport().update()
