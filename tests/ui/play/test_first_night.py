"""The main job, from the first start to a restart."""

from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System

MAREN = "maren-holds-the-ford"


def test_edit_a_card_fight_a_duel_pull_beads_and_find_it_all_after_a_restart(launch, private_home):
    user = launch()
    user.press("Return")
    assert user.session.store.path.is_relative_to(private_home)

    user.command("maren")
    user.click("Cards")
    user.go_to("cards", f"{MAREN}/Physical")
    user.press("9", "Return")
    assert user.campaign.characters[MAREN].grids[Attribute.PHYSICAL].score(Move.AG, Move.AG) == 9

    user.press("Ctrl+1")
    user.pick("maren")
    user.press("Return")
    user.pick("wick")
    user.press("Return", "F")
    user.pick("crinos")
    user.press("A", "A")
    assert "11, Maren Holds-the-Ford hits Wick, AG against AG: 9, Crinos +2" in user.text()
    user.press("Return", "A", "A")
    assert "FALLS" in user.text()
    user.press("Return")
    assert (user.campaign.status("wick").damage, user.campaign.status(MAREN).damage) == (18, 8)

    user.press("F2", "C")
    user.pick("maren")
    assert "7 Fire, 5 Skill" in user.text()
    user.press("Return")
    beads = user.campaign.chronicle[-1].draw.beads
    assert len(beads) == 8
    user.press("Escape", "B")
    left = user.campaign
    assert user.window.close()

    user = launch()
    play = user.shell.workspace
    assert user.campaign == left
    assert (play.panel.fight.round, play.panel.fight.declared[MAREN].move) == (3, Move.BP)
    user.press("F2")
    assert play.bag.tray.beads == beads
    user.press("Escape", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert user.campaign.status("wick").damage == 11


def test_a_new_campaign_shows_only_its_rules_and_a_new_character_can_fight_at_once(launch):
    user = launch()
    user.fill("Name", "Moot <b>& co")
    user.choose("Rules", "The card rules")
    user.click("Create")
    assert user.campaign.settings.systems == (System.CARDS,)
    assert "Pull bag" not in user.text()
    assert "Klaive" not in user.text()
    user.press("Ctrl+2")
    for kind, name in (("garou", "Asha"), ("mortal", "Bram")):
        user.click("New character")
        user.pick(kind)
        user.pick(name)
    user.press("Ctrl+N")
    user.pick("asha")
    user.press("Return")
    user.pick("bram")
    user.press("Return", "T", "A", "Return")
    assert [user.campaign.status(each.id).damage for each in user.campaign.cast()] == [0, 7]
