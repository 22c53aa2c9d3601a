"""A card's 5×5 grid on the screen."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from garou_desk.rules.cards.design import Cell, column_of, why_locked
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Bonus, Cells
from garou_desk.rules.moves import MOVE_NAMES, MOVES, Move
from garou_desk.ui.settings.theme import colour, font, px
from garou_desk.ui.shared import grid_blocks
from garou_desk.ui.widgets.basics import label
from garou_desk.ui.widgets.rowlist import ROOT, Index
from garou_desk.ui.widgets.rowpaint import CENTRE
from garou_desk.wording import signed

_HEADER_WIDTH, _HEADER_HEIGHT = 46, 40
# The score at which a cell's tint is deepest, and how deep that is. Deeper would cost the figures their contrast.
_HOTTEST, _DEEPEST = 12, 0.3


class GridModel(QAbstractTableModel):
    """A row of None stands for all five: it edits a modifier by whole column."""

    cells: Cells = AVERAGE_HUMAN
    rows: tuple[Move | None, ...] = MOVES

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(MOVES)

    def covered(self, index: Index) -> tuple[Cell, ...]:
        you, they = MOVES[index.column()], self.rows[index.row()]
        return ((you, they),) if they else column_of(you)

    def locked(self, index: Index) -> bool:
        return all(self.cells.locked(*cell) for cell in self.covered(index))

    def score(self, index: Index) -> int | None:
        """None for a column whose cells differ."""
        you, they = MOVES[index.column()], self.rows[index.row()]
        if not they and isinstance(self.cells, Bonus):
            return self.cells.column(you)
        return self.cells.score(you, they or you)

    def text(self, index: Index) -> str:
        if self.rows[index.row()]:
            return grid_blocks.shown(self.cells, self.covered(index)[0])
        if (score := self.score(index)) is None:
            return "varies"
        return signed(score) if score else "0"

    def meaning(self, index: Index) -> str:
        you, they = MOVES[index.column()], self.rows[index.row()]
        if not they:
            return f"The whole {you} column."
        if self.locked(index):
            return why_locked((you, they))
        return f"You {you} ({MOVE_NAMES[you]}), they {they} ({MOVE_NAMES[they]})."

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.text(index)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{self.text(index)}. {self.meaning(index)}"
        return self.meaning(index) if role == Qt.ItemDataRole.ToolTipRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return str(self.move_at(section, orientation) or "All") if role == Qt.ItemDataRole.DisplayRole else None

    def move_at(self, section: int, orientation: Qt.Orientation) -> Move | None:
        return MOVES[section] if orientation == Qt.Orientation.Horizontal else self.rows[section]


class _Header(QHeaderView):
    def __init__(self, table: GridModel, orientation: Qt.Orientation) -> None:
        super().__init__(orientation)
        self._table = table
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(px(20))
        self.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def sizeHint(self) -> QSize:
        return QSize(px(_HEADER_WIDTH), px(_HEADER_HEIGHT))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        if self.orientation() == Qt.Orientation.Horizontal:
            top, rect = rect.adjusted(0, 0, 0, -px(23)), rect.adjusted(0, px(16), 0, 0)
            if section == len(MOVES) // 2:
                painter.setFont(font(12, bold=True))
                painter.setPen(colour("muted"))
                painter.drawText(top, CENTRE, "YOU")
        painter.setFont(font(15, bold=True))
        painter.setPen(colour(self._table.move_at(section, self.orientation()) or "text"))
        painter.drawText(rect, CENTRE, self._table.headerData(section, self.orientation()))


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "GridView") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, model = self._view, self._view.table
        box = QRectF(option.rect).adjusted(px(3), px(3), -px(3), -px(3))
        current = index == view.currentIndex() and view.hasFocus()
        several = len(view.selectedIndexes()) > 1
        selected = several and bool(option.state & QStyle.StateFlag.State_Selected)
        locked, score, typing = model.locked(index), model.score(index), view.typing if current else ""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if current or selected:
            painter.setPen(QPen(colour("text" if current and several else "accent"), px(2.5 if current else 1.5)))
        else:
            painter.setPen(QPen(colour("line"), 1, Qt.PenStyle.DashLine if locked else Qt.PenStyle.SolidLine))
        resting = Qt.BrushStyle.NoBrush if locked else _tint(model.cells, score)
        painter.setBrush(colour("panel") if typing else resting)
        painter.drawRoundedRect(box, px(6), px(6))
        faint = not typing and (locked or (not score and isinstance(model.cells, Bonus)))
        text = typing or model.text(index)
        roomy = box.height() > px(32) and box.width() > px(44)
        size = 22 if roomy and not locked else 15
        painter.setFont(font(13 if len(text) > 4 else size, bold=not faint))
        painter.setPen(colour("muted" if faint else "text"))
        painter.drawText(box, CENTRE, text)
        if typing:
            caret = painter.boundingRect(box, CENTRE, text)
            painter.fillRect(QRectF(caret.right() + px(2), caret.top(), px(2), caret.height()), colour("accent"))
        painter.restore()


def _tint(cells: Cells, score: int | None) -> QColor:
    score = (score or 0) * (3 if isinstance(cells, Bonus) else 1)
    share = _DEEPEST * min(abs(score), _HOTTEST) / _HOTTEST
    ground, hue = colour("raised"), colour("accent" if score > 0 else "DF")
    channels = ((ground.red(), hue.red()), (ground.green(), hue.green()), (ground.blue(), hue.blue()))
    red, green, blue = (round(low + (high - low) * share) for low, high in channels)
    return QColor(red, green, blue)


class GridView(QTableView):
    """Read-only. GridEditor adds the typing."""

    def __init__(self, name: str, table: GridModel | None = None) -> None:
        super().__init__()
        # What has been typed into the current cell, and is not yet part of the card.
        self.typing = ""
        self.table = table or GridModel(self)
        self.setAccessibleName(name)
        self.setHorizontalHeader(_Header(self.table, Qt.Orientation.Horizontal))
        self.setVerticalHeader(_Header(self.table, Qt.Orientation.Vertical))
        self.setModel(self.table)
        self.setItemDelegate(_Delegate(self))
        self.setShowGrid(False)
        self.setStyleSheet("QTableView { selection-background-color: transparent; }")
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        corner = label("THEY", "heading")
        corner.setParent(self)
        corner.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
        corner.setGeometry(0, 0, px(_HEADER_WIDTH), px(_HEADER_HEIGHT - 3))
        corner.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def sizeHint(self) -> QSize:
        return QSize(px(_HEADER_WIDTH + 5 * 60), px(_HEADER_HEIGHT + 38 * len(self.table.rows)))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(_HEADER_WIDTH + 5 * 40), px(_HEADER_HEIGHT + 32 * len(self.table.rows)))

    def show_cells(self, cells: Cells, by_column: bool = False) -> None:
        table, rows = self.table, (None, *MOVES) if by_column else MOVES
        if rows != table.rows:
            table.beginResetModel()
            table.rows, table.cells = rows, cells
            table.endResetModel()
            self.updateGeometry()
        elif cells != table.cells:
            table.cells = cells
            table.dataChanged.emit(table.index(0, 0), table.index(len(rows) - 1, len(MOVES) - 1))
