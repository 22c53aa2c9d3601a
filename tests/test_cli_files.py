import json
import subprocess
import sys

import pytest

from garou_desk.cli import main
from garou_desk.storage import library
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import Store
from tests.storage.playing import note


@pytest.fixture
def run(capsys):
    def command(*arguments):
        status = main([str(each) for each in arguments])
        return status, capsys.readouterr().err

    return command


@pytest.fixture
def sample(run, tmp_path):
    assert run("new", tmp_path / "game.json", "--sample")[0] == 0
    return tmp_path / "game.json"


def edit(path, change):
    data = json.loads(path.read_bytes())
    change(data)
    path.write_text(json.dumps(data))


def test_new_writes_one_file_and_never_overwrites(run, sample):
    status, said = run("new", sample)
    assert (status, "exists already" in said) == (1, True)
    assert read_campaign(sample).campaign == library.sample()
    assert list(sample.parent.iterdir()) == [sample]


@pytest.mark.parametrize(("file", "name"), [("Moot.json", "Moot"), (" .json", "New campaign")])
def test_new_writes_an_empty_campaign_named_for_its_file(run, tmp_path, file, name):
    assert run("new", tmp_path / file)[0] == 0
    campaign = read_campaign(tmp_path / file).campaign
    assert (campaign.settings.name, campaign.characters) == (name, {})


def test_new_says_why_it_cannot_write(run, tmp_path):
    status, said = run("new", tmp_path / "missing" / "game.json")
    assert (status, "folder is gone" in said) == (1, True)


def test_check_reads_an_open_campaign_and_changes_nothing(run, sample):
    store = Store(sample)
    note(store)
    before = {each: each.stat().st_mtime_ns for each in sample.parent.iterdir()}
    status, said = run("check", sample)
    assert (status, f"{len(library.sample().chronicle) + 1} chronicle lines. 0 errors" in said) == (0, True)
    assert {each: each.stat().st_mtime_ns for each in sample.parent.iterdir()} == before
    store.close()


def test_a_design_warning_is_no_error(run, sample):
    edit(sample, lambda data: data["characters"][0]["grids"].pop("Social"))
    status, said = run("check", sample)
    assert status == 0
    assert any(line.startswith("warning:") and "Maren" in line and "Social" in line for line in said.splitlines())


def test_a_dangling_reference_is_an_error(run, sample):
    edit(sample, lambda data: data["characters"][0]["cards"].append("lost-card"))
    status, said = run("check", sample)
    assert (status, "error: The character “Maren Holds-the-Ford” names the card “lost-card”" in said) == (1, True)


def test_check_names_the_damage_and_the_newest_good_backup(run, sample):
    store = Store(sample)
    backup = store.back_up("manual")
    store.close()
    sample.write_bytes(sample.read_bytes()[:2000])
    status, said = run("check", sample)
    assert (status, "stops short" in said, str(backup) in said) == (1, True, True)


def test_neither_command_loads_qt(tmp_path):
    script = (
        "import sys; from garou_desk.cli import main; "
        "sys.exit(main(['new', sys.argv[1]]) or main(['check', sys.argv[1]]) or 'PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "a.json"], capture_output=True).returncode == 0
