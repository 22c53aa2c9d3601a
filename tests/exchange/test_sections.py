from attrs import evolve

from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.writings import Section
from garou_desk.exchange.choices import NEW_SECTION
from garou_desk.exchange.reading import Verdict
from tests.exchange.bench import Bench, lines, rows_of, workbook

OLD = "2 * 3 * 4 {name}"


def written(bench, name):
    return [(section.heading, section.text) for section in bench.who(name).sections]


def cast_of(tmp_path, **headings):
    people = (
        Character(id=name, name=name, sections=tuple(Section(each, f"{name}'s {each}") for each in hers.split()))
        for name, hers in headings.items()
    )
    return Bench(tmp_path, Campaign(characters={each.id: each for each in people}))


def test_sections_come_in_the_order_of_their_columns(bench):
    plan = bench.take('Name,Sheet: History,sheet:Goals\nAsh,"Born\n**twice**",Win\nBo,,Lose\n')
    assert written(bench, "Ash") == [("History", "Born\n**twice**"), ("Goals", "Win")]
    assert written(bench, "Bo") == [("Goals", "Lose")]
    assert all(column.meaning for column in plan.outline.tables[0].columns)


def test_a_blank_removes_a_section_and_a_missing_column_keeps_it(bench):
    bench.take("Name,Sheet: History,Sheet: Goals,Sheet: Costume\nAsh,a,b,c\n")
    plan = bench.take("Name,Sheet: HISTORY,Sheet: Friends,Sheet: Costume\nAsh,new,d,\n")
    assert written(bench, "Ash") == [("History", "new"), ("Goals", "b"), ("Friends", "d")]
    assert "Sheet: Costume: “c” → blank" in plan.findings[0].details


def test_moving_a_column_moves_the_section(bench):
    bench.take("Name,Sheet: History,Sheet: Goals\nAsh,a,b\n")
    moved = "Name,Sheet: Goals,Sheet: Costume,Sheet: History\nAsh,b,c,a\n"
    bench.take(moved)
    assert written(bench, "Ash") == [("Goals", "b"), ("Costume", "c"), ("History", "a")]
    assert not bench.plan(moved).changes_anything


def test_an_export_keeps_everyones_order_and_a_repeated_heading(tmp_path):
    first = cast_of(tmp_path, Ash="Goals", Bo="History", Cy="History Goals Goals")
    assert rows_of(first.exported().decode())[0][-3:] == ["Sheet: History", "Sheet: Goals", "Sheet: Goals"]
    for name in ("out.csv", "out.xlsx"):
        second = Bench(tmp_path, Campaign())
        second.take(first.exported(name), name)
        assert [each.sections for each in second.campaign.cast()] == [each.sections for each in first.campaign.cast()]


def test_an_export_changes_nothing_though_their_orders_differ(tmp_path):
    bench = cast_of(tmp_path, Ash="History Goals", Bo="Goals History")
    assert not bench.plan(bench.exported()).changes_anything


def test_sections_may_be_on_a_sheet_of_their_own_or_under_any_heading(bench):
    book = workbook(Cast=[["Name", "Sheet: Goals"], ["Ash", "b"]], More=[["Name", "Sheet: History"], ["Ash", "a"]])
    bench.take(book, "in.xlsx")
    bench.take("Name,Costume\nAsh,c\n", choices=bench.mapped("Name,Costume\nAsh,c\n", {"Costume": NEW_SECTION}))
    assert written(bench, "Ash") == [("Goals", "b"), ("History", "a"), ("Costume", "c")]


def test_a_section_that_is_too_long_is_a_note(bench):
    plan = bench.take(f"Name,Sheet: History\nAsh,{'x' * 20_001}\n")
    assert "Sheet: History" in lines(plan, Verdict.NOTE)[0]
    assert written(bench, "Ash") == []


def test_a_public_face_goes_round(bench, tmp_path):
    bench.take("Name,Kind,Public name,Public text\nKlaive,Weapon,A knife,It *shines*.\n")
    second = Bench(tmp_path, Campaign())
    second.take(bench.exported("out.xlsx"), "out.xlsx")
    assert (second.card("Klaive").public_name, second.card("Klaive").public_text) == ("A knife", "It *shines*.")


def test_old_text_stays_literal_until_it_is_changed(tmp_path):
    ash = Character(id="ash", name="Ash", description=OLD, literal=True)
    staff = Card(id="staff", name="Staff", kind=CardKind.ITEM, text=OLD, literal=True)
    bench = Bench(tmp_path, Campaign(characters={"ash": ash}, cards={"staff": staff}))
    assert OLD in rows_of(bench.exported().decode())[1]
    assert not bench.plan(bench.exported("out.xlsx"), "out.xlsx").changes_anything
    bench.take(f"Name,Rage,Description\nAsh,3,{OLD}\n")
    assert bench.who("Ash") == evolve(ash, rage=3)
    bench.take("Name,Rage,Description\nAsh,3,**New**\n")
    bench.take("Name,Kind,Text\nStaff,Item,**New**\n")
    assert (bench.who("Ash").literal, bench.card("Staff").literal) == (False, False)
