"""Starts Qt and runs the window."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from garou_desk.ui.window import MainWindow


def run(campaign: Path | None) -> int:
    app = QApplication(["garou-desk"])
    app.setApplicationName("Garou Desk")
    app.setDesktopFileName("garou-desk")
    window = MainWindow(campaign)
    window.show()
    return app.exec()
