"""Undo and redo for what is removed from the personal library, which is no part of the campaign's history."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from garou_desk.campaign.desk import Scope
from garou_desk.campaign.history import Motion, Step
from garou_desk.campaign.state import Change
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.ui.shared.session import Session
from garou_desk.wording import tell

if TYPE_CHECKING:
    from garou_desk.storage.card_files import Removal


@frozen
class _Turn:
    """``earlier`` is the campaign's own list of things to undo, or to redo, as it was at that moment."""

    removal: "Removal"
    earlier: Sequence[Change]

    def is_later_than(self, change: Change | None) -> bool:
        # By its edits, since a step that has been added to keeps its id.
        return change is None or any(each.edits is change.edits for each in self.earlier)


class Removals(QObject):
    """A child of the session. Removals take their turn among the campaign's changes, the latest first."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._done: list[_Turn] = []
        self._undone: list[_Turn] = []
        session.changed.connect(self._stepped)

    @property
    def latest(self) -> "Removal | None":
        return self._done[-1].removal if self._done else None

    def remove(self, key: str) -> None:
        if self._discard(key):
            self._undone.clear()

    def undo(self, scope: Scope) -> bool:
        """Put the latest back, if that is what Undo should take next. Return whether it was."""
        due = bool(self._done) and self._done[-1].is_later_than(self._session.desk.next_undo(scope))
        if due:
            self.put_back()
        return due

    def redo(self, scope: Scope) -> bool:
        """Remove it again, if that is what Redo should take next. Return whether it was."""
        due = bool(self._undone) and self._undone[-1].is_later_than(self._session.desk.next_redo(scope))
        if due:
            self._discard(self._undone.pop().removal.key)
        return due

    def put_back(self) -> None:
        from garou_desk.storage import card_files

        turn = self._done.pop()
        try:
            restored = card_files.put_back(card_files.library_path(), turn.removal)
        except Refusal as refusal:
            # The button can try again, but Undo goes on to the campaign's changes.
            self._done.append(_Turn(turn.removal, ()))
            self._session.refuse(tell(refusal.fact))
            return
        self._undone.append(_Turn(restored, tuple(self._session.desk.history.undone)))
        self._session.say(tell(Fact("library_put_back", name=restored.name)))
        self.changed.emit()

    def _discard(self, key: str) -> bool:
        from garou_desk.storage import card_files

        try:
            removal = card_files.discard(card_files.library_path(), key)
        except Refusal as refusal:
            self._session.refuse(tell(refusal.fact))
            return False
        self._done.append(_Turn(removal, tuple(self._session.desk.history.done)))
        self._session.say("")
        self.changed.emit()
        return True

    def _stepped(self, step: Step) -> None:
        if step.motion is Motion.DO:
            self._undone.clear()
