"""From a file, a drop or the clipboard to a picture that the campaign has its own copy of."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from garou_desk.campaign.looks import Picture
from garou_desk.printing import intake
from garou_desk.rules.errors import Refusal
from garou_desk.rules.limits import MAX_NAME
from garou_desk.storage.pictures import is_content_of
from garou_desk.ui.shared.session import Session

FOLDER = "pictures/folder"
_PASTED = "Pasted picture"
_FILTER = f"Pictures ({' '.join(f'*{each} *{each.upper()}' for each in intake.SUFFIXES)});;All files (*)"


def local_files(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]


def first_folder(session: Session) -> str:
    return session.preferences.recall(FOLDER, str(Path.home()))


def ask_for_picture(source: QWidget, session: Session, title: str) -> Path | None:
    chosen, _ = QFileDialog.getOpenFileName(source, title, first_folder(session), _FILTER)
    if not chosen:
        return None
    session.preferences.remember(FOLDER, str(Path(chosen).parent))
    return Path(chosen)


def from_file(session: Session, path: Path, present: Picture | None = None) -> Picture:
    """If it turns out to be the ``present`` one, that comes back with its crop. Raises a Refusal."""
    return _kept(session, intake.content_of(path), path.name, present)


def from_mime(session: Session, mime: QMimeData, present: Picture | None = None) -> Picture:
    """A file comes before pixels, which a file manager may offer as its icon. Raises a Refusal."""
    if files := local_files(mime):
        return from_file(session, files[0], present)
    if mime.hasImage() and isinstance(image := mime.imageData(), QImage):
        return _kept(session, intake.content_of_image(image, _PASTED), _PASTED, present)
    if mime.hasFormat("image/svg+xml"):
        return _kept(session, bytes(mime.data("image/svg+xml").data()), _PASTED, present)
    raise Refusal("There is no picture to paste. Copy one, or its file, and try again.")


def _kept(session: Session, content: bytes, name: str, present: Picture | None) -> Picture:
    if present and is_content_of(present.file, content):
        # The campaign's own copy, from another folder. Taking it in again would make another picture of it.
        file = session.store.pictures.keep(content, Path(present.file).suffix)
    else:
        file = session.store.pictures.keep(*intake.take_in(content, name))
    if present and present.file == file:
        return present
    return Picture(file=file, name="".join(each for each in name if each.isprintable())[:MAX_NAME])
