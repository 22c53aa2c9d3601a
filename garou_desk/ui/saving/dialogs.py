"""File choosers, and the questions that saving may have to ask."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QFileDialog, QLabel, QWidget

from garou_desk.storage import places
from garou_desk.ui.widgets.basics import breakable, button, label, row
from garou_desk.ui.widgets.overlays import Overlay

_FILTER = "Campaigns (*.json);;All files (*)"
_OPENED = f"Campaigns, plain or packed (*.json *{places.PACK_SUFFIX});;All files (*)"


Answer = tuple[str, Callable[[], object]]


def ask_for_campaign(parent: QWidget, title: str = "Open a campaign") -> Path | None:
    chosen, _ = QFileDialog.getOpenFileName(parent, title, str(_first_folder()), _OPENED)
    return Path(chosen) if chosen else None


def ask_where_to_save(parent: QWidget, current: Path) -> Path | None:
    offered = places.unused(_first_folder() / current.name)
    chosen, _ = QFileDialog.getSaveFileName(parent, "Save the campaign as", str(offered), _FILTER)
    if not chosen:
        return None
    # The chooser has asked about replacing the name as typed, and about no other.
    return Path(chosen) if Path(chosen).suffix or os.path.lexists(chosen) else places.unused(Path(f"{chosen}.json"))


def ask_for_folder(parent: QWidget) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, "A second folder for backups, such as a USB stick")
    return Path(chosen) if chosen else None


def _first_folder() -> Path:
    try:
        return places.campaigns_folder()
    except OSError:
        return Path.home()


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
