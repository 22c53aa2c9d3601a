import datetime as dt

import pytest

from garou_desk.exchange.reading import Verdict
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute
from garou_desk.rules.cards.health import Health
from garou_desk.rules.moves import Move
from tests.exchange.bench import CARDS, CAST, lines, rows_of, text_of, workbook

ROWS = rows_of(CARDS)
PORTER = ROWS[:9]


def test_the_sample_cards(bench):
    plan = bench.take(CARDS)
    assert bench.who("Night Porter").grids[Attribute.PHYSICAL] == AVERAGE_HUMAN
    ysolde = bench.who("Ysolde Ash-Walker")
    mob = ysolde.grids[Attribute.MOB]
    assert (mob.score(Move.AG, Move.BP), mob.score(Move.BP, Move.DF), mob.score(Move.RT, Move.AG)) == (8, 5, 5)
    assert ysolde.grids[Attribute.SOCIAL].score(Move.TR, Move.AG) == 6
    assert ysolde.health == Health(24)
    assert [finding.verdict for finding in plan.findings] == [Verdict.ADD] * 2


@pytest.mark.parametrize(
    "text",
    [
        CARDS.replace("(", "").replace(")", ""),
        CARDS.replace("(", "-").replace(")", ""),
        CARDS.replace("(", "−").replace(")", ".0"),
        CARDS.replace("Walker,Mob", "Walker · Mob,").replace("Walker,Social", "Walker's Social card,"),
        CARDS.replace("Walker,Mob,,,,", "Walker\nMOB · HOMID\n,,,YOU").replace(",AG,DF", "THEY,AG,DF"),
        CARDS.replace(",,,,,\n", ""),
        text_of([[], [], *(["", "", *row] for row in ROWS)]),
        text_of(row[::-1] for row in ROWS),
        text_of(a + b + c for a, b, c in zip(ROWS[:9], ROWS[10:19], [*ROWS[20:], []], strict=True)),
    ],
    ids=["plain", "minus", "true minus", "one title", "two titles", "no gaps", "offset", "mirrored", "side by side"],
)
def test_other_ways_to_lay_them_out(cast_of, text):
    assert cast_of(text) == cast_of(CARDS)


def test_cards_and_a_table_in_one_workbook_describe_the_same_characters(cast_of):
    assert cast_of(workbook(Cards=ROWS, Cast=rows_of(CAST))) == cast_of(CAST, CARDS)


@pytest.mark.parametrize(
    ("bruised", "wounded"),
    [
        (dt.date(2025, 5, 9), dt.date(2025, 10, 14)),
        (dt.date(2025, 9, 5), dt.date(2014, 10, 1)),
        ("9-May", "14-Oct"),
        ("05-Sep", "Oct-14"),
        ("5/9/2025", "2025-10-14"),
        (45786, 45944),
    ],
)
def test_ranges_that_became_dates_are_recovered(bench, bruised, wounded):
    damage = ["Damage Taken", "0-4", bruised, wounded, "15-29", 30]
    plan = bench.take(workbook(Cards=[*PORTER[:8], damage]))
    assert bench.who("Night Porter").health == Health(30, (5, 10, 15))
    assert "row 9, column C: A spreadsheet turned" in lines(plan, Verdict.NOTE)[0]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("5-9", "3-Mar", "row 9, column C: Night Porter, Bruised: “3-Mar” is a range that a spreadsheet turned into"),
        ("10-14", "11-14", "row 9, column D: Night Porter, Wounded: “11-14” is not a range that starts at 10"),
        ("15-19", "15-18", "row 9, column E: Night Porter, Mauled: “15-18” is not a range that starts at 15 and ends"),
        ("Mauled,", "Hurt,", "row 8, column A: Night Porter's health levels lack Mauled"),
        ("AG,5,5,7,0", "AG,5,5,7,2", "row 3, column E: Night Porter, Physical BP vs AG: this is a fixed zero"),
        ("AG,5,5,7,0", "AG,5,,7,0", "row 3, column C: Night Porter, Physical DF vs AG: The score is missing"),
        ("Physical", "", "row 2, column B: This card has no attribute"),
        ("Physical", "Physical · Crinos", "has the bonuses of Crinos"),
        ("\nTR,", "\nXX,", "has no row labelled TR"),
    ],
)
def test_a_bad_card_is_named(bench, old, new, problem):
    (found,) = bench.problems(text_of(PORTER).replace(old, new))
    assert problem in found


def test_a_transposed_card_is_said_to_be(bench):
    problems = bench.problems(text_of([PORTER[0], *zip(*PORTER[1:7], strict=True)]))
    assert sum("would be right transposed" in problem for problem in problems) == 4


def test_a_title_can_mark_a_card_extraordinary(bench):
    bench.take(text_of(PORTER).replace("Physical", "Physical (extraordinary)").replace("AG,5,5,7,0", "AG,5,5,7,2"))
    assert bench.who("Night Porter").grids[Attribute.PHYSICAL].score(Move.BP, Move.AG) == 2


def test_two_cards_that_disagree_on_health_are_both_named(bench):
    problems = bench.problems(CARDS.replace("Ysolde Ash-Walker", "Night Porter"))
    assert "row 19, column F: Night Porter's Health is “24” here, but “20” at in.csv, row 9, column F" in problems[-1]


def test_cells_outside_any_card_are_reported(bench):
    plan = bench.take(CARDS + "Checked on Tuesday\n")
    assert lines(plan, Verdict.SKIP) == ["in.csv, row 29, column A: “Checked on Tuesday” is not part of a card."]
