"""What the user can say in an import's preview."""

import threading

import pytest
from PySide6.QtWidgets import QProgressBar

from garou_desk.campaign.commands.cast import edit_character
from garou_desk.exchange import export, sources
from garou_desk.ui.exchange.preview import ImportPreview
from tests.ui.exchange.test_exchange_window import choose, names, paste, user

__all__ = ["choose", "user"]


def values(user, *keys):
    return [tuple(getattr(each, key) for key in keys) for each in user.campaign.cast()]


def test_bad_cells_are_mended_one_after_another_and_a_bad_row_is_left_out(user):
    paste(user, "Name\tRage\nAda\tlots\nBo\tfew\n\t3\n")
    user.press("Tab")
    user.type("4")
    user.press("Return")
    assert "2 problems" in user.text()
    user.type("2")
    user.press("Return")
    user.click("Leave this row out")
    assert "You changed “lots” to “4”" in user.text()
    user.press("Return")
    assert values(user, "name", "rage") == [("Ada", 4), ("Bo", 2)]


def test_a_row_and_a_single_change_are_unticked(user):
    paste(user, "Name\tRage\tGnosis\nAda\t1\t1\n")
    user.press("Return")
    paste(user, "Name\tRage\tGnosis\nAda\t2\t2\nBo\t1\t1\nCy\t1\t1\nDi\t1\t1\n")
    user.press("Tab", "Down", "Space", "Shift+Tab", "Down", "Space")
    user.click_row("Di", "Import")
    assert "1 to add, 1 to change, 2 skipped" in user.text()
    user.click("Import  ↵")
    assert values(user, "name", "rage", "gnosis") == [("Ada", 2, 1), ("Cy", 1, 1)]


@pytest.mark.parametrize(
    ("answer", "rage", "gnosis"),
    [("Keep the campaign's", 4, 4), ("Take the sheet's", 2, 4), ("Keep all newer", 4, 4), ("Take all from", 2, 1)],
)
def test_a_change_on_both_sides_must_be_chosen_for(user, answer, rage, gnosis):
    paste(user, "Name\tRage\tGnosis\nAda\t1\t1\n")
    user.press("Return")
    user.session.do(edit_character, user.campaign.cast()[0].id, rage=4, gnosis=4)
    paste(user, "Name\tRage\tGnosis\nAda\t2\t1\n")
    user.press("Return")
    assert "In the campaign: 4\nIn the sheet: 2" in user.text()
    user.click(answer)
    user.press("Return")
    assert (user.visible(ImportPreview), values(user, "rage", "gnosis")) == ([], [(rage, gnosis)])


def test_a_renamed_character_is_matched_by_suggestion_or_by_hand(user):
    paste(user, "Name\nAda Oak\nBo\n")
    user.press("Return")
    ids = [each.id for each in user.campaign.cast()]
    paste(user, "Name\nAda Oak-Shield\nZed\n")
    assert "Ada Oak-Shield may be Ada Oak" in user.text()
    user.click("Yes, the same")
    user.click_row("Zed")
    user.choose("This row is", "Bo")
    user.click("Import  ↵")
    assert values(user, "id", "name") == list(zip(ids, ("Ada Oak-Shield", "Zed"), strict=True))


@pytest.mark.parametrize(
    ("module", "slow", "command"), [(sources, "open_files", "Import a cast"), (export, "export", "Export the cast")]
)
def test_long_work_shows_progress_and_can_be_cancelled(
    user, choose, tmp_path, monkeypatch, module, slow, command, slowly
):
    path, gate, work, ended = tmp_path / "cast.csv", threading.Event(), getattr(module, slow), []
    path.write_text("Name\nAda\n")

    def held_up(*args):
        gate.wait(10)
        try:
            return work(*args)
        finally:
            ended.append(True)

    monkeypatch.setattr(module, slow, held_up)
    choose(path)
    user.command(command)
    user.press("Return")
    assert user.visible(QProgressBar)
    user.click("Cancel")
    gate.set()
    user.qtbot.waitUntil(lambda: bool(ended))
    user.qtbot.wait(60)
    assert (user.visible(QProgressBar), names(user), path.read_text()) == ([], [], "Name\nAda\n")
