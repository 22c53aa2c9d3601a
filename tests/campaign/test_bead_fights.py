import pytest

from garou_desk.campaign.chronicle import Struck
from garou_desk.campaign.commands import games, pulls
from garou_desk.campaign.commands.pulls import Attempt
from garou_desk.campaign.fights import Entrant
from garou_desk.campaign.play import bead_fight, beads, lifecycle, table
from garou_desk.campaign.play.table import take_form
from garou_desk.campaign.records import CardKind, Status
from garou_desk.rules.beads.declarations import Action
from garou_desk.rules.beads.pulls import Choices, Test, Trial, WillUse
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.reasons import Override, Ruled
from garou_desk.rules.traits import Form, Kind, Lasts, Pools, Skill, Temperament
from garou_desk.wording import tell
from tests.table import Table, activate, card, garou, person, refused


def fight_of(*records, style="bead fight", **settings):
    return Table(garou("A"), person("B", rage=4), *records, **settings).start(style, "A", "B")


def play(t, **counts):
    for who, count in counts.items():
        t.play(beads.count, who, count)
    t.play(beads.resolve)


def size(t, who):
    return bead_fight.scene(t.campaign, t.fight).pull(who).size


def test_R3_the_lowest_fighting_rage_declares_first_and_only_ties_reorder():
    t = Table(garou("A", rage=3), garou("B", rage=4), garou("C", rage=4)).start("bead fight", "A", "BC")

    def order():
        return "".join(bead_fight.scene(t.campaign, t.fight).order(t.fight.ties))

    t.play(beads.break_tie, "C", -1)
    assert order() == "ACB"
    with refused(Refusal, "Only a tie"):
        t.play(beads.break_tie, "C", -1)
    t.play(beads.declare, "A", shift=Form.CRINOS)
    assert order() == "CBA"


def test_R2_a_form_changes_only_in_its_phase_and_a_count_for_another_pull_is_dropped():
    t = fight_of()
    with refused(Illegal, "R2"):
        t.do(take_form, "A", Form.CRINOS)
    t.play(beads.count, "A", 2)
    t.play(beads.count, "B", 1)
    t.play(beads.declare, "A", slow=True)
    assert [t.fight.declared[who].drawn for who in "AB"] == [None, 1]


def test_R4_declarations_carry_over_but_will_does_not():
    t = fight_of()
    t.play(beads.declare, "A", slow=True, choices=Choices(WillUse.SURE_SUCCESS))
    play(t, A=0, B=0)
    play(t, A=0, B=0)
    assert (t.status("B").wounds, t.beads("A").will_left, size(t, "A")) == (1, 2, 1)


def test_R4_a_profession_gives_two_skill_and_a_hobby_one():
    knife = card("Knife", CardKind.WEAPON, "skill: Melee")
    t = fight_of(knife, garou("A", cards=("Knife",), professions=(Skill("melee", 4),), hobbies=("Brawl",)))
    assert size(t, "A") == 6
    t.play(beads.wield, "A", "")
    assert size(t, "A") == 5


def test_R7_there_is_no_dodging_but_a_gift_gives_toughness_for_a_while():
    gift = card("Slip", CardKind.GIFT, "toughness +2", cost=Pools(gnosis=1), rounds=1)
    t = fight_of(gift, person("B", gnosis=1, cards=("Slip",)))
    assert "dodge" not in list(Action)
    t.do(activate, "B", "Slip")
    play(t, A=3, B=0)
    play(t, A=3, B=0)
    assert t.status("B").wounds == 4
    with refused(Illegal, "1 Gnosis short"):
        t.do(activate, "B", "Slip")


@pytest.mark.parametrize(("against_grapples", "held"), [(False, {"B": ("A",)}), (True, {})])
def test_R5_toughness_meets_a_grapple_only_if_its_source_says_so(against_grapples, held):
    effects = "Toughness +1; Toughness counts against grapples" if against_grapples else "Toughness +1"
    gift = card("Shed", CardKind.GIFT, effects, lasts=Lasts.ALWAYS)
    t = fight_of(gift, person("B", cards=("Shed",)))
    t.play(beads.declare, "A", action=Action.GRAPPLE)
    play(t, A=1, B=0)
    assert t.fight.held_by == held


def test_R5_a_first_strike_that_kills_is_not_answered():
    gift = card("Quick", CardKind.GIFT, "strikes_first", lasts=Lasts.ALWAYS)
    t = fight_of(gift, garou("A", cards=("Quick",)), person("B", rage=12), Status(id="B", wounds=8))
    play(t, A=2, B=4)
    assert (t.status("A").wounds, t.status("B").dead) == (0, True)


def test_R5_whoever_steps_sideways_is_still_hit():
    t = fight_of()
    t.play(beads.declare, "A", action=Action.TEST, test=Test(Trial.SIDEWAYS, "Wilderness", 2))
    play(t, A=2, B=3)
    assert (t.status("A").umbra, t.status("A").wounds) == (True, 2)
    assert t.fight.declared["B"].action is None


def test_W3_a_gifts_free_levels_go_first_and_end_with_it():
    gift = card("Bark", CardKind.GIFT, "free_levels +3", rounds=2)
    t = fight_of(gift, person("B", free_levels=1, cards=("Bark",)))
    t.do(activate, "B", "Bark")
    play(t, A=2, B=0)
    assert (t.beads("B").free_levels, t.beads("B").wounds) == (2, 0)
    t.play(beads.declare, "B", decline_free_levels=True)
    play(t, A=1, B=0)
    assert (t.beads("B").free_levels, t.beads("B").wounds) == (1, 1)


def test_W4_a_spirit_has_essence_and_no_penalty():
    t = fight_of(person("B", kind=Kind.SPIRIT, essence=14, rage=4), Status(id="B", wounds=11))
    assert size(t, "B") == 4
    play(t, A=3, B=0)
    assert t.status("B").dead


def test_W5_armour_works_in_homid_and_wears_out():
    vest = card("Vest", CardKind.ARMOUR, "toughness +1; hindrance +1; halves_guns", uses=1)
    gun = card("Gun", CardKind.WEAPON, "gun; damage +4")
    t = fight_of(vest, gun, garou("A", cards=("Vest",)), person("B", rage=4, cards=("Gun",)))
    assert size(t, "A") == 3
    play(t, A=0, B=3)
    assert "armour halves it to 3, Toughness −1" in t.said()
    t.play(beads.declare, "A", shift=Form.GLABRO)
    assert size(t, "A") == 4 + 1 - 1, "a wound, and no hindrance"
    t.play(lifecycle.close)
    assert t.beads("A").armour is None


def test_Z1_a_first_injury_prompts_once_and_does_not_block():
    t = fight_of()
    play(t, A=1, B=1)
    play(t, A=0, B=0)
    assert t.fight.prompts == ("A",)
    t.do(pulls.try_frenzy, "A", 3)
    play(t, A=0, B=1)
    assert (t.fight.prompts, t.status("A").frenzy) == ((), None)


def test_Z2_will_delays_a_frenzy_once():
    t = fight_of()
    t.do(pulls.try_frenzy, "A", 4)
    assert (t.status("A").form, t.status("A").frenzy.until) == (Form.CRINOS, t.time + 600)
    t.do(pulls.delay_frenzy, "A")
    assert (t.status("A").form, t.status("A").frenzy.until, t.beads("A").will_left) == (Form.HOMID, t.time + 60, 2)
    t.do(pulls.begin_frenzy, "A")
    with refused(Illegal, "too late"):
        t.do(pulls.delay_frenzy, "A")


@pytest.mark.parametrize(
    "attempt",
    [
        lambda t: t.play(beads.declare, "A", shift=Form.HOMID),
        lambda t: t.play(beads.declare, "A", action=Action.GRAPPLE),
        lambda t: t.play(beads.declare, "A", slow=True),
        lambda t: t.play(beads.declare, "A", choices=Choices(at_most=1)),
        lambda t: t.play(beads.wield, "A", "club"),
        lambda t: t.do(activate, "A", "flint-claws"),
    ],
)
def test_Z3_what_frenzy_forbids(attempt):
    t = fight_of(garou("A", cards=("knife", "club", "flint-claws")))
    t.do(pulls.begin_frenzy, "A")
    with refused(Illegal, "Z3"):
        attempt(t)


def test_V4_several_holders_add_up_and_the_held_cannot_run():
    t = Table(garou("A", rage=6), garou("C"), garou("B", rage=5)).start("bead fight", "AC", "B")
    for who in "AC":
        t.play(beads.declare, who, action=Action.GRAPPLE)
    play(t, A=1, C=1, B=0)
    assert (t.fight.held_by, size(t, "B")) == ({"B": ("A", "C")}, 2)
    with refused(Illegal, "V4"):
        t.play(beads.declare, "B", run=True, action=None)
    t.play(lifecycle.leave, "A")
    assert size(t, "B") == 4


def test_V5_nobody_interferes_and_frenzy_brings_the_normal_rules():
    t = fight_of(garou("B"), person("C"), style="klaive duel")
    with refused(Illegal, "nobody may interfere"):
        t.play(lifecycle.join, 0, Entrant("C"))
    assert size(t, "B") == 1
    t.do(pulls.begin_frenzy, "A")
    assert (t.fight.style, size(t, "A"), size(t, "B")) == ("bead fight", 6, 4)


def test_F2_a_form_without_hands_only_reminds():
    t = fight_of(garou("A", cards=("knife",)), Status(id="A", form=Form.LUPUS))
    play(t, A=1, B=0)
    assert t.status("B").wounds == 2
    assert "A has no hands in Lupus" in t.said()


def test_overrides_of_a_pull_a_wound_and_a_hold():
    t = fight_of()
    t.play(beads.declare, "A", action=Action.GRAPPLE)
    for ruling in (
        Override(Ruled.PULL, "A", "", 3),
        Override(Ruled.HOLD, "A", "B", 0),
        Override(Ruled.SCORE, "B", "A", 5),
    ):
        t.play(table.override, ruling)
    play(t, A=3, B=0)
    assert (t.fight.held_by, t.status("A").wounds) == ({}, 4)


def test_a_coward_that_plays_itself_runs_when_half_dead():
    t = fight_of(Status(id="B", wounds=4))
    t.play(table.set_autoplay, "B", Temperament.COWARDLY)
    play(t, A=1)
    assert t.fight.declared["B"].run


def test_P3_will_that_she_lacks_is_refused_until_a_new_game():
    t = Table(garou("A", willpower=1))
    sure = Attempt("A", Test(Trial.SIDEWAYS, "Caern", 1), Choices(WillUse.SURE_SUCCESS))
    t.do(pulls.attempt, sure, 0)
    assert t.status("A").umbra
    with refused(Illegal, "would spend 1 Will, and has 0"):
        t.do(pulls.attempt, sure)
    t.do(games.start_next)
    assert t.beads("A").will_left == 1


def test_redo_shows_the_same_beads_and_a_redraw_is_marked():
    t = Table(garou("A"))
    t.do(pulls.attempt, Attempt("A"))
    drawn = t.campaign.chronicle
    t.undo()
    assert [line.struck for line in t.campaign.chronicle] == [Struck.UNDONE]
    t.redo()
    assert t.campaign.chronicle == drawn
    t.undo()
    t.do(pulls.attempt, Attempt("A"))
    t.do(pulls.attempt, Attempt("A"))
    assert ["after an undo" in tell(line.fact) for line in t.campaign.chronicle] == [False, True, False]


def test_Z2_a_delayed_frenzy_gives_back_the_grapple_and_the_klaive_duel():
    t = fight_of()
    t.play(beads.declare, "A", action=Action.GRAPPLE)
    t.do(pulls.begin_frenzy, "A")
    assert t.fight.declared["A"].action is Action.ATTACK
    t.do(pulls.delay_frenzy, "A")
    assert t.fight.declared["A"].action is Action.GRAPPLE
    t = fight_of(garou("B"), style="klaive duel")
    t.do(pulls.begin_frenzy, "A")
    t.do(pulls.delay_frenzy, "A")
    assert (t.fight.style, size(t, "A"), size(t, "B")) == ("klaive duel", 1, 1)


@pytest.mark.parametrize("late", [{"shift": Form.GLABRO}, {"choices": Choices(WillUse.SURE_SUCCESS)}])
def test_R2_P3_form_and_will_come_before_the_pull(late):
    t = fight_of()
    t.play(beads.draw)
    with refused(Illegal, "has drawn already"):
        t.play(beads.declare, "A", **late)


def test_a_second_draw_in_one_round_is_marked_and_strikes_the_first():
    t = fight_of()
    t.play(beads.draw, "A")
    t.play(beads.count, "A", None)
    t.play(beads.draw, "A")
    first, second = (line for line in t.campaign.chronicle if line.draw)
    assert (first.struck, tell(second.fact).endswith("(drawn again)")) == (Struck.REDRAWN, True)


def test_a_weapon_that_runs_out_is_put_down():
    t = fight_of(card("Gun", CardKind.WEAPON, "attack_pull +2", uses=1), garou("A", cards=("Gun",)))
    play(t, A=2, B=0)
    assert (size(t, "A"), "A puts down Gun" in t.said()) == (4, True)


def test_a_gift_for_the_fight_ends_with_that_fight_though_she_is_in_another():
    t = fight_of(garou("A", cards=("otters-coat",)), person("C"))
    first = t.key
    t.play(table.within, lambda draft: activate(draft, "A", "otters-coat"))
    t.start("bead fight", "A", "C").play(lifecycle.close)
    assert len(t.status("A").conditions) == 1
    t.start("bead fight", "A", "C").do(lifecycle.close, first)
    assert t.status("A").conditions == ()
