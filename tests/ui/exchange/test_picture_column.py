import subprocess
import sys

import pytest
from attrs import evolve
from PySide6.QtWidgets import QApplication, QFileDialog

from garou_desk.campaign.commands.cast import edit_character
from garou_desk.cli import main
from garou_desk.storage import library
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.pictures import folder_of, used_by
from tests.pictures import RED_SVG, drawn

SHEET = "Name,Rage,Picture\nAsh,1,ART\\ash.PNG\nBo,1,art/Ash.png\n\nName,Kind,Picture\nStaff,Item,staff.svg\n"


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "in" / "Art").mkdir(parents=True)
    (tmp_path / "in" / "Art" / "Ash.png").write_bytes(drawn())
    (tmp_path / "in" / "staff.svg").write_bytes(RED_SVG)
    (tmp_path / "in" / "cast.csv").write_text(SHEET, encoding="utf-8")
    return tmp_path / "in" / "cast.csv"


@pytest.fixture
def importer(opened, sheet, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(sheet)], ""))
    return opened(library.new_campaign("Test"))


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_command_keeps_each_picture_once_and_a_dry_run_none(qapp, sheet, tmp_path):
    game, before = tmp_path / "game.json", files(tmp_path)
    assert main(["import", str(sheet), "--into", str(game), "--dry-run"]) == 0
    assert files(tmp_path) == before
    assert main(["import", str(sheet), "--into", str(game)]) == 0
    campaign = read_campaign(game).campaign
    assert all(each.picture for each in campaign.cast())
    assert len(used_by(campaign)) == 2
    assert folder_of(game).files() == sorted(used_by(campaign))
    before = files(tmp_path)
    assert main(["import", str(sheet), "--into", str(game)]) == 0
    assert files(tmp_path) == before


@pytest.mark.parametrize("name", ["gone.png", "damaged.png", "enormous.png", "Art", "staff.svg/x.png"])
def test_a_picture_that_cannot_be_used_is_a_note_by_name(qapp, sheet, tmp_path, capsys, name):
    (sheet.parent / "damaged.png").write_bytes(drawn()[:60])
    with (sheet.parent / "enormous.png").open("wb") as file:
        file.truncate(60_000_000)
    sheet.write_text(f"Name,Picture\nAsh,{name}\n", encoding="utf-8")
    assert main(["import", str(sheet), "--into", str(tmp_path / "game.json")]) == 0
    assert f"Note: cast.csv, row 2, column B: Ash's picture is left out. “{name}”" in capsys.readouterr().err
    assert [each.picture for each in read_campaign(tmp_path / "game.json").campaign.cast()] == [None]


def test_the_command_loads_qt_only_for_a_picture(sheet, tmp_path):
    script = "import sys; from garou_desk.cli import main; main(sys.argv[1:]); print('PySide6' in sys.modules)"
    command = [sys.executable, "-c", script, "import", str(sheet), "--into", str(tmp_path / "game.json")]
    assert subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout == "True\n"
    sheet.write_text("Name,Picture\nAsh,\n", encoding="utf-8")
    assert subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout == "False\n"


def test_a_cancelled_preview_keeps_no_picture(importer):
    importer.press("Ctrl+I")
    assert "picture: “ash.png”" in importer.text().lower()
    importer.press("Escape")
    assert not folder_of(importer.session.store.path).path.exists()


def test_importing_again_keeps_her_crop(importer):
    importer.press("Ctrl+I", "Return")
    ash = importer.campaign.cast()[0]
    assert not folder_of(importer.session.store.path).missing(importer.campaign)
    importer.session.do(edit_character, ash.id, picture=evolve(ash.picture, zoom=2.0))
    importer.command("Import a cast")
    assert "There is nothing to import" in importer.text()


def test_pasted_cells_say_that_they_bring_no_pictures(importer):
    QApplication.clipboard().setText("Name\tPicture\nAsh\tAsh.png\n")
    importer.press("Ctrl+2")
    importer.shell.workspace.list.setFocus()
    importer.press("Ctrl+V")
    assert "Pasted cells bring no pictures" in importer.text()
