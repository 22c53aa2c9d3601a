"""Asking where a job goes, and sending it there whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from garou_desk.printing import output
from garou_desk.printing.job import Job, Steps
from garou_desk.printing.paper import Backs
from garou_desk.rules.errors import Refusal
from garou_desk.rules.frozen import frozen
from garou_desk.storage.atomic import Staged, write_atomically
from garou_desk.storage.places import file_stem
from garou_desk.ui.shared.runner import on_a_thread
from garou_desk.ui.shared.session import Session


@frozen
class Delivery:
    """The work, and what to say once it is done or has been cancelled."""

    steps: Steps
    done: str
    cancelled: str = "Cancelled. No file was written."


def ask_for_pdf(source: QWidget, session: Session, job: Job) -> Delivery | None:
    path = _ask(source, session, "pdf")
    return Delivery(_pdf(job, path), f"Saved {path}") if path else None


def ask_for_pngs(source: QWidget, session: Session, job: Job) -> Delivery | None:
    """Several pages go into a new folder, since the file chooser has asked about only one name."""
    if not (path := _ask(source, session, "png", one_file=len(job.pages) == 1)):
        return None
    if len(job.pages) == 1:
        return Delivery(_png(job, path), f"Saved {path}")
    names = (path.with_name(f"{path.stem} {number}" if number > 1 else path.stem) for number in count(1))
    with _writing(path):
        folder = next(name for name in names if not name.exists())
    return Delivery(_pngs(job, folder), f"Saved {len(job.pages)} pictures in {folder}")


def ask_for_printer(source: QWidget, session: Session, job: Job) -> Delivery | None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

    if not QPrinterInfo.availablePrinterNames():
        raise Refusal("No printer is installed on this computer. Press Enter to export a PDF, and print it elsewhere.")
    paper, modes = job.order.setup.paper, QPrinter.DuplexMode
    layout = output.page_layout(paper)
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(session.campaign.settings.name)
    printer.setFullPage(True)
    printer.setPageLayout(layout)
    sides = {
        Backs.NONE: modes.DuplexNone,
        Backs.LONG_EDGE: modes.DuplexLongSide,
        Backs.SHORT_EDGE: modes.DuplexShortSide,
    }
    printer.setDuplex(sides[job.duplex])
    dialog = QPrintDialog(printer, source)
    # Pages are chosen by ticking cards, so that what counts as printed is what was printed.
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return None
    chosen = printer.pageLayout()
    if chosen.orientation() != layout.orientation() or not chosen.pageSize().isEquivalentTo(layout.pageSize()):
        raise Refusal(
            f"The pages are laid out for upright {paper.capitalize()}, and the printer is set otherwise. "
            "Nothing was printed. Choose the same paper in both places."
        )
    if job.duplex is not Backs.NONE and printer.outputFormat() is QPrinter.OutputFormat.NativeFormat:
        if sides[job.duplex] not in QPrinterInfo(printer).supportedDuplexModes():
            raise Refusal(
                f"{printer.printerName()} cannot turn the sheet on that edge, so nothing was printed. "
                "Change Backs, or export a PDF and turn the sheets by hand."
            )
        # The printer that the dialog opened with may have dropped it.
        printer.setDuplex(sides[job.duplex])
    printer.setFullPage(True)
    steps = output.to_device(job, printer, printer.abort)
    return Delivery(steps, "Sent to the printer.", "Cancelled. Pages that were already sent may still print.")


def _ask(source: QWidget, session: Session, suffix: str, one_file: bool = True) -> Path | None:
    folder = Path(session.preferences.recall("print/folder") or session.store.path.parent)
    stem = file_stem(session.campaign.settings.name)
    suggested, kind = folder / f"{stem} cards.{suffix}", suffix.upper()
    chosen, _ = QFileDialog.getSaveFileName(source, f"Export {kind}", str(suggested), f"{kind} (*.{suffix})")
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() != f".{suffix}":
        path = path.with_name(f"{path.name}.{suffix}")
        with _writing(path):
            if one_file and path.exists():
                raise Refusal(f"{path.name} already exists, and was left alone. To replace it, choose it by that name.")
    session.preferences.remember("print/folder", str(path.parent))
    return path


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise Refusal(f"{path} could not be written: {reason}. No file was changed. Try another folder.") from error


def _pdf(job: Job, path: Path) -> Steps:
    made = list[bytes]()
    yield from output.to_pdf(job, made.append)
    with _writing(path):
        staged = yield from on_a_thread(partial(Staged, path, made))
        staged.put_in_place()


def _png(job: Job, path: Path) -> Steps:
    pictures: dict[int, bytes] = {}
    yield from output.to_pngs(job, pictures.__setitem__)
    with _writing(path):
        write_atomically(path, pictures[1])


def _pngs(job: Job, folder: Path) -> Steps:
    """Straight into the new folder: renaming one that is full of fresh files can fail under a virus scanner."""
    with _writing(folder):
        folder.mkdir()
        try:
            yield from output.to_pngs(job, lambda n, data: (folder / output.png_name(job, n)).write_bytes(data))
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
