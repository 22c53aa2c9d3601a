"""Keeps an open campaign saved, and says how that is going."""

from PySide6.QtCore import QObject, QTime, QTimer
from PySide6.QtWidgets import QWidget

from garou_desk.ui.session import Session
from garou_desk.ui.widgets.basics import label
from garou_desk.ui.workspace import Command

_IDLE_MS = 3000


class Keeper(QObject):
    """The shell places ``status`` in its status bar and ``banner`` above the workspace."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.status = label("✓ Saved", "muted")
        self.banner = QWidget()
        self.banner.hide()
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(session.store.save)
        session.changed.connect(self._changed)

    def commands(self) -> list[Command]:
        return [Command("Save now", self._session.store.save, "Ctrl+S")]

    def close(self) -> bool:
        """Save and let go of the file. False means that the user chose to keep it open."""
        self._idle.stop()
        self._session.store.close()
        return True

    def _changed(self) -> None:
        self.status.setText(f"✓ Saved {QTime.currentTime().toString()}")
        self._idle.start()
