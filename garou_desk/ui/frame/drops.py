"""Where a thing dropped on the window goes: a campaign is merged or opened, and all else but pictures is imported."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from garou_desk.ui.exchange.entry import import_mime
from garou_desk.ui.merging.entry import merge_file
from garou_desk.ui.saving.dialogs import Question
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Workspace


def dropped_pack(mime: QMimeData) -> Path | None:
    from garou_desk.storage.packs import is_pack

    return file if (file := _only_file(mime)) and is_pack(file) else None


def _only_file(mime: QMimeData) -> Path | None:
    files = [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]
    return files[0] if len(files) == 1 else None


def _is_for_text(widget: QObject | None) -> bool:
    return widget is not None and any(map(widget.inherits, ("QLineEdit", "QPlainTextEdit", "QTextEdit")))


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
            if widget.acceptDrops() and (_is_for_text(widget) or _is_for_text(widget.parent())):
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
            merge = "Merge it into this one", partial(merge_file, self._shell, self._session, pack)
            apart = "Open it", partial(self.pack_dropped.emit, pack)
            Question(self._shell, "A packed campaign", f"What is to be done with {pack.name}?", merge, apart)
        elif (file := _only_file(event.mimeData())) and file.suffix.lower() == ".json":
            merge_file(self._shell, self._session, file)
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
