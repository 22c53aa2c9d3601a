"""The cover that hides the Storyteller's window from a passing player."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QToolTip, QWidget

from garou_desk.ui.settings import theme
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared.workspace import key_words
from garou_desk.ui.widgets.basics import button, column, row
from garou_desk.ui.widgets.keyboard import is_key


class Cover(QWidget):
    """While it is up it takes every key, so nothing happens unseen."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._return_to = window.focusWidget()
        self.setProperty("role", "page")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        mark = QLabel()
        mark.setPixmap(theme.picture("app", theme.px(120)))
        uncover = button(f"Uncover  {key_words(Key.COVER.spelt)}", self.lift)
        self.setLayout(column(None, row(None, mark, None), row(None, uncover, None), None, gap=20))
        self.setGeometry(window.rect())
        window.installEventFilter(self)
        QToolTip.hideText()
        self.show()
        self.setFocus()

    def lift(self) -> None:
        self.hide()
        self.deleteLater()
        if self._return_to in self._window.findChildren(QWidget):
            self._return_to.setFocus()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            lifting = is_key(event, Key.COVER) or event.key() == Qt.Key.Key_Escape
            if event.type() == QEvent.Type.KeyPress and lifting and not event.isAutoRepeat():
                self.lift()
            event.accept()
            return True
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._window.rect())
        return False
