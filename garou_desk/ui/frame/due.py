"""The next thing due, in the status bar. A campaign with no timetable and no timer loads nothing for it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from garou_desk.campaign.history import Step
from garou_desk.campaign.state import Campaign
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import colour, font, px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, key_words, shortcut
from garou_desk.ui.widgets.basics import literal, tip
from garou_desk.ui.widgets.lettering import metrics
from garou_desk.ui.widgets.rowpaint import fill

if TYPE_CHECKING:
    from garou_desk.campaign.timetable import Alarm
    from garou_desk.ui.tonight.timetable_actions import Actions

_TICK_MS = 500
# As long as a message stays in the status bar.
_MESSAGE_TICKS = 16
_TYPE = 13
_NAME_WIDTH = 170


class Due(QAbstractButton):
    """While the status bar has a message, it shortens the name to make room."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._words = ""
        self._is_due = False
        self._brief_ticks = 0
        self._on_screen = _on_screen(session.campaign)
        self._keys: list[QShortcut] = []
        self.ticker = QTimer(self, interval=_TICK_MS)
        self.ticker.timeout.connect(self._tick)
        self.setAccessibleName("Next due")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.clicked.connect(self._offer)
        session.changed.connect(self._changed)
        session.wanted.connect(self.refresh)
        session.said.connect(self._make_room)
        self.refresh()

    def refresh(self) -> None:
        alarms = self._alarms()
        if not alarms:
            self._brief_ticks = 0
            self.ticker.stop()
            self.hide()
            return
        self._describe(alarms)
        if not self.ticker.isActive():
            self.ticker.start()
        # Shown without a parent, it would be a window.
        if self.parentWidget():
            self.show()

    def changeEvent(self, event: QEvent) -> None:
        """The keys belong to the bar, since a hidden widget's own are off."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.ParentChange and (bar := self.parentWidget()) and not self._keys:
            bound = ((Key.DUE, self._offer), (Key.NEXT_ENCOUNTER, self._start_next))
            self._keys = [shortcut(key.spelt, bar, run) for key, run in bound]
            for each in self._keys:
                each.setAutoRepeat(False)

    def sizeHint(self) -> QSize:
        return QSize(metrics(_TYPE, self._is_due).horizontalAdvance(self._words) + px(20), px(20))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill(painter, self.rect(), colour("accent" if self._is_due else "raised"), px(5))
            painter.setFont(font(_TYPE, self._is_due))
            painter.setPen(colour("on_accent" if self._is_due else "text"))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self._words)

    def _alarms(self) -> list["Alarm"]:
        campaign = self._session.campaign
        waiting = (slot for slot in campaign.slots.values() if slot.game == campaign.settings.game and not slot.done)
        if not campaign.timers and not any(waiting):
            return []
        from garou_desk.campaign.timetable import alarms

        return alarms(campaign, self._session.desk.world.now())

    def _describe(self, alarms: list["Alarm"]) -> None:
        from garou_desk.ui.tonight.timetable_words import standing

        first, others = alarms[0], sum(alarm.is_due for alarm in alarms[1:])
        whole = " ".join(first.subject.name.split())
        room = px(_NAME_WIDTH // 2 if self._brief_ticks else _NAME_WIDTH)
        name = metrics(_TYPE, first.is_due).elidedText(whole, Qt.TextElideMode.ElideRight, room)
        parts = [name, standing(first), f"{others} more due" if others else "", Key.DUE.first]
        words = "  ·  ".join(filter(None, parts[:2] if self._brief_ticks else parts))
        if words != self._words:
            self._words, self._is_due = words, first.is_due
            self.setText(literal(words))
            # A name's & must not become a key.
            self.setShortcut(QKeySequence())
        self.setToolTip(tip(f"{whole}\nClick, or press {key_words(Key.DUE.spelt)}, for what to do."))

    def _tick(self) -> None:
        self._brief_ticks = max(0, self._brief_ticks - 1)
        self.refresh()

    def _make_room(self) -> None:
        self._brief_ticks = _MESSAGE_TICKS
        self.refresh()

    def _changed(self, _: Step) -> None:
        self._brief_ticks = 0
        self.refresh()
        before, self._on_screen = self._on_screen, _on_screen(self._session.campaign)
        if self._on_screen - before:
            # After whatever the command itself has to say.
            QTimer.singleShot(0, self, self._point_to_screen)

    def _point_to_screen(self) -> None:
        from garou_desk.ui.tonight.timetable_words import SCREEN_CLOSED, is_screen_open

        if not is_screen_open():
            self._session.say(SCREEN_CLOSED)

    def _offer(self) -> None:
        _actions(self, self._session).offer_due()

    def _start_next(self) -> None:
        _actions(self, self._session).start_next()


def _on_screen(campaign: Campaign) -> set[str]:
    """What the players are shown besides a fight."""
    shown = {timer.id for timer in campaign.timers.values() if timer.shown}
    return {campaign.tonight.announcement, *shown} - {""}


def _actions(source: QWidget, session: Session) -> "Actions":
    from garou_desk.ui.tonight.timetable_actions import Actions

    return Actions(source, session)


def findable(source: QWidget, session: Session) -> list[Command]:
    """No label has a number in it, or it would be found ahead of ``timer 10``."""
    campaign, actions = session.campaign, _actions(source, session)
    found = [
        Command("Set a timer…", actions.ask_timer),
        Command("Announce on the players' screen…", actions.ask_announcement),
        Command("Add a scene to the timetable…", partial(actions.ask_scene, campaign.settings.game)),
        Command("Set or reset the game's clock…", actions.ask_clock),
    ]
    if not actions.clock_runs():
        found.append(Command("Start the game's clock", actions.start_clock))
    if campaign.timers or campaign.slots:
        found.append(Command.of(Key.DUE, actions.offer_due))
        found.append(Command.of(Key.NEXT_ENCOUNTER, actions.start_next))
    if _on_screen(campaign):
        found.append(Command("Take the announcement or countdown off the players' screen", actions.clear_screen))
    return found
