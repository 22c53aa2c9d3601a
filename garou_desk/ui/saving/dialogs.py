"""The questions that saving may have to ask."""

from collections.abc import Callable

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QLabel, QWidget

from garou_desk.ui.widgets.basics import breakable, button, label, row
from garou_desk.ui.widgets.overlays import Overlay

Answer = tuple[str, Callable[[], object]]


def when(time: float, form: str = "ddd d MMM yyyy, HH:mm:ss") -> str:
    """Seconds since the epoch, as local time."""
    return QLocale.c().toString(QDateTime.fromSecsSinceEpoch(int(time)), form)


def message(text: str = "", role: str = "") -> QLabel:
    """Words that wrap, and that the mouse can select."""
    made = label(breakable(text), role, wrap=True)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


class Question(Overlay):
    """The last answer is the safe one, and Enter gives it. Escape is the same as ``leave``."""

    def __init__(self, source: QWidget, title: str, text: str, *answers: Answer, leave: str = "Cancel") -> None:
        def answering(action: Callable[[], object]) -> Callable[[], None]:
            def answer() -> None:
                self.dismiss()
                action()

            return answer

        *others, (words, action) = [(leave, lambda: None), *answers]
        safe = button(f"{words}  ↵", answering(action), "primary")
        buttons = row(None, *(button(words, answering(action)) for words, action in others), safe)
        super().__init__(source, title, message(text), buttons, width=720 if len(answers) > 1 else 560)
        safe.setFocus()
