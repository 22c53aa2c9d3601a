"""The Tonight workspace."""

from garou_desk.ui.shared.workspace import Workspace


class TonightWorkspace(Workspace):
    def refresh(self) -> None:
        self.update()
