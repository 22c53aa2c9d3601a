"""Her sections, shared sections and handouts, in the window."""

import pytest
from attrs import evolve
from PySide6.QtWidgets import QApplication

from garou_desk.campaign.commands import cast
from garou_desk.campaign.writings import Audience, Section, Writing
from garou_desk.rules.limits import MAX_TEXT
from garou_desk.ui.packets.pages import LargePages
from tests.table import campaign_of, garou

OATH = Writing(id="oath", heading="Oath", text="Swear", audience=Audience(packs=("Weir",), who=("Bea",)))
HERS = (Section("History", "Born"), Section("Debts", "Many"))
TOO_LONG = "word " * (MAX_TEXT // 5 + 1)


@pytest.fixture
def user(opened):
    people = garou("Ann", pack="Weir", sections=HERS), garou("Bea"), garou("Cat", tribe="Fianna")
    user = opened(evolve(campaign_of(*people), writings={OATH.id: OATH}))
    story(user, "Ann")
    return user


def story(user, who):
    user.go_to("cast", who)
    user.command("character's story")


def open_view(user):
    user.command("Handouts and shared sections")


def sections(user, who="Ann"):
    return [(each.heading, each.text) for each in user.campaign.characters[who].sections]


def previewed(user):
    page = user.named("The page as printed").page
    return " ".join(word[2] for _, _, strip in page.drawing for word in strip.words)


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.named("Text").setFocus()
    user.press("Ctrl+A", "Ctrl+V", "Tab")


def test_a_section_is_added_from_suggestions_or_by_its_own_heading(user):
    story(user, "Cat")
    assert "Write her history" in user.text()
    user.press("Return")
    assert all(heading in user.text() for heading in ("History", "Goals", "Who you know", "Costume", "Debts"))
    user.pick("goals")
    user.type("Run, {name}")
    user.click("Add a section")
    user.pick("Fears")
    assert sections(user, "Cat") == [("Goals", "Run, {name}"), ("Fears", "")]
    assert "Goals Run, Cat" in previewed(user)


def test_typing_is_one_undo_step_and_stays_with_its_section(user):
    user.fill("Text", "One")
    user.fill("Text", "Two", then="End")
    user.click_row("Debts")
    assert sections(user) == [("History", "Two"), ("Debts", "Many")]
    user.press("Ctrl+Z")
    assert user.campaign.characters["Ann"].sections == HERS


def test_sections_are_moved_renamed_and_deleted_by_keys(user):
    user.press("Ctrl+Down")
    user.fill("Heading", "debts")
    assert "already has a section" in user.text()
    user.fill("Heading", "Past")
    assert sections(user) == [("Debts", "Many"), ("Past", "Born")]
    user.named("Her sections").setFocus()
    user.press("Delete", "Delete")
    assert sections(user) == [("Debts", "Many")]
    assert "A shared section, for Weir, Bea." in user.text()


def test_overlong_text_follows_its_section(user):
    paste(user, TOO_LONG)
    user.fill("Heading", "Past")
    user.click("↓")
    user.click("Delete section")
    user.click_row("Debts")
    assert user.named("Text").toPlainText() == "Many"
    user.click_row("Past")
    assert user.named("Text").toPlainText() == TOO_LONG
    assert sections(user) == [("Debts", "Many"), ("Past", "Born")]


def test_her_sheet_can_be_seen_larger(user):
    user.click("See it larger")
    assert user.visible(LargePages)
    assert "Oath Swear" in previewed(user)


def test_a_handout_is_written_and_given_by_keys(user):
    open_view(user)
    user.click("New handout")
    user.type("A letter")
    user.press("Return")
    user.type("Dear {name}")
    assert "Nobody gets it yet" in user.text()
    user.fill("Find who gets it", "fianna", then="Down")
    user.press("Space")
    assert "1 character: Cat" in user.text()
    assert "Dear Cat" in previewed(user)
    user.press("Ctrl+Z")
    assert "Nobody gets it yet" in user.text()
    user.fill("Text", "Burn this", then="Escape")
    assert {(each.heading, each.text, each.handout) for each in user.campaign.writings.values()} == {
        ("Oath", "Swear", False),
        ("A letter", "Burn this", True),
    }


def test_a_group_that_matches_nobody_is_shown_and_a_deleted_character_is_passed_over(user):
    user.session.do(cast.edit_character, "Ann", pack="Ford")
    user.session.do(cast.delete_character, "Bea")
    open_view(user)
    assert "Nobody is in the pack “Weir”" in user.text()
    assert "Nobody gets it yet" in user.text()
    user.fill("Find who gets it", "weir", then="Down")
    user.press("Space")
    assert user.campaign.writings["oath"].audience.packs == ()
    assert "Nobody is in" not in user.text()


def test_overlong_text_outlives_the_view(user):
    open_view(user)
    paste(user, TOO_LONG)
    user.press("Escape")
    open_view(user)
    assert user.named("Text").toPlainText() == TOO_LONG
    assert user.campaign.writings["oath"] == OATH


def test_deleting_the_last_says_what_to_do_and_is_undone(user):
    user.click_row("Oath")
    user.click("Edit it")
    user.press("Delete")
    assert not user.campaign.writings
    assert "Choose New shared section" in user.text()
    user.press("Ctrl+Z")
    assert user.named("Heading").text() == "Oath"
