import errno
import os
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from garou_desk.campaign.commands.cards import delete_card, edit_card
from garou_desk.campaign.commands.cast import delete_character
from garou_desk.printing import output
from garou_desk.ui.printing.entry import open_preflight, open_print
from garou_desk.ui.printing.preflight import PreflightView
from garou_desk.ui.printing.view import PrintView
from garou_desk.ui.shared.runner_bar import RunnerBar
from tests.printing.edits import all_printed, cards_alone, with_card, with_character
from tests.printing.poppler import Pdf
from tests.samples import unplayed_sample


@pytest.fixture
def user(opened):
    return opened(cards_alone(unplayed_sample()))


@pytest.fixture
def out(tmp_path, monkeypatch):
    """An empty folder. The file chooser answers "cards" in it, with no suffix."""
    folder = tmp_path / "out"
    folder.mkdir()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(folder / "cards"), ""))
    return folder


@pytest.fixture
def a_printer(monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Office"])


def idle(user):
    user.qtbot.waitUntil(lambda: bool(user.visible(PrintView)))
    (view,) = user.visible(PrintView)
    user.qtbot.waitUntil(lambda: not (view.planner.busy or view.exporter.busy), timeout=30_000)
    return view


def printing(user, **which):
    open_print(user.shell, user.session, **which)
    return idle(user)


def test_enter_exports_her_packet_and_one_undo_takes_the_record_back(user, out):
    view = printing(user, who="wick")
    assert view.summary.text() == "14 cards on 2 pages"
    user.press("Return")
    idle(user)
    pdf = Pdf(out / "cards.pdf")
    assert pdf.has("Wick CHECKLIST")
    assert not pdf.has("Dagny")
    assert "It now counts as printed" in user.text()
    assert len(user.campaign.printed) == 13
    user.press("Ctrl+Z")
    assert user.campaign.printed == {}
    assert "Undone: Count 13 cards as printed" in idle(user).outcome.text()
    user.press("Ctrl+Y")
    assert len(user.campaign.printed) == 13


def test_undo_here_leaves_the_rest_of_the_campaign_alone(user):
    user.session.do(edit_card, "klaive", text="Reforged.")
    printing(user, who="wick")
    user.press("Ctrl+Z")
    assert "nothing to undo" in idle(user).error.text().lower()
    assert user.campaign.cards["klaive"].text == "Reforged."


def test_a_deleted_characters_cards_are_listed_once_to_be_collected(opened, out):
    user = opened(all_printed(cards_alone(unplayed_sample())))
    user.session.do(delete_character, "wick")
    printing(user)
    user.click("Only what has changed")
    idle(user)
    user.click("Export PDF")
    assert idle(user).job.pages == []
    assert Pdf(out / "cards.pdf").has("Player 8: Wick (deleted)")
    assert Pdf(out / "cards.pdf").has("Smoke Step no longer hers")
    user.press("Ctrl+Z")
    assert len(idle(user).job.pages) == 1


def test_only_what_has_changed_follows_the_last_export(user, out):
    printing(user)
    user.click("Export PDF")
    idle(user)
    user.click("Only what has changed")
    assert "None of the ticked cards has changed" in idle(user).page.empty
    user.session.do(edit_card, "klaive", text="Reforged.")
    assert [(face.owner, face.revision) for face in idle(user).job.faces] == [
        ("Maren Holds-the-Ford", 2),
        ("Dagny Live-Wire", 2),
    ]


def test_a_trial_print_is_not_recorded(user, out):
    printing(user, who="wick")
    user.click("Count these cards")
    user.click("Export PDF")
    idle(user)
    assert (out / "cards.pdf").exists()
    assert user.campaign.printed == {}


def test_cards_are_ticked_by_keyboard(user):
    view = printing(user, card="klaive")
    assert [face.key for face in view.job.faces] == ["maren-holds-the-ford/card/klaive", "dagny-live-wire/card/klaive"]
    user.press("Down", "Space")
    assert idle(user).job.faces[0].key == "maren-holds-the-ford/Character"
    assert view.job.cards == 3
    user.press("Up", "Space")
    assert idle(user).job.cards == 16
    user.click("None")
    assert idle(user).page.page is None
    user.click("Players")
    assert len(idle(user).job.order.selection) == 8
    user.fill("Find a packet", "player 8", then="Return")
    user.click("All")
    assert {face.owner for face in idle(user).job.faces} == {"Wick"}


def test_the_key_that_opens_everything_stops_at_the_cards(user):
    packet = printing(user, who="wick").chooser.tree.currentItem()
    user.press("*")
    assert [packet.child(index).childCount() for index in range(packet.childCount())] == [0] * 13


def test_it_survives_losing_the_ticked_card(user):
    printing(user, card="klaive")
    user.session.do(delete_card, "klaive")
    assert idle(user).job.cards == 0
    user.session.undo()
    assert idle(user).job.cards == 2


def test_the_printers_settings_are_checked_and_remembered(user):
    view = printing(user, who="wick")
    user.choose("Paper", "Letter")
    user.choose("Backs, for duplex", "Turn on the long")
    user.fill("Right, mm", "1,5")
    user.fill("Down, mm", "40")
    assert "“40” is not a number from −10 to 10." in user.text()
    user.click("Calibration page")
    assert idle(user).pager.where.text() == "Page 5 of 6"
    user.press("Escape")
    assert not user.visible(PrintView)
    view = printing(user, who="wick")
    assert (view.job.order.setup.offset, view.page.page.size, len(view.job.pages)) == ((1.5, 0), (612, 792), 4)


@pytest.mark.parametrize("button", ["Export PDF", "Export PNG"])
@pytest.mark.parametrize("how", ["Escape", "close"])
def test_a_cancelled_export_leaves_nothing(user, out, slowly, button, how):
    view = printing(user)
    user.click(button)
    user.qtbot.waitUntil(lambda: any(bar.value() > 0 for bar in user.visible(RunnerBar)))
    assert view.exporter.busy
    if how == "Escape":
        user.press("Escape")
        assert "Cancelled. No file was written." in user.text()
    else:
        view.dismiss()
    assert list(out.iterdir()) == []
    assert user.campaign.printed == {}


def test_exporting_before_the_layout_is_done_exports_it_all(user, out, slowly):
    open_print(user.shell, user.session)
    user.press("Return")
    view = idle(user)
    assert len(Pdf(out / "cards.pdf").pages) == len(view.job.pages) > 20


def test_a_full_disk_keeps_the_old_file_and_records_nothing(user, out, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (out / "old.pdf").write_bytes(b"old")
    printing(user, who="wick")
    with monkeypatch.context() as patch:
        patch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(out / "old.pdf"), ""))
        patch.setattr(os, "fsync", full)
        user.press("Return")
        assert "No space left on device. No file was changed." in idle(user).error.text()
    assert {path.name: path.read_bytes() for path in out.iterdir()} == {"old.pdf": b"old"}
    assert user.campaign.printed == {}


def test_a_file_that_the_chooser_did_not_ask_about_is_kept(user, out):
    (out / "cards.pdf").write_bytes(b"old")
    printing(user, who="wick")
    user.press("Return")
    assert "already exists" in idle(user).error.text()
    assert (out / "cards.pdf").read_bytes() == b"old"


def test_one_page_is_one_png_and_more_go_into_a_new_folder(user, out):
    (out / "cards").mkdir()
    for which in ({"card": "sluice-key"}, {"who": "wick"}):
        printing(user, **which)
        user.click("Export PNG")
        idle(user)
    made = sorted(path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file())
    assert made == ["cards 2/page-1.png", "cards 2/page-2.png", "cards.png"]


@pytest.mark.parametrize("paper", [QPageSize.PageSizeId.A4, QPageSize.PageSizeId.A5])
def test_the_printer_gets_true_size_or_nothing(user, out, monkeypatch, a_printer, paper):
    def print_to_file(dialog):
        dialog.printer().setOutputFileName(str(out / "spool.pdf"))
        dialog.printer().setPageSize(QPageSize(paper))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", print_to_file)
    printing(user, who="wick")
    user.choose("Paper", "A4")
    user.click("Printer")
    view = idle(user)
    if paper == QPageSize.PageSizeId.A4:
        across, down = Pdf(out / "spool.pdf").cuts(0)
        assert across + down == pytest.approx([10.5, 73.5, 136.5, 199.5, 16.5, 104.5, 192.5, 280.5], abs=0.2)
        assert len(user.campaign.printed) == 13
    else:
        assert "Nothing was printed" in view.error.text()
        assert (list(out.iterdir()), user.campaign.printed) == ([], {})


def test_with_no_printer_it_says_so_and_enter_exports_a_pdf(user, out, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    view = printing(user, who="wick")
    user.click("Printer")
    assert "No printer is installed" in view.error.text()
    user.press("Return")
    idle(user)
    assert Pdf(out / "cards.pdf").has("Wick")


@pytest.mark.parametrize(("mode", "prints"), [("DuplexLongSide", True), ("DuplexShortSide", False)])
def test_backs_need_a_printer_that_turns_the_sheet_that_way(user, out, monkeypatch, a_printer, mode, prints):
    def spool(dialog):
        dialog.printer().setOutputFileName(str(out / "spool.pdf"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", spool)
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.NativeFormat)
    monkeypatch.setattr(QPrinterInfo, "supportedDuplexModes", lambda _: [QPrinter.DuplexMode[mode]])
    printing(user, who="wick")
    user.choose("Backs, for duplex", "Turn on the long edge")
    idle(user)
    user.click("Printer")
    assert ("cannot turn the sheet" in idle(user).error.text()) is not prints
    assert (any(out.iterdir()), bool(user.campaign.printed)) == (prints, prints)


def test_png_pages_are_kept_where_a_folder_cannot_be_renamed(user, out, monkeypatch):
    def held(*_):
        raise PermissionError(errno.EACCES, "A virus scanner has it open")

    monkeypatch.setattr(Path, "rename", held)
    monkeypatch.setattr(output, "PNG_DPI", 20)
    printing(user, who="wick")
    user.click("Export PNG")
    idle(user)
    assert sorted(path.name for path in (out / "cards").iterdir()) == ["page-1.png", "page-2.png"]


def test_a_preflight_line_goes_to_its_card(opened):
    campaign = with_character(unplayed_sample(), "wick", grids={})
    user = opened(with_card(campaign, "klaive", text="More words. " * 80))
    wanted = []
    user.session.wanted.connect(lambda *place: wanted.append(place))
    for choose in (lambda: user.click_row("Klaive"), lambda: user.press("Return")):
        open_preflight(user.shell, user.session)
        user.qtbot.waitUntil(lambda: "2 things to check" in user.text())
        choose()
        assert not user.visible(PreflightView)
    assert wanted == [("cards", "klaive"), ("cards", "wick/Physical")]


def test_a_clean_preflight_leads_on_to_printing(user):
    open_preflight(user.shell, user.session)
    user.qtbot.waitUntil(lambda: "Looked for" in user.text())
    user.press("Return")
    view = idle(user)
    QTest.mouseClick(user.named("Previous page"), Qt.MouseButton.LeftButton)
    assert view.pager.index == len(view.job.pages) - 1
