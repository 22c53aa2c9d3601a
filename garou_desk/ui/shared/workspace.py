"""What every workspace has in common."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.desk import Scope, everything
from garou_desk.campaign.history import Step
from garou_desk.rules.frozen import frozen
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared.runner import Steps
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import finish_typing


@frozen
class Command:
    """Something that the user can ask for by name. ``keys`` are its shortcuts, from the table of keys."""

    label: str
    run: Callable[[], object]
    keys: str = ""

    @classmethod
    def of(cls, key: Key, run: Callable[[], object]) -> Self:
        return cls(key.does, run, key.spelt)


def shortcut(keys: str, widget: QWidget, run: Callable[[], object]) -> QShortcut:
    made = QShortcut(widget)
    made.setKeys([QKeySequence(each) for each in keys.split()])
    made.activated.connect(run)
    return made


def key_words(keys: str) -> str:
    """Keys as this system writes them."""
    names = [QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) or key for key in keys.split()]
    words = " ".join(names).replace("Return", "Enter").replace("0 1 2 3 4 5 6 7 8 9", "0…9")
    return words.replace(" ", " or ")


def undo_keys(session: Session, scope: Scope) -> dict[Key, Callable[[], object]]:
    """For an overlay whose Undo takes back its own changes alone."""
    return {Key.UNDO: partial(session.undo, scope), Key.REDO: partial(session.redo, scope)}


def bind_keys(widget: QWidget, commands: Iterable[Command]) -> None:
    """Make the commands' keys work while the keyboard is within this widget. An overlay is outside it."""

    def bind(command: Command) -> None:
        def run() -> None:
            finish_typing(widget)
            command.run()

        shortcut(command.keys, widget, run).setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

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

    def preparing(self) -> Steps:
        """What would make the first ``refresh`` long, a part at each step."""
        yield 0

    def catch_up(self) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.catch_up()

    def _changed(self, step: Step) -> None:
        self.take(step)
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()
