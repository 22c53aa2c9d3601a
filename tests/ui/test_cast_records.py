"""Status, the designer's own fields, the search, and her other pages."""

import pytest

from garou_desk.campaign.commands import awards, games, own_fields
from garou_desk.campaign.records import FieldKind, Life
from garou_desk.rules.traits import Skill
from garou_desk.ui.ledger.page import LedgerPage
from garou_desk.ui.notes.lists import HerNotes
from garou_desk.ui.packets.sections import HerSections
from tests.table import campaign_of, card, garou


@pytest.fixture
def user(opened):
    cast = (
        garou("Ann", cards=("Épée of Zoë",), skills=(Skill("Law"),)),
        garou("Bea", professions=(Skill("Medicine"),), hobbies=("Crochet",)),
        garou("Zoë"),
    )
    user = opened(campaign_of(*cast, card("Épée of Zoë")))
    user.press("Ctrl+2")
    return user


def rows(user):
    return {row.title: row for row in user.named("The cast").rows}


def filters(user):
    box = user.named("Show")
    return [box.itemText(index) for index in range(6, box.count())]


def add(user, name, kind="Text", seen="Public"):
    user.click("Add a field")
    user.type(name)
    user.choose("Holds", kind)
    user.choose("Who may see it", seen)
    user.click("Add  ↵")


def test_the_retired_go_last_and_the_cursor_goes_with_her(user):
    assert filters(user) == []
    user.choose("Status", "Retired")
    assert (list(rows(user)), user.named("The cast").current) == (["Bea", "Zoë", "Ann"], "Ann")
    assert (rows(user)["Ann"].caption, filters(user)) == ("Retired", ["Active", "Retired"])
    user.choose("Status", "Dead")
    user.choose("Show", "Dead")
    assert [row.caption for row in rows(user).values()] == ["DEAD"]
    user.named("Status").setFocus()
    user.press("Home")
    assert (user.campaign.life("Ann"), rows(user), user.named("Name").text()) == (Life.ACTIVE, {}, "Ann")


def test_those_here_and_those_ready_for_a_rank_can_be_found(user):
    user.session.do(games.set_present, "Bea", True)
    user.session.do(awards.award, ["Zoë"], "Glory", 50)
    assert filters(user) == ["Here tonight", "Ready for a Rank"]
    user.choose("Show", "Here")
    assert list(rows(user)) == ["Bea"]
    user.choose("Show", "Ready")
    assert [(row.title, "Ready for" in row.detail) for row in rows(user).values()] == [("Zoë", True)]


def test_fields_are_added_filled_in_and_copied(user):
    add(user, "Patron", seen="Secret")
    add(user, "Age", "A number")
    add(user, "Boons", "A counter")
    user.fill("Patron (secret)", "Old Tam")
    user.pick("many")
    assert "Age must be a number, not “many”." in user.text()
    user.fill("Age", "41")
    for sign in "++−+":
        user.click(sign)
    user.click("Duplicate")
    fields, copy = user.campaign.settings.own_fields, user.named("The cast").current
    assert [own_fields.value_of(user.campaign, "Ann", each) for each in fields] == ["Old Tam", "41", "2"]
    assert [own_fields.value_of(user.campaign, copy, each) for each in fields] == ["Old Tam", "41", ""]


def test_a_field_is_renamed_moved_and_deleted(user):
    add(user, "Patron")
    add(user, "Oath")
    user.fill("Oath", "Never to run")
    user.click("Change one")
    user.pick("oath")
    user.choose("Place on the sheet", "First")
    user.fill("Name of the field", "Vow", then="Return")
    assert [each.name for each in user.campaign.settings.own_fields] == ["Vow", "Patron"]
    user.click("Change one")
    user.pick("vow")
    user.click("Delete it")
    assert user.campaign.characters["Ann"].own == {}
    user.press("Ctrl+Z")
    assert user.named("Vow").text() == "Never to run"


@pytest.mark.parametrize(
    ("name", "reason"),
    [("played by", "built-in column Player"), ("W.P.", "Willpower"), ("patron!", "already"), ("?", "a letter")],
)
def test_a_name_that_a_spreadsheet_would_misread_is_refused(user, name, reason):
    add(user, "Patron")
    add(user, name)
    assert reason in user.text()
    assert len(user.campaign.settings.own_fields) == 1


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("epee", {"Ann": "Holds: Épée of Zoë"}),
        ("zoe", {"Zoë": "Garou", "Ann": "Holds: Épée of Zoë"}),
        ("ann law", {"Ann": "Skill: Law"}),
        ("medic", {"Bea": "Profession: Medicine"}),
        ("croch", {"Bea": "Hobby: Crochet"}),
        ("patron", {"Bea": "Patron: Señor Heron, who keeps the ferry at the weir"}),
        ("ferry", {"Bea": "Patron: … the ferry at the weir"}),
        ("holds", {}),
    ],
)
def test_the_search_says_what_matched(user, typed, found):
    user.session.do(own_fields.add_field, "Patron", FieldKind.TEXT, True)
    field = user.campaign.settings.own_fields[0]
    user.session.do(own_fields.set_value, "Bea", field, "Señor Heron, who keeps the ferry at the weir")
    user.type(typed)
    assert [(name, row.detail.split("  ·  ")[0]) for name, row in rows(user).items()] == list(found.items())


@pytest.mark.parametrize(("page", "steps"), [(HerSections, 1), (LedgerPage, 2), (HerNotes, 3)])
def test_her_other_pages_are_built_on_first_use_and_follow_the_cursor(user, monkeypatch, page, steps):
    shown = []
    monkeypatch.setattr(page, "show_for", lambda self, who: shown.append(who))
    assert not user.window.findChildren(page)
    user.named("Her pages").setFocus()
    user.press(*["Right"] * steps)
    user.click_row("Bea")
    assert (shown, len(user.visible(page))) == (["Ann", "Bea"], 1)
