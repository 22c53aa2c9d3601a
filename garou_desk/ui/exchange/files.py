"""Choosing what to import, and where to export."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QFileDialog, QWidget

from garou_desk.exchange import export, sources
from garou_desk.exchange.sources import Source
from garou_desk.rules.errors import Refusal
from garou_desk.storage.atomic import write_atomically
from garou_desk.ui.exchange.preview import ImportPreview, read_or_refuse
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import finish_typing
from garou_desk.wording import counted, tell

_FOLDER = "exchange/folder"
_READABLE = f"Spreadsheets and Grapevine files ({' '.join(f'*{each}' for each in sources.SUFFIXES)});;All files (*)"
_WRITABLE = {"Excel workbook (*.xlsx)": ".xlsx", "CSV (*.csv)": ".csv"}


def choose_import(source: QWidget, session: Session) -> None:
    names, _ = QFileDialog.getOpenFileNames(source, "Import", str(_folder(session)), _READABLE)
    if names:
        session.preferences.remember(_FOLDER, str(Path(names[0]).parent))
        _preview(source, session, partial(sources.open_files, [Path(name) for name in names]), from_files=True)


def import_mime(source: QWidget, session: Session, mime: QMimeData) -> None:
    """Files or cells, dropped or pasted."""
    if paths := [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]:
        _preview(source, session, partial(sources.open_files, paths), from_files=True)
    elif mime.text().strip():
        _preview(source, session, partial(sources.open_pasted, mime.text()), from_files=False)
    else:
        session.refuse("There is nothing here to import. Copy a spreadsheet's cells with their headings, or a file.")


def choose_export(source: QWidget, session: Session) -> None:
    finish_typing(source)
    path = _choose_target(source, session, "Export the cast", f"{session.store.path.stem} cast")
    if path and _write(session, path, partial(export.export, session.campaign)):
        session.say(f"Exported {counted(len(session.campaign.cast()), 'character')} and the cards to {path.name}")


def save_template(source: QWidget, session: Session) -> None:
    path = _choose_target(source, session, "Save a blank template", "Cast template")
    blank = partial(export.blank_template, fields=session.campaign.settings.own_fields)
    if path and _write(session, path, blank):
        session.say(f"Saved {path.name}. Fill in a row for each character, and import it.")


def _preview(source: QWidget, session: Session, read: Callable[[], Source], from_files: bool) -> None:
    finish_typing(source)
    if opened := read_or_refuse(session, read):
        ImportPreview(source, session, opened, read if from_files else None)


def _folder(session: Session) -> Path:
    remembered = session.preferences.recall(_FOLDER)
    return Path(remembered) if remembered and Path(remembered).is_dir() else session.store.path.parent


def _choose_target(source: QWidget, session: Session, title: str, stem: str) -> Path | None:
    suggested = _folder(session) / f"{stem}.xlsx"
    name, chosen = QFileDialog.getSaveFileName(source, title, str(suggested), ";;".join(_WRITABLE))
    if not name:
        return None
    path = Path(name)
    session.preferences.remember(_FOLDER, str(path.parent))
    if path.suffix.lower() not in export.SUFFIXES:
        path = path.with_name(path.name + _WRITABLE.get(chosen, ".xlsx"))
        # The chooser has not asked about replacing this one.
        if path.exists():
            session.refuse(f"{path.name} exists already, and was left as it is. To replace it, choose it by that name.")
            return None
    return path


def _write(session: Session, path: Path, content: Callable[[Path], bytes]) -> bool:
    try:
        write_atomically(path, content(path))
    except OSError as error:
        session.refuse(
            f"{path.name} cannot be written: {error.strerror}. The campaign is safe. "
            "Close the file if a spreadsheet has it open, or choose another folder."
        )
    except Refusal as refusal:
        session.refuse(tell(refusal.fact))
    else:
        return True
    return False
