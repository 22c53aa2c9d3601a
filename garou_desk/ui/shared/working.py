"""Long work that has no view of its own: a small card with its progress, and Cancel."""

from collections.abc import Callable

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from garou_desk.rules.errors import Refusal
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.stepper import Stepper, Steps
from garou_desk.ui.widgets.basics import button, row
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.wording import tell


class Working(Overlay):
    """Whatever closes it cancels the work, and says ``cancelled``. A Refusal from the steps becomes a notice."""

    def __init__(
        self, source: QWidget, session: Session, title: str, steps: Steps, done: Callable[[], object], cancelled: str
    ) -> None:
        self._session, self._done, self._cancelled = session, done, cancelled
        self.progress = Stepper(title)
        self.progress.failed.connect(self._failed)
        super().__init__(source, title, self.progress, row(None, button("Cancel", self.dismiss)))
        self.progress.start(steps, self._finished)

    def dismiss(self) -> None:
        if self.progress.busy:
            self.progress.stop()
            self._session.say(self._cancelled)
        super().dismiss()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A stray click must not throw the work away."""

    def _finished(self) -> None:
        self.dismiss()
        self._done()

    def _failed(self, refusal: Refusal) -> None:
        self.dismiss()
        self._session.refuse(tell(refusal.fact))
