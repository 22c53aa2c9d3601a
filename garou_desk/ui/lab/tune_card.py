"""The card that is being tuned: each number before and after, and which are locked."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from garou_desk.lab.tuning.subjects import Figure, Part, part_name
from garou_desk.rules.cards.design import column_of, row_of
from garou_desk.rules.cards.grid import Bonus, Cells
from garou_desk.rules.frozen import frozen
from garou_desk.rules.moves import MOVES
from garou_desk.ui.settings.theme import colour, px
from garou_desk.ui.shared.gridview import GridModel, GridView
from garou_desk.ui.widgets.basics import button, column, holder, label, row
from garou_desk.ui.widgets.lettering import write
from garou_desk.ui.widgets.rowlist import Index
from garou_desk.ui.widgets.rowpaint import CENTRE, fill
from garou_desk.wording import signed

_Role = Qt.ItemDataRole
_TINT = 0.25


@frozen
class Numbers:
    """``free`` are the parts that the goal may change, ``locked`` or not. ``cells`` is None under the bead rules."""

    cells: Cells | None = None
    before: Mapping[Part, int] = {}
    after: Mapping[Part, int] = {}
    free: Collection[Part] = ()
    locked: Collection[Part] = ()

    def change(self, part: Part) -> int:
        return self.after.get(part, 0) - self.before.get(part, 0)

    def text(self, part: Part, arrow: str = "→") -> str:
        if part not in self.before:
            return "–"
        old, new = (
            signed(number) if number and isinstance(self.cells, Bonus) else str(number)
            for number in (self.before[part], self.after[part])
        )
        return f"{old} {arrow} {new}" if self.change(part) else old


class _Model(GridModel):
    numbers = Numbers()

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (_Role.DisplayRole, _Role.AccessibleTextRole, _Role.ToolTipRole):
            return None
        (cell,), numbers = self.covered(index), self.numbers
        if role == _Role.DisplayRole:
            return numbers.text(cell)
        state = "Tuning leaves it alone."
        if cell in numbers.free:
            state = "Locked. A click or Space unlocks it." if cell in numbers.locked else "A click or Space locks it."
        return f"{part_name(cell)}: {numbers.text(cell, 'becomes')}. {state}"


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: GridView, model: _Model) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        (cell,), numbers = self._model.covered(index), self._model.numbers
        box = option.rect.adjusted(px(2), px(2), -px(2), -px(2))
        free, change = cell in numbers.free, numbers.change(cell)
        locked = free and cell in numbers.locked
        ground, edge = QColor(Qt.GlobalColor.transparent), None
        if change:
            ground = QColor(colour("DF" if change > 0 else "bad"))
            ground.setAlphaF(_TINT)
        elif locked:
            edge = colour("muted")
        elif free:
            ground = colour("raised")
        if index == self._view.currentIndex() and self._view.hasFocus():
            edge = colour("accent")
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        fill(painter, box, ground, px(6), edge)
        if locked:
            foot = QRect(box.left(), box.center().y() + px(3), box.width(), px(14))
            write(painter, foot, "locked", 11, "muted", align=CENTRE)
            box = box.translated(0, -px(6))
        text = numbers.text(cell)
        size = 15
        if len(text) > 6:
            text, size = text.replace(" ", ""), 13
        write(painter, box, text, size, "text" if free else "muted", bool(change), CENTRE)
        painter.restore()


class _Grid(GridView):
    # The cells to lock or unlock.
    toggled = Signal(object)

    def __init__(self) -> None:
        self._model = _Model()
        super().__init__("The card, before and after", self._model)
        self.setItemDelegate(_Delegate(self, self._model))
        self.setSelectionMode(GridView.SelectionMode.NoSelection)
        self.setMaximumHeight(px(360))
        self.clicked.connect(self._toggle)
        self.horizontalHeader().sectionClicked.connect(lambda place: self.toggled.emit(column_of(MOVES[place])))
        self.verticalHeader().sectionClicked.connect(lambda place: self.toggled.emit(row_of(MOVES[place])))

    def show_numbers(self, numbers: Numbers) -> None:
        self._model.numbers, last = numbers, len(MOVES) - 1
        self._model.dataChanged.emit(self._model.index(0, 0), self._model.index(last, last))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _toggle(self, index: Index) -> None:
        if index.isValid():
            self.toggled.emit(self._model.covered(index))


class TunedCard(QWidget):
    # The parts that are now to be locked.
    locks_changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.numbers = Numbers()
        self.grid = _Grid()
        self.grid.toggled.connect(self._toggle)
        self._values = {figure: label(role="strong") for figure in Figure}
        self._boxes = {figure: QCheckBox("Lock") for figure in Figure}
        self._lines = {}
        for figure, box in self._boxes.items():
            box.setAccessibleName(f"Lock {figure}")
            box.clicked.connect(lambda _, figure=figure: self._toggle([figure]))
            self._lines[figure] = holder(row(label(figure), None, self._values[figure], box, gap=16))
        self._hint = label(role="muted", wrap=True)
        self._all = button("Lock all", partial(self._toggle, None))
        foot = row((self._hint, 1), self._all)
        self.setLayout(column((self.grid, 20), *self._lines.values(), None, foot))

    def show_numbers(self, numbers: Numbers) -> None:
        self.numbers = numbers
        self.grid.show_numbers(numbers)
        self.grid.setVisible(numbers.cells is not None)
        for figure, line in self._lines.items():
            line.setVisible(figure in numbers.free)
            self._values[figure].setText(numbers.text(figure))
            self._boxes[figure].setChecked(figure in numbers.locked)
        what = "Click a cell, a column or a row to lock it." if numbers.cells else "Lock what is to stay."
        self._hint.setText(f"{what} Tuning never changes a locked number.")
        self._all.setText("Unlock all" if set(numbers.free) <= set(numbers.locked) else "Lock all")

    def _toggle(self, parts: Iterable[Part] | None) -> None:
        """Lock these, or with None all. If they are locked already, unlock them."""
        free, locked = frozenset(self.numbers.free), frozenset(self.numbers.locked)
        chosen = free if parts is None else free.intersection(parts)
        if chosen:
            self.locks_changed.emit(locked - chosen if chosen <= locked else locked | chosen)
