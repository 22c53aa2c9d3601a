"""Marks at fixed places, and the one painter that puts them on a screen, a PDF, a picture or a printer."""

from collections.abc import Iterable
from enum import Enum

from attrs import define, field, frozen
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from garou_desk.printing.lettering import FINE, font, width_of

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
# From the middle of a capital to its baseline, as a share of the size.
_DROP = 0.36


class Ink(Enum):
    """Greys alone, so that every printer gives the same card."""

    BLACK = 0
    GUIDE = 150
    SHADE = 222
    WHITE = 255


_COLOURS = {ink: QColor(ink.value, ink.value, ink.value) for ink in Ink}
_PENS = {ink: QPen(_COLOURS[ink], (0.25 if ink is Ink.GUIDE else 0.6) * FINE) for ink in Ink}
for _pen in _PENS.values():
    _pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)


@define
class Strip:
    """A piece that is never split between cards. With ``keep`` it stays with the next one.

    A run of ``joined`` strips stays whole with the one after it too, unless that is too tall for any card or page.
    """

    height: float = 0
    keep: bool = False
    joined: bool = False
    fills: list[tuple[QRectF, Ink]] = field(factory=list)
    frames: list[QRectF] = field(factory=list)
    lines: dict[Ink, list[QLineF]] = field(factory=dict)
    words: list[tuple[int, int, str, QFont, Ink]] = field(factory=list)
    upward: list[tuple[QPointF, str, QFont]] = field(factory=list)

    def fill(self, x: float, y: float, width: float, height: float, ink: Ink) -> None:
        self.fills.append((QRectF(x * FINE, y * FINE, width * FINE, height * FINE), ink))

    def frame(self, x: float, y: float, width: float, height: float) -> None:
        self.frames.append(QRectF(x * FINE, y * FINE, width * FINE, height * FINE))

    def line(self, x1: float, y1: float, x2: float, y2: float, ink: Ink = Ink.BLACK) -> None:
        self.lines.setdefault(ink, []).append(QLineF(x1 * FINE, y1 * FINE, x2 * FINE, y2 * FINE))

    def write(
        self, x: float, y: float, text: str, size: float, bold: bool = False, align: float = LEFT, ink: Ink = Ink.BLACK
    ) -> None:
        """One line, with the middle of its capitals at ``y``."""
        if text:
            x -= align * width_of(text, size, bold) if align else 0
            self.words.append((round(x * FINE), round((y + _DROP * size) * FINE), text, font(size, bold), ink))

    def write_upward(self, x: float, y: float, text: str, size: float) -> None:
        """Bold, and centred on this point. It is kept in the turned frame in which it is drawn."""
        start = QPointF(-(y + width_of(text, size, True) / 2) * FINE, (x + _DROP * size) * FINE)
        self.upward.append((start, text, font(size, True)))


# Strips, each with the place of its top left corner.
Drawing = list[tuple[float, float, Strip]]


@frozen
class Page:
    """A side of a sheet, or a card by itself. A ``turned`` one is drawn upside down."""

    size: tuple[float, float]
    drawing: Drawing
    turned: bool = False


def moved(drawing: Drawing, right: float, down: float) -> Drawing:
    return [(x + right, y + down, strip) for x, y, strip in drawing]


def stacked(strips: Iterable[Strip], x: float, y: float) -> Drawing:
    """The strips one under another, from this corner down."""
    drawing = []
    for strip in strips:
        drawing.append((x, y, strip))
        y += strip.height
    return drawing


def paint_page(painter: QPainter, page: Page) -> None:
    """The painter's unit must be the point."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if page.turned:
        painter.translate(*page.size)
        painter.rotate(180)
    painter.scale(1 / FINE, 1 / FINE)
    origin = painter.transform()
    # Each change of pen or font costs bytes in a PDF, so they are set only when they differ.
    pen: Ink | None = None
    face: QFont | None = None

    def use(ink: Ink) -> None:
        nonlocal pen
        if ink is not pen:
            painter.setPen(_PENS[pen := ink])

    for x, y, strip in page.drawing:
        if not (strip.words or strip.frames or strip.lines or strip.fills):
            continue
        painter.setTransform(origin)
        painter.translate(x * FINE, y * FINE)
        for box, ink in strip.fills:
            painter.fillRect(box, _COLOURS[ink])
        for ink, lines in strip.lines.items():
            use(ink)
            painter.drawLines(lines)
        if strip.frames:
            use(Ink.BLACK)
            painter.drawRects(strip.frames)
        for left, baseline, text, wanted, ink in strip.words:
            use(ink)
            if wanted is not face:
                painter.setFont(face := wanted)
            painter.drawText(left, baseline, text)
        if strip.upward:
            painter.rotate(-90)
            use(Ink.BLACK)
        for start, text, face in strip.upward:
            painter.setFont(face)
            painter.drawText(start, text)
    painter.restore()
