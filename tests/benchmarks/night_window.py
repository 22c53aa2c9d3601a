"""The child process of game_night: it opens a window, does one job, prints a line of JSON and leaves."""

import json
import os
import sys
import time

JOB, *ARGUMENTS = sys.argv[1:]


def megabytes(field):
    with open("/proc/self/status") as status:  # noqa: PTH123 - pathlib would add to the empty window's start
        return next(int(line.split()[1]) for line in status if line.startswith(field)) / 1024


def percentile_95(times):
    return 1000 * sorted(times)[len(times) * 95 // 100]


def play(window, rounds, each_round, pause=0.0):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    session = window.shell.session

    def press(key):
        QTest.keyClick(window.focusWidget(), key)
        QApplication.processEvents()

    def heal(draft):
        for who in draft.campaign.fights[window.shell.workspace.key].members:
            draft.set_status(who, damage=0)

    for number in range(1, rounds + 1):
        if number % 80 == 1:
            session.do(heal)
        press(Qt.Key.Key_A)
        press(Qt.Key.Key_D)
        # Long enough for a rewrite in the background to be at full work when Enter comes.
        time.sleep(pause)
        lines, started = len(session.campaign.chronicle), time.perf_counter()
        press(Qt.Key.Key_Return)
        took = time.perf_counter() - started
        assert len(session.campaign.chronicle) > lines + 20
        assert session.store.safe
        each_round(number, took)
        if number % 20 == 0:
            session.store.save_in_background()
    session.store.wait()


def time_rounds(window):
    from PySide6.QtWidgets import QApplication

    from garou_desk.storage import journal

    store, times, baseline = window.shell.session.store, [], []
    before = journal.path_for(store.path).stat().st_size
    play(window, 1, lambda *_: None)
    payload = bytes(journal.path_for(store.path).stat().st_size - before)
    with store.path.with_suffix(".baseline").open("ab", buffering=0) as file:

        def each_round(_, took):
            times.append(took)
            # A rewrite in the background must slow the round alone, and not its baseline too.
            if not store.saving:
                started = time.perf_counter()
                window.update()
                QApplication.processEvents()
                file.write(payload)
                os.fsync(file.fileno())
                baseline.append(time.perf_counter() - started)

        play(window, int(ARGUMENTS[1]), each_round, pause=0.06)
    return {"round": percentile_95(times), "baseline": percentile_95(baseline)}


def watch_memory(window):
    import gc

    session, marks = window.shell.session, []

    def mark(number, _):
        if number in (500, int(ARGUMENTS[1])):
            session.store.save()
            marks.append((megabytes("VmRSS"), len(session.campaign.chronicle), session.store.path.stat().st_size))

    play(window, int(ARGUMENTS[1]), mark)
    (rss, lines, size), (last_rss, _, last_size) = marks
    seen, pending = {}, [session.campaign.chronicle[lines:]]
    while pending:
        each = pending.pop()
        if id(each) not in seen and not isinstance(each, type):
            seen[id(each)] = sys.getsizeof(each)
            pending += gc.get_referents(each)
    return {"growth": last_rss - rss, "chronicle": (sum(seen.values()) + last_size - size) / 2**20}


def work(window):
    try:
        assert JOB == "empty" or window.shell.workspace.panel.isVisible()
        answer = {"rounds": time_rounds, "memory": watch_memory}.get(JOB, lambda _: {})(window)
        print(json.dumps({"peak": megabytes("VmHWM"), **answer}), flush=True)
    except BaseException:
        sys.__excepthook__(*sys.exc_info())
    os._exit(0)


def work_once_usable():
    from PySide6.QtCore import QEvent, QObject, Qt, QTimer
    from PySide6.QtWidgets import QMainWindow

    class OncePainted(QObject):
        def eventFilter(self, window, event):
            if event.type() == QEvent.Type.Paint:
                window.removeEventFilter(self)
                QTimer.singleShot(0, lambda: work(window))
            return False

    def show(window, show=QMainWindow.show):
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1366, 768)
        window.installEventFilter(OncePainted(window))
        show(window)

    QMainWindow.show = show


if JOB == "empty":
    from PySide6.QtWidgets import QApplication, QMainWindow

    work_once_usable()
    app, empty = QApplication([]), QMainWindow()
    empty.show()
    app.exec()
else:
    from garou_desk.cli import main, window

    # Qt is loaded when the command would load it, and no sooner.
    window.load_qt = lambda load=window.load_qt: (load(), work_once_usable())
    main([ARGUMENTS[0]])
