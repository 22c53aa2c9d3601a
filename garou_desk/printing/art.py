"""Drawing the built-in emblems and scenery, and a campaign's pictures."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from garou_desk.campaign.looks import Picture
from garou_desk.data import data_path


class Album:
    """A campaign's pictures, ready to draw. ``read`` gives a file's content, or None if it is missing."""

    def __init__(self, read: Callable[[str], bytes | None] = lambda _: None) -> None:
        self._read = read
        self._loaded: dict[str, QImage | QSvgRenderer] = {}

    def size(self, picture: Picture) -> QSizeF | None:
        """In pixels or, for a drawing, in its own units. None if it is missing or damaged."""
        found = self._load(picture.file)
        if isinstance(found, QSvgRenderer):
            return found.viewBoxF().size()
        return None if found is None else QSizeF(found.size())

    def draw(self, painter: QPainter, picture: Picture, box: QRectF, whole: bool = False) -> None:
        """Filling the box or, with ``whole``, fitted into it. One that is missing leaves what is under it."""
        if (size := self.size(picture)) is None or (found := self._load(picture.file)) is None:
            return
        place = fitted(size, box) if whole else filling(size, picture, box)
        painter.save()
        # Cropped by a clip, since a PDF would embed each cut-out anew.
        painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
        if isinstance(found, QSvgRenderer):
            found.render(painter, place)
        else:
            painter.drawImage(place, found)
        painter.restore()

    def _load(self, file: str) -> QImage | QSvgRenderer | None:
        if file not in self._loaded and (content := self._read(file)):
            found = QSvgRenderer(QByteArray(content)) if file.endswith(".svg") else QImage.fromData(content)
            if not (found.viewBoxF() if isinstance(found, QSvgRenderer) else found.size()).isEmpty():
                self._loaded[file] = found
        return self._loaded.get(file)


def filling(size: QSizeF, picture: Picture, box: QRectF) -> QRectF:
    """Where the whole picture lies when its crop fills the box."""
    size = size.scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding) * picture.zoom
    left = min(0, max(box.width() - size.width(), box.width() / 2 - picture.x * size.width()))
    top = min(0, max(box.height() - size.height(), box.height() / 2 - picture.y * size.height()))
    return QRectF(box.left() + left, box.top() + top, size.width(), size.height())


def fitted(size: QSizeF, box: QRectF) -> QRectF:
    place = QRectF(box.topLeft(), size.scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(box.center())
    return place


def draw_emblem(painter: QPainter, name: str, box: QRectF, colour: str) -> None:
    if renderer := _built_in("emblems", name, colour):
        renderer.render(painter, box)


def draw_scenery(painter: QPainter, name: str, box: QRectF, colour: str) -> None:
    """It fills the box from the bottom up, where its ground is."""
    if renderer := _built_in("scenery", name, colour):
        size = renderer.viewBoxF().size().scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding)
        painter.save()
        painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
        renderer.render(
            painter, QRectF(box.right() - size.width(), box.bottom() - size.height(), size.width(), size.height())
        )
        painter.restore()


@lru_cache(maxsize=512)
def _built_in(folder: str, name: str, colour: str) -> QSvgRenderer | None:
    """A theme from a later release may name one that this release lacks."""
    path = data_path("resources", folder, f"{name}.svg")
    if not path.is_file():
        return None
    return QSvgRenderer(QByteArray(path.read_bytes().replace(b"currentColor", colour.encode())))
