import pytest
from attrs import evolve
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from garou_desk.campaign.report.pages import pages
from garou_desk.storage import card_files
from garou_desk.ui.cards.compare import facts
from garou_desk.ui.cards.place import Place
from garou_desk.ui.cards.tree import branches
from garou_desk.ui.widgets.overlays import Overlay

OLD = "- 2 * 3 * 4 {name}"
MARKED = "**Strike** true, {name}: 1 {gnosis}"


def with_staff(game, **changes):
    return evolve(game, cards={**game.cards, "staff": evolve(game.cards["staff"], **changes)})


def in_the_text(user):
    user.go_to("cards", "staff")
    user.settle()
    user.named("Rules text").setFocus()
    user.settle()
    return user


@pytest.fixture
def writer(designer):
    return in_the_text(designer)


def saved(user):
    user.press("Tab")
    return user.campaign.cards["staff"].text


def test_the_usual_keys_win_over_the_windows_own(writer):
    writer.type("A ")
    writer.press("Ctrl+B")
    writer.type("stout ")
    writer.press("Ctrl+B")
    writer.type("staff")
    writer.press("Ctrl+I")
    assert not writer.visible(Overlay)
    assert saved(writer) == "A **stout** *staff*"
    writer.press("Escape", "Ctrl+B")
    assert writer.visible(Overlay)


def test_a_selection_is_marked_after_an_emoji(writer):
    writer.named("Rules text").insertPlainText("🐺🐺 big wolf")
    writer.press("Ctrl+Shift+Left", "Ctrl+B", "Ctrl+I", "Ctrl+B")
    assert saved(writer) == "🐺🐺 big *wolf*"


def test_enter_continues_a_list_and_undo_takes_it_all_back(writer):
    writer.click("List")
    for line in ("one", "two", "", "Old words"):
        writer.type(line)
        writer.press("Return")
    writer.press("Backspace")
    writer.click("Flavour")
    assert saved(writer) == "- one\n- two\n> Old words"
    writer.press("Ctrl+Z")
    assert writer.campaign.cards["staff"].text == ""


def test_an_icon_by_keyboard_and_a_value_by_mouse(writer):
    writer.press("Ctrl+Shift+I")
    words = QApplication.activePopupWidget().list
    QTest.keyClicks(words, "gn")
    writer.press("Return")
    writer.click("Value")
    words = QApplication.activePopupWidget().list
    (item,) = words.findItems("pack", Qt.MatchFlag.MatchExactly)
    QTest.mouseClick(words.viewport(), Qt.MouseButton.LeftButton, pos=words.visualItemRect(item).center())
    writer.settle()
    assert saved(writer) == "{gnosis}{pack}"


def test_the_toolbar_shows_with_the_focus_and_moves_nothing(writer):
    field = writer.shell.workspace.card_page.fields["text"]
    before = field.box.geometry(), field.size()
    assert field.toolbar.isVisible()
    writer.press("Tab")
    assert not field.toolbar.isVisible()
    assert (field.box.geometry(), field.size()) == before


def test_marks_are_highlighted_and_an_unknown_word_is_named(writer):
    writer.type("**a** {gnossis}")
    layout = writer.named("Rules text").document().firstBlock().layout()
    assert [(f.start, f.length) for f in layout.formats() if f.format.fontWeight() == QFont.Weight.Bold] == [(2, 1)]
    assert "No icon or value is called {gnossis}" in writer.text()
    writer.press("Left", "Left", "Left", "Backspace")
    assert "No icon or value" not in writer.text()


def test_pasted_html_stays_plain(writer):
    mime = QMimeData()
    mime.setHtml("<b>big</b>")
    mime.setText("<i>big</i>")
    writer.named("Rules text").insertFromMimeData(mime)
    assert saved(writer) == "<i>big</i>"


def test_old_text_changes_only_when_it_is_edited(opened, game):
    user = in_the_text(opened(with_staff(game, text=OLD, literal=True)))
    before = user.campaign
    assert user.named("Rules text").toPlainText() == r"\- 2 \* 3 \* 4 \{name}"
    user.press("Tab")
    assert user.campaign is before
    in_the_text(user).press("End")
    user.type("!")
    assert saved(user) == r"\- 2 \* 3 \* 4 \{name}!"
    assert facts(user.campaign, Place("staff"))["Text"] == f"{OLD}!"
    user.press("Ctrl+Z")
    assert user.campaign.cards == before.cards


def test_a_duplicate_and_a_kept_card_stay_literal(opened, game):
    user = in_the_text(opened(with_staff(game, text=OLD, literal=True)))
    user.command("Keep this card in my library")
    user.press("Ctrl+D")
    (kept,) = card_files.read_library().cards.values()
    copy = user.campaign.cards[user.shell.workspace.place.card]
    assert (copy.name, copy.text, copy.literal) == ("Staff 2", OLD, True)
    assert (kept.text, kept.literal) == (OLD, True)


def test_no_mark_shows_where_there_is_no_formatting(opened, game):
    game = with_staff(game, text=MARKED)
    game = evolve(game, characters={**game.characters, "ash": evolve(game.characters["ash"], description=MARKED)})
    read = "Strike true, Ash: 1 Gnosis"
    user = opened(game)
    user.command("Staff")
    assert read in user.text()
    assert next(pages(game, ["ash"])).blocks[0].text == read
    assert facts(game, Place("staff"))["Text"] == "Strike true, _____: 1 Gnosis"
    assert [leaf.key for node in branches(game, "strike true,") for leaf in node.leaves] == ["staff"]
    assert not branches(game, "**strike")
