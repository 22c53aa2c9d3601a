"""Saving reports and pages from the window."""

import pytest
from PySide6.QtWidgets import QFileDialog

from garou_desk.cli import main
from garou_desk.storage import library
from garou_desk.ui.chronicle import reports
from tests.printing.poppler import Pdf
from tests.table import campaign_of, person


@pytest.fixture
def out(tmp_path, monkeypatch):
    """The folder that every chooser picks. A file is called "night" there."""
    folder = tmp_path / "out"
    folder.mkdir()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(folder / "night"), ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    return folder


def test_enter_saves_what_the_command_writes_and_replaces_no_file_unasked(opened, out):
    user = opened(library.sample())
    (out / "night.html").write_text("an earlier report")
    reports.choose_report(user.shell, user.session)
    user.press("Return")
    assert (out / "night.html").read_text() == "an earlier report"
    assert main(["report", str(user.session.store.path), "-o", str(out / "command.html")]) == 0
    assert (out / "night 2.html").read_bytes() == (out / "command.html").read_bytes()


def test_the_players_pdf_can_be_tried_again_after_a_failure(opened, out):
    user = opened(library.sample())
    reports.choose_report(user.shell, user.session, 1)
    user.choose("For", "The players")
    user.choose("Format", "PDF")
    out.rmdir()
    user.click("Save")
    assert "could not be written" in user.text()
    out.mkdir()
    user.click("Save")
    pdf = Pdf(out / "night.pdf")
    assert (pdf.has("Two Mudlarks die"), pdf.has("tanker")) == (True, False)


def test_saving_many_pages_can_be_cancelled(opened, out, slowly):
    user = opened(campaign_of(*(person(f"Walker {number}", player="Sam") for number in range(200))))
    reports.choose_page(user.shell, user.session)
    user.press("Return")
    user.qtbot.waitUntil(lambda: any(out.iterdir()))
    user.click("Cancel")
    saved = len(list(out.iterdir()))
    user.settle()
    assert len(list(out.iterdir())) == saved < 200
    assert "Cancelled" in user.text()


def test_one_characters_page(opened, out):
    user = opened(library.sample())
    reports.choose_page(user.shell, user.session, "wick")
    user.press("Return")
    assert "A tanker came" in (out / "night.html").read_text(encoding="utf-8")


def test_every_players_page_gets_a_safe_name_of_its_own(opened, out):
    played = [person(name, player="Sam") for name in ("../Ash", "Ash?", "???")]
    user = opened(campaign_of(*played, person("Foe"), person("Spy", player="Sam", hidden=True)))
    reports.choose_page(user.shell, user.session)
    user.press("Return")
    names = {path.name for path in out.iterdir()}
    assert names == {"Ash - Sam - game 1.html", "Ash - Sam - game 1 2.html", "Sam - game 1.html"}


def test_with_no_cast_it_says_what_to_do(opened):
    user = opened(campaign_of())
    reports.choose_page(user.shell, user.session)
    assert "Add a character" in user.notice
