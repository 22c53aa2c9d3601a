"""The card editor with 2,000 characters, against the same editor with the sample's 17.

Run ``python -m tests.benchmarks.card_editor``.

Each measure is the median of 30, from the key press to the end of the repaint that follows it, with no display.
A score is typed and entered, which also writes the journal; or the next card is opened. The strength panel's
figures are worked out on another thread after a pause, and are not waited for.

Then the sample is edited in each built-in theme against classic, which is how every card looked before there were
themes. These take three turns each, and the least processor time of the window's thread counts.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from attrs import evolve
from PySide6.QtWidgets import QApplication

from garou_desk.printing.layout import lay_out
from garou_desk.storage import themes
from garou_desk.storage.store import create_campaign
from garou_desk.ui.frame.window import MainWindow
from garou_desk.ui.settings.theme import QT_ARGUMENTS
from tests.printing.pictured import in_theme
from tests.samples import unplayed_sample
from tests.ui.driver import User

CAST, RUNS, TARGET = 2000, 30, 3
THEMED_TARGET, TURNS = 1.5, 3
GESTURES = {"enter a score": lambda run: (str(run % 7 + 1), "Right", "Left"), "next card": lambda _: ("Ctrl+PgDown",)}


def measure(campaign, path, clock=time.perf_counter):
    create_campaign(path, campaign)
    window = MainWindow(path)
    window.resize(1366, 768)
    window.show()
    window.activateWindow()
    user = User(None, window)
    user.go_to("cards", "wick/Physical")
    user.settle()
    medians = {}
    for name, keys in GESTURES.items():
        times = []
        for run in range(RUNS):
            before = user.campaign, user.shell.workspace.place
            start = clock()
            user.press(*keys(run))
            times.append(clock() - start)
            assert before != (user.campaign, user.shell.workspace.place), f"“{name}” did nothing"
        medians[name] = statistics.median(times)
    window.close()
    return medians


def themed_ratios(campaign, folder):
    """By theme and gesture."""
    least = {}
    for turn in range(TURNS):
        for name, theme in themes.built_in().items():
            lay_out.cache_clear()
            medians = measure(in_theme(campaign, theme), Path(folder, f"{name}-{turn}.json"), time.thread_time)
            for gesture, median in medians.items():
                least[name, gesture] = min(median, least.get((name, gesture), median))
    return {key: taken / least["classic", key[1]] for key, taken in least.items() if key[0] != "classic"}


def main():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication(QT_ARGUMENTS)
    small = unplayed_sample()
    models = small.cast()
    more = [evolve(models[n % len(models)], id=f"c{n}", name=f"Walker {n}") for n in range(CAST - len(models))]
    large = evolve(small, characters={**small.characters, **{each.id: each for each in more}})
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GAROU_DESK_HOME"] = folder
        baseline, measured = measure(small, Path(folder, "small.json")), measure(large, Path(folder, "large.json"))
        themed = themed_ratios(small, folder)
    application.quit()
    ratios = {name: measured[name] / baseline[name] for name in GESTURES}
    for name, ratio in ratios.items():
        print(f"{name}: {measured[name] * 1000:.1f} ms, baseline {baseline[name] * 1000:.1f} ms, ", end="")
        print(f"ratio {ratio:.2f}, target at most {TARGET}")
    for (theme, name), ratio in themed.items():
        print(f"{name} in {theme}: {ratio:.2f} times classic, target at most {THEMED_TARGET}")
    return int(max(ratios.values()) > TARGET or max(themed.values()) > THEMED_TARGET)


if __name__ == "__main__":
    sys.exit(main())
