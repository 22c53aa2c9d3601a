import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from garou_desk.campaign.commands.cards import delete_card
from garou_desk.storage.pictures import folder_of
from tests.pictures import drawn, image


@pytest.fixture
def at_staff(designer):
    designer.go_to("cards", "staff")
    designer.settle()
    return designer


def add_picture(user, tmp_path, monkeypatch):
    (tmp_path / "staff.png").write_bytes(drawn())
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "staff.png"), ""))
    user.click("▸ Picture")
    user.click("Add a picture")


def test_a_cards_own_look_is_folded_away_until_it_is_wanted(at_staff, tmp_path, monkeypatch):
    assert "Emblem:" not in at_staff.text()
    add_picture(at_staff, tmp_path, monkeypatch)
    at_staff.fill("Colour in hex", "#123456")
    look = at_staff.campaign.cards["staff"].look
    assert (look.colour, look.picture.name) == ("#123456", "staff.png")
    assert at_staff.shell.workspace.proof.preview.face.appearance.look.picture == look.picture
    at_staff.click("▾ Picture")
    assert "staff.png, #123456" in at_staff.text()


def test_tab_goes_through_an_opened_fold(at_staff):
    page = at_staff.shell.workspace.card_page
    at_staff.command("This card's picture")
    at_staff.press("Tab")
    assert page.look.content.isAncestorOf(at_staff.window.focusWidget())
    page.public.button.setFocus()
    at_staff.press("Shift+Backtab")
    assert page.look.content.isAncestorOf(at_staff.window.focusWidget())


def test_the_preview_turns_to_the_face_that_is_edited(at_staff):
    proof = at_staff.shell.workspace.proof
    at_staff.click("▸ Public face")
    at_staff.press("Tab")
    at_staff.type("A stick")
    at_staff.press("Tab")
    assert at_staff.campaign.cards["staff"].public_name == proof.preview.face.title == "A stick"
    at_staff.fill("Rules text", "It bites.")
    assert proof.preview.face.title == "Staff"
    at_staff.choose("Side to preview", "Back")
    assert at_staff.named("The back as printed").page
    at_staff.choose("Side to preview", "Public")
    assert proof.preview.isVisible()
    assert proof.preview.face.title == "A stick"


def test_only_what_can_change_hands_has_a_public_face(at_staff):
    assert "Public face" in at_staff.text()
    at_staff.choose("Kind", "Power")
    assert "Public face" not in at_staff.text()


@pytest.mark.parametrize(("workspace", "key"), [("cast", "ash"), ("cards", "ash/Character")])
def test_her_picture_is_pasted_on_her_sheet(designer, workspace, key):
    designer.go_to(workspace, key)
    designer.settle()
    QApplication.clipboard().setImage(image())
    designer.click("Paste")
    QApplication.clipboard().clear()
    assert designer.campaign.characters["ash"].picture
    designer.press("Ctrl+Z")
    assert designer.campaign.characters["ash"].picture is None


def test_a_picture_travels_through_my_library(at_staff, tmp_path, monkeypatch):
    add_picture(at_staff, tmp_path, monkeypatch)
    folder, file = folder_of(at_staff.session.store.path), at_staff.campaign.cards["staff"].look.picture.file
    at_staff.command("Keep this card in my library")
    at_staff.session.do(delete_card, "staff")
    (folder.path / file).unlink()
    at_staff.command("Add cards from my library")
    at_staff.pick("Staff")
    assert folder.read(file)


def test_the_theme_and_the_writings_open_from_cards(designer, monkeypatch):
    opened = []
    monkeypatch.setattr("garou_desk.ui.themes.entry.open_themes", lambda *_: opened.append("theme"))
    monkeypatch.setattr("garou_desk.ui.packets.entry.open_writings", lambda *_: opened.append("writings"))
    designer.click("Theme…")
    designer.click("Sheets and handouts…")
    designer.go_to("cards", "theme")
    designer.go_to("cards", "writings")
    assert opened == ["theme", "writings"] * 2
