import errno
import subprocess
import sys
from pathlib import Path

import pytest

from garou_desk.campaign.commands.cast import edit_character
from garou_desk.cli import main
from garou_desk.storage.files import CampaignFiles
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import Store
from garou_desk.ui.exchange.pictures import ImportedPictures
from tests.exchange.bench import CAST, SAMPLES


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.csv").write_text(CAST.replace("Metis,3", "Metis,three"), encoding="utf-8")
    return lambda *words: main([str(word) for word in words])


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_import_creates_a_campaign_and_then_adds_to_it_after_a_backup(run, tmp_path, private_home, capsys):
    assert run("import", SAMPLES / "cast.csv", "--into", "game.json") == 0
    assert "From the template" in capsys.readouterr().err
    first = read_campaign(tmp_path / "game.json").campaign
    assert len(first.characters) == 3
    assert run("import", SAMPLES / "pack.gex", "--into", "game.json") == 0
    assert len(read_campaign(tmp_path / "game.json").campaign.characters) == 5
    (backup,) = (path for path in files(tmp_path) | files(private_home) if "import" in path.name)
    assert read_campaign(backup).campaign == first


@pytest.mark.parametrize("existing", [False, True])
@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ((SAMPLES / "cast.csv", "--dry-run"), 0, "3 to add"),
        (("bad.csv",), 1, "bad.csv, row 3, column I: Rage"),
        (("bad.csv", "--dry-run"), 1, "Nothing was imported"),
        (("missing.csv",), 1, "missing.csv cannot be read"),
    ],
)
def test_a_dry_run_or_a_refusal_touches_no_file(run, tmp_path, capsys, existing, words, status, said):
    if existing:
        run("new", "game.json")
    before = files(tmp_path)
    assert run("import", *words, "--into", "game.json") == status
    assert said in capsys.readouterr().err
    assert files(tmp_path) == before


@pytest.mark.parametrize("between", ["between.csv", "between.XLSX"])
def test_export_only_reads_and_goes_round(run, tmp_path, between):
    run("new", "game.json", "--sample")
    before = files(tmp_path)
    assert run("export", "game.json", between) == run("export", "game.json", "first.csv") == 0
    assert before.items() < files(tmp_path).items()
    assert run("import", between, "--into", "copy.json") == run("export", "copy.json", "second.csv") == 0
    assert (tmp_path / "first.csv").read_bytes() == (tmp_path / "second.csv").read_bytes()


@pytest.mark.parametrize(
    ("out", "said"),
    [("out.pdf", ".csv or .xlsx"), ("nowhere/out.csv", "cannot be written"), ("game.csv", "the campaign itself")],
)
def test_export_refusals(run, tmp_path, capsys, out, said):
    run("new", "game.csv")
    before = files(tmp_path)
    assert run("export", "game.csv", out) == 1
    assert said in capsys.readouterr().err
    assert files(tmp_path) == before


def test_a_csv_import_loads_neither_qt_nor_the_workbook_libraries(tmp_path):
    script = "import sys; from garou_desk.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "import", SAMPLES / "cast.csv", "--into", tmp_path / "game.json"]
    loaded = set(subprocess.run(command, capture_output=True, check=True).stdout.decode().split())
    assert "garou_desk.exchange.plan" in loaded
    assert loaded.isdisjoint({"PySide6", "python_calamine", "xlrd", "xlsxwriter", "numpy"})


def test_import_tells_what_it_leaves_out_of_the_campaign(run, tmp_path, capsys):
    (tmp_path / "game.json").write_text('{"format": "garou-desk", "version": 1, "venue": "The old mill"}')
    assert run("import", SAMPLES / "cast.csv", "--into", "game.json") == 0
    assert "The key venue is unknown" in capsys.readouterr().err


def test_import_lists_each_newer_value_that_it_overwrites(run, tmp_path, capsys):
    (tmp_path / "a.csv").write_text("Name,Rage,Gnosis,Pack\nAda,1,1,Oak\n")
    run("import", "a.csv", "--into", "game.json")
    opened = Store(tmp_path / "game.json")
    opened.desk.do(edit_character, opened.desk.campaign.cast()[0].id, rage=4, pack="Elm")
    opened.close()
    (tmp_path / "a.csv").write_text("Name,Rage,Gnosis,Pack\nAda,1,2,Ash\n")
    assert run("import", "a.csv", "--into", "game.json") == 0
    listed = capsys.readouterr().err.partition("Overwrote 2 values")[2].splitlines()[1:3]
    assert listed == ["    Ada (Mortal), Pack: “Elm” → “Ash”", "    Ada (Mortal), Rage: 4 → 1"]
    assert read_campaign(tmp_path / "game.json").campaign.cast()[0].rage == 1


def hold(monkeypatch, *names):
    """As Windows does for a file that another program has open."""
    replace = Path.replace

    def held(source, target):
        if Path(target).name in names:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held)


@pytest.mark.parametrize(
    ("late", "journal_too", "status", "said"),
    [
        (False, False, 1, "Nothing was imported"),
        (True, False, 0, "safe in the journal"),
        (True, True, 1, "Nothing was"),
    ],
)
def test_the_status_says_whether_a_held_campaign_has_the_import(
    run, tmp_path, monkeypatch, capsys, late, journal_too, status, said
):
    def seize(*_):
        hold(monkeypatch, "game.json")
        if journal_too:
            monkeypatch.setattr(CampaignFiles, "_add", lambda *_: (tmp_path / "gone").read_bytes())

    run("new", "game.json")
    if late:
        monkeypatch.setattr(ImportedPictures, "keep", seize)
    else:
        seize()
    assert run("import", SAMPLES / "cast.csv", "--into", "game.json") == status
    assert said in capsys.readouterr().err
    assert bool(read_campaign(tmp_path / "game.json").campaign.characters) == (status == 0)


def test_export_over_an_open_workbook_names_the_likely_cause(run, monkeypatch, capsys):
    run("new", "game.json")
    hold(monkeypatch, "out.xlsx")
    assert run("export", "game.json", "out.xlsx") == 1
    assert "probably open in Excel" in capsys.readouterr().err


def test_an_import_into_a_campaign_that_is_open_says_that_nothing_came_in(run, tmp_path, capsys):
    run("new", "game.json")
    opened = Store(tmp_path / "game.json")
    try:
        assert run("import", SAMPLES / "cast.csv", "--into", "game.json") == 1
    finally:
        opened.close()
    assert capsys.readouterr().err.rstrip().endswith("Nothing was imported.")
    assert not read_campaign(tmp_path / "game.json").campaign.characters
