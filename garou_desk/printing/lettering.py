"""Measuring and breaking text. Sizes are in points, and nothing here depends on a screen or a printer."""

import re
import unicodedata
from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QTextLayout, QTextOption

from garou_desk.rules.errors import Refusal

# Qt sizes fonts in whole pixels, so text is measured and drawn at this many to the point.
FINE = 10
# Plain faces that embed well. The font of a desktop's own windows may not.
_FAMILIES = ("Arial", "Liberation Sans", "Helvetica", "DejaVu Sans", "Noto Sans")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def require_fonts() -> None:
    if not QFontDatabase.families():
        raise Refusal("No fonts are installed, so the cards would be blank. Install one, such as DejaVu Sans.")


@cache
def _family() -> str:
    installed = QFontDatabase.families()
    return next((name for name in _FAMILIES if name in installed), QFont().family())


@cache
def font(size: float, bold: bool) -> QFont:
    """Unhinted, so that a line is as wide at any scale."""
    made = QFont(_family())
    made.setPixelSize(round(size * FINE))
    made.setBold(bold)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    # A PDF reader would not find "fight" with its first two letters joined.
    made.setFeature(QFont.Tag("liga"), 0)
    return made


@cache
def _metrics(size: float, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


@lru_cache(maxsize=8192)
def width_of(text: str, size: float, bold: bool = False) -> float:
    return _metrics(size, bold).horizontalAdvance(text) / FINE


def one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def elided(text: str, width: float, size: float, bold: bool = False) -> str:
    """Only for words that are printed whole somewhere else."""
    return _metrics(size, bold).elidedText(one_line(text), Qt.TextElideMode.ElideRight, width * FINE)


def fitted(text: str, width: float, largest: float, smallest: float, bold: bool = False) -> float:
    """The largest size, in half points, at which this is one line; or else ``smallest``."""
    natural = width_of(text, largest, bold)
    return largest if natural <= width else max(smallest, int(2 * largest * width / natural - 0.1) / 2)


@lru_cache(maxsize=2048)
def wrapped(text: str, width: float, size: float, bold: bool = False) -> tuple[str, ...]:
    """A word is split only if it is wider than a whole line."""
    lines: list[str] = []
    for paragraph in map(one_line, text.splitlines() or [""]):
        if len(paragraph) < 120 and width_of(paragraph, size, bold) <= width:
            lines.append(paragraph)
            continue
        # Qt counts in UTF-16.
        units = paragraph.encode("utf-16-le", "surrogatepass")
        layout = QTextLayout(paragraph, font(size, bold))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width * FINE)
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le", "replace").rstrip())
        layout.endLayout()
    return tuple(lines)


@cache
def has_glyph(character: str) -> bool:
    """Whether any installed font can draw it."""
    if character.isspace() or unicodedata.category(character) in ("Cc", "Cf"):
        return True
    layout = QTextLayout(character, font(10, False))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(0 not in run.glyphIndexes() for run in layout.glyphRuns())
