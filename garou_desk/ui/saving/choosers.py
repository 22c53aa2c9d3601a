"""The system's file choosers, for campaigns and their backups."""

import os
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from garou_desk.storage import places

_FILTER = "Campaigns (*.json);;All files (*)"
_OPENED = f"Campaigns, plain or packed (*.json *{places.PACK_SUFFIX});;All files (*)"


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
