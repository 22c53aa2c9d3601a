"""A part of a form that stays out of the way until it is wanted."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from garou_desk.ui.widgets.basics import Elided, button, column, join_tab_order, row


class Fold(QWidget):
    """``build`` makes its content, when that is first shown. While it is closed, ``summary`` says what is in it."""

    def __init__(self, title: str, build: Callable[[], QWidget], hint: str = "") -> None:
        super().__init__()
        self._title, self._build = title, build
        self.content: QWidget | None = None
        self.button = button("", self._toggle, "link", hint)
        self.button.setAccessibleName(title)
        self.summary = Elided(role="muted")
        self._column = column(row(self.button, (self.summary, 1), None), gap=4)
        self.setLayout(self._column)
        self.set_open(False)

    @property
    def is_open(self) -> bool:
        return self.content is not None and not self.content.isHidden()

    def set_open(self, wanted: bool) -> None:
        if wanted and self.content is None:
            self.content = self._build()
            self._column.addWidget(self.content)
            join_tab_order(self.button, self.content)
        if self.content:
            self.content.setVisible(wanted)
        self.summary.setVisible(not wanted)
        self.button.setText(f"{'▾' if wanted else '▸'} {self._title}")
        self.button.setAccessibleDescription("Open" if wanted else "Closed")

    def reveal(self) -> None:
        """Open it, bring it into view and give it the keyboard."""
        self.set_open(True)
        self.button.setFocus()
        self._scroll_into_view()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # What it holds may take more than one layout to find its height.
        if self.is_open and self.button.hasFocus():
            self._scroll_into_view()

    def _scroll_into_view(self) -> None:
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(scrolled := area, QScrollArea):
            # After the layout, which has yet to make room.
            QTimer.singleShot(0, self, lambda: scrolled.ensureWidgetVisible(self, 0, 0))

    def _toggle(self) -> None:
        if self.is_open:
            self.button.setFocus()
            self.set_open(False)
        else:
            self.reveal()
