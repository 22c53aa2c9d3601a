"""A round of a large bead fight, in the real window at 1366×768: on the X display if there is one, or else offscreen.

Half of the fighters are players' Garou, with a weapon and a Gift each, and half are foes that play themselves. Nobody
types a count, so Enter draws for them all. Everyone is healed between rounds, so that all of them fight in each.

A round is from pressing Enter until the result is painted and in the journal. The baseline is one full repaint of the
same window plus one synced append of as many bytes as that round added, taken after each round. Both are medians.
"""

import gc
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.play import lifecycle
from garou_desk.campaign.records import CardKind
from garou_desk.rules.traits import Lasts, Temperament
from garou_desk.storage import journal
from garou_desk.storage.store import create_campaign
from garou_desk.ui.frame.window import MainWindow
from garou_desk.ui.settings.theme import QT_ARGUMENTS
from tests.table import campaign_of, card, garou, person

# Fighters, rounds to time, and the most that a round may take, in baselines.
SIZES = ((20, 40, 3), (100, 15, 6))


def open_fight(path, fighters):
    gear = (
        card("Boathook", CardKind.WEAPON, "Damage +1"),
        card("Thick Hide", CardKind.GIFT, "Toughness +1", lasts=Lasts.ALWAYS),
    )
    pack = [garou(f"Garou {n}", player=f"Player {n}", cards=("Boathook", "Thick Hide")) for n in range(fighters // 2)]
    foes = [person(f"Fomor {n}", rage=3, cards=("Boathook",)) for n in range(fighters // 2)]
    create_campaign(path, campaign_of(*gear, *pack, *foes))
    window = MainWindow(path)
    # As the program does once it has started.
    gc.freeze()
    window.resize(1366, 768)
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowExposed(window)
    sides = (
        tuple(Entrant(each.id) for each in pack),
        tuple(Entrant(each.id, temperament=Temperament.RANDOM) for each in foes),
    )
    desk = window.shell.session.desk
    desk.world.chance = random.Random(1)
    desk.do(lifecycle.start, Encounter(style="bead fight", sides=sides))
    QApplication.processEvents()
    return window


def heal(draft):
    for who in draft.campaign.characters:
        draft.set_status(who, wounds=0, aggravated=0, dead=False)


def time_round(window):
    """Its seconds, and the bytes that it added to the journal."""
    session = window.shell.session
    session.do(heal)
    QApplication.processEvents()
    path, (fight,) = journal.path_for(session.store.path), session.campaign.fights.values()
    size, started = path.stat().st_size, time.perf_counter()
    QTest.keyClick(window.shell.workspace.panel, Qt.Key.Key_Return)
    QApplication.processEvents()
    took = time.perf_counter() - started
    assert session.campaign.fights[fight.id].round == fight.round + 1
    assert session.store.safe
    return took, path.stat().st_size - size


def time_baseline(window, file, size):
    payload, started = bytes(size), time.perf_counter()
    window.repaint()
    file.write(payload)
    os.fsync(file.fileno())
    return time.perf_counter() - started


def measure(folder, fighters, rounds):
    window, times, baselines = open_fight(folder / f"{fighters}.json", fighters), [], []
    with (folder / f"{fighters}.baseline").open("ab", buffering=0) as file:
        for _ in range(rounds):
            took, size = time_round(window)
            times.append(took)
            baselines.append(time_baseline(window, file, size))
    window.close()
    return 1000 * statistics.median(times), 1000 * statistics.median(baselines)


def main():
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"
        os.environ.update(GAROU_DESK_HOME=folder, QT_QPA_PLATFORM="xcb" if os.environ.get("DISPLAY") else "offscreen")
        app = QApplication(QT_ARGUMENTS)
        for fighters, rounds, target in SIZES:
            took, baseline = measure(Path(folder), fighters, rounds)
            ratio = took / baseline
            missed |= ratio > target
            figures = f"{took:8.1f} ms  baseline {baseline:7.1f} ms  ratio {ratio:5.2f}  target {target}"
            print(f"{f'a bead round of {fighters}':32} {figures}", flush=True)
        app.quit()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
