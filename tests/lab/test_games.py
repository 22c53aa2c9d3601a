import numpy as np
import pytest

from garou_desk.lab import games, one_stall, stalls
from tests.lab.oracles import fixed_point, scipy_value


def stalled_values(rows, copies):
    """Repeating the last move makes the game four by four, and leaves its value alone."""
    payoffs = np.pad(np.array(rows, dtype=float), (0, 4 - len(rows)), mode="edge")[:, :, None].repeat(copies, axis=2)
    return stalls.values(np.nan_to_num(payoffs), np.isnan(payoffs))


@pytest.mark.parametrize("shape", [(4, 4), (5, 5), (2, 5), (1, 3)])
@pytest.mark.parametrize("levels", [2, 3, 1000])
def test_mixes_guarantee_the_value_and_it_is_scipys(shape, levels):
    payoffs = np.random.default_rng(levels).integers(levels, size=(*shape, games.BLOCK + 50)) / levels
    value, down, across = games.solve(payoffs)
    assert down.min() >= 0 <= across.min()
    np.testing.assert_allclose((payoffs * down[:, None]).sum(axis=0).min(axis=0), value, atol=1e-10)
    np.testing.assert_allclose((payoffs * across).sum(axis=1).max(axis=0), value, atol=1e-10)
    np.testing.assert_allclose(games.values(payoffs), value, atol=1e-10)
    np.testing.assert_allclose(value[:10], [scipy_value(payoffs[:, :, n]) for n in range(10)], atol=1e-7)


def test_blands_rule_reaches_the_same_values(monkeypatch):
    payoffs = np.random.default_rng(1).integers(3, size=(4, 4, 2000)) / 2
    usual = games.values(payoffs)
    monkeypatch.setattr(games, "BLAND_AFTER", 0)
    np.testing.assert_allclose(games.values(payoffs), usual, atol=1e-12)


@pytest.mark.parametrize(
    ("rows", "value"),
    [
        ([[None, None], [None, None]], 0.5),
        # Every v up to 0.9 is a fixed point, but he can stall for ever.
        ([[None, 0.9], [None, 1]], 0.5),
        # Every v from 0.8 up is one, but she must end the fight to get more than a half.
        ([[None, None], [0.8, 0.9]], 0.8),
        ([[None, None], [0.2, 0.3]], 0.5),
        # She wins as surely as she likes, by striking rarely enough. Iteration from ½ takes 1/error steps.
        ([[None, 1], [1, 0]], 1),
        ([[None, None, 1], [None, 1, 0], [1, 0, 0]], 1),
        ([[None, 0], [0, 1]], 0),
    ],
)
@pytest.mark.parametrize("copies", [1, 100], ids=["alone", "among many"])
def test_the_fixed_point_is_the_one_that_a_player_can_force(rows, value, copies):
    assert stalled_values(rows, copies) == pytest.approx(value, abs=1e-7)


@pytest.mark.parametrize("share", [0.1, 0.25, 0.5])
def test_stalls_agree_with_exact_fractions(share):
    chance = np.random.default_rng(3)
    payoffs, stalled = chance.integers(5, size=(4, 4, 40)) / 4, chance.random((4, 4, 40)) < share
    exact = [fixed_point(np.where(stalled[:, :, n], None, payoffs[:, :, n]).tolist(), steps=24) for n in range(40)]
    np.testing.assert_allclose(stalls.values(payoffs, stalled), exact, atol=3e-7)
    alone = [stalls.values(payoffs[:, :, [n]], stalled[:, :, [n]])[0] for n in range(40)]
    np.testing.assert_allclose(alone, exact, atol=3e-7)


@pytest.mark.parametrize("levels", [2, 5, 1000])
def test_stalls_come_out_the_same_alone_and_together(levels):
    chance = np.random.default_rng(levels)
    payoffs, stalled = chance.integers(levels, size=(4, 4, 1500)) / (levels - 1), chance.random((4, 4, 1500)) < 0.25
    alone = [stalls.values(payoffs[:, :, [n]], stalled[:, :, [n]])[0] for n in range(1500)]
    np.testing.assert_allclose(stalls.values(payoffs, stalled), alone, atol=3e-7)


def test_a_lone_game_that_may_be_cycling_is_still_solved(monkeypatch):
    chance = np.random.default_rng(4)
    payoffs, stalled = chance.random((4, 4, 20)), chance.random((4, 4, 20)) < 0.2
    usual = stalls.values(payoffs, stalled)
    monkeypatch.setattr(one_stall, "BLAND_AFTER", 0)
    np.testing.assert_allclose(stalls.values(payoffs, stalled), usual, atol=1e-7)
