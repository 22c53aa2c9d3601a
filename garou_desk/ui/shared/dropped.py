"""Telling what is being dragged over the window."""

from pathlib import Path

from PySide6.QtCore import QMimeData

from garou_desk.printing import bitmaps, intake
from garou_desk.ui.shared.picture_intake import local_files

# Pictures that cannot be taken in are refused as pictures, and not as spreadsheets.
_OTHER_SUFFIXES = (".gif", ".bmp", ".tif", ".tiff", ".heic", ".heif", ".avif", ".psd", ".svgz")


def is_picture(path: Path) -> bool:
    """By its name or, failing that, by how it begins."""
    if path.suffix.lower() in (*intake.SUFFIXES, *_OTHER_SUFFIXES):
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return bool(bitmaps.kind_of(file.read(12)))
    except OSError:
        return False


def holds_a_picture(mime: QMimeData) -> bool:
    """One, as a file or as pixels."""
    if files := local_files(mime):
        return len(files) == 1 and is_picture(files[0])
    # A spreadsheet offers a picture of its cells too.
    return mime.hasImage() and "\t" not in mime.text()
