"""A game's scenes, the timers, and what is announced to the players."""

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command


class Timetable(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def refresh(self) -> None:
        self.update()

    def commands(self) -> list[Command]:
        return []
