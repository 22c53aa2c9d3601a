"""A check-in and an award in a long campaign, each beside the same in the sample. Both windows are on Tonight.

The long campaign is the sample grown to 50 games, 500 characters and 100,000 chronicle lines. Each game has 40
present, 120 awards and 10 notes. The window is 1366×768, on the X display if there is one, or else offscreen.

Each time runs from pressing Enter until the result is painted and in the journal. The two windows take turns, so that
a busy machine slows both alike, and the figures are medians.
"""

import gc
import itertools
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from attrs import evolve
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import games
from garou_desk.campaign.games import Game
from garou_desk.storage import library
from garou_desk.storage.store import create_campaign
from garou_desk.ui.frame.finder import Finder
from garou_desk.ui.frame.window import MainWindow
from garou_desk.ui.settings.theme import QT_ARGUMENTS

GAMES, CHARACTERS, LINES = 50, 500, 100_000
PRESENT, AWARDS, NOTES = 40, 120, 10
RUNS, TARGET = 25, 1.5
TYPING_MS = 500
MAREN = "maren-holds-the-ford"


def long_campaign():
    sample, chance = library.sample(), random.Random(1)
    models = itertools.cycle(each for each in sample.cast() if each.player)
    characters = dict(sample.characters)
    for n in range(CHARACTERS - len(characters)):
        name = f"{chance.choice(('Ash', 'Brook', 'Corin', 'Hale', 'Marl', 'Rowan', 'Sedge'))} Number {n}"
        characters[f"c{n}"] = evolve(next(models), id=f"c{n}", name=name, player=f"Guest {n}", pack=f"Pack {n // 5}")
    players = [who for who, each in characters.items() if each.player and who != MAREN]
    old_awards, old_notes = itertools.cycle(sample.awards.values()), itertools.cycle(sample.notes.values())
    played, ledger, notes = {}, {}, {}
    for game in range(1, GAMES + 1):
        present = (*chance.sample(players, PRESENT - 1), MAREN)
        played[str(game)] = Game(id=str(game), name=f"Night {game}", date=sample.tonight.date, present=present)
        for n in range(AWARDS):
            key = f"a{game}-{n}"
            ledger[key] = evolve(next(old_awards), id=key, game=game, who=present[n % PRESENT])
        for n in range(NOTES):
            key = f"n{game}-{n}"
            notes[key] = evolve(next(old_notes), id=key, game=game, pinned=False)
    # As in the sample, all who came have had their experience, and the game's clock has run.
    for n, who in enumerate(present):
        ledger[f"a{GAMES}-{n}"] = evolve(ledger[f"a{GAMES}-{n}"], who=who, for_attending=True)
    played[str(GAMES)] = evolve(played[str(GAMES)], started=sample.tonight.started)
    old_lines = itertools.cycle(line for line in sample.chronicle if line.kind is not Entry.GAME)
    lines = []
    for n in range(LINES):
        game, place = divmod(n, LINES // GAMES)
        line = evolve(next(old_lines), id=f"{n:014x}", game=game + 1)
        lines.append(line if place else evolve(line, kind=Entry.GAME))
    settings = evolve(sample.settings, game=GAMES)
    slots = {key: evolve(slot, game=GAMES + slot.game - 1) for key, slot in sample.slots.items()}
    tables = {"characters": characters, "games": played, "awards": ledger, "notes": notes, "slots": slots}
    return evolve(sample, settings=settings, chronicle=lines, **tables)


def settle():
    QApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def open_tonight(path, campaign):
    create_campaign(path, campaign)
    window = MainWindow(path)
    window.resize(1366, 768)
    window.show()
    QTest.qWaitForWindowExposed(window)
    window.shell.go("tonight")
    return window


def timed(window, act):
    settle()
    started = time.perf_counter()
    act()
    QApplication.processEvents()
    took = time.perf_counter() - started
    assert window.shell.session.store.safe
    return took


def time_check_in(window):
    session, line = window.shell.session, window.shell.workspace.check_in.line
    session.do(games.set_present, MAREN, False)
    QTest.keyClicks(line, "maren")
    took = timed(window, lambda: QTest.keyClick(line, Qt.Key.Key_Return))
    assert MAREN in session.campaign.tonight.present
    return took


def ready_award(window):
    """All that comes before Enter. It returns what Enter does."""
    window.shell.find_anything()
    while not isinstance(window.focusWidget(), QLineEdit) or not window.findChild(Finder):
        QTest.qWait(5)
    line = window.focusWidget()
    # It learns the names on another thread, in less time than she takes to type the line.
    QTest.qWait(TYPING_MS)
    QTest.keyClicks(line, "maren holds +2 glory held the ford")
    return lambda: QTest.keyClick(line, Qt.Key.Key_Return)


def time_award(window):
    session = window.shell.session
    before = len(session.campaign.awards)
    took = timed(window, ready_award(window))
    assert len(session.campaign.awards) == before + 1
    return took


def measure(windows, step):
    times = [[] for _ in windows]
    for _ in range(RUNS):
        for window, taken in zip(windows, times, strict=True):
            window.raise_()
            window.activateWindow()
            QTest.qWaitForWindowActive(window)
            taken.append(step(window))
    return [1000 * statistics.median(taken) for taken in times]


def main():
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"
        os.environ.update(GAROU_DESK_HOME=folder, QT_QPA_PLATFORM="xcb" if os.environ.get("DISPLAY") else "offscreen")
        app = QApplication(QT_ARGUMENTS)
        windows = [
            open_tonight(Path(folder, "long.json"), long_campaign()),
            open_tonight(Path(folder, "sample.json"), library.sample()),
        ]
        # As the program does once it has started.
        gc.freeze()
        for name, step in (("a check-in", time_check_in), ("an award", time_award)):
            took, baseline = measure(windows, step)
            ratio = took / baseline
            missed |= ratio > TARGET
            figures = f"{took:8.1f} ms  baseline {baseline:7.1f} ms  ratio {ratio:5.2f}  target {TARGET}"
            print(f"{f'{name} after {GAMES} games':32} {figures}", flush=True)
        for window in windows:
            window.shell.session.store.release()
        app.quit()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
