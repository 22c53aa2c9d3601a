import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from garou_desk.campaign.commands import cast
from garou_desk.lab import duel
from garou_desk.rules.cards.grid import Attribute
from garou_desk.ui.lab.challenges import ChallengesPage
from garou_desk.ui.lab.duels import DuelsPage
from tests.lab.casts import CRINOS, campaign_of, person

LEFT = Qt.MouseButton.LeftButton
CAST = (
    person("Abe", health=4, retired=True),
    person("Al", health=5, player="Dana"),
    person("Bo", health=6, pack="Reeds"),
    person("Cy", health=7, pack="reeds", player="Lee"),
)


@pytest.fixture
def enter(opened, wait):
    def start(*characters):
        user = opened(campaign_of(*characters or CAST))
        user.press("Ctrl+4")
        wait(user.shell.workspace)
        return user, user.shell.workspace

    return start


def double_click(widget, spot):
    QTest.mouseClick(widget.viewport(), LEFT, pos=spot)
    QTest.mouseDClick(widget.viewport(), LEFT, pos=spot)


@pytest.mark.parametrize(
    ("words", "rows"), [("Players", ["Cy", "Al"]), ("Reeds", ["Cy", "Bo"]), ("Active", ["Cy", "Bo", "Al"])]
)
def test_it_narrows_to_a_group(enter, wait, words, rows):
    user, lab = enter()
    box = user.named("Who")
    user.choose("Who", box.itemText(box.findText(words, Qt.MatchFlag.MatchStartsWith)))
    wait(lab)
    assert lab.page_of(DuelsPage).map.rows == rows


def test_a_selection(enter, wait):
    user, lab = enter()
    user.choose("Who", "Select some")
    user.press("Escape")
    assert user.named("Who").currentText() == "Whole cast"
    user.choose("Who", "Select some")
    user.type("abe ")
    user.press("Return")
    assert "Tick at least two" in user.text()
    user.type("bo ")
    user.press("Return")
    wait(lab)
    assert (user.named("Who").currentText(), lab.page_of(DuelsPage).map.rows) == ("The selection", ["Bo", "Abe"])
    user.go_to("lab", "cy")
    wait(lab)
    assert len(lab.page_of(DuelsPage).map.rows) == 4


def test_a_selection_starts_from_the_group_on_show(enter, wait):
    user, lab = enter()
    user.choose("Who", "Players")
    user.choose("Who", "Select some")
    user.type("bo ")
    user.press("Return")
    wait(lab)
    assert lab.page_of(DuelsPage).map.rows == ["Cy", "Bo", "Al"]


def test_a_double_click_opens_the_card(enter, wait):
    user, lab = enter()
    heat = lab.page_of(DuelsPage).map
    top = heat.horizontalHeader()
    for widget, spot, place in (
        (heat, heat.visualRect(heat.model().index(1, 4)).center(), "bo/Physical"),
        (heat.verticalHeader(), QPoint(5, heat.rowViewportPosition(2) + 5), "al/Physical"),
        (top, QPoint(top.sectionViewportPosition(5) + 5, 40), "abe/Physical"),
    ):
        double_click(widget, spot)
        user.settle()
        assert user.shell.workspace.place.key == place
        user.press("Ctrl+4")
    user.click("Open the row's card")
    assert user.shell.workspace.place.key == "al/Physical"
    user.press("Ctrl+4")
    user.command("Lab: Challenges")
    wait(lab)
    table = lab.page_of(ChallengesPage).table
    double_click(table, table.visualRect(table.model().index(1, 0)).center())
    user.settle()
    assert user.campaign.name(user.shell.workspace.place.card) == table.rows[1]


def test_after_an_edit_only_her_duels_are_solved_again(enter, wait, monkeypatch):
    user, lab = enter()
    lots, openings = [], duel.openings
    monkeypatch.setattr(duel, "openings", lambda pairs, progress: lots.append(len(pairs)) or openings(pairs, progress))
    before = lab.page_of(DuelsPage).found.averages[1]
    user.session.do(cast.set_grid, "al", Attribute.PHYSICAL, CRINOS)
    wait(lab)
    assert lots == [3]
    assert lab.page_of(DuelsPage).found.averages[1] > before


def test_the_average_stays_in_view(enter):
    user, lab = enter(*(person(f"P{n}", health=2 + n % 3) for n in range(40)))
    heat = lab.page_of(DuelsPage).map
    average = heat.model().index(1, 0)
    inside = heat.visualRect(average).adjusted(2, 2, -2, -2)
    on_screen = inside.translated(heat.viewport().mapTo(user.window, QPoint()))
    before = user.window.grab(on_screen).toImage()
    heat.setFocus()
    user.press("End")
    assert heat.horizontalOffset() > 0
    assert user.window.grab(on_screen).toImage() == before
    for _ in range(35):
        user.press("Left")
        assert heat.visualRect(heat.currentIndex()).left() >= heat.columnWidth(0)
    scrolled = heat.horizontalOffset()
    QTest.mouseClick(heat.viewport(), LEFT, pos=inside.center())
    assert (heat.currentIndex(), heat.horizontalOffset()) == (average, scrolled)
    QTest.mouseClick(heat.horizontalHeader().viewport(), LEFT, pos=QPoint(10, 40))
    assert user.named("Sort").currentText() == "Weakest first"


def test_the_rules_follow_the_sides_until_she_chooses(enter):
    user, _ = enter()
    user.command("Lab: Groups")

    def add(side, name):
        user.named(f"Add to Side {side}").click()
        user.pick(name)
        return user.named("Rules").currentText()

    assert [add("A", name) for name in ("Abe", "Al", "Bo", "Cy")] + [add("B", "Bo")] == ["Duel"] * 5
    assert add("B", "Cy") == "Mob"
    user.choose("Rules", "Duel")
    assert add("B", "Al") == "Duel"


def test_when_a_filter_drops_her_the_matchup_is_still_of_two(enter, wait):
    user, lab = enter(*CAST, person("Boss", health=20))
    assert lab.page_of(DuelsPage).map.rows[:2] == ["Boss", "Cy"]
    user.choose("Who", "Players")
    wait(lab)
    assert lab.page_of(DuelsPage).matchup.shown.score < 0.45
