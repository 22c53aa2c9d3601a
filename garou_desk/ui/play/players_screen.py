"""The players' screen, for a projector."""

from collections.abc import Callable

from attrs import evolve
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QPainter, QPaintEvent, QScreen
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.history import Step
from garou_desk.campaign.play.draws import recent_draws
from garou_desk.campaign.players import PlayersView, players_view
from garou_desk.ui.play.players_paint import paint_view
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import key_words
from garou_desk.ui.widgets.keyboard import is_key

_WINDOWED = 960, 540
TITLE = "Players' screen"


class PlayersScreen(QWidget):
    """It is handed a PlayersView and a clock, and has no way to the campaign."""

    def __init__(self, now: Callable[[], float]) -> None:
        super().__init__()
        self.view = PlayersView(title="")
        self.wanted = True
        self._now = now
        self._timer = QTimer(self, interval=250)
        self._timer.timeout.connect(self._tick)
        self.setWindowTitle(TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(*_WINDOWED)

    def show_view(self, view: PlayersView) -> None:
        if view != self.view:
            self.view = view
            self._timer.start()
            self.update()

    def show_as_window(self) -> None:
        if self.isFullScreen():
            # The system remembers how it was closed, and would put it back over the Storyteller's window.
            self.destroy()
            self.setWindowState(Qt.WindowState.WindowNoState)
            self.resize(*_WINDOWED)
        self.showNormal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_key(event, Key.PLAYERS_SCREEN) or event.key() == Qt.Key.Key_Escape:
            self.close()
        elif is_key(event, Key.FULL_SCREEN):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.wanted = False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_view(painter, self.rect(), self.view, self._now())

    def _tick(self) -> None:
        self.update()
        if all(end is None or end < self._now() for end in (self.view.deadline, self.view.timer)):
            self._timer.stop()


class Projector(QObject):
    """Keeps the players' screen fed, and on the second display while there is one."""

    def __init__(self, session: Session, home: QWidget) -> None:
        super().__init__(home)
        self._session, self._home = session, home
        # The fight that the players are shown, and the one at the front in Play.
        self._fight = self._in_play = session.preferences.recall("play/fight")
        self._cleared = False
        self._old_draws: set[str] = set()
        self.screen = PlayersScreen(session.desk.world.now)
        self.screen.wanted = False
        self.destroyed.connect(self.screen.deleteLater)
        session.changed.connect(self._changed)
        session.wanted.connect(self._wanted)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.screenAdded.connect(self.plugged)
            app.screenRemoved.connect(self.unplugged)

    def toggle(self) -> None:
        if self.screen.isVisible():
            self.screen.close()
        else:
            self.screen.wanted = True
            self._fight = self._in_play or self._fight
            self.plugged()

    def follow(self, fight: str) -> None:
        """Setting up the next fight leaves the players looking at the last.

        A fight that comes to the front only because another has gone is not shown until she plays or chooses it.
        """
        chosen = not self._in_play or self._in_play in self._session.campaign.fights
        self._in_play = fight
        if fight and chosen:
            self._fight = fight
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
            self.screen.show_as_window()
            self._session.say(f"No second display. {key_words(Key.FULL_SCREEN.spelt)} there fills the screen.")

    def unplugged(self, _: QScreen | None = None) -> None:
        """It must not fall, full screen, on top of the Storyteller's window."""
        if self.screen.isVisible():
            # On a Mac, a full-screen window that is only hidden leaves a black Space behind.
            self.screen.close()
            self.screen.wanted = True
            self._session.say(f"Display unplugged. {Key.PLAYERS_SCREEN.first} brings the players' screen back.")

    def _changed(self, step: Step) -> None:
        if step.change.fight == self._in_play and self._in_play in self._session.campaign.fights:
            self._fight = self._in_play
        self._feed()

    def _wanted(self, workspace: str, key: str) -> None:
        if workspace == "play" and key in self._session.campaign.fights:
            self._fight = key
            self._feed()

    def _feed(self) -> None:
        campaign = self._session.campaign
        gone = bool(self._fight) and self._fight not in campaign.fights
        if gone and not self._cleared:
            self._old_draws = {line.id for line in recent_draws(campaign)}
        self._cleared = gone
        if not self.screen.wanted:
            return
        view = players_view(campaign, self._fight)
        # With no fight on show, no fight's beads stay behind, and nor do any from before it went.
        line = next(recent_draws(campaign), None) if self._fight not in campaign.fights else None
        if line and (line.fight or line.id in self._old_draws):
            view = evolve(view, draw="", beads=())
        self.screen.show_view(view)
