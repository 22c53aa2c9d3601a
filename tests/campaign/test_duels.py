import pytest

from garou_desk.campaign import fighters, standing
from garou_desk.campaign.chronicle import Entry, Struck
from garou_desk.campaign.commands import cards, cast, conditions, game, games, status
from garou_desk.campaign.fights import Entrant, Phase
from garou_desk.campaign.play import duel, lifecycle, retest, table
from garou_desk.campaign.play.table import take_form
from garou_desk.campaign.records import CardKind, Condition, Status
from garou_desk.rules.cards.health import Health
from garou_desk.rules.errors import Illegal, Malformed, Refusal
from garou_desk.rules.moves import Move
from garou_desk.rules.reasons import Override, Ruled
from garou_desk.rules.traits import Form, Lasts, Pools, Skill
from garou_desk.wording import tell
from tests.table import Table, bonus, card, garou, person, play_cards, refused


def duel_of(*records, **settings):
    names = {record.id for record in records if type(record).__name__ == "Character"}
    extra = [person(name) for name in "ABC" if name not in names]
    return Table(*records, *extra, **settings).start("duel", "A", "B")


def test_D1_nobody_enters_after_the_count_unless_the_storyteller_says_so():
    t = duel_of(person("D"))
    t.play(lifecycle.join, 0, Entrant("C"))
    t.play(duel.declare, "A", Move.AG)
    with refused(Illegal, "count is over"):
        t.play(lifecycle.join, 1, Entrant("D"))
    t.run(lambda draft: lifecycle.join(draft, t.key, 1, Entrant("D")), override="came running")
    assert t.fight.sides == (("A", "C"), ("B", "D"))
    assert t.fight.declared["A"].move is Move.AG
    assert "Overridden: The count is over, so D cannot enter the fight.: came running" in t.said()


def test_D1_groups_duel_only_by_agreement():
    t = Table(*map(person, "ABCD"))
    with refused(Illegal, "everyone agrees"):
        t.start("duel", "AB", "CD")
    assert t.start("duel", "AB", "CD", agreed=True).fight.members == tuple("ABCD")


def test_D2_D8_phases_guide_and_a_timer_resolves_nothing():
    t = duel_of()
    assert (t.fight.phase.seconds, Phase.DECIDE.seconds) == (5, 30)
    t.play(duel.declare, "A", Move.AG)
    t.time += 600
    for _ in range(5):
        t.play(table.next_phase)
    assert (t.fight.phase, t.fight.round, t.status("B").damage) == (Phase.RESOLVE, 1, 0)
    t.play(duel.resolve)
    assert (t.fight.phase, t.fight.round) == (Phase.MOVE, 2)


def test_D9_dropping_an_opponent_does_not_end_the_duel_but_a_quiet_round_does():
    t = duel_of(garou("B"), Status(id="B", damage=19))
    t.duel_round(A="AG")
    assert not t.fight.over
    t.duel_round(A="AG")
    assert t.fight.over
    assert not t.status("B").dead, "nobody goes on hitting the fallen by habit"
    t.play(lifecycle.close)
    assert (t.campaign.fights, t.status("B").damage) == ({}, 20)


def test_D3_an_illegal_entry_is_refused_and_what_was_entered_stays():
    t = duel_of(garou("B"), Status(id="B", damage=20))
    t.play(duel.declare, "A", Move.TR, ["B"])
    before = t.campaign
    with refused(Illegal, r"B is down, and cannot act. \(H5\)"):
        t.play(duel.declare, "B", Move.AG)
    assert t.campaign is before
    t.run(lambda draft: duel.declare(draft, t.key, "B", Move.BP), override="")
    t.play(duel.resolve)
    assert t.status("A").damage == 5


def test_the_preview_the_result_and_the_chronicle_agree():
    t = duel_of(garou("A"))
    t.do(take_form, "A", Form.CRINOS)
    t.play(duel.declare, "A", Move.AG)
    t.play(duel.declare, "B", Move.BP)
    blow = duel.preview(t.campaign, t.fight).blows[0]
    t.play(duel.resolve)
    assert blow.dealt == t.status("B").damage == 8
    assert "A hits B: AG against BP: 6, Crinos +2" in t.said()


def test_C5_costs_come_out_of_pools_each_round_until_the_card_leaves_play():
    t = duel_of(garou("A", rage=2, cards=("Howl",)), card("Howl", bonus=bonus(DF=1), cost=Pools(rage=1)))
    t.play(play_cards, "A", ["Howl"])
    for damage, rage in ((4, 1), (8, 0), (11, 0)):
        t.duel_round(A="DF", B="DF")
        assert (t.status("B").damage, fighters.pools_left(t.campaign, "A").rage) == (damage, rage)
    with refused(Illegal, "A is 1 Rage short for Howl"):
        t.play(play_cards, "A", ["Howl"])
    t.do(games.start_next)
    assert fighters.pools_left(t.campaign, "A").rage == 2


def test_C5_a_card_that_lasts_the_fight_is_paid_for_once():
    t = duel_of(garou("A", cards=("Calm",)), card("Calm", cost=Pools(gnosis=1), lasts=Lasts.FIGHT))
    t.play(play_cards, "A", ["Calm"])
    t.duel_round(A="DF")
    t.duel_round(A="DF")
    t.play(lifecycle.close)
    assert (t.status("A").spent, t.status("A").conditions) == (Pools(gnosis=1), ())


def test_C5_uses_run_down_and_pass_with_the_item():
    t = duel_of(person("A", cards=("Flare",)), card("Flare", CardKind.ITEM, uses=2))
    t.play(play_cards, "A", ["Flare"])
    t.duel_round(A="DF")
    t.do(cards.hand_over, "Flare", "A", "B")
    assert (t.fight.in_play["A"], t.campaign.characters["B"].cards) == ((), ("Flare",))
    t.play(play_cards, "B", ["Flare"])
    t.duel_round(B="DF")
    with refused(Illegal, "no uses left"):
        t.play(play_cards, "B", ["Flare"])


def test_C6_H4_reminders_do_not_block():
    hook = card("Hook", CardKind.ITEM, needs_hands=True)
    t = duel_of(garou("A", cards=("Hook",)), hook, Status(id="A", form=Form.CRINOS), Status(id="B", damage=10))
    t.play(play_cards, "A", ["Hook"])
    t.duel_round(A="AG")
    assert [tell(line.fact) for line in t.campaign.chronicle if line.kind is Entry.REMINDER] == [
        "B will probably pass out",
        "A is clumsy with Hook",
        "A causes the Delirium",
    ]
    with refused(Illegal, "B is no Garou"):
        t.do(take_form, "B", Form.LUPUS)


def test_H4_H5_healing_resuscitation_scars_and_disabling():
    t = duel_of(Status(id="B", damage=18))
    t.duel_round(A="AG")
    with refused(Refusal, "resuscitation"):
        t.do(status.heal, "B", 5)
    t.do(status.resuscitate, "B", "CPR")
    t.do(status.heal, "B", 5)
    t.do(status.add_scar, "B", "a limp")
    assert t.status("B") == Status(id="B", damage=14, scars=("a limp",))
    t.play(duel.declare, "B", Move.AG)
    t.do(status.rule_status, "B", disabled=True)
    assert t.fight.declared == {}
    with pytest.raises(Malformed, match="from 0 to 20"):
        t.do(status.rule_status, "B", damage=21)


def test_S1_a_retest_replaces_a_round_wholly_and_both_stay_in_the_chronicle():
    howl = card("Howl", cost=Pools(rage=1))
    t = duel_of(garou("A", cards=("Howl",)), howl, person("B", skills=(Skill("Brawl"),)), Status(id="B", damage=15))
    t.play(play_cards, "A", ["Howl"])
    t.duel_round(A="TR", B="AG")
    assert t.status("B").dead
    t.play(retest.retest, "B", "Brawl")
    assert (t.status("A"), t.status("B")) == (Status(id="A"), Status(id="B", damage=15, burned={"brawl": 1}))
    t.duel_round(A="AG", B="TR")
    assert (t.status("A").damage, t.status("B").damage, t.fight.round) == (7, 15, 2)
    assert [line.struck for line in t.campaign.chronicle if line.kind is Entry.ROUND] == [Struck.RETESTED, None]


def test_S2_instances_run_out_and_return_with_the_time_period():
    t = duel_of(person("A", skills=(Skill("Brawl", 2),)))
    for marks in ("Brawl ●○", "Brawl ○○"):
        t.duel_round(A="DF")
        t.play(retest.retest, "A", "Brawl")
        assert standing.skill_marks(t.campaign, "A") == [marks]
    t.duel_round(A="DF")
    with refused(Illegal, "S2"):
        t.play(retest.retest, "A", "Brawl")
    t.do(game.new_period)
    assert standing.skill_marks(t.campaign, "A") == ["Brawl ●●"]


def test_a_retest_does_not_silently_take_back_later_healing():
    t = duel_of(person("A", skills=(Skill("Brawl"),)))
    t.duel_round(A="AG", B="AG")
    t.do(status.heal, "B", 2)
    with refused(Illegal, "B has changed since"):
        t.play(retest.retest, "A", "Brawl")


def test_an_overridden_score_or_escape_holds_for_one_round_and_is_logged():
    t = duel_of()
    t.play(table.override, Override(Ruled.SCORE, "A", "B", 11, "from above"))
    t.duel_round(A="DF")
    t.duel_round(A="DF")
    assert t.status("B").damage == 14
    assert "the Storyteller rules 11 (from above)" in t.said()
    t.play(table.override, Override(Ruled.ESCAPE, "B", "", 1))
    t.duel_round(A="AG", B="RT")
    assert (t.fight.gone, t.status("B").damage) == (("B",), 14)


@pytest.mark.parametrize(
    ("lasts", "left"), [(Lasts.ROUNDS, [1, 0, 0, 0]), (Lasts.FIGHT, [1, 1, 0, 0]), (Lasts.PERIOD, [1, 1, 1, 0])]
)
def test_a_condition_lasts_as_long_as_it_says(lasts, left):
    t = duel_of()
    t.do(conditions.add_condition, "A", Condition(id="c", name="High ground", lasts=lasts, rounds=2, bonus=bonus(DF=2)))
    seen = []
    for step in (lambda: t.duel_round(A="DF"),) * 2 + (lambda: t.play(lifecycle.close), lambda: t.do(game.new_period)):
        step()
        seen.append(len(t.status("A").conditions))
    assert (seen, t.status("B").damage) == (left, 10)


def test_an_explanation_says_when_a_house_rule_decided():
    t = duel_of(garou("B"), Status(id="B", damage=19), house={"overkill_kills": True})
    t.duel_round(A="AG")
    assert "B dies: 3 damage with 1 left: overkill kills (house rule)" in t.said()


def test_an_overridden_refusal_stays_overridden_when_its_fighter_is_renamed():
    t = Table(person("A"), person("B"), person("C")).start("duel", "A", "BC")
    t.run(lambda draft: duel.declare(draft, t.key, "A", Move.AG, ["B", "C"]), override="")
    t.do(cast.edit_character, "A", name="Ash")
    t.play(duel.resolve)
    assert (t.status("B").damage, t.status("C").damage) == (3, 3)


@pytest.mark.parametrize("given_in_a_fight", [True, False])
def test_a_condition_counts_the_rounds_of_its_own_fight_alone(given_in_a_fight):
    t = Table(person("A", health=Health(99)), person("B"), person("C"))
    first, second = (t.start("duel", "A", other).key for other in "BC")
    winded = Condition(id="new", name="Winded", lasts=Lasts.ROUNDS, rounds=3)
    t.do(table.within, first if given_in_a_fight else "", lambda draft: conditions.add_condition(draft, "A", winded))
    left = []
    for t.key in (first, second, second, first):
        t.duel_round(A="DF")
        left.append(t.status("A").conditions[0].rounds)
    assert left == [2, 2, 2, 1]
    t.play(lifecycle.end)
    t.key = second
    t.duel_round(A="DF")
    assert t.status("A").conditions == ()
