"""What fighters bring in from an earlier scene, tests that cannot fail, and fights that an escape ends."""

import pytest

from garou_desk.campaign.commands import conditions, pulls
from garou_desk.campaign.fights import CardUse, Entrant
from garou_desk.campaign.play import beads, duel, leftovers, lifecycle, powers, retest, table
from garou_desk.campaign.records import Condition, Status
from garou_desk.rules.errors import Illegal
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Form, Lasts, Skill
from tests.table import Table, bonus, card, garou, person, refused

CRINOS = Status(id="A", form=Form.CRINOS)
DRUNK = Condition(id="drunk", name="Drunk", lasts=Lasts.PERIOD, bonus=bonus(AG=-1))


def waiting(t):
    return [(each.who, each.form, [c.name for c in each.conditions]) for each in leftovers.waiting(t.campaign, t.fight)]


@pytest.mark.parametrize("style", ["duel", "mob", "static challenge", "bead fight", "narration"])
def test_leftovers_are_cleared_in_one_step_and_what_is_for_good_stays(style):
    cursed = Condition(id="curse", name="Curse", lasts=Lasts.ALWAYS)
    t = Table(garou("A"), garou("B"), CRINOS, Status(id="B", conditions=(DRUNK, cursed))).start(style, "A", "B")
    before = t.campaign
    assert waiting(t) == [("A", Form.CRINOS, []), ("B", "", ["Drunk"])]
    t.play(leftovers.clear, "AB")
    assert (t.status("A").form, t.status("B").conditions, waiting(t)) == (Form.HOMID, (cursed,), [])
    assert "A takes Homid form: Crinos was left over from an earlier scene\nDrunk ends for B" in t.said()
    t.undo()
    assert t.campaign == before


def test_a_joiner_is_asked_about_and_a_form_that_is_kept_or_changed_is_not():
    t = Table(garou("A"), garou("B"), garou("C"), CRINOS, Status(id="C", form=Form.LUPUS)).start("duel", "A", "B")
    t.play(lifecycle.join, 1, Entrant("C"))
    t.play(leftovers.keep, "A")
    assert (waiting(t), t.status("A").form) == ([("C", Form.LUPUS, [])], Form.CRINOS)
    t.do(table.take_form, "C", Form.CRINOS)
    assert waiting(t) == []


def test_a_condition_gained_in_this_fight_is_no_leftover():
    t = Table(garou("A"), garou("B"), CRINOS).start("duel", "A", "B")

    def add(draft):
        draft.belongs_to(t.fight)
        conditions.add_condition(draft, "A", DRUNK)

    t.do(add)
    t.play(leftovers.clear, "A")
    assert [each.name for each in t.status("A").conditions] == ["Drunk"]


def test_Z3_a_frenzys_form_is_no_leftover():
    t = Table(garou("A"), garou("B"))
    t.do(pulls.begin_frenzy, "A")
    assert waiting(t.start("duel", "A", "B")) == []


def test_a_bead_fight_that_is_still_going_on_objects_to_clearing_her_form():
    t = Table(garou("A"), garou("B"), garou("C"), CRINOS).start("bead fight", "A", "B").start("duel", "A", "C")
    with refused(Illegal, "A"):
        t.play(leftovers.clear, "A")
    assert waiting(t) == [("A", Form.CRINOS, [])]


def test_Z1_a_first_injury_raises_no_test_that_she_cannot_fail():
    t = Table(garou("A", frenzy_modifier=9), garou("B")).start("bead fight", "A", "B")
    for who in "AB":
        t.play(beads.count, who, 3)
    t.play(beads.resolve)
    assert (set(t.fight.injured), t.fight.prompts) == ({"A", "B"}, ("B",))


@pytest.mark.parametrize(("modifier", "asked"), [(0, True), (9, False)])
def test_Z1_nor_does_a_card(modifier, asked):
    t = Table(garou("A", cards=("Goad",), frenzy_modifier=modifier), card("Goad", effects="Frenzy test"))
    t.do(powers.use_now, "A", CardUse("Goad"), System.BEADS)
    assert t.status("A").provoked is asked


def test_D9_an_escape_that_empties_a_side_ends_the_duel_and_can_be_retested():
    t = Table(person("A", skills=(Skill("Brawl"),)), person("B")).start("duel", "A", "B")
    t.duel_round(A="DF", B="RT")
    assert (t.fight.over, t.fight.gone) == (True, ("B",))
    t.play(retest.retest, "A", "Brawl")
    assert (t.fight.over, t.fight.gone, "ends" in t.said()) == (False, (), False)
    t.duel_round(A="AG", B="RT")
    assert (t.fight.over, t.status("B").damage) == (False, 6)


@pytest.mark.parametrize(("damage", "over"), [(0, False), (20, True)])
def test_D9_an_escape_ends_it_only_if_nobody_on_her_side_lives(damage, over):
    t = Table(*map(person, "ABC"), Status(id="C", damage=damage)).start("duel", "A", "BC")
    t.duel_round(A="DF", B="RT")
    assert (t.fight.gone, t.fight.over) == (("B",), over)


def test_D9_those_who_have_turned_on_each_other_fight_on():
    t = Table(*map(person, "ABC")).start("duel", "A", "BC")
    t.play(duel.declare, "B", Move.AG, ["C"])
    t.duel_round(A="RT")
    assert (t.fight.gone, t.fight.over) == (("A",), False)


def test_M9_the_last_one_alive_leaves_and_no_duel_with_the_dead_follows():
    t = Table(*map(person, "ABXY"), Status(id="Y", damage=20)).start("mob", "AB", "XY")
    t.play(lifecycle.leave, "X")
    assert (t.fight.style, t.fight.over, t.said().count("The mob ends")) == ("mob", True, 1)
