from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from garou_desk.campaign.commands import cast, forms
from garou_desk.campaign.records import OwnForm
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Form, Kind, Pools
from garou_desk.ui.lab.beads import BeadsPage
from garou_desk.ui.lab.challenges import ChallengesPage
from garou_desk.ui.lab.duels import DuelsPage
from garou_desk.ui.lab.groups import GroupsPage
from garou_desk.ui.lab.tables import DEEPEST_SHADE
from garou_desk.ui.settings import theme
from tests.lab.casts import campaign_of, person
from tests.table import Table, card, garou

CAST = (
    person("Al"),
    person("Bo", health=24, pack="Reeds", rage=3),
    person("Cy", kind=Kind.GAROU, cards=("example-item", "klaive"), pack="Reeds", rage=5),
    person("<b>Di", None),
)


@pytest.fixture
def enter(opened, wait):
    def start(campaign=None, page=0):
        user = opened(campaign or campaign_of(*CAST))
        user.press("Ctrl+4", *["Right"] * page)
        wait(user.shell.workspace)
        return user, user.shell.workspace

    return start


def cells(table, row):
    return [table.cell(row, column).text for column in range(table.model().columnCount())]


def test_the_heat_map_follows_form_and_kit(enter, wait):
    user, lab = enter()
    heat = lab.page_of(DuelsPage).map
    assert (heat.rows, cells(heat, 0)) == (["Bo", "Al", "Cy"], ["64", "12", "·", "64", "64"])
    assert "Skipped: <b>Di (no Physical card)" in user.text()
    assert "<b>Di has no Physical card." in lab.page_of(DuelsPage).findings.toPlainText()
    user.choose("Kit", "Own items")
    wait(lab)
    assert heat.cell(1, 4).hint == "Cy scores 53.1% against Al"
    user.choose("Kit", "No cards")
    user.choose("Garou form", "Crinos")
    wait(lab)
    assert heat.cell(1, 4).hint == "Cy scores 61.3% against Al"
    user.choose("Who", "Reeds")
    wait(lab)
    assert heat.rows == ["Bo", "Cy"]


def test_sorting_keeps_the_matchup(enter, wait):
    user, lab = enter()
    heat = lab.page_of(DuelsPage).map
    user.choose("Sort", "By name")
    assert heat.rows == ["Al", "Bo", "Cy"]
    header = heat.horizontalHeader()
    for section, rows in ((0, ["Bo", "Al", "Cy"]), (0, ["Al", "Cy", "Bo"]), (2, ["Bo", "Al", "Cy"])):
        spot = QPoint(header.sectionViewportPosition(section) + 10, 40)
        QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=spot)
        assert heat.rows == rows
    wait(lab)
    assert [each.name for each in lab.page_of(DuelsPage).matchup.shown.fighters] == ["Bo", "Al"]


def test_a_cell_opens_its_matchup(enter, wait):
    user, lab = enter()
    heat = lab.page_of(DuelsPage).map
    assert all(words in user.text() for words in ("63.7%", "Likely length", "Escapes against DF and BP."))
    spot = heat.visualRect(heat.model().index(2, 2)).center()
    QTest.mouseClick(heat.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    wait(lab)
    assert "36.3%" in user.text()
    user.press("Right")
    wait(lab)
    assert [each.name for each in lab.page_of(DuelsPage).matchup.shown.fighters] == ["Cy", "Al"]


def test_reveal_opens_on_her(opened, wait):
    user = opened(campaign_of(*CAST))
    user.go_to("lab", "cy")
    lab = user.shell.workspace
    wait(lab)
    assert lab.page_of(DuelsPage).matchup.shown.fighters[0].name == "Cy"
    for page, name in ((ChallengesPage, "Attacker"), (BeadsPage, "Fighter")):
        lab.turn_to(page)
        assert user.named(name).currentText() == "Cy"


def test_challenges(enter, wait):
    user, lab = enter(page=1)
    assert "Skipped: <b>Di has no Physical card" in user.text()
    user.choose("Attacker", "Al")
    user.fill("Long series", "4")
    assert "odd number" in user.text()
    user.fill("Long series", "9")
    wait(lab)
    table = lab.page_of(ChallengesPage).table
    assert (table.rows[0], table.model().headerData(3, Qt.Orientation.Horizontal)) == ("1 Trivial", "Best of 9")
    assert table.cell(0, 3).share > table.cell(0, 0).share > table.cell(5, 0).share


def test_bead_fights_and_frenzy(enter, wait):
    user, lab = enter(page=2)
    user.choose("Fighter", "Cy")
    user.choose("Opponent", "Cy")
    user.choose("Kind of fight", "Klaive duel, full")
    wait(lab)
    assert user.named("Fighter's weapon").currentText() == "Klaive"
    assert user.named("Fighter's chance of frenzy").accessibleDescription().startswith("Full 22.2%")
    hers, his, both = (bar.share for bar in lab.page_of(BeadsPage).ends.bars[:3])
    assert (hers, both) == (pytest.approx(his), 0)
    user.choose("Fighter's form", "In frenzy")
    wait(lab)
    assert lab.page_of(BeadsPage).ends.bars[0].share > hers
    assert "Nobody spends Will" in user.text()


def test_forms_go_by_name_and_the_effects_left_out_are_told(enter, wait):
    table = Table(garou("Al", cards=("Hide",)), garou("Bo"), card("Hide", effects="Toughness +1"))
    table.do(forms.rename_form, Form.CRINOS, "War shape")
    raven = table.do(forms.add_form, "Raven", Form.LUPUS)
    table.do(forms.set_own_forms, "Al", [OwnForm(raven, "Crow")])
    user, lab = enter(table.campaign)
    user.choose("Garou form", "War shape")
    wait(lab)
    assert lab.page_of(DuelsPage).map.rows == ["Bo", "Al"]
    assert "Left out: Hide (outside the chosen kit)." in user.text()
    user.press("Ctrl+1", "Ctrl+4", "Right", "Right")
    wait(lab)
    box = user.named("Fighter's form")
    assert [box.itemText(index) for index in range(box.count())] == ["Homid", "Crow", "In frenzy"]
    assert "Left out: Hide (never used by these tactics)." in user.text()


def add(user, side, name):
    user.named(f"Add to Side {side}").click()
    user.pick(name)


def test_a_group_fight_by_keyboard(enter, wait):
    user, lab = enter(page=3)
    assert not lab.page_of(GroupsPage).run_button.isEnabled()
    add(user, "A", "Reeds")
    add(user, "B", "Al")
    user.named("Side B").setFocus()
    user.press("Down")
    user.type("++-")
    user.choose("Fights", "400")
    user.named("Side B").setFocus()
    user.press("Return")
    wait(lab)
    assert "Side B  ·  2 fighters" in user.text()
    assert all(words in user.text() for words in ("Reeds wins", "±", "loses someone in", "nobody intercepts"))
    user.press("Delete")
    assert "Add someone to each side." in user.text()
    assert "Reeds wins" not in user.text()


def test_a_side_of_one_falls_and_a_pack_loses_someone(enter, wait):
    user, lab = enter(page=3)
    add(user, "A", "Reeds")
    add(user, "B", "Al")
    user.choose("Fights", "400")
    user.click("Simulate")
    wait(lab)
    assert [user.text().count(words) for words in ("and loses someone in", "and falls in")] == [1, 1]


def test_the_choices_stay_where_they_are_while_it_works(enter, qtbot):
    mend = card("Mend", effects="Health +4", cost=Pools(gnosis=1), instant=True)
    user, lab = enter(Table(*(garou(f"P{n}", cards=("Mend",)) for n in range(12)), mend).campaign)
    before = lab.page_of(DuelsPage).order.geometry()
    user.choose("Kit", "Own items and powers")
    qtbot.waitUntil(
        lambda: lab.page_of(DuelsPage).bar.isVisible() and lab.page_of(DuelsPage).bar.value() > 0, timeout=30_000
    )
    assert lab.page_of(DuelsPage).order.geometry() == before
    user.click("Cancel")


def test_long_work_shows_progress_and_can_be_cancelled(enter, qtbot, lab_threads):
    user, lab = enter(page=3)
    add(user, "A", "Reeds")
    add(user, "B", "Reeds")
    user.choose("Fights", "10,000")
    for cancel in (lambda: user.click("Cancel"), lambda: user.press("Escape")):
        user.click("Simulate")
        qtbot.waitUntil(lambda: lab.page_of(GroupsPage).bar.isVisible() and lab.page_of(GroupsPage).bar.value() > 0)
        cancel()
        qtbot.waitUntil(lambda: not lab_threads())
        assert "Cancelled." in user.text()
    user.click("Simulate")
    qtbot.waitUntil(lambda: bool(lab_threads()))
    user.window.close()
    qtbot.waitUntil(lambda: not lab_threads())


def test_too_large_a_cast_says_so_and_a_pack_still_works(enter, wait):
    user, lab = enter(campaign_of(*CAST, *(person(f"P{n}") for n in range(300))))
    assert "up to 300 characters" in user.text()
    user.choose("Who", "Reeds")
    wait(lab)
    assert lab.page_of(DuelsPage).map.isVisible()


@pytest.mark.parametrize(
    ("system", "names"), [(System.CARDS, ["Duels", "Challenges", "Groups"]), (System.BEADS, ["Bead fights", "Groups"])]
)
def test_an_empty_campaign_shows_its_own_rules_and_what_to_do(enter, system, names):
    user, lab = enter(campaign_of(systems=(system,)))
    assert [lab.tabs.tabText(n) for n in range(4) if lab.tabs.isTabVisible(n)] == names
    assert "Add characters in Cast" in user.text()


@pytest.mark.parametrize("page", range(4))
def test_it_survives_random_keys_while_the_cast_comes_and_goes(enter, wait, page):
    user, lab = enter(campaign_of(*CAST[1:3], person("W" * 200, pack="P" * 200)), page)
    chance = Random(page)
    for who in list(user.campaign.characters):
        user.go_to("lab", who)
        lab.tabs.setCurrentIndex(page)
        user.press(*chance.choices(["Tab", "Tab", "Down", "Up", "End", "Return", "Escape", "Delete"], k=25), "Escape")
        assert user.session.do(cast.delete_character, who)
    for _ in range(3):
        user.session.undo()
    wait(lab)
    assert len(user.campaign.characters) == 3
    assert user.window.minimumSizeHint().width() <= 1280


@pytest.mark.parametrize("name", theme.THEMES)
@pytest.mark.parametrize("tint", ["DF", "bad"])
def test_text_on_the_deepest_shade_keeps_its_contrast(name, tint):
    colours = {key: bytes.fromhex(value[1:]) for key, value in theme.read_colours(name).items()}
    ground = [a * DEEPEST_SHADE + b * (1 - DEEPEST_SHADE) for a, b in zip(colours[tint], colours["panel"], strict=True)]
    weights = (0.2126, 0.7152, 0.0722)
    dark, light = sorted(
        sum(weight * ((part / 255 + 0.055) / 1.055) ** 2.4 for weight, part in zip(weights, each, strict=True))
        for each in (ground, colours["text"])
    )
    assert (light + 0.05) / (dark + 0.05) >= 4.5


def test_a_power_that_costs_is_simulated_and_has_a_margin(enter, wait):
    mend = card("Mend", effects="Health +4", cost=Pools(gnosis=1), instant=True)
    user, lab = enter(Table(garou("Al", cards=("Mend",)), garou("Bo"), mend).campaign)
    user.choose("Kit", "Own items and powers")
    wait(lab)
    shown = lab.page_of(DuelsPage).matchup.shown
    assert shown.score == lab.page_of(DuelsPage).found.table[0, 1] > 0.7
    assert "1 of 1 duels" in user.text()
    assert (
        lab.page_of(DuelsPage).map.cell(0, 0).text
        == lab.page_of(DuelsPage).map.cell(0, 3).text
        == f"~{100 * shown.score:.0f}"
    )
    assert "From 4,000 simulated duels" in user.text()
