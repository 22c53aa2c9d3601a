import random
from collections import Counter
from random import Random

import pytest
from attrs import evolve

from garou_desk.campaign.desk import Desk
from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.play import challenge, duel, lifecycle, mob, table
from garou_desk.campaign.world import World
from garou_desk.lab import tactics
from garou_desk.lab.duel import ATTACKS, Duellist, solve
from garou_desk.rules.cards.challenge import Party
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Bonus, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.traits import Temperament
from tests.lab.casts import CRINOS, HARMLESS, campaign_of, near, person

HUMAN = Fighter(id="human", name="Human")
WOLF = Fighter(id="wolf", name="Wolf", grid=CRINOS)


def thrown(choose, *arguments, times=2000):
    chance = Random(3)
    return Counter(choose(*arguments, chance) for _ in range(times))


@pytest.mark.parametrize("pair", [(evolve(WOLF, damage=9), HUMAN), (HUMAN, evolve(WOLF, damage=9))])
def test_best_play_follows_the_mix_for_the_health_that_is_left(pair):
    mix = solve(*map(Duellist.of, pair)).hers[-1, -1]
    moves = thrown(tactics.duel, *pair, Temperament.BEST)
    assert all(near(moves[move], 2000, share) for move, share in zip(ATTACKS, mix, strict=True))


def test_temperaments_differ_as_described():
    slugger = evolve(HUMAN, grid=AVERAGE_HUMAN.modified(Bonus.by_column({Move.BP: 9})))
    # Only a throw of TR takes nothing from this card.
    menace = evolve(HUMAN, id="menace", grid=Grid.of(lambda you, they: 9 * (they is not Move.TR), extraordinary=True))
    for choose, me, foe in ((tactics.duel, slugger, menace), (tactics.mob, [slugger], [menace])):
        assert set(thrown(choose, me, foe, Temperament.RANDOM)) == set(ATTACKS)
        assert thrown(choose, me, foe, Temperament.RECKLESS)[Move.BP] > 1800
        for wary in (Temperament.CAUTIOUS, Temperament.COWARDLY):
            assert set(thrown(choose, me, foe, wary)) == {Move.TR}


def test_only_a_coward_retreats_and_only_once_wounded():
    for temperament in Temperament:
        for damage in (9, 10):
            me, runs = evolve(HUMAN, damage=damage), temperament is Temperament.COWARDLY and damage == 10
            assert thrown(tactics.duel, me, WOLF, temperament, times=30)[Move.RT] == 30 * runs
            assert thrown(tactics.mob, [me, HUMAN], [WOLF], temperament, times=30)[Move.RT] == 30 * runs


def test_best_play_in_a_challenge_takes_a_sure_throw_from_either_side():
    sure = HARMLESS.marked(True).with_scores({(Move.DF, they): 50 for they in MOVES})
    for attacking in (True, False):
        assert set(thrown(tactics.throw, sure, AVERAGE_HUMAN, attacking, MOVES, Temperament.BEST)) == {Move.DF}


@pytest.mark.parametrize("temperament", Temperament)
def test_any_fighters_get_a_legal_move_from_the_given_chance_alone(temperament):
    odd = [
        evolve(HUMAN, grid=HARMLESS),
        evolve(WOLF, health=Health(999), damage=3),
        evolve(HUMAN, health=Health(1)),
        evolve(HUMAN, damage=20),
    ]

    def moves(chance):
        for me in odd:
            for foe in odd:
                yield tactics.duel(me, foe, temperament, chance)
                yield tactics.mob([me, me], [foe], temperament, chance)
                yield (move := tactics.throw(me.grid, foe.grid, me is foe, list(ATTACKS), temperament, chance))
                assert move in ATTACKS

    before = random.getstate()
    assert list(moves(Random(1))) == list(moves(Random(1)))
    assert random.getstate() == before


def test_copies_of_a_foe_share_one_solution():
    tactics._solved.cache_clear()
    for damage in range(10):
        copy = evolve(WOLF, id=str(damage), name=str(damage), damage=damage)
        tactics.duel(copy, HUMAN, Temperament.BEST, Random(1))
        tactics.duel(HUMAN, copy, Temperament.BEST, Random(1))
    assert tactics._solved.cache_info().misses == 1


ENTER_AND_READ = {
    "duel": (lambda d, key, move: duel.declare(d, key, "player", move), lambda f: f.declared["foe"].move),
    "mob": (lambda d, key, move: mob.choose_move(d, key, 0, move), lambda f: f.moves[1]),
    "static challenge": (
        lambda d, key, move: challenge.choose_move(d, key, Party.ATTACKER, move),
        lambda f: f.moves[Party.TARGET],
    ),
}


@pytest.mark.parametrize("style", ENTER_AND_READ)
@pytest.mark.parametrize("player_first", [False, True])
def test_a_foes_move_cannot_depend_on_the_players(style, player_first):
    enter, read = ENTER_AND_READ[style]

    def foes_move(seed, players_move):
        world = World(chance=Random(seed), tactician=lambda: tactics)
        desk = Desk(campaign_of(person("Player"), person("Foe", CRINOS)), world=world)
        sides = ((Entrant(who="player"),), (Entrant(who="foe"),))
        key = desk.do(lifecycle.start, Encounter(id="fight", name="Fight", style=style, sides=sides))
        steps = [(table.set_autoplay, key, "foe", Temperament.BEST), (enter, key, players_move)]
        for step in reversed(steps) if player_first else steps:
            desk.do(*step)
        return read(desk.campaign.fights[key])

    answers = [{foes_move(seed, move) for move in MOVES} for seed in range(6)]
    assert all(len(each) == 1 for each in answers)
    assert len(set.union(*answers)) > 1
