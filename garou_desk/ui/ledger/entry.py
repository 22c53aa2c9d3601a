"""What can be asked of the ledger from anywhere. The rest of the package loads on first use."""

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command


def menu_commands(source: QWidget, session: Session) -> list[Command]:
    return []
