import itertools

import numpy as np
import pytest
from attrs import evolve

from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.styles import Style, starter_styles
from garou_desk.campaign.wishes import Ask, Order, Wish, order_for, suggest
from garou_desk.lab import challenges, duel, strength
from garou_desk.lab.duel import ATTACKS, HUMAN, Duellist
from garou_desk.lab.make import Maker, derive_mob, make_card, rated
from garou_desk.lab.work import no_progress
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, CELLS, FIXED_ZEROS, Attribute, Grid
from garou_desk.rules.moves import Move
from tests.lab import oracles

STYLES = starter_styles()
BRAWLER = STYLES["brawler"]
FAVOURITES = {
    "balanced": set(),
    "brawler": {Move.AG},
    "guardian": {Move.DF},
    "trickster": {Move.TR},
    "tactician": {Move.BP},
    "runner": {Move.DF, Move.TR},
}


def opening(card, health=20):
    return dict(zip(ATTACKS, duel.solve(Duellist(card, health), HUMAN).hers[-1, -1].tolist(), strict=True))


def mob_score(card, health=20):
    return strength.mob_scores([Duellist(card, health)])[0]


def escapes(card):
    return sum(card.score(Move.RT, move) for move in ATTACKS)


@pytest.mark.parametrize("key", STYLES)
def test_every_rating_from_5_to_30_is_met_in_every_style(key):
    ratings = range(5, 31)
    made = [make_card(Wish(STYLES[key], rating), 20, f"{key} {rating}") for rating in ratings]
    scores = strength.mob_scores([Duellist(each.grid, 20) for each in made])
    for rating, each, score in zip(ratings, made, scores, strict=True):
        card, mix = each.grid, opening(each.grid)
        assert abs(score - rating) <= 1
        assert (each.rating, each.shortfall) == (score, "")
        assert each.mix == pytest.approx(mix, abs=1e-3)
        assert {cell for cell in CELLS if not card.score(*cell)} == FIXED_ZEROS
        assert not card.extraordinary
        assert min(mix.values()) > 0.03
        if favourites := FAVOURITES[key]:
            assert min(mix[move] for move in favourites) > max(mix[move] for move in mix.keys() - favourites)
        else:
            assert max(mix.values()) < 0.38


def test_the_independent_solver_agrees_with_a_rating():
    card = make_card(Wish(STYLES["guardian"], 6), 8, "").grid
    scores = oracles.duel_table(Duellist(card, 8), Duellist(AVERAGE_HUMAN, 14))[-1]
    assert scores[10] > 0.5 > scores[14]


@pytest.mark.parametrize("health", [12, 35])
def test_her_own_health_counts_in_the_rating(health):
    assert abs(mob_score(make_card(Wish(STYLES["tactician"], 14), health, "").grid, health) - 14) <= 1


def test_a_rating_out_of_reach_says_how_near_it_came():
    made = make_card(Wish(STYLES["balanced"], 1), 30, "")
    assert made.rating == mob_score(made.grid, 30) > 2
    assert f"rated {made.rating}, not 1. Less health" in made.shortfall


def test_a_designers_own_style_shows_and_a_runner_escapes_best():
    own = Style(id="own", name="Duellist", mix=(4, 1, 1, 4), retreat=50)
    card, runner, balanced = (
        make_card(Wish(each, 12), 20, "").grid for each in (own, STYLES["runner"], STYLES["balanced"])
    )
    mix = opening(card)
    assert min(mix[Move.AG], mix[Move.BP]) > max(mix[Move.DF], mix[Move.TR])
    assert escapes(card) < escapes(balanced) < escapes(runner)


def test_a_higher_rating_wins_more_challenges():
    cards = [make_card(Wish(STYLES["balanced"], rating), 20, "").grid for rating in (5, 10, 16)]
    low, middle, high = (challenges.odds(card, AVERAGE_HUMAN).chance for card in cards)
    assert low < middle < high


def test_brawlers_differ_a_little_and_the_same_order_gives_the_same_card():
    order = Order(name="Ash", health=20, wishes=((Attribute.PHYSICAL, Wish(BRAWLER, 10)),))
    orders = [order, order, evolve(order, name="Birch"), evolve(order, variation=1)]
    cards = [each.cards[Attribute.PHYSICAL].grid for each in Maker().fill_all(orders, (), no_progress)]
    for one, other in itertools.combinations(cards, 2):
        assert 0 < np.mean([abs(one.score(*cell) - other.score(*cell)) for cell in CELLS]) < 2
    assert Maker().fill(order, set()).cards[Attribute.PHYSICAL].grid == cards[0]
    assert Maker().fill(order, {cards[0]}).cards[Attribute.PHYSICAL].grid != cards[0]


@pytest.mark.parametrize("key", ["brawler", "tactician"])
def test_a_mob_card_is_as_strong_as_the_physical_and_leans_less(key):
    physical = make_card(Wish(STYLES[key], 13), 20, "")
    mob = derive_mob(physical, 20).grid
    assert abs(mob_score(mob) - physical.rating) <= 1
    assert max(opening(mob).values()) < max(physical.mix.values())
    assert all(mob.score(*cell) == physical.grid.score(*cell) for cell in CELLS if Move.RT in cell)


@pytest.mark.parametrize("card", [Grid.of(lambda *_: 0), Grid.of(lambda *_: 5, extraordinary=True)])
def test_an_odd_physical_card_is_its_own_mob_card(card):
    assert derive_mob(rated(Duellist(card, 10)), 10).grid == card


def test_past_the_labs_limit_of_health_only_mental_and_social_cards_are_made():
    wishes = tuple((each, Wish(BRAWLER, 10)) for each in (Attribute.PHYSICAL, Attribute.MENTAL))
    filled = Maker().fill(Order(name="Ogre", health=500, wishes=wishes), set())
    assert list(filled.cards) == [Attribute.MENTAL]
    assert "200 health" in filled.left_out


def test_auspice_gives_the_style_and_rank_the_rating():
    def suggested(**traits):
        return [wish.words for wish in suggest(Campaign(), Character(id="a", name="A", **traits)).values()]

    assert suggested() == ["Balanced 10"] * 3
    assert suggested(auspice="Ahroun", rank="Cliath") == ["Brawler 14", "Guardian 9", "Brawler 11"]
    assert suggested(auspice="theurge (crescent moon)", rank="Adren") == ["Tactician 13", "Tactician 18", "Guardian 15"]


def test_a_mob_card_is_derived_unless_something_is_said_of_it():
    def mob(ask):
        asks = {Attribute.PHYSICAL: Ask(BRAWLER, 17), Attribute.MOB: ask}
        return dict(order_for(Campaign(), Character(id="a", name="A"), asks).wishes)[Attribute.MOB]

    assert mob(Ask()) is None
    assert mob(Ask(rating=8)) == Wish(BRAWLER, 8)
    assert mob(Ask(STYLES["runner"])) == Wish(STYLES["runner"], 17)
