import random

import pytest
from attrs import evolve
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QPushButton, QScrollArea

from garou_desk.campaign.commands import cast
from garou_desk.campaign.records import Settings
from garou_desk.campaign.state import Campaign
from garou_desk.printing import faces
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Form
from garou_desk.ui.cards.place import Place
from garou_desk.ui.settings import theme


def place(user):
    return user.shell.workspace.place.key


def score(user, who, attribute=Attribute.PHYSICAL, cell=(Move.AG, Move.AG)):
    return user.campaign.characters[who].grids[attribute].score(*cell)


@pytest.mark.parametrize(
    ("key", "focus"),
    [
        ("birch", "Scores"),
        ("ash/Mob", "Scores"),
        ("ash/Character", "Name"),
        ("ash/Beads", "Name"),
        ("klaive", "Name"),
    ],
)
def test_reveal_clears_a_search_and_puts_the_keyboard_in_a_grid_but_never_in_a_name(designer, key, focus):
    designer.fill("Search cards", "staff")
    designer.go_to("cards", key)
    workspace = designer.shell.workspace
    assert place(designer).startswith(key)
    if focus == "Name":
        assert workspace.tree.hasFocus()
        designer.press("Return")
    assert designer.named(focus).hasFocus()
    assert workspace.tree.node(workspace.tree.currentIndex()).key == place(designer)


def test_the_list_works_by_keyboard(designer):
    designer.press("Escape", "Down")
    assert place(designer) == "ash/Mental"
    designer.press("Left", "Down")
    assert place(designer) == "birch/Mental"
    designer.press("Right", "Up", "Return", "2", "Return")
    assert score(designer, "birch") == 2
    designer.press("Escape")
    designer.type("klai")
    designer.press("Return")
    assert designer.named("Name").text() == "Klaive"


def test_a_click_opens_a_branch_and_then_a_card(designer):
    tree = designer.named("Cards")
    QAbstractItemModelTester(tree.model(), QAbstractItemModelTester.FailureReportingMode.Warning, tree)
    forms = tree.model().index(0, 0)
    for index, key in ((forms, "crinos"), (tree.model().index(1, 0, forms), "lupus")):
        QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=tree.visualRect(index).center())
        assert place(designer) == key
    assert tree.node(tree.currentIndex()).note == "starter"


def test_a_mob_card_starts_from_the_physical_one(designer):
    designer.go_to("cards", "birch/Mob")
    assert "There is no Mob card yet" in designer.text()
    designer.press("Return", "Down", "1", "Return")
    assert score(designer, "birch", Attribute.MOB) == 8
    assert score(designer, "birch", Attribute.MOB, (Move.AG, Move.DF)) == 1
    designer.click("Start from…")
    designer.pick("average human")
    assert designer.campaign.characters["birch"].grids[Attribute.MOB] == AVERAGE_HUMAN
    designer.click("Delete")
    assert Attribute.MOB not in designer.campaign.characters["birch"].grids


def test_the_preview_follows_typing_with_a_form_and_items(designer, monkeypatch):
    shown = []
    monkeypatch.setattr(designer.shell.workspace.proof.preview, "show_face", shown.append)
    designer.press("9", "Return")
    plain = shown[-1]
    assert plain == faces.attribute_face(designer.campaign, "ash", Attribute.PHYSICAL)
    designer.choose("Preview in form", "Crinos")
    designer.click("With items")
    designer.pick("Staff")
    assert shown[-1] == faces.attribute_face(designer.campaign, "ash", Attribute.PHYSICAL, Form.CRINOS, ["staff"])
    assert shown[-1] != plain
    designer.go_to("cards", "ash/Mental")
    assert shown[-1] == faces.attribute_face(designer.campaign, "ash", Attribute.MENTAL)
    designer.go_to("cards", "ash/Beads")
    assert shown[-1] == faces.bead_face(designer.campaign, "ash")


def test_two_cards_are_compared(designer):
    designer.press("Ctrl+Shift+C")
    designer.pick("Birch")
    assert designer.named("The first less the second").table.index(0, 0).data() == "−3"
    assert "higher in 0 cells and lower in 1" in designer.text()
    designer.press("Escape")
    designer.go_to("cards", "knife")
    designer.click("Compare")
    designer.pick("Klaive")
    assert "Effect\n–\nSilver" in "\n".join(reversed(designer.text().splitlines()))


def test_many_cards_change_in_one_step(designer, game):
    designer.press("Ctrl+Space", "Ctrl+B")
    designer.choose("Change", "All four")
    designer.choose("Tick", "Everyone")
    designer.fill("Amount", "2", then="Return")
    assert [score(designer, "ash", each) for each in Attribute] == [7] * 4
    assert score(designer, "birch") == 10
    assert score(designer, "birch", cell=(Move.DF, Move.AG)) == 5
    assert "Changed 5 cards" in designer.text()
    designer.press("Ctrl+Z")
    assert designer.campaign.characters == game.characters


def test_a_packs_health_changes_or_nobodys_does(designer):
    designer.click("Change many")
    designer.choose("Change", "Health")
    designer.fill("Amount", "-20", then="Return")
    assert "Tick at least one" in designer.text()
    designer.choose("Tick", "Pack: Embers")
    designer.fill("Amount", "-20", then="Return")
    assert "Ash's health" in designer.text()
    designer.fill("Amount", "4", then="Return")
    assert [each.health.points for each in designer.campaign.cast()] == [24, 20]


def test_the_campaigns_own_rules_come_first_and_no_card_is_hidden(opened, game):
    user = opened(evolve(game, settings=Settings(systems=(System.BEADS,))))
    user.go_to("cards", "ash/Physical")
    assert place(user) == "ash/Beads"
    titles = [node.title for node in user.named("Cards").nodes]
    assert titles[:4] == ["Weapons", "Armour", "Gifts", "Fetishes"]
    assert "Items" in titles
    assert titles[-2:] == ["Ash", "Birch"]
    assert "Change many" not in user.text()


def test_an_empty_campaign_says_what_to_do(opened):
    user = opened(Campaign())
    user.go_to("cards")
    assert "There are no cards yet" in user.text()
    user.click("New…")
    user.pick("Character: Young Garou")
    user.type("Rowan")
    user.press("Tab")
    assert [each.name for each in user.campaign.cast()] == ["Rowan"]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert "There are no cards yet" in user.text()


def test_a_half_typed_cell_does_not_pass_to_the_next_character(designer):
    designer.press("9")
    designer.session.do(cast.delete_character, "ash")
    designer.press("Return")
    assert place(designer) == "birch/Physical"
    assert score(designer, "birch") == 8


def test_every_editor_fits_a_small_window_with_large_text(launch, designer):
    path = designer.session.store.path
    designer.session.do(cast.edit_character, "ash", name="W" * 200)
    designer.session.preferences.remember("look/text", "Very large")
    designer.window.close()
    user = launch(path)
    try:
        assert theme.px(100) == 130
        for key in ("ash/Physical", "birch/Mob", "ash/Character", "staff", "4-hard", "still-water", "klaive"):
            user.go_to("cards", key)
            user.window.resize(1280, 720)
            user.settle()
            user.settle()
            assert user.window.width() == 1280
            assert not any(area.horizontalScrollBar().maximum() for area in user.visible(QScrollArea)), key
    finally:
        user.window.close()
        theme.apply()


@pytest.mark.parametrize("seed", range(2))
def test_a_monkey_breaks_nothing_that_undo_cannot_mend(designer, game, seed):
    chance, workspace = random.Random(seed), designer.shell.workspace
    keys = [*"0179+-x(", "Return", "Tab", "Shift+Tab", "Escape", "Delete", "Backspace", "Up", "Down", "Left", "Right"]
    keys += ["Shift+Down", "End", "Ctrl+PgDown", "Ctrl+PgUp", "Ctrl+Shift+Z", "Ctrl+Shift+N", "Ctrl+Shift+C"]
    keys += [f"Ctrl+{letter}" for letter in "ABCDFVXZZ"]
    # The buttons under the list and the preview lead to file choosers and to other views.
    workspace.proof.setEnabled(False)
    next(each for each in designer.visible(QPushButton) if each.text() == "Library…").hide()
    for _ in range(250):
        if chance.random() < 0.8:
            designer.press(chance.choice(keys))
            continue
        spot = workspace.mapTo(designer.window, QPoint(chance.randrange(800), chance.randrange(workspace.height())))
        if target := designer.window.childAt(spot):
            QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=target.mapFrom(designer.window, spot))
        if designer.shell.current != "cards":
            designer.go_to("cards")
    assert workspace.place == Place.find(designer.campaign, workspace.place.key)
    designer.shell.undo()
    while designer.session.desk.next_undo():
        designer.session.desk.undo()
    assert designer.campaign == game
