"""A read-only table whose cells may be shaded by a share."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen
from PySide6.QtCore import QAbstractTableModel, QRect, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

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
        table = self._table
        cell, box = table.cell(index.row(), index.column()), option.rect.adjusted(1, 1, -1, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if cell.share is not None:
            fill(painter, box, shade(cell.share), px(4))
        if (table.marks_current or table.hasFocus()) and index == table.currentIndex():
            ring = colour("accent" if table.hasFocus() else "text")
            fill(painter, box, QColor(Qt.GlobalColor.transparent), px(4), ring)
        if cell.prose:
            write(painter, box.adjusted(px(12), 0, 0, 0), cell.text, 13, "muted", align=LEFT)
        else:
            write(painter, box, cell.text, 13, align=CENTRE)
        painter.restore()


class _Header(QHeaderView):
    """Names as plain text, of a fixed depth however long they are. Upright ones fit over narrow columns."""

    def __init__(self, table: "ShareTable", orientation: Qt.Orientation, upright: bool = False) -> None:
        super().__init__(orientation, table)
        self._table, self._upright = table, upright
        self._across = orientation is Qt.Orientation.Horizontal
        self.thickness = 0
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(px(10))

    def sizeHint(self) -> QSize:
        return QSize(self.thickness, self.thickness)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        # Qt's own clickable sections would move the current cell as well.
        if (section := self.logicalIndexAt(event.position().toPoint())) >= 0:
            self.sectionClicked.emit(section)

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
    """With ``upright`` it is a map: narrow columns, and a current cell that stays marked."""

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
