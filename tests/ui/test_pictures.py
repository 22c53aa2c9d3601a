"""Pictures in the window: the field, drops, a folder, and a pack."""

import shutil
import threading
import zipfile

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from garou_desk.campaign.commands.pictures import picture_of, set_pictures
from garou_desk.ui.shared.album import album_of
from garou_desk.ui.shared.picture_field import PictureField
from garou_desk.ui.shared.waiting import Waiting
from garou_desk.ui.widgets.overlays import Overlay
from tests.pictures import RED_SVG, drawn, image, photograph

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
# Qt 6.12 would rather have a QPointF, which earlier ones do not take.
pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")


def drop(widget, *paths):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    for kind, place in ((QDragEnterEvent, QPoint(5, 5)), (QDropEvent, QPointF(5, 5))):
        QApplication.sendEvent(widget, kind(place, Qt.DropAction.CopyAction, mime, LEFT, PLAIN))


def answer(monkeypatch, chooser, path):
    monkeypatch.setattr(QFileDialog, chooser, lambda *_: str(path) if "Directory" in chooser else (str(path), ""))


def steps(user):
    return len(user.session.desk.history.done)


@pytest.fixture
def wolf(tmp_path):
    (tmp_path / "wolf.png").write_bytes(drawn())
    return tmp_path / "wolf.png"


@pytest.fixture
def field(user):
    """For the klaive."""
    session = user.session
    made = PictureField(session, "Picture", lambda picture: session.do(set_pictures, {"klaive": picture}))
    session.changed.connect(lambda: made.show_picture(picture_of(session.campaign, "klaive")))
    Overlay(user.shell, "A form", made)
    made.add.setFocus()
    user.settle()
    return made


def test_a_picture_is_chosen_cropped_and_removed_by_keyboard(user, field, wolf, monkeypatch):
    answer(monkeypatch, "getOpenFileName", wolf)
    user.press("Return", "+", "+", "Right", "Down", "Tab")
    picture = picture_of(user.campaign, "klaive")
    assert (picture.name, picture.zoom, steps(user)) == ("wolf.png", 1.21, 2)
    assert max(picture.x, picture.y) < 0.5
    user.press("Delete")
    assert picture_of(user.campaign, "klaive") is None
    assert field.add.hasFocus()


def test_a_drag_is_one_step_and_the_wheel_and_the_slider_zoom(user, field, wolf):
    drop(field, wolf)
    QTest.mousePress(field.view, LEFT, pos=QPoint(50, 60))
    for y in (55, 50, 0):
        QTest.mouseMove(field.view, QPoint(50, y))
    QTest.mouseRelease(field.view, LEFT, pos=QPoint(50, 0))
    assert (picture_of(user.campaign, "klaive").y, steps(user)) == (pytest.approx(2 / 3, abs=0.01), 2)
    spot, phase = QPointF(9, 9), Qt.ScrollPhase.NoScrollPhase
    turn = QWheelEvent(spot, spot, QPoint(), QPoint(0, 120), Qt.MouseButton.NoButton, PLAIN, phase, False)
    QApplication.sendEvent(field.view, turn)
    user.qtbot.waitUntil(lambda: picture_of(user.campaign, "klaive").zoom == 1.1)
    user.press("Tab", "End", "Ctrl+S")
    assert picture_of(user.campaign, "klaive").zoom == 8


def test_pixels_are_pasted_and_a_damaged_file_changes_nothing(user, field, wolf):
    QApplication.clipboard().setImage(image())
    user.press("Ctrl+V")
    QApplication.clipboard().clear()
    wolf.write_bytes(photograph()[:5000])
    drop(field, wolf)
    assert "“wolf.png” cannot be used" in user.text()
    assert (picture_of(user.campaign, "klaive").name, steps(user)) == ("Pasted picture", 1)


def test_a_missing_picture_is_named_and_found_again_with_its_crop(user, field, wolf, monkeypatch):
    drop(field, wolf)
    user.press("+", "Tab")
    before = user.campaign
    shutil.rmtree(user.session.store.pictures.path)
    field.show_picture(field.picture)
    assert "⚠ Missing: wolf.png" in user.text()
    answer(monkeypatch, "getOpenFileName", wolf)
    user.click("Find it again…")
    assert not field.missing
    assert user.campaign == before


def test_a_drop_goes_to_whatever_is_on_show_and_imports_nothing(user, wolf):
    drop(user.shell, wolf)
    assert user.notice.startswith("Whose picture is that?")
    who = user.campaign.cast()[3].id
    for workspace, key in (("cast", who), ("cards", "klaive")):
        user.go_to(workspace, key)
        drop(user.shell, wolf)
        assert picture_of(user.campaign, key).name == "wolf.png"
    assert user.visible(Overlay) == []
    assert len(user.session.store.pictures.files()) == 1


@pytest.fixture
def previewed(user, tmp_path, monkeypatch, wolf):
    user.go_to("cards", "klaive")
    drop(user.shell, wolf)
    (folder := tmp_path / "art").mkdir()
    name = user.campaign.cast()[0].name.upper().replace(" ", "_")
    files = {f"{name}.jpg": photograph(), "klaive.svg": RED_SVG, "knife.png": drawn()[:99], "IMG_1.png": drawn()}
    for file, content in {**files, "club.png": drawn(), "notes.txt": b"no picture"}.items():
        (folder / file).write_bytes(content)
    answer(monkeypatch, "getExistingDirectory", folder)
    user.command("Add pictures from")
    return user


def test_a_folder_is_previewed_and_added_as_one_step(previewed):
    user, before = previewed, previewed.campaign
    assert "Matched 4 of 5 files. 1 picture would be replaced." in user.text()
    assert "in place of wolf.png" in user.text()
    user.click_row("club.png", "Leave out")
    user.press("Return")
    user.qtbot.waitUntil(lambda: bool(user.notice))
    assert user.notice.startswith("Added 2 pictures.\n“knife.png” cannot be used")
    keys = (user.campaign.cast()[0].id, "klaive", "club")
    assert [bool(picture_of(user.campaign, key)) for key in keys] == [True, True, False]
    user.press("Ctrl+Z")
    assert user.campaign == before


def test_cancel_leaves_the_campaign_as_it_is(previewed):
    before, (overlay,) = previewed.campaign, previewed.visible(Overlay)
    QTest.keyClick(overlay, Qt.Key.Key_Return)
    QTest.keyClick(overlay, Qt.Key.Key_Escape)
    previewed.settle()
    assert previewed.campaign == before


def test_the_album_follows_save_as_and_an_old_folder_mends_it(user, wolf, tmp_path, monkeypatch):
    user.go_to("cards", "klaive")
    drop(user.shell, wolf)
    album, old, picture = album_of(user.session), user.session.store.pictures, picture_of(user.campaign, "klaive")
    answer(monkeypatch, "getSaveFileName", tmp_path / "other.json")
    user.press("Ctrl+Shift+S")
    assert album_of(user.session).size(picture)
    shutil.rmtree(tmp_path / "other.json.pictures")
    assert album.size(picture) is None
    drop(user.shell, old.path)
    assert album.size(picture)


@pytest.mark.parametrize("way", ["start", "open", "drop", "start page"])
def test_a_packed_campaign_opens_with_its_pictures(user, launch, wolf, tmp_path, monkeypatch, way):
    user.go_to("cards", "klaive")
    drop(user.shell, wolf)
    answer(monkeypatch, "getSaveFileName", tmp_path / "for Ann")
    user.command("Pack for another")
    campaign, packed = user.campaign, tmp_path / "for Ann.garou"
    if way == "start":
        user = launch(packed)
    elif way == "open":
        answer(monkeypatch, "getOpenFileName", packed)
        user.press("Ctrl+O")
    elif way == "drop":
        drop(user.shell, packed)
        user.press("Return")
    else:
        user.window.show_start()
        drop(user.window.start, packed)
    user.settle()
    assert user.session.store.path.parent.name == "campaigns"
    assert user.campaign == campaign
    assert album_of(user.session).size(picture_of(campaign, "klaive"))


def test_packing_that_is_cancelled_keeps_the_older_pack(user, tmp_path, monkeypatch, slowly):
    older = tmp_path / "stick" / "game.garou"
    older.parent.mkdir()
    older.write_bytes(b"older")
    gate, opened = threading.Event(), zipfile.ZipFile.open
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *given: gate.wait(10) and opened(*given))
    answer(monkeypatch, "getSaveFileName", older)
    user.command("Pack for another")
    user.qtbot.waitUntil(lambda: len(list(older.parent.iterdir())) == 2)
    user.press("Ctrl+T")
    assert user.visible(Waiting)
    user.press("Escape")
    gate.set()
    assert not user.visible(Waiting)
    user.qtbot.waitUntil(lambda: len(list(older.parent.iterdir())) == 1)
    assert older.read_bytes() == b"older"


def test_packing_that_fails_says_why(user, tmp_path, monkeypatch):
    (tmp_path / "taken.garou").mkdir()
    answer(monkeypatch, "getSaveFileName", tmp_path / "taken.garou")
    user.command("Pack for another")
    assert "The open campaign is as it was" in user.notice


def test_a_damaged_pack_leaves_the_open_campaign_open(user, tmp_path):
    (tmp_path / "half.garou").write_bytes(b"PK\x03\x04")
    drop(user.shell, tmp_path / "half.garou")
    user.click("Open it")
    assert "half.garou cannot be opened" in user.notice
    assert user.session.store.path.name == "game.json"
