"""What the window remembers between starts. None of it is part of a campaign."""

import os

from PySide6.QtCore import QSettings

from garou_desk.campaign.marks import Laptop
from garou_desk.storage import places

LAPTOP_NAME = "laptop/name"


class Preferences:
    def __init__(self) -> None:
        self._settings = QSettings(str(places.home() / "preferences.ini"), QSettings.Format.IniFormat)

    def recall(self, key: str, default: str = "") -> str:
        value = self._settings.value(key, default)
        return value if isinstance(value, str) else default

    def remember(self, key: str, value: str) -> None:
        """Qt writes it out on the next turn of the event loop, so it outlives a crash."""
        if self.recall(key) != value:
            self._settings.setValue(key, value)

    def laptop(self) -> Laptop:
        """It gets its id unasked, so that what it did before it had a name is known as its own."""
        self.remember("laptop/id", self.recall("laptop/id") or os.urandom(4).hex())
        return Laptop(self.recall("laptop/id"), self.recall(LAPTOP_NAME))

    def flush(self) -> None:
        self._settings.sync()
