"""Saving the theme to a file, and loading one. Each returns what to say of it, or raises a Refusal."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from garou_desk.campaign.commands.looks import take_theme
from garou_desk.printing.intake import take_in
from garou_desk.storage import places
from garou_desk.storage.pictures import folder_of
from garou_desk.storage.theme_files import SUFFIX, read_theme, write_theme
from garou_desk.ui.shared.session import Session

_FILTER = f"Garou Desk themes (*{SUFFIX})"


def save(parent: QWidget, session: Session) -> str:
    theme, home = session.campaign.theme, session.store.path
    offered = places.unused(home.with_name(places.file_stem(theme.name) + SUFFIX))
    chosen, _ = QFileDialog.getSaveFileName(parent, "Save the theme for another campaign", str(offered), _FILTER)
    if not chosen:
        return ""
    # The chooser has asked about replacing the name as typed, and a campaign must never be replaced.
    path = Path(chosen) if chosen.lower().endswith(SUFFIX) else places.unused(Path(chosen + SUFFIX))
    missing = ", ".join(each.name or each.file for each in write_theme(path, theme, folder_of(home)))
    return f"Saved {path.name}, without what is missing: {missing}" if missing else f"Saved {path}"


def load(parent: QWidget, session: Session) -> str:
    home = session.store.path
    chosen, _ = QFileDialog.getOpenFileName(parent, "Load a theme", str(home.parent), f"{_FILTER};;All files (*)")
    if not chosen:
        return ""
    before, theme = session.campaign.theme, read_theme(Path(chosen), folder_of(home), take_in)
    session.attempt(take_theme, theme)
    if session.campaign.theme == before:
        return f"{Path(chosen).name} is the theme in use."
    return f"Loaded {Path(chosen).name}. Undo brings the last theme back."
