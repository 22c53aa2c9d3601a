import pytest
from attrs import evolve
from scipy.stats import binomtest

from garou_desk.lab import cast
from garou_desk.lab.beads import Bout, Style
from garou_desk.lab.chains import End
from garou_desk.lab.groups import Aim, Estimate, Plan, Rules, Team, simulate
from garou_desk.lab.matchup import matchup
from garou_desk.lab.work import TooLarge
from garou_desk.rules.errors import Refusal
from garou_desk.rules.traits import Form, Kind, Temperament
from tests.lab.casts import HARMLESS, armed, campaign_of, fighter, near, person

CAMPAIGN = campaign_of(
    person("Wolf", kind=Kind.GAROU, rage=5),
    person("Brute", kind=Kind.CREATURE, rage=8, toughness=2),
    person("Dummy", HARMLESS),
    person("Blank", None),
)
WOLF, BRUTE = Team(("wolf",), Form.CRINOS), Team(("brute",))


def test_a_simulated_duel_agrees_with_the_exact_one():
    report = simulate(CAMPAIGN, Plan(Rules.DUEL, (WOLF, BRUTE)))
    exact = matchup(*(fighter(CAMPAIGN, who, cast.Setup(Form.CRINOS)) for who in ("wolf", "brute"))).prospects
    assert all(near(report.ends[end].count, 1000, exact.ends[end]) for end in End)
    assert report.losses[0].count == report.ends[End.LOSS].count + report.ends[End.BOTH].count


def test_a_simulated_bead_fight_agrees_with_the_exact_one_until_frenzy_is_allowed():
    plan = Plan(Rules.BEADS, (WOLF, BRUTE), frenzy=False, fights=500)
    report = simulate(CAMPAIGN, plan)
    pair = tuple(armed(CAMPAIGN, who, Form.CRINOS) for who in ("wolf", "brute"))
    exact = Bout(Style.NORMAL, CAMPAIGN.settings).prospects(pair)
    assert all(near(report.ends[end].count, 500, exact.ends[end]) for end in End)
    always = evolve(CAMPAIGN.characters["wolf"], frenzy_modifier=-9)
    wild = simulate(campaign_of(always, CAMPAIGN.characters["brute"]), evolve(plan, frenzy=True))
    assert wild.ends[End.WIN].share > report.ends[End.WIN].share + 0.05


@pytest.mark.parametrize("rules", Rules)
def test_numbers_tell_and_a_seed_repeats(rules):
    plan = Plan(rules, (Team(("brute",) * 3, aim=Aim.WEAKEST), Team(("brute",) * 2)), fights=60)
    report = simulate(CAMPAIGN, plan)
    assert report.ends[End.WIN].share > 0.7
    assert sum(each.count for each in report.ends.values()) == 60
    assert report == simulate(CAMPAIGN, plan)


def test_another_seed_gives_other_fights():
    plans = [Plan(Rules.MOB, (WOLF, BRUTE), fights=50, seed=seed) for seed in range(3)]
    assert len({simulate(CAMPAIGN, plan).ends[End.WIN] for plan in plans}) > 1


def test_a_side_that_flees_loses_the_fight_but_nobody():
    report = simulate(CAMPAIGN, Plan(Rules.MOB, (evolve(BRUTE, temperament=Temperament.COWARDLY), WOLF), fights=100))
    assert report.ends[End.LOSS].count > report.losses[0].count


def test_a_fight_without_end_is_cut_short():
    report = simulate(CAMPAIGN, Plan(Rules.MOB, (Team(("dummy",)),) * 2, fights=3))
    assert report.ends[End.NEVER].count == 3


def test_skipping_and_limits():
    report = simulate(CAMPAIGN, Plan(Rules.MOB, (Team(("blank", "wolf")), BRUTE), fights=1))
    assert report.skipped == (("Blank", "no Mob card"),)
    with pytest.raises(Refusal, match="needs someone with a Physical card"):
        simulate(CAMPAIGN, Plan(Rules.DUEL, (Team(("blank",)), BRUTE)))
    with pytest.raises(TooLarge, match="up to 20 a side"):
        simulate(CAMPAIGN, Plan(Rules.BEADS, (Team(("wolf",) * 21), BRUTE)))


@pytest.mark.parametrize("count", [0, 3, 710, 1000])
def test_the_margin_reaches_the_far_end_of_wilsons_interval(count):
    low, high = binomtest(count, 1000).proportion_ci(method="wilson")
    assert Estimate(count, 1000).margin == pytest.approx(max(high - count / 1000, count / 1000 - low), rel=1e-3)
