"""Pictures made on the spot."""

import random
import struct
import zlib

from PySide6.QtGui import QColor, QImage, QPainter

from garou_desk.printing import bitmaps

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 40 20">%s</svg>'
RED_SVG = SVG % b'<rect width="40" height="20" fill="#ff0000"/>'


def image(width=400, height=300, colour="#0000ff"):
    """Of one colour, but for its top left quarter, which is red."""
    made = QImage(width, height, QImage.Format.Format_ARGB32)
    made.fill(QColor(colour))
    with QPainter(made) as painter:
        painter.fillRect(0, 0, width // 2, height // 2, QColor("red"))
    return made


def drawn(kind="png", width=400, height=300, colour="#0000ff"):
    return bitmaps.encode(image(width, height, colour), kind)


def photograph(kind="jpeg", side=200):
    pixels = random.Random(1).randbytes(side * side * 3)
    return bitmaps.encode(QImage(pixels, side, side, side * 3, QImage.Format.Format_RGB888), kind)


def png_chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def with_exif(kind, orientation):
    """400 by 300 as stored, with a note of where it was taken."""
    content = drawn(kind)
    exif = b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, orientation, 0, 0) + b"GPS 51.5N."
    if kind == "jpeg":
        return content[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 8) + b"Exif\0\0" + exif + content[2:]
    if kind == "png":
        return content[:33] + png_chunk(b"eXIf", exif) + png_chunk(b"tEXt", b"Place\0GPS") + content[33:]
    body = content[8:] + b"EXIF" + struct.pack("<I", len(exif)) + exif
    return b"RIFF" + struct.pack("<I", len(body)) + body
