"""A form that says what would happen as it is filled in, and the fields of a Pull."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QCheckBox, QComboBox, QLineEdit, QWidget

from garou_desk.rules.beads.bag import Bead, Pull
from garou_desk.rules.beads.pulls import Choices, WillUse
from garou_desk.rules.errors import Refusal
from garou_desk.rules.limits import MAX_BEADS
from garou_desk.ui.shared import meters
from garou_desk.ui.widgets.basics import breakable, label
from garou_desk.ui.widgets.fields import ChoiceField, Field, NumberField
from garou_desk.ui.widgets.overlays import Sheet
from garou_desk.wording import tell

WILL_WORDS = {WillUse.IGNORE_WOUNDS: "Ignore wounds", WillUse.SURE_SUCCESS: "Guarantee one success"}
# Lines that say what would happen, and lines that warn.
Forecast = tuple[Sequence[str], Sequence[str]]
_LONGEST = 600


class LiveSheet(Sheet):
    """``forecast`` is asked again at each change to a field. It may also show and hide fields."""

    def __init__(
        self,
        source: QWidget,
        title: str,
        fields: Sequence[Field[Any] | list[Field[Any]]],
        submit: Callable[..., object],
        forecast: Callable[[], Forecast],
        verb: str,
        note: str = "",
    ) -> None:
        super().__init__(source, title, fields, submit, verb, breakable(note[:_LONGEST]), width=560)
        self._forecast = forecast
        self._labels = label(wrap=True), label(role="warning", wrap=True)
        layout = self.card.layout()
        assert isinstance(layout, QBoxLayout)
        for each in self._labels:
            layout.insertWidget(layout.indexOf(self.error), each)
        for field in self.fields:
            if isinstance(field.editor, QComboBox):
                field.editor.currentIndexChanged.connect(self.look_ahead)
            elif isinstance(field.editor, QLineEdit):
                field.editor.textChanged.connect(self.look_ahead)
            elif isinstance(field.editor, QCheckBox):
                field.editor.toggled.connect(self.look_ahead)
        self.look_ahead()
        next((field.editor for field in self.fields if not field.isHidden()), self).setFocus()

    def look_ahead(self) -> None:
        self.error.hide()
        try:
            forecast = self._forecast()
        except Refusal as refusal:
            forecast = [], [tell(refusal.fact)]
        for shown, lines in zip(self._labels, forecast, strict=True):
            shown.setText(breakable("\n".join(lines)[:_LONGEST]))
            shown.setVisible(bool(lines))


class PullFields:
    """What is settled before a test: any Will, and whether a player draws from a real bag."""

    def __init__(self) -> None:
        self.typed = NumberField(f"{Bead.SKILL} beads from a real bag", 0, MAX_BEADS, None, blank="Empty: draw them")
        self.will = ChoiceField[WillUse | None]("Spend 1 Will to", [(None, "Spend none"), *WILL_WORDS.items()], None)
        self.row: list[Field[Any]] = [self.typed, self.will]

    @property
    def choices(self) -> Choices:
        return Choices(self.will.value())

    def set_wanted(self, wanted: bool) -> None:
        for field in self.row:
            field.setVisible(wanted)
        if not wanted:
            self.typed.reset(None)


def pull_lines(pull: Pull) -> list[str]:
    return [f"{meters.pull_words(pull)}, from {tell(pull.bag.fact)}.", f"{meters.odds_words(pull)}."]
