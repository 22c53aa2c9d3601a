"""Opening, appending and rewriting, in the usual campaign and in one ten times its size.

The usual campaign has 200 characters and 5,000 chronicle lines, taken from seeded play, and a full undo history.
Each time is the best of several runs, in one process, on the disk of the system's temporary folder.

- Opening is `Store(path)`, beside `json.loads` of the same file.
- An append is one note through the desk, beside a bare synced append of as many bytes.
- The stall is the 99th percentile of the gaps that a busy main thread sees while the large campaign is rewritten in
  the background for the first time, beside one frame at 60 Hz.
- Memory is what Python holds after 1,500 more edits that add no chronicle line, beside what it held before them.
"""

import gc
import itertools
import json
import os
import random
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from attrs import evolve

from garou_desk.campaign.commands import cast
from garou_desk.campaign.desk import Desk
from garou_desk.storage.store import Store, create_campaign
from tests.samples import unplayed_sample
from tests.storage.playing import note, seeded_world, take_a_step


def write_campaign(path, scale):
    desk, chance = Desk(unplayed_sample(), world=seeded_world(1)), random.Random(1)
    while len(desk.campaign.chronicle) < 1000:
        take_a_step(desk, chance)
    sample = unplayed_sample()
    models, lines = itertools.cycle(sample.characters.values()), itertools.cycle(desk.campaign.chronicle)
    copies = {f"c{n}": evolve(next(models), id=f"c{n}") for n in range(200 * scale - len(sample.characters))}
    chronicle = tuple(evolve(next(lines), id=f"{n:014x}") for n in range(5000 * scale))
    create_campaign(path, evolve(sample, characters={**sample.characters, **copies}, chronicle=chronicle))
    store = Store(path, seeded_world(2))
    while len(store.desk.history.done) < 200:
        take_a_step(store.desk, chance)
    store.close()


def best(action, runs):
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        kept = action()
        times.append(time.perf_counter() - started)
        del kept
    return 1000 * min(times)


def opened(path):
    store = Store(path)
    store.release()
    return store


def bare_append(path):
    with path.open("ab") as file:
        file.write(bytes(300))
        file.flush()
        os.fsync(file.fileno())


def stall(store):
    gaps, last = [], time.perf_counter()
    store.save_in_background()
    while store.saving:
        # A millisecond of Python, and a call that gives up the interpreter as painting does.
        while time.perf_counter() - last < 0.001:
            pass
        time.sleep(0)
        gaps.append(time.perf_counter() - last)
        last = time.perf_counter()
    return 1000 * sorted(gaps)[int(0.99 * len(gaps))]


def held_after(store, edits):
    for number in range(edits):
        store.desk.do(cast.edit_character, f"c{number % 2}", notes=str(number))
        if number % 250 == 0:
            store.save()
    store.save()
    gc.collect()
    return tracemalloc.get_traced_memory()[0] / 1e6


def measures(folder):
    usual, large = folder / "usual.json", folder / "large.json"
    write_campaign(usual, 1)
    write_campaign(large, 10)
    opening = best(lambda: opened(usual), 7)
    yield "opening, usual (ms)", opening, best(lambda: json.loads(usual.read_bytes()), 7), 8
    yield "opening, large against usual (ms)", best(lambda: opened(large), 5), opening, 10
    store = Store(large)
    gc.freeze()
    yield "append, large (ms)", best(lambda: note(store), 200), best(lambda: bare_append(folder / "bare"), 200), 5
    yield "stall in a background rewrite (ms)", stall(store), 1000 / 60, 1
    store.close()
    tracemalloc.start()
    store = Store(usual)
    before = held_after(store, 500)
    yield "memory after 1,500 more edits (MB)", held_after(store, 1500), before, 1.02
    store.close()


def main(measures=measures):
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GAROU_DESK_HOME"] = scratch
        print(f"{'measure':<38}{'ours':>9}{'baseline':>10}{'ratio':>8}{'target':>8}")
        for name, ours, baseline, target in measures(Path(scratch)):
            miss = ours / baseline > target
            missed |= miss
            print(f"{name:<38}{ours:>9.2f}{baseline:>10.2f}{ours / baseline:>8.2f}{target:>8}{'  MISS' * miss}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
