"""Naming a game, planning the next, and starting it."""

import datetime

import pytest

from garou_desk.campaign.commands import games
from garou_desk.campaign.games import moon_on
from garou_desk.campaign.records import Status
from garou_desk.rules.beads.tables import Moon
from garou_desk.storage import library
from garou_desk.ui.ledger import entry as ledger_entry
from tests.table import campaign_of, garou

NEW_MOON, FULL_MOON = "2031-03-23", "2031-03-08"


@pytest.fixture
def hurt(opened):
    cast = [garou(name, player=name) for name in ("Ash", "Bram", "Cole")]
    wounds = [Status(id="Ash", damage=3), Status(id="Bram", damage=2), Status(id="Cole", wounds=1, aggravated=1)]
    return opened(campaign_of(*cast, *wounds))


def damage(user):
    return [user.campaign.status(who).damage for who in ("Ash", "Bram")], user.campaign.status("Cole").aggravated


def test_the_date_suggests_the_moon_until_she_overrules_it(user):
    user.press("Ctrl+7")
    user.click("Edit…")
    user.type("Thaw")
    user.fill("Date", FULL_MOON, then="Return")
    assert (user.campaign.tonight.title, user.campaign.settings.moon) == ("Game 1: Thaw", Moon.FULL)
    assert "Saturday 8 March 2031" in user.text()
    user.click("Edit…")
    user.choose("Moon", "Half")
    user.fill("Date", NEW_MOON, then="Return")
    assert (user.campaign.tonight.date, user.campaign.settings.moon) == (NEW_MOON, Moon.HALF)


def test_a_bad_date_keeps_the_form_open(hurt):
    hurt.command("start the next game")
    hurt.fill("Date", "soon", then="Return")
    assert "“soon” is no date" in hurt.text()
    assert hurt.campaign.settings.game == 1


def test_enter_starts_it_today_with_the_defaults_in_one_step(hurt):
    hurt.stop_the_clock()
    before, today = hurt.campaign, datetime.date.fromtimestamp(hurt.time)
    hurt.command("start the next game")
    hurt.pick("Thaw")
    game = hurt.campaign.tonight
    assert (game.title, game.date, game.moon) == ("Game 2: Thaw", today.isoformat(), moon_on(today))
    assert damage(hurt) == ([0, 0], 1)
    hurt.press("Ctrl+Z")
    assert hurt.campaign == before


def test_kinds_and_single_entries_are_switched_by_key(hurt):
    hurt.command("start the next game")
    hurt.press("Tab", "Tab", "Tab", "Tab", "Space", "Right", "Down", "Space")
    assert "1 carried over, 1 cleared" in hurt.text()
    hurt.press("Left", "Down", "Space", "Return")
    assert damage(hurt) == ([3, 0], 0)


def test_kinds_and_single_entries_are_switched_by_mouse(hurt):
    hurt.command("start the next game")
    hurt.click_row("Bram", "Carries over")
    hurt.click_row("Aggravated", "Cleared")
    hurt.click("Start game 2")
    assert damage(hurt) == ([0, 2], 0)


def test_an_open_fight_can_carry_over(opened):
    user = opened(library.sample())
    user.command("Start Toll on the footbridge")
    user.command("start the next game")
    user.click_row("Open fights", "Carries over")
    user.press("Return")
    assert user.campaign.tonight.title == "Game 2: Black Water"
    assert len(user.campaign.fights) == 1


def test_a_planned_game_keeps_its_date_and_starts_only_when_asked(hurt):
    hurt.command("plan the next game")
    hurt.type("Thaw")
    hurt.fill("Date", FULL_MOON, then="Return")
    assert hurt.campaign.settings.game == 1
    assert damage(hurt) == ([3, 2], 1)
    hurt.command("start the next game")
    hurt.press("Return")
    game = hurt.campaign.tonight
    assert (game.title, game.date, game.moon) == ("Game 2: Thaw", FULL_MOON, Moon.FULL)


def test_it_warns_of_experience_that_is_owed(hurt, monkeypatch):
    asked = []
    monkeypatch.setattr(ledger_entry, "give_experience", lambda _, session: asked.append(session), raising=False)
    hurt.session.do(games.check_in, ["Ash", "Bram"])
    hurt.command("start the next game")
    assert "No experience yet for 2 characters" in hurt.text()
    hurt.click("Give it first")
    assert asked == [hurt.session]
