import datetime as dt

import pytest

from garou_desk.campaign.records import CardKind
from garou_desk.exchange.reading import Verdict
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Kind, Lasts, Pools, Skill
from garou_desk.storage import library
from tests.exchange.bench import CAST, lines, rows_of, text_of, workbook


def test_the_sample_cast(bench):
    plan = bench.take(CAST)
    ysolde = bench.who("Ysolde Ash-Walker")
    assert (ysolde.kind, ysolde.pack, ysolde.tribe) == (Kind.GAROU, "Ember Watch", "Black Fury")
    assert (ysolde.pools, ysolde.health.points, ysolde.mob_score) == (Pools(4, 2, 2), 24, 16)
    assert ysolde.skills == (Skill("Streetwise"), Skill("Drive"), Skill("Brawl", 2))
    assert (ysolde.notes, ysolde.description, ysolde.template) == ("Owes the Theurge a life", "", False)
    physical = ysolde.grids[Attribute.PHYSICAL]
    assert (physical.score(Move.AG, Move.DF), physical.score(Move.DF, Move.AG)) == (4, 5)
    assert bench.who("Night Porter").rage == 0
    assert [finding.verdict for finding in plan.findings] == [Verdict.ADD] * 3


def test_a_name_is_enough_and_the_report_names_the_template(bench):
    plan = bench.take("Name\nPorter, the Night\n")
    template = library.template(Kind.MORTAL)
    assert bench.who("Porter, the Night").grids == template.grids
    assert f"From the template “{template.name}”" in plan.findings[0].details[0]


def test_a_tribe_makes_a_garou(bench):
    bench.take("Name,Tribe\nAda,Fianna\nBo,\n")
    assert (bench.who("Ada").kind, bench.who("Bo").kind) == (Kind.GAROU, Kind.MORTAL)


@pytest.mark.parametrize("written", ["Brawl x2", "Brawl ×2", "Brawl X 2", "Brawl; brawl", '""Brawl"" x2'])
def test_ways_to_write_a_skill(bench, written):
    bench.take(f'Name,Skills\nAda,"{written}"\n')
    assert bench.who("Ada").skills == (Skill("Brawl", 2),)


@pytest.mark.parametrize("written", ["Law 3", "Law (3)", "Law: 3", "Law - 3", "Lawx3", "3x Law", "Law ●●●"])
def test_a_level_written_loosely_is_read_and_noted_once(bench, written):
    plan = bench.take(f"Name,Skills\nAda,{written}\nBo,{written}\nCy,{written}\n")
    assert bench.who("Cy").skills == (Skill("Law", 3),)
    (note,) = lines(plan, Verdict.NOTE)
    assert f"row 2, column B: “{written}” was read as Law x3" in note
    assert note.endswith("2 more below.")


def test_a_name_that_looks_like_a_level_survives_in_quotes(bench, cast_of):
    bench.take(text_of([["Name", "Skills"], ["Ada", '"Law 3", "3x Law", "Law ●●", Area 51']]))
    assert bench.who("Ada").skills == tuple(map(Skill, ("Law 3", "3x Law", "Law ●●", "Area 51")))
    assert cast_of(bench.exported()) == bench.exported()


def test_missing_score_columns_are_one_note(bench):
    (note,) = lines(bench.plan("Name,Mental AG vs AG\nAda,3\nBo,4\n"), Verdict.NOTE)
    assert "Ada's Mental card lacks" in note
    assert note.endswith("1 more below.")


def test_two_people_of_one_name_are_one_problem(bench):
    (problem,) = bench.problems("Name,Player,Rage,Gnosis\nBob,Al,1,1\nbob,Jo,2,3\n")
    assert "row 3, column B: bob's Player is “Jo” here" in problem
    assert "differ in 2 more cells" in problem


def test_a_breed_that_the_rules_do_not_know_is_noted(bench):
    (note,) = lines(bench.plan("Name,Breed\nAda,homid\nBo,Lupis\nCy,Metis\nDi,\n"), Verdict.NOTE)
    assert "row 3, column B: The breed “Lupis”" in note


def test_a_card_listed_under_the_wrong_kind_is_noted(bench):
    (note,) = lines(bench.plan("Name,Items\nAda,Klaive\nBo,Klaive; Rope\n"), Verdict.NOTE)
    assert "list it under Weapons" in note


def test_the_bead_rules_fields(bench):
    bench.take(
        "Name,Toughness,Professions,Hobbies,Free levels,Regenerates,Essence,Frenzy modifier,Weapons\n"
        'Ada,2,Melee x3,"Brawl, Cooking",1,yes,12,−1,knife\n'
    )
    ada = bench.who("Ada")
    assert (ada.toughness, ada.free_levels, ada.regenerates, ada.essence, ada.frenzy_modifier) == (2, 1, True, 12, -1)
    assert (ada.professions, ada.hobbies) == ((Skill("Melee", 3),), ("Brawl", "Cooking"))
    assert ada.cards == (bench.card("Knife").id,)


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("Rage", "4.5", "“4.5” is not a whole number from 0 to 99"),
        ("Health", '"1,000"', "“1,000” is not a whole number"),
        ("Rage", "#DIV/0!", "spreadsheet error #DIV/0!"),
        ("Pack", "#REF!", "spreadsheet error #REF!"),
        ("Pack", "x" * 201, "the most is 200"),
        ("Kind", "Vampire", "is not one of Garou"),
        ("Regenerates", "perhaps", "neither Yes nor No"),
        ("Armour", "2", "only names are listed here"),
        ("Physical AG vs AG", "-4", "belong only to the owner's RT"),
        ("Physical RT vs RT", "4", "has no score"),
        ("Physical AG vs TR", "3", "fixed zero (C4), but holds 3. Make it 0"),
        ("Bruised From", "12", "Wounded starts at 10"),
    ],
)
def test_a_bad_cell_is_named(bench, heading, cell, cause):
    (problem,) = bench.problems(f"Name,{heading}\n\nAda,{cell}\n")
    assert problem.startswith("in.csv, row 3, column B: ")
    assert cause in problem


def test_a_transposed_grid_is_said_to_be(bench):
    heading, *rows = rows_of(CAST)
    heading[16:] = ["Physical {3} vs {1}".format(*title.split()) for title in heading[16:]]
    problems = bench.problems(text_of([heading, rows[0]]))
    assert len(problems) == 4
    assert all("would be right transposed" in problem for problem in problems)


def test_an_extraordinary_card_may_fill_a_fixed_zero(bench):
    plan = bench.take("Name,Mental AG vs TR,Extraordinary\nAda,3,Mental\n")
    assert bench.who("Ada").grids[Attribute.MENTAL].score(Move.AG, Move.TR) == 3
    assert "Mental card lacks AG vs AG" in lines(plan, Verdict.NOTE)[0]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Name,Rage\n,4\n", "row 2, column A: This row has no name"),
        ("Name,Skills\nAda,Brawl,Drive\n", "row 2, column C: This row has more cells"),
        ("Name,Rage,Rage\nAda,1,2\n", "row 2, column C: Rage: Two columns"),
        ("Name,Rage\nAda,1\nADA,2\n", "row 3, column B: ADA's Rage is “2” here, but “1” at in.csv, row 2, column B"),
        ("Who,Rage,Gnosis\nAda,1,2\n", "row 1: No column is headed Name"),
        ("Name,Cost,Uses\nHowl,1 Rage,2\n", "row 2, column A: This card needs a Kind"),
        ("Name,Kind,Cost\nHowl,Power,2\n", "row 2, column C: Cost: “2” is not a cost"),
    ],
)
def test_a_bad_row_is_named(bench, text, problem):
    assert problem in bench.problems(text)[0]


def test_a_repeated_row_makes_no_duplicate(bench):
    plan = bench.take("Name,Rage\nAda,1\nAda,1\n")
    assert len(bench.campaign.characters) == 1
    assert "read as one" in lines(plan, Verdict.NOTE)[0]


def test_unknown_columns_are_reported_and_can_be_mapped(bench):
    text = "Nom,Clan,Shoe size\nAda,Fianna,38\n"
    assert [column.doubtful for column in bench.plan(text).outline.tables[0].columns] == [True] * 3
    plan = bench.take(text, choices=bench.mapped(text, {"Nom": "name", "Clan": "tribe"}))
    assert bench.who("Ada").tribe == "Fianna"
    assert lines(plan, Verdict.SKIP) == ["in.csv, row 1, column C: The unknown column “Shoe size”, which holds “38”."]


def test_cards_one_to_a_row(bench):
    bench.take(
        "Name,Type,Text,Cost,Uses,Lasts,Attribute,AG,DF,TR,BP,RT,Bonus DF vs AG,Needs hands,Damage,Silver\n"
        "Howl,power,Loud.,1 Rage and Gnosis 2,3,fight,Social,+2,,,,,-1,,,\n"
        "Torch,Item,,,,,,,,1,,,,x,,\n"
        "Spear,Weapon,,,,,,,,,,,,,2,TRUE\n"
    )
    howl, torch, spear = map(bench.card, ("Howl", "Torch", "Spear"))
    assert (howl.kind, howl.text, howl.cost) == (CardKind.POWER, "Loud.", Pools(1, 2))
    assert (howl.uses, howl.lasts, howl.attribute) == (3, Lasts.FIGHT, Attribute.SOCIAL)
    assert (howl.bonus.column(Move.AG), howl.bonus.score(Move.DF, Move.AG)) == (2, -1)
    assert (torch.bonus.column(Move.TR), torch.bonus.score(Move.TR, Move.DF), torch.needs_hands) == (1, 0, True)
    assert (spear.bonus, [(each.what, each.by) for each in spear.effects]) == (None, [("damage", 2), ("silver", 1)])
    assert not bench.campaign.characters


def test_a_sheet_or_a_heading_can_give_the_kind_of_card(bench):
    cast = [["Name", "Powers"], ["Ada", "Howl"], [], ["Arms"], ["Weapon", "Damage"], ["Spear", 2]]
    bench.take(workbook(Cast=cast, Powers=[["Name", "Text"], ["Howl", "Loud."]], Plot=[["The weir runs black."]]))
    assert [(card.kind, card.text) for card in bench.campaign.held(bench.who("Ada").id)] == [(CardKind.POWER, "Loud.")]
    assert bench.card("Spear").kind is CardKind.WEAPON
    assert len(bench.campaign.characters) == 1


def test_a_date_in_a_workbook_is_named_as_the_cause(bench):
    (problem,) = bench.problems(workbook(Cast=[["Name", "Rank"], ["Ada", dt.date(2025, 1, 2)]]), "in.xlsx")
    assert "in.xlsx, sheet Cast, row 2, column B: Rank: The spreadsheet has turned this into a date" in problem
