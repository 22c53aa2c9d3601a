"""What the author could not see, heading rows, and passwords."""

import io

import pytest
import xlsxwriter

from garou_desk.cli import main
from garou_desk.exchange.choices import Choices
from garou_desk.exchange.reading import Verdict
from garou_desk.rules.errors import Refusal
from tests.exchange.bench import CARDS, lines, rows_of, workbook
from tests.exchange.test_sources import WORKBOOKS, rezipped

ROWS = [
    ["Name", "Kind", "Rage", "Description"],
    [],
    ["Alder", "Garou", 3, "Draft text"],
    [],
    ["Birch", "Garou", 2],
    ["Cut", "Garou", 9],
    ["Folded", "Garou", 8],
]
OLD = [["Name", "Kind"], ["Elder", "Garou"]]
ODS = (WORKBOOKS / "merged.ods").read_bytes()


def xlsx(dragged_shut=False):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        cast, old = book.add_worksheet("Cast"), book.add_worksheet("Last year")
        for sheet, rows in ((cast, ROWS), (old, OLD)):
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        cast.merge_range("A2:D2", "Ford")
        cast.write("A4", "Weir", book.add_format({"bold": True}))
        cast.set_row(6, None, None, {"level": 1, "hidden": True})
        if dragged_shut:
            cast.set_row(5, 0.75)
            cast.set_column_pixels("D:D", 1)
            old.very_hidden()
        else:
            cast.set_row(5, None, None, {"hidden": True})
            cast.set_column("D:XFD", None, None, {"hidden": True})
            old.hide()
    return content.getvalue()


def ods():
    def row(values, of_row="", of_cell=""):
        cells = (f'<table:table-cell office:value-type="string" {of_cell}><text:p>{each}</text:p>' for each in values)
        return f"<table:table-row {of_row}>{'</table:table-cell>'.join(cells)}</table:table-cell></table:table-row>"

    styles = (
        '<style:style style:name="gone" style:family="table"><style:table-properties table:display="false"/>'
        '</style:style><style:style style:name="strong" style:family="table-cell">'
        '<style:text-properties fo:font-weight="bold"/></style:style></office:automatic-styles>'
    )
    tables = (
        '<table:table table:name="Cast"><table:table-column table:number-columns-repeated="3"/>',
        '<table:table-column table:visibility="collapse" table:number-columns-repeated="16381"/>',
        row(ROWS[0]),
        row(["Ford"], of_cell='table:number-columns-spanned="4"'),
        row(ROWS[2]),
        row(["Weir"], of_cell='table:style-name="strong"'),
        row(ROWS[4]),
        row(ROWS[5], 'table:visibility="filter"'),
        f'<table:table-row-group table:display="false">{row(ROWS[6])}</table:table-row-group></table:table>',
        '<table:table table:name="Last year" table:style-name="gone">',
        *map(row, OLD),
        "</table:table></office:spreadsheet></office:body></office:document-content>",
    )

    def change(xml):
        start = xml.decode().partition("<table:table ")[0].replace("</office:automatic-styles>", styles)
        return (start + "".join(tables)).encode()

    return rezipped(ODS, "content.xml", change)


BOOKS = {"xlsx": xlsx(), "dragged shut": xlsx(True), "xls": (WORKBOOKS / "hidden.xls").read_bytes(), "ods": ods()}


def names(bench):
    return [character.name for character in bench.campaign.cast()]


@pytest.mark.parametrize("book", BOOKS)
def test_what_is_hidden_is_left_out_and_listed(bench, book):
    plan = bench.take(BOOKS[book], "in")
    assert (names(bench), bench.who("Alder").description) == (["Alder", "Birch"], "")
    assert lines(plan, Verdict.SKIP) == [
        "in, sheet Cast, row 6: Rows 6 to 7 are hidden or folded: “Cut”, “Folded”.",
        "in, sheet Cast, column D: Column D is hidden or folded: “Description”, “Draft text”.",
        "in, sheet Cast, row 2, column A: “Ford” is taken for a heading: it is merged across the columns.",
        "in, sheet Cast, row 4, column A: “Weir” is taken for a heading: it stands alone, in bold.",
        "in, sheet Last year: The sheet Last year is hidden: 2 rows.",
    ]


@pytest.mark.parametrize("book", BOOKS)
def test_each_hidden_part_can_be_included(bench, book):
    rows, column, sheet = bench.plan(BOOKS[book]).outline.hidden
    bench.take(BOOKS[book], choices=Choices().including([column, sheet]))
    assert (names(bench), bench.who("Alder").description) == (["Alder", "Birch", "Elder"], "Draft text")
    bench.take(BOOKS[book], choices=Choices().including([rows]))
    assert (bench.who("Folded").rage, bench.who("Alder").description) == (8, "Draft text")


def test_the_command_line_can_include_it_all(tmp_path, capsys):
    (tmp_path / "in.xlsx").write_bytes(BOOKS["xlsx"])
    command = ["import", str(tmp_path / "in.xlsx"), "--into", str(tmp_path / "game.json"), "--dry-run"]
    assert main(command) == main([*command, "--include-hidden"]) == 0
    before, after = (line for line in capsys.readouterr().err.splitlines() if "dry run" in line)
    assert (before[:8], after[:8]) == ("2 to add", "5 to add")


def hiding(text, column=False):
    def write(sheet, row, at):
        sheet.write(row, at, text)
        sheet.set_column(at, at, options={"hidden": True}) if column else sheet.set_row(row, options={"hidden": True})

    return write


def test_a_hidden_row_neither_stops_an_import_nor_parts_a_table(bench):
    rows = [["Kind", "Name", "Text"], [hiding("#REF!"), "Junk"], ["Weapon", "Dagger", "Silver"]]
    printed = rows_of(CARDS)
    printed.insert(3, [hiding("DF"), 9, 9, 9, 9, 9])
    bench.take(workbook(Arms=rows, Printed=printed))
    assert (bench.card("Dagger").text, names(bench)) == ("Silver", ["Night Porter", "Ysolde Ash-Walker"])


def test_hidden_names_are_given_as_the_likely_cause(bench):
    problems = bench.problems(workbook(Cast=[[hiding("Name", column=True), "Rage", "Gnosis"], ["Ada", 1, 2]]))
    assert all("idden" in problem for problem in problems)
    assert len(problems) == 1


@pytest.mark.parametrize(
    "heading", ["The Ford Pack", "NPCs", "--- Ford ---", "[Ford]", "Visitors:", "RIVER FOLK", "Ember Watch", "Spirits"]
)
def test_a_heading_row_in_plain_text_is_no_character(bench, heading):
    plan = bench.take(f"Name,Pack,Rage\n{heading},,\nAlder,Ember Watch,3\n")
    assert names(bench) == ["Alder"]
    assert f"“{heading}” is taken for a heading" in lines(plan, Verdict.SKIP)[0]


def test_a_name_alone_is_still_a_character_but_is_noted_among_full_rows(bench):
    plan = bench.take("Name,Pack,Tribe\nOld Tom,,\nAlder,Ford,Fianna\nBirch,Ford,Uktena\nRAT,,\n")
    assert names(bench) == ["Alder", "Birch", "Old Tom", "RAT"]
    (note,) = lines(plan, Verdict.NOTE)
    assert "“Old Tom” is only a name" in note
    bench.take("Name\nWolf Pack\nMOTHER\nAda\n")
    assert {"Wolf Pack", "MOTHER"} < set(names(bench))


def merged(text, columns):
    return lambda sheet, row, at: sheet.merge_range(row, at, row, at + columns - 1, text)


def test_merged_cells_head_a_part_only_where_they_cross_headed_columns(bench):
    bench.take(workbook(Cast=[["Player", "Name", "Rage"], [merged("Ford", 3)], ["Jo", "Alder", 3]]))
    bench.take(workbook(Cast=[[merged("Name", 2), lambda *_: None, "Rage"], [merged("Birch", 2)]]))
    assert names(bench) == ["Alder", "Birch"]


def test_a_heading_row_is_no_card(bench):
    before = len(bench.campaign.cards)
    bench.take("Name,Kind,Text\nPowers,,\nHowl,Power,Loud.\nGear,,\nOld Map,Gear,Torn.\n")
    assert len(bench.campaign.cards) == before + 2


LOCKED = {
    "xlsx": (WORKBOOKS / "password.xlsx").read_bytes(),
    # The record that follows the first becomes the one that announces a password.
    "xls": BOOKS["xls"].replace(b"\xe1\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\x01\x00", 1),
    "ods": rezipped(
        rezipped(ODS, "content.xml", lambda xml: xml[::-1]),
        "META-INF/manifest.xml",
        lambda xml: xml.replace(b'"text/xml"/>', b'"text/xml"><manifest:encryption-data/></manifest:file-entry>'),
    ),
}


@pytest.mark.parametrize("book", LOCKED)
def test_a_password_is_called_that(bench, book):
    with pytest.raises(Refusal, match="is protected by a password"):
        bench.plan(LOCKED[book])


def test_a_sheet_that_is_only_locked_against_edits_is_read(bench):
    bench.take(workbook(Cast=[["Name", lambda sheet, *_: sheet.protect("moot")], ["Ada"]]))
    assert names(bench) == ["Ada"]


def test_a_merged_heading_with_a_remark_beside_it_is_no_character(bench):
    def heading(sheet, row, column):
        sheet.merge_range(row, 0, row, 1, "Ford")

    rows = [["Name", "Rage", "Remarks"], [heading, lambda *_: None, "meets on Fridays"], ["Alder", 3]]
    bench.take(workbook(Cast=rows), "in.xlsx")
    assert [each.name for each in bench.campaign.cast()] == ["Alder"]
