"""The players' screen, for a projector."""

from collections.abc import Callable, Sequence
from math import ceil

from PySide6.QtCore import QObject, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QFont, QGuiApplication, QKeyEvent, QPainter, QPaintEvent, QScreen
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.players import PlayersView, Seat, players_view
from garou_desk.ui.settings import theme
from garou_desk.ui.shared.meters import countdown
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.beads import paint_beads
from garou_desk.ui.widgets.rowpaint import CENTRE, LEFT, RIGHT, fill


class PlayersScreen(QWidget):
    """It is handed a PlayersView and a clock, and has no way to the campaign."""

    def __init__(self, now: Callable[[], float]) -> None:
        super().__init__()
        self.view = PlayersView(title="")
        self.wanted = True
        self._now = now
        self._timer = QTimer(self, interval=250)
        self._timer.timeout.connect(self._tick)
        self.setWindowTitle("Players' screen")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(960, 540)

    def show_view(self, view: PlayersView) -> None:
        if view != self.view:
            self.view = view
            self._timer.start()
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_F8, Qt.Key.Key_Escape):
            self.close()
        elif event.key() == Qt.Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.wanted = False

    def paintEvent(self, event: QPaintEvent) -> None:
        view, unit = self.view, max(1, min(self.height() // 30, self.width() // 52))
        page = self.rect().adjusted(2 * unit, unit, -2 * unit, -unit)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), theme.colour("window"))
            head = QRect(page.left(), page.top(), page.width() - (15 * unit if view.deadline else 0), 2 * unit)
            _say(painter, head, view.title, 1.5 * unit, "muted")
            _say(painter, head.adjusted(0, 2 * unit, 0, 3 * unit), view.phase, 2.6 * unit, "text")
            if view.deadline is not None:
                clock = QRect(page.left(), page.top(), page.width(), 6 * unit)
                _say(painter, clock, countdown(view.deadline - self._now()), 5.5 * unit, "accent", RIGHT)
            order = "Declare in this order" if view.ordered else ""
            caption = ".  ".join(filter(None, (order, view.moves_heading)))
            _say(painter, head.translated(0, 5 * unit), caption, 1.1 * unit, "muted")
            body = page.adjusted(0, 7 * unit, 0, 0)
            if view.draw:
                tray = body.adjusted(0, body.height() - 5 * unit, 0, 0) if view.seats else body
                _say(painter, tray.adjusted(0, 0, 0, 2 * unit - tray.height()), view.draw, 1.4 * unit, "text", CENTRE)
                paint_beads(painter, QRectF(tray.adjusted(0, 2 * unit, 0, 0)), view.beads, 7 * unit)
                body.setBottom(tray.top() - unit // 2)
            self._seats(painter, body, unit)

    def _tick(self) -> None:
        self.update()
        if self.view.deadline is None or self.view.deadline < self._now():
            self._timer.stop()

    def _seats(self, painter: QPainter, box: QRect, unit: int) -> None:
        seats = list(enumerate(self.view.seats, 1))
        columns: Sequence[Sequence[tuple[int, Seat]]]
        if self.view.ordered:
            half = len(seats) if len(seats) <= 6 else ceil(len(seats) / 2)
            columns = [seats[:half], seats[half:]]
        else:
            columns = [[pair for pair in seats if pair[1].side == side] for side in (0, 1)]
        if not (columns := [each for each in columns if each]):
            return
        width = (box.width() + unit) // len(columns)
        height = max(2, min(5 * unit, box.height() // max(map(len, columns))))
        for across, members in enumerate(columns):
            for down, (place, seat) in enumerate(members):
                cell = QRect(box.left() + across * width, box.top() + down * height, width - unit, height * 9 // 10)
                star = "★ " if seat.leads else ""
                _seat(painter, cell, seat, f"{place}.  " if self.view.ordered else star, unit)


def _seat(painter: QPainter, box: QRect, seat: Seat, mark: str, unit: int) -> None:
    fill(painter, box, theme.colour("panel"), unit / 3)
    size = min(1.5 * unit, box.height() * 0.55)
    box = box.adjusted(unit // 2, 0, -unit // 2, 0)
    tail = QRect(box)
    tail.setLeft(box.right())
    if seat.move:
        tail.setLeft(box.right() - round(size * 3))
        _say(painter, tail, seat.move, size * 1.35, seat.move, RIGHT)
    elif seat.count:
        tail.setLeft(box.right() - box.width() * 2 // 5)
        _say(painter, tail, seat.count, size * 0.8, "text", RIGHT)
        paint_beads(painter, QRectF(tail.adjusted(0, 2, -round(size * 3.6), -2)), seat.beads, size * 1.6)
    box.setRight(tail.left())
    tone = "bad" if seat.grave else "muted"
    if box.height() >= 3 * unit:
        _say(painter, box.adjusted(0, 0, 0, -box.height() * 2 // 5), mark + seat.name, size, "text")
        _say(painter, box.adjusted(0, box.height() // 2, 0, -unit // 4), seat.level, size * 0.8, tone)
    else:
        _say(painter, box.adjusted(0, 0, -round(size * 5), 0), mark + seat.name, size, "text")
        _say(painter, box, seat.level, size * 0.8, tone, RIGHT)


def _say(painter: QPainter, box: QRect, text: str, size: float, tone: str, align: Qt.AlignmentFlag = LEFT) -> None:
    """Sized by the screen, and not by the Storyteller's text size setting."""
    font = QFont(theme.font(bold=True))
    font.setPixelSize(max(1, round(size)))
    painter.setFont(font)
    painter.setPen(theme.colour(tone))
    painter.drawText(box, align, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width()))


class Projector(QObject):
    """Keeps the players' screen fed, and on the second display while there is one."""

    def __init__(self, session: Session, home: QWidget) -> None:
        super().__init__(home)
        self._session, self._home = session, home
        self._fight = session.preferences.recall("play/fight")
        self.screen = PlayersScreen(session.desk.world.now)
        self.screen.wanted = False
        self.destroyed.connect(self.screen.deleteLater)
        session.changed.connect(self._feed)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.screenAdded.connect(self.plugged)
            app.screenRemoved.connect(self.unplugged)

    def toggle(self) -> None:
        if self.screen.isVisible():
            self.screen.close()
        else:
            self.screen.wanted = True
            self.plugged()

    def follow(self, fight: str) -> None:
        """Setting up the next fight leaves the players looking at the last."""
        self._fight = fight or self._fight
        self._feed()

    def plugged(self) -> None:
        if not self.screen.wanted:
            return
        self._feed()
        if other := next((each for each in QGuiApplication.screens() if each is not self._home.screen()), None):
            self.screen.setScreen(other)
            self.screen.setGeometry(other.geometry())
            self.screen.showFullScreen()
        else:
            self.screen.showNormal()
            self._session.say("No second display. F11 there fills the screen.")

    def unplugged(self, _: QScreen | None = None) -> None:
        """It must not fall, full screen, on top of the Storyteller's window."""
        if self.screen.isVisible():
            self.screen.hide()
            self._session.say("Display unplugged. F8 brings the players' screen back.")

    def _feed(self) -> None:
        if self.screen.wanted:
            self.screen.show_view(players_view(self._session.campaign, self._fight))
