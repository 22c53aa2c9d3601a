from PySide6.QtWidgets import QApplication

from garou_desk.campaign.commands import status
from garou_desk.rules.traits import Skill


def names(user):
    return [row.title for row in user.named("The cast").rows]


def test_search_edit_duplicate_and_delete(user):
    user.press("Ctrl+2")
    user.type("philodox")
    assert names(user) == ["Osric Two-Ledgers", "Tobiah Slow-Thaw"]
    user.fill("Skills", "Law x3, law, Chess")
    assert user.campaign.characters["osric-two-ledgers"].skills == (Skill("Law", 4), Skill("Chess"))
    user.click("Duplicate")
    user.pick("Волчица <b>&")
    assert "Волчица <b>&" in names(user)
    user.click("Delete")
    assert len(user.campaign.characters) == 17
    user.press("Ctrl+Z")
    assert "Волчица <b>&" in names(user)


def test_a_bad_value_is_refused_in_place_and_the_old_one_stays(user):
    user.command("wick")
    before = user.campaign
    for field, typed, reason in (("Rage", "lots", "not a whole number"), ("Name", " ", "Name cannot be empty")):
        user.fill(field, typed)
        assert reason in user.text()
    assert (user.campaign, user.named("Rage").text(), user.named("Name").text()) == (before, "3", "Wick")


def test_what_is_half_typed_is_kept_on_leaving_or_closing(user, launch):
    user.command("wick")
    user.fill("Tribe", "Stargazers", then="Ctrl+1")
    user.press("Ctrl+2")
    user.fill("Storyteller notes", "Knows the way", then="End")
    user.window.close()
    wick = launch().campaign.characters["wick"]
    assert (wick.tribe, wick.notes) == ("Stargazers", "Knows the way")


def test_the_cast_at_a_glance(user):
    user.session.do(status.rule_status, "wick", damage=18)
    user.command("klaives at")
    user.press("W")
    user.pick("ignore")
    user.press("1", "1", "Return", "Ctrl+2")
    for shown, expected in (("Down", ["Wick"]), ("In a fight", ["Dagny", "Maren"]), ("Spent", ["Maren"])):
        user.choose("Show", shown)
        assert [name.split()[0] for name in names(user)] == expected
    assert "Willpower 3/4" in user.text()


def test_a_pause_in_typing_saves_but_refuses_nothing(user, qtbot):
    user.command("wick")
    user.fill("Name", "", then="End")
    user.named("Name").parent()._paused()
    assert (user.named("Name").text(), "cannot be empty" in user.text()) == ("", False)
    user.type("Ember ")
    qtbot.waitUntil(lambda: user.campaign.name("wick") == "Ember")
    assert user.named("Name").text() == "Ember "


def test_pasting_an_empty_clipboard_says_so(user):
    QApplication.clipboard().clear()
    user.press("Ctrl+2", "Ctrl+V")
    assert user.notice
