"""Long work that has no view of its own: a small card with its progress, and Cancel."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared.runner import Runner, Work
from garou_desk.ui.shared.runner_bar import RunnerBar
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, row
from garou_desk.ui.widgets.keyboard import is_key
from garou_desk.ui.widgets.overlays import Overlay

T = TypeVar("T")
# Work that ends sooner shows no card, which would only flash.
_UNSEEN_MS = 200


class Waiting(Overlay):
    """It closes before ``done`` or ``refused`` hears how the work ended. Closing it first cancels the work."""

    def __init__(
        self,
        source: QWidget,
        title: str,
        work: Work[T],
        done: Callable[[T], object],
        refused: Callable[[str], object],
        cancelled: Callable[[], object] = lambda: None,
    ) -> None:
        line = row()
        super().__init__(source, title, line)
        self._cancelled = cancelled
        self.runner = Runner(self)
        self.bar = RunnerBar(self.runner, title, wide=True)
        line.addWidget(self.bar, 1)
        line.addWidget(button("Cancel", self.cancel, hint="Esc"))
        self.card.hide()
        QTimer.singleShot(_UNSEEN_MS, self, self._appear)
        self.runner.working.connect(self._follow)
        self.runner.refused.connect(refused)
        self.runner.run(work, done)

    def dismiss(self) -> None:
        self.cancel()

    def cancel(self) -> None:
        if self.runner.busy:
            self.runner.cancel()
            if session := self.window().findChild(Session):
                session.say(f"Cancelled: {self.title[0].lower()}{self.title[1:]}")
            self._cancelled()
        super().dismiss()

    def event(self, event: QEvent) -> bool:
        """Another command would close it, and so cancel the work unasked. Only covering the window cannot wait."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(not is_key(event, Key.COVER))
            self._appear()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A stray click must not throw the work away."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.card.isVisible():
            super().paintEvent(event)

    def _appear(self) -> None:
        self.card.show()
        self.update()

    def _follow(self, working: bool) -> None:
        """However the work ends, even by a fault."""
        if not working:
            self.dismiss()
