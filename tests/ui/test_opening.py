"""Views that are built in steps, or only when they are first wanted."""

import pytest
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

from garou_desk.campaign.commands import cast
from garou_desk.ui.cards.card_page import CardPage
from garou_desk.ui.frame.finder import Finder
from garou_desk.ui.lab.page import Page
from garou_desk.ui.settings import theme
from garou_desk.ui.shared import runner
from garou_desk.ui.shared.opening import Opening
from garou_desk.ui.widgets.completing import CompletingLine
from garou_desk.ui.widgets.fields import ChoiceField
from garou_desk.ui.widgets.overlays import Sheet
from tests.ui.driver import still_paints


@pytest.fixture
def hasty(user, monkeypatch):
    """She gives the event loop no turn between her keys."""
    monkeypatch.setattr(user, "settle", lambda: None)
    return user


def test_what_she_types_on_the_way_to_a_workspace_reaches_it(hasty):
    hasty.press("Ctrl+2")
    assert hasty.shell.current == "play"
    hasty.type("wick")
    assert (hasty.shell.workspace.search.text(), hasty.shell.workspace.who) == ("wick", "wick")


def test_a_shortcut_on_the_way_is_the_new_workspaces(hasty):
    hasty.press("Ctrl+3", "Ctrl+F")
    assert hasty.shell.workspace.search.hasFocus()


def test_she_can_pass_through_the_lab_to_the_rules(hasty):
    hasty.press("Ctrl+4", "Ctrl+6", "Tab")
    assert (hasty.shell.current, list(hasty.shell.workspaces)) == ("rules", ["play", "lab", "rules"])


def test_a_cancelled_visit_leaves_her_where_she_was(user, slowly):
    user.press("Ctrl+6")
    user.visible(Opening)[0].cancel()
    user.settle()
    assert user.shell.current == "play"
    user.press("Ctrl+6")
    user.qtbot.waitUntil(lambda: user.shell.current == "rules")


@pytest.mark.parametrize("keys", ["Ctrl+1", "Ctrl+2"])
def test_a_visit_puts_a_refusal_away(user, keys):
    user.session.refuse("Not now.")
    user.press(keys)
    assert not user.notice


def test_a_ruling_typed_at_once_is_understood(hasty):
    hasty.press("Ctrl+K")
    hasty.type("wick takes 3")
    assert "Wick" in hasty.visible(Finder)[0].people.rows[0].title


def test_the_lab_builds_a_page_when_it_is_turned_to(user):
    user.press("Ctrl+4")
    assert len(user.shell.workspace.findChildren(Page)) == 1
    user.command("Lab: Groups")
    assert len(user.shell.workspace.findChildren(Page)) == 2
    assert user.named("Add to Side A")


@pytest.mark.parametrize("ahead", [False, True])
def test_an_editor_that_comes_late_is_tabbed_to_before_the_preview(user, monkeypatch, ahead):
    monkeypatch.setattr(runner, "_SETTLING_MS", 0 if ahead else 10**6)
    user.press("Ctrl+3")
    cards = user.shell.workspace
    user.qtbot.waitUntil(lambda: bool(cards.findChild(CardPage)) == ahead)
    user.go_to("cards", next(iter(user.campaign.cards)))
    user.settle()
    while not cards.card_page.isAncestorOf(focus := QApplication.focusWidget()):
        assert not cards.proof.isAncestorOf(focus)
        user.press("Tab")


def test_the_list_of_completions_has_the_windows_look(user):
    line = CompletingLine(lambda *_: [])
    line.setParent(user.shell)
    line.popup.ensurePolished()
    assert line.popup.isWindow()
    assert line.popup.palette().color(QPalette.ColorRole.Base) == theme.colour("raised")


def test_a_choice_that_is_too_long_ends_in_an_ellipsis(user):
    fields = [ChoiceField("Who", [(0, name)], 0) for name in ("Maren " * 30, "Maren")]
    Sheet(user.shell, "Choose", fields, print)
    user.settle()
    assert [each.box.shown_text()[-1] for each in fields] == ["…", "n"]


def test_a_namesakes_player_is_shown_once(user):
    people = [each for each in user.campaign.cast() if each.player]
    for each, player in zip(people, ("Kim", "Lee"), strict=False):
        user.session.do(cast.edit_character, each.id, name="Sean O'Neil", player=player)
    user.press("Ctrl+N")
    user.type("sean")
    rows = user.window.focusWidget().parent().list.rows
    assert {(row.title, row.detail) for row in rows} >= {("Sean O'Neil (Kim)", ""), ("Sean O'Neil (Lee)", "")}


def test_the_window_goes_on_painting_after_a_view_has_opened(hasty):
    hasty.press("Ctrl+2")
    hasty.window.update()
    hasty.visible(Opening)[0].runner.finish()
    # Qt takes up the request to paint while the new view is still held back.
    QApplication.sendPostedEvents()
    hasty.qtbot.waitUntil(hasty.window.updatesEnabled)
    assert still_paints(hasty.window)


def test_a_new_look_after_a_cancelled_one_comes_back_to_play(user):
    user.shell.workspaces.drop("play")
    user.shell.current = ""
    user.shell.restyle("look/theme", "light")
    user.settle()
    assert (user.shell.current, list(user.shell.workspaces)) == ("play", ["play"])


def test_print_gives_no_total_until_all_is_laid_out(user, slowly):
    user.press("Ctrl+P")
    user.qtbot.waitUntil(lambda: "Counting…" in user.text())
    assert " cards, " not in user.text()
