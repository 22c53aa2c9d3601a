"""Fields that can be typed in, but need no keyboard."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QVBoxLayout

from garou_desk.rules.errors import Malformed
from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.basics import button, row, text_line
from garou_desk.ui.widgets.fields import Field, NumberField


class StepField(NumberField):
    """A whole number, with buttons that take 1 and add 1. ``changed`` is called at each change of its text."""

    def __init__(self, caption: str, low: int, high: int, initial: int, changed: Callable[[], object]) -> None:
        super().__init__(caption, low, high, initial)
        self._low, self._high = low, high
        steps = []
        for sign, words, by in (("−", "less", -1), ("+", "more", 1)):
            step = button(sign, partial(self._step, by))
            step.setAccessibleName(f"{caption}: 1 {words}")
            step.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            step.setAutoRepeat(True)
            step.setFixedWidth(px(38))
            steps.append(step)
        stack = self.layout()
        assert isinstance(stack, QVBoxLayout)
        stack.insertLayout(stack.indexOf(self.line), row((self.line, 1), *steps, gap=4))
        self.line.textChanged.connect(lambda _: changed())

    def _step(self, by: int) -> None:
        try:
            self.reset(max(self._low, min(self._high, self.value() + by)))
        except Malformed:
            self.reset(self._kept)


class SuggestField(Field[str]):
    """Any words, with a list of likely ones."""

    def __init__(self, caption: str, suggestions: Iterable[str], initial: str, changed: Callable[[], object]) -> None:
        self.box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box.setLineEdit(text_line())
        self.box.addItems(list(suggestions))
        super().__init__(caption, self.box, initial, None)
        self.box.editTextChanged.connect(lambda _: changed())

    def value(self) -> str:
        return self.box.currentText().strip()

    def _write(self, value: str) -> None:
        self.box.setEditText(value)
