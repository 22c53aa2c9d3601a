import pytest

from garou_desk.campaign.fights import Terms
from garou_desk.campaign.play import challenge, duel, lifecycle, narration, retest, table
from garou_desk.campaign.play.narration import Fate, Handover, Narration
from garou_desk.campaign.records import CardKind, Status
from garou_desk.rules.cards.challenge import Party, tally
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.errors import Illegal, Malformed
from garou_desk.rules.moves import Move
from garou_desk.rules.reasons import Override, Ruled
from garou_desk.rules.traits import Form, Pools, Skill
from garou_desk.wording import explain, tell
from tests.table import Table, bonus, card, garou, person, play_cards, refused


def throw(t, *moves):
    for party, move in zip(Party, moves, strict=True):
        t.play(challenge.choose_move, party, Move(move))
    t.play(challenge.resolve)
    return t.fight.throws[-1]


def test_T1_against_a_difficulty_with_a_helper():
    t = Table(person("A"), person("H", cards=("Bar",)), card("Bar", CardKind.ITEM, bonus=bonus(AG=2)))
    t.start("static challenge", "AH", difficulty="4-hard")
    t.play(play_cards, "H", ["Bar"])
    result = throw(t, "AG", "AG")
    assert (result.scores, challenge.victor(t.fight)) == ((8, 6), Party.ATTACKER)
    assert "H's help +1, Bar +2" in explain(result.reasons)
    assert t.campaign.statuses == {}, "no damage is dealt"


def test_T1_the_target_uses_its_attribute_card_alone():
    t = Table(person("A"), garou("B", cards=("Ward",)), card("Ward"), Status(id="B", form=Form.CRINOS))
    t.start("static challenge", "A", "B")
    with refused(Illegal, "T1"):
        t.play(play_cards, "B", ["Ward"])
    assert throw(t, "AG", "AG").scores == (5, 5)


def test_T2_the_storyteller_may_bar_retreat_or_rule_the_throw():
    t = Table(person("A"), person("B")).start("static challenge", "A", "B", retreat_barred=True)
    with refused(Illegal, "RT is barred"):
        t.play(challenge.choose_move, Party.ATTACKER, Move.RT)
    t.play(challenge.set_terms, Terms())
    t.play(challenge.choose_move, Party.ATTACKER, Move.RT)
    t.play(challenge.set_terms, Terms(retreat_barred=True))
    assert t.fight.moves == {}
    t.play(table.override, Override(Ruled.THROW, "A", "", 1))
    assert throw(t, "AG", "TR").winner is Party.ATTACKER


def test_T3_a_series_stops_once_decided_and_is_paid_for_once():
    t = Table(garou("A", cards=("Wit",)), person("B"), card("Wit", cost=Pools(gnosis=1)))
    with pytest.raises(Malformed, match="odd"):
        t.start("static challenge", "A", "B", best_of=2)
    t.start("static challenge", "A", "B", best_of=3).play(play_cards, "A", ["Wit"])
    throw(t, "TR", "AG")
    throw(t, "TR", "AG")
    assert (t.fight.over, t.status("A").spent) == (True, Pools(gnosis=1))
    with refused(Illegal, "T3"):
        throw(t, "TR", "AG")


@pytest.mark.parametrize(("auspice", "warnings"), [("Philodox", []), ("Ahroun", ["J is no Philodox"])])
def test_T4_a_judge_who_is_no_philodox_gets_a_warning(auspice, warnings):
    t = Table(person("A"), person("B"), garou("J", auspice=auspice))
    t.start("judged contest", "A", "B", attribute=Attribute.SOCIAL, judge="J")
    assert [tell(event.fact) for event in challenge.reminders(t.campaign, t.fight)] == warnings


def test_T5_there_is_no_mental_or_social_mob():
    t = Table(*map(person, "ABCD"))
    with refused(Illegal, "T5"):
        t.start("static challenge", "A", "B", attribute=Attribute.MOB)


def test_S1_a_retest_reopens_a_decided_challenge():
    t = Table(person("A", skills=(Skill("Law"),)), person("B")).start("static challenge", "A", "B")
    throw(t, "AG", "TR")
    t.play(retest.retest, "A", "Law")
    throw(t, "TR", "AG")
    assert (tally(t.fight.throws), challenge.victor(t.fight)) == ((1, 0), Party.ATTACKER)


def test_N1_N2_N3_any_fight_becomes_a_narration_whose_outcome_is_one_step():
    t = Table(garou("A", mob_score=16, cards=("Key",)), person("B"), person("C"), card("Key", CardKind.ITEM))
    t.start("duel", "A", "BC").play(duel.declare, "A", Move.AG)
    t.play(lifecycle.narrate)
    assert isinstance(t.fight, Narration)
    assert [narration.mob_score(t.campaign, t.fight, side) for side in (0, 1)] == [16, 20]
    t.play(narration.set_aim, "A", "get away")
    t.play(narration.set_fate, "A", Fate(damage=20, scar="one ear"))
    t.play(narration.set_fate, "B", Fate(dead=True))
    t.play(narration.plan_handover, Handover("Key", "A", "C"))
    before = t.campaign
    assert before.statuses == {}
    t.play(narration.settle)
    assert (t.status("A"), t.status("B").dead) == (Status(id="A", damage=20, scars=("one ear",)), True)
    assert t.campaign.characters["C"].cards == ("Key",)
    assert "A's aim: get away" in t.said()
    t.undo()
    assert t.campaign == before
