"""Selecting several of the cast, and ruling on them together."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from garou_desk.campaign.commands import conditions, own_fields, status
from garou_desk.campaign.records import Condition, FieldKind, Life
from garou_desk.rules.traits import Pools
from garou_desk.ui.ledger import entry
from tests.table import campaign_of, card, garou, person


@pytest.fixture
def user(opened):
    cast = (garou("Ann"), garou("Bea"), person("Cal"), garou("Dot"), person("Foe", template=True))
    user = opened(campaign_of(*cast, card("Lantern")))
    user.press("Ctrl+2")
    return user


def selected(user):
    return [row.title for row in user.named("Selected").rows]


def click(user, place, held):
    view = user.named("The cast")
    spot = view.visualRect(view.model().index(place)).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, held, spot)
    user.settle()


def test_the_keyboard_selects_and_escape_goes_back_to_her_sheet(user):
    user.press("Shift+Down", "Shift+Down", "Shift+Up", "Ctrl+Down", "Down", "Space")
    assert selected(user) == ["Ann", "Bea", "Dot"]
    assert ["selected" in row.spoken for row in user.named("The cast").rows] == [True, True, False, True, False]
    user.press("Escape")
    assert user.named("Name").text() == "Dot"


def test_the_mouse_selects_with_keys_held_or_without(user):
    click(user, 2, Qt.KeyboardModifier.ControlModifier)
    click(user, 4, Qt.KeyboardModifier.ShiftModifier)
    assert selected(user) == ["Ann", "Cal", "Dot", "Foe"]
    user.click("Done")
    user.click("Select several")
    user.click_row("Bea")
    user.click_row("Dot")
    assert selected(user) == ["Bea", "Dot"]
    user.click_row("Bea", "Leave out")
    assert selected(user) == ["Dot"]


def test_select_all_takes_what_the_search_shows_and_outlasts_it(user):
    user.pick("garou")
    user.press("Ctrl+A")
    user.pick("cal")
    user.press("Space")
    assert selected(user) == ["Ann", "Bea", "Cal", "Dot"]
    assert "Ann, not in this search" in user.text()


@pytest.mark.parametrize(
    ("ruling", "typed", "holds"),
    [
        ("Hurt", "3", lambda c, who: c.status(who).damage == 5),
        ("Heal…", "1", lambda c, who: c.status(who).damage == 1),
        ("Heal fully", None, lambda c, who: c.status(who).damage == 0),
        ("Spend or regain", "1", lambda c, who: c.status(who).spent == Pools(rage=1)),
        ("Refill pools", None, lambda c, who: not c.status(who).spent),
        ("Restore skills", None, lambda c, who: not c.status(who).burned),
        ("Change form", "crinos", lambda c, who: c.status(who).form == "Crinos"),
        ("Add a condition", "Soaked", lambda c, who: c.status(who).conditions[-1].name == "Soaked"),
        ("End a condition", "cold", lambda c, who: not c.status(who).conditions),
        ("The Umbra", "into", lambda c, who: c.status(who).umbra),
        ("Status", "retired", lambda c, who: c.life(who) is Life.RETIRED),
        ("Status", "dead", lambda c, who: c.life(who) is Life.DEAD),
        ("Hide or show", "hide", lambda c, who: c.characters[who].hidden),
        ("Check in", "check", lambda c, who: who in c.tonight.present),
        ("Give a card", "lantern", lambda c, who: "Lantern" in c.characters[who].cards),
        ("Delete", None, lambda c, who: who not in c.characters),
    ],
)
def test_each_ruling_reaches_only_the_selected_and_is_one_step(user, ruling, typed, holds):
    for who in ("Ann", "Bea", "Dot"):
        user.session.do(status.rule_status, who, damage=2, spent=Pools(rage=2), burned={"law": 1})
        user.session.do(conditions.add_condition, who, Condition(id="new", name="Cold"))
    before = user.campaign
    user.press("Shift+Down")
    user.click(ruling)
    if typed:
        user.pick(typed)
    assert [bool(holds(user.campaign, who)) for who in ("Ann", "Bea", "Dot")] == [True, True, False]
    user.press("Ctrl+Z")
    assert user.campaign == before


def test_the_dead_and_templates_are_passed_over_and_she_is_told(user):
    user.session.do(status.kill, "Bea")
    user.press("Ctrl+A", "Return")
    user.pick("hurt")
    user.pick("2")
    assert [user.campaign.status(who).damage for who in ("Ann", "Bea", "Cal", "Foe")] == [2, 0, 2, 0]
    assert "Passed over: Foe, Bea." in user.text()
    user.press("Escape", "End", "Space")
    user.click("Heal fully")
    assert "Nobody who is selected is a living person" in user.notice


def test_an_award_is_for_the_persons_selected(user, monkeypatch):
    asked = []
    monkeypatch.setattr(entry, "award", lambda source, session, everyone: asked.append(list(everyone)), raising=False)
    user.press("Ctrl+A")
    user.click("Award")
    assert asked == [["Ann", "Bea", "Cal", "Dot"]]


@pytest.mark.parametrize("kind", FieldKind)
def test_a_field_is_set_for_all_in_one_step(user, kind):
    user.session.do(own_fields.add_field, "Boons", kind, False)
    field = user.campaign.settings.own_fields[0]
    user.session.do(own_fields.set_value, "Ann", field, "7")
    before = user.campaign
    user.press("Shift+Down")
    user.click("Set a field")
    user.pick("boons")
    user.pick("4")
    assert [own_fields.value_of(user.campaign, who, field) for who in ("Ann", "Bea", "Cal")] == ["4", "4", ""]
    user.press("Ctrl+Z")
    assert user.campaign == before


def test_the_window_keeps_its_size_when_selecting_ends(user):
    user.press("Ctrl+2", "Space", "Down", "Space", "Escape")
    assert user.window.minimumSizeHint().height() <= user.window.height() == 768
