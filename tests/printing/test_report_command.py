"""``garou-desk report``, and the PDF."""

import subprocess
import sys

import pytest

from garou_desk.campaign.report.document import Document, Heading, Point
from garou_desk.cli import main
from garou_desk.printing.paper import MM, Paper
from garou_desk.printing.report_files import rendered
from garou_desk.storage import library
from garou_desk.storage.store import create_campaign
from tests.printing.poppler import Pdf


@pytest.fixture
def game(tmp_path):
    create_campaign(tmp_path / "game.json", library.sample())
    return tmp_path / "game.json"


def report(game, name, *flags):
    try:
        return main(["report", str(game), "-o", str(game.with_name(name)), *flags])
    except SystemExit as stop:
        return stop.code


def test_the_suffix_chooses_the_format_whatever_its_case(game, qapp):
    assert [report(game, name) for name in ("a.HTML", "a.Md", "a.PDF")] == [0, 0, 0]
    assert "<h1>Game 1: Low Water</h1>" in game.with_name("a.HTML").read_text(encoding="utf-8")
    assert game.with_name("a.Md").read_text(encoding="utf-8").startswith("# Game 1: Low Water")
    assert Pdf(game.with_name("a.PDF")).has("Two Mudlarks die")


def test_the_game_and_the_readers_can_be_chosen(game):
    assert (report(game, "a.md", "--game", "2"), report(game, "b.md", "--players")) == (0, 0)
    assert "has not been played" in game.with_name("a.md").read_text(encoding="utf-8")
    assert "tanker" not in game.with_name("b.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["a.txt"], 2, ".html, .md or .pdf"),
        (["a.md", "--game", "0"], 2, "count from 1"),
        (["a.md", "--game", "last"], 2, "count from 1"),
        (["a.md", "--game", "3"], 1, "There is no game 3"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(game, capsys, arguments, status, words):
    assert report(game, *arguments) == status
    assert words in capsys.readouterr().err
    assert not game.with_name(arguments[0]).exists()


def test_it_never_overwrites_the_campaign(game, capsys):
    game = game.rename(game.with_name("game.md"))
    before = game.read_bytes()
    assert (report(game, "game.md"), game.read_bytes()) == (1, before)
    assert "the campaign itself" in capsys.readouterr().err


def test_only_a_pdf_loads_qt(game):
    code = "import sys; from garou_desk.cli import main; sys.exit(main(sys.argv[1:]) or 'PySide6' in sys.modules)"
    command = [sys.executable, "-c", code, "report", game, "-o"]
    assert [subprocess.run([*command, game.with_name(name)]).returncode for name in ("a.html", "a.pdf")] == [0, 1]
    assert game.with_name("a.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("paper", Paper)
def test_a_long_pdf_loses_nothing_and_numbers_its_pages(qapp, tmp_path, paper):
    points = (Point(f"Упырь-{number} <b>bites</b>", "at the ford") for number in range(120))
    document = Document("Weir", "Game 1", "", (Heading("Fights"), *points, Point("word " * 3000 + "last")))
    (tmp_path / "a.pdf").write_bytes(rendered(document, ".pdf", paper))
    pdf = Pdf(tmp_path / "a.pdf")
    assert all(f"Упырь-{number} <b>bites</b>" in pdf.text for number in range(120))
    assert (pdf.text.count("word"), pdf.has("last"), pdf.has("Page 4 of")) == (3000, True, True)
    assert pdf.size == pytest.approx([side / MM for side in paper.size], abs=1)
