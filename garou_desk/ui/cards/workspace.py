"""The Cards workspace."""

from garou_desk.ui.workspace import Workspace


class CardsWorkspace(Workspace):
    def refresh(self) -> None:
        pass
