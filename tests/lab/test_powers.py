"""The Lab counts effects: exactly, or by simulation that agrees with Play; and it names what it leaves out."""

import json

import pytest
from attrs import evolve

from garou_desk import cli
from garou_desk.campaign.fights import Encounter, Entrant, NewFoe
from garou_desk.campaign.play import lifecycle, table
from garou_desk.campaign.records import CardKind, Status
from garou_desk.lab import cast, groups, powers, tactics, words
from garou_desk.lab.beads import Bout, Style
from garou_desk.lab.cast import Kit, Setup
from garou_desk.lab.chains import End
from garou_desk.lab.danger import Forecast, Grade
from garou_desk.lab.duel import Duellist
from garou_desk.lab.kits import Omission, Why
from garou_desk.lab.matchup import matchup
from garou_desk.lab.work import TooLarge
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Form, Kind, Lasts, Pools, Temperament
from garou_desk.storage.store import create_campaign
from tests.lab import oracles
from tests.lab.casts import near
from tests.table import Table, bonus, campaign_of, card, garou, person

ALL = Setup(kit=Kit.ALL)
RAGE, GNOSIS = Pools(rage=1), Pools(gnosis=1)
SMALL = Health(8)


def blows(rule):
    """The average human's card, with each blow that scores changed by hand."""

    def cell(you, they):
        score = AVERAGE_HUMAN.score(you, they)
        return max(0, rule(score, you, they)) if score else 0

    return Grid.of(cell)


def same(score, you, they):
    return score


@pytest.mark.parametrize(
    ("hers", "his", "she_deals", "he_deals"),
    [
        ("Damage +2", "Toughness +3", lambda score, *_: score - 1, same),
        ("Pierces", "Toughness +3", same, same),
        ("Silver", "Toughness +3", same, same),
        ("Toughness +2", "Silver", same, lambda score, *_: score - 2),
        ("Damage +2 against Garou", "Damage +2 against Garou", lambda score, *_: score + 2, same),
        ("Damage +1 with AG", "Toughness +2 with DF", lambda s, me, he: s + (me == "AG") - 2 * (he == "DF"), same),
        ("TR +2 against Garou", "AG +3 in Crinos", lambda score, me, _: score + 2 * (me == "TR"), same),
    ],
)
def test_what_only_changes_a_blow_is_exact(hers, his, she_deals, he_deals):
    campaign = campaign_of(
        person("A", health=SMALL, cards=("Hers",)),
        garou("B", health=SMALL, cards=("His",)),
        card("Hers", CardKind.ARMOUR, hers),
        card("His", effects=his, lasts=Lasts.FIGHT, cost=RAGE),
    )
    lineup = cast.lineup(campaign, ALL)
    expected = oracles.duel_table(Duellist(blows(she_deals), 8), Duellist(blows(he_deals), 8))[-1, -1]
    assert not powers.play_out(campaign, lineup)[0].reports
    assert cast.balance(lineup.fighters)[0, 1] == pytest.approx(expected, abs=1e-6)
    assert matchup(*lineup.fighters).score == pytest.approx(expected, abs=1e-6)


def test_a_simulation_agrees_with_the_exact_odds_where_there_are_both():
    vest, edge = card("Vest", CardKind.ARMOUR, "Toughness +1"), card("Edge", CardKind.WEAPON, "Damage +2")
    campaign = campaign_of(person("A", rage=4, cards=("Vest",)), person("B", rage=3, cards=("Edge",)), vest, edge)
    lineup = cast.lineup(campaign, ALL)
    found, exact = groups.one_on_one(campaign, lineup.loadouts, None, 1000), matchup(*lineup.fighters).prospects
    assert all(near(found.ends[end].count, 1000, exact.ends[end]) for end in End)
    pair = [cast.bead_loadout(campaign, who, Form.HOMID, gifts=True) for who in "AB"]
    exact = Bout(Style.SLOW, campaign.settings).prospects(tuple(cast.bead_duellist(campaign, each) for each in pair))
    found = groups.one_on_one(campaign, pair, Style.SLOW, 100)
    assert all(near(found.ends[end].count, 100, exact.ends[end]) for end in End)


POWERS = [
    card("Power", effects="Damage +3", cost=RAGE + GNOSIS, instant=True),
    card("Power", effects="Toughness +2", cost=GNOSIS, rounds=3, uses=1),
    card("Power", effects="Health +5", cost=GNOSIS, instant=True),
    card("Power", effects="target Health +5", uses=2),
    card("Power", effects="target stunned for 2 rounds", uses=1),
    card("Power", effects="target Damage -2 for 3 rounds; target Health -1", cost=GNOSIS, instant=True),
    card("Power", effects="Regeneration +2", lasts=Lasts.ALWAYS),
    card("Power", effects="on a hit, target Health -1; on a hit, Health +1", lasts=Lasts.ALWAYS),
    card("Power", effects="Free levels +2; Toughness +1", instant=True, rounds=2, cost=GNOSIS),
    card("Power", CardKind.WEAPON, "Damage +3", uses=2),
]


@pytest.mark.parametrize("style", ["duel", "bead fight"])
@pytest.mark.parametrize("power", POWERS)
def test_a_fight_without_luck_goes_as_it_does_in_play(style, power):
    """Every move deals 3, and every bead is Fire."""
    flat = {"grids": {Attribute.PHYSICAL: Grid.of(lambda *_: 3, extraordinary=True)}, "kind": Kind.SPIRIT, "rage": 3}
    no_skill = card("Sure", effects="Skill beads -9", lasts=Lasts.ALWAYS)
    sides = tuple((Entrant(who, temperament=Temperament.RANDOM),) for who in "AB")
    for hers, his in (14, 30), (30, 22):
        desk = Table(
            person("A", health=Health(hers), essence=hers, gnosis=2, cards=("Power", "Sure"), player="Pat", **flat),
            person("B", health=Health(his), essence=his, cards=("Sure",), **flat),
            power,
            no_skill,
        )
        desk.world.tactician = lambda: tactics
        forecast = Forecast(desk.campaign, Encounter(style=style, sides=sides)).refined()
        desk.key = desk.do(lifecycle.start, Encounter(style=style, sides=sides))
        while not (desk.status("A").dead or desk.status("B").dead):
            desk.play(table.resolve)
        assert forecast.report.length.short == forecast.report.length.long == desk.fight.round - 1
        assert forecast.deaths.share == desk.status("A").dead


def score_with(power, **sheet):
    campaign = campaign_of(garou("A", cards=("Power",), **sheet), garou("B"), power)
    return groups.one_on_one(campaign, cast.lineup(campaign, ALL).loadouts, None, 2000).score.share


@pytest.mark.parametrize("legacy", [False, True])
def test_a_deeper_pool_makes_a_power_worth_more(legacy):
    power = card("Power", bonus=bonus(AG=2, DF=2, TR=2, BP=2), cost=RAGE, legacy=legacy)
    none, one, many = (score_with(power, rage=rage) for rage in (0, 1, 9))
    assert 0.46 < none < one - 0.03 < many - 0.15


def test_a_power_that_needs_a_challenge_sometimes_fails():
    power = card("Power", effects="target Health -4", uses=2)
    assert 0.53 < score_with(evolve(power, challenge=Attribute.MENTAL)) < score_with(power) - 0.05


def test_all_that_is_left_out_is_named():
    held = [
        card("Dear", effects="Damage +9", cost=Pools(rage=9)),
        card("Eyes", CardKind.ITEM, "Senses +1; Damage +1"),
        card("Key", CardKind.ITEM, text="Opens the gate."),
        card("Legs", bonus=bonus(RT=3), cost=RAGE),
        card("Wit", bonus=bonus(AG=3), attribute=Attribute.SOCIAL),
    ]
    campaign = campaign_of(garou("A", health=SMALL, cards=tuple(each.id for each in held)), *held)

    def told(kit):
        return words.left_out(powers.play_out(campaign, cast.lineup(campaign, Setup(kit=kit)))[0].left_out)

    assert told(Kit.NONE) == "Left out: Dear, Eyes and Legs (outside the chosen kit)."
    assert told(Kit.ALL) == (
        "Left out: Dear (too costly, used up or not attuned); Legs (never used by these tactics); "
        "“Senses” on Eyes (no part in these odds); Key (only words)."
    )


def test_a_card_is_named_once_for_all_its_effects_that_are_left_out():
    found = [
        Omission(Why.NO_PART, *each) for each in (("Mist", "Hide"), ("Mist", "Goes into hiding"), ("Eel", "Senses"))
    ]
    told = "Left out: “Senses” on Eel and “Goes into hiding, Hide” on Mist (no part in these odds)."
    assert words.left_out(found, 2) == told


def test_a_margin_in_words():
    assert [words.within(each) for each in (0.003, 0.031)] == ["to within 1 point", "to within 3 points"]


def test_a_challenge_counts_bonuses_to_tests_and_what_she_can_pay_for():
    held = [
        card("Breed", effects="Social tests +1; Free retest", lasts=Lasts.ALWAYS),
        *(card(name, bonus=bonus(AG=2), attribute=Attribute.SOCIAL, cost=Pools(rage=3)) for name in ("Roar", "Stare")),
    ]
    campaign = campaign_of(garou("A", cards=tuple(each.id for each in held)), *held)
    scores, omitted = cast.challenger(campaign, "A", ALL, Attribute.SOCIAL)
    assert scores.score(Move.AG, Move.AG) == AVERAGE_HUMAN.score(Move.AG, Move.AG) + 3
    assert {(each.card, each.effect) for each in omitted} == {("Stare", ""), ("Breed", "Free retest")}


def test_balance_takes_a_kit(tmp_path, capsys):
    path = tmp_path / "game.json"
    cards = card("Vest", CardKind.ARMOUR, "Toughness +1"), card("Mend", effects="Regeneration +1", lasts=Lasts.ALWAYS)
    everyone = (person(name, health=SMALL, cards=held) for name, held in (("A", ("Vest", "Mend")), ("B", ())))
    create_campaign(path, campaign_of(*everyone, *cards))

    def run(*flags):
        assert cli.main(["balance", str(path), *flags]) == 0
        return capsys.readouterr()

    bare, items, everything = (json.loads(run("--json", "--kit", kit).out) for kit in ("none", "items", "all"))
    assert json.loads(run("--json").out) == bare == {"names": ["A", "B"], "score": [[0.5, 0.5], [0.5, 0.5]]}
    assert 0.55 < items["score"][0][1] < everything["score"][0][1] == pytest.approx(1 - everything["score"][1][0])
    assert items["margin"][0][1] == 0 < everything["margin"][0][1] < 0.02
    assert items["left_out"] == [{"card": "Mend", "effect": None, "why": "outside the chosen kit"}]
    assert "Mend and Vest (outside the chosen kit)" in run().err
    assert "1 of 1 duels, 4,000 times each" in run("--kit", "all").out


def test_too_many_duels_to_simulate_are_refused():
    mend = card("Mend", effects="Regeneration +1", lasts=Lasts.ALWAYS)
    campaign = campaign_of(*(person(f"P{number}", cards=("Mend",)) for number in range(70)), mend)
    with pytest.raises(TooLarge, match="up to 2,000 duels"):
        powers.play_out(campaign, cast.lineup(campaign, ALL))


def forecast(campaign, *foes, style="duel", crinos=False):
    found = Forecast(campaign, Encounter(style=style, sides=(foes, (Entrant("A"),))), crinos)
    while (danger := found.refined()).deaths.fights < 80:
        assert danger.rough
    return danger


def test_danger_is_told_for_the_players_as_they_stand():
    rat, her = Entrant("", 1, foe=NewFoe(name="Rat", health=2)), person("A", player="Pat")
    fresh, hurt = (forecast(campaign_of(her, Status(id="A", damage=damage)), rat) for damage in (0, 18))
    assert (fresh.side, fresh.grade, hurt.grade) == (1, Grade.EASY, Grade.DEADLY)
    assert fresh.wins.share > 0.9
    assert hurt.deaths.share > 0.5


def test_a_garou_falls_under_the_card_rules_but_dies_under_the_bead_rules():
    campaign, ogres = campaign_of(garou("A", player="Pat")), Entrant("", 3, foe=NewFoe(name="Ogre", rage=8))
    for style in "duel", "mob":
        danger = forecast(campaign, ogres, style=style)
        assert (danger.grade, danger.deaths.count) == (Grade.OVERWHELMING, 0)
        assert danger.falls.share > 0.9
    assert forecast(campaign, ogres, style="bead fight").grade is Grade.DEADLY
