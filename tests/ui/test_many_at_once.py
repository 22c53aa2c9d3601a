"""What a large cast makes slow is done aside, and comes out as it would have at once."""

import pytest
from PySide6.QtWidgets import QApplication

from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.play import lifecycle
from garou_desk.rules.errors import Illegal
from garou_desk.rules.facts import Fact
from garou_desk.storage.store import read_campaign
from garou_desk.ui.frame.finder import Finder
from garou_desk.ui.shared import large_changes, runner
from garou_desk.ui.shared.waiting import Waiting
from garou_desk.ui.widgets.overlays import Overlay
from tests.table import campaign_of, person

GUARDS = [f"Guard {number}" for number in range(1, 41)]


@pytest.fixture
def user(opened, monkeypatch):
    monkeypatch.setattr(runner, "_SLICE_SECONDS", -1)
    return opened(campaign_of(*map(person, GUARDS)))


def hurry(user, monkeypatch):
    monkeypatch.setattr(user, "settle", lambda: None)


def hide_everyone(user):
    user.press("Ctrl+2")
    user.command("Select everyone")
    user.command("Rule on")
    user.pick("Hide or show")


def hidden(campaign):
    return sum(each.hidden for each in campaign.characters.values())


def test_a_ruling_on_everyone_is_one_stored_step(user):
    hide_everyone(user)
    user.press("Return")
    assert hidden(read_campaign(user.session.store.path).campaign) == 40
    assert "Ctrl+Z undoes it" in user.shell.message.text()
    user.press("Ctrl+Z")
    assert hidden(user.campaign) == 0


def test_it_can_be_cancelled(user, monkeypatch):
    hide_everyone(user)
    hurry(user, monkeypatch)
    user.press("Return")
    assert user.visible(Waiting)
    user.press("Escape")
    user.qtbot.wait(100)
    assert hidden(user.campaign) == 0
    assert "Cancelled" in user.shell.message.text()


def test_what_she_types_meanwhile_follows_it(user, monkeypatch):
    hide_everyone(user)
    hurry(user, monkeypatch)
    user.press("Return", "Ctrl+T")
    user.type("All gone")
    user.press("Return")
    user.qtbot.waitUntil(lambda: [note.text for note in user.campaign.notes.values()] == ["All gone"])
    assert hidden(user.campaign) == 40


def test_a_rule_that_objects_to_it_can_still_be_overridden(user):
    def hire(draft):
        draft.put(person("Latecomer"))
        draft.refuse([Fact("side_empty", "D1")])

    with pytest.raises(Illegal):
        user.session.desk.run(hire)
    large_changes.attempt(user.shell, user.session, 1000, hire, lambda _: pytest.fail("It was refused."))
    user.settle()
    assert len(user.campaign.characters) == 40
    user.press("Ctrl+Return")
    assert len(user.campaign.characters) == 41


def test_what_she_types_while_the_list_is_gathered_narrows_it(user, monkeypatch):
    hurry(user, monkeypatch)
    user.press("Ctrl+K")
    assert not user.visible(Finder)
    user.type("guard 37")
    assert user.visible(Finder)[0].found[0].label == "Guard 37"


def test_a_form_that_opens_on_the_way_to_a_workspace_is_over_that_workspace(user):
    user.session.show("cards")
    assert user.shell.current == "play"
    form = Overlay(user.shell, "Meanwhile")
    user.settle()
    assert (user.shell.current, user.visible(Overlay)) == ("cards", [form])


def test_a_change_of_look_that_is_cut_short_leaves_a_window_that_works(user):
    user.shell.restyle("look/text", "Large")
    user.visible(Waiting)[0].cancel()
    user.press("Ctrl+K")
    user.pick("Guard 37")
    assert user.shell.workspace.who == "Guard 37"


def test_enter_reaches_the_last_of_a_crowd_whose_rows_are_still_coming(user, monkeypatch):
    hurry(user, monkeypatch)
    sides = tuple(tuple(map(Entrant, side)) for side in (GUARDS[:20], GUARDS[20:]))
    user.session.desk.do(lifecycle.start, Encounter(style="narration", sides=sides))
    user.press(*["Return"] * 39)
    assert QApplication.focusWidget().accessibleName().startswith("Guard 40: Aim")
