"""A line of links that never widens the window."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from garou_desk.ui.widgets.basics import button, row
from garou_desk.ui.widgets.overlays import Choice, Picker


class Links(QWidget):
    """Those that do not fit go behind More…"""

    def __init__(self, choices: Sequence[Choice], title: str = "This card") -> None:
        super().__init__()
        self._title = title
        self._buttons = {choice: button(choice.label, choice.run, "link") for choice in choices}
        self._offered: list[Choice] = []
        self.more = button("More…", self._offer_rest, "link")
        self.setLayout(row(*self._buttons.values(), self.more, None, gap=0))

    def offer(self, applies: Callable[[Callable[[], object]], bool]) -> None:
        self._offered = [choice for choice in self._buttons if applies(choice.run)]
        self._fit()

    def minimumSizeHint(self) -> QSize:
        return self.more.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        shown = list(self._offered)

        def needed() -> int:
            more = 0 if shown == self._offered else self.more.sizeHint().width()
            return more + sum(self._buttons[choice].sizeHint().width() for choice in shown)

        while shown and needed() > self.width():
            shown.pop()
        for choice, link in self._buttons.items():
            link.setVisible(choice in shown)
        self.more.setVisible(shown != self._offered)

    def _offer_rest(self) -> None:
        Picker(self, self._title, [choice for choice in self._offered if self._buttons[choice].isHidden()], width=320)
