"""A list in which many rows can be selected."""

from collections.abc import Iterable, Sequence

from attrs import evolve
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from garou_desk.ui.settings.theme import colour, px
from garou_desk.ui.widgets import rowpaint
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density

_SHIFT, _CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
_MOVING_KEYS = (*RowList.STEPPING_KEYS, Qt.Key.Key_Home, Qt.Key.Key_End)
_BOX, _LEAD = 18, 30


class SelectingList(RowList):
    """While ``selecting``, each row has a box, which a click or Space ticks. A tick outlasts a search that hides it.

    ``keys`` is those of the rows on show, which the owner keeps up to date.
    """

    selection_changed = Signal()

    def __init__(self, name: str, density: Density, columns: Columns) -> None:
        super().__init__(name, density, columns)
        self.keys: Sequence[str] = ()
        self.selecting = False
        self.selected: set[str] = set()
        # The row from which Shift reaches, and what was selected before it began to.
        self._reach: tuple[str, set[str]] | None = None

    def set_selected(self, keys: Iterable[str]) -> None:
        self._show(set(keys), selecting=True)

    def stop_selecting(self) -> None:
        if self.selecting:
            self._show(set(), selecting=False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if event.key() == Qt.Key.Key_Space and self.current:
            self._toggle(self.current)
        elif event.key() in _MOVING_KEYS and not held & ~(_SHIFT | _CONTROL):
            start = self.current
            super().keyPressEvent(QKeyEvent(event.type(), event.key(), Qt.KeyboardModifier.NoModifier))
            if held & _SHIFT:
                self._extend(start)
            else:
                self._reach = None
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index, start = self.indexAt(event.position().toPoint()), self.current
        if not index.isValid() or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
            return
        self.setFocus()
        self.setCurrentIndex(index)
        if event.modifiers() & _SHIFT:
            self._extend(start)
        elif self.selecting:
            self._toggle(self.current)
        elif event.modifiers() & _CONTROL:
            self.set_selected(filter(None, (start, self.current)))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (self.selecting and self.keys):
            return
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place in range(max(0, self.indexAt(event.rect().topLeft()).row()), len(self.keys)):
                box = self.visualRect(self.model().index(place, 0))
                if box.top() > event.rect().bottom():
                    break
                square = QRectF(box.left() + px(11), box.center().y() - px(_BOX / 2 + 1), px(_BOX), px(_BOX))
                _paint_box(painter, square, self.keys[place] in self.selected)

    def _toggle(self, key: str) -> None:
        self.set_selected(self.selected ^ {key})

    def _extend(self, start: str) -> None:
        if not self.current:
            return
        if self._reach is None or self._reach[0] not in self.keys:
            self._reach = start or self.current, self.selected
        anchor, before = self._reach
        first, last = sorted((self.keys.index(anchor), self.keys.index(self.current)))
        self._show(before.union(self.keys[first : last + 1]), selecting=True, reaching=True)

    def _show(self, selected: set[str], selecting: bool, reaching: bool = False) -> None:
        self.selected, self.selecting = selected, selecting
        self._reach = self._reach if reaching else None
        self.columns = evolve(self.columns, lead=_LEAD if selecting else 0)
        self.viewport().update()
        self.selection_changed.emit()


def _paint_box(painter: QPainter, box: QRectF, ticked: bool) -> None:
    if not ticked:
        rowpaint.fill(painter, box, colour("raised"), px(4), colour("muted"))
        return
    rowpaint.fill(painter, box, colour("accent"), px(4))
    painter.setPen(QPen(colour("on_accent"), px(2), c=Qt.PenCapStyle.RoundCap))
    corners = ((0.25, 0.52), (0.43, 0.7), (0.76, 0.32))
    painter.drawPolyline([box.topLeft() + QPointF(x * box.width(), y * box.height()) for x, y in corners])
