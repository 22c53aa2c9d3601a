"""A grid of small painted choices, such as colours or emblems."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem

from garou_desk.ui.settings.theme import colour, px
from garou_desk.ui.widgets.basics import ENTER_KEYS, tip

_SIDE = 27


class _Delegate(QStyledItemDelegate):
    def __init__(self, tiles: "Tiles") -> None:
        super().__init__(tiles)
        self._tiles = tiles

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(px(_SIDE), px(_SIDE))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        tiles, box = self._tiles, QRectF(option.rect).adjusted(1, 1, -1, -1)
        value, inset = tiles.values[index.row()], px(3)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if tiles.hasFocus() and index.row() == tiles.currentRow():
            painter.setPen(QPen(colour("text"), 2))
            painter.drawRoundedRect(box, 5, 5)
        elif value == tiles.marked:
            painter.setPen(QPen(colour("accent"), 2, Qt.PenStyle.SolidLine if tiles.own else Qt.PenStyle.DotLine))
            painter.drawRoundedRect(box, 5, 5)
        tiles.draw(painter, value, box.adjusted(inset, inset, -inset, -inset))
        painter.restore()


class Tiles(QListWidget):
    """``names`` is by value. A click takes one; so do the arrows and then Space or Enter."""

    def __init__(
        self,
        name: str,
        names: Mapping[str, str],
        draw: Callable[[QPainter, str, QRectF], object],
        take: Callable[[str], object],
    ) -> None:
        super().__init__()
        self.values, self.draw, self._take = list(names), draw, take
        self.marked, self.own = "", False
        self.setAccessibleName(name)
        self.setItemDelegate(_Delegate(self))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(px(_SIDE) + 2)
        for words in names.values():
            QListWidgetItem(words, self).setToolTip(tip(words))
        self.itemClicked.connect(self._take_current)

    def mark(self, value: str, own: bool) -> None:
        """Ring the one in force: with dots, if it is only inherited."""
        self.marked, self.own = value, own
        self.setCurrentRow(self.values.index(value) if value in self.values else 0)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self._take_current()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        across = max(1, (self.viewport().width() - 1) // px(_SIDE))
        self.setFixedHeight(-(-self.count() // across) * px(_SIDE) + 2)

    def _take_current(self) -> None:
        if self.currentRow() >= 0:
            self._take(self.values[self.currentRow()])
