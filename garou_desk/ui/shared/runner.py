"""The one way to do long work, so that the window stays alive."""

import sys
import threading
import time
from collections.abc import Callable, Generator
from typing import Any, TypeVar, cast

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from garou_desk.lab.work import Progress
from garou_desk.rules.errors import Refusal
from garou_desk.wording import tell

T = TypeVar("T")
# A function runs on another thread, and must use no widget. A generator is for work that needs this one, such as
# painting: it runs a little at a time between events, yields the share that is done, and is closed if it is cancelled.
Work = Callable[[Progress], T] | Generator[float, None, T]
Steps = Generator[float, None, None]
THREAD_NAME = "long work"
_POLL_MS = 15
_SETTLING_MS = 300
_SLICE_SECONDS = 0.01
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


def take_a_slice(steps: Generator[float, None, Any]) -> float:
    """One step at least. It returns the share that is done, or raises the generator's StopIteration."""
    until, share = time.monotonic() + _SLICE_SECONDS, next(steps)
    while time.monotonic() < until:
        share = next(steps)
    return share


def on_a_thread(work: Callable[[], T]) -> Generator[float, None, T]:
    """For the last part of a generator's work, which would otherwise wait for the disk."""
    job = _Job(lambda _: work(), None)
    job.start()
    while job.is_alive():
        job.join(_SLICE_SECONDS)
        yield 1
    if job.error:
        raise job.error
    return cast(T, job.result)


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
        self._wanted: tuple[Work[Any], Callable[[Any], object]] | None = None
        self._shown = owner.isVisible()
        latest = self._latest = _Latest()
        self._start = QTimer(self, singleShot=True, interval=delay_ms)
        self._start.timeout.connect(self._begin)
        self._poll = QTimer(self)
        self._poll.timeout.connect(self._advance)
        self.destroyed.connect(lambda: latest.stop())
        owner.installEventFilter(self)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def run(self, work: Work[T], done: Callable[[T], object]) -> None:
        """``done`` runs on the UI thread."""
        self._drop()
        self._wanted = work, done
        self.working.emit(True)
        if self._shown:
            self._start.start()

    def finish(self) -> None:
        """Do the rest at once."""
        if not self._poll.isActive():
            self._start.stop()
            self._begin()
        wanted = self._wanted
        while wanted and self._wanted is wanted:
            if self._latest.job:
                self._latest.job.join()
            self._advance()

    def cancel(self) -> None:
        self._drop()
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

    def _drop(self) -> None:
        self._pause()
        wanted, self._wanted = self._wanted, None
        if wanted and isinstance(wanted[0], Generator):
            wanted[0].close()

    def _begin(self) -> None:
        if not self._wanted:
            return
        if isinstance(work := self._wanted[0], Generator):
            self._poll.start(0)
        else:
            sys.setswitchinterval(min(sys.getswitchinterval(), _SWITCH_SECONDS))
            self._latest.job = _Job(work, self._latest.job)
            self._latest.job.start()
            self._poll.start(_POLL_MS)

    def _advance(self) -> None:
        if not self._wanted:
            return
        if isinstance(work := self._wanted[0], Generator):
            self._step(work)
        elif (job := self._latest.job) and job.is_alive():
            self.progressed.emit(job.share)
        elif job:
            self._end(job.result, job.error)

    def _step(self, steps: Generator[float, None, Any]) -> None:
        try:
            share = take_a_slice(steps)
        except StopIteration as end:
            self._end(end.value, None)
        except Exception as error:
            self._end(None, error)
        else:
            # Anew, so that whatever has fallen due meanwhile comes before the next slice.
            self._poll.start(0)
            self.progressed.emit(share)

    def _end(self, result: object, error: Exception | None) -> None:
        assert self._wanted
        done = self._wanted[1]
        self.cancel()
        if isinstance(error, Refusal):
            self.refused.emit(tell(error.fact))
        elif error:
            raise error
        else:
            done(result)


def work_ahead(owner: QWidget, *parts: Callable[[], object]) -> None:
    """What is made on first use is asked for once the owner is on show, so that no key waits for it."""

    def steps() -> Steps:
        for part in parts:
            part()
            yield 0

    Runner(owner, _SETTLING_MS).run(steps(), lambda _: None)
