"""The frame around an open campaign: the rail, the workspaces and the status bar."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QFrame, QStackedWidget, QToolButton, QWidget

from garou_desk.campaign.history import Step
from garou_desk.campaign.state import Table
from garou_desk.rules.house import System
from garou_desk.ui import theme
from garou_desk.ui.notice import Notice
from garou_desk.ui.saving.keeper import Keeper
from garou_desk.ui.session import Session
from garou_desk.ui.widgets.basics import Elided, column, finish_typing, panel, row
from garou_desk.ui.workspace import Command, Workspace

WORKSPACES = ("play", "cast", "cards", "lab", "chronicle")
_MESSAGE_MS = 6000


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
    from garou_desk.ui.play.workspace import PlayWorkspace

    return PlayWorkspace


class Shell(QWidget):
    def __init__(self, session: Session, file_commands: Sequence[Command]) -> None:
        super().__init__()
        session.setParent(self)
        self.session = session
        self.keeper = Keeper(session, self)
        self.file_commands = [*file_commands, *self.keeper.commands()]
        self.workspaces: dict[str, Workspace] = {}
        self.current = ""
        self._stack = QStackedWidget()
        self.rail = {name: self._rail_button(name, partial(session.show, name)) for name in WORKSPACES}
        rail = panel(*self.rail.values(), None, gap=4, margin=6, role="bar")
        self._where = Elided(role="muted")
        self.message = Elided(role="warning")
        self._fade = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._fade.timeout.connect(self.message.clear)
        status = QFrame()
        status.setProperty("role", "bar")
        line = row(self._where, (self.message, 1), self.keeper.status, gap=16)
        line.setContentsMargins(theme.px(12), theme.px(4), theme.px(14), theme.px(4))
        status.setLayout(line)
        body = column(self.keeper.banner, (self._stack, 1), margin=10)
        self.setLayout(row(rail, (column((body, 1), status, gap=0), 1), gap=0))
        self.notice = Notice(session, self)
        session.changed.connect(self._changed)
        session.said.connect(self._say)
        session.wanted.connect(self.go)

    @property
    def workspace(self) -> Workspace:
        return self.workspaces[self.current]

    def begin(self) -> None:
        """Come back to where the campaign was left."""
        from PySide6.QtGui import QKeySequence, QShortcut

        keys = [(c.keys, c.run) for c in self.file_commands if c.keys]
        keys += [(f"Ctrl+{n}", partial(self.session.show, name)) for n, name in enumerate(WORKSPACES, 1)]
        keys += [("Ctrl+Z", self.undo), ("Ctrl+Shift+Z", self.redo)]
        for key, run in keys:
            QShortcut(QKeySequence(key), self, run)
        self._describe()
        left_at = self.session.preferences.recall("workspace")
        self.go(left_at if left_at in WORKSPACES else WORKSPACES[0])

    def finish(self) -> bool:
        finish_typing(self)
        return self.keeper.close()

    def go(self, name: str, key: str = "") -> None:
        finish_typing(self)
        if name not in self.workspaces:
            self.workspaces[name] = _workspace_class(name)(self.session)
            self._stack.addWidget(self.workspaces[name])
        self.current = name
        self._stack.setCurrentWidget(self.workspace)
        self.setFocusProxy(self.workspace)
        self.workspace.setFocus()
        for other, button in self.rail.items():
            button.setChecked(other == name)
        self.session.preferences.remember("workspace", name)
        if key:
            self.workspace.reveal(key)

    def undo(self) -> None:
        finish_typing(self)
        self.session.undo(self.workspace.undo_scope())

    def redo(self) -> None:
        self.session.redo(self.workspace.undo_scope())

    def _rail_button(self, name: str, action: Callable[[], object]) -> QToolButton:
        button = QToolButton()
        button.setText(name.capitalize())
        button.setIcon(theme.icon(name))
        button.setCheckable(name in WORKSPACES)
        button.setProperty("role", "rail")
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setIconSize(QSize(theme.px(24), theme.px(24)))
        button.setFixedWidth(theme.px(74))
        button.clicked.connect(lambda: action())
        return button

    def _say(self, text: str) -> None:
        self.message.setText(text)
        self._fade.start()

    def _changed(self, step: Step) -> None:
        self.message.clear()
        if step.change.touches(Table.SETTINGS):
            self._describe()

    def _describe(self) -> None:
        settings = self.session.campaign.settings
        moon = f"  ·  {settings.moon.capitalize()} moon" if System.BEADS in settings.systems else ""
        self._where.setText(f"{settings.name[:60]}  ·  Time period {settings.period}{moon}")
        # Qt reads [*] in a title as its "modified" mark, and a doubled one as plain text.
        self.window().setWindowTitle(f"{settings.name.replace('[*]', '[*][*]')} – Garou Desk")
