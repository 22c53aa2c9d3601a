import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from garou_desk.exchange.export import export
from garou_desk.storage import library
from garou_desk.storage.errors import StorageError
from garou_desk.storage.store import read_campaign
from garou_desk.ui.exchange.preview import ImportPreview
from tests.exchange.bench import CAST, SAMPLES, rows_of, text_of, workbook
from tests.samples import unplayed_sample


@pytest.fixture
def user(opened):
    return opened(library.new_campaign("Test"))


@pytest.fixture
def choose(monkeypatch):
    """Answers the file choosers."""

    def answer(path, chosen=""):
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], chosen))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), chosen))

    return answer


def names(user):
    return [character.name for character in user.campaign.cast()]


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.press("Ctrl+2")
    user.shell.workspace.list.setFocus()
    user.press("Ctrl+V")


def test_the_preview_changes_nothing_until_enter_and_one_undo_takes_it_back(user, choose, tmp_path, private_home):
    choose(SAMPLES / "cast.csv")
    user.press("Ctrl+I")
    assert "3 to add" in user.text()
    assert "From the template “Young Garou”" in user.text()
    assert names(user) == []
    user.press("Return")
    assert names(user) == ["Night Porter", "Renée Ó Súilleabháin", "Ysolde Ash-Walker"]
    assert user.shell.current == "cast"
    assert [path for folder in (tmp_path, private_home) for path in folder.rglob("*import*")]
    user.press("Ctrl+Z")
    assert names(user) == []


def test_escape_imports_nothing(user, choose):
    choose(SAMPLES / "pack.gex")
    user.command("Import a cast")
    assert "Storm Drain Sense" in user.text()
    user.press("Escape")
    assert (user.visible(ImportPreview), names(user)) == ([], [])


# The form that replaces this one is missing from older releases of Qt.
@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
def test_dropped_files_are_one_import(user):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path)) for path in sorted(SAMPLES.iterdir())])
    how = (QPoint(400, 300), Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for event in (QDragEnterEvent(*how), QDropEvent(*how)):
        QApplication.sendEvent(user.shell, event)
    user.settle()
    user.click("Import  ↵")
    assert len(names(user)) == 5
    assert len(user.session.desk.history.done) == 1


def test_pasted_cells(user):
    paste(user, text_of(rows_of(CAST), delimiter="\t"))
    user.press("Return")
    assert len(names(user)) == 3


def test_an_empty_clipboard_says_what_to_copy(user):
    paste(user, "")
    assert "Copy a spreadsheet's cells" in user.notice


def test_a_bad_cell_is_pointed_out_and_can_be_mended_without_starting_over(user, choose, tmp_path):
    path = tmp_path / "cast.csv"
    path.write_text(CAST.replace("Metis,3", "Metis,<b>3</b>"), encoding="utf-8")
    choose(path)
    user.press("Ctrl+I", "Return")
    assert "cast.csv, row 3, column I" in user.text()
    excerpt = user.named("Cell I3 holds “<b>3</b>”")
    assert not excerpt.grab().isNull()
    assert names(user) == []
    path.write_text(CAST, encoding="utf-8")
    user.click("Read again")
    user.press("Return")
    assert len(names(user)) == 3


def test_a_sheet_can_be_left_out(user, choose, tmp_path):
    path = tmp_path / "game.xlsx"
    path.write_bytes(workbook(Cast=rows_of(CAST), Players=[["Name"], ["Player 1"]]))
    choose(path)
    user.press("Ctrl+I", "End", "Tab", "Return")
    assert "3 to add, 1 skipped" in user.text()
    user.click("Read this sheet after all")
    assert "4 to add" in user.text()
    user.click("Leave this sheet out")
    user.press("Return")
    assert len(names(user)) == 3


def test_an_undo_behind_the_preview_is_taken_into_account(user, choose):
    choose(SAMPLES / "cast.csv")
    user.press("Ctrl+I", "Return", "Ctrl+I")
    assert "3 unchanged" in user.text()
    user.session.undo()
    user.settle()
    assert "3 to add" in user.text()


def test_escape_while_it_is_importing_leaves_no_trace(user, choose, tmp_path, private_home):
    choose(SAMPLES / "cast.csv")
    user.press("Ctrl+I")
    (preview,) = user.visible(ImportPreview)
    QTest.keyClick(preview.list, Qt.Key.Key_Return)
    assert "Importing…" in user.text()
    user.press("Escape")
    assert (user.visible(ImportPreview), names(user)) == ([], [])
    assert not [path for folder in (tmp_path, private_home) for path in folder.rglob("*import.json")]


def test_an_import_is_in_the_journal_and_its_backup_is_from_before(user, choose, tmp_path, private_home):
    before = user.campaign
    choose(SAMPLES / "pack.gex")
    user.press("Ctrl+I", "Return")
    assert read_campaign(user.session.store.path).campaign == user.campaign != before
    (backup,) = {path for folder in (tmp_path, private_home) for path in folder.rglob("*import.json")}
    assert read_campaign(backup).campaign == before


def test_no_backup_means_no_import(user, choose, monkeypatch):
    def fail(*_):
        raise StorageError("The disk is full.")

    monkeypatch.setattr(type(user.session.store), "back_up", fail)
    choose(SAMPLES / "cast.csv")
    user.press("Ctrl+I", "Return")
    assert "The disk is full." in user.text()
    assert names(user) == []


def test_a_file_that_cannot_be_read_goes_to_the_notice_bar(user, choose, tmp_path):
    (tmp_path / "old.gv3").write_bytes(b"\x04\x00GVBG")
    choose(tmp_path / "old.gv3")
    user.press("Ctrl+I")
    assert "as XML. Nothing was imported." in user.notice


def test_export_adds_the_chosen_suffix_but_replaces_nothing_unasked(opened, choose, tmp_path):
    user, path = opened(unplayed_sample()), tmp_path / "out.csv"
    choose(tmp_path / "out", "CSV (*.csv)")
    user.command("Export the cast")
    assert path.read_bytes() == export(user.campaign, path)
    user.command("Save a blank spreadsheet")
    assert "exists already" in user.notice
    choose(path)
    user.command("Save a blank spreadsheet")
    assert len(rows_of(path.read_text(encoding="utf-8"))) == 1


def test_a_failed_export_says_so(user, choose, tmp_path):
    choose(tmp_path / "nowhere" / "out.xlsx")
    user.command("Export the cast")
    assert "cannot be written" in user.notice


def test_a_sheet_of_headings_alone_can_make_a_field(user):
    paste(user, "Name\tField: Motto\n")
    user.press("Return")
    assert [each.name for each in user.campaign.settings.own_fields] == ["Motto"]
