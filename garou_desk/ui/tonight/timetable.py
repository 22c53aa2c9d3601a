"""A game's scenes, the timers, and what is announced to the players."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from garou_desk.campaign import timetable
from garou_desk.campaign.commands import timetable as commands
from garou_desk.campaign.games import Slot, Timer
from garou_desk.campaign.spoken.heard import Reading
from garou_desk.campaign.spoken.timers import read_line
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.tonight.timetable_actions import Actions
from garou_desk.ui.tonight.timetable_rows import rows_of
from garou_desk.ui.tonight.timetable_words import SCREEN_CLOSED, clock_words, is_screen_open
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, breakable, button, column, label, row, scrolling, text_line
from garou_desk.ui.widgets.keyboard import pressed
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density
from garou_desk.wording import counted, tell

_EXAMPLES = "“21:30 moot”, “+45 ambush”, “timer 10 ritual ends”"
_EMPTY = "No scenes yet. Type a time and what happens in the line above, and press Enter."
_POSTPONE_MINUTES = 10
_LONGEST_READING = 160
_MOST_BUTTONS = 5


class Timetable(QWidget):
    """It shows the game at hand or, while ``planning``, the next."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._actions = session, Actions(self, session)
        self.planning = False
        self._at_hand = session.campaign.settings.game
        self._ticker = QTimer(self, interval=500)
        self._ticker.timeout.connect(self.refresh)
        self._switches = [button("", partial(self.plan, planning), "phase") for planning in (False, True)]
        for switch in self._switches:
            switch.setCheckable(True)
            switch.setMinimumWidth(px(116))
        self._clock = Elided(role="muted")
        self._start_clock = button("Start the clock", self._actions.start_clock, "link")
        self._set_clock = button("Set…", self._actions.ask_clock, "link", "Set or reset the game's clock")
        self.line = text_line("Add a scene or a timer")
        self.line.setAccessibleName("Add a scene or a timer")
        self.line.textChanged.connect(self._show_reading)
        self._add = button("Add", self._press_add, hint="Shift+Enter adds a scene with notes and an encounter")
        self.understood = label(role="muted", wrap=True)
        self.list = RowList("Scenes and timers", Density.TWO_LINES, Columns(lead=50))
        self._planned = label(wrap=True)
        self.list.moved.connect(self._show_chosen)
        self.list.doubleClicked.connect(self._open_chosen)
        self.notes = label(wrap=True)
        self._notes_area = scrolling(column(self.notes, None))
        self._notes_area.setFixedHeight(px(58))
        self._buttons = [button("", partial(self._press, place), "link") for place in range(_MOST_BUTTONS)]
        self._screen = Elided(role="muted")
        self._take_off = button("Take off", self._actions.clear_screen, "link")
        self._closed = label(SCREEN_CLOSED, "warning", wrap=True)
        announce = button("Announce…", self._actions.ask_announcement, "link")
        body = column(
            row(label("Timetable", "heading"), None, *self._switches, gap=4),
            row((self._clock, 1), self._start_clock, self._set_clock, gap=2),
            row((self.line, 1), self._add),
            self.understood,
            self._planned,
            (self.list, 1),
            self._notes_area,
            row(*self._buttons, None, gap=0),
            row((self._screen, 1), self._take_off, announce, gap=2),
            self._closed,
            gap=6,
        )
        self.setLayout(body)
        self.setFocusProxy(self.line)

    @property
    def game(self) -> int:
        return self._session.campaign.settings.game + (1 if self.planning else 0)

    def plan(self, planning: bool) -> None:
        self.planning = planning
        self.refresh()

    def refresh(self) -> None:
        campaign = self._session.campaign
        if campaign.settings.game != self._at_hand:
            self._at_hand, self.planning = campaign.settings.game, False
        self._show_head()
        self._show_planned()
        chosen, rows = self.list.current, rows_of(self._actions, self.game)
        self.list.show_rows(rows)
        if chosen and chosen != self.list.current and any(each.key == chosen for each in rows):
            self.list.select(chosen)
        if not self.list.current:
            self.list.select(next((each.key for each in rows if not each.dim), ""))
        self._show_chosen()
        self._show_reading()
        self._show_screen()
        moving = campaign.timers or rows or campaign.tonight.announcement or self._actions.clock_runs()
        if not (moving and self.isVisible()):
            self._ticker.stop()
        elif not self._ticker.isActive():
            self._ticker.start()

    def commands(self) -> list[Command]:
        """Those that work in every workspace come from ``due.findable``."""
        other = "Show this game's timetable" if self.planning else "Plan the next game's timetable"
        return [
            Command("Type a scene or a timer", self.line.setFocus),
            Command(other, partial(self.plan, not self.planning)),
        ]

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._ticker.stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, shifted = event.key(), event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if self.line.hasFocus() and key in ENTER_KEYS and shifted:
            self._add_in_full()
        elif self.line.hasFocus() and key in ENTER_KEYS:
            self._take_line()
        elif self.line.hasFocus() and key == Qt.Key.Key_Down:
            self.list.setFocus()
        elif self.list.hasFocus() and (offer := self._offer_for(event)):
            offer()
        else:
            event.ignore()

    def _offer_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier or event.isAutoRepeat():
            return None
        name = "↵" if event.key() in ENTER_KEYS else pressed(event)
        found = next((offer.run for offer in self._offers() if name in offer.keys.split()), None)
        return found or (self._open_chosen if name == "↵" else None)

    def _chosen(self) -> Slot | Timer | None:
        campaign = self._session.campaign
        return campaign.slots.get(self.list.current) or campaign.timers.get(self.list.current)

    def _offers(self) -> list[Command]:
        """What can be done with the chosen row. The keys work while the list has the keyboard."""
        chosen, do = self._chosen(), self._session.do
        if chosen is None:
            return []
        key = chosen.id
        if isinstance(chosen, Timer):
            ending = "Dismiss" if chosen.due <= self._actions.now else "Cancel"
            return [
                Command("+1 min", partial(do, commands.extend_timer, key, 1), Key.POSTPONE.spelt),
                Command("Show the players…", self._open_chosen, "↵"),
                Command(ending, partial(do, commands.end_timer, key), Key.DELETE.spelt),
            ]
        offers = []
        if not self.planning:
            if not chosen.done and timetable.encounter_of(self._session.campaign, chosen):
                offers.append(Command("Start", partial(self._actions.start, key), "↵"))
            mark = partial(do, commands.set_done, key, not chosen.done)
            offers.append(Command("Not done" if chosen.done else "Done", mark, Key.SCENE_DONE.spelt))
        return [
            *offers,
            Command(
                f"+{_POSTPONE_MINUTES} min",
                partial(do, commands.postpone_scene, key, _POSTPONE_MINUTES),
                Key.POSTPONE.spelt,
            ),
            Command("Edit…", self._open_chosen, Key.EDIT_SCENE.spelt),
            Command("Delete", partial(do, commands.delete_scene, key), Key.DELETE.spelt),
        ]

    def _press(self, place: int) -> None:
        # The keys that the buttons name now work.
        self.list.setFocus()
        self._offers()[place].run()

    def _open_chosen(self) -> None:
        chosen = self._chosen()
        if isinstance(chosen, Slot):
            self._actions.ask_scene(chosen.game, chosen)
        elif chosen:
            self._actions.offer_showing(chosen)

    def _take_line(self) -> None:
        before = self._session.campaign
        reading = read_line(before, self.game, self.line.text())
        if isinstance(reading, Reading) and self._session.do(reading.command):
            self.line.clear()
            self.refresh()
            for each in self.list.rows:
                if each.key not in before.slots and each.key not in before.timers:
                    self.list.select(each.key)
            self._show_chosen()

    def _press_add(self) -> None:
        """With no line that can be read, the mouse gets a form."""
        if isinstance(read_line(self._session.campaign, self.game, self.line.text()), Reading):
            self._take_line()
        else:
            self._add_in_full()

    def _add_in_full(self) -> None:
        self._actions.ask_scene(self.game, typed=self.line.text(), added=self.line.clear)

    def _show_head(self) -> None:
        campaign, running = self._session.campaign, self._actions.clock_runs()
        names = (f"Game {self._at_hand}", f"Next game ({self._at_hand + 1})")
        for switch, name, planning in zip(self._switches, names, (False, True), strict=True):
            switch.setText(name)
            switch.setChecked(planning == self.planning)
        planned = f"{campaign.game(self.game).title}. Nothing here is due until it starts."
        self._clock.setText(planned if self.planning else clock_words(campaign.tonight, self._actions.now))
        self._start_clock.setVisible(not self.planning and not running)
        self._set_clock.setVisible(not self.planning)

    def _show_planned(self) -> None:
        games = [slot.game for slot in self._session.campaign.slots.values()]
        planned = 0 if self.planning or self.game in games else games.count(self.game + 1)
        self._planned.setText(
            f"This game has no scenes, but game {self.game + 1} has {counted(planned, 'scene')} planned. "
            "Look under Next game, or start that game."
        )
        self._planned.setVisible(planned > 0)
        self.list.empty = "" if planned else _EMPTY

    def _show_reading(self) -> None:
        if not self.line.text().strip():
            self.understood.setText(f"As in {_EXAMPLES}")
            return
        reading = read_line(self._session.campaign, self.game, self.line.text())
        words = tell(reading.fact)
        if len(words) > _LONGEST_READING:
            words = f"{words[:_LONGEST_READING]}…"
        self.understood.setText(breakable(f"↵  {words}" if isinstance(reading, Reading) else words))

    def _show_chosen(self) -> None:
        chosen, offers = self._chosen(), self._offers()
        notes = chosen.notes.strip() if isinstance(chosen, Slot) else ""
        self.notes.setText(breakable(notes))
        self._notes_area.setVisible(bool(notes))
        for place, each in enumerate(self._buttons):
            _dress(each, offers[place] if place < len(offers) else None)

    def _show_screen(self) -> None:
        campaign = self._session.campaign
        shown = ["a countdown"] if any(timer.shown for timer in campaign.timers.values()) else []
        shown += [f"“{campaign.tonight.announcement}”"] if campaign.tonight.announcement else []
        self._screen.setText(f"Players' screen: {' and '.join(shown) or 'nothing announced'}")
        self._take_off.setVisible(bool(shown))
        self._closed.setVisible(bool(shown) and not is_screen_open())


def _dress(made: QPushButton, offer: Command | None) -> None:
    made.setVisible(offer is not None)
    if offer:
        made.setText(f"[{offer.keys.split()[0]}] {offer.label}")
