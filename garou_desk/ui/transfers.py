"""Importing, exporting and printing, each loaded only when it is asked for."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from garou_desk.ui.session import Session


def choose_import(source: QWidget, session: Session) -> None:
    from garou_desk.ui.exchange import entry

    entry.choose_import(source, session)


def import_mime(source: QWidget, session: Session, mime: QMimeData) -> None:
    from garou_desk.ui.exchange import entry

    entry.import_mime(source, session, mime)


def choose_export(source: QWidget, session: Session) -> None:
    from garou_desk.ui.exchange import entry

    entry.choose_export(source, session)


def save_template(source: QWidget, session: Session) -> None:
    from garou_desk.ui.exchange import entry

    entry.save_template(source, session)


def open_print(source: QWidget, session: Session) -> None:
    from garou_desk.ui.printing import entry

    entry.open_print(source, session)


def open_preflight(source: QWidget, session: Session) -> None:
    from garou_desk.ui.printing import entry

    entry.open_preflight(source, session)
