"""Reading PNG, JPEG and WebP from anyone, within limits, and writing them bare."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt, qInstallMessageHandler
from PySide6.QtGui import QColorSpace, QImage, QImageIOHandler, QImageReader, QImageWriter, QPainter, QTransform

from garou_desk.rules.errors import Malformed

# 300 dpi across a Letter page, which is wider than A4.
MAX_SIDE = 2550
MAX_PIXELS = 64_000_000
DAMAGED = "It is damaged, or only a part of it is there."

_LONGEST_READ = 30_000
_DOTS_PER_METRE = 11_811
_QUALITY = 90
# libjpeg paints on in grey after these, and only remarks on it.
_JPEG_DAMAGE = ("premature end", "bad huffman", "bad arithmetic", "instead of rst")
_ORIENTATION_TAG = 0x0112
# By EXIF orientation: whether to mirror, and then how far to turn clockwise.
_UPRIGHT = {
    2: (True, 0),
    3: (False, 180),
    4: (True, 180),
    5: (True, 270),
    6: (False, 90),
    7: (True, 90),
    8: (False, 270),
}


def kind_of(content: bytes) -> str:
    """Qt's name for the format, or nothing."""
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        return "png"
    if content.startswith(b"\xff\xd8\xff"):
        return "jpeg"
    return "webp" if content[:4] == b"RIFF" and content[8:12] == b"WEBP" else ""


@contextmanager
def overheard() -> Iterator[list[str]]:
    """What Qt says of a file meanwhile. It is no fault of the program's, so it stays out of the log."""
    remarks: list[str] = []
    earlier = qInstallMessageHandler(lambda _, __, text: remarks.append(text.lower()))
    try:
        yield remarks
    finally:
        qInstallMessageHandler(earlier)


def within(size: QSize, side: int) -> QSize:
    if max(size.width(), size.height()) <= side:
        return size
    return size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def check_size(size: QSize) -> None:
    if size.isEmpty():
        raise Malformed(DAMAGED)
    if size.width() * size.height() > MAX_PIXELS or max(size.width(), size.height()) > _LONGEST_READ:
        raise Malformed(
            f"It is {size.width():,} by {size.height():,} pixels, and the limit is {MAX_PIXELS // 1_000_000} million "
            f"in all, or {_LONGEST_READ:,} on a side."
        )


def decode(content: bytes, side: int = MAX_SIDE) -> tuple[QImage, QSize]:
    """Upright and no longer than ``side``, with the upright size that the file has. Raises Malformed."""
    kind, buffer = kind_of(content), QBuffer()
    if not kind:
        raise Malformed("It is not a PNG, JPEG, WebP or SVG picture.")
    buffer.setData(QByteArray(content))
    with overheard() as remarks:
        reader = QImageReader(buffer, kind.encode())
        reader.setAutoDetectImageFormat(False)
        reader.setAutoTransform(kind == "jpeg")
        size = QSize(*struct.unpack(">ii", content[16:24].ljust(8, b"\0"))) if kind == "png" else reader.size()
        check_size(size)
        if _is_cut_short(kind, content):
            raise Malformed(DAMAGED)
        if kind == "jpeg":
            reader.setScaledSize(within(size, side))
            if reader.transformation() & QImageIOHandler.Transformation.TransformationRotate90:
                size = size.transposed()
        image = reader.read()
    if image.isNull() or any(sign in remark for remark in remarks for sign in _JPEG_DAMAGE):
        raise Malformed(DAMAGED)
    image = shrunk(image, side)
    # Qt reads the EXIF of a JPEG alone.
    if kind != "jpeg" and (upright := _UPRIGHT.get(_orientation(_exif(kind, content)))):
        mirror, turn = upright
        image = image.transformed(QTransform().rotate(turn).scale(-1 if mirror else 1, 1))
        size = size.transposed() if turn % 180 else size
    return image, size


def shrunk(image: QImage, side: int) -> QImage:
    size = within(image.size(), side)
    return image.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)


def bare(image: QImage) -> QImage:
    """Its pixels in sRGB and nothing else, with an alpha channel only if something shows through."""
    srgb = QColorSpace(QColorSpace.NamedColorSpace.SRgb)
    if image.colorSpace().isValid() and image.colorSpace() != srgb:
        with overheard():
            converted = image.convertedToColorSpace(srgb, QImage.Format.Format_ARGB32)
        image = image if converted.isNull() else converted
    clear = image.hasAlphaChannel() and _shows_through(image)
    made = QImage(image.size(), QImage.Format.Format_ARGB32 if clear else QImage.Format.Format_RGB32)
    made.setDotsPerMeterX(_DOTS_PER_METRE)
    made.setDotsPerMeterY(_DOTS_PER_METRE)
    with QPainter(made) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.drawImage(made.rect(), image)
    return made


def encode(image: QImage, kind: str) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind.encode())
    if kind == "jpeg":
        writer.setQuality(_QUALITY)
    if not writer.write(image):
        raise Malformed("There is not enough memory to copy it.")
    return bytes(buffer.data().data())


def _shows_through(image: QImage) -> bool:
    pixels = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return bool(bytes(pixels.constBits())[3::4].strip(b"\xff"))


def _is_cut_short(kind: str, content: bytes) -> bool:
    if kind == "webp":
        return int.from_bytes(content[4:8], "little") + 8 > len(content)
    if kind == "png":
        return b"IEND" not in content
    # Past the headers, since a thumbnail among them has an end of its own.
    at = 2
    while content[at : at + 1] == b"\xff" and content[at + 1 : at + 2] not in (b"\xda", b"\xff"):
        at += 2 + int.from_bytes(content[at + 2 : at + 4])
    return content.find(b"\xff\xd9", at) < 0


def _exif(kind: str, content: bytes) -> bytes:
    png = kind == "png"
    at = 8 if png else 12
    while at + 8 <= len(content):
        if png:
            length, name = struct.unpack_from(">I4s", content, at)
        else:
            name, length = struct.unpack_from("<4sI", content, at)
        if name in (b"eXIf", b"EXIF"):
            return content[at + 8 : at + 8 + length].removeprefix(b"Exif\0\0")
        if name == b"IEND":
            break
        at += 8 + length + (4 if png else length % 2)
    return b""


def _orientation(exif: bytes) -> int:
    order = "<" if exif.startswith(b"II") else ">"
    with suppress(struct.error):
        (start,) = struct.unpack_from(f"{order}I", exif, 4)
        for entry in range(struct.unpack_from(f"{order}H", exif, start)[0]):
            tag, _, _, value = struct.unpack_from(f"{order}HHIH", exif, start + 2 + 12 * entry)
            if tag == _ORIENTATION_TAG:
                return int(value)
    return 1
