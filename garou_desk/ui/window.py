"""The main window: the start page, or one open campaign."""

from pathlib import Path

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import QMainWindow

from garou_desk.rules.errors import Refusal
from garou_desk.storage.store import Store
from garou_desk.ui import theme
from garou_desk.ui.preferences import Preferences
from garou_desk.ui.session import Session, live_world
from garou_desk.ui.shell import Shell
from garou_desk.ui.start import StartPage, ask_for_campaign
from garou_desk.ui.workspace import Command


class MainWindow(QMainWindow):
    def __init__(self, path: Path | None = None) -> None:
        """With no path, the last campaign opens, or else the start page."""
        super().__init__()
        self.preferences = Preferences()
        self.shell: Shell | None = None
        self.start: StartPage | None = None
        theme.apply_preferred(self.preferences)
        self.setWindowIcon(QIcon(theme.picture("app", 64)))
        if not self.restoreGeometry(QByteArray.fromHex(self.preferences.recall("window/geometry").encode())):
            self.resize(1366, 768)
        last = self.preferences.recall("campaign")
        if path or last:
            self.open(path or Path(last))
        else:
            self.show_start()

    def open(self, path: Path) -> None:
        """If the file cannot be opened, whatever is open stays open."""
        try:
            store = Store(path, live_world())
        except Refusal as refusal:
            if self.shell:
                self.shell.session.refuse(str(refusal))
            elif self.start or self.show_start():
                assert self.start
                self.start.complain(str(refusal))
            return
        if not self._let_go():
            store.close()
            return
        self.preferences.remember("campaign", str(path.resolve()))
        commands = [
            Command("New campaign, or the sample…", self.show_start),
            Command("Open a campaign…", self._ask, "Ctrl+O"),
        ]
        self.shell, self.start = Shell(Session(store, self.preferences), commands), None
        self.setCentralWidget(self.shell)
        self.shell.begin()

    def show_start(self) -> bool:
        if not self._let_go():
            return False
        self.start = StartPage()
        self.start.chosen.connect(self.open)
        self.setCentralWidget(self.start)
        self.setWindowTitle("Garou Desk")
        self.start.setFocus()
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._let_go())
        self.preferences.remember("window/geometry", bytes(self.saveGeometry().toHex().data()).decode())
        self.preferences.flush()

    def _ask(self) -> None:
        if path := ask_for_campaign(self):
            self.open(path)

    def _let_go(self) -> bool:
        if self.shell and not self.shell.finish():
            return False
        self.shell = None
        return True
