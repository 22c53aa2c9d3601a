import json
from statistics import fmean

import pytest

from garou_desk.cli import main
from garou_desk.lab.duel import Duellist
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute
from garou_desk.storage import backups
from garou_desk.storage.store import Store, create_campaign, read_campaign
from tests.lab.casts import CRINOS, HARMLESS, campaign_of, person
from tests.lab.oracles import duel_table

CAST = (
    person("The Boss", health=8),
    person("Ása", CRINOS, 9),
    person("Bo", health=10),
    person("Di", None),
    person("Lamb", HARMLESS),
)


@pytest.fixture
def path(tmp_path):
    create_campaign(tmp_path / "game.json", campaign_of(*CAST))
    return tmp_path / "game.json"


def tune(path, *more, name="The Boss", against=("asa", "Bo"), score="0.6"):
    return main(["tune", str(path), name, "--against", *against, "--score", score, *more])


def files(path):
    return {file: file.read_bytes() for file in path.parent.rglob("*") if file.is_file()}


def test_it_changes_her_alone_and_keeps_a_backup(path, capsys):
    before = read_campaign(path).campaign
    assert tune(path) == 0
    out = capsys.readouterr().out
    after = read_campaign(path).campaign
    boss = after.characters["the boss"]
    her = Duellist(boss.grids[Attribute.PHYSICAL], boss.health.points)
    score = fmean(duel_table(her, him)[-1, -1] for him in (Duellist(CRINOS, 9), Duellist(AVERAGE_HUMAN, 10)))
    assert score == pytest.approx(0.6, abs=0.03)
    assert out.splitlines()[-1].split()[1:] == [f"{score:.3f}", "Mean", "score"]
    assert ["8", str(her.health), "Health"] in [line.split() for line in out.splitlines()]
    assert {**after.characters, "the boss": CAST[0]} == before.characters
    kept = [each for each in backups.listed(backups.folder_for(path)) if each.reason == "tuning"]
    assert [read_campaign(each.path).campaign for each in kept] == [before]
    main(["balance", str(path), "--json"])
    assert fmean(json.loads(capsys.readouterr().out)["score"][-1][:2]) == pytest.approx(score)


def test_a_dry_run_shows_the_same_and_changes_nothing(path, capsys):
    before = files(path)
    assert tune(path, "--dry-run") == 0
    dry = capsys.readouterr()
    assert (files(path), "dry run" in dry.err) == (before, True)
    tune(path)
    assert capsys.readouterr().out == dry.out


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"name": "Boss"}, "Nobody is named “Boss”. Did you mean “The Boss”?"),
        ({"against": ["Bo", "Zed"]}, "Nobody is named “Zed”."),
        ({"against": ["Di"]}, "Di has no Physical card"),
        ({"against": ["the boss"]}, "both sides"),
        ({"against": ["Lamb"], "score": "0.1"}, "0.1 is out of reach: the nearest found is 0.500"),
    ],
)
def test_what_cannot_be_done_changes_nothing(path, capsys, asked, words):
    before = files(path)
    assert tune(path, **asked) == 1
    assert words in capsys.readouterr().err
    assert files(path) == before


@pytest.mark.parametrize("score", ["60", "-0.1", "nan", "most"])
def test_a_bad_score_is_wrong_usage(path, capsys, score):
    with pytest.raises(SystemExit, match="2"):
        tune(path, score=score)
    assert "from 0 to 1" in capsys.readouterr().err


def test_a_campaign_that_is_open_is_left_alone(path):
    opened = Store(path)
    try:
        assert (tune(path), tune(path, "--dry-run")) == (1, 0)
        assert read_campaign(path).campaign.characters["the boss"] == CAST[0]
    finally:
        opened.release()
