"""Importing 2,000 characters takes at most 12 times as long as importing 200.

The casts are copies of the sample campaign's characters under numbered names, exported with every column. A run opens
the file, plans the import and applies it, into a new campaign or (again) into one that has them all with another Rage
and Glory. Small and large runs alternate, and the least processor time of five counts for each.
"""

import gc
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from attrs import evolve

from garou_desk.campaign.desk import Desk
from garou_desk.campaign.games import Award
from garou_desk.exchange.export import export
from garou_desk.exchange.plan import apply_plan, make_plan
from garou_desk.exchange.sources import open_files
from garou_desk.storage import library
from tests.samples import unplayed_sample

SMALL, LARGE, TARGET, RUNS = 200, 2000, 12, 5


def campaign_of(size, rage):
    sample = unplayed_sample()
    copies = zip(range(size), cycle(sample.cast()))
    cast = [evolve(each, id=f"c{n}", name=f"{each.name} {n}", rage=rage) for n, each in copies]
    characters = {each.id: each for each in cast}
    awards = {who: Award(id=who, who=who, track="Glory", amount=rage) for who in characters}
    return evolve(library.new_campaign("Benchmark"), cards=sample.cards, characters=characters, awards=awards)


def seconds(path, into, size):
    desk = Desk(into)
    gc.collect()
    began = time.process_time()
    desk.do(apply_plan, make_plan(open_files([path]), into, library.template, desk.world.new_id))
    took = time.process_time() - began
    assert [each.rage for each in desk.campaign.cast()] == [2] * size
    return took


def measure(folder, suffix, again):
    cases = []
    for size in (SMALL, LARGE):
        path = folder / f"{size}{suffix}"
        path.write_bytes(export(campaign_of(size, rage=2), path))
        cases.append((path, campaign_of(size if again else 0, rage=1), size))
    small, large = map(min, zip(*([seconds(*case) for case in cases] for _ in range(RUNS)), strict=True))
    print(
        f"{suffix[1:]}, {'again' if again else 'new'}: {LARGE:,} characters {large:.3f} s, "
        f"baseline {SMALL} characters {small:.3f} s, ratio {large / small:.1f}, target {TARGET}"
    )
    return large / small


def main():
    with tempfile.TemporaryDirectory() as folder:
        ratios = [measure(Path(folder), *case) for case in ((".csv", False), (".csv", True), (".xlsx", False))]
    return int(max(ratios) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
