import shutil
import sys
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from garou_desk.campaign.commands import cards
from garou_desk.lab.work import no_progress
from garou_desk.storage import backups, places
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import Store, create_campaign
from garou_desk.ui.frame.shell import Shell
from garou_desk.ui.saving import keeper
from garou_desk.ui.saving.mishaps import Mishaps
from garou_desk.ui.shared.large_changes import LargeChange
from tests.samples import unplayed_sample
from tests.storage.playing import log_line, notes
from tests.storage.test_failures import full_disk, watching
from tests.table import person


@pytest.fixture
def path(user):
    return user.session.store.path


def status(user):
    return user.shell.keeper.status.text()


def until(user, words):
    user.qtbot.waitUntil(lambda: words in user.text())


def test_the_file_is_rewritten_when_idle(user, path):
    user.session.do(log_line, "While idle")
    assert status(user).startswith("✓ Saved ")
    user.qtbot.waitUntil(lambda: b"While idle" in path.read_bytes())


def test_ctrl_s_and_closing_rewrite_it_at_once(user, path, monkeypatch):
    monkeypatch.setattr(keeper, "IDLE_SECONDS", 1000)
    user.session.do(log_line, "By key")
    user.press("Ctrl+S")
    assert b"By key" in path.read_bytes()
    user.session.do(log_line, "By closing")
    assert user.window.close()
    assert b"By closing" in path.read_bytes()


def test_play_that_never_pauses_is_still_written_out(user, path, monkeypatch):
    monkeypatch.setattr(keeper, "IDLE_SECONDS", 1000)
    monkeypatch.setattr(keeper, "BUSY_SECONDS", 0.05)
    user.qtbot.waitUntil(lambda: user.session.do(log_line, "Busy") and b"Busy" in path.read_bytes())


def test_a_full_disk_raises_a_banner_that_stays_until_a_retry_succeeds(user, path):
    with watching(full_disk):
        user.session.do(log_line, "First")
        assert status(user) == "⚠ Not saved"
        user.session.do(log_line, "Second")
        user.press("Ctrl+S", "Escape")
        assert "the disk is full. Changes since the last save are in this window alone." in user.text()
    until(user, "✓ Saved")
    assert not user.shell.keeper.banner.isVisible()
    assert notes(read_campaign(path).campaign) == ["First", "Second"]


def test_closing_warns_and_save_as_gets_the_game_out(user, path, choose, tmp_path, launch):
    path.chmod(0o444)
    user.session.do(log_line, "Precious")
    until(user, "in the journal only")
    assert not user.window.close()
    assert "The campaign file is not up to date" in user.text()
    choose(tmp_path / "elsewhere")
    user.press("Return")
    assert not user.window.isVisible()
    again = launch()
    assert (again.session.store.path.name, notes(again.campaign)) == ("elsewhere.json", ["Precious"])


def test_the_warning_can_be_heeded_or_passed_over(user):
    with watching(full_disk):
        user.session.do(log_line, "Unsaved")
        user.window.close()
        user.click("Keep playing")
        assert user.window.isVisible()
        user.window.close()
        user.click("Close anyway")
    assert not user.window.isVisible()


@pytest.mark.parametrize(("answer", "winner", "loser"), [("Load the file's", [], ["Mine"]), ("Keep", ["Mine"], [])])
def test_after_a_change_from_outside_the_user_chooses_and_the_other_is_kept(user, path, answer, winner, loser):
    user.session.do(log_line, "Mine")
    user.press("Ctrl+S")
    shutil.copy(backups.listed(backups.folder_for(path))[-1].path, path)
    until(user, "Another program has changed")
    assert status(user).startswith("⚠ Not saved")
    user.click(answer)
    assert notes(user.campaign) == notes(read_campaign(path).campaign) == winner
    assert not user.shell.keeper.banner.isVisible()
    (kept,) = (each for each in backups.listed(backups.folder_for(path)) if each.reason in ("outside", "window"))
    assert notes(read_campaign(kept.path).campaign) == loser


def test_the_browser_shows_restores_and_goes_back(user):
    user.session.do(log_line, "Tonight")
    user.press("Ctrl+S")
    user.command("Backups")
    assert "Last in the chronicle: Tonight" in user.text()
    user.press("Down")
    until(user, "Last in the chronicle: nothing yet")
    user.press("Return")
    assert user.campaign == unplayed_sample()
    user.command("Backups")
    user.click_row("")
    assert "Before a restore" in user.text()
    user.press("Return")
    assert notes(user.campaign) == ["Tonight"]


def test_the_browser_names_what_a_restore_would_change(user):
    user.session.store.back_up("manual")
    user.command("Backups")
    assert "Differs from now in: nothing" in user.text()
    user.press("Escape")
    user.session.do(cards.edit_card, "club", text="Heavier than it looks.")
    user.command("Backups")
    # An automatic backup of the edit may head the list by now.
    user.press("End")
    until(user, "Differs from now in: Club")


def test_the_browser_refuses_a_damaged_backup(user):
    user.session.store.back_up("manual").write_bytes(b"{")
    user.command("Backups")
    assert "This backup cannot be restored" in user.text()
    user.press("Return")
    assert "Nothing has changed" in user.text()


def test_a_pulled_stick_shows_in_the_status_bar_and_stops_nothing(user, path, choose, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    choose(stick)
    user.command("Backups")
    user.click("Choose a second folder")
    until(user, "Copied at")
    assert read_campaign(next(stick.glob("*/*.json"))).campaign == user.campaign
    user.press("Escape")
    shutil.rmtree(stick)
    user.session.do(log_line, "Without the stick")
    user.press("Ctrl+S")
    until(user, "second folder not reached")
    assert (status(user).startswith("✓ Saved"), user.shell.keeper.banner.isVisible()) == (True, False)


@pytest.fixture
def mishaps(user, monkeypatch):
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    made = Mishaps()
    made.install()
    made.happened.connect(user.window.complain)
    return made


@pytest.mark.qt_no_exception_capture
@pytest.mark.usefixtures("mishaps")
def test_an_unexpected_exception_changes_nothing_and_is_logged(user, path, monkeypatch):
    def faulty(draft):
        log_line(draft, "Half done")
        raise ZeroDivisionError("planted")

    monkeypatch.setattr(user.session.store, "save_in_background", lambda back_up: user.session.do(faulty))
    user.press("Ctrl+S", "Ctrl+S")
    assert str(places.log_file()) in user.notice
    assert places.log_file().read_text(encoding="utf-8").count("ZeroDivisionError: planted") == 1
    assert user.campaign == read_campaign(path).campaign == unplayed_sample()
    monkeypatch.delattr(user.session.store, "save_in_background")
    assert user.session.do(log_line, "Still alive")
    user.session.desk.undo()
    user.qtbot.waitUntil(lambda: not user.session.store.unwritten)


@pytest.mark.qt_no_exception_capture
@pytest.mark.usefixtures("mishaps")
def test_a_fault_while_opening_leaves_the_start_page_and_no_lock(user, path, monkeypatch):
    user.window.show_start()
    monkeypatch.setattr(Shell, "begin", lambda *_: 1 / 0)
    user.window.open(path)
    user.settle()
    assert "fault of its own (ZeroDivisionError)" in user.text()
    assert not list(path.parent.glob("*.lock"))


def test_a_large_change_is_undone_and_redone_as_one_step(user, path):
    def hire(draft):
        for number in range(150):
            draft.put(person(f"Guard {number}"))

    before = user.campaign
    user.session.do(hire)
    after = user.campaign
    user.press("Ctrl+2", "Ctrl+Z")
    assert user.campaign.characters == read_campaign(path).campaign.characters == before.characters
    user.press("Ctrl+Y")
    assert user.campaign.characters == read_campaign(path).campaign.characters == after.characters


def test_a_large_change_is_not_taken_over_a_later_one(user):
    large = LargeChange(user.session, lambda desk: desk.do(log_line, "Large"))
    rehearsed = large.work_out(no_progress)
    user.session.do(log_line, "Later")
    later = user.campaign
    assert not large.take(rehearsed)
    assert (user.campaign is later, "changed meanwhile" in user.notice) == (True, True)


def test_opening_that_is_cancelled_leaves_both_campaigns_as_they_were(user, path, tmp_path, slowly):
    create_campaign(other := tmp_path / "other.json", unplayed_sample())
    user.window.open_soon(other)
    QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Escape)
    user.qtbot.wait(100)
    assert (user.session.store.path, user.session.store.is_open) == (path, True)
    assert user.shell.message.text() == "Cancelled: opening other.json"
    Store(other).release()


def test_a_file_that_changes_after_it_was_read_is_read_again(tmp_path):
    create_campaign(other := tmp_path / "other.json", unplayed_sample())
    read, first = read_campaign(other), Store(other)
    first.desk.do(log_line, "Meanwhile")
    first.release()
    second = Store(other, read=read)
    second.release()
    assert second.desk.campaign == first.desk.campaign != read.campaign
