import pytest
from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QColorDialog, QFileDialog

from garou_desk.campaign.appearance import KINDS
from garou_desk.campaign.commands.game import new_period
from garou_desk.campaign.commands.looks import edit_theme
from garou_desk.campaign.looks import CLASSIC, Frame, Look, Picture
from garou_desk.campaign.state import Campaign
from garou_desk.storage.themes import built_in
from garou_desk.ui.themes.editor import ThemeEditor
from garou_desk.ui.themes.entry import open_themes
from tests.samples import unplayed_sample

PICTURE = Picture(file=f"{'a' * 32}.png")


@pytest.fixture
def user(opened):
    return opened(evolve(unplayed_sample(), themes={"theme": built_in()["moonlit"]}))


def editing(user, key=""):
    open_themes(user.shell, user.session, key)
    user.settle()
    return user.visible(ThemeEditor)[0]


def click_tile(user, name, value):
    tiles = user.named(name)
    spot = tiles.visualItemRect(tiles.item(tiles.values.index(value))).center()
    QTest.mouseClick(tiles.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    user.settle()


def test_a_theme_is_previewed_and_then_taken_with_her_own_pictures(user):
    user.session.do(edit_theme, logo=PICTURE, back=evolve(user.campaign.theme.back, picture=PICTURE))
    editor, before = editing(user), user.campaign.theme
    user.press("Down")
    assert editor.spread.shown.row[0].appearance.theme.name == "foundry"
    assert user.campaign.theme == before
    user.press("Return")
    theme = user.campaign.theme
    assert (theme.name, theme.logo, theme.back.picture) == ("foundry", PICTURE, PICTURE)
    user.press("Ctrl+Z")
    assert user.campaign.theme == before
    assert editor.isVisible()


def test_classic_leaves_no_record(user):
    editing(user)
    user.click_row("classic")
    user.click("Take classic")
    assert (user.campaign.themes, user.campaign.theme) == ({}, CLASSIC)


def test_a_kind_by_keyboard_and_each_edit_is_a_step(user):
    editor = editing(user, "kinds/Physical")
    before = editor.spread.grab().toImage()
    user.press("Return", "Right", "Space", "Right", "Return")
    assert user.campaign.theme.kinds["Physical"].colour == "#8a6410"
    assert editor.spread.grab().toImage() != before
    user.fill("Colour in hex", "FF0", "Return")
    assert "poor contrast with the paper" in user.named("Warnings").text()
    user.press("Ctrl+Z")
    assert user.campaign.theme.kinds["Physical"].colour == "#8a6410"
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    assert user.campaign.theme.kinds["Physical"].colour == "#b4451a"
    user.fill("Colour in hex", "reddish")
    assert "“reddish” is no colour" in user.text()


def test_undo_here_leaves_the_game_alone(user):
    user.session.do(new_period)
    before = user.campaign
    editing(user)
    user.press("Ctrl+Z")
    assert user.campaign == before


def test_a_pack_by_mouse_shows_what_it_inherits(user, monkeypatch):
    editor = editing(user, "groups")
    user.click_row("Weir Watch")
    assert "Emblem: Wolf, inherited" in user.text()
    click_tile(user, "Emblem", "wave")
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#123456"))
    user.click("Other…")
    look = Look(colour="#123456", emblem="wave")
    assert user.campaign.group_looks["pack:weir watch"].look == look
    assert editor.spread.shown.row[0].appearance.look == look
    for name in ("Reset colour", "Reset emblem"):
        QTest.mouseClick(user.named(name), Qt.MouseButton.LeftButton)
    assert user.campaign.group_looks == {}


def test_a_card_with_its_own_look_is_listed_first(user):
    editor = editing(user, "cards/klaive")
    click_tile(user, "Colour", "#27663f")
    assert user.campaign.cards["klaive"].look == Look(colour="#27663f")
    assert editor.page.list.rows[0].spoken == "Klaive, Weapon, own"
    assert editor.page.list.current == "klaive"


def test_frame_paper_and_typefaces(user):
    editing(user, "frame")
    user.choose("Frame", "Lines alone")
    user.choose("Typeface for text", "PT Serif")
    click_tile(user, "Paper", "#fbf4e2")
    theme = user.campaign.theme
    assert (theme.frame, theme.text_typeface, theme.paper) == (Frame.RULE, "PT Serif", "#fbf4e2")
    user.session.do(edit_theme, title_typeface="No Such Face")
    assert "No Such Face is not installed on this computer, so Fira Sans stands in." in user.text()


def test_greyscale(user):
    spread = editing(user).spread
    assert not spread.grab().toImage().copy(40, 5, 120, 20).allGray()
    user.click("Show in greyscale")
    assert spread.grab().toImage().copy(40, 5, 120, 20).allGray()


def test_an_empty_campaign_shows_every_kind(opened):
    user = opened(Campaign())
    editor, shown = editing(user, "kinds"), set()
    for _ in KINDS:
        shown.add(editor.spread.shown.row[0].band.split(" ")[0])
        user.press("Down")
    assert shown == set(KINDS)
    user.press("Ctrl+PgDown", "Ctrl+PgDown")
    assert "Nobody has a pack or a tribe yet" in user.text()
    assert user.campaign.characters == {}


def test_saving_and_loading(user, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "game.json"), ""))
    editing(user)
    user.click("Save to a file")
    user.press("Down", "Return")
    for file, name in (("game.json", "foundry"), ("game.json.garou-theme", "moonlit")):
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, file=file: (str(tmp_path / file), ""))
        user.click("Load from a file")
        assert user.campaign.theme.name == name
        assert ("game.json was not loaded" in user.text()) == (name == "foundry")


def test_a_preflight_line_leads_to_the_kind(user):
    user.session.do(edit_theme, kinds={**user.campaign.theme.kinds, "Gift": Look(colour="#ffffee")})
    user.command("Preflight the cards")
    user.press("Return")
    assert user.visible(ThemeEditor)[0].page.which == "Gift"
