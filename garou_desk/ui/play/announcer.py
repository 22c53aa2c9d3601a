"""Tells a screen reader what has just happened: one announcement for each gesture."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.fights import Phase
from garou_desk.campaign.history import Motion, Step
from garou_desk.ui.play.panel import FightPanel
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets import screen_reader
from garou_desk.ui.widgets.aloud import sentences
from garou_desk.ui.widgets.overlays import Picker
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.wording import counted, tell

# How many things of one sort are told, before the rest are counted.
_MOST_TOLD = 4


class Announcer(QObject):
    """Build it before the workspaces, so that it hears of a step while they still show what was before."""

    def __init__(self, session: Session, shell: QWidget) -> None:
        super().__init__(session)
        self._shell = shell
        self._steps: list[Step] = []
        self._words: list[str] = []
        # What had been entered in the fight on show, with its round and phase, before those steps.
        self._entries: dict[str, str] = {}
        self._round = 0
        self._phase: Phase | None = None
        self._picker: Picker | None = None
        self._browsed = False
        # It waits until the gesture is over, when the cursor has moved on too.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._speak)
        self.follow(session)
        session.said.connect(self.add)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._focus_moved)

    def follow(self, session: Session) -> None:
        """Tell of this session's steps."""
        session.changed.connect(self._changed)

    def add(self, words: str) -> None:
        if screen_reader.listening():
            self._words.append(words)
            self._soon.start()

    def _changed(self, step: Step) -> None:
        if not screen_reader.listening():
            return
        if not self._steps:
            panel = panel_on_show(self._shell)
            self._entries, self._round = (panel.entries(), panel.fight.round) if panel else ({}, 0)
            self._phase = panel.fight.phase if panel else None
        self._steps.append(step)
        self._soon.start()

    def _focus_moved(self) -> None:
        """A pick list keeps the focus in its typed line, so nothing under that would be read."""
        if (picker := self._open_picker()) and picker is not self._picker and screen_reader.listening():
            self._picker = picker
            picker.search.textChanged.connect(self._browse)
            picker.list.moved.connect(self._browse)
            self._browse()

    def _open_picker(self) -> Picker | None:
        """By the focus, which may move while Qt is deleting widgets. To search the window then would crash."""
        widget = QApplication.focusWidget()
        while widget and not isinstance(widget, Picker):
            widget = widget.parentWidget()
        return widget if isinstance(widget, Picker) and widget.window() is self._shell.window() else None

    def _browse(self) -> None:
        self._browsed = True
        self._soon.start()

    def _speak(self) -> None:
        steps, words, browsed = self._steps, self._words, self._browsed
        self._steps, self._words, self._browsed = [], [], False
        panel = panel_on_show(self._shell)
        if panel and not any(step.change.fight == panel.key for step in steps):
            panel = None
        # The status bar tells of an undo or a redo.
        done = [step for step in steps if step.motion is Motion.DO]
        parts = [*self._news(done, panel), *words]
        if panel:
            begun = panel.fight.round != self._round and not panel.fight.over
            parts += [f"{panel.kind.round_noun.capitalize()} {panel.fight.round}" if begun else "", panel.turn()]
        if browsed and (picker := self._open_picker()):
            parts += _offered(picker)
        screen_reader.announce(self._shell, sentences(parts))

    def _news(self, steps: Sequence[Step], panel: FightPanel[Any] | None) -> list[str]:
        """The results or, with none, what was entered."""
        added = (edit.after for step in steps for edit in step.change.edits if edit.before is None)
        lines = [line for line in added if isinstance(line, Line) and line.kind is not Entry.ROUND]
        results = [line for line in lines if not line.draw]
        if results or not (panel and steps):
            return _in_short(results or lines)
        if panel.fight.round != self._round:
            return _in_short(lines)
        entered = [words for key, words in panel.entries().items() if words != self._entries.get(key)]
        if entered or lines:
            return _first_few(entered, "change") or _in_short(lines)
        if panel.fight.phase is not self._phase:
            return [f"Phase: {panel.fight.phase}"]
        last = steps[-1].change
        # Text is saved at each pause in the typing, which is no news.
        return [] if last.merge and not panel.entries() else [tell(last.label)]


def announcer_of(session: Session) -> Announcer | None:
    return session.findChild(Announcer)


def panel_on_show(shell: QWidget) -> FightPanel[Any] | None:
    return next((each for each in shell.findChildren(FightPanel) if each.isVisible()), None)


def _in_short(lines: Sequence[Line]) -> list[str]:
    """Every death and every fall, and then the first of the rest."""
    grave = [line for kind in (Entry.DEATH, Entry.FALL) for line in lines if line.kind is kind]
    rest = [line for line in lines if line.kind not in (Entry.DEATH, Entry.FALL)]
    # In a crowd, a miss must not take the place of a hit.
    rest.sort(key=lambda line: line.amount == 0)
    return [*map(meters.line_words, grave), *_first_few([meters.line_words(line) for line in rest], "line")]


def _first_few(told: Sequence[str], noun: str) -> list[str]:
    if len(told) <= _MOST_TOLD + 1:
        return list(told)
    return [*told[:_MOST_TOLD], f"And {counted(len(told) - _MOST_TOLD, f'more {noun}')}"]


def _offered(picker: Picker) -> list[str]:
    """The marked choice, and what is shown of it: Ctrl+K has a ruling's result, and its warnings."""
    choices, place = picker.list, picker.list.currentIndex().row()
    said = [choices.rows[place].aloud] if place >= 0 else []
    warnings = (each for each in picker.findChildren(QLabel) if each.property("role") == "warning")
    said += [each.text() for each in warnings if each.isVisible()]
    for view in picker.findChildren(RowList):
        if view.isVisible() and (view is not choices or place < 0):
            said += _first_few([row.aloud for row in view.rows], "line") or [view.empty]
    return said
