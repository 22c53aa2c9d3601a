"""Remake docs/images from the sample campaign: .venv/bin/python packaging/screenshots.py"""

import os
import tempfile
import time
from pathlib import Path

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SETTLE_SECONDS = 3


def main(home: Path) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QCursor
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from garou_desk.storage import library
    from garou_desk.storage.store import create_campaign
    from garou_desk.ui.frame.window import MainWindow

    app = QApplication([])
    create_campaign(home / "sample.json", library.sample())
    window = MainWindow(home / "sample.json")
    window.resize(1366, 768)
    window.show()
    QTest.qWaitForWindowActive(window)
    QCursor.setPos(window.mapToGlobal(window.rect().bottomLeft()))
    session = window.shell.session
    session.desk.world.chance.seed(3)

    def press(keys: str) -> None:
        for key in keys:
            QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return if key == "\n" else key)
            app.processEvents()

    def start(encounter: str) -> None:
        window.shell.play().setup.start_prepared(encounter)
        window.shell.notice.dismiss()

    def shoot(name: str) -> None:
        # QTest.qWait would keep the interpreter from the Lab's thread.
        until = time.monotonic() + SETTLE_SECONDS
        while time.monotonic() < until:
            app.processEvents()
            time.sleep(0.01)
        window.grab().save(str(IMAGES / f"{name}.png"))

    IMAGES.mkdir(exist_ok=True)
    start("towpath")
    press("fcrinos\nt\n")
    press("a")
    shoot("duel")
    start("outfall")
    press("ad")
    shoot("mob")
    start("yard")
    press("fcrinos\n3d")
    shoot("beads")
    session.show("cards", "maren-holds-the-ford/Physical")
    shoot("cards")
    session.show("lab")
    shoot("lab")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(GAROU_DESK_HOME=folder, QT_QPA_PLATFORM="offscreen")
        main(Path(folder))
