"""The Tonight workspace, and checking in."""

import pytest
from attrs import evolve
from PySide6.QtWidgets import QMenu, QPushButton

from garou_desk.campaign.commands import awards, cast, games, prints
from garou_desk.campaign.records import CardKind, Status
from garou_desk.printing.handover import Handovers
from garou_desk.printing.packets import as_printed, pieces
from garou_desk.rules.systems import System
from garou_desk.ui.printing.view import PrintView
from tests.printing.edits import cards_alone
from tests.table import campaign_of, card, garou, person


def troupe(**settings):
    return campaign_of(
        card("Rope", CardKind.ITEM),
        card("Lamp", CardKind.ITEM),
        garou("Maren Ford", player="Ines", pack="Weir", cards=("Rope",)),
        garou("Marl", player="Jo", pack="Weir"),
        garou("Old Mab", player="Ines", pack="Weir", retired=True),
        garou("Pell", player="Kit"),
        person("Miller", pack="Weir"),
        person("Fomor", template=True),
        Status(id="Pell", wounds=1, aggravated=1),
        **settings,
    )


@pytest.fixture
def door(opened):
    user = opened(cards_alone(troupe()))
    user.press("Ctrl+7")
    return user


def listed(user, name):
    return [row.spoken for row in user.named(name).rows]


def titles(user, name):
    return [row.title for row in user.named(name).rows]


def prominent(user):
    (found,) = [each.text() for each in user.visible(QPushButton) if each.property("role") == "primary"]
    return found.removesuffix("  ↵")


def print_everything(user):
    campaign = user.campaign
    faces = [piece.face() for who in campaign.characters for piece in pieces(campaign, who)]
    user.session.do(prints.record_print, list(map(as_printed, faces)))


def test_a_campaign_without_games_shows_nothing_of_them_until_asked(user):
    assert not user.shell.rail["tonight"].isVisible()
    assert "Game 1" not in user.text()
    user.command("tonight")
    assert user.shell.current == "tonight"
    assert user.shell.rail["tonight"].isVisible()


def test_the_rail_and_the_status_bar_show_a_game_once_there_is_one(user):
    user.session.do(games.edit_game, 1, name="Thaw")
    user.settle()
    rail = user.shell.rail
    assert rail["tonight"].isVisible()
    assert rail["chronicle"].y() < rail["tonight"].y() < rail["rules"].y()
    assert "Game 1: Thaw  ·  Time period 1" in user.text()


def test_the_menu_fits_a_small_screen(user):
    user.click("Menu")
    (menu,) = user.visible(QMenu)
    assert sum(menu.actionGeometry(action).height() for action in menu.actions()) < 740
    menu.close()


def test_a_name_shows_whom_it_means_and_enter_checks_her_in(door):
    assert titles(door, "Expected") == ["Maren Ford", "Marl", "Pell"]
    door.type("kit")
    assert titles(door, "Expected") == ["Pell"]
    assert not door.campaign.tonight.present
    door.press("Return")
    assert titles(door, "Here") == ["Pell"]
    assert titles(door, "Expected") == ["Maren Ford", "Marl"]
    handed = "\n".join(listed(door, "To hand over"))
    assert "never printed" in handed
    assert "Her beads: 4 Fire" in handed
    assert "Aggravated wounds: 1 wound" in handed
    door.press("Ctrl+Z")
    assert not door.campaign.tonight.present


def test_a_player_brings_her_active_character_and_a_pack_its_active_players(door):
    door.pick("ines")
    assert door.campaign.tonight.present == ("Maren Ford",)
    door.press("Ctrl+Z")
    door.type("weir")
    assert titles(door, "Expected") == ["Weir", "Maren Ford", "Marl"]
    door.press("Return")
    assert door.campaign.tonight.present == ("Maren Ford", "Marl")
    door.press("Ctrl+Z")
    assert not door.campaign.tonight.present


def test_the_door_prefers_whoever_is_not_yet_here(door):
    door.pick("mar")
    door.pick("mar")
    assert door.campaign.tonight.present == ("Maren Ford", "Marl")
    door.pick("marl")
    assert "Here already: Marl." in door.text()
    assert len(door.campaign.tonight.present) == 2


@pytest.mark.parametrize("typed", ["zz", "fomor", ",", "and"])
def test_a_name_that_is_nobodys_checks_nobody_in(door, typed):
    door.pick(typed)
    assert not door.campaign.games
    assert door.named("Check in").text() == typed


def test_a_check_in_is_made_and_taken_back_by_mouse_and_by_key(door):
    door.click_row("Marl", "In")
    door.click_row("Pell", "In")
    door.click_row("Marl", "✕")
    assert door.campaign.tonight.present == ("Pell",)
    door.type("pell")
    door.press("Shift+Return")
    assert not door.campaign.tonight.present
    assert titles(door, "Expected") == ["Maren Ford", "Marl", "Pell"]


def test_it_lists_and_prints_only_what_has_changed(door, qtbot):
    print_everything(door)
    assert not any("packet" in row or "never" in row for row in listed(door, "Expected"))
    door.session.do(lambda draft: draft.put(evolve(draft.campaign.characters["Maren Ford"], cards=("Lamp",), rank="2")))
    assert ["packet changed" in row for row in listed(door, "Expected")] == [True, False, False]
    door.pick("maren")
    assert listed(door, "To hand over")[:3] == ["Lamp, new", "Character, changed: take back rev. 1", "Take back Rope"]
    door.click_row("Take back Rope", "Got it")
    assert "Take back Rope" not in titles(door, "To hand over")
    door.click("Print 2 cards")
    (view,) = door.visible(PrintView)
    qtbot.waitUntil(lambda: not view.planner.busy)
    assert [face.key for face in view.job.faces] == ["Maren Ford/Character", "Maren Ford/card/Lamp"]


def reprint_rope(user, text):
    user.session.do(lambda draft: draft.put(evolve(draft.campaign.cards["Rope"], text=text)))
    (piece,) = [each for each in pieces(user.campaign, "Maren Ford") if each.name == "Rope"]
    user.session.do(prints.record_print, [as_printed(piece.face(), piece.name)])


@pytest.mark.parametrize("game_begun", [False, True])
def test_a_reprint_made_at_home_waits_for_the_next_game_that_she_comes_to(door, game_begun):
    print_everything(door)
    door.pick("weir")
    assert "Hand over her packet" in titles(door, "To hand over")
    if game_begun:
        door.session.do(games.start_next)
    reprint_rope(door, "Frayed.")
    reprint_rope(door, "Cut.")
    if not game_begun:
        door.session.do(games.start_next)
    door.pick("marl")
    assert titles(door, "To hand over")[0] == "Her packet is as last printed"
    door.session.do(games.start_next)
    door.settle()
    assert ["to hand over" in row for row in listed(door, "Expected")] == [True, False, True]
    door.pick("maren")
    assert listed(door, "To hand over")[:2] == ["Hand over 1 card", "Rope rev. 3, printed: take back rev. 1 to 2"]
    door.session.do(games.start_next)
    door.pick("maren")
    assert titles(door, "To hand over")[0] == "Her packet is as last printed"


def test_what_is_printed_while_she_is_here_can_be_marked_as_given(door):
    door.pick("maren")
    print_everything(door)
    door.settle()
    door.click_row("Hand over her packet", "Given")
    assert titles(door, "To hand over")[0] == "Her packet is as last printed"
    door.press("Ctrl+Z")
    assert titles(door, "To hand over")[0] == "Hand over her packet"


def test_without_the_bead_rules_she_is_handed_no_beads(opened):
    user = opened(troupe(systems=(System.CARDS,)))
    user.press("Ctrl+7")
    user.pick("marl")
    assert titles(user, "To hand over") == ["Her whole packet"]


def test_someone_who_came_and_was_deleted_is_passed_over(door):
    door.pick("pell")
    door.session.do(cast.delete_character, "Pell")
    door.settle()
    assert not titles(door, "Here")
    assert not titles(door, "To hand over")


def test_the_prominent_button_follows_the_night(door):
    door.pick("weir")
    assert prominent(door) == "Check in"
    door.pick("pell")
    assert prominent(door) == "Experience…"
    door.session.do(awards.give_experience, 2, "")
    assert prominent(door) == "Start the next game…"
    door.press("Return")
    assert "Start game 2" in door.text()
    assert door.campaign.settings.game == 1


def test_those_present_come_first_in_every_search(door):
    door.pick("old mab")
    door.press("Ctrl+K")
    door.type("ma")
    people = [each for each in titles(door, "Find any command, character or card") if each in door.campaign.characters]
    assert people[:3] == ["Old Mab", "Maren Ford", "Marl"]
    door.press("Ctrl+A")
    door.type("ma takes 1")
    assert titles(door, "Find any command, character or card")[0].startswith("Old Mab")
    door.press("Escape")
    door.command("into or out of hiding")
    door.type("ma")
    assert titles(door, "Hiding")[0].startswith("Old Mab")
    door.press("Escape", "Ctrl+N")
    door.pick("ma")
    assert "Old Mab" in door.text()
    assert "Old Mab" not in titles(door, "Add to side 1: matches")


def test_the_retired_come_after_the_active(opened):
    user = opened(campaign_of(garou("Ash Elder", retired=True), garou("Ash Younger"), garou("Dash")))
    user.press("Ctrl+K")
    user.type("ash")
    assert titles(user, "Find any command, character or card")[:3] == ["Ash Younger", "Ash Elder", "Dash"]


def test_an_award_works_out_her_packet_again_and_nobody_elses(user):
    kept, (one, other, *_) = Handovers(), (each.id for each in user.campaign.cast() if each.player)
    hers, theirs = kept.of(user.campaign, one), kept.of(user.campaign, other)
    user.session.do(awards.award, [one], "Glory", 2)
    assert kept.of(user.campaign, one) is not hers
    assert kept.of(user.campaign, other) is theirs
