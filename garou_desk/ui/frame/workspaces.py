"""The workspaces that have been built so far, of which one is on show."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QStackedWidget

from garou_desk.ui.play.workspace import PlayWorkspace
from garou_desk.ui.shared.runner import Steps
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Workspace

WORKSPACES = ("play", "cast", "cards", "lab", "chronicle", "rules", "tonight")


class Workspaces(dict[str, Workspace]):
    """By name. ``follow`` hears which fight Play has brought to the front."""

    def __init__(self, session: Session, follow: Callable[[str], None]) -> None:
        self._session, self._follow = session, follow
        self.stack = QStackedWidget()

    def build(self, name: str) -> None:
        if name not in self:
            self._adopt(name, _workspace_class(name)(self._session))

    def building(self, name: str) -> Steps:
        """The same, between events."""
        make = _workspace_class(name)
        yield 0.25
        made = make(self._session)
        try:
            yield 0.5
        except GeneratorExit:
            made.deleteLater()
            raise
        if name in self:
            made.deleteLater()
            return
        self._adopt(name, made)
        yield 0.75
        yield from made.preparing()
        made.catch_up()
        yield 0.9
        made.ensurePolished()
        yield 1

    def drop(self, name: str) -> None:
        old = self.pop(name)
        self.stack.removeWidget(old)
        old.hide()
        old.deleteLater()
        # Now, or Qt would first give it any new look.
        QCoreApplication.sendPostedEvents(old, QEvent.Type.DeferredDelete)

    def dropping_the_hidden(self) -> Steps:
        """To delete them all at once would hold the window. Each is built again if it is wanted."""
        for name in [name for name, each in self.items() if each is not self.stack.currentWidget()]:
            self.drop(name)
            yield 0

    def _adopt(self, name: str, made: Workspace) -> None:
        self[name] = made
        self.stack.addWidget(made)
        if isinstance(made, PlayWorkspace):
            made.switched.connect(self._follow)


def _workspace_class(name: str) -> Callable[[Session], Workspace]:
    """Imported on first use, to keep the start quick."""
    match name:
        case "cast":
            from garou_desk.ui.cast.workspace import CastWorkspace

            return CastWorkspace
        case "cards":
            from garou_desk.ui.cards.workspace import CardsWorkspace

            return CardsWorkspace
        case "lab":
            from garou_desk.ui.lab.workspace import LabWorkspace

            return LabWorkspace
        case "chronicle":
            from garou_desk.ui.chronicle.workspace import ChronicleWorkspace

            return ChronicleWorkspace
        case "rules":
            from garou_desk.ui.rules.workspace import RulesWorkspace

            return RulesWorkspace
        case "tonight":
            from garou_desk.ui.tonight.workspace import TonightWorkspace

            return TonightWorkspace
    return PlayWorkspace
