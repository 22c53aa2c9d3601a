"""What the Lab's pages share: a row of choices, work in the background, and its progress."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from garou_desk.campaign.forms import form_name, forms_under
from garou_desk.campaign.namesakes import told_apart
from garou_desk.campaign.records import Character
from garou_desk.lab.cast import Kit
from garou_desk.lab.chains import End, Length, Prospects
from garou_desk.lab.work import LONGEST_FIGHT, Progress
from garou_desk.rules.systems import Feature, System
from garou_desk.ui.lab.bars import Bar
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.runner_bar import RunnerBar
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, holder, label, row, scrolling
from garou_desk.ui.widgets.fields import ChoiceField
from garou_desk.wording import counted

T = TypeVar("T")
KITS = [(kit, kit.value) for kit in Kit]
GIFTS = [(True, "Used, at their cost"), (False, "Not used")]
# Work that is over sooner than this shows no progress, which would only flicker.
_NOTICEABLE_MS = 200


class Page(QWidget):
    """A subclass places ``status``, ``note`` and its ``results``, and implements ``refresh``."""

    results: QWidget

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.runner = Runner(self)
        self.note = label(role="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._last_inputs: object = None
        self.bar = RunnerBar(self.runner, "Progress")
        self._working = holder(row(self.bar, button("Cancel", self.cancel, hint="Esc")))
        self._retry_button = button("Work it out again", self.calculate)
        self._working.hide()
        self._retry_button.hide()
        self.status = row(self._working, self._retry_button)
        self.status.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self._progress_delay = QTimer(self, singleShot=True, interval=_NOTICEABLE_MS)
        self._progress_delay.timeout.connect(self._show_progress)
        self.runner.working.connect(self._set_working)
        self.runner.refused.connect(self.explain)

    def refresh(self) -> None:
        """Show the campaign as it now is, under the choices as they now are."""
        raise NotImplementedError

    def reveal(self, who: str) -> None:
        """Open on this character, if the page shows one."""

    def foot(self) -> QLayout:
        """``status`` in a line of its own. Beside the choices, it would move them from under the mouse."""
        return row(None, self.status, None)

    def choice(self, caption: str, choices: Iterable[tuple[T, str]], initial: T) -> ChoiceField[T]:
        return ChoiceField(caption, choices, initial, lambda _: self.refresh())

    def form_choices(self, feature: Feature) -> list[tuple[str, str]]:
        """The forms that a Garou can take under the rules with this feature."""
        systems = [system for system in System if feature in system.rules.features]
        campaign = self.session.campaign
        return [(form, form_name(campaign, form)) for form in forms_under(campaign, systems)]

    def changed(self, *choices: object) -> bool:
        """Whether these choices, or any record that a figure depends on, are new since it was last asked."""
        campaign = self.session.campaign
        before, self._last_inputs = self._last_inputs, (campaign.characters, campaign.cards, campaign.settings, choices)
        return before != self._last_inputs

    def work(self, work: Callable[[Progress], T], show: Callable[[T], object]) -> None:
        """Calculate in the background, and then show the result."""

        def done(result: T) -> None:
            self.note.hide()
            self.results.show()
            show(result)

        self.runner.run(work, done)

    def explain(self, text: str) -> None:
        """Words in place of the results."""
        self.runner.cancel()
        self._replace_results(text)

    def cancel(self) -> None:
        if self.runner.busy:
            self.explain("Cancelled.")
            self._retry_button.show()

    def calculate(self) -> None:
        self._last_inputs = None
        self.refresh()

    def _replace_results(self, text: str) -> None:
        self.results.hide()
        self.note.setText(text)
        self.note.show()

    def _set_working(self, working: bool) -> None:
        self._retry_button.hide()
        if working:
            self._progress_delay.start()
        else:
            self._progress_delay.stop()
            self._working.hide()

    def _show_progress(self) -> None:
        # The old figures no longer answer the choices on show.
        self._replace_results("Working it out…")
        self._working.show()


def offer(field: ChoiceField[T], choices: Iterable[tuple[T, str]], fallback: int = 0) -> T:
    """Set a field's choices and return its value, which moves to another if it is no longer among them."""
    choices = list(choices)
    field.set_choices(choices)
    if choices and field.box.currentIndex() < 0:
        field.show_value(choices[min(fallback, len(choices) - 1)][0])
    return field.value()


def people(characters: Iterable[Character]) -> list[tuple[str, str]]:
    """Characters as the choices of a field."""
    characters = list(characters)
    apart = told_apart(characters)
    return [(character.id, apart.get(character.id, character.name)) for character in characters]


def end_bars(prospects: Prospects, her: str, him: str, both: str) -> list[Bar]:
    """A fight that never ends has a bar only where it can happen."""
    ends = prospects.ends
    bars = [Bar(her, ends[End.WIN], "DF"), Bar(him, ends[End.LOSS], "bad"), Bar(both, ends[End.BOTH], "muted")]
    return bars + ([Bar("Never ends", ends[End.NEVER], "muted")] if ends[End.NEVER] else [])


def length_words(length: Length) -> str:
    if length.likely is None:
        return f"Most fights are still going after {LONGEST_FIGHT} rounds."
    likely = f"Likely length: {counted(length.likely, 'round')}"
    if length.short == length.long:
        return f"{likely}."
    if length.long is None:
        return f"{likely}, but over 1 in 10 are still going after {LONGEST_FIGHT}."
    return f"{likely}. 8 in 10 take {length.short} to {length.long}."


def focusable_area(layout: QLayout, name: str) -> QScrollArea:
    """Figures that may not fit. They hold nothing to tab to, so the area takes the keyboard itself."""
    area = scrolling(layout)
    area.setAccessibleName(name)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return area
