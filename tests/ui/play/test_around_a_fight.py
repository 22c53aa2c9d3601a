"""The prompts above a fight, the list of fights, the bag beside it, and the mob's cursor and fold."""

from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from garou_desk.campaign.commands import pulls
from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.play import lifecycle
from garou_desk.campaign.records import Status
from garou_desk.rules.beads.bag import Bag
from garou_desk.rules.traits import Form
from tests.table import campaign_of, garou, person

PACK = ["Asha", "Bram", "Cole", "Dana", "Edda", "Finn", "Gwen", "Hugo", "Ines", "Jory", "Kell", "Lars"]


def start(user, style, first, second):
    sides = (tuple(map(Entrant, first)), tuple(map(Entrant, second)))
    user.session.do(lifecycle.start, Encounter(style=style, sides=sides))
    user.settle()
    key = user.shell.workspace.key
    return lambda: user.campaign.fights[key]


def provoked_pack(opened):
    user = opened(campaign_of(*map(garou, PACK), *(Status(id=who, provoked=True) for who in PACK[8:])))
    user.stop_the_clock()
    start(user, "bead fight", PACK[:6], PACK[6:])
    return user


def test_all_frenzy_tests_are_one_line_and_drawn_or_skipped_in_one_step(opened):
    user = provoked_pack(opened)
    before = user.campaign
    assert [row.title for row in user.named("Prompts").rows] == ["4 frenzy tests"]
    user.click_row("4 frenzy tests", "Draw all")
    assert [line.who[0] for line in user.campaign.chronicle if line.draw] == PACK[8:]
    assert not pulls.tests_due(user.campaign)
    user.press("Ctrl+Z", "Z", "2")
    assert not pulls.tests_due(user.campaign)
    user.press("Ctrl+Z")
    assert user.campaign.statuses == before.statuses
    user.click_row("4 frenzy tests", "One by one")
    user.pick("type jory")
    user.pick("0")
    user.press("Z")
    user.pick("skip lars")
    assert pulls.tests_due(user.campaign) == ["Ines", "Kell"]


def test_eight_timers_stay_in_sight_above_the_prompts(opened):
    user = provoked_pack(opened)
    for who in PACK[:8]:
        user.session.do(pulls.begin_frenzy, who)
    user.settle()
    timers, tests = user.named("Prompts").rows
    assert ([chip.text for chip in timers.chips], tests.title) == ([f"{w} 10:00" for w in PACK[:8]], "4 frenzy tests")
    user.click_row("8 frenzies", "Cole")
    user.pick("delay")
    assert user.named("Prompts").rows[0].chips[0].text == "Cole holds 1:00"


def test_a_leftover_form_says_what_it_does_and_one_key_clears_it(opened):
    user = opened(campaign_of(garou("Asha"), person("Bram"), Status(id="Asha", form=Form.CRINOS)))
    start(user, "static challenge", ["Asha"], ["Bram"])
    assert "Left over on Asha: Crinos, AG +2, DF +1" in user.text()
    user.press("A", "A", "F4")
    assert (user.campaign.status("Asha").form, "Crinos +2" in user.text()) == (Form.HOMID, False)
    user.press("Ctrl+Z")
    user.click_row("Left over", "Keep")
    assert (user.campaign.status("Asha").form, "Left over" in user.text()) == (Form.CRINOS, False)


def test_leftovers_share_a_line_and_go_with_the_first_round_if_ignored(opened):
    user = opened(campaign_of(*map(garou, PACK[:2]), *(Status(id=who, form=Form.CRINOS) for who in PACK[:2])))
    fight = start(user, "duel", ["Asha"], ["Bram"])
    assert "Left over on Asha, Bram: Crinos, AG +2" in user.text()
    user.press("D", "D", "Return")
    assert (fight().round, "Left over" in user.text()) == (2, False)


def test_the_key_clears_leftovers_in_a_narration_too(opened):
    user = opened(campaign_of(garou("Asha"), person("Bram"), Status(id="Asha", form=Form.LUPUS)))
    start(user, "narration", ["Asha"], ["Bram"])
    user.press("F4")
    assert user.campaign.status("Asha").form == Form.HOMID


def mob_with_a_dying_leader(opened, leader):
    user = opened(campaign_of(*map(person, PACK[:6]), Status(id=leader, damage=19)))
    fight = start(user, "mob", PACK[:3], PACK[3:6])
    user.press("D", "D", "Return")
    return user, fight, user.shell.workspace.panel


def test_the_cursor_stays_put_when_the_other_leader_falls(opened):
    user, fight, panel = mob_with_a_dying_leader(opened, "Dana")
    assert (fight().leaders, panel.who) == (("Asha", ""), "Asha")
    user.press("T", "A")
    assert (fight().moves, "M7" in user.text()) == (("TR", None), True)
    user.press("L", "A")
    assert (fight().leaders, fight().moves) == (("Asha", "Edda"), ("TR", "AG"))


def test_the_dead_fold_away_but_not_from_under_the_cursor(opened):
    user, _, panel = mob_with_a_dying_leader(opened, "Asha")

    def listed():
        return [row.key for row in user.named("Side 1").rows]

    assert (panel.who, listed()) == ("Asha", PACK[:3])
    user.press("Down", "L")
    assert listed() == PACK[1:3]
    user.click_row("1 dead", "Show")
    assert listed() == PACK[:3]
    user.press("U")
    assert listed() == PACK[1:3]


def test_the_bag_comes_to_a_card_fight_on_request_and_goes_again(user, begin):
    begin("duel", ["maren"], ["wick"])
    bag = user.shell.workspace.bag
    assert not bag.isVisible()
    user.click("[F2] Pull bag")
    assert bag.isVisible()
    user.click("Put away")
    assert not bag.isVisible()
    user.press("F2")
    assert bag.isVisible()
    user.press("Escape")
    assert not bag.isVisible()


def test_a_bag_filled_by_hand_survives_a_change_of_theme(user):
    user.click("By hand")
    user.fill("Fire beads", "9", then="Return")
    old = user.shell.workspace
    user.command("theme")
    user.pick("light")
    assert user.shell.workspace is not old
    assert user.shell.workspace.bag.by_hand.bag == Bag(9, 5)


def test_many_fights_stay_readable_and_are_all_listed_with_their_members(opened):
    user = opened(campaign_of(*(evolve(person(who), name=f"{who} of the Long Name") for who in PACK)))
    fights = [start(user, "duel", [PACK[n]], [PACK[n + 1]]) for n in range(11)]
    tabs = user.named("Fights")
    assert tabs.tabText(tabs.currentIndex()) == "Kell v Lars · round 1"
    assert all(tabs.tabRect(n).width() >= tabs.tabSizeHint(n).width() for n in range(tabs.count()))
    first = tabs.tabText(0)
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(0).center())
    assert tabs.tabText(tabs.currentIndex()) == f"{first} · round 1"
    user.click("[F3] All 11 fights")
    assert "Asha of the Long Name  v  Bram of the Long Name" in user.text()
    user.press("Escape", "F3")
    user.pick("asha")
    assert user.shell.workspace.key == fights[0]().id
