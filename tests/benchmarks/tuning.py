"""Tuning, against the table of 60 in the same run.

Run ``python -m tests.benchmarks.tuning``.

The casts are those of ``tests.benchmarks.balance``. Everything is timed by this process's processor time, so the
table has no start-up to hide behind, and its best of three counts. One character is tuned to 60% against three others,
for ten different fours, and the slowest counts. Then the first 20 are levelled, once, to 45 to 55% in every pair. Such
random cards cannot all get there and keep their character, so that spends its whole budget.
"""

import random
import sys
import time

from garou_desk.lab import cast
from garou_desk.lab.tuning.arena import Terms
from garou_desk.lab.tuning.boss import one_at_a_time
from garou_desk.lab.tuning.levelling import Band, level
from tests.benchmarks.balance import CASTS, timed
from tests.lab.casts import campaign_of, person
from tests.lab.oracles import random_duellist

BOSS_TARGET, LEVEL_TARGET = 1, 10


def best_of_three(work, *arguments):
    return min((timed(lambda: work(*arguments), time.process_time) for _ in range(3)), key=lambda run: run[0])


def report(measure, seconds, table, target):
    print(f"{measure}: {seconds:.2f} s, {seconds / table:.2f} tables (target at most {target})")
    return seconds <= target * table


def measure_cast(name, scores):
    chance = random.Random(8)
    duellists = [random_duellist(chance, scores, range(18, 23)) for _ in range(60)]
    campaign = campaign_of(*(person(f"C{n:02}", each.card, each.health) for n, each in enumerate(duellists)))
    ids = list(campaign.characters)
    table, _ = best_of_three(cast.balance, cast.lineup(campaign).fighters)
    print(f"the table of 60, {name}: {table:.2f} s")
    bosses = [best_of_three(one_at_a_time, campaign, ids[n], ids[n + 1 : n + 4], 0.6, Terms()) for n in range(0, 40, 4)]
    seconds, levelled = timed(lambda: level(campaign, ids[:20], Band(), Terms()), time.process_time)
    met = [
        report("  one against three", max(seconds for seconds, _ in bosses), table, BOSS_TARGET),
        report("  levelling 20", seconds, table, LEVEL_TARGET),
    ]
    miss = max(abs(tuning.figure.after - 0.6) for _, tuning in bosses)
    averages = [shift.after for shift in levelled.details.values()]
    print(f"  the worst boss misses by {miss:.3f} (target 0.03)")
    print(
        f"  levelled averages are {min(averages):.1%} to {max(averages):.1%}; {levelled.outside[1]} of 190 pairs are "
        f"outside; the widest goes from {levelled.figure.before:.1%} to {levelled.figure.after:.1%}"
    )
    return [*met, miss <= 0.03]


def main():
    met = [each for name in CASTS for each in measure_cast(name, CASTS[name])]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
