"""What can be done with scenes and timers, from the timetable, the status bar and Ctrl+K alike."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from garou_desk.campaign import timetable
from garou_desk.campaign.commands import timetable as commands
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.games import Slot, Timer
from garou_desk.campaign.play import kinds, lifecycle
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.rules.spelling import in_order
from garou_desk.ui.shared.meters import DOT, clock
from garou_desk.ui.shared.session import Session
from garou_desk.ui.tonight.timetable_words import standing
from garou_desk.ui.widgets.basics import breakable, finish_typing
from garou_desk.ui.widgets.fields import ChoiceField, ParsedField, ProseField, TextField
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet, dismiss_overlays, lettered
from garou_desk.wording import tell

_MOST_OTHERS = 4


@frozen
class Actions:
    source: QWidget
    session: Session

    @property
    def now(self) -> float:
        return self.session.desk.world.now()

    def clock_runs(self) -> bool:
        return timetable.is_running(self.session.campaign.tonight, self.now)

    def start_clock(self) -> None:
        self.session.do(commands.set_clock, self.now)

    def clear_screen(self) -> None:
        self.session.do(commands.clear_screen)

    def start_next(self) -> None:
        finish_typing(self.source)
        dismiss_overlays(self.source)
        if slot := timetable.next_encounter(self.session.campaign, self.now):
            self.start(slot.id)
        else:
            self.session.say("No scene of this game has an encounter waiting.")

    def start(self, key: str) -> None:
        """Start a scene's encounter, and go to the fight."""
        session, warnings = self.session, []
        if encounter := timetable.encounter_of(session.campaign, session.campaign.slots[key]):
            entrants = [*encounter.sides[0], *encounter.sides[1]]
            warnings = lifecycle.entry_warnings(session.campaign, entrants, encounter.style)

        def arrive(fight: str) -> None:
            if fight in session.campaign.fights:
                session.show("play", fight)
                if warnings:
                    session.refuse(" ".join(map(tell, warnings)))

        def run(draft: Draft) -> None:
            # From within the command, so that one which is refused and then overridden arrives too.
            QTimer.singleShot(0, session, partial(arrive, commands.start_scene(draft, key)))

        session.do(run)

    def offer_due(self) -> None:
        """What to do about the first thing due, and a way to each of the others."""
        alarms = timetable.alarms(self.session.campaign, self.now)
        general = [
            Choice("Set a timer…", self.ask_timer),
            Choice("Go to the timetable", partial(self.session.show, "tonight")),
        ]
        if not alarms:
            Picker(self.source, "Nothing is due", lettered(general))
            return
        others = [
            Choice(f"{alarm.subject.name}…", partial(self.offer, alarm.subject), keys=standing(alarm))
            for alarm in alarms[1 : _MOST_OTHERS + 1]
        ]
        title = breakable(f"{alarms[0].subject.name}{DOT}{standing(alarms[0])}")
        Picker(self.source, title, lettered([*self._choices(alarms[0].subject), *general, *others]))

    def offer(self, subject: Slot | Timer) -> None:
        Picker(self.source, breakable(subject.name), lettered(self._choices(subject)))

    def offer_showing(self, timer: Timer) -> None:
        Picker(self.source, breakable(timer.name), lettered(self._showing_choices(timer)))

    def ask_scene(
        self, game: int, slot: Slot | None = None, typed: str = "", added: Callable[[], object] = lambda: None
    ) -> None:
        """Edit this scene or, with none, add one to the game, from what has been ``typed`` so far."""
        campaign = self.session.campaign
        try:
            when, name = (timetable.when_of(slot), slot.name) if slot else timetable.read_when(typed)
            written = when.written
        except Malformed:
            written, name = "", typed.strip()
        chosen = slot.encounter if slot and slot.encounter in campaign.encounters else ""
        styles = kinds.offered(campaign)
        prepared = [each for each in campaign.encounters.values() if each.style in styles or each.id == chosen]
        encounters = [
            (each.id, f"{each.name} ({each.style})") for each in sorted(prepared, key=lambda e: in_order(e.name))
        ]
        none = "None" if encounters else "None: save one first, under New fight in Play"

        def submit(time: str, name: str, notes: str, encounter: str) -> None:
            when = timetable.read_only_when(time)
            fields = {"minutes": when.minutes, "by_clock": when.by_clock, "notes": notes, "encounter": encounter}
            if slot:
                self.session.attempt(commands.edit_scene, slot.id, name=name, **fields)
            else:
                self.session.attempt(commands.add_scene, name=name, game=game, **fields)
                added()

        notes = ProseField("Notes, which only you see", slot.notes if slot else "", lines=7)
        Sheet(
            self.source,
            "Edit the scene" if slot else f"Add a scene to game {game}",
            [
                TextField("When", written, hint="21:30, 9:30pm, +45 or 1h15"),
                TextField("Name", name),
                notes,
                ChoiceField("Encounter", [("", none), *encounters], chosen),
            ],
            submit,
            "Save",
            width=520,
        )
        if written and name and not slot:
            notes.editor.setFocus()

    def ask_clock(self) -> None:
        started = self.session.campaign.tonight.started

        def parse(written: str) -> float | None:
            return timetable.read_start(written, self.now) if written.strip() else None

        def write(moment: float | None) -> str:
            return "" if moment is None else clock(moment)

        def submit(moment: float | None) -> None:
            self.session.attempt(commands.set_clock, moment)

        field = ParsedField("The game began at", started if self.clock_runs() else None, None, parse, write)
        note = "A time, as 19:00, or how far into the game you are, as +45. Leave it empty to reset the clock."
        Sheet(self.source, "The game's clock", [field], submit, "Set", note)

    def ask_timer(self) -> None:
        def submit(length: str, name: str) -> None:
            seconds, rest = timetable.read_length(length)
            self.session.attempt(commands.set_timer, seconds, f"{rest} {name}".strip())

        fields = (TextField("How long", hint="10, 90s or 1:30"), TextField("What for", hint="optional"))
        Sheet(self.source, "Set a timer", fields, submit, "Start", "Or type “timer 10 ritual ends” in Ctrl+K.")

    def ask_announcement(self) -> None:
        def submit(text: str) -> None:
            if not text and not self.session.campaign.tonight.announcement:
                raise Malformed(Fact("announcement_lacking"))
            self.session.attempt(commands.announce, text)

        field = TextField("What the players read", self.session.campaign.tonight.announcement)
        Sheet(self.source, "Announce on the players' screen", [field], submit, "Announce", width=520)

    def _choices(self, subject: Slot | Timer) -> list[Choice]:
        return self._scene_choices(subject) if isinstance(subject, Slot) else self._timer_choices(subject)

    def _scene_choices(self, slot: Slot) -> list[Choice]:
        do, choices = self.session.do, []
        encounter = timetable.encounter_of(self.session.campaign, slot)
        if encounter and slot.game == self.session.campaign.settings.game:
            choices.append(Choice("Start its encounter", partial(self.start, slot.id), encounter.name))
        return [
            *choices,
            Choice("Not done" if slot.done else "Done", partial(do, commands.set_done, slot.id, not slot.done)),
            *(Choice(f"Postpone {n} minutes", partial(do, commands.postpone_scene, slot.id, n)) for n in (5, 15)),
            Choice("Notes and time…", partial(self.ask_scene, slot.game, slot), " ".join(slot.notes[:200].split())),
        ]

    def _timer_choices(self, timer: Timer) -> list[Choice]:
        do, key = self.session.do, timer.id
        return [
            Choice("Dismiss" if timer.due <= self.now else "Cancel the timer", partial(do, commands.end_timer, key)),
            Choice("Add a minute", partial(do, commands.extend_timer, key, 1)),
            Choice("Add 5 minutes", partial(do, commands.extend_timer, key, 5)),
            *self._showing_choices(timer),
        ]

    def _showing_choices(self, timer: Timer) -> list[Choice]:
        do, key = self.session.do, timer.id
        choices = [
            Choice("Show the players the countdown alone", partial(do, commands.show_timer, key)),
            Choice("Show the players the countdown and its name", partial(do, commands.show_timer, key, True)),
        ]
        if timer.shown:
            choices.append(Choice("Take it off the players' screen", partial(do, commands.hide_timer, key)))
        return choices
