"""Keeps each pass of Python's garbage collector short, however large the campaign."""

import gc
import time

from PySide6.QtCore import QObject, QTimer

_PASS_MS = 50
# A full pass takes about as long as the small ones since the last have.
_FULL_PASS_SECONDS = 0.006
_NEVER = 2**31 - 1
# More new objects than the collector lets gather while it is on.
_A_CAMPAIGN = 20_000


class Collector(QObject):
    """What outlives a full pass is frozen, and not looked through again. So is all that the start has made.

    Passes go by the clock too. Python counts new objects less freed ones, and so overlooks work that renews a cache.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._spent = self._began = 0.0
        gc.freeze()
        gc.set_threshold(700, 10, _NEVER)
        gc.callbacks.append(self._watch)
        gc.enable()
        timer = QTimer(self, interval=_PASS_MS)
        timer.timeout.connect(self._collect)
        timer.start()

    def _watch(self, phase: str, info: dict[str, int]) -> None:
        if phase == "start":
            self._began = time.perf_counter()
            # One has just been read, with the collector off.
            if gc.get_count()[0] > _A_CAMPAIGN:
                gc.freeze()
        elif info["generation"] == 1:
            self._spent += time.perf_counter() - self._began

    def _collect(self) -> None:
        if not gc.isenabled():
            return
        if self._spent < _FULL_PASS_SECONDS:
            gc.collect(1)
        else:
            self._spent = 0
            gc.collect()
            gc.freeze()
