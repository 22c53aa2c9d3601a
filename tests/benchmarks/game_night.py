"""Start-up, a mob round and memory, in the real window. Linux only, since memory is read from /proc.

The usual campaign has 200 characters, 5,000 chronicle lines and a full undo history; the large one ten times the
first two. Both open on a mob of ten against ten. Each measure and its baseline run in child processes, in turn, on the
X display if there is one and otherwise offscreen.

- A start is from spawning the process until it has painted and turned its event loop: the median of 101.
  The large campaign then takes 11 turns with the usual.
- A round is from pressing Enter until the result is painted and in the journal: the 95th percentile of 400. The file is
  rewritten in the background after every 20th round. The baseline is the 95th percentile of one full repaint of the
  same window plus one synced append of as many bytes as a round adds, taken between rounds while no rewrite is running.
- Memory is the growth of the resident set from round 500 to round 5,000. The baseline is the chronicle's own size: the
  lines that were added, and their JSON, which the store keeps so that a rewrite need not encode them again.
"""

import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from attrs import evolve

import garou_desk
from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.play import lifecycle
from garou_desk.rules.cards.health import Health
from garou_desk.storage.store import Store
from tests.benchmarks.storage import write_campaign

CHILD = Path(__file__).with_name("night_window.py")
STARTS, LARGE_STARTS = 101, 11


def prepare(path, scale):
    write_campaign(path, scale)
    store = Store(path)
    for key in list(store.desk.campaign.fights):
        store.desk.do(lifecycle.close, key)

    def begin(draft):
        fighters = [draft.campaign.characters[f"c{n}"] for n in range(20)]
        for character in fighters:
            draft.put(evolve(character, health=Health(999)))
        entrants = tuple(Entrant(character.id) for character in fighters)
        lifecycle.start(draft, Encounter(style="mob", sides=(entrants[:10], entrants[10:])))

    store.desk.run(begin, override="")
    store.close()
    return path


def child(*arguments):
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, CHILD, *map(str, arguments)], stdout=subprocess.PIPE) as process:
        answer = json.loads(process.stdout.readline())
        return {"seconds": time.perf_counter() - started, **answer}


def medians(runs, key):
    return [statistics.median(run[key] for run in each) for each in zip(*runs, strict=True)]


def measure(folder):
    usual, large = prepare(folder / "usual.json", 1), prepare(folder / "large.json", 10)
    starts = [(child("empty"), child("start", usual)) for _ in range(STARTS)]
    empty, opened = (1000 * seconds for seconds in medians(starts, "seconds"))
    empty_peak, peak = medians(starts, "peak")
    yield "start to a usable window", opened, empty, "ms", 2.5
    yield "peak memory then", peak, empty_peak, "MB", 2
    rounds, rounds_large = child("rounds", usual, 400), child("rounds", large, 400)
    yield "Enter to painted and saved", rounds["round"], rounds["baseline"], "ms", 3
    yield "the same, large against usual", rounds_large["round"], rounds["round"], "ms", 1.5
    starts = [(child("start", usual), child("start", large)) for _ in range(LARGE_STARTS)]
    opened, opened_large = (1000 * seconds for seconds in medians(starts, "seconds"))
    yield "opening, large against usual", opened_large, opened, "ms", 10
    if "--quick" not in sys.argv:
        memory = child("memory", usual, 5000)
        yield "memory, round 500 to 5,000", memory["growth"], memory["chronicle"], "MB", 1.25


def main():
    # As pip leaves it, or a first start.
    compileall.compile_dir(Path(garou_desk.__file__).parent, quiet=1)
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"
        os.environ.update(GAROU_DESK_HOME=folder, QT_QPA_PLATFORM="xcb" if os.environ.get("DISPLAY") else "offscreen")
        for name, measured, baseline, unit, target in measure(Path(folder)):
            ratio = measured / baseline
            missed |= ratio > target
            figures = f"{measured:8.1f} {unit}  baseline {baseline:7.1f} {unit}"
            print(f"{name:32} {figures}  ratio {ratio:5.2f}  target {target}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
