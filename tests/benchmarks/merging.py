"""Merging two copies of the usual campaign of the storage benchmark, and of one ten times its size.

Each copy has 500 changes of seeded play, or 5,000. Merging is all that the preview needs: reading both, the merge,
its questions and its news. What is kept for merging is the file of the merged campaign, beside the same without its
sittings, its marks and the laptop of each line.
"""

import gc
import random
import sys

from attrs import evolve

from garou_desk.campaign.desk import Desk
from garou_desk.campaign.merging.gathering import Answers, gather
from garou_desk.campaign.merging.origins import without_history
from garou_desk.campaign.world import World
from garou_desk.storage import codec
from garou_desk.storage.store import create_campaign, read_campaign
from tests.benchmarks.storage import best, main, write_campaign
from tests.storage.playing import seeded_world, take_a_step


def two_copies(folder, scale):
    write_campaign(folder / f"{scale}.json", scale)
    paths = [folder / f"{scale} {side}.json" for side in ("ours", "theirs")]
    for seed, path in enumerate(paths, 10):
        desk, steps = Desk(read_campaign(folder / f"{scale}.json").campaign, world=seeded_world(seed)), []
        desk.listeners.append(lambda _, steps=steps: steps.append(1))
        chance = random.Random(seed)
        while len(steps) < 500 * scale:
            take_a_step(desk, chance)
        create_campaign(path, desk.campaign)
    return paths


def read(paths):
    return [read_campaign(path).campaign for path in paths]


def merged(paths):
    ours, theirs = read(paths)
    return gather(ours, {"theirs": theirs}, Answers(), World()).campaign


def kilobytes(campaign):
    return len(codec.encode_campaign(campaign).encode()) / 1000


def measures(folder):
    usual, large = two_copies(folder, 1), two_copies(folder, 10)
    gc.collect()
    gc.freeze()
    merging = best(lambda: merged(usual), 9)
    yield "merging, usual (ms)", merging, best(lambda: read(usual), 9), 3
    yield "merging, large against usual (ms)", best(lambda: merged(large), 4), merging, 12
    whole = merged(usual)
    bare = evolve(without_history(whole), chronicle=[evolve(line, by="") for line in whole.chronicle])
    yield "the merged file (kB)", kilobytes(whole), kilobytes(bare), 1.3


if __name__ == "__main__":
    sys.exit(main(measures))
