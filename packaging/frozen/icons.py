"""The program's icon, in the format that a file's suffix names."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from garou_desk.data import data_path

_SIDES = {".png": 256, ".ico": 256, ".icns": 1024}


def render(target: Path) -> Path:
    reader = QImageReader(str(data_path("resources", "icons", "app.svg")))
    reader.setScaledSize(QSize(_SIDES[target.suffix], _SIDES[target.suffix]))
    if not reader.read().save(str(target)):
        raise SystemExit(f"Qt could not write the icon {target}.")
    return target
