"""``garou-desk balance`` and one duel, against one ``scipy.optimize.linprog`` call for each state.

Run ``python -m tests.benchmarks.balance``.

There are two seeded casts of 60 different characters, of 18 to 22 health. In the first, every pair of moves deals
some damage. In the second a cell may be 0 too, so that most duels have states which depend on themselves. The
baseline gets those at the same price of one call, which cannot solve them, so it is flattered there.

The baseline is timed on a sample of pairs, and scaled by states to the 1,770 pairs of a cast: each is counted once,
since the game is zero-sum. The command is timed as a whole process, with the environment as it is, and the best of
three counts. Its peak memory is measured where the system tells it (not on Windows). Each pair of the sample is timed
alone in this process, against its own baseline, and the slowest counts. The first cast's scores must match the
baseline's.

Last, the Lab's table of 200 such characters is worked out, with its findings, and again after one card has changed.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path

from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.lab import duel
from garou_desk.lab.cast import BARE
from garou_desk.lab.duel import Duellist
from garou_desk.lab.solved import Solved
from garou_desk.lab.survey import survey
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.cards.health import Health
from garou_desk.storage.store import create_campaign
from tests.lab.oracles import duel_table, random_card, random_duellist, scipy_value

CASTS = {"scores of 1 to 8": range(1, 9), "scores of 0 to 8": range(9)}
SAMPLE = 30
CAST_TARGET, PAIR_TARGET, UPDATE_TARGET, MOST_MEGABYTES = 800, 20, 20, 500


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def one_call(payoffs):
    return scipy_value([[0.5 if cell is None else cell for cell in row] for row in payoffs])


def campaign_of(cast):
    characters = [
        Character(id=f"c{n:02}", name=f"C{n:02}", grids={Attribute.PHYSICAL: each.card}, health=Health(each.health))
        for n, each in enumerate(cast)
    ]
    return Campaign(characters={each.id: each for each in characters})


def run_balance(cast, path):
    create_campaign(path, campaign_of(cast))
    command = [sys.executable, "-m", "garou_desk", "balance", str(path), "--json"]
    seconds, output = min(timed(lambda: subprocess.check_output(command)) for _ in range(3))
    return seconds, json.loads(output)["score"]


def report(measure, seconds, baseline, target):
    ratio = baseline / seconds
    print(f"{measure}: {seconds:.3f} s, baseline {baseline:.2f} s, {ratio:,.0f} times as fast (target {target})")
    return ratio >= target


def time_pair(her, him):
    """Seconds for the Lab and for the baseline, and the baseline's score."""
    baseline, table = timed(lambda: duel_table(her, him, stalled=one_call))
    return min(timed(lambda: duel.scores([(her, him)]))[0] for _ in range(5)), baseline, table[-1, -1]


def measure_cast(name, scores, path):
    chance = random.Random(8)
    cast = [random_duellist(chance, scores, range(18, 23)) for _ in range(60)]
    pairs = list(combinations(range(len(cast)), 2))
    sample = chance.sample(pairs, SAMPLE)
    times = [time_pair(cast[i], cast[j]) for i, j in sample]
    baseline = sum(each[1] for each in times)
    slowest = min(times, key=lambda each: each[1] / each[0])
    seconds, score = run_balance(cast, path)
    all_states, sampled = (sum(cast[i].health * cast[j].health for i, j in some) for some in (pairs, sample))
    met = [
        report(f"balance, {name}", seconds, baseline * all_states / sampled, CAST_TARGET),
        report(f"the slowest of {SAMPLE} pairs, {name}", *slowest[:2], PAIR_TARGET),
    ]
    if 0 not in scores:
        error = max(abs(each[2] - score[i][j]) for (i, j), each in zip(sample, times, strict=True))
        print(f"largest difference from the baseline: {error:.1e} (target 1e-06)")
        met.append(error <= 1e-6)
    return met


def measure_update(name, scores):
    chance, solved = random.Random(8), Solved()
    cast = [random_duellist(chance, scores, range(18, 23)) for _ in range(200)]
    before = campaign_of(cast)
    cast[100] = Duellist(random_card(chance, scores), cast[100].health)
    after = campaign_of(cast)
    first, _ = timed(lambda: survey(before, BARE, solved=solved))
    again, _ = timed(lambda: survey(after, BARE, solved=solved))
    return report(f"the table of 200 after one card changes, {name}", again, first, UPDATE_TARGET)


def main():
    with tempfile.TemporaryDirectory() as folder:
        met = [each for name in CASTS for each in measure_cast(name, CASTS[name], Path(folder, f"{name}.json"))]
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"peak memory of balance: at most {peak:.0f} MB (target {MOST_MEGABYTES})")
        met.append(peak <= MOST_MEGABYTES)
    met += [measure_update(name, scores) for name, scores in CASTS.items()]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
