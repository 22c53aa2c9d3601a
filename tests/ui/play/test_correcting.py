"""Correcting an earlier round from the window."""

import pytest

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.play import beads
from garou_desk.rules.cards.health import Health
from tests.table import Table, garou, person


def duel_of(*rounds, points=60):
    t = Table(garou("Ann", health=Health(60)), garou("Bo", health=Health(points))).start("duel", ["Ann"], ["Bo"])
    for first, second in rounds:
        t.duel_round(Ann=first, Bo=second)
    return t.campaign


@pytest.fixture
def user(opened):
    return opened(duel_of(("AG", "DF"), ("AG", "AG"), ("DF", "TR")))


def test_that_was_tricky_two_rounds_ago(user):
    wrong = user.campaign
    user.press("H")
    assert "Round 2, Ann AG, Bo AG" in user.text()
    user.press("2", "T")
    assert "Correcting round 2" in user.text()
    user.press("Return")
    assert "Ann TR, Bo AG, was: Ann AG, Bo AG" in user.text()
    assert "1 later round replayed as entered" in user.text()
    assert user.campaign is wrong
    user.press("Return")
    assert user.campaign.statuses == duel_of(("AG", "DF"), ("TR", "AG"), ("DF", "TR")).statuses != wrong.statuses
    assert "Round 2 is corrected" in user.text()
    user.press("A", "A", "Return")
    assert next(iter(user.campaign.fights.values())).round == 5
    for _ in range(4):
        user.press("Ctrl+Z")
    assert user.campaign == wrong


def test_it_can_be_done_by_mouse_and_given_up_at_each_step(user):
    before = user.campaign
    user.click("Correct…")
    user.click_row("Round 1")
    user.click_row("Bo", "BP")
    user.click("Show what changes")
    user.click("Back")
    user.press("Ctrl+Z", "Return")
    assert "No result changes" in user.named("What changes").empty
    assert list(user.named("What changes").rows) == []
    user.press("Escape", "Escape")
    assert "Correcting" not in user.text()
    assert user.campaign is before


def test_nobody_comes_or_goes_in_a_correction(user):
    user.press("H", "1", "N")
    assert "changes what was entered" in user.notice
    user.press("T", "Return", "Return")
    assert user.campaign.fights[user.shell.workspace.key].style == "duel"


def test_it_says_where_and_why_the_replay_stops(opened):
    user = opened(duel_of(("DF", "BP"), ("DF", "DF"), ("DF", "DF"), points=6))
    user.press("H", "1", "A", "Return")
    assert "The replay stops at round 2: Bo is down by then" in user.text()
    assert "with 2 rounds taken back" in user.text()
    user.press("Return")
    assert user.shell.workspace.panel.fight.round == 2


def test_a_count_is_corrected_and_everyone_else_keeps_her_beads(opened):
    t = Table(person("Ann", rage=5), person("Bo", rage=5)).start("bead fight", ["Ann"], ["Bo"])
    t.play(beads.count, "Ann", 0)
    t.play(beads.resolve)
    user = opened(t.campaign)
    user.press("H", "1", "2", "Return", "Return")
    draws = {x.who[0]: x.draw for x in user.campaign.chronicle if x.kind is Entry.DRAW and not x.struck}
    assert (draws["Ann"].drawn, user.campaign.status("Bo").wounds) == (2, 2)
    assert draws["Bo"] == next(x.draw for x in t.campaign.chronicle if x.draw and x.who == ("Bo",))


def test_a_fight_with_no_past_says_so(opened):
    user = opened(duel_of())
    user.press("H")
    assert "no earlier round" in user.notice
