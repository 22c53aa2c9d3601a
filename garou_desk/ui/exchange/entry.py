"""The ways into importing and exporting. Each loads the importers on first use, to keep the start quick."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session


def choose_import(source: QWidget, session: Session) -> None:
    from garou_desk.ui.shared.opening import once_loaded

    def choose(window: QWidget) -> None:
        from garou_desk.ui.exchange import files

        files.choose_import(window, session)

    once_loaded(source, "Getting ready to import", "ui.exchange.files", choose)


def import_mime(source: QWidget, session: Session, mime: QMimeData) -> None:
    from garou_desk.ui.exchange import files

    files.import_mime(source, session, mime)


def choose_export(source: QWidget, session: Session) -> None:
    from garou_desk.ui.exchange import files

    files.choose_export(source, session)


def save_template(source: QWidget, session: Session) -> None:
    from garou_desk.ui.exchange import files

    files.save_template(source, session)
