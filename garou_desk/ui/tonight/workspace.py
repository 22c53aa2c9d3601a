"""The Tonight workspace: the game at hand, check-in, the timetable and the notes."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton

from garou_desk.campaign import ledger
from garou_desk.campaign.commands import game, timetable
from garou_desk.campaign.games import Award
from garou_desk.campaign.history import Step
from garou_desk.campaign.state import Table
from garou_desk.ui.chronicle.reports import choose_report
from garou_desk.ui.ledger import entry as ledger_entry
from garou_desk.ui.notes.lists import TonightsNotes
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.meters import DOT
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, Workspace, bind_keys
from garou_desk.ui.tonight import entry
from garou_desk.ui.tonight.check_in import CheckIn
from garou_desk.ui.tonight.game_form import date_words
from garou_desk.ui.tonight.timetable import Timetable
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, button, column, holder, literal, panel, row, tip

_NOT_AT_THE_DOOR = (Table.AWARDS, Table.NOTES, Table.SLOTS, Table.TIMERS, Table.CHRONICLE)


class TonightWorkspace(Workspace):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.check_in, self.timetable, self.notes = CheckIn(session), Timetable(session), TonightsNotes(session)
        # Who has had this game's experience, once that has been looked up in a ledger that may be long.
        self._paid: set[str] | None = None
        self._check_in_stale = True
        self._title, self._when = Elided(role="title"), Elided(role="muted")
        self._plan = button("", partial(entry.edit_game, self, session, planned=True), "link")
        edit = button("Edit…", partial(entry.edit_game, self, session), "link", "This game's name, date and moon")
        header = column(row(self._title, edit, None), row((self._when, 1), self._plan), gap=0)
        self._experience = button("Experience…", self._give_experience, hint="For all who came")
        self._next_game = button("Start the next game…", partial(entry.start_next_game, self, session))
        self._clock = button("Start the clock", lambda: session.do(timetable.set_clock, session.desk.world.now()))
        self._primary: QPushButton | None = None
        for step in (self.check_in.button, self._clock, self._experience, self._next_game):
            # Nothing moves when another becomes the prominent one.
            step.setFixedHeight(px(35))
        report = button("Report…", lambda: choose_report(self, session, session.campaign.settings.game))
        during = button("New time period", self._new_period), None, self._clock
        after = self._experience, report, self._next_game
        # In larger text, one line would be wider than a small screen.
        foot = column(row(*during), row(None, *after)) if px(100) > 100 else row(*during, *after)
        beside = column((panel(self.check_in.to_hand, margin=10), 1), (self.notes, 1))
        halves = row((panel(self.check_in, margin=10), 1), (beside, 1))
        left = holder(column(header, (halves, 1), foot))
        self.setLayout(row((left, 62), (panel(self.timetable, margin=10), 38)))
        self.setFocusProxy(self.check_in)
        self.check_in.aimed.connect(self._show_next_step)
        self.check_in.finished.connect(self._take_next_step)
        # Check-in reads its own key, which must stay free for whatever else is typed in here.
        bind_keys(self, [each for each in self.commands() if each.keys != Key.TAKE_BACK_CHECK_IN.spelt])

    def commands(self) -> list[Command]:
        return [
            Command.of(Key.CHECK_IN, self.check_in.setFocus),
            Command.of(Key.TAKE_BACK_CHECK_IN, self.check_in.take_back),
            Command.of(Key.PRINT_HERS, self.check_in.to_hand.print_these),
            Command("Print the changes for all who are here or expected…", self.check_in.print_all),
            *self.timetable.commands(),
            *self.notes.commands(),
        ]

    def reveal(self, key: str) -> None:
        self.check_in.setFocus()

    def take(self, step: Step) -> None:
        records = (record for edit in step.change.edits for record in (edit.before, edit.after))
        paid = any(isinstance(record, Award) and record.for_attending for record in records)
        if paid or step.change.touches(Table.SETTINGS):
            self._paid = None
        if any(edit.table not in _NOT_AT_THE_DOOR for edit in step.change.edits):
            self._check_in_stale = True

    def refresh(self) -> None:
        campaign = self.session.campaign
        tonight = campaign.tonight
        self._title.setText(tonight.title)
        when = (date_words(tonight), f"{tonight.moon.capitalize()} moon", f"Time period {campaign.settings.period}")
        self._when.setText(DOT.join(when))
        planned = campaign.games.get(str(tonight.number + 1))
        self._plan.setText(literal(f"Next: {planned.title[:28]}…") if planned else "Plan the next game…")
        self._plan.setToolTip(tip(f"{planned.title}\n{date_words(planned)}" if planned else ""))
        if self._check_in_stale:
            self._check_in_stale = False
            self.check_in.refresh()
        self._clock.setVisible(tonight.started is None and self._scenes_wait())
        self._show_next_step()
        self.timetable.refresh()
        self.notes.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        to_hand = self.check_in.to_hand
        if self.focusWidget() is to_hand.list and event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            to_hand.take_back()
        else:
            event.ignore()

    def _next_step(self) -> QPushButton:
        """Check-in, and the clock if scenes wait for it; once they are played, experience; then the next game."""
        campaign, door = self.session.campaign, self.check_in
        if door.typing or door.chosen or not door.here:
            return door.button
        if self._paid is None:
            self._paid = {
                each.who for each in ledger.entries(campaign, game=campaign.settings.game) if each.for_attending
            }
        if self._paid.issuperset(door.here):
            return self._next_game
        if door.expected and campaign.tonight.started is None:
            return door.button
        if not self._scenes_wait():
            return self._experience
        return self._clock if campaign.tonight.started is None else door.button

    def _scenes_wait(self) -> bool:
        campaign = self.session.campaign
        return any(slot.game == campaign.settings.game and not slot.done for slot in campaign.slots.values())

    def _show_next_step(self) -> None:
        if (wanted := self._next_step()) is not self._primary:
            if self._primary:
                _make_prominent(self._primary, False)
            _make_prominent(wanted, True)
            self._primary = wanted

    def _take_next_step(self) -> None:
        self._next_step().click()

    def _new_period(self) -> None:
        if self.session.do(game.new_period):
            self.session.say(f"Time period {self.session.campaign.settings.period} has begun.")

    def _give_experience(self) -> None:
        ledger_entry.give_experience(self, self.session)


def _make_prominent(step: QPushButton, prominent: bool) -> None:
    step.setProperty("role", "primary" if prominent else "")
    step.style().unpolish(step)
    step.style().polish(step)
    words = step.text().removesuffix("  ↵")
    step.setText(f"{words}  ↵" if prominent else words)
