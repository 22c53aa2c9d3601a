import calendar
import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from scipy.stats import chisquare

from garou_desk.rules.beads import pulls
from garou_desk.rules.beads.bag import Bag, Bead, Pull
from garou_desk.rules.beads.fighter import Fighter
from garou_desk.rules.beads.pulls import Choices, Test, Trial, WillUse
from garou_desk.rules.beads.tables import Moon, Tables, moon_at
from garou_desk.rules.effects.force import Source
from garou_desk.rules.house import HouseRules
from garou_desk.rules.traits import Form, Skill
from garou_desk.wording import tell
from tests.table import effects_of

TABLES = Tables()


def fighter(**fields):
    return Fighter(id="a", name="A", **{"rage": 4, **fields})


@pytest.mark.parametrize("fire", range(0, 13, 3))
@pytest.mark.parametrize(("skill", "other"), [(1, 0), (5, 0), (8, 2)])
def test_P2_the_odds_equal_icepools_as_fractions(fire, skill, other):
    bag = Bag(fire, skill, other)
    for pull in range(bag.size + 1):
        die = icepool.Deck({1: fire, 0: skill + other}).deal(pull).sum()
        assert bag.odds(pull) == tuple(Fraction(die.quantity(k), die.denominator()) for k in range(pull + 1))
        assert list(bag.possible(pull, Bead.FIRE)) == [k for k, odds in enumerate(bag.odds(pull)) if odds]


def test_P2_a_pull_past_the_bag_gives_every_success():
    assert Bag(3, 5).odds(10) == (0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0)


def test_P2_draws_are_true_to_the_odds():
    bag, chance, draws = Bag(6, 5, 1), random.Random(4), 20_000
    seen = Counter(bag.draw(5, chance.sample).count(Bead.FIRE) for _ in range(draws))
    observed = [seen[count] for count in range(6)]
    assert chisquare(observed, [float(odds) * draws for odds in bag.odds(5)]).pvalue > 0.01
    # The same test does tell one bead's difference.
    assert chisquare(observed, [float(odds) * draws for odds in Bag(6, 5, 2).odds(5)]).pvalue < 1e-6


def test_P2_an_impossible_count_is_refused_with_the_possible_range():
    (problem,) = Pull(bag=Bag(3, 5), size=7).check_count("A", 1)
    assert "gives 2 to 3" in tell(problem)


def test_P1_the_bag_follows_rage_will_form_and_gifts():
    assert fighter(rage=1, will=2).bag == Bag(3, 5)
    assert [fighter(will=7, form=form).bag for form in Form] == [Bag(fire, 7) for fire in (4, 4, 6, 6, 6)]
    gift = Source("Gift", effects_of("Fire beads -1; Skill beads +2; Other beads +1"))
    assert fighter(sources=(gift,)).bag == Bag(3, 7, 1)


def test_F1_R1_moves_follow_form_and_speed():
    assert [fighter(form=form).moves for form in Form] == [(1, 3), (1.5, 4), (2, 5), (2.5, 6), (3, 7)]
    assert fighter(sources=(Source("Haste", effects_of("Speed +3")),)).moves == (2, 6)


def test_R4_a_pull_shows_its_sum():
    assert tell(pulls.attack(fighter(form=Form.CRINOS, wounds=1), {}, False).sum) == "5 = Rage 4 + form 2 − 1 wound"
    assert tell(pulls.attack(fighter(), {}, False, Choices(at_most=2)).sum) == "2 = Rage 4, drawing fewer"


def test_P3_will_is_pulled_at_its_full_level_less_wounds():
    tired = fighter(will=5, will_left=1, wounds=2)
    assert pulls.trial(tired, Test(Trial.WILL)).size == 3
    assert pulls.trial(tired, Test(Trial.WILL), Choices(WillUse.IGNORE_WOUNDS)).size == 5
    assert pulls.trial(tired, Test(Trial.GNOSIS), Choices(WillUse.SURE_SUCCESS)).chance == 1


def test_P4_a_mirror_lowers_the_gauntlet():
    theurge = fighter(gnosis=4)
    city, mirrored = (pulls.trial(theurge, Test(Trial.SIDEWAYS, "City", 4, mirror)) for mirror in (False, True))
    assert (city.success, city.need, mirrored.need) == (Bead.SKILL, 4, 3)
    assert (city.chance, mirrored.chance) == (Fraction(5, 126), Fraction(45, 126))


def test_P5_a_profession_pulls_its_level_and_anything_else_one():
    tests = pulls.skill_tests([Skill("Law", 4)], ["Chess"])
    assert [(test.name, pulls.trial(fighter(), test).size) for test in tests] == [
        ("Law", 4),
        ("Law, related task", 1),
        ("Chess", 1),
    ]


def test_Z1_the_moon_sets_the_test_and_wounds_do_not():
    hurt = fighter(wounds=5)
    assert [pulls.frenzy(hurt, moon, TABLES, HouseRules()).size for moon in Moon] == [2, 3, 4, 5, 6]
    assert pulls.frenzy(hurt, Moon.FULL, TABLES, HouseRules()).chance == Fraction(1, 6)
    assert pulls.frenzy(fighter(frenzy_modifier=1), Moon.FULL, TABLES, HouseRules()).size == 3
    house = HouseRules(wounds_in_frenzy_test=True)
    assert [pulls.frenzy(hurt, moon, TABLES, house).size for moon in (Moon.FULL, Moon.NEW)] == [1, 1]


@pytest.mark.parametrize(
    ("day", "moon"),
    # An eclipse of the sun needs a new moon, and one of the moon a full moon.
    [((2024, 4, 8), "new"), ((2024, 4, 12), "crescent"), ((2024, 4, 15), "half"), ((2025, 3, 14), "full")],
)
def test_the_moon_is_suggested_from_the_date(day, moon):
    assert moon_at(calendar.timegm((*day, 18, 0, 0))) == moon
