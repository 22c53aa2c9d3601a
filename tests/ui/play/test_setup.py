import pytest

from garou_desk.rules.systems import System
from tests.table import campaign_of, garou


def foes(user):
    fight = user.campaign.fights[user.shell.workspace.key]
    return [user.campaign.characters[who] for who in fight.sides[1]]


@pytest.fixture
def facing(user):
    """Maren is on the first side of a duel, and the cursor on the second."""
    user.command("new duel")
    user.pick("maren")
    user.press("Return")
    return user


def test_a_foe_who_is_not_in_the_cast_is_shown_before_enter_and_can_be_adjusted(facing):
    user = facing
    user.type("2 cop")
    assert "2 × Cop" in user.text()
    assert "made from the average human" in user.text()
    user.press("Shift+Return")
    user.fill("Health", "12")
    user.choose("Weapon", "Pistol")
    user.fill("Name", "Constable", then="Return")
    user.click_row("2 × Constable", "Adjust")
    user.fill("Toughness", "2", then="Return")
    user.press("Return")
    made = [(each.name, each.health.points, each.toughness, each.cards, each.extra) for each in foes(user)]
    assert made == [(f"Constable {number}", 12, 2, ("pistol",), True) for number in (1, 2)]


@pytest.mark.parametrize("typed", ["2 fomro", "2 fomors", "osirc", "2 weir", "cop", "maren"])
def test_enter_alone_never_makes_a_foe_of_a_slip(facing, typed):
    facing.pick(typed)
    facing.press("Return")
    assert facing.shell.workspace.setup.sides[1] == []
    assert not facing.campaign.fights


def test_a_slip_offers_what_was_meant_and_then_a_new_foe(facing):
    facing.type("2 fomro")
    facing.press("Down", "Return")
    facing.type("fomro")
    facing.click_row("1 × Fomro")
    facing.press("Return")
    assert [each.name for each in foes(facing)] == ["Fomor 1", "Fomor 2", "Fomro 1"]


def test_a_new_foe_can_join(user, begin):
    begin("bead fight", ["maren"], ["1 cop"])
    user.press("J")
    user.choose("Side", "With Cop 1")
    user.pick("2 cop hidden")
    user.fill("Rage", "3", then="Return")
    assert [(each.name, each.rage) for each in foes(user)] == [("Cop 1", 1), ("Cop A", 3), ("Cop B", 3)]


@pytest.mark.parametrize(
    ("system", "has", "lacks"), [(System.CARDS, "Mob Score", "Rage"), (System.BEADS, "Rage", "Health")]
)
def test_only_the_figures_of_the_campaigns_system_are_offered(opened, system, has, lacks):
    user = opened(campaign_of(garou("Asha"), systems=(system,)))
    user.press("Ctrl+N")
    user.type("2 cop")
    user.press("Shift+Return")
    named = {widget.accessibleName() for widget in user.visible()}
    assert has in named
    assert lacks not in named


@pytest.mark.parametrize("change", ["light theme", "large text"])
def test_a_change_of_look_keeps_a_half_typed_set_up(user, change):
    user.command("new judged")
    user.pick("maren")
    user.pick("2 cop")
    user.choose("Judge", "Osric")
    user.fill("Best of", "3x")
    user.fill("Name of the fight", "The moo")
    user.named("Add to side 2").setFocus()
    user.type("dag")
    old, before = user.shell.workspace.setup, user.text()
    user.command("theme")
    user.pick(change)
    page = user.shell.workspace.setup
    assert page is not old
    assert (page.kind.name, page.terms.judge.value()) == ("judged contest", "osric-two-ledgers")
    assert [user.named(name).text() for name in ("Best of", "Name of the fight", "Add to side 2")] == [
        "3x",
        "The moo",
        "dag",
    ]
    for words in ("Maren Holds-the-Ford", "2 × Cop", "Dagny"):
        assert words in before
        assert words in user.text()


def test_beside_an_open_fight_only_a_set_up_that_has_not_started_comes_back(user, begin):
    begin("duel", ["maren"], ["2 cop"])
    for look, typed in (("light theme", 0), ("dark theme", 1)):
        user.command("theme")
        user.pick(look)
        user.press("Ctrl+N")
        assert [len(side) for side in user.shell.workspace.setup.sides] == [typed, 0]
        user.pick("osric")


def test_hiding_a_copy_says_what_the_players_now_call_the_others(user, begin):
    begin("duel", ["2 cop"], ["maren"])
    user.press("M")
    user.pick("hide from")
    assert "The players see Cop 2 as Cop 1." in user.text()
