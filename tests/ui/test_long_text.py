import pytest
from PySide6.QtWidgets import QApplication

from garou_desk.campaign.commands import cast, notes
from tests.table import campaign_of, garou

LONG = "howl " * 4000 + "end"
NOTES = "Storyteller notes"


@pytest.fixture
def user(opened):
    user = opened(campaign_of(garou("Asha", notes="Old. "), garou("Bram")))
    user.go_to("cast", "Asha")
    user.settle()
    return user


def paste(user, field, text=LONG):
    user.named(field).setFocus()
    QApplication.clipboard().setText(text)
    user.press("Ctrl+A", "Ctrl+V", "Tab")


def status(user):
    return user.shell.keeper.status.text()


def test_it_stays_through_a_refresh_and_a_visit_elsewhere_until_it_is_cut(user):
    paste(user, NOTES)
    assert "3 over the limit of 20,000" in user.text()
    user.session.do(notes.add_note, "a refresh")
    user.go_to("cast", "Bram")
    assert (user.named(NOTES).toPlainText(), "over the limit" in user.text()) == ("", False)
    user.press("Ctrl+1", "Ctrl+S")
    assert "Not saved" in status(user)
    user.click("Show it")
    assert (user.named(NOTES).toPlainText(), user.campaign.characters["Asha"].notes) == (LONG, "Old. ")
    user.press("Ctrl+End", "Backspace", "Backspace", "Backspace", "Tab")
    assert user.campaign.characters["Asha"].notes == LONG[:-3]
    assert status(user).startswith("✓ Saved")
    assert "over the limit" not in user.text()


def test_it_is_there_when_the_campaign_is_next_opened(user, launch):
    path = user.session.store.path
    user.named(NOTES).setFocus()
    QApplication.clipboard().setText(LONG)
    user.press("Ctrl+A", "Ctrl+V")
    assert user.window.close()
    user = launch(path)
    assert "Too long to save" in user.text()
    assert user.named(NOTES).toPlainText() == LONG
    user.click("Cut it all out")
    assert (user.named(NOTES).toPlainText(), "Too long" in user.text()) == ("Old. ", False)


def test_closing_asks_first_if_it_cannot_be_kept(user, private_home):
    (private_home / "too-long").touch()
    paste(user, NOTES)
    assert not user.window.close()
    user.click("Close and lose it")
    assert not user.window.isVisible()


def test_undo_takes_back_the_paste_and_nothing_else(user):
    user.session.do(cast.edit_character, "Asha", rage=9)
    paste(user, NOTES)
    user.named(NOTES).setFocus()
    user.press("Ctrl+Z", "Tab")
    assert (user.named(NOTES).toPlainText(), user.campaign.characters["Asha"].rage) == ("Old. ", 9)
    assert status(user).startswith("✓ Saved")


@pytest.mark.parametrize("field", ["Rules text", "Effects"])
def test_a_cards_text_stays_with_its_card(user, field):
    user.go_to("cards", "knife")
    paste(user, field)
    user.go_to("cards", "club")
    assert user.named(field).toPlainText() != LONG
    assert "Not saved" in status(user)
    user.go_to("cards", "knife")
    assert user.named(field).toPlainText() == LONG


def test_two_fields_for_one_text_agree(user):
    paste(user, "Influences")
    user.go_to("cards", "Asha/Character")
    assert user.named("Influences").toPlainText() == LONG
    user.click("Cut it all out")
    user.press("Ctrl+2")
    assert user.named("Influences").toPlainText() == ""


def test_it_goes_and_comes_back_with_its_character(user):
    paste(user, NOTES)
    user.click("Delete")
    assert status(user).startswith("✓ Saved")
    user.session.undo()
    assert "Not saved" in status(user)


@pytest.mark.parametrize(("workspace", "field"), [("cast", "Tribe"), ("chronicle", "New note")])
def test_one_line_takes_all_of_a_paste(user, workspace, field):
    user.go_to(workspace)
    paste(user, field, LONG * 2)
    assert user.named(field).text() == LONG * 2
