"""The Chronicle workspace."""

from garou_desk.ui.workspace import Workspace


class ChronicleWorkspace(Workspace):
    def refresh(self) -> None:
        pass
