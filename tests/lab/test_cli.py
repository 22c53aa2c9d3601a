import json
import subprocess
import sys

import icepool
import numpy as np
import pytest

from garou_desk.cli import main
from garou_desk.rules.traits import Kind
from garou_desk.storage.store import create_campaign
from tests.lab.casts import CRINOS, campaign_of, person


@pytest.fixture
def saved(tmp_path):
    def save(*characters):
        create_campaign(tmp_path / "game.json", campaign_of(*characters))
        return str(tmp_path / "game.json")

    return save


def odds(fire, skill, pull, *more):
    return main(["odds", "--fire", str(fire), "--skill", str(skill), "--pull", str(pull), *more])


@pytest.mark.parametrize(("fire", "skill", "pull"), [(7, 5, 4), (3, 5, 6), (3, 5, 0), (2, 3, 9)])
def test_odds_agree_with_icepool(capsys, fire, skill, pull):
    assert odds(fire, skill, pull, "--json") == 0
    drawn = icepool.Deck({1: fire, 0: skill}).deal(min(pull, fire + skill)).sum()
    expected = [float(drawn.probability(count)) for count in range(pull + 1)]
    assert json.loads(capsys.readouterr().out) == {"fire": pytest.approx(expected)}


def test_odds_as_a_table(capsys):
    odds(5, 5, 3)
    assert capsys.readouterr().out.splitlines()[3].split() == ["1", "41.67%", "91.67%"]


@pytest.mark.parametrize("fire", ["-1", "1.5", "many", "1000"])
def test_a_bad_count_is_wrong_usage(capsys, fire):
    with pytest.raises(SystemExit, match="2"):
        odds(fire, 5, 3)
    assert "--fire" in capsys.readouterr().err


def test_balance_prints_only_json_and_changes_nothing(saved, capsys, tmp_path):
    holder = person("Cy", kind=Kind.GAROU, cards=("example-item",))
    path = saved(person("Bo", CRINOS), person("Al"), holder, person("Di", None), person("Ed", health=201))
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert main(["balance", path, "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["names"] == ["Al", "Bo", "Cy"]
    low, high = 0.386898, 0.613102
    np.testing.assert_allclose(
        json.loads(out)["score"], [[0.5, low, 0.5], [high, 0.5, high], [0.5, low, 0.5]], atol=1e-6
    )
    assert err.splitlines() == ["Skipped Di: no Physical card.", "Skipped Ed: 201 health, past the Lab's limit of 200."]
    assert before == {file: file.read_bytes() for file in tmp_path.iterdir()}


def test_balance_as_a_table(saved, capsys):
    main(["balance", saved(person("Al"), person("B\x1bo", CRINOS))])
    assert capsys.readouterr().out.splitlines()[3].split() == ["1", "61.3", "-", "61", "B", "o"]


def test_balance_of_nobody(saved, capsys):
    assert main(["balance", saved(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"names": [], "score": []}


def test_balance_refuses_too_large_a_cast_and_a_missing_file(saved, capsys, tmp_path):
    assert main(["balance", saved(*(person(f"P{n}") for n in range(301))), "--json"]) == 1
    assert main(["balance", str(tmp_path / "absent.json")]) == 1
    out, err = capsys.readouterr()
    assert (out, "up to 300 characters" in err, "absent.json" in err) == ("", True, True)


def test_what_the_commands_load(saved):
    script = (
        "import sys; from garou_desk.cli import main;"
        "main('odds --fire 3 --skill 5 --pull 2'.split()); assert 'numpy' not in sys.modules;"
        "main(['balance', sys.argv[1]]); assert 'numpy' in sys.modules and not {'PySide6', 'scipy'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, saved(person("Al"))], capture_output=True).returncode == 0
