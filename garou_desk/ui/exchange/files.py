"""Choosing what to import, and where to export."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QFileDialog, QWidget

from garou_desk.exchange import export, report, sources
from garou_desk.lab.work import Progress
from garou_desk.storage.atomic import write_atomically
from garou_desk.ui.exchange.preview import ImportPreview
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.waiting import Waiting
from garou_desk.ui.widgets.basics import finish_typing
from garou_desk.wording import counted

_FOLDER = "exchange/folder"
_READABLE = f"Spreadsheets and Grapevine files ({' '.join(f'*{each}' for each in sources.SUFFIXES)});;All files (*)"
_WRITABLE = {"Excel workbook (*.xlsx)": ".xlsx", "CSV (*.csv)": ".csv"}


def choose_import(source: QWidget, session: Session) -> None:
    names, _ = QFileDialog.getOpenFileNames(source, "Import", str(_folder(session)), _READABLE)
    if names:
        session.preferences.remember(_FOLDER, str(Path(names[0]).parent))
        _preview_files(source, session, [Path(name) for name in names])


def import_mime(source: QWidget, session: Session, mime: QMimeData) -> None:
    """Files or cells, dropped or pasted."""
    if paths := [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]:
        _preview_files(source, session, paths)
    elif mime.text().strip():
        ImportPreview(source, session, "the pasted cells", partial(sources.open_pasted, mime.text()), again=False)
    else:
        session.refuse("There is nothing here to import. Copy a spreadsheet's cells with their headings, or a file.")


def choose_export(source: QWidget, session: Session) -> None:
    finish_typing(source)
    if path := _choose_target(source, session, "Export the cast", f"{session.store.path.stem} cast"):
        said = f"Exported {counted(len(session.campaign.cast()), 'character')} and the cards to {path.name}"
        _write(source, session, path, partial(export.export, session.campaign, path), said)


def save_template(source: QWidget, session: Session) -> None:
    if path := _choose_target(source, session, "Save a blank spreadsheet", "Cast template"):
        fields = session.campaign.settings.own_fields
        said = f"Saved {path.name}. Fill in a row for each character, and import it."
        _write(source, session, path, lambda _: export.blank_template(path, fields), said)


def _preview_files(source: QWidget, session: Session, paths: list[Path]) -> None:
    name = paths[0].name if len(paths) == 1 else f"{len(paths)} files"
    ImportPreview(source, session, name, partial(sources.open_files, paths), again=True)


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


def _write(source: QWidget, session: Session, path: Path, content: Callable[[Progress], bytes], said: str) -> None:
    """The file is written only once all of it has been made, so Cancel leaves what was there."""

    def done(made: bytes) -> None:
        try:
            write_atomically(path, made)
        except OSError as error:
            session.refuse(f"{report.unwritten(path.name, error)} The campaign is safe.")
        else:
            session.say(said)

    Waiting(source, f"Writing {path.name[:80]}", content, done, session.refuse)
