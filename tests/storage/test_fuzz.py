"""Seeded damage to good files. The loader may refuse or mend, and whatever it lets through must be playable."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest

from garou_desk.campaign import references
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.play import lifecycle, retest, table
from garou_desk.rules.errors import Refusal
from garou_desk.storage import codec, journal, library
from garou_desk.storage.errors import StorageError
from garou_desk.storage.loading import read_campaign
from tests.storage.playing import seeded_world, take_a_step
from tests.storage.test_version_1 import FIXTURES, VERSION_1

ODD = [
    None,
    True,
    False,
    0,
    -1,
    1,
    99,
    999,
    10**6,
    10**40,
    0.5,
    float("nan"),
    "",
    " ",
    "x" * 300,
    "\ud800",
    [],
    [[]],
    {},
]


def slots(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list) and key != "rows":
            yield from slots(item)


def mutate(data, chance):
    table = chance.choice([*["fights"] * 6, *data])
    everywhere = list(slots(data[table])) if isinstance(data.get(table), dict | list) else []
    holder, key = chance.choice(everywhere or [(data, table)])
    alike = [each[name] for each, name in everywhere if type(each[name]) is type(holder[key])] or ODD
    roll = chance.random()
    if roll < 0.25:
        del holder[key]
    elif roll < 0.35 and isinstance(holder, dict):
        holder[chance.choice(["ash", "oak", "nobody", ""])] = holder.pop(key)
    else:
        holder[key] = json.loads(json.dumps(chance.choice(alike if roll < 0.75 else ODD)))


def scramble(content, chance):
    start = chance.randrange(len(content))
    noise = chance.choice([b"", b"\n", b"\t", b"{", b"\0" * 9, chance.randbytes(3)])
    return content[:start] + noise + content[start + chance.choice([0, 1, 30, len(content)]) :]


def play_every_fight(campaign):
    for key, fight in campaign.fights.items():
        for command in (table.resolve, lifecycle.close, lambda d, k, f=fight: retest.retest(d, k, f.members[0], "x")):
            with suppress(Refusal):
                Desk(campaign).run(lambda draft, command=command, key=key: command(draft, key), override="")


@pytest.mark.parametrize("seed", range(3))
def test_damaged_values(tmp_path, seed):
    chance, path, outcomes = random.Random(seed), tmp_path / "fuzz.json", Counter()
    whole = read_campaign(VERSION_1).campaign
    for _ in range(100):
        data = json.loads(VERSION_1.read_bytes())
        for _ in range(chance.randint(1, 2)):
            mutate(data, chance)
        path.write_text(json.dumps(data))
        try:
            loaded = read_campaign(path)
        except StorageError:
            outcomes["refused"] += 1
            continue
        outcomes["mended" if loaded.notices else "opened"] += 1
        campaign = loaded.campaign
        assert codec.decode_campaign(codec.encode_campaign(campaign)) == campaign
        assert references.repaired(campaign)[1] == []
        if campaign != whole:
            play_every_fight(campaign)
    assert set(outcomes) == {"refused", "mended", "opened"}


def test_damaged_bytes(tmp_path):
    chance, path, refused = random.Random(1), tmp_path / "fuzz.json", 0
    for _ in range(200):
        path.write_bytes(scramble(VERSION_1.read_bytes(), chance))
        try:
            read_campaign(path)
        except StorageError:
            refused += 1
    assert 100 < refused < 200


def test_a_damaged_journal_only_ever_gives_a_state_that_was(tmp_path):
    chance, path = random.Random(1), tmp_path / "fuzz.json"
    path.write_bytes((FIXTURES / "version-1-crashed.json").read_bytes())
    lines = (FIXTURES / "version-1-crashed.json.journal").read_bytes().splitlines(keepends=True)

    def opened_with(content):
        journal.path_for(path).write_bytes(content)
        return read_campaign(path)

    states = [opened_with(b"".join(lines[:count])).campaign for count in range(len(lines) + 1)]
    for _ in range(300):
        loaded = opened_with(scramble(b"".join(lines), chance))
        assert loaded.campaign in states
        desk = Desk(loaded.campaign, loaded.history)
        while desk.next_undo():
            desk.undo()


@pytest.mark.parametrize("seed", range(3))
def test_play_never_leaves_anything_to_mend(seed):
    desk, chance = Desk(library.sample(), world=seeded_world(seed)), random.Random(seed)
    for _ in range(500):
        take_a_step(desk, chance)
        assert references.repaired(desk.campaign)[1] == []
    assert codec.decode_campaign(codec.encode_campaign(desk.campaign)) == desk.campaign
