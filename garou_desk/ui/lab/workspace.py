"""The Lab workspace."""

from garou_desk.ui.workspace import Workspace


class LabWorkspace(Workspace):
    def refresh(self) -> None:
        pass
