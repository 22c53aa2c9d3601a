"""One character's Renown and experience."""

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session


class LedgerPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def show_for(self, who: str) -> None:
        self.update()
