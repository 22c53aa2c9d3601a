"""What every workspace has in common."""

from collections.abc import Callable, Iterable
from functools import partial

from attrs import frozen
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.desk import Scope, everything
from garou_desk.campaign.history import Step
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import finish_typing


@frozen
class Command:
    """Something that the user can ask for by name. ``keys`` is its shortcut, as Qt spells one."""

    label: str
    run: Callable[[], object]
    keys: str = ""


def key_words(keys: str) -> str:
    """Keys as this system writes them."""
    names = [QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) or key for key in keys.split()]
    return " ".join(names).replace("Return", "Enter").replace("0 1 2 3 4 5 6 7 8 9", "0…9")


def undo_keys(session: Session, scope: Scope) -> dict[str, Callable[[], object]]:
    """For an overlay whose Undo takes back its own changes alone."""
    undo, redo = partial(session.undo, scope), partial(session.redo, scope)
    return {"Ctrl+Z": undo, "Ctrl+Shift+Z": redo, "Ctrl+Y": redo}


def bind_keys(widget: QWidget, commands: Iterable[Command]) -> None:
    """Make the commands' keys work while the keyboard is within this widget. An overlay is outside it."""

    def bind(command: Command) -> None:
        def run() -> None:
            finish_typing(widget)
            command.run()

        QShortcut(QKeySequence(command.keys), widget, run, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)

    for command in commands:
        if command.keys:
            bind(command)


class Workspace(QWidget):
    """It is built on first use, and repaints only while it is on show."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._stale = True
        session.changed.connect(self._changed)

    def refresh(self) -> None:
        """Show the campaign as it now is."""
        raise NotImplementedError

    def take(self, step: Step) -> None:
        """Hear of a step as it is taken, on show or not, before any repaint."""

    def reveal(self, key: str) -> None:
        """Bring the record with this id into view."""

    def commands(self) -> list[Command]:
        """What Ctrl+K and the list of keys offer here. The workspace binds these keys itself."""
        return []

    def trial(self) -> Session | None:
        """The copy of the campaign on which something is being tried here. Undo and redo then belong to it."""
        return None

    def undo_scope(self) -> Scope:
        return everything

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._stale = False
            self.refresh()

    def _changed(self, step: Step) -> None:
        self.take(step)
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()
