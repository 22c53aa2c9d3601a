"""Measures and paints single lines of plain text."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from garou_desk.ui.settings.theme import colour, font

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


@lru_cache(maxsize=64)
def _metrics(key: str, size: int, bold: bool) -> QFontMetrics:
    return QFontMetrics(font(size, bold))


def metrics(size: int, bold: bool = False) -> QFontMetrics:
    return _metrics(font(size, bold).key(), size, bold)


def write(
    painter: QPainter,
    box: QRect,
    text: str,
    size: int,
    tone: str = "text",
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
    struck: bool = False,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    """One line of plain text, ending in … if it does not fit."""
    if not text or box.width() <= 0:
        return
    chosen = font(size, bold)
    if struck:
        chosen = QFont(chosen)
        chosen.setStrikeOut(True)
    painter.setFont(chosen)
    painter.setPen(colour(tone))
    line = metrics(size, bold).elidedText(text[:400].replace("\n", " "), cut, box.width())
    painter.drawText(box, align, line)
