from garou_desk.rules.beads.bag import Bag
from garou_desk.rules.traits import Form
from garou_desk.ui.widgets.beads import DRAW_MS
from garou_desk.wording import tell

PELL, MAREN, DAGNY = "pell-the-unasked", "maren-holds-the-ford", "dagny-live-wire"


def test_a_fight_with_a_change_of_form_silver_a_grapple_and_a_frenzy(user, begin):
    user.stop_the_clock()
    fight = begin("bead fight", ["pell"], ["foreman"])
    user.press("F")
    user.pick("crinos")
    assert "Pull 7 = Rage 4 + form 2 + Skill 1" in user.text()
    user.press("A")
    user.pick("grapple")
    user.press("3")
    assert "gives 0 to 2" in user.notice
    user.press("Return", "1")
    assert fight().declared[PELL].drawn == 1
    user.click_row("The Foreman", "? of")
    user.pick("4")
    assert "silver ignores Toughness" in user.text()
    user.press("Return")
    pell = user.campaign.status(PELL)
    assert (pell.form, pell.wounds, pell.aggravated) == (Form.CRINOS, 6, 6)
    assert "held by Pell the Unasked" in user.text()
    assert "Frenzy test for Pell" in user.text()

    user.press("Z")
    user.pick("type it")
    user.pick("2")
    assert user.campaign.status(PELL).frenzied
    assert "10:00, Pell the Unasked is in frenzy" in user.text()
    user.click_row("Pell the Unasked", "Attack")
    user.pick("grapple")
    assert "is in frenzy" in user.notice
    user.press("4", "Return")
    assert (fight().round, fight().held_by) == (3, {})
    user.click_row("is in frenzy", "End")
    assert user.campaign.status(PELL).frenzy is None


def test_an_unchanged_round_is_one_digit_for_each_player_and_enter(user, begin):
    fight = begin("bead fight", ["pell", "tobiah"], ["2 site"])
    user.press("2", "1", "Return")
    draws = {line.who[0]: line.draw for line in user.campaign.chronicle if line.draw}
    assert [(draws[who].drawn, draws[who].typed) for who in ("tobiah-slow-thaw", PELL)] == [(2, True), (1, True)]
    assert [draws[who].typed for who in fight().sides[1]] == [False, False]
    user.press("0", "0", "Return")
    assert (fight().round, user.notice) == (3, "")


def test_a_klaive_duel_and_its_fall_back_to_the_normal_rules(user):
    user.command("klaives at")
    (key,) = user.campaign.fights
    assert "Pull 4 = Slow 1 + Klaive 1 + Skill 2" in user.text()
    user.press("3", "1", "Return")
    assert (user.campaign.status(DAGNY).aggravated, user.campaign.status(MAREN).wounds) == (2, 0)
    user.press("M")
    user.pick("frenzy, with no test")
    assert user.campaign.fights[key].style == "bead fight"


def test_a_gift_and_will_from_the_keyboard(user, begin):
    begin("bead fight", ["pell"], ["edda"])
    user.press("C")
    user.pick("flint")
    user.press("W")
    user.pick("guarantee")
    user.press("0", "Return")
    spent = user.campaign.status(PELL).spent
    assert (user.campaign.status("edda-quill").wounds, spent.gnosis, spent.willpower) == (2, 1, 1)


def test_the_bag_shows_the_chance_first_and_a_draw_never_delays_a_key(user):
    user.press("F2", "C")
    user.pick("reed")
    user.press("T")
    user.pick("sideways wilderness")
    assert "100% chance of the 2 needed" in user.text()
    user.press("D", "D")
    assert DRAW_MS < 500
    assert [tell(line.fact) for line in user.campaign.chronicle if not line.draw] == [
        "Reed-in-Flood steps sideways into the Umbra",
        "Reed-in-Flood steps out of the Umbra",
    ]
    user.press("Ctrl+Z", "D")
    assert "drawn again after an undo" in user.text()


def test_a_bag_of_any_beads_drawn_whole_or_typed_in(user):
    user.click("By hand")
    user.fill("Fire beads", "x", then="Return")
    assert "“x” is not a whole number" in user.text()
    user.fill("Fire beads", "2")
    user.fill("Other beads", "1")
    user.fill("Beads to draw", "", then="Return")
    user.click("Draw 8")
    draw = user.campaign.chronicle[-1].draw
    assert (draw.pull.bag, draw.drawn) == (Bag(2, 5, 1), 2)
    user.press("F2", "1")
    assert "gives exactly 2" in user.notice


def test_the_tables_are_edited_for_this_campaign(user):
    user.press("Ctrl+6")
    user.fill("Crinos: Rage bonus", "4")
    user.fill("Crinos: Short move", "9")
    assert "no longer than the full" in user.text()
    assert user.named("Crinos: Short move").text() == "2"
    user.choose("Moon", "New")
    user.press("F2", "C")
    user.pick("maren")
    user.press("F")
    user.pick("crinos")
    assert "Rage 5 + form 4" in user.text()
    user.press("T")
    user.pick("frenzy")
    assert "6 = new moon 6" in user.text()
