"""Runs a calculation off the UI thread."""

import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from garou_desk.lab.work import Progress
from garou_desk.rules.errors import Refusal
from garou_desk.wording import tell

T = TypeVar("T")
THREAD_NAME = "lab"
_POLL_MS = 25
# The UI thread waits this long for the interpreter each time that Qt calls Python. The default 5 ms would be felt.
_SWITCH_SECONDS = 0.0002


class _Stopped(Exception):
    pass


class _Job(threading.Thread):
    """It touches nothing of Qt's: the UI thread polls it."""

    def __init__(self, work: Callable[[Progress], Any], after: "_Job | None") -> None:
        super().__init__(name=THREAD_NAME)
        self._work, self._after = work, after
        self.stopped = False
        self.share = 0.0
        self.result: Any = None
        self.error: Exception | None = None

    def run(self) -> None:
        # One at a time, so that work may keep a cache without a lock.
        if self._after:
            self._after.join()
        self._after = None
        try:
            self._report(0)
            self.result = self._work(self._report)
        except _Stopped:
            pass
        except Exception as error:
            self.error = error

    def _report(self, share: float) -> None:
        if self.stopped or not threading.main_thread().is_alive():
            raise _Stopped
        self.share = share


class _Latest:
    """Outlives the Runner, so that its job can be stopped when Qt deletes that."""

    job: _Job | None = None

    def stop(self) -> None:
        if self.job:
            self.job.stopped = True


class Runner(QObject):
    """Only the latest work counts. It stops while the owner is out of sight, and starts again with it."""

    progressed = Signal(float)
    # The reason for a Refusal.
    refused = Signal(str)
    # Whether there is work in hand.
    working = Signal(bool)

    def __init__(self, owner: QWidget, delay_ms: int = 0) -> None:
        super().__init__(owner)
        self._wanted: tuple[Callable[[Progress], Any], Callable[[Any], object]] | None = None
        self._shown = owner.isVisible()
        latest = self._latest = _Latest()
        self._start = QTimer(self, singleShot=True, interval=delay_ms)
        self._start.timeout.connect(self._begin)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._check_job)
        self.destroyed.connect(lambda: latest.stop())
        owner.installEventFilter(self)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def run(self, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """``work`` runs on another thread, and must use no widget. ``done`` runs on this one."""
        self._pause()
        self._wanted = work, done
        self.working.emit(True)
        if self._shown:
            self._start.start()

    def cancel(self) -> None:
        self._pause()
        self._wanted = None
        self.working.emit(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A spontaneous event is the window being minimised or restored, which work should outlast.
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide) and not event.spontaneous():
            self._shown = event.type() == QEvent.Type.Show
            self._pause()
            if self._shown and self._wanted:
                self._start.start()
        return False

    def _pause(self) -> None:
        self._latest.stop()
        self._start.stop()
        self._poll.stop()

    def _begin(self) -> None:
        if self._wanted:
            sys.setswitchinterval(min(sys.getswitchinterval(), _SWITCH_SECONDS))
            self._latest.job = _Job(self._wanted[0], self._latest.job)
            self._latest.job.start()
            self._poll.start()

    def _check_job(self) -> None:
        job, wanted = self._latest.job, self._wanted
        if job is None or wanted is None:
            return
        if job.is_alive():
            self.progressed.emit(job.share)
            return
        self.cancel()
        if isinstance(job.error, Refusal):
            self.refused.emit(tell(job.error.fact))
        elif job.error:
            raise job.error
        else:
            wanted[1](job.result)
