"""An open campaign, as the widgets see it."""

from collections.abc import Callable, Iterable
from typing import Concatenate, ParamSpec, TypeVar

from attrs import evolve
from PySide6.QtCore import QObject, Signal

from garou_desk.campaign.desk import Desk, Scope, everything
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.history import Step
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.world import Tactician, World
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.storage.store import Store
from garou_desk.ui.settings.preferences import Preferences
from garou_desk.wording import tell

P = ParamSpec("P")
T = TypeVar("T")


def _tactician() -> Tactician:
    from garou_desk.lab import tactics

    return tactics


def live_world() -> World:
    return World(tactician=_tactician)


class Session(QObject):
    """Widgets change the campaign through this, and repaint when it signals."""

    # The Step that was taken.
    changed = Signal(object)
    # The Refusal, and a function that carries the command out with an override note, or None.
    refused = Signal(object, object)
    # The last refusal no longer applies, though the campaign has not changed.
    withdrawn = Signal()
    said = Signal(str)
    # A workspace's name, and the id of what to show in it.
    wanted = Signal(str, str)
    # A rule id or a page of the manual.
    help_wanted = Signal(str)

    def __init__(
        self, store: Store, preferences: Preferences, parent: QObject | None = None, desk: Desk | None = None
    ) -> None:
        """With a ``desk`` of its own, it is for trying things out: nothing done through it is saved."""
        super().__init__(parent)
        self.store = store
        self.preferences = preferences
        self.desk = desk or store.desk
        self.desk.world.laptop = preferences.laptop()
        self.desk.listeners.append(self._heard)
        # The steps of one gesture, while the views wait to hear of them together.
        self._held: list[Step] | None = None

    @property
    def campaign(self) -> Campaign:
        return self.desk.campaign

    def do(self, command: Callable[Concatenate[Draft, P], object], /, *args: P.args, **kwargs: P.kwargs) -> bool:
        """Carry out a command, and say whether it was. A refusal goes to the notice bar."""
        try:
            return self.attempt(command, *args, **kwargs)
        except Refusal as refusal:
            self.refused.emit(refusal, None)
            return False

    def attempt(self, command: Callable[Concatenate[Draft, P], object], /, *args: P.args, **kwargs: P.kwargs) -> bool:
        """Like ``do``, but only a rule's refusal goes to the notice bar. Others are raised, for a field to show."""

        def bound(draft: Draft) -> object:
            return command(draft, *args, **kwargs)

        try:
            self.desk.run(bound)
        except Illegal as illegal:
            self.refused.emit(illegal, lambda note: self._guarded(lambda: self.desk.run(bound, note)))
            return False
        return True

    def do_in_steps(self, *commands: Callable[[Draft], object]) -> None:
        """Carry out all of these or none. Each is an undo step of its own, and the views hear of them as one."""
        try:
            self._run_in_steps(commands, None)
        except Illegal as illegal:
            self.refused.emit(illegal, lambda note: self._guarded(lambda: self._run_in_steps(commands, note)))
        except Refusal as refusal:
            self.refused.emit(refusal, None)

    def undo(self, scope: Scope = everything) -> None:
        self._guarded(lambda: self.said.emit(f"Undone: {tell(self.desk.undo(scope).label)}"))

    def redo(self, scope: Scope = everything) -> None:
        self._guarded(lambda: self.said.emit(f"Redone: {tell(self.desk.redo(scope).label)}"))

    def say(self, text: str) -> None:
        """A passing word in the status bar."""
        self.said.emit(text)

    def refuse(self, text: str) -> None:
        """A message that stays until it is dismissed, or the next change."""
        self.refused.emit(Refusal(text), None)

    def show(self, workspace: str, key: str = "") -> None:
        self.wanted.emit(workspace, key)

    def _run_in_steps(self, commands: Iterable[Callable[[Draft], object]], override: str | None) -> None:
        trial, steps = self.desk.copy(), list[Step]()
        trial.listeners.append(steps.append)
        for command in commands:
            trial.run(command, override)
        taken = self._held = []
        try:
            for step in steps:
                self.desk.take(step)
        finally:
            self._held = None
            if taken:
                edits = tuple(edit for step in taken for edit in step.change.edits)
                self.changed.emit(Step(taken[-1].motion, evolve(taken[-1].change, edits=edits)))

    def _heard(self, step: Step) -> None:
        if self._held is None:
            self.changed.emit(step)
        else:
            self._held.append(step)

    def _guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refusal as refusal:
            self.refused.emit(refusal, None)
