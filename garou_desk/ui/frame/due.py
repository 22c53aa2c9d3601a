"""The next thing due, in the status bar."""

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command


class Due(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session


def findable(source: QWidget, session: Session) -> list[Command]:
    return []
