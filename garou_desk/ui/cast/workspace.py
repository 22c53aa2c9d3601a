"""The Cast workspace."""

from garou_desk.ui.workspace import Workspace


class CastWorkspace(Workspace):
    def refresh(self) -> None:
        pass
