"""A change to many records. It is worked out on another thread, and then taken as one step."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.desk import Desk, Scope
from garou_desk.lab.work import Progress, portion
from garou_desk.rules.errors import Refusal
from garou_desk.storage.rehearsal import Rehearsed, is_large, rehearse
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.waiting import Waiting
from garou_desk.wording import tell


class LargeChange:
    """``backup`` is the reason for one that is taken first, if any."""

    def __init__(self, session: Session, act: Callable[[Desk], object], backup: str = "") -> None:
        self._session, self._act, self._backup = session, act, backup
        self._before, self._trial = session.campaign, session.desk.copy()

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
        if self._session.campaign is not self._before:
            self._session.refuse("The campaign changed meanwhile, so this was not done. Try it again.")
            return False
        if rehearsed:
            self._session.store.take(rehearsed)
        return True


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
    Waiting(source, title, large.work_out, done, session.refuse)
