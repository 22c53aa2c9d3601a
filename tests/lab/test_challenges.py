from random import Random

import icepool
import pytest

from garou_desk.lab.challenges import Odds, against_each, odds
from garou_desk.rules.cards.grid import AVERAGE_HUMAN
from garou_desk.rules.moves import MOVES, Move
from tests.lab.casts import HARMLESS
from tests.lab.oracles import random_card, scipy_value


@pytest.mark.parametrize("barred", [False, True])
def test_a_throw_agrees_with_scipy_and_the_mixes_guarantee_it(barred):
    chance, moves = Random(2), MOVES[:4] if barred else MOVES
    for _ in range(40):
        hers, his = random_card(chance, range(8)), random_card(chance, range(8))
        wins = {(you, they): hers.score(you, they) > his.score(they, you) for you in moves for they in moves}
        (found,) = against_each(hers, [his], barred)
        assert found.chance == pytest.approx(scipy_value([[float(wins[y, t]) for t in moves] for y in moves]), abs=1e-7)
        least = min(sum(found.attacker[you] * wins[you, they] for you in moves) for they in moves)
        most = max(sum(found.target[they] * wins[you, they] for they in moves) for you in moves)
        assert (least, most) == pytest.approx((found.chance, found.chance), abs=1e-4)
        assert (Move.RT in found.attacker) != barred
        assert not any(0 < share < 0.01 for share in found.attacker.values())


def test_a_tie_fails():
    assert odds(HARMLESS, HARMLESS).chance == 0 < odds(AVERAGE_HUMAN, HARMLESS).chance


@pytest.mark.parametrize("best_of", [1, 3, 9, 99])
def test_a_series_agrees_with_icepool(best_of):
    wins = best_of @ (icepool.d(5) <= 2)
    assert Odds(0.4, {}, {}).series(best_of) == pytest.approx(float(wins.probability(">", best_of // 2)))
