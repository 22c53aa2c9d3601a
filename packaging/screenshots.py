"""Remake docs/images from the sample campaign: .venv/bin/python packaging/screenshots.py"""

import os
import tempfile
import time
from pathlib import Path

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SETTLE_SECONDS = 3


def draw_themes() -> None:
    """One packet's sheet and first cards, in a column for each built-in theme."""
    from attrs import evolve
    from PySide6.QtCore import QRectF, Qt
    from PySide6.QtGui import QImage, QPainter

    from garou_desk.printing.drawing import paint_page
    from garou_desk.printing.faces import Medium
    from garou_desk.printing.job import Job, Order, finish
    from garou_desk.printing.packets import pieces
    from garou_desk.printing.paper import Paper, Setup
    from garou_desk.storage import library, themes

    sample, looks, who = library.sample(), themes.built_in(), "maren-holds-the-ford"
    wanted = [piece for piece in pieces(sample, who) if piece.medium in (Medium.SHEET, Medium.CARD)]
    (width, height), gap, scale = Paper.A4.size, 24, 0.5
    size = (len(looks) * (width + gap) + gap, 2 * height + 5 * gap)
    image = QImage(*(round(each * scale) for each in size), QImage.Format.Format_RGB32)
    image.fill("#2a2c35")
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        font = painter.font()
        font.setPixelSize(34)
        for column, (name, theme) in enumerate(looks.items()):
            order = Order(setup=Setup(paper=Paper.A4), selection={who: wanted})
            job, left = Job(evolve(sample, themes={theme.id: theme}), order), gap + column * (width + gap)
            finish(job.plan())
            painter.setFont(font)
            painter.setPen("white")
            painter.drawText(QRectF(left, 0, width, 3 * gap), Qt.AlignmentFlag.AlignCenter, name)
            for row, draw in enumerate(job.pages[:2]):
                painter.save()
                painter.translate(left, 3 * gap + row * (height + gap))
                painter.fillRect(QRectF(0, 0, width, height), "white")
                paint_page(painter, draw(), job.album)
                painter.restore()
    image.save(str(IMAGES / "themes.jpg"), quality=75)


def main(home: Path) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QCursor
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from garou_desk.storage import library
    from garou_desk.storage.store import create_campaign
    from garou_desk.ui.frame.window import MainWindow
    from garou_desk.ui.settings.theme import QT_ARGUMENTS

    app = QApplication(QT_ARGUMENTS)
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
    window.shell.go("cards", "maren-holds-the-ford/Physical")
    shoot("cards")
    window.shell.go("lab")
    shoot("lab")
    window.close()
    draw_themes()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(GAROU_DESK_HOME=folder, QT_QPA_PLATFORM="offscreen")
        main(Path(folder))
