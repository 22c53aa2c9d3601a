"""Drawing the built-in emblems and scenery, and a campaign's pictures."""

from collections import OrderedDict
from collections.abc import Callable
from functools import lru_cache
from weakref import WeakKeyDictionary

from PySide6.QtCore import QByteArray, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter
from PySide6.QtSvg import QSvgRenderer

from garou_desk.campaign.looks import Picture
from garou_desk.data import data_path
from garou_desk.printing import bitmaps, vectors
from garou_desk.printing.bitmaps import MAX_SIDE
from garou_desk.rules.errors import Malformed

MOST_BYTES_HELD = 96_000_000
# A picture is held at the least of these lengths that is sharp where it is drawn.
_SIDES = (160, 320, 640, 1280, MAX_SIDE)


class _Embedded:
    """The pictures of one PDF.

    Qt embeds an image when it is first drawn, and from then on knows it by its ``cacheKey`` and reads no pixel. So each
    must stay alive to be embedded once, but all can lie over the same memory.
    """

    def __init__(self, device: object) -> None:
        self.device = device
        self.images: dict[str, QImage] = {}
        self._pixels = bytearray(MAX_SIDE * MAX_SIDE * 4)

    def add(self, file: str, image: QImage) -> QImage:
        """It must be drawn before the next is added."""
        memoryview(self._pixels)[: image.sizeInBytes()] = image.constBits()
        self.images[file] = QImage(self._pixels, image.width(), image.height(), image.bytesPerLine(), image.format())
        return self.images[file]


class Album:
    """A campaign's pictures, ready to draw. ``read`` gives a file's content, or None if it is missing.

    ``has`` is a quick look at whether a file is still there. An SVG is drawn as pixels too, since a PDF would repeat
    its shapes on every card.
    """

    def __init__(
        self, read: Callable[[str], bytes | None] = lambda _: None, has: Callable[[str], bool] = lambda _: True
    ) -> None:
        self._read, self._has = read, has
        self._sizes: dict[str, QSize] = {}
        self._damaged: set[int] = set()
        self._held: OrderedDict[tuple[str, int], QImage] = OrderedDict()
        self._pdfs: WeakKeyDictionary[QPainter, _Embedded] = WeakKeyDictionary()

    @property
    def bytes_held(self) -> int:
        return sum(image.sizeInBytes() for image in self._held.values())

    def size(self, picture: Picture) -> QSizeF | None:
        """In pixels. None if it is missing or damaged."""
        if not self._has(picture.file):
            return None
        if picture.file not in self._sizes:
            self._image(picture.file, _SIDES[0])
        return QSizeF(self._sizes[picture.file]) if picture.file in self._sizes else None

    def draw(self, painter: QPainter, picture: Picture, box: QRectF, whole: bool = False) -> None:
        """Filling the box or, with ``whole``, fitted into it. One that is missing leaves what is under it."""
        if box.isEmpty() or (size := self.size(picture)) is None:
            return
        place = fitted(size, box) if whole else filling(size, picture, box)
        if painter.paintEngine().type() is QPaintEngine.Type.Pdf:
            image = self._for_pdf(painter, picture.file)
        else:
            shown = painter.deviceTransform().mapRect(place)
            needed = min(max(shown.width(), shown.height()), max(size.width(), size.height()))
            image = self._image(picture.file, next((side for side in _SIDES if side >= needed), MAX_SIDE))
        if image is not None:
            painter.save()
            # Cropped by a clip, since a PDF would embed each cut-out anew.
            painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
            painter.drawImage(place, image)
            painter.restore()

    def _for_pdf(self, painter: QPainter, file: str) -> QImage | None:
        pdf = self._pdfs.get(painter)
        if pdf is None or pdf.device is not painter.device():
            pdf = self._pdfs[painter] = _Embedded(painter.device())
        if file not in pdf.images and (image := self._load(file, MAX_SIDE)) is not None:
            return pdf.add(file, image)
        return pdf.images.get(file)

    def _image(self, file: str, side: int) -> QImage | None:
        if (file, side) in self._held:
            self._held.move_to_end((file, side))
        elif (image := self._load(file, side)) is not None:
            self._held[file, side] = image
            while self.bytes_held > MOST_BYTES_HELD:
                self._held.popitem(last=False)
        return self._held.get((file, side))

    def _load(self, file: str, side: int) -> QImage | None:
        """The folder may be someone else's, so nothing in it is taken on trust."""
        content = self._read(file)
        if not content or hash(content) in self._damaged:
            self._sizes.pop(file, None)
            return None
        try:
            if vectors.is_svg(content):
                image, size = vectors.rendered(vectors.cleaned(content), side)
            else:
                image, size = bitmaps.decode(content, side)
        except Malformed:
            self._damaged.add(hash(content))
            return None
        self._sizes[file] = bitmaps.within(size, MAX_SIDE)
        clear = image.hasAlphaChannel()
        return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied if clear else QImage.Format.Format_RGB32)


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
    # In a PDF, Qt would otherwise outline each filled shape, which thickens it and trebles its bytes.
    svg = path.read_bytes().replace(b"<svg ", b'<svg stroke-width="0" ', 1)
    return QSvgRenderer(QByteArray(svg.replace(b"currentColor", colour.encode())))
