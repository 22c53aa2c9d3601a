"""A line of text that leaves the window's keys alone while it is empty."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit


class YieldingLine(QLineEdit):
    """While it is empty, Backspace, Undo and ? are not its own."""

    def event(self, event: QEvent) -> bool:
        undoing = isinstance(event, QKeyEvent) and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if undoing and event.type() == QEvent.Type.ShortcutOverride and not self.text():
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        yielded = event.key() == Qt.Key.Key_Backspace or event.text() == "?"
        if yielded and not self.text() and not event.isAutoRepeat():
            event.ignore()
        else:
            super().keyPressEvent(event)
