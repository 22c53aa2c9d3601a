"""Lists of notes."""

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command


class TonightsNotes(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def refresh(self) -> None:
        self.update()

    def commands(self) -> list[Command]:
        return []


class HerNotes(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def show_for(self, who: str) -> None:
        self.update()
