"""Facts and their words."""

import ast
import random
from pathlib import Path
from string import Formatter

import garou_desk
from garou_desk import wording
from garou_desk.campaign.desk import Desk
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.what import What
from garou_desk.storage import library
from garou_desk.wording import Reader, explain, phrases, tell
from tests.storage.playing import seeded_world, take_a_step

SOURCE = {path: ast.parse(path.read_text(encoding="utf-8")) for path in Path(garou_desk.__file__).parent.rglob("*.py")}


def whats_in(node):
    named = (each for each in ast.walk(node) if isinstance(each, ast.Attribute))
    return [What[each.attr] for each in named if getattr(each.value, "id", "") == "What"]


def test_each_kind_of_fact_has_words_and_is_used():
    assert set(phrases()) == set(What)
    assert set(What) - {what for tree in SOURCE.values() for what in whats_in(tree)} == set()


def test_each_fact_is_given_the_values_that_its_words_need():
    lacking = []
    for path, tree in SOURCE.items():
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Fact" and call.args:
                given = {keyword.arg for keyword in call.keywords}
                assert not given & {"what", "rule"}, "a file keeps these two keys for the fact itself"
                for what in whats_in(call.args[0]):
                    parts = Formatter().parse(phrases()[what])
                    needed = {name for _, name, mark, _ in parts if name and "%" not in mark and "|" not in mark}
                    lacking += [f"{path.name}:{call.lineno} {name}" for name in needed - given]
    assert lacking == []


def test_only_the_rules_find_something_illegal():
    """A command passes on what a check under rules/ has found, and makes up no objection of its own."""
    calls = (each for path, tree in SOURCE.items() for each in ast.walk(tree) if isinstance(each, ast.Call))
    refusals = [
        call for call in calls if getattr(call.func, "attr", getattr(call.func, "id", "")) in ("refuse", "Illegal")
    ]
    assert len(refusals) > 20
    assert [ast.unparse(call) for call in refusals if whats_in(call)] == []


def test_play_is_the_same_in_any_language(monkeypatch):
    def play():
        world = seeded_world(3)
        world.now = lambda: 1e6
        desk, chance = Desk(library.sample(), world=world), random.Random(3)
        for _ in range(300):
            take_a_step(desk, chance)
        return desk.campaign

    english = play()
    monkeypatch.setattr(wording, "phrases", lambda: dict.fromkeys(What, "Awoo"))
    assert {tell(line.fact) for line in english.chronicle} == {"Awoo"}
    assert play() == english


def test_the_players_are_told_no_reasons_and_no_hidden_name():
    blow = Fact(What.HITS, who=Named("f", "Fomor"), target=Named("m", "Maren"))
    reasons, players = [Fact(What.POINTS_LEFT, "H1", amount=3)], Reader(sees_reasons=False, hidden={"f"})
    assert (tell(blow), explain(reasons)) == ("Fomor hits Maren", "3 points left")
    assert (tell(blow, players), explain(reasons, players)) == ("someone hits Maren", "")


def test_a_name_stays_text():
    assert tell(Fact(What.RULED, ruling=3, note="{who} 100% |")) == "the Storyteller rules 3 ({who} 100% |)"


def test_any_values_from_a_file_can_be_worded():
    for what in What:
        names = {name for _, name, _, _ in Formatter().parse(phrases()[what]) if name}
        for value in ("x", -2, True, (), (1, "a"), Named("a", "A"), Fact("strange", of=1)):
            assert isinstance(tell(Fact(what, **dict.fromkeys(names, value))), str)
    assert tell(Fact("howls", who=Named("a", "Ash"), times=2)) == "howls: Ash, 2"
