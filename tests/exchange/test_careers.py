"""Status, totals and the designer's fields, in and out."""

import io
import zipfile
from pathlib import PurePath

import pytest
from python_calamine import CalamineWorkbook

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import awards, own_fields, status
from garou_desk.campaign.records import FieldKind, Life
from garou_desk.exchange import report
from garou_desk.exchange.export import blank_template
from garou_desk.exchange.reading import Verdict
from garou_desk.storage import library
from garou_desk.wording import tell
from tests.exchange.bench import Bench, lines, rows_of, text_of, workbook

FORMATS = pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])


def totals(bench, name):
    return bench.campaign.totals.get(bench.who(name).id, {})


def life(bench, name):
    return bench.campaign.life(bench.who(name).id)


def details(plan):
    return [detail for finding in plan.findings if finding.verdict is Verdict.CHANGE for detail in finding.details]


def fields(bench):
    return [(each.name, each.kind, each.secret) for each in bench.campaign.settings.own_fields]


def values(bench, name):
    campaign, who = bench.campaign, bench.who(name).id
    return [own_fields.value_of(campaign, who, each) for each in campaign.settings.own_fields]


def cells_of(bench, name):
    heading, *rows = rows_of(bench.exported().decode("utf-8-sig"))
    return next(dict(zip(heading, row, strict=True)) for row in rows if row[0] == name)


def test_only_a_changed_total_is_an_entry_in_the_ledger(bench):
    bench.take("Name,Glory,Honour,Wisdom,XP\nAda,3,2,1,0\n")
    before = bench.campaign
    plan = bench.take("Name,Glory,Honor,Wisdom,Experience\nAda,-2,2,,4\n", "march.csv")
    assert details(plan) == ["Glory: 3 → -2 (-5 in the ledger)", "Experience: 0 → 4 (+4 in the ledger)"]
    made = [each for key, each in bench.campaign.awards.items() if key not in before.awards]
    assert [(each.track, each.amount, each.game) for each in made] == [("Glory", -5, 1), ("Experience", 4, 1)]
    assert {each.reason for each in made} == {"Imported from march.csv"}
    assert totals(bench, "Ada") == {"Glory": -2, "Honor": 2, "Wisdom": 1, "Experience": 4}


def test_a_track_with_no_entry_is_blank(bench):
    bench.take("Name,Glory,Honor\nAda,-2,3\n")
    bench.desk.do(awards.award, [bench.who("Ada").id], "Honor", -3)
    hers = cells_of(bench, "Ada")
    assert [hers[key] for key in ("Status", "Glory", "Honor", "Wisdom")] == ["Active", "-2", "0", ""]
    assert not any(key.startswith("Field") for key in hers)


def test_a_total_may_pass_the_most_of_one_entry(bench):
    bench.take("Name,Field: Money (counter)\nAda,25000\n")
    assert values(bench, "Ada") == ["25000"]


@FORMATS
def test_the_played_sample_goes_round_and_a_second_import_changes_nothing(tmp_path, name):
    first, second = Bench(tmp_path, library.sample()), Bench(tmp_path)
    content = first.exported(name)
    second.take(content)
    assert first.campaign.awards
    for each in first.campaign.cast():
        assert life(second, each.name) is life(first, each.name)
        for track in ("Glory", "Honor", "Wisdom", "Experience"):
            assert totals(second, each.name).get(track, 0) == totals(first, each.name).get(track, 0)
    assert not first.plan(content).changes_anything
    assert not second.plan(content).changes_anything


def test_a_newcomer_who_arrives_dead_is_no_death_of_this_game(bench):
    bench.take("Name,Status\nAda, DECEASED \nBo,inactive\nCy,Alive\nDi,\n")
    assert [life(bench, name) for name in ("Ada", "Bo", "Cy", "Di")] == ["Dead", "Retired", "Active", "Active"]
    assert not bench.campaign.chronicle


def test_a_death_and_a_retirement_are_chronicled(bench):
    bench.take("Name\nAda\nBo\n")
    plan = bench.take("Name,Status\nAda,Dead\nBo,Retired\n")
    assert details(plan) == ["Status: Active → Dead", "Status: Active → Retired"]
    assert [tell(line.fact) for line in bench.campaign.chronicle] == ["Ada dies", "Bo is now Retired"]
    assert bench.campaign.chronicle[0].kind is Entry.DEATH
    assert (life(bench, "Ada"), life(bench, "Bo")) == (Life.DEAD, Life.RETIRED)


@pytest.mark.parametrize("word", ["Active", "Retired"])
def test_a_stale_sheet_raises_the_dead_only_with_a_warning(bench, word):
    bench.take("Name\nAda\n")
    bench.desk.do(status.kill, bench.who("Ada").id)
    assert not bench.plan("Name,Status\nAda,\n").changes_anything
    plan = bench.take(f"Name,Status,XP\nAda,{word},lots\n")
    assert lines(plan, Verdict.NOTE)[0] == "in.csv, row 2, column B: Ada would come back to life."
    assert report.summary(plan.findings) == "1 to change, 2 notes, 1 back from the dead"
    assert life(bench, "Ada") == word


def test_it_is_all_one_undo_step(bench):
    bench.take("Name\nAda\n")
    before = bench.campaign
    bench.take("Name,Status,Glory,Field: Favours (counter),Field: Motto\nAda,Dead,2,1,Onward\nBo,Dead,1,,\n")
    bench.desk.undo()
    assert bench.campaign == before


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Status\nAda,Married\n", "“Married” is not one of Active, Retired, Dead. This cell is left out."),
        ("Name,Experience\nAda,lots\n", "“lots” is not a whole number"),
        ("Name,XP\nAda,2\nAda,3\nAda,1\n", "Both are left out."),
        ("Name,Renown\nAda,7\n", "kept as Glory, Honor and Wisdom"),
        ("Name,Rage,Glory\nAda,1,\n,,7\n", "A row with no name"),
        ("Name,Rage,Status\nAda,1,\nTotal,1,all well\n", "a row of totals"),
        ("Name,Glory\nAda,\nTotal,7\n", "a row of totals"),
        ("Name,Field: Glory\nAda,2\n", "head the column just Glory"),
        ('Name,"Field: Debt (numbr, secret)"\nAda,2\n', "write text, number or counter"),
        (workbook(Cast=[["Name"], ["Ada"]], Dues=[["Player", "Status"], ["Jo", "Paid"]]), "No column is headed Name"),
    ],
    ids=range(10),
)
def test_what_the_first_release_passed_over_stops_no_import(bench, text, said):
    plan = bench.take(text)
    assert any(said in finding.text for finding in plan.findings)
    assert [each.name for each in bench.campaign.cast()] == ["Ada"]
    assert (life(bench, "Ada"), totals(bench, "Ada"), fields(bench)) == (Life.ACTIVE, {}, [])


@FORMATS
def test_fields_come_back_whole_in_a_new_campaign(tmp_path, name):
    first, second = Bench(tmp_path), Bench(tmp_path)
    first.take("Name,Rank\nAda,Cliath\n")
    made = [
        ("Rank", FieldKind.TEXT, True, "=1+1"),
        ("=Name (secret)", FieldKind.TEXT, False, "Two\nlines"),
        ("Debt, in all", FieldKind.NUMBER, True, "-2.5"),
        ("Badge", FieldKind.NUMBER, False, "007"),
        ("Status", FieldKind.COUNTER, True, "-3"),
        ("Unused", FieldKind.COUNTER, False, ""),
    ]
    for *terms, value in made:
        first.desk.do(own_fields.add_field, *terms)
        first.desk.do(own_fields.set_value, first.who("Ada").id, first.campaign.settings.own_fields[-1], value)
    second.take(first.exported(name))
    assert fields(second) == [each[:3] for each in made]
    assert values(second, "Ada") == [each[3] for each in made]
    assert (second.who("Ada").rank, life(second, "Ada")) == ("Cliath", Life.ACTIVE)
    assert second.exported() == first.exported()
    assert not first.plan(first.exported(name)).changes_anything


def test_a_workbook_holds_numbers_as_numbers_and_no_formula(bench):
    bench.take("Name,Field: Motto,Field: Debt (number)\nAda,=1+1,2.5\n")
    content = bench.exported("out.xlsx")
    sheet = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_name("Cast")
    assert sheet.to_python()[1][-2:] == ["=1+1", 2.5]
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")


def test_a_plain_heading_matches_a_field_unless_it_is_built_in(bench):
    bench.take("Name,Field: Debt (number),Field: Pack,Field: Motto,Field: Oaths (counter)\nAda,1.50,Mine,Onward,2\n")
    assert not bench.plan("Name,Debt,Oaths\nAda,1.5,\n").changes_anything
    plan = bench.take('Name,DEBT,Pack,motto,Oaths\nAda,"2,5",Ash,,3\n')
    assert values(bench, "Ada") == ["2.5", "Mine", "", "3"]
    assert bench.who("Ada").pack == "Ash"
    assert "Motto: “Onward” → blank" in details(plan)
    assert "head it “Field: Pack (text)”" in lines(plan, Verdict.NOTE)[0]


def test_a_field_named_like_a_column_of_cards_makes_no_sheet_of_cards(bench):
    bench.take("Name,Field: Group\n")
    bench.take("Name,Group\nAda,Elders\n")
    assert values(bench, "Ada") == ["Elders"]


def test_a_heading_never_makes_a_secret_field_public(bench):
    bench.take("Name,Field: Debt (secret number)\nAda,1\n")
    plan = bench.take('Name,"Field: Debt (text, public)"\nAda,lots\n')
    assert (fields(bench), values(bench, "Ada")) == ([("Debt", FieldKind.NUMBER, True)], ["1"])
    assert len(lines(plan, Verdict.NOTE)) == 2


@pytest.mark.parametrize(
    "heading", ["FIELD:Debt(Secret Number)", "Field：Debt （number, secret）", "Field: Debt [number; secret]"]
)
def test_a_field_is_secret_however_its_heading_is_typed(bench, heading):
    bench.take(text_of([["Name", heading], ["Ada", "１２"]]))
    assert (fields(bench), values(bench, "Ada")) == ([("Debt", FieldKind.NUMBER, True)], ["12"])


def test_a_heading_split_by_its_comma_is_a_problem(bench):
    assert "needs quotes" in bench.problems("Name,Field: Debt (number, secret),Rage\nAda,1,2\n")[0]


def test_fields_past_the_limit_are_left_out(bench):
    count = own_fields.MAX_FIELDS + 1
    plan = bench.take(text_of([["Name", *(f"Field: F{n}" for n in range(count))], ["Ada"]]))
    assert len(fields(bench)) == own_fields.MAX_FIELDS
    assert "at most" in lines(plan, Verdict.NOTE)[0]


def test_the_blank_spreadsheet_has_the_fields_and_can_make_them(bench, tmp_path):
    bench.take("Name,Field: Debt (secret counter)\n")
    other = Bench(tmp_path)
    other.take(blank_template(PurePath("blank.xlsx"), bench.campaign.settings.own_fields))
    assert fields(other) == [("Debt", FieldKind.COUNTER, True)]
