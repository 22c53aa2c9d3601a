"""Colours, text size and icons."""

import json
import re
from functools import cache
from string import Template

from attrs import define, field
from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QMainWindow

from garou_desk.data import data_path
from garou_desk.ui.settings.preferences import Preferences

# For QApplication. The style sheet is drawn over this style on every system.
QT_ARGUMENTS = ["garou-desk", "-style", "Fusion"]
THEMES = ("dark", "light")
TEXT_SIZES = {"Small": 0.9, "Normal": 1.0, "Large": 1.15, "Very large": 1.3}

_ROLES = {
    QPalette.ColorRole.Window: "window",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Base: "panel",
    QPalette.ColorRole.AlternateBase: "raised",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.Button: "raised",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.Highlight: "accent",
    QPalette.ColorRole.HighlightedText: "on_accent",
    QPalette.ColorRole.PlaceholderText: "muted",
    QPalette.ColorRole.Link: "accent",
}


@define
class _Look:
    name: str = ""
    scale: float = 1.0
    sheet: str = ""
    colours: dict[str, QColor] = field(factory=dict)


# One look for the whole application, as Qt has one palette.
_look = _Look()


def read_colours(name: str) -> dict[str, str]:
    colours: dict[str, str] = json.loads(data_path("resources", "themes", f"{name}.json").read_text(encoding="utf-8"))
    return colours


def apply(name: str = "dark", scale: float = 1.0) -> None:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        return
    if (name, scale) != (_look.name, _look.scale):
        _change_look(app, name, scale)
    # Under a sheet of the application's, Qt would style a widget again each time that it is nested deeper, and a
    # page would take twice as long to build. This way it is styled once, as it joins the window.
    for window in app.topLevelWidgets():
        if isinstance(window, QMainWindow) and window.styleSheet() != _look.sheet:
            window.setStyleSheet(_look.sheet)


def _change_look(app: QApplication, name: str, scale: float) -> None:
    colours = read_colours(name)
    _look.name, _look.scale = name, scale
    _look.colours = {key: QColor(value) for key, value in colours.items()}
    font.cache_clear()
    palette = QPalette(colour("raised"), colour("window"))
    for role, key in _ROLES.items():
        palette.setColor(role, colour(key))
    app.setPalette(palette)
    sheet = data_path("resources", "themes", "style.qss").read_text(encoding="utf-8").split("\n", 1)[1]
    sheet = re.sub(r"(\d+)px", lambda size: f"{px(int(size[1]))}px", sheet)
    _look.sheet = Template(sheet).substitute(colours, icons=data_path("resources", "icons").as_posix())


def px(size: float) -> int:
    """A size that follows the text size setting."""
    return round(size * _look.scale)


def colour(name: str) -> QColor:
    """A colour of the theme. Moves and beads are colour names too."""
    return _look.colours[name]


@cache
def font(size: int = 14, bold: bool = False) -> QFont:
    """For painting. The result is shared, so copy it before changing it."""
    made = QFont(QApplication.font())
    made.setPixelSize(px(size))
    made.setBold(bold)
    return made


def picture(name: str, size: int, tone: str = "text") -> QPixmap:
    """One of our icons, sharp up to 200% scaling."""
    svg = data_path("resources", "icons", f"{name}.svg").read_text(encoding="utf-8")
    pixmap = QPixmap(2 * size, 2 * size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.replace("currentColor", colour(tone).name()).encode())).render(painter)
    pixmap.setDevicePixelRatio(2)
    return pixmap


def preferred(preferences: Preferences) -> tuple[str, str]:
    """The names of the theme and the text size."""
    name, size = preferences.recall("look/theme"), preferences.recall("look/text")
    return name if name in THEMES else THEMES[0], size if size in TEXT_SIZES else "Normal"


def apply_preferred(preferences: Preferences) -> None:
    name, size = preferred(preferences)
    apply(name, TEXT_SIZES[size])
