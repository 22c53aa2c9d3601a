"""Making a campaign's own copy of a picture: upright, bare of metadata, and no larger than printing needs."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtGui import QImage

from garou_desk.printing import bitmaps, vectors
from garou_desk.rules.errors import Malformed, printable

MAX_BYTES = 50_000_000
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".svg")
_TRIAL_SIDE = 64


def take_in(content: bytes, name: str) -> tuple[bytes, str]:
    """The copy to keep, and its suffix: "png", "jpg" or "svg". Raises Malformed, which names the picture."""
    with _naming(name):
        _check_length(len(content))
        if vectors.is_svg(content):
            clean = vectors.cleaned(content)
            vectors.rendered(clean, _TRIAL_SIDE)
            return clean, "svg"
        image = bitmaps.bare(bitmaps.decode(content)[0])
        if image.hasAlphaChannel():
            return bitmaps.encode(image, "png"), "png"
        photograph = bitmaps.encode(image, "jpeg")
        # A flat drawing is smaller as a PNG, and keeps its sharp edges.
        if bitmaps.kind_of(content) == "png" and len(content) < len(photograph):
            drawing = bitmaps.encode(image, "png")
            if len(drawing) < len(photograph):
                return drawing, "png"
        return photograph, "jpg"


def content_of(path: Path) -> bytes:
    """An enormous file is refused unread. Raises Malformed."""
    with _naming(path.name):
        try:
            found = path.stat()
            # Reading a pipe or a device might never end.
            if not stat.S_ISREG(found.st_mode):
                raise Malformed("It is a folder or a device, not a file.")
            _check_length(found.st_size)
            return path.read_bytes()
        except OSError as error:
            raise Malformed(f"It cannot be read: {(error.strerror or str(error)).lower()}.") from error


def content_of_image(image: QImage, name: str) -> bytes:
    """Pixels from the clipboard, as a file would hold them."""
    with _naming(name):
        bitmaps.check_size(image.size())
        return bitmaps.encode(bitmaps.shrunk(image, bitmaps.MAX_SIDE), "png")


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise Malformed(f"It is larger than the limit of {MAX_BYTES // 1_000_000} MB.")


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except Malformed as error:
        raise Malformed(f"“{printable(name)}” cannot be used as a picture. {error}") from error
