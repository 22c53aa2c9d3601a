from garou_desk.campaign.chronicle import Entry, Struck
from garou_desk.campaign.fights import Phase
from garou_desk.rules.cards.challenge import tally
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.wording import explain, tell

MAREN, DAGNY = "maren-holds-the-ford", "dagny-live-wire"


def damage(user, name):
    return next(user.campaign.status(c.id).damage for c in user.campaign.characters.values() if c.name.startswith(name))


def test_a_duel_with_a_group_card_a_pulled_shot_and_an_override(user, begin):
    fight = begin("duel", ["maren"], ["2 fomor"])
    user.press("G")
    user.pick("every")
    assert "needs a group card" in user.notice
    user.press("C")
    user.pick("howl")
    user.press("G")
    user.pick("every")
    user.press("A", "B", "R")
    assert "Fomor 2 fails to escape" in user.text()
    assert "spends 1 Rage on Millrace Howl" in user.text()
    user.click_row("Maren Holds-the-Ford hits Fomor 1", "Pull shot")
    user.pick("3")
    user.click_row("Fomor 1 misses", "Override")
    user.type("2")
    user.fill("Note for the chronicle (optional)", "a lucky brick", then="Return")
    user.press("Return")
    assert [damage(user, name) for name in ("Maren", "Fomor 1", "Fomor 2")] == [2, 3, 3]
    assert (fight().round, user.campaign.status(MAREN).spent.rage) == (2, 1)
    assert "a lucky brick" in user.text()


def test_a_refusal_keeps_what_was_entered_and_can_be_overridden(user, begin):
    fight = begin("duel", ["maren"], ["wick"])
    user.press("A", "J")
    user.pick("pell")
    assert "count is over" in user.notice
    assert list(fight().declared) == [MAREN]
    user.fill("Override note", "was next door", then="Return")
    assert "pell-the-unasked" in fight().members
    assert [explain(line.reasons) for line in user.campaign.chronicle if line.kind is Entry.OVERRIDE] == [
        "was next door"
    ]
    user.press("D")
    assert len(fight().declared) == 2


def test_D2_the_countdown_runs_out_and_resolves_nothing(user, begin, qtbot):
    user.stop_the_clock()
    fight = begin("duel", ["maren"], ["wick"])
    user.press("Space")
    assert "Decide  0:30" in user.text()
    user.time += 31
    qtbot.waitUntil(lambda: "Decide  0:00" in user.text())
    assert (fight().phase, fight().round) == (Phase.DECIDE, 1)


def test_a_mob_of_ten_against_ten_fits_and_an_unchanged_round_is_three_keys(user, begin):
    fight = begin("mob", ["weir", "tin lant", "2 site"], ["10 fomor"])
    user.press("D", "D")
    lists = [view for view in user.visible(RowList) if len(view.rows) == 10]
    assert len(lists) == 4
    assert all(view.verticalScrollBar().maximum() == 0 for view in lists)
    assert (user.window.width(), user.window.height()) == (1366, 768)
    user.press("Return", "D", "D", "Return")
    assert (fight().round, damage(user, "Fomor 1"), damage(user, "Wick")) == (3, 6, 6)


def test_a_mob_with_an_interception_a_lost_leader_and_a_turn_into_a_duel(user, begin):
    fight = begin("mob", ["maren", "pell"], ["3 fomor"])
    user.press("X")
    user.pick("fomor 1")
    user.press("T", "A")
    user.click_row("Pell the Unasked hits", "Intercept")
    user.pick("fomor 3")
    user.press("Return", "T", "A", "Return")
    assert [damage(user, f"Fomor {n}") for n in (1, 2, 3)] == [20, 0, 7]
    assert (fight().phase, "No leader" in user.text()) == (Phase.LEADERS, True)
    user.press("L", "Return")
    assert user.campaign.name(fight().leaders[1]) == "Fomor 2"
    user.press("M")
    user.pick("leave")
    assert fight().style == "duel"
    user.press("A", "Return")
    assert fight().round == 4


def test_a_judged_contest_with_a_retest(user):
    user.command("who keeps")
    (fight,) = user.campaign.fights
    user.press("E")
    user.choose("Judge", "Wick")
    user.click("Apply")
    assert "Wick is no Philodox" in user.text()
    user.press("T", "A", "Return", "D", "D", "Return", "T", "A", "Return")
    assert (tally(user.campaign.fights[fight].throws), user.campaign.fights[fight].over) == ((2, 0), True)
    user.click("Retest")
    user.pick("intimidation")
    user.press("A", "T", "Return")
    assert tally(user.campaign.fights[fight].throws) == (1, 1)
    assert "Intimidation ○" in user.text()
    assert [line.struck for line in user.campaign.chronicle if tell(line.fact).startswith("Throw 3")] == [
        Struck.RETESTED,
        None,
    ]
    user.command("new time period")
    assert "Intimidation ●" in user.text()


def test_a_static_challenge_against_a_difficulty_that_plays_itself(user):
    user.command("new static")
    user.choose("Against", "1 Trivial")
    user.named("Add to side 1").setFocus()
    user.pick("juno")
    user.pick("wick")
    user.press("Return", "Down", "M")
    user.pick("at random")
    user.press("Up", "R")
    assert "If resolved now" in user.text()
    user.press("Return")
    (fight,) = user.campaign.fights.values()
    assert (fight.over, fight.sides[0]) == (True, ("juno-spare-change", "wick"))


def test_a_duel_turned_into_a_narration_is_settled_in_one_step(user, begin):
    fight = begin("duel", ["maren"], ["dagny"])
    user.press("A", "N")
    assert "First side: Mob Score 16" in user.text()
    user.pick("hold the bridge")
    user.choose("Maren Holds-the-Ford: Ends up", "Mauled")
    user.click("2 items")
    user.pick("Boathook")
    user.pick("Dagny")
    user.named("Dagny Live-Wire: Dead").setFocus()
    user.press("Space")
    before = user.campaign
    user.press("Ctrl+Return")
    assert (fight().over, damage(user, "Maren"), user.campaign.status(DAGNY).dead) == (True, 18, True)
    assert "boathook" in user.campaign.characters[DAGNY].cards
    assert "aim: hold the bridge" in user.text()
    user.click("Undo")
    assert user.campaign == before


def test_a_condition_and_a_house_rule_show_in_the_reasons(user, begin):
    begin("duel", ["maren"], ["wick"])
    user.press("M")
    user.pick("modifier")
    user.type("High ground")
    user.fill("AG", "3", then="Return")
    user.press("Ctrl+6")
    user.choose("What must a retreat match when the shot is pulled?", "The pulled")
    user.press("Ctrl+1", "A", "R", "P")
    user.pick("1")
    assert "High ground +3" in user.text()
    assert "as pulled (house rule)" in user.text()


def test_several_fights_warn_of_a_shared_fighter_and_undo_apart(user, begin):
    first = begin("duel", ["maren"], ["wick"])
    user.press("A", "A", "Return", "Ctrl+N")
    user.pick("wick")
    assert "Wick is also in Duel." in user.text()
    user.press("Backspace")
    second = begin("duel", ["pell"], ["fomor hidden"])
    user.press("T", "A", "Return", "Ctrl+PgUp", "Ctrl+Z")
    assert (first().round, second().round, damage(user, "Wick"), damage(user, "Fomor A")) == (1, 2, 0, 7)
    assert user.campaign.characters[second().sides[1][0]].hidden


def test_an_encounter_is_saved_and_started_in_one_step(user):
    user.pick("maren")
    user.press("Return")
    user.pick("6 fomor")
    user.fill("Name of the fight", "Culvert")
    user.click("Save as encounter")
    assert not user.campaign.fights
    user.click_row("Culvert", "Start")
    (fight,) = user.campaign.fights.values()
    assert (fight.name, len(fight.members), len(user.campaign.cast())) == ("Culvert", 7, 17)


def test_a_foe_that_plays_itself_has_committed_and_can_be_overruled(user):
    user.command("ambush")
    (key,) = user.campaign.fights
    committed = user.campaign.fights[key].declared
    assert len(committed) == 2
    user.press("T")
    assert all(user.campaign.fights[key].declared[who] == each for who, each in committed.items())
    user.press("Down", "R")
    assert user.campaign.fights[key].declared[next(iter(committed))].move == "RT"


def test_undoing_a_close_brings_the_fight_back_to_the_front(user, begin):
    begin("duel", ["pell"], ["fomor"])
    fight = begin("duel", ["maren"], ["wick"])
    user.press("Q")
    user.pick("close")
    user.press("Ctrl+Z", "A")
    assert list(fight().declared) == [MAREN]
