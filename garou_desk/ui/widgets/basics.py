"""Labels, buttons and layouts. Whatever passes through here stays plain text."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets import screen_reader
from garou_desk.ui.widgets.aloud import in_words

# In a row or a column: a widget, a layout, either with its stretch, or None for stretching space.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
B = TypeVar("B", bound=QBoxLayout)
_AS_HTML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "<br>"})
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def tip(text: str) -> str:
    """Text for a tooltip, which Qt would otherwise read as markup."""
    return f"<qt>{text.translate(_AS_HTML)}</qt>" if text else ""


def literal(text: str) -> str:
    """Text for a button, a tab or a menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def breakable(text: str, longest: int = 50) -> str:
    """Text for a label, which wraps only between words: a very long word or path gets places to break."""
    return re.sub(rf"[^\s/]{{{longest}}}(?=\S)", "\\g<0>\u200b", text)


class _Complaint(QLabel):
    """Why a field or a sheet refuses. A screen reader is alerted to each new one."""

    def setText(self, text: str) -> None:
        new = text != self.text() or self.isHidden()
        super().setText(text)
        if text and new and (parent := self.parentWidget()) and parent.isVisible():
            screen_reader.alert(self, text)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Roles are in style.qss: display, title, strong, heading, muted, caption, error, warning."""
    kind = _Complaint if role == "error" else QLabel
    made = kind(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


class Elided(QLabel):
    """One line that ends in … when it does not fit, and never widens its layout."""

    def __init__(self, text: str = "", role: str = "", cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self._cut = cut
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(20), super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), self._cut, self.width())
        self.setToolTip("" if shown == self.text() else tip(self.text()))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


def text_line(hint: str = "") -> QLineEdit:
    """A line that takes all of a paste. Qt's own cuts it at 32,767 characters, and says nothing."""
    return QLineEdit(placeholderText=hint, maxLength=2**31 - 1)


class Button(QPushButton):
    """Enter presses it while it has the focus, as Space does."""

    def setText(self, text: str) -> None:
        if "↵" in text + self.text():
            self.setAccessibleName(in_words(text.replace("&&", "&")))
        super().setText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.click()
        else:
            super().keyPressEvent(event)


def button(text: str, action: Callable[[], object] | None = None, role: str = "", hint: str = "") -> QPushButton:
    """Roles: primary, link, quiet. A click leaves the keyboard where it was."""
    made = Button()
    made.setText(literal(text))
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setToolTip(tip(hint))
    if action:
        made.clicked.connect(lambda: _after_typing(made, action))
    return made


def finish_typing(widget: QWidget) -> None:
    """Make the field in which the user is typing commit, as it would on losing the focus."""
    field: QWidget | None = widget.window().focusWidget()
    while field and not hasattr(field, "commit_pending"):
        field = field.parentWidget()
    if field:
        field.commit_pending()  # type: ignore[attr-defined]


def _after_typing(source: QWidget, action: Callable[[], object]) -> None:
    finish_typing(source)
    action()


def row(*parts: Part, gap: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def panel(*parts: Part, gap: int = 8, margin: int = 14, role: str = "panel") -> QFrame:
    """A column in a frame."""
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(column(*parts, gap=gap, margin=margin))
    return made


def holder(layout: QLayout) -> QWidget:
    """A transparent widget around a layout, so that it can be shown and hidden."""
    made = QWidget()
    made.setProperty("role", "clear")
    made.setLayout(layout)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holder(layout))
    return area


def join_tab_order(after: QWidget, content: QWidget) -> None:
    """Qt puts a widget that comes late after everything else in the window."""
    stops = [after]
    widget = after.nextInFocusChain()
    while widget and widget is not after:
        if content.isAncestorOf(widget) and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            stops.append(widget)
        widget = widget.nextInFocusChain()
    for earlier, later in pairwise(stops):
        QWidget.setTabOrder(earlier, later)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def _filled(layout: B, parts: tuple[Part, ...], gap: int, margin: int) -> B:
    layout.setSpacing(px(gap))
    layout.setContentsMargins(*[px(margin)] * 4)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item, stretch)
        else:
            layout.addLayout(item, stretch)
    return layout
