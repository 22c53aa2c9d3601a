"""The Play workspace."""

from garou_desk.ui.workspace import Workspace


class PlayWorkspace(Workspace):
    def refresh(self) -> None:
        pass
