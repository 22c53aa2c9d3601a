"""Starts Qt and runs the window."""

import signal
from pathlib import Path

from PySide6.QtCore import Qt

from garou_desk.ui.frame.collector import Collector
from garou_desk.ui.frame.system import Application
from garou_desk.ui.frame.window import MainWindow
from garou_desk.ui.saving.mishaps import Mishaps
from garou_desk.ui.settings import theme

_TITLE_BAR = 40


def run(campaign: Path | None) -> int:
    # Ctrl+C in the terminal ends it at once. The journal has everything.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = Application(theme.QT_ARGUMENTS)
    app.setApplicationName("Garou Desk")
    app.setDesktopFileName("garou-desk")
    mishaps, early = Mishaps(), list[str]()
    mishaps.install()
    mishaps.happened.connect(early.append)
    window = MainWindow(campaign)
    mishaps.happened.disconnect()
    mishaps.happened.connect(window.complain, Qt.ConnectionType.QueuedConnection)
    if not window.preferences.recall("window/geometry") and not _fits(window):
        window.setWindowState(Qt.WindowState.WindowMaximized)
    app.serve(window)
    window.show()
    Collector(app)
    if early:
        window.complain(early[-1])
    return app.exec()


def _fits(window: MainWindow) -> bool:
    """On a small laptop, a panel and a title bar would push the buttons off the screen."""
    room = window.screen().availableSize()
    return room.width() >= window.width() and room.height() >= window.height() + _TITLE_BAR
