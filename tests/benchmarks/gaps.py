"""The longest time for which each gesture holds the event loop, in the usual campaign and in the large one.

The window is started as the command starts it, in a new process for each size, on the X display if there is one. A
timer asks to run every millisecond, and a gesture's gap is its longest wait, from the first key until all work has
ended. The baseline is the median of 21 full repaints of the same window, on a mob of ten against ten. File choosers
answer at once. The gestures are those in ``gestures.py``. Among them is every command that each workspace and the menu
offer, with Enter in any form that it opens. Each size is run three times, and a gesture's figure is the median.
``--all`` lists every gesture.

A shared machine's speed can halve from one minute to the next. So each time is scaled to the speed at which the
baseline was taken, by a fixed task that is timed before and after it.
"""

import compileall
import gc
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

import garou_desk

MOST_REPAINTS = 10
QUIET_SECONDS = 0.25
RUNS = 3


def longest_gap(user, act):
    """Milliseconds."""
    loop, beat = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    gaps, last, busy_at, looked_at = [], *[time.perf_counter()] * 3

    def tick():
        nonlocal last, busy_at, looked_at
        gaps.append((now := time.perf_counter()) - last)
        if now - looked_at > 0.05:
            looked_at = now
            busy_at = now if len(gaps) < 3 or user.is_kept_waiting() else busy_at
        if now - busy_at > QUIET_SECONDS:
            loop.quit()
        last = time.perf_counter()

    beat.timeout.connect(tick)
    QTimer.singleShot(0, act)
    beat.start()
    loop.exec()
    beat.stop()
    return 1000 * max(gaps)


def repaint(window):
    started = time.perf_counter()
    window.update()
    QApplication.processEvents()
    return 1000 * (time.perf_counter() - started)


def pace():
    """How long the machine now takes over a fixed task. Other threads do not count."""
    times = []
    for _ in range(5):
        started = time.thread_time()
        sorted(map(str, range(10_000)))
        times.append(time.thread_time() - started)
    return statistics.median(times)


def paced(timing):
    """In units of ``pace``, just before and just after."""
    before, taken = pace(), timing()
    return taken / statistics.mean((before, pace()))


def measure(window, folder):
    from tests.benchmarks import gestures
    from tests.ui.driver import still_paints

    try:
        user, gaps = gestures.Hasty(window, folder), {}
        # The tests' own modules are no part of the product's heap.
        gc.freeze()
        longest_gap(user, lambda: time.sleep(0))
        baseline = statistics.median(repaint(window) for _ in range(21))
        scale = baseline / statistics.median(paced(partial(repaint, window)) for _ in range(21))
        for name, acts in gestures.every(user):
            gaps[name] = scale * max(paced(partial(longest_gap, user, act)) for act in acts)
            # A window that had stopped painting would seem quick.
            assert still_paints(window), name
        print(json.dumps({"baseline": baseline, "gaps": gaps}), flush=True)
    except BaseException:
        sys.__excepthook__(*sys.exc_info())
    os._exit(0)


def child(folder):
    from garou_desk.cli import main

    def show(window, show=QMainWindow.show):
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1366, 768)
        show(window)
        window.activateWindow()
        QTimer.singleShot(2000, lambda: measure(window, folder))

    QMainWindow.show = show
    main([str(folder / "game.json")])


def run(scale):
    from tests.benchmarks import gestures

    with tempfile.TemporaryDirectory() as folder:
        gestures.prepare(Path(folder), scale)
        platform = "xcb" if os.environ.get("DISPLAY") else "offscreen"
        environment = {**os.environ, "GAROU_DESK_HOME": folder, "QT_QPA_PLATFORM": platform}
        command = [sys.executable, "-m", "tests.benchmarks.gaps", "--child", folder]
        return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def main():
    compileall.compile_dir(Path(garou_desk.__file__).parent, quiet=1)
    missed = False
    for size, scale in (("usual", 1), ("large", 10)):
        runs = [run(scale) for _ in range(RUNS)]
        baseline = statistics.median(each["baseline"] for each in runs)
        gaps = {name: statistics.median(each["gaps"][name] for each in runs) for name in runs[0]["gaps"]}
        over = sum(gap > MOST_REPAINTS * baseline for gap in gaps.values())
        print(f"{size}: one repaint {baseline:.1f} ms; {over} of {len(gaps)} gestures over {MOST_REPAINTS} repaints")
        for name in sorted(gaps, key=gaps.get, reverse=True)[: None if "--all" in sys.argv else over + 5]:
            print(f"  {name[:60]:60} {gaps[name]:7.0f} ms  ratio {gaps[name] / baseline:5.1f}", flush=True)
        missed |= over > 0
    return int(missed)


if __name__ == "__main__":
    sys.exit(child(Path(sys.argv[2])) if "--child" in sys.argv else main())
