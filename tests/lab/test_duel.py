from collections import Counter
from functools import partial
from random import Random
from statistics import median_low

import numpy as np
import pytest

from garou_desk.lab import duel
from garou_desk.lab.chains import End, Length
from garou_desk.lab.duel import ATTACKS, HUMAN, Duellist
from garou_desk.lab.matchup import matchup
from garou_desk.lab.work import MOST_HEALTH, TooLarge
from garou_desk.rules.cards import duel as rules
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.rules.house import HouseRules
from garou_desk.rules.moves import Move
from tests.lab.casts import CRINOS, HARMLESS, WITH_ITEM, near
from tests.lab.oracles import duel_table, exact_value, fixed_point, random_duellist, scipy_value

SPARSE = (0, 0, 1, 2, 4)


def fighter(name, duellist):
    return Fighter(id=name, name=name, grid=duellist.card, health=Health(duellist.health))


def pair_of(seed, scores, healths, extraordinary=False):
    chance = Random(seed)
    return tuple(random_duellist(chance, scores, healths, extraordinary) for _ in "ab")


def test_the_check_values():
    hers = [HUMAN, Duellist(CRINOS, 20), Duellist(WITH_ITEM, 20), Duellist(AVERAGE_HUMAN, 24)]
    scores = duel.scores([(her, HUMAN) for her in hers])
    assert scores.round(6).tolist() == [0.5, 0.613102, 0.531167, 0.636795]


@pytest.mark.parametrize("scores", [range(1, 9), (1, 2), (3,)], ids=["varied", "full of ties", "all alike"])
@pytest.mark.parametrize("seed", range(3))
def test_every_state_agrees_with_scipy(seed, scores):
    her, him = pair_of(seed, scores, range(6, 14))
    np.testing.assert_allclose(duel.solve(her, him).score, duel_table(her, him), atol=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_self_dependent_states_agree_with_scipy(seed):
    her, him = pair_of(seed, SPARSE, (3, 4))
    assert ((duel.blows(her.card) == 0) & (duel.blows(him.card).T == 0)).any()
    # SciPy cannot resolve a fixed point that f only touches, so those are left to the fractions below.
    halving = partial(fixed_point, value=scipy_value, noise=1e-14, steps=22)
    np.testing.assert_allclose(duel.solve(her, him).score, duel_table(her, him, stalled=halving), atol=1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_self_dependent_states_agree_with_exact_fractions(seed):
    her, him = pair_of(seed, SPARSE, (3, 4, 5), extraordinary=seed % 2 == 1)
    np.testing.assert_allclose(duel.solve(her, him).score, duel_table(her, him, exact_value), atol=2e-7)


def test_a_batch_of_unlike_pairs_gives_what_each_gives_alone(monkeypatch):
    pairs = [pair_of(seed, range(6), (1, 2, 7, 20, 45)) for seed in range(20)]
    alone = [duel.solve(her, him).score[-1, -1] for her, him in pairs]
    monkeypatch.setattr(duel, "_BATCH", 2000)
    shares = []
    np.testing.assert_allclose(duel.scores(pairs, shares.append), alone, atol=1e-7)
    np.testing.assert_allclose(1 - duel.scores([pair[::-1] for pair in pairs]), alone, atol=1e-6)
    assert shares == sorted(shares)
    assert shares[0] == 0 < 0.9 < shares[-1] <= 1


def test_cards_of_zeros():
    harmless = Duellist(HARMLESS, 20)
    assert duel.scores([(harmless, Duellist(HARMLESS, 1)), (HUMAN, harmless)]).tolist() == [0.5, 1]
    found = matchup(fighter("a", harmless), fighter("b", harmless))
    assert (found.prospects.ends[End.NEVER], found.prospects.length) == (1, Length(None, None, None))


def test_a_harmless_fighter_who_can_always_parry_draws():
    only_ag = Grid.of(lambda you, they: 5 * (you is Move.AG and they is not Move.TR))
    assert duel.scores([(Duellist(only_ag, 20), Duellist(HARMLESS, 3))]).tolist() == [0.5]


def test_health_at_the_limit_is_solved_and_past_it_is_refused():
    assert duel.scores([(Duellist(AVERAGE_HUMAN, MOST_HEALTH), Duellist(CRINOS, 1))])[0] == pytest.approx(1)
    with pytest.raises(TooLarge, match="up to 200 health, and this one has 201"):
        duel.solve(Duellist(AVERAGE_HUMAN, MOST_HEALTH + 1), HUMAN)


@pytest.mark.parametrize("scores", [range(9), SPARSE, (0, 0, 0, 3)])
def test_the_mixes_earn_the_score(scores):
    for seed in range(25):
        found = matchup(*map(fighter, "ab", pair_of(seed, scores, range(1, 13))))
        ends = found.prospects.ends
        assert sum(ends.values()) == pytest.approx(1)
        assert ends[End.WIN] + (ends[End.BOTH] + ends[End.NEVER]) / 2 == pytest.approx(found.score, abs=2e-3)


@pytest.mark.parametrize("pair", [(Duellist(CRINOS, 20), HUMAN), pair_of(5, range(7), range(8, 14))])
def test_seeded_play_through_the_rules_agrees(pair):
    solution, found = duel.solve(*pair), matchup(*map(fighter, "ab", pair))
    chance, ends, lengths = Random(1), Counter(), []
    for _ in range(1500):
        now, rounds = dict(zip("ab", found.fighters, strict=True)), 0
        while not (end := End.of(now["a"].able, now["b"].able)):
            state = now["a"].points, now["b"].points
            hers, his = (chance.choices(ATTACKS, mix[state].tolist())[0] for mix in (solution.hers, solution.his))
            declared = {"a": rules.Declaration(hers, ("b",)), "b": rules.Declaration(his, ("a",))}
            now, rounds = rules.resolve(now, declared, HouseRules()).after, rounds + 1
        ends[end] += 1
        lengths.append(rounds)
    assert all(near(ends[end], 1500, found.prospects.ends[end]) for end in End), (ends, found.prospects)
    assert median_low(lengths) == found.prospects.length.likely


def test_escapes_follow_the_retreat_rule():
    # RT is 4 on both. Against a runner the human scores 6, 1, 5, 2, and this card 4, 1, 5, 9.
    other = AVERAGE_HUMAN.with_scores({(Move.AG, Move.RT): 4, (Move.BP, Move.RT): 9})
    found = matchup(fighter("a", HUMAN), fighter("b", Duellist(other, 20)))
    assert found.escapes == ((Move.AG, Move.DF), (Move.DF, Move.BP))
