import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QFontDatabase

from garou_desk.campaign.state import Campaign
from garou_desk.cli import main
from garou_desk.storage.store import Store, create_campaign
from tests.printing.edits import with_character
from tests.printing.poppler import Pdf


@pytest.fixture
def game(qapp, sample, tmp_path):
    create_campaign(tmp_path / "game.json", with_character(sample, "wick", description="\U00050000"))
    return tmp_path / "game.json"


def test_it_prints_with_no_display_while_the_campaign_is_open(game, tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    store, before, out = Store(game), game.read_bytes(), tmp_path / "Карты 1.pdf"
    command = [sys.executable, "-m", "garou_desk", "print", game, "-o", out, "--paper", "letter"]
    try:
        result = subprocess.run(command, env=env, capture_output=True, check=False)
    finally:
        store.release()
    assert game.read_bytes() == before
    assert (result.returncode, result.stdout) == (0, b"")
    assert b"U+50000" in result.stderr
    pdf = Pdf(out)
    assert pdf.size == pytest.approx((215.9, 279.4), abs=0.1)
    assert all(pdf.has(f"{character.name} CHECKLIST") for character in store.desk.campaign.cast())
    assert not pdf.has("Mob Score")


@pytest.mark.parametrize(
    ("out", "said"), [("game.json", "the campaign itself"), (".", "is a folder"), ("no/x.pdf", "cannot be written")]
)
def test_a_bad_destination_is_refused_and_nothing_changes(game, tmp_path, capsys, out, said):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(["print", str(game), "-o", str(tmp_path / out)]) == 1
    assert said in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_empty_campaign_is_refused(qapp, tmp_path, capsys):
    create_campaign(tmp_path / "empty.json", Campaign())
    assert main(["print", str(tmp_path / "empty.json"), "-o", str(tmp_path / "x.pdf")]) == 1
    assert "nothing to print" in capsys.readouterr().err
    assert not (tmp_path / "x.pdf").exists()


def test_with_no_fonts_it_refuses_rather_than_print_blanks(game, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(QFontDatabase, "families", list)
    assert main(["print", str(game), "-o", str(tmp_path / "x.pdf")]) == 1
    assert "No fonts are installed" in capsys.readouterr().err
