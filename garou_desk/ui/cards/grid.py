"""Typing through a grid, as in a spreadsheet."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu, QScrollArea, QWidget

from garou_desk.rules.cards.design import Cell
from garou_desk.rules.cards.grid import Bonus, Cells
from garou_desk.rules.errors import Refusal
from garou_desk.rules.moves import MOVES
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import grid_blocks
from garou_desk.ui.shared.gridview import GridView
from garou_desk.ui.widgets.basics import ENTER_KEYS, column, label
from garou_desk.ui.widgets.fields import CheckField
from garou_desk.ui.widgets.keyboard import deletes, is_key
from garou_desk.ui.widgets.rowlist import Index
from garou_desk.wording import tell

# Takes the card as it should be, and a key under which consecutive edits are one undo step. It may raise a Refusal.
Commit = Callable[[Cells, str], object]

_LONGEST = 6
_SIGNS = {"+": "+", "=": "+", "-": "-", "−": "-"}
_STEPS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home, Qt.Key.Key_End)
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_AltGr, Qt.Key.Key_Meta)
_CONTROL, _SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


class GridEditor(GridView):
    # Why an entry was refused, or nothing.
    refused = Signal(str)
    moved = Signal()

    def __init__(self, name: str, commit: Commit) -> None:
        super().__init__(name)
        self._commit = commit
        self._into: list[Cell] = []
        # A sign adds 1 at once. This holds it and the card before it, in case a number follows.
        self._signed: tuple[str, Cells] | None = None
        # After a run of Tabs, Enter goes to the next row under where the run began.
        self._tabbed_from: int | None = None
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer_menu)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.sectionPressed.connect(self._take_focus)
        self.go_home()

    @property
    def chosen(self) -> list[Cell]:
        indexes = self.selectedIndexes() or [self.currentIndex()]
        return list(dict.fromkeys(cell for index in indexes if index.isValid() for cell in self.table.covered(index)))

    def go_home(self) -> None:
        self._go(0)

    def show_cells(self, cells: Cells, by_column: bool = False) -> None:
        if cells != self.table.cells:
            self._signed = None
        super().show_cells(cells, by_column)
        if not self.currentIndex().isValid():
            self.go_home()

    def commit_pending(self) -> bool:
        """Enter what has been typed, and say whether the card took it."""
        text, self.typing, self._signed = self.typing, "", None
        self.viewport().update()
        return not text or self._apply(partial(grid_blocks.typed, self.table.cells, self._into, text))

    def copy(self) -> None:
        QApplication.clipboard().setText(grid_blocks.copied(self.table.cells, self.chosen))

    def paste(self) -> None:
        paste = grid_blocks.pasted if self.table.rows[self.currentIndex().row()] else grid_blocks.pasted_down
        self._apply(
            lambda: paste(self.table.cells, self.chosen, grid_blocks.read_block(QApplication.clipboard().text()))
        )

    def clear_cells(self) -> None:
        self._apply(partial(grid_blocks.typed, self.table.cells, self.chosen, "0"))

    def add(self, sign: str) -> None:
        before, chosen = self.table.cells, self.chosen
        if self._apply(partial(grid_blocks.added, before, chosen, int(f"{sign}1")), self._run_of_signs):
            self._signed = sign, before

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text, keys = event.key(), event.text(), event.modifiers()
        if key in _MODIFIERS:
            return
        signed, self._signed = self._signed, None
        # AltGr arrives as Ctrl and Alt together.
        plain = bool(keys & _CONTROL) == bool(keys & Qt.KeyboardModifier.AltModifier)
        if key == Qt.Key.Key_Escape and self.typing:
            self.typing = ""
        elif key == Qt.Key.Key_Backspace and self.typing:
            self.typing = self.typing[:-1]
        elif text in _SIGNS and plain:
            if self.commit_pending():
                self.add(_SIGNS[text])
        elif text.strip() and text.isprintable() and plain:
            self._type(text, signed)
        elif key in ENTER_KEYS and not keys & _CONTROL:
            if self.commit_pending() and len(self.selectedIndexes()) <= 1:
                self._step_down(-1 if keys & _SHIFT else 1)
        elif key in _STEPS or event.matches(QKeySequence.StandardKey.SelectAll):
            if self.commit_pending():
                super().keyPressEvent(event)
            event.accept()
        elif action := self._action(event):
            if self.commit_pending():
                action()
        else:
            event.ignore()
        self.viewport().update()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab reads along the rows, and leaves the grid at either end."""
        if not self.commit_pending():
            return True
        index = self.currentIndex()
        following = index.row() * len(MOVES) + index.column() + (1 if forward else -1)
        if not 0 <= following < len(self.table.rows) * len(MOVES):
            return super().focusNextPrevChild(forward)
        began = index.column() if self._tabbed_from is None else self._tabbed_from
        self._go(following)
        self._tabbed_from = began if forward and following % len(MOVES) else None
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.commit_pending()
        super().mousePressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.commit_pending()
        super().focusOutEvent(event)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.viewport().update()
        self.moved.emit()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._tabbed_from = None
        self.moved.emit()

    @property
    def _run_of_signs(self) -> str:
        return "add " + " ".join(you + they for you, they in self.chosen)

    def _action(self, event: QKeyEvent) -> Callable[[], object] | None:
        if event.matches(QKeySequence.StandardKey.Copy):
            return self.copy
        if event.matches(QKeySequence.StandardKey.Cut):
            return self._cut
        if event.matches(QKeySequence.StandardKey.Paste):
            return self.paste
        if deletes(event):
            return self.clear_cells
        if is_key(event, Key.SELECT_ROW):
            return partial(self._select_line, QItemSelectionModel.SelectionFlag.Rows)
        if is_key(event, Key.SELECT_COLUMN):
            return partial(self._select_line, QItemSelectionModel.SelectionFlag.Columns)
        return None

    def _type(self, text: str, signed: tuple[str, Cells] | None) -> None:
        if signed and text.isdecimal():
            sign, before = signed
            self._apply(lambda: before, self._run_of_signs)
            text = sign + text
        self.refused.emit("")
        self.typing, self._into = (self.typing + text)[:_LONGEST], self.chosen

    def _apply(self, change: Callable[[], Cells], merge: str = "") -> bool:
        try:
            cells = change()
            if cells != self.table.cells:
                self._commit(cells, merge)
        except Refusal as refusal:
            self.refused.emit(tell(refusal.fact))
            return False
        self.refused.emit("")
        return True

    def _cut(self) -> None:
        self.copy()
        self.clear_cells()

    def _select_line(self, line: QItemSelectionModel.SelectionFlag) -> None:
        model = self.selectionModel()
        model.select(model.selection(), QItemSelectionModel.SelectionFlag.ClearAndSelect | line)

    def _step_down(self, by: int) -> None:
        """From the foot of one column to the head of the next. Among whole columns, sideways."""
        index, rows = self.currentIndex(), self.table.rows
        if self._tabbed_from is not None:
            self._go((index.row() + by) % len(rows) * len(MOVES) + self._tabbed_from)
            return
        if not rows[index.row()]:
            self._go((index.column() + by) % len(MOVES))
            return
        first = len(rows) - len(MOVES)
        you, they = divmod((index.column() * len(MOVES) + index.row() - first + by) % len(MOVES) ** 2, len(MOVES))
        self._go((they + first) * len(MOVES) + you)

    def _go(self, number: int) -> None:
        index = self.table.index(*divmod(number, len(MOVES)))
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _take_focus(self) -> None:
        self.commit_pending()
        self.setFocus()

    def _offer_menu(self, point: QPoint) -> None:
        self.commit_pending()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Add 1\t+", partial(self.add, "+"))
        menu.addAction("Take 1\t−", partial(self.add, "-"))
        menu.addAction("Set to 0", self.clear_cells)
        menu.addSeparator()
        menu.addAction("Copy", self.copy)
        menu.addAction("Paste", self.paste)
        menu.popup(self.viewport().mapToGlobal(point))


class GridPanel(QWidget):
    """The editor, over a line that says what the cell is or why an entry was refused."""

    def __init__(self, name: str, commit: Commit) -> None:
        super().__init__()
        self.editor = GridEditor(name, commit)
        # It is for the page to lay out.
        self.extraordinary = CheckField(
            "Extraordinary", commit=lambda mark: commit(self.editor.table.cells.marked(mark), "")
        )
        self.extraordinary.setToolTip("Frees the four fixed zeros (C4)")
        self._hint, self._error = label(role="caption", wrap=True), label(role="error", wrap=True)
        for line in (self._hint, self._error):
            line.setAlignment(Qt.AlignmentFlag.AlignTop)
            line.setFixedHeight(px(34))
        self.editor.refused.connect(self._complain)
        self.editor.moved.connect(self._moved)
        self.setLayout(column((self.editor, 1), self._hint, self._error, gap=4))
        self.setFocusProxy(self.editor)
        self._complain("")

    def show_cells(self, cells: Cells, another: bool = False) -> None:
        """``another`` says that it is not the card that was on show."""
        self.editor.show_cells(cells, by_column=isinstance(cells, Bonus))
        self.extraordinary.show_value(cells.extraordinary)
        if another:
            self._complain("")
        self._explain()

    def _complain(self, reason: str) -> None:
        self._error.setText(reason)
        self._error.setVisible(bool(reason))
        self._hint.setVisible(not reason)
        # On a page that scrolls, neither the cell nor the reason may be out of sight. A click must not move the grid.
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and self.editor.hasFocus() and not QApplication.mouseButtons():
            middle = self.mapTo(area.widget() or area, self.rect().center())
            area.ensureVisible(0, middle.y(), 0, self.height() // 2)

    def _moved(self) -> None:
        # A click elsewhere enters the cell first, and a refusal of that must stay to be read.
        if not QApplication.mouseButtons():
            self._complain("")
        self._explain()

    def _explain(self) -> None:
        editor, index = self.editor, self.editor.currentIndex()
        if not index.isValid():
            return
        if len(editor.selectedIndexes()) > 1:
            text = f"{len(editor.chosen)} cells. Type a number to fill them, or press + or − to add to them."
        elif editor.table.locked(index):
            text = editor.table.meaning(index)
        else:
            text = f"{editor.table.meaning(index)} Type a number, or press + or −."
        self._hint.setText(text)
