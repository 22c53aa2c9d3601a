"""Marks at fixed places, and the one painter that puts them on a screen, a PDF, a picture or a printer."""

from collections.abc import Callable, Iterable
from functools import cache

from attrs import define, field
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from garou_desk.campaign.looks import Picture
from garou_desk.printing import art
from garou_desk.printing.art import Album
from garou_desk.printing.lettering import FINE, Letters
from garou_desk.printing.style import PLAIN, Ink, Style
from garou_desk.rules.frozen import frozen

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
# From the middle of a capital to its baseline, as a share of the size.
_DROP = 0.36
# A box is wide if it is this many times its height across.
_WIDE = 1.15
# One of its style's inks, or a colour such as "#8f2a22".
Colour = Ink | str


@define
class Strip:
    """A piece that is never split between cards. With ``keep`` it stays with the next one.

    A run of ``joined`` strips stays whole with the one after it too, unless that is too tall for any card or page.
    Its fills are painted first, then its art, its lines and its words.
    """

    height: float = 0
    style: Style = PLAIN
    keep: bool = False
    joined: bool = False
    fills: list[tuple[QRectF, Colour]] = field(factory=list)
    art: list[Callable[[QPainter, Album], object]] = field(factory=list)
    # Each picture with its box in points, for preflight.
    pictures: list[tuple[Picture, QRectF]] = field(factory=list)
    frames: list[QRectF] = field(factory=list)
    lines: dict[Colour, list[QLineF]] = field(factory=dict)
    words: list[tuple[int, int, str, QFont, Colour]] = field(factory=list)
    upward: list[tuple[QPointF, str, QFont]] = field(factory=list)

    @property
    def is_blank(self) -> bool:
        return not (self.words or self.frames or self.lines or self.fills or self.art)

    def colour(self, ink: Colour) -> str:
        return ink if isinstance(ink, str) else self.style.colour(ink)

    def fill(self, x: float, y: float, width: float, height: float, ink: Colour) -> None:
        self.fills.append((_box(x, y, width, height), ink))

    def frame(self, x: float, y: float, width: float, height: float) -> None:
        self.frames.append(_box(x, y, width, height))

    def line(self, x1: float, y1: float, x2: float, y2: float, ink: Colour = Ink.TEXT) -> None:
        self.lines.setdefault(ink, []).append(QLineF(x1 * FINE, y1 * FINE, x2 * FINE, y2 * FINE))

    def rounded(self, box: tuple[float, float, float, float], radius: float, ink: Colour, filled: bool = True) -> None:
        """A rectangle with round corners, or its outline."""
        place, colour = _box(*box), self.colour(ink)

        def draw(painter: QPainter, _: Album) -> None:
            painter.setPen(Qt.PenStyle.NoPen if filled else _pen(colour, False))
            painter.setBrush(_colour(colour) if filled else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(place, radius * FINE, radius * FINE)

        self.art.append(draw)

    def emblem(self, x: float, y: float, side: float, name: str, ink: Colour = Ink.TEXT) -> None:
        box, colour = _box(x, y, side, side), self.colour(ink)
        self.art.append(lambda painter, _: art.draw_emblem(painter, name, box, colour))

    def scenery(self, box: tuple[float, float, float, float], name: str, ink: Colour) -> None:
        """``ink`` is its sky's. Each has a square drawing, with its moon in the middle, and one for a wide box."""
        place, colour = _box(*box), self.colour(ink)
        whole = QRectF(place)
        if place.width() > place.height() * _WIDE:
            name = f"{name}-wide"
        else:
            whole.setWidth(max(place.width(), place.height()))
            whole.moveCenter(place.center())

        def draw(painter: QPainter, _: Album) -> None:
            painter.save()
            painter.setClipRect(place, Qt.ClipOperation.IntersectClip)
            art.draw_scenery(painter, name, whole, colour)
            painter.restore()

        self.art.append(draw)

    def picture(self, box: tuple[float, float, float, float], picture: Picture, whole: bool = False) -> None:
        """Cropped to fill the box or, with ``whole``, fitted into it."""
        place = _box(*box)
        self.pictures.append((picture, QRectF(*box)))
        self.art.append(lambda painter, album: album.draw(painter, picture, place, whole))

    def depending_on(self, picture: Picture, found: "Strip | None" = None, missing: "Strip | None" = None) -> None:
        """Add the art of one strip or the other. Whether a picture is missing is known only when it is painted."""

        def draw(painter: QPainter, album: Album) -> None:
            chosen = missing if album.size(picture) is None else found
            for each in chosen.art if chosen else ():
                each(painter, album)

        self.art.append(draw)

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        bold: bool = False,
        align: float = LEFT,
        ink: Colour = Ink.TEXT,
        letters: Letters | None = None,
    ) -> None:
        """One line, with the middle of its capitals at ``y``. The letters are by default those of its style's text."""
        if text:
            letters = letters or self.style.text
            x -= align * letters.width(text, size, bold) if align else 0
            self.words.append((round(x * FINE), round((y + _DROP * size) * FINE), text, letters.font(size, bold), ink))

    def write_upward(self, x: float, y: float, text: str, size: float) -> None:
        """Bold, and centred on this point. It is kept in the turned frame in which it is drawn."""
        letters = self.style.text
        start = QPointF(-(y + letters.width(text, size, True) / 2) * FINE, (x + _DROP * size) * FINE)
        self.upward.append((start, text, letters.font(size, True)))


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


def paint_page(painter: QPainter, page: Page, album: Album) -> None:
    """The painter's unit must be the point."""
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if page.turned:
        painter.translate(*page.size)
        painter.rotate(180)
    painter.scale(1 / FINE, 1 / FINE)
    origin = painter.transform()
    # Each change of pen or font costs bytes in a PDF, so they are set only when they differ.
    pen: QPen | None = None
    face: QFont | None = None

    def use(strip: Strip, ink: Colour) -> None:
        nonlocal pen
        if (wanted := _pen(strip.colour(ink), ink is Ink.GUIDE)) is not pen:
            painter.setPen(pen := wanted)

    for x, y, strip in page.drawing:
        if strip.is_blank:
            continue
        painter.setTransform(origin)
        painter.translate(x * FINE, y * FINE)
        for box, ink in strip.fills:
            painter.fillRect(box, _colour(strip.colour(ink)))
        if strip.art:
            painter.save()
            for draw in strip.art:
                draw(painter, album)
            painter.restore()
        for ink, lines in strip.lines.items():
            use(strip, ink)
            painter.drawLines(lines)
        if strip.frames:
            use(strip, Ink.TEXT)
            painter.drawRects(strip.frames)
        last: Colour | None = None
        for left, baseline, text, font, ink in strip.words:
            if ink is not last:
                use(strip, last := ink)
            if font is not face:
                painter.setFont(face := font)
            painter.drawText(left, baseline, text)
        if strip.upward:
            painter.rotate(-90)
            use(strip, Ink.MUTED)
        for start, text, face in strip.upward:
            painter.setFont(face)
            painter.drawText(start, text)
    painter.restore()


def _box(x: float, y: float, width: float, height: float) -> QRectF:
    return QRectF(x * FINE, y * FINE, width * FINE, height * FINE)


@cache
def _colour(colour: str) -> QColor:
    return QColor(colour)


@cache
def _pen(colour: str, hairline: bool) -> QPen:
    pen = QPen(_colour(colour), (0.25 if hairline else 0.6) * FINE)
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    return pen
