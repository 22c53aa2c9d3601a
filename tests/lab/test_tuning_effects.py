"""Tuning counts the effects that the Lab's tables count, and names those that it leaves out."""

import pytest
from attrs import evolve

from garou_desk.campaign.records import CardKind
from garou_desk.lab import cast, challenges, powers
from garou_desk.lab.cast import Kit, Setup
from garou_desk.lab.duel import HUMAN, Duellist
from garou_desk.lab.survey import survey
from garou_desk.lab.tuning.arena import Terms
from garou_desk.lab.tuning.boss import one_at_a_time
from garou_desk.lab.tuning.cards import tune_difficulty, tune_worth
from garou_desk.lab.tuning.levelling import Band, level
from garou_desk.lab.words import left_out
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.rules.traits import Lasts
from tests.lab.oracles import duel_table
from tests.lab.test_tuning import applied, duellist
from tests.table import campaign_of, card, person

ALL = Terms(setup=Setup(kit=Kit.ALL))


def two(effects):
    """Boss has no cards, and Foe has one that always works."""
    boss, foe = (person(name, health=Health(8)) for name in ("Boss", "Foe"))
    return campaign_of(boss, evolve(foe, cards=("Hide",)), card("Hide", CardKind.POWER, effects, lasts=Lasts.ALWAYS))


def softened(each, by):
    return evolve(each, card=Grid.of(lambda *cell: max(0, each.card.score(*cell) - by)))


def test_a_boss_is_tuned_exactly_against_armour():
    campaign = two("Toughness +2")
    tuning = one_at_a_time(campaign, "Boss", ["Foe"], 0.6, ALL)
    boss = duellist(applied(campaign, tuning), "Boss")
    assert (tuning.margin, tuning.left_out) == (0, frozenset())
    assert duel_table(softened(boss, 2), Duellist(AVERAGE_HUMAN, 8))[-1, -1] == pytest.approx(0.6, abs=0.03)


def test_a_card_outside_the_kit_is_named():
    tuning = one_at_a_time(two("Toughness +2"), "Boss", ["Foe"], 0.5, Terms())
    assert (tuning.records, left_out(tuning.left_out)) == ((), "Left out: Hide (outside the chosen kit).")


def test_against_healing_she_is_tuned_by_simulation_as_the_table_is():
    campaign = two("Regeneration +3")
    tuning = one_at_a_time(campaign, "Boss", ["Foe"], 0.5, ALL)
    after = applied(campaign, tuning)
    shown = powers.play_out(after, cast.lineup(after, ALL.setup))[0].report("Boss", "Foe").score
    assert (tuning.reached, tuning.margin > 0, tuning.figure.before < 0.42) == (True, True, True)
    assert shown.share == pytest.approx(0.5, abs=0.06)
    assert tuning.details["Foe"].after == tuning.figure.after


def test_levelling_counts_armour_and_names_healing():
    campaign = two("Toughness +1; Regeneration +1")
    tuning = level(campaign, ["Boss", "Foe"], Band(), ALL)
    boss, foe = (duellist(applied(campaign, tuning), who) for who in ("Boss", "Foe"))
    assert 0.45 <= duel_table(softened(boss, 1), foe)[-1, -1] <= 0.55 < tuning.figure.before
    assert left_out(tuning.left_out) == "Left out: “Regeneration” on Hide (beyond exact odds)."


def test_a_lock_is_tuned_for_her_bonus_to_tests():
    campaign = two("Mental tests +9")
    lock = card("Lock", CardKind.DIFFICULTY, grid=AVERAGE_HUMAN)
    campaign = evolve(campaign, cards={**campaign.cards, lock.id: lock})
    bare, helped = (tune_difficulty(campaign, "Lock", "Foe", Attribute.MENTAL, 1, 1, s) for s in (Setup(), ALL.setup))
    hers, _ = cast.challenger(campaign, "Foe", ALL.setup, Attribute.MENTAL)
    assert bare.figure.before < 0.6 < helped.figure.before == pytest.approx(challenges.odds(hers, lock.grid).chance)


def test_a_card_is_worth_its_effects_in_tuning_and_in_the_findings_alike():
    campaign = two("Toughness +1; Regeneration +1")
    tuning = tune_worth(campaign, "Hide", 9)
    worth = tuning.figure.before
    scores = duel_table(HUMAN, softened(Duellist(AVERAGE_HUMAN, HUMAN.health + int(worth) + 1), 1))[-1]
    assert scores[-2] >= 0.5 > scores[-1]
    (finding,) = (each.text for each in survey(campaign, Setup()).findings if each.text.startswith("Hide takes"))
    assert finding.endswith(f"It is worth {worth:.1f} health. {left_out(tuning.left_out)}")
    assert "Regeneration" in finding
