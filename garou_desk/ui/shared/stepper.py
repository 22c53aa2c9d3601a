"""Long work done a little at a time, so that the window stays alive."""

import time
from collections.abc import Callable, Generator

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar

from garou_desk.rules.errors import Refusal

# Each step yields the share of the work that is done.
Steps = Generator[float, None, None]
_SLICE_SECONDS = 0.03


class Stepper(QProgressBar):
    """A progress bar that does the work itself, and shows only meanwhile."""

    advanced = Signal()
    # The Refusal that ended the work.
    failed = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__(maximum=1000, textVisible=False)
        self.setAccessibleName(name)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.hide()
        self._work: tuple[Steps, Callable[[], object]] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, steps: Steps, done: Callable[[], object]) -> None:
        self.stop()
        self._work = steps, done
        self.setValue(0)
        self._timer.start()

    def stop(self) -> None:
        """Closing the steps lets them clear up after themselves."""
        work, self._work = self._work, None
        self._timer.stop()
        self.hide()
        if work:
            work[0].close()

    def _step(self) -> None:
        if self._work is None:
            return
        steps, done = self._work
        until = time.monotonic() + _SLICE_SECONDS
        try:
            for share in steps:
                if time.monotonic() > until:
                    self.setValue(round(share * self.maximum()))
                    self.show()
                    self.advanced.emit()
                    return
        except Refusal as refusal:
            self.stop()
            self.failed.emit(refusal)
            return
        except Exception:
            # Steps that have raised would seem finished on the next turn.
            self.stop()
            raise
        self.stop()
        done()
