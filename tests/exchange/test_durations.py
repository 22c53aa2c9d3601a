import pytest

from garou_desk.exchange.reading import Verdict
from garou_desk.rules.traits import Lasts
from tests.exchange.bench import lines


@pytest.mark.parametrize(
    ("written", "lasts", "rounds"),
    [
        *((each, Lasts.ROUNDS, 3) for each in ("3 rounds", "For 3 Turns")),
        *((each, Lasts.ROUNDS, 1) for each in ("1 round", "one turn", "Round")),
        *((each, Lasts.FIGHT, 1) for each in ("fight", "the rest of the fight", "1 scene")),
        *((each, Lasts.ALWAYS, 1) for each in ("Always", "Permanent")),
        ("Time period", Lasts.PERIOD, 1),
        ("One session", Lasts.GAME, 1),
    ],
)
def test_a_duration_in_words(bench, written, lasts, rounds):
    plan = bench.take(f"Name,Kind,Duration\nHowl,Power,{written}\n")
    card = bench.card("Howl")
    assert (card.lasts, card.rounds, card.untimed) == (lasts, rounds, False)
    assert any("taken to be one fight" in note for note in lines(plan, Verdict.NOTE)) == ("scene" in written)


@pytest.mark.parametrize("cells", ["3 scenes,", "0 rounds,", "an hour,", "3 rounds,2"])
def test_a_duration_that_no_card_can_have_is_a_problem(bench, cells):
    assert len(bench.problems(f"Name,Kind,Duration,Rounds\nHowl,Power,{cells}\n")) == 1


def test_uses_in_words(bench):
    bench.take("Name,Kind,Uses\nHowl,Power,Once\nSniff,Power,unlimited\n")
    assert (bench.card("Howl").uses, bench.card("Sniff").uses) == (1, None)
    assert bench.problems("Name,Kind,Uses\nHowl,Power,once a day\n")
