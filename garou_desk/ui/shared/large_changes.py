"""A change to many records. It is worked out on another thread, and then taken as one step."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from garou_desk.campaign.desk import Desk, Scope
from garou_desk.campaign.draft import Draft
from garou_desk.lab.work import Progress, portion
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.storage.rehearsal import Rehearsed, is_large, rehearse
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.waiting import Waiting
from garou_desk.wording import tell

T = TypeVar("T")
_FEW_RECORDS = 30


class LargeChange:
    """``backup`` is the reason for one that is taken first, if any."""

    def __init__(self, session: Session, act: Callable[[Desk], object], backup: str = "") -> None:
        self._session, self._act, self._backup = session, act, backup
        self._before, self._trial = session.campaign, session.desk.copy()

    @property
    def is_stale(self) -> bool:
        return self._session.campaign is not self._before

    def work_out(self, progress: Progress) -> Rehearsed | None:
        """For a Runner. It changes nothing."""
        rehearsed = rehearse(self._trial.copy(), self._act, portion(progress, 0.1, 0.8))
        if self._backup:
            progress(0.8)
            try:
                self._session.store.back_up(self._backup)
            except Refusal as refusal:
                raise Refusal(f"No backup could be made first. {tell(refusal.fact)}") from refusal
        return rehearsed

    def take(self, rehearsed: Rehearsed | None) -> bool:
        """If the campaign has changed meanwhile, it says so and takes nothing."""
        if self.is_stale:
            self._session.refuse("The campaign changed meanwhile, so this was not done. Try it again.")
            return False
        if rehearsed:
            self._session.store.take(rehearsed)
        return True


class _Changing(Waiting):
    """What she types meanwhile comes after the change, as it would after a small one."""

    def __init__(
        self,
        source: QWidget,
        title: str,
        session: Session,
        large: LargeChange,
        done: Callable[[Rehearsed | None], None],
    ) -> None:
        self._typed: list[QKeyEvent] = []
        window = source.window()

        def go_on(rehearsed: Rehearsed | None) -> None:
            done(rehearsed)
            for event in self._typed:
                QApplication.sendEvent(window.focusWidget() or window, event)

        super().__init__(source, title, large.work_out, go_on, session.refuse)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        elif not event.isAutoRepeat():
            self._typed.append(event.clone())


def attempt(
    source: QWidget, session: Session, size: int, command: Callable[[Draft], T], then: Callable[[T], object]
) -> None:
    """As ``Session.attempt``, for a command on this many records. ``then`` gets its result, once it is done."""
    results = list[T]()

    def run(draft: Draft) -> None:
        results.append(command(draft))

    def at_once() -> None:
        if session.attempt(run):
            then(results[-1])

    def rehearse_unless_illegal(desk: Desk) -> None:
        try:
            desk.run(run)
        except Illegal:
            results.clear()

    def done(rehearsed: Rehearsed | None) -> None:
        if not results:
            # For the notice bar, which offers the override.
            at_once()
        elif large.take(rehearsed):
            then(results[-1])

    if size <= _FEW_RECORDS:
        at_once()
    else:
        large = LargeChange(session, rehearse_unless_illegal)
        _Changing(source, "Making the change", session, large, done)


def do(
    source: QWidget, session: Session, size: int, command: Callable[[Draft], T], then: Callable[[T], object]
) -> None:
    """The same, as ``Session.do``."""
    try:
        attempt(source, session, size, command, then)
    except Refusal as refusal:
        session.refused.emit(refusal, None)


def undo(source: QWidget, session: Session, scope: Scope) -> None:
    if (change := session.desk.next_undo(scope)) and is_large(change):
        _reverse(source, session, partial(Desk.undo, scope=scope), "Undoing", f"Undone: {tell(change.label)}")
    else:
        session.undo(scope)


def redo(source: QWidget, session: Session, scope: Scope) -> None:
    if (change := session.desk.next_redo(scope)) and is_large(change):
        _reverse(source, session, partial(Desk.redo, scope=scope), "Redoing", f"Redone: {tell(change.label)}")
    else:
        session.redo(scope)


def _reverse(source: QWidget, session: Session, act: Callable[[Desk], object], title: str, word: str) -> None:
    def done(rehearsed: Rehearsed | None) -> None:
        if large.take(rehearsed):
            session.say(word)

    large = LargeChange(session, act)
    _Changing(source, title, session, large, done)
