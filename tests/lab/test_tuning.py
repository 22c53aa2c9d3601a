"""Tuned results are judged by SciPy, or by fights played out, and never by the tuner's own figure alone."""

from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from attrs import evolve

from garou_desk.campaign.commands import cast as cast_commands
from garou_desk.campaign.commands.tuning import apply_tuning
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.records import Card, CardKind, Status
from garou_desk.lab.cast import Setup
from garou_desk.lab.chains import End
from garou_desk.lab.duel import HUMAN, Duellist
from garou_desk.lab.groups import Plan, Rules, Team, simulate
from garou_desk.lab.tuning.arena import Terms
from garou_desk.lab.tuning.boss import all_together, one_at_a_time
from garou_desk.lab.tuning.cards import tune_difficulty, tune_worth
from garou_desk.lab.tuning.levelling import Band, level
from garou_desk.lab.tuning.subjects import BLOWS, Figure, differences
from garou_desk.rules.cards.design import column_of
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, CELLS, FIXED_ZEROS, Attribute, Bonus
from garou_desk.rules.errors import Refusal
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.traits import Form, Kind
from garou_desk.wording import tell
from tests.lab.casts import CRINOS, HARMLESS, WITH_ITEM, campaign_of, person
from tests.lab.oracles import duel_table, random_duellist, scipy_value

CARDS, BEADS = Terms(), Terms(beads=True)
EVERYTHING = (*CELLS, *Figure)


def random_cast(seed, count):
    chance = Random(seed)
    drawn = [random_duellist(chance, range(1, 6), range(7, 10)) for _ in range(count)]
    return campaign_of(*(person(f"C{n}", each.card, each.health) for n, each in enumerate(drawn)))


def applied(campaign, tuning):
    desk = Desk(campaign)
    desk.do(apply_tuning, tuning.records)
    return desk.campaign


def duellist(campaign, who):
    character = campaign.characters[who]
    return Duellist(character.grids[Attribute.PHYSICAL], character.health.points)


def solved(campaign, her, him):
    return duel_table(duellist(campaign, her), duellist(campaign, him))[-1, -1]


def played(campaign, rules, ours, theirs, frenzy=True):
    plan = Plan(rules, (Team(ours), Team(theirs)), frenzy=frenzy, fights=600, seed=99)
    ends = simulate(campaign, plan).ends
    return (1 + ends[End.WIN].share - ends[End.LOSS].share) / 2


def with_card(campaign, **fields):
    return evolve(campaign, cards={**campaign.cards, "it": Card(id="it", name="It", **fields)})


@pytest.mark.parametrize(("seed", "score"), [(1, 0.6), (2, 0.15), (3, 0.85)])
def test_a_boss_scores_as_asked_against_three(seed, score):
    campaign, foes = random_cast(seed, 4), ["c1", "c2", "c3"]
    tuning = one_at_a_time(campaign, "c0", foes, score, CARDS)
    scores = [solved(applied(campaign, tuning), "c0", foe) for foe in foes]
    assert tuning.reached
    assert fmean(scores) == pytest.approx(score, abs=0.03)
    assert [tuning.details[foe].after for foe in foes] == pytest.approx(scores, abs=1e-6)
    assert [before.id for before, _ in tuning.records] == ["c0"]


@pytest.mark.parametrize("score", [0.3, 0.8])
def test_the_card_keeps_its_character(score):
    campaign = campaign_of(person("Boss"), person("Al"))
    ((before, after),) = one_at_a_time(campaign, "boss", ["al"], score, CARDS).records
    old, new = (each.grids[Attribute.PHYSICAL] for each in (before, after))
    assert all(abs(new.score(*cell) - old.score(*cell)) <= 2 for cell in BLOWS)
    assert not any(old.score(*a) > old.score(*b) and new.score(*a) < new.score(*b) for a in BLOWS for b in BLOWS)
    assert set(differences(before, after)) <= {*BLOWS, Figure.HEALTH} - FIXED_ZEROS
    assert evolve(after, health=before.health, grids={**after.grids, Attribute.PHYSICAL: old}) == before


@pytest.mark.parametrize("locks", [(Figure.HEALTH, *column_of(Move.AG)), column_of(Move.TR)])
def test_locked_numbers_stay(locks):
    campaign = random_cast(4, 2)
    tuning = one_at_a_time(campaign, "c0", ["c1"], 0.75, CARDS, locks)
    assert differences(*tuning.records[0]).keys().isdisjoint(locks)
    assert solved(applied(campaign, tuning), "c0", "c1") == pytest.approx(0.75, abs=0.03)


def test_a_goal_that_is_met_changes_nothing():
    tuning = one_at_a_time(campaign_of(person("Boss"), person("Al")), "boss", ["al"], 0.5, CARDS)
    assert (tuning.reached, tuning.changes_anything) == (True, False)


def test_out_of_reach_it_says_how_near_it_came():
    campaign = campaign_of(person("Boss", health=4), person("Al", health=12))
    locks = set(EVERYTHING) - {(Move.BP, Move.BP)}
    tuning = one_at_a_time(campaign, "boss", ["al"], 0.9, CARDS, locks)
    assert not tuning.reached
    assert tuning.figure.before < tuning.figure.after < 0.87
    assert solved(applied(campaign, tuning), "boss", "al") == pytest.approx(tuning.figure.after, abs=1e-6)


def test_a_harmless_card_is_given_blows():
    campaign = campaign_of(person("Boss", HARMLESS, 6), person("Al", health=6))
    tuning = one_at_a_time(campaign, "boss", ["al"], 0.5, CARDS)
    assert solved(applied(campaign, tuning), "boss", "al") == pytest.approx(0.5, abs=0.03)


def test_tuning_leaves_the_wounded_standing():
    campaign = evolve(campaign_of(person("Boss"), person("Al")), statuses={"boss": Status(id="boss", damage=18)})
    ((_, after),) = one_at_a_time(campaign, "boss", ["al"], 0.05, CARDS).records
    assert after.health.points == 19


def test_her_foes_are_met_in_the_chosen_form():
    campaign = campaign_of(person("Boss", health=8), person("Al", health=8, kind=Kind.GAROU))
    tuning = one_at_a_time(campaign, "boss", ["al"], 0.6, Terms(setup=Setup(Form.CRINOS)))
    boss = duellist(applied(campaign, tuning), "boss")
    assert duel_table(boss, Duellist(CRINOS, 8))[-1, -1] == pytest.approx(0.6, abs=0.03)


@pytest.mark.parametrize(("against", "words"), [([], "Choose whom"), (["boss"], "both sides"), (["di"], "no Physical")])
def test_a_senseless_goal_is_refused(against, words):
    with pytest.raises(Refusal) as refusal:
        one_at_a_time(campaign_of(person("Boss"), person("Di", None)), "boss", against, 0.6, CARDS)
    assert words in tell(refusal.value.fact)


def test_a_boss_against_them_all_together():
    campaign = campaign_of(person("Boss", health=8), person("Al", health=5), person("Bo", health=5))
    tuning = all_together(campaign, "boss", ["al", "bo"], 0.6, CARDS)
    assert (tuning.reached, tuning.foes) == (True, (1, 1))
    assert played(applied(campaign, tuning), Rules.DUEL, ("boss",), ("al", "bo")) == pytest.approx(0.6, abs=0.08)


def test_simulated_tuning_agrees_with_the_solver_for_one_foe():
    campaign = random_cast(5, 2)
    tuning = all_together(campaign, "c0", ["c1"], 0.7, CARDS)
    assert solved(applied(campaign, tuning), "c0", "c1") == pytest.approx(0.7, abs=0.06)


def test_a_simulated_result_whose_check_misses_the_goal_is_searched_again():
    # The first setting that is found here is a lucky one, whose true score is 0.328.
    campaign = random_cast(1, 2)
    tuning = all_together(campaign, "c0", ["c1"], 0.35, CARDS)
    assert abs(tuning.figure.after - 0.35) <= tuning.margin
    assert solved(applied(campaign, tuning), "c0", "c1") == pytest.approx(0.35, abs=0.015)


def test_under_the_bead_rules_rage_and_toughness_change():
    campaign = campaign_of(person("Boss", rage=2, essence=4), person("Al", rage=5, essence=4))
    tuning = one_at_a_time(campaign, "boss", ["al"], 0.5, BEADS)
    assert set(differences(*tuning.records[0])) <= {Figure.RAGE, Figure.TOUGHNESS}
    assert tuning.reached
    assert played(applied(campaign, tuning), Rules.BEADS, ("boss",), ("al",)) == pytest.approx(0.5, abs=0.08)
    tougher = one_at_a_time(campaign, "boss", ["al"], 0.9, BEADS, [Figure.RAGE])
    assert list(differences(*tougher.records[0])) == [Figure.TOUGHNESS]


def test_the_number_of_foes_changes_for_a_template_unless_it_is_locked():
    campaign = campaign_of(person("Guard", rage=3, template=True), person("Al", rage=9))
    tuning = all_together(campaign, "guard", ["al"], 0.95, BEADS, [Figure.RAGE, Figure.TOUGHNESS])
    were, are = tuning.foes
    assert (tuning.records, were) == ((), 1)
    assert played(campaign, Rules.BEADS, ("guard",) * are, ("al",)) > 0.85 > tuning.figure.before
    assert not all_together(campaign, "guard", ["al"], 0.95, BEADS, EVERYTHING).changes_anything


def test_levelling_brings_every_pair_into_the_band():
    campaign = campaign_of(
        person("Al", health=7), person("Bo", CRINOS, 11), person("Cy", WITH_ITEM, 9), person("Di", health=12)
    )
    everyone = list(campaign.characters)
    tuning = level(campaign, everyone, Band(), CARDS, {"cy": EVERYTHING, "bo": column_of(Move.AG)})
    after = applied(campaign, tuning)
    assert (tuning.reached, tuning.outside[0] > 0, tuning.outside[1]) == (True, True, 0)
    assert all(0.45 <= solved(after, *pair) <= 0.55 for pair in combinations(everyone, 2))
    assert after.characters["cy"] == campaign.characters["cy"]
    assert differences(campaign.characters["bo"], after.characters["bo"]).keys().isdisjoint(column_of(Move.AG))


def test_levelling_the_averages_alone():
    campaign = random_cast(6, 4)
    everyone = list(campaign.characters)
    after = applied(campaign, level(campaign, everyone, Band(every_pair=False), CARDS))
    scores = {pair: solved(after, *pair) for pair in combinations(everyone, 2)}
    scores |= {(him, her): 1 - score for (her, him), score in scores.items()}
    assert all(0.45 <= fmean(scores[her, him] for him in everyone if him != her) <= 0.55 for her in everyone)


def test_levelling_names_the_pair_that_it_could_not_mend():
    campaign = campaign_of(person("Al", health=5), person("Bo", health=10), person("Cy", health=7))
    tuning = level(campaign, ["al", "bo", "cy"], Band(), CARDS, {"al": EVERYTHING, "bo": EVERYTHING})
    assert (tuning.reached, tuning.widest) == (False, ("bo", "al"))
    assert tuning.figure.after == pytest.approx(solved(campaign, "bo", "al"))


def test_levelling_under_the_bead_rules():
    campaign = campaign_of(person("Al", rage=2), person("Bo", rage=5))
    tuning = level(campaign, ["al", "bo"], Band(), BEADS)
    assert (tuning.reached, tuning.figure.before > 0.6) == (True, True)
    assert played(applied(campaign, tuning), Rules.BEADS, ("al",), ("bo",)) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(("chance", "best_of", "throw"), [(1 / 3, 1, 1 / 3), (2 / 3, 1, 2 / 3), (0.26, 3, 1 / 3)])
def test_a_lock_opens_as_often_as_asked(chance, best_of, throw):
    campaign = with_card(campaign_of(person("Al", CRINOS)), kind=CardKind.DIFFICULTY, grid=AVERAGE_HUMAN)
    locks = [(Move.TR, Move.AG)]
    tuning = tune_difficulty(campaign, "it", "al", Attribute.MENTAL, chance, best_of, locks=locks)
    lock = applied(campaign, tuning).cards["it"].grid
    wins = [[CRINOS.score(you, they) > lock.score(they, you) for they in MOVES] for you in MOVES]
    assert (tuning.reached, lock.score(*locks[0])) == (True, 7)
    assert scipy_value([list(map(float, row)) for row in wins]) == pytest.approx(throw)


def test_a_lock_far_from_its_goal_takes_few_steps_and_its_bar_is_not_full_early():
    campaign, shares = campaign_of(person("Al", CRINOS)), []
    trivial = next(card for card in campaign.cards.values() if card.name == "1 Trivial")
    tuning = tune_difficulty(campaign, trivial.id, "al", Attribute.PHYSICAL, 1 / 3, progress=shares.append)
    assert tuning.reached
    assert len(shares) < 200
    assert shares[len(shares) // 2] < 0.9


@pytest.mark.parametrize(("bonus", "locks"), [(None, ()), (Bonus.by_column({Move.AG: 5}), column_of(Move.DF))])
def test_an_item_is_worth_four_health(bonus, locks):
    campaign = with_card(campaign_of(), kind=CardKind.ITEM, bonus=bonus)
    tuning = tune_worth(campaign, "it", 4, locks)
    holder = Duellist(HUMAN.card.modified(applied(campaign, tuning).cards["it"].bonus), HUMAN.health)
    scores = duel_table(holder, Duellist(HUMAN.card, HUMAN.health + 5))[-1]
    assert tuning.reached
    assert scores[-3] > 0.5 > scores[-1]
    assert scores[-2] == pytest.approx(0.5, abs=0.015)
    assert differences(*tuning.records[0]).keys().isdisjoint(locks)


def test_a_tuning_is_one_undo_step_and_never_overwrites_a_later_edit():
    campaign = random_cast(7, 5)
    tuning, desk = level(campaign, list(campaign.characters), Band(0.4), CARDS), Desk(campaign)
    assert len(tuning.records) > 1
    desk.do(apply_tuning, tuning.records)
    assert tell(desk.undo().label).startswith("Tune ")
    assert desk.campaign == campaign
    desk.do(cast_commands.edit_character, tuning.records[-1][0].id, rage=3)
    edited = desk.campaign
    with pytest.raises(Refusal):
        desk.do(apply_tuning, tuning.records)
    assert desk.campaign == edited


def test_progress_only_rises():
    campaign, shares = random_cast(1, 4), []
    one_at_a_time(campaign, "c0", ["c1", "c2"], 0.9, CARDS, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1
