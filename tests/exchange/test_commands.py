import subprocess
import sys

import pytest

from garou_desk.cli import main
from garou_desk.storage.loading import read_campaign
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
