"""Output that goes to a file or a pipe."""

import errno
import io
import os
import subprocess
import sys

import pytest

from garou_desk.cli import main
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import create_campaign
from tests.table import campaign_of, garou

COMMAND = [sys.executable, "-m", "garou_desk"]


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path):
    create_campaign(tmp_path / "game.json", campaign_of(garou("Łucja"), garou("Bram")))
    as_on_windows = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    for arguments in (["balance", tmp_path / "game.json"], ["check", tmp_path / "Łucja.json"]):
        done = subprocess.run([*COMMAND, *arguments], env=as_on_windows, capture_output=True)
        assert "Łucja" in (done.stdout + done.stderr).decode()


def test_a_closed_pipe_is_quiet_and_the_command_still_does_its_work(tmp_path):
    (tmp_path / "cast.csv").write_text("Name,Rage\nŁucja,3\n", encoding="utf-8")
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:  # noqa: PTH123
        for arguments in (["--help"], ["import", tmp_path / "cast.csv", "--into", tmp_path / "game.json"]):
            done = subprocess.run([*COMMAND, *arguments], stdout=pipe, stderr=subprocess.PIPE)
            assert done.returncode == 0
            assert b"Errno" not in done.stderr
            assert b"Exception" not in done.stderr
    assert [each.name for each in read_campaign(tmp_path / "game.json").campaign.cast()] == ["Łucja"]


@pytest.mark.parametrize(("number", "status"), [(errno.EINVAL, 0), (errno.ENOSPC, 1)])
def test_the_closed_pipe_of_windows_is_quiet_but_a_full_disk_is_not(tmp_path, monkeypatch, capsys, number, status):
    class Failing(io.TextIOWrapper):
        def write(self, text):
            raise OSError(number, os.strerror(number))

    with Failing((tmp_path / "out").open("wb")) as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        assert main(["odds", "--fire", "3", "--skill", "3", "--pull", "2"]) == status
    assert bool(capsys.readouterr().err) == bool(status)


def test_a_program_without_a_console_runs(monkeypatch, tmp_path):
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert [main(["new", str(tmp_path / "game.json")]) for _ in range(2)] == [0, 1]
