"""What the window remembers between starts. None of it is part of a campaign."""

from PySide6.QtCore import QSettings

from garou_desk.storage import places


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

    def flush(self) -> None:
        self._settings.sync()
