import io
import re
import unicodedata
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from garou_desk.exchange import sheets
from garou_desk.exchange.reading import Verdict
from garou_desk.exchange.sources import open_files, open_pasted
from garou_desk.rules.errors import Refusal
from tests.exchange.bench import CARDS, CAST, PACK, lines, rows_of, text_of, workbook

WORKBOOKS = Path(__file__).parent / "workbooks"
ROWS = rows_of(CAST)
AS_SAVED = {
    "byte-order mark": CAST.encode("utf-8-sig"),
    "Windows-1252": CAST.encode("cp1252"),
    "UTF-16": text_of(ROWS, delimiter="\t").encode("utf-16"),
    "UTF-16 with no mark": CAST.encode("utf-16-be"),
    "UTF-32": CAST.encode("utf-32"),
    "old Mac lines": CAST.replace("\n", "\r"),
    "separate accents": unicodedata.normalize("NFD", CAST),
    "semicolons": text_of(ROWS, delimiter=";"),
    "sep line": "sep=|\n" + text_of(ROWS, delimiter="|"),
    "code fence": f"```csv\n{CAST}```\n",
    "titles and blanks": "Name:,Our game; spring\n\n" + CAST.replace("\n", "\n,,,\n"),
    "repeated headings": text_of([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "totals": CAST + "Total,,,,,,,,7,6,8\n",
    "reversed capitals": text_of(row[::-1] for row in [[title.upper() for title in ROWS[0]], *ROWS[1:]]),
    "stray spaces": text_of([f"\xa0{cell} " for cell in row] for row in ROWS),
    "spaces round quotes": CAST.replace(',"', ', "').replace('",', '" ,'),
    "points": re.sub(r"(?<=,)(\d+)(?=[,\n])", r"\1.0", CAST),
    "decimal commas": re.sub(r"(?<=;)(\d+)(?=[;\r])", r"\1,0", text_of(ROWS, delimiter=";")),
    "xlsx": workbook(Cast=[[float(cell) if cell.isdigit() else cell for cell in row] for row in ROWS]),
}


def rezipped(content, part, change):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return result.getvalue()


@pytest.mark.parametrize("way", AS_SAVED)
def test_as_people_really_save_them(cast_of, way):
    assert cast_of(AS_SAVED[way]) == cast_of(CAST)


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_workbooks_from_libreoffice(cast_of, suffix):
    assert cast_of((WORKBOOKS / f"cast-and-cards.{suffix}").read_bytes()) == cast_of(CAST, CARDS)


def test_a_guessed_encoding_is_reported(bench):
    assert "line 3: This is not UTF-8" in lines(bench.plan(CAST.encode("cp1252")), Verdict.NOTE)[0]


def test_mixed_encodings_are_not_read_in_silence(bench):
    plan = bench.plan("Name\nRenée\n".encode() + "Ó\n".encode("cp1252"))
    assert "If letters look wrong" in lines(plan, Verdict.NOTE)[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Søren", "Ó Briain", "O’Neil"])
def test_a_small_sheet_with_one_accented_name(bench, name, encoding):
    bench.take(f"Name,Rage\r\n{name},3\r\n".encode(encoding))
    assert bench.who(name).rage == 3


def test_pasted_cells_keep_their_own_quotation_marks():
    (sheet,) = open_pasted('Name\tRage\n"Rain" on Tin\t2\n').sheets
    assert sheet.rows[1] == ['"Rain" on Tin', "2"]


def formula(value):
    return workbook(Cast=[["Name", "Rage"], ["Ada", lambda sheet, *at: sheet.write_formula(*at, "=3+4", None, value)]])


def test_a_formula_gives_its_stored_value(bench):
    bench.take(formula(7))
    assert bench.who("Ada").rage == 7


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (formula("#REF!"), "spreadsheet error"),
        (rezipped(formula(7), "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b"<v>7</v>", b"<v/>")), "no stored"),
        ((WORKBOOKS / "failed-formula.ods").read_bytes(), "spreadsheet error"),
        ((WORKBOOKS / "failed-formula.xls").read_bytes(), "spreadsheet error"),
    ],
    ids=["failed", "never worked out", "ods", "xls"],
)
def test_a_formula_with_no_value_is_not_taken_for_a_blank(bench, content, cause):
    (problem,) = bench.problems(content)
    assert "sheet Cast, row 2" in problem
    assert cause in problem


def test_a_merged_cell_in_ods_speaks_for_its_own_rows_alone(bench):
    bench.take((WORKBOOKS / "merged.ods").read_bytes())
    assert [bench.who(name).pack for name in ("Ada", "Bo", "Cy")] == ["Ember Watch", "Ember Watch", ""]


def test_a_merged_cell_speaks_for_each_of_its_rows(bench):
    pack = ["Ada", lambda sheet, *_: sheet.merge_range(1, 1, 2, 1, "Ember Watch")]
    bench.take(workbook(Cast=[["Name", "Pack"], pack, ["Bo"]]))
    assert bench.who("Bo").pack == "Ember Watch"


REFUSED = {
    "is empty": b" \n",
    "row 2: a quotation mark is not closed": b'Name,Pack\n"Ada,Ember\nBo,Ember\n',
    "If it is text, save it as UTF-8": bytes(range(256)) * 4 + b"\0",
    "neither text nor a workbook": b"%PDF-1.4\n",
    "is damaged": AS_SAVED["xlsx"][:900],
    "is JSON": b'{"format": "garou-desk"}',
    "not from Grapevine": b"<html><table></table></html>",
    "reaches row 20,001": b"Name\n" + b"Ada\n" * sheets.MAX_ROWS,
    "reaches row 1,048,576": workbook(Cast=[["Name", lambda sheet, *_: sheet.write("XFD1048576", 1)]]),
    "reaches row 900,001": rezipped(
        (WORKBOOKS / "failed-formula.ods").read_bytes(),
        "content.xml",
        lambda xml: xml.replace(b"<table:table-row ", b'<table:table-row table:number-rows-repeated="900001" ', 1),
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_says_why(bench, cause):
    with pytest.raises(Refusal, match=cause):
        bench.plan(REFUSED[cause])


def test_size_limits(bench, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(sheets.MAX_MEGABYTES * 2**20 + 1)
    with pytest.raises(Refusal, match="the limit is 20 MB"):
        open_files([tmp_path / "large.csv"])
    padding = b" " * (sheets.MAX_UNPACKED_MEGABYTES * 2**20)
    with pytest.raises(Refusal, match="unpacked, it passes the limit of 100 MB"):
        bench.plan(rezipped(AS_SAVED["xlsx"], "xl/styles.xml", lambda xml: xml + padding))


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([CAST, CARDS, PACK]), st.randoms(use_true_random=True))
def test_a_mangled_file_is_read_or_refused_but_never_crashes(bench, text, chance):
    scraps = [*',;"\n\t\0<>/-²', "", "Name", "AG", "Kind", "Power", "[ST]", "999999", "Mob", "(", "#2", "x0"]
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(scraps) + text[at + chance.choice([0, 1, 5, 40]) :]
    try:
        said = [finding.text for finding in bench.plan(text).findings]
    except Refusal as refusal:
        said = [str(refusal)]
    assert any(said)
