"""Facts and their words."""

import ast
import json
import random
from pathlib import Path
from string import Formatter

import garou_desk
from garou_desk import wording
from garou_desk.campaign.desk import Desk
from garou_desk.data import data_path
from garou_desk.rules.facts import Fact, Named
from garou_desk.wording import Reader, explain, phrases, tell
from tests.samples import unplayed_sample
from tests.storage.playing import seeded_world, take_a_step

SOURCE = {path: ast.parse(path.read_text(encoding="utf-8")) for path in Path(garou_desk.__file__).parent.rglob("*.py")}


CALLS = [node for tree in SOURCE.values() for node in ast.walk(tree) if isinstance(node, ast.Call)]


def called(call):
    return getattr(call.func, "attr", getattr(call.func, "id", ""))


def texts_in(node):
    return {each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and isinstance(each.value, str)}


def test_every_phrase_is_used():
    assert set(phrases()) - set().union(*map(texts_in, SOURCE.values())) == set()


def test_each_fact_has_words_and_is_given_the_values_that_they_need():
    lacking = []
    for call in (each for each in CALLS if called(each) == "Fact"):
        given, what = {keyword.arg for keyword in call.keywords}, call.args[0]
        assert not given & {"what", "rule"}, "a file keeps these two keys for the fact itself"
        for key in texts_in(ast.Tuple([what.body, what.orelse]) if isinstance(what, ast.IfExp) else what):
            parts = Formatter().parse(phrases()[key])
            needed = {name for _, name, mark, _ in parts if name and "%" not in mark and "|" not in mark}
            lacking += [f"{key}: {name}" for name in needed - given]
    assert lacking == []


def test_only_the_rules_find_something_illegal():
    """A command passes on what a check under rules/ has found, and makes up no objection of its own."""
    refusals = [ast.unparse(call) for call in CALLS if called(call) in ("refuse", "Illegal")]
    assert len(refusals) > 20
    assert [call for call in refusals if "Fact(" in call] == []


def test_play_is_the_same_in_any_language(monkeypatch):
    def play():
        world = seeded_world(3)
        world.now = lambda: 1e6
        desk, chance = Desk(unplayed_sample(), world=world), random.Random(3)
        for _ in range(300):
            take_a_step(desk, chance)
        return desk.campaign

    english, howls = play(), dict.fromkeys(phrases(), "Awoo")
    monkeypatch.setattr(wording, "phrases", lambda: howls)
    assert {tell(line.fact) for line in english.chronicle} == {"Awoo"}
    assert play() == english


def test_the_players_are_told_no_reasons_and_no_hidden_name():
    blow = Fact("hits", who=Named("f", "Fomor"), target=Named("m", "Maren"))
    reasons, players = [Fact("points_left", "H1", amount=3)], Reader(sees_reasons=False, hidden={"f"})
    assert (tell(blow), explain(reasons)) == ("Fomor hits Maren", "3 points left")
    assert (tell(blow, players), explain(reasons, players)) == ("someone hits Maren", "")


def test_a_name_stays_text():
    assert tell(Fact("ruled", ruling=3, note="{who} 100% |")) == "the Storyteller rules 3 ({who} 100% |)"


def test_any_values_from_a_file_can_be_worded():
    for what in phrases():
        names = {name for _, name, _, _ in Formatter().parse(phrases()[what]) if name}
        for value in ("x", -2, True, (), (1, "a"), Named("a", "A"), Fact("strange", of=1)):
            assert isinstance(tell(Fact(what, **dict.fromkeys(names, value))), str)
    assert tell(Fact("howls", who=Named("a", "Ash"), times=2)) == "howls: Ash, 2"


def test_no_phrase_is_given_twice():
    files = data_path("resources", "wording").glob("*.json")
    topics = [json.loads(path.read_bytes(), object_pairs_hook=list) for path in files]
    given = [what for topic in topics for _, section in topic for what, _ in section]
    assert sorted(given) == sorted(phrases())
