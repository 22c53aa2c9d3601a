"""What the system asks of the window from outside: to open a file, or to end."""

import signal
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from garou_desk.ui.frame.window import MainWindow

# Logging out of Linux, or closing the terminal, sends one of these. Windows has no SIGHUP.
_ENDING = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
_LISTEN_MS = 250


class Application(QApplication):
    # A Path. The Finder hands a file over in an event, and never on the command line.
    file_handed_over = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_handed_over.emit(Path(event.file()))
            return True
        return super().event(event)

    def serve(self, window: MainWindow) -> None:
        self.file_handed_over.connect(window.open_soon)
        # A logout may yet be called off, so the campaign stays open until the program really ends.
        self.commitDataRequest.connect(lambda _: window.save_unasked())
        self.aboutToQuit.connect(lambda: window.save_unasked(closing=True))
        # A handler may run in the middle of a command, so it only takes note. It runs at all only when Python
        # does, which the timer sees to.
        heard: list[int] = []
        for number in _ENDING:
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda number, _: heard.append(number))
        timer = QTimer(self, interval=_LISTEN_MS)
        timer.timeout.connect(lambda: self.exit(0) if heard else None)
        timer.start()
