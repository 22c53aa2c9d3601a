"""Kills a real process at random moments of opening, playing, merging, saving and closing, and looks at what is left.

The process says what state it is about to store, and again once the store has returned. After the kill, the files
must hold the last state acknowledged, or the one in hand: the whole campaign and its undo history.

The tests run a few dozen kills. For more:  python -m tests.storage.kills 1000
"""

import multiprocessing
import os
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from garou_desk.storage import journal, writing
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import create_campaign
from tests.samples import unplayed_sample
from tests.storage.victim import digest, play_until_killed

_KILLS_FOR_A_CAMPAIGN = 25


def run(kills, folder, seed=1):
    """Returns how many changes were acknowledged, and where the kills fell."""
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if forks else "spawn")
    if forks:
        context.set_forkserver_preload(["tests.storage.victim"])
    chance, tally = random.Random(seed), Counter()
    for number in range(kills):
        if number % _KILLS_FOR_A_CAMPAIGN == 0:
            path = folder / f"game {number}.json"
            create_campaign(path, unplayed_sample())
            acknowledged = _on_disk(path)
        reader, writer = context.Pipe(duplex=False)
        victim = context.Process(target=play_until_killed, args=(path, seed * 100_000 + number, writer))
        victim.start()
        writer.close()
        said = [reader.recv()]
        # Most kills wait for play to be under way, however slow the machine. The rest fall on the opening.
        said += [reader.recv() for _ in range(chance.randrange(40) if number % 8 else 0)]
        time.sleep(chance.uniform(0, 0.04))
        assert victim.is_alive(), "the process died by itself"
        victim.kill()
        victim.join()
        with reader, suppress(EOFError, OSError):
            while True:
                said.append(reader.recv())
        in_hand, merging = None, False
        for word, state in said:
            merging = word == "merging" or (merging and word == "storing")
            tally["merges begun"] += word == "merging"
            assert word != "failed"
            if word == "stored":
                acknowledged = in_hand
                tally["changes acknowledged"] += 1
            in_hand = state or None
        found = _on_disk(path)
        assert found in (acknowledged, in_hand), f"kill {number} lost a change in {path}"
        acknowledged = found
        tally["kills"] += 1
        tally["kills during a merge"] += merging
        tally["kills while a change was being stored"] += in_hand is not None
        tally["kills while a file was being rewritten"] += any(folder.glob(f".{path.name}*.{victim.pid}.tmp"))
        if journal.path_for(path).exists():
            tally["kills that left the journal of an unfinished rewrite"] += (
                b'"saving"' in journal.path_for(path).read_bytes()
            )
    return tally


def _on_disk(path):
    loaded = read_campaign(path)
    assert not loaded.notices, loaded.notices
    return digest(writing.Encoder(), loaded.campaign, loaded.history)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GAROU_DESK_HOME"] = scratch
        for what, count in run(int(sys.argv[1]), Path(scratch)).items():
            print(f"{count:>8,}  {what}")
    print("No acknowledged change was lost.")
