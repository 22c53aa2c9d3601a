"""Rulings and cards from Ctrl+K."""

import pytest

from garou_desk.ui.widgets.overlays import Overlay

MAREN, OSRIC = "maren-holds-the-ford", "osric-two-ledgers"


def ask(user, line):
    user.press("Ctrl+K")
    user.type(line)


@pytest.mark.parametrize("place", ["Ctrl+1", "Ctrl+2", "Ctrl+3"])
def test_a_ruling_is_shown_then_done_then_told_from_anywhere(user, place):
    user.press(place)
    before = user.campaign
    ask(user, "maren takes 3")
    assert "Maren Holds-the-Ford:  health 24 → 21" in user.text()
    assert user.campaign is before
    user.press("Return")
    assert user.campaign.status(MAREN).damage == 3
    assert user.shell.message.text() == "Maren Holds-the-Ford takes 3 damage: health 24 → 21."
    user.press("Ctrl+Z")
    assert user.campaign == before


def test_another_reading_is_one_key_away(user):
    ask(user, "weir takes 2")
    user.press("Down")
    assert "Pell the Unasked:  wounds 0 → 2" in user.text()
    user.press("Return")
    assert (user.campaign.status(OSRIC).wounds, user.campaign.status(OSRIC).damage) == (2, 0)


def test_searches_come_first_and_the_empty_box_teaches(user):
    user.press("Ctrl+K")
    assert "“dagny takes 3”" in user.text()
    user.pick("maren")
    assert (user.shell.current, user.shell.workspace.who) == ("cast", MAREN)
    user.command("ketch takes")
    assert user.shell.workspace.who == "ketch-takes-the-toll"


def test_enter_on_a_half_typed_or_senseless_ruling_keeps_the_line(user):
    before = user.campaign
    user.command("maren takes")
    assert "Say how much" in user.text()
    user.pick(" 5000")
    assert "from 1 to 999" in user.text()
    assert user.campaign is before


def test_a_refusal_is_shown_first_and_overridden_as_usual(user):
    ask(user, "wick spends 9 gnosis")
    assert "Wick is 4 Gnosis short." in user.text()
    user.press("Return")
    assert user.notice == "Wick is 4 Gnosis short."
    user.press("Ctrl+Return")
    assert user.shell.message.text() == "Wick spends 9 Gnosis: Gnosis 5 → 0."


def test_a_ruling_on_a_copy_is_part_of_the_fight_on_show(user):
    user.command("start guards in the yard")
    fight = user.shell.workspace.key
    user.command("guard 2 takes 3")
    (guard,) = (each.id for each in user.campaign.characters.values() if each.name == "Site guard 2")
    assert user.campaign.status(guard).wounds == 3
    assert user.session.desk.next_undo().fight == user.campaign.chronicle[-1].fight == fight


def test_a_skill_is_burned_by_mouse_alone(user):
    user.click("Ctrl+K")
    user.click_row("Say a ruling")
    for words in ("Osric", "burns", "Law", "burns Law"):
        user.click_row(words)
    assert "Law 2 → 1" in user.text()
    assert not user.campaign.status(OSRIC).burned
    user.click("Apply")
    assert user.campaign.status(OSRIC).burned == {"law": 1}


def test_in_play_a_gift_is_shown_to_read(user):
    before = user.campaign
    user.command("warm hands")
    for words in ("Gift, level 1", "costs 1 Gnosis", "You hold the edges", "Health +4", "Nurse Bilge, Tobiah"):
        assert words in user.text()
    user.type("x")
    user.press("Return")
    assert (user.shell.current, user.visible(Overlay)) == ("play", [])
    assert user.campaign is before


def test_the_card_on_show_leads_on_to_using_or_editing_it(user):
    user.command("warm hands")
    user.click("Use…")
    user.pick("tobiah")
    assert "Tobiah Slow-Thaw uses Warm Hands" in user.text()
    user.press("Escape")
    user.command("warm hands")
    user.click("Edit in Cards")
    assert user.shell.workspace.place.card == "warm-hands"


def test_elsewhere_a_stray_key_renames_nothing(user):
    before = user.campaign
    user.press("Ctrl+2")
    user.command("warm hands")
    assert user.shell.workspace.place.card == "warm-hands"
    user.type("x")
    user.press("Tab", "Ctrl+1")
    assert user.campaign is before
