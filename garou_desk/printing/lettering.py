"""Measuring and breaking text. Sizes are in points, and nothing here depends on a screen or a printer."""

import re
import unicodedata
from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

from garou_desk.printing.typefaces import families, has_bold
from garou_desk.rules.frozen import frozen

# Qt sizes fonts in whole pixels, so text is measured and drawn at this many to the point.
FINE = 10
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


@frozen(cache_hash=True)
class Letters:
    """One typeface, upright or italic. With no name it is the computer's plain one."""

    typeface: str = ""
    italic: bool = False
    kerned: bool = True

    def font(self, size: float, bold: bool = False) -> QFont:
        return _font(self, size, bold)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return _width(self, text, size, bold)

    def elided(self, text: str, width: float, size: float, bold: bool = False) -> str:
        """Only for words that are printed whole somewhere else."""
        return _metrics(self, size, bold).elidedText(one_line(text), Qt.TextElideMode.ElideRight, width * FINE)

    def fitted(self, text: str, width: float, largest: float, smallest: float, bold: bool = False) -> float:
        """The largest size, in half points, at which this is one line; or else ``smallest``."""
        natural = _width(self, text, largest, bold)
        return largest if natural <= width else max(smallest, int(2 * largest * width / natural - 0.1) / 2)

    def wrapped(self, text: str, width: float, size: float, bold: bool = False) -> tuple[str, ...]:
        """A word is split only if it is wider than a whole line."""
        return _wrapped(self, text, width, size, bold)

    def has_glyph(self, character: str) -> bool:
        """Whether it, or any installed font, can draw that."""
        return _has_glyph(self, character)


def one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def laid_out(layout: QTextLayout, width: float) -> list[tuple[int, int]]:
    """Break it into lines, and give the start and the end of each. Qt counts in UTF-16."""
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    spans = []
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width * FINE)
        spans.append((line.textStart(), line.textStart() + line.textLength()))
    layout.endLayout()
    return spans


def utf16(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def between(units: bytes, start: int, end: int) -> str:
    return units[2 * start : 2 * end].decode("utf-16-le", "replace")


@cache
def _font(letters: Letters, size: float, bold: bool) -> QFont:
    """Unhinted, so that a line is as wide at any scale."""
    made = QFont(list(families(letters.typeface)))
    made.setPixelSize(round(size * FINE))
    made.setBold(bold and has_bold(letters.typeface))
    made.setItalic(letters.italic)
    made.setKerning(letters.kerned)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    # A PDF reader would not find "fight" with its first two letters joined.
    made.setFeature(QFont.Tag("liga"), 0)
    return made


@cache
def _metrics(letters: Letters, size: float, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(_font(letters, size, bold))


@lru_cache(maxsize=8192)
def _width(letters: Letters, text: str, size: float, bold: bool) -> float:
    return _metrics(letters, size, bold).horizontalAdvance(text) / FINE


@lru_cache(maxsize=2048)
def _wrapped(letters: Letters, text: str, width: float, size: float, bold: bool) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in map(one_line, text.splitlines() or [""]):
        if len(paragraph) < 120 and _width(letters, paragraph, size, bold) <= width:
            lines.append(paragraph)
        else:
            units, spans = utf16(paragraph), laid_out(QTextLayout(paragraph, _font(letters, size, bold)), width)
            lines += [between(units, *span).rstrip() for span in spans]
    return tuple(lines)


@cache
def _has_glyph(letters: Letters, character: str) -> bool:
    if character.isspace() or unicodedata.category(character) in ("Cc", "Cf"):
        return True
    layout = QTextLayout(character, _font(letters, 10, False))
    laid_out(layout, 100)
    return all(0 not in run.glyphIndexes() for run in layout.glyphRuns())
