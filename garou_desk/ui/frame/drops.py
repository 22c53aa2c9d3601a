"""Where a thing that is dropped on the window goes: a packed campaign opens, and all but pictures are imported."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from garou_desk.ui.exchange.entry import import_mime
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Workspace

_TEXTS = (QLineEdit, QPlainTextEdit, QTextEdit)


def dropped_pack(mime: QMimeData) -> Path | None:
    from garou_desk.storage.packs import is_pack

    files = [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]
    return files[0] if len(files) == 1 and is_pack(files[0]) else None


class Drops(QObject):
    """The shell hands on its drag events."""

    # The Path of a packed campaign.
    pack_dropped = Signal(object)

    def __init__(self, shell: QWidget, session: Session) -> None:
        super().__init__(shell)
        self._shell, self._session = shell, session

    def enter(self, event: QDragEnterEvent) -> None:
        """Text fields let a file through meanwhile, and do not take its address as text."""
        mime = event.mimeData()
        event.setAccepted(mime.hasImage() or any(url.isLocalFile() for url in mime.urls()))
        for widget in self._shell.findChildren(QWidget) if event.isAccepted() else ():
            if widget.acceptDrops() and (isinstance(widget, _TEXTS) or isinstance(widget.parent(), _TEXTS)):
                widget.setProperty("lets_through", True)
                widget.setAcceptDrops(False)

    def leave(self) -> None:
        for widget in self._shell.findChildren(QWidget):
            if widget.property("lets_through"):
                widget.setProperty("lets_through", False)
                widget.setAcceptDrops(True)

    def drop(self, event: QDropEvent, workspace: Workspace) -> None:
        self.leave()
        # As a copy, or a file manager might take its file for moved.
        event.setDropAction(Qt.DropAction.CopyAction)
        if pack := dropped_pack(event.mimeData()):
            self.pack_dropped.emit(pack)
        elif not self._took_pictures(event.mimeData(), workspace):
            import_mime(self._shell, self._session, event.mimeData())

    def paste(self, workspace: Workspace) -> None:
        self._took_pictures(QApplication.clipboard().mimeData() or QMimeData(), workspace)

    def _took_pictures(self, mime: QMimeData, workspace: Workspace) -> bool:
        from garou_desk.ui.pictures import drops

        if found := drops.holds_pictures(mime):
            drops.take(self._shell, self._session, mime, _on_show(workspace))
        return found


def _on_show(workspace: Workspace) -> str:
    """The id of the character or the card that Cast or Cards has open."""
    from garou_desk.ui.cards.workspace import CardsWorkspace
    from garou_desk.ui.cast.workspace import CastWorkspace

    if isinstance(workspace, CastWorkspace):
        return workspace.who
    return workspace.place.record if isinstance(workspace, CardsWorkspace) else ""
