from garou_desk.campaign.commands import status
from garou_desk.campaign.fights import Entrant, Phase
from garou_desk.campaign.play import lifecycle, mob
from garou_desk.campaign.play.duel import Duel
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.records import Status
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Form
from tests.table import Table, bonus, card, garou, person, play_cards, refused


def mob_of(*records, **settings):
    return Table(*map(person, "ABCXYZ"), *records, **settings).start("mob", "ABC", "XYZ")


def test_M1_M2_the_first_named_lead_and_both_must_choose():
    t = mob_of()
    assert (t.fight.leaders, Phase.LEADERS.seconds) == (("A", "X"), 10)
    t.play(mob.choose_move, 0, Move.AG)
    with refused(Refusal, "Each leader must choose"):
        t.play(mob.resolve)
    with refused(Illegal, "only point at an opponent"):
        t.play(mob.point, {"A": "B"})


def test_M2_targets_are_remembered_and_set_in_bulk():
    t = mob_of()
    t.play(mob.all_on, 0, "Y")
    t.play(mob.point, {"Z": ""})
    t.mob_round("DF", "DF")
    t.mob_round("DF", "DF")
    assert [t.status(who).damage for who in "ABCXYZ"] == [6, 6, 0, 0, 18, 0]
    t.play(mob.spread_evenly, 0)
    assert [t.fight.orders.targets[who] for who in "ABC"] == list("XYZ")


def test_M3_powers_do_not_count_unless_overridden_and_forms_only_by_house_rule():
    records = garou("A", cards=("Howl",)), card("Howl", bonus=bonus(AG=10)), Status(id="A", form=Form.CRINOS)
    t = mob_of(*records)
    with refused(Illegal, "M3"):
        t.play(play_cards, "A", ["Howl"])
    t.run(lambda draft: play_cards(draft, t.key, "A", ["Howl"]), override="")
    t.mob_round("AG", "AG")
    assert t.status("X").damage == 15
    t = mob_of(*records, house={"forms_on_mob": True})
    t.mob_round("AG", "AG")
    assert "A hits X: AG against AG: 5, Crinos (house rule) +2" in t.said()


def test_M4_M5_the_starting_side_announces_first_and_nobody_moves():
    t = mob_of()
    t.play(mob.choose_move, 1, Move.AG)
    t.play(mob.choose_move, 0, Move.AG)
    assert [blow.attacker for blow in mob.preview(t.campaign, t.fight).blows] == list("ABCXYZ")
    t.play(mob.resolve)
    assert t.fight.phase is Phase.DECIDE
    assert Phase.MOVE not in kind_of(t.fight).phases


def test_M6_M7_a_disabled_leader_must_be_replaced():
    t = mob_of()
    t.do(status.rule_status, "X", disabled=True)
    with refused(Illegal, "no leader can only throw DF"):
        t.play(mob.choose_move, 1, Move.AG)
    t.mob_round("BP", None)
    assert [t.status(who).damage for who in "ABCXYZ"] == [0, 0, 0, 5, 5, 5]
    assert t.fight.phase is Phase.LEADERS
    t.play(mob.name_leader, "Y")
    t.mob_round("BP", "AG")
    assert [t.status(who).damage for who in "ABC"] == [0, 6, 6]


def test_M8_the_fallen_share_a_fair_escape():
    t = mob_of(garou("Z"), Status(id="Z", damage=20))
    t.play(mob.point, {"A": "Z"})
    t.mob_round("BP", "RT")
    assert (t.fight.gone, t.fight.over, t.status("Z").dead) == (tuple("XYZ"), True, False)


def test_M9_departures_turn_a_mob_into_a_duel_with_its_wounds_and_its_log():
    t = mob_of()
    t.mob_round("AG", "AG")
    t.play(lifecycle.leave, "Z")
    with refused(Illegal, "no return"):
        t.play(lifecycle.join, 1, Entrant("Z"))
    t.play(lifecycle.change_sides, "Y")
    assert isinstance(t.fight, Duel)
    assert (t.fight.on_side(0), t.fight.on_side(1), t.fight.round) == (tuple("ABCY"), ("X",), 2)
    t.duel_round(A="AG", X="TR")
    assert (t.status("A").damage, {line.fight for line in t.campaign.chronicle}) == (12, {t.key})


def test_M9_dying_is_no_departure_and_leaders_may_stop():
    t = mob_of(Status(id="Y", damage=19), Status(id="Z", damage=19))
    t.mob_round("AG", "AG")
    assert t.fight.style == "mob"
    assert {t.fight.orders.targets[who] for who in "ABC"} == {"X"}
    t.play(lifecycle.end)
    assert t.fight.over
    assert "the leaders agree to stop" in t.said()
