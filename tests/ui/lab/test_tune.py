import pytest
from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from garou_desk.campaign.commands import cast
from garou_desk.campaign.records import Card, CardKind
from garou_desk.lab.tuning.subjects import differences
from garou_desk.rules.cards.design import column_of
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Bonus
from garou_desk.rules.cards.health import Health
from garou_desk.rules.errors import Malformed
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.systems import System
from garou_desk.ui.lab.tune import TunePage
from garou_desk.ui.lab.tune_goals import parse_chance
from tests.lab.casts import CRINOS, campaign_of, person

CAST = (
    person("<b>Boss", health=10, rage=2),
    person("Al", health=12, player="Ann", pack="Reeds", rage=4),
    person("Bo", CRINOS, 14, player="Ben", pack="Reeds", rage=4),
    person("Cy", health=8, player="Cat"),
    person("Di", None),
)


@pytest.fixture
def enter(opened):
    def start(campaign=None):
        user = opened(campaign or campaign_of(*CAST))
        user.press("Ctrl+4")
        user.command("Lab: Tune")
        return user, user.shell.workspace.page_of(TunePage)

    return start


@pytest.fixture
def tune(wait):
    def press(user):
        user.click("Tune")
        wait(user.shell.workspace)
        return user.text()

    return press


def shown(page, you, they):
    return page.card.grid.model().index(MOVES.index(they), MOVES.index(you)).data()


def test_a_boss_is_tuned_around_her_locks_and_applied_as_one_step(enter, wait):
    user, page = enter()
    assert ("Tick whom the boss is to fight." in user.text(), page.run_button.isEnabled()) == (True, False)
    user.click_row("Reeds")
    grid, before = page.card.grid, user.campaign
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=grid.visualRect(grid.model().index(0, 0)).center())
    user.press("Right", "Right", "Space")
    user.fill("Should win", "2 in 3", then="Return")
    wait(page)
    assert "✓ Goal reached" in user.text()
    assert page.tuning.figure.after == pytest.approx(2 / 3, abs=0.03)
    assert ([row.title for row in page.scores.rows], user.campaign) == (["Al", "Bo"], before)
    promised = shown(page, Move.AG, Move.BP), user.text()
    assert (shown(page, Move.AG, Move.AG), shown(page, Move.TR, Move.AG)) == ("5", "7")
    user.press("Return")
    boss = user.campaign.characters["<b>boss"]
    card = boss.grids[Attribute.PHYSICAL]
    assert promised[0] == f"6 → {card.score(Move.AG, Move.BP)}"
    assert f"10 → {boss.health.points}" in promised[1]
    assert (card.score(Move.AG, Move.AG), card.score(Move.TR, Move.AG), "Applied." in user.text()) == (5, 7, True)
    user.press("Ctrl+Z")
    assert (user.campaign, "Applied." in user.text()) == (before, False)


def test_an_edit_withdraws_the_proposal(enter, tune):
    user, page = enter()
    user.click_row("Al")
    assert "Apply" in tune(user)
    user.session.do(cast.edit_character, "al", health=Health(30))
    assert ("Apply" in user.text(), shown(page, Move.AG, Move.BP)) == (False, "6")
    user.session.do(cast.delete_character, "<b>boss")
    assert "Di has no Physical card" in user.text()


def test_it_says_how_near_it_came(enter, tune):
    user, _ = enter()
    user.click_row("Bo")
    user.click("Lock all")
    text = tune(user)
    assert all(words in text for words in ("Goal not reached", "<b>Boss scores", "as near as it came"))
    assert "Apply" not in text


def test_health_levels_that_no_longer_fit_are_named(enter, tune):
    user, _ = enter()
    user.session.do(cast.edit_character, "<b>boss", health=Health(20, (5, 10, 19)))
    user.click_row("Cy")
    assert "The health levels of <b>Boss no longer fit" in tune(user)


def test_the_players_characters_are_levelled_in_one_step(enter, tune):
    user, page = enter()
    before = user.campaign
    user.choose("Goal", "Bring")
    user.click("Lock all")
    assert "3 of 3 pairs within 45 to 55%" in tune(user)
    assert all(words in user.text() for words in ("Before tuning it was 0 of 3.", "This changes "))
    user.click_row("Cy")
    assert (page.subject.value(), "8 → " in user.text()) == ("cy", True)
    user.click("Apply")
    assert [who for who, each in before.characters.items() if each != user.campaign.characters[who]] == ["bo", "cy"]
    user.press("Ctrl+Z")
    assert user.campaign == before
    user.click("Nobody")
    assert "Tick at least two" in user.text()


def test_a_lock_and_an_item(enter, tune):
    user, page = enter()
    before = user.campaign
    user.choose("Goal", "A lock")
    user.choose("For", "Di")
    assert "Di has no Physical card" in tune(user)
    user.choose("For", "Bo")
    assert "Bo passes 33.3% of tries" in tune(user)
    user.click("Apply")
    user.choose("Goal", "An item")
    header = page.card.grid.horizontalHeader()
    middle = header.rect().center()
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    key = page.goal.key
    assert "Goal reached" in tune(user)
    user.click("Apply")
    assert differences(before.cards[key], user.campaign.cards[key]).keys().isdisjoint(column_of(Move.TR))
    assert sum(card != user.campaign.cards[key] for key, card in before.cards.items()) == 2


def test_it_opens_on_a_lock_of_her_own_and_on_an_item(enter):
    lock = Card(id="gate", name="Gate", kind=CardKind.DIFFICULTY, grid=AVERAGE_HUMAN)
    power = Card(id="rush", name="A rush", kind=CardKind.POWER, bonus=Bonus.by_column({Move.AG: 1}))
    campaign = campaign_of(*CAST)
    user, page = enter(evolve(campaign, cards={**campaign.cards, lock.id: lock, power.id: power}))
    user.choose("Goal", "A lock")
    assert page.goal.key == "gate"
    user.choose("Goal", "An item")
    assert user.named("Item or power").itemText(0) == "A rush"
    assert user.campaign.cards[page.goal.key].kind is CardKind.ITEM


def test_under_the_bead_rules_the_number_of_foes_is_tuned(enter, tune):
    guard = person("Guard", None, rage=5, template=True)
    user, page = enter(campaign_of(guard, person("Al", None, rage=7, player="Ann"), systems=(System.BEADS,)))
    assert (page.kind.box.count(), page.card.grid.isVisible()) == (2, False)
    user.click_row("Al")
    user.choose("Fights them", "All together")
    user.fill("Should win", "95")
    for figure in ("Rage", "Toughness"):
        user.named(f"Lock {figure}").setFocus()
        user.press("Space")
    assert "to the fight, not 1" in tune(user)
    foes = page.tuning.foes[1]
    user.click("Apply")
    assert (user.named("How many").text(), user.campaign.characters["guard"]) == (str(foes), guard)


def test_long_work_shows_progress_and_can_be_cancelled(enter, qtbot, lab_threads):
    user, page = enter()
    before = user.campaign
    user.click_row("Reeds")
    user.choose("Fights them", "All together")
    for cancel in (lambda: user.click("Cancel"), lambda: user.press("Escape")):
        user.click("Tune")
        qtbot.waitUntil(lambda: page.bar.isVisible() and page.bar.value() > 0, timeout=30_000)
        cancel()
        qtbot.waitUntil(lambda: not lab_threads())
        assert ("Cancelled." in user.text(), user.campaign) == (True, before)


def test_a_bad_figure_and_an_empty_campaign_say_what_to_do(enter):
    user, page = enter(campaign_of(*CAST[:2]))
    user.click_row("Al")
    user.fill("Should win", "lots", then="Return")
    assert ("Should win: “lots” is not a chance" in user.text(), page.runner.busy) == (True, False)
    for who in list(user.campaign.characters):
        user.session.do(cast.delete_character, who)
    for goal in ("A boss", "Bring", "A lock"):
        user.choose("Goal", goal)
        assert "Add characters in Cast" in user.text()


@pytest.mark.parametrize(
    ("text", "chance"),
    [("60", 0.6), (" 12,5 % ", 0.125), ("0.6", 0.6), ("0.5%", 0.005), ("1 In 4", 0.25), ("2/5", 0.4)],
)
def test_ways_to_write_a_chance(text, chance):
    assert parse_chance(text) == pytest.approx(chance)


@pytest.mark.parametrize("text", ["", "101", "-5", "3 in 2", "0 in 0", "1 in"])
def test_what_is_no_chance(text):
    with pytest.raises(Malformed):
        parse_chance(text)
