"""In a process of its own, since the collector's settings are the whole interpreter's."""

import subprocess
import sys

PROGRAM = """
import gc, weakref
from PySide6.QtCore import QCoreApplication, QTimer
from garou_desk.ui.frame.collector import Collector

class Knot:
    def __init__(self):
        self.itself = self

app = QCoreApplication([])
Collector(app)
loose, before = weakref.ref(Knot()), gc.get_freeze_count()
kept = [[number] for number in range(300_000)]

def look():
    if loose() is None and gc.get_freeze_count() - before > len(kept):
        app.exit(0)

timer = QTimer(interval=10, timeout=look)
timer.start()
QTimer.singleShot(30_000, lambda: app.exit(1))
raise SystemExit(app.exec())
"""


def test_garbage_is_collected_and_what_stays_is_set_aside():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
