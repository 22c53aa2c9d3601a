"""Beads and their odds, painted. Beads differ in shape as well as in colour."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, sqrt

from PySide6.QtCore import QEasingCurve, QPointF, QRect, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF, QRadialGradient
from PySide6.QtWidgets import QWidget

from garou_desk.lab.words import percent
from garou_desk.rules.beads.bag import Bead
from garou_desk.ui.settings.theme import colour, px
from garou_desk.ui.widgets.rowpaint import CENTRE, fill, write

DRAW_MS = 420
# The glyph is dark on every bead, in either theme.
_INK = QColor("#14161b")
_MOST_BARS = 11


def paint_bead(painter: QPainter, centre: QPointF, radius: float, bead: Bead | None) -> None:
    """None is a place for a bead that is still in the bag."""
    if bead is None:
        painter.setPen(QPen(colour("line"), 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(centre, radius - 1, radius - 1)
        return
    shine = QRadialGradient(centre - QPointF(radius / 3, radius / 3), radius * 1.5)
    shine.setColorAt(0, colour(bead).lighter(135))
    shine.setColorAt(1, colour(bead).darker(135))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(shine)
    painter.drawEllipse(centre, radius, radius)
    painter.setBrush(_INK)
    unit = radius * 0.4
    if bead is Bead.FIRE:
        corners = ((0, -1.1), (1.05, 0.75), (-1.05, 0.75))
        painter.drawPolygon(QPolygonF([centre + QPointF(x * unit, y * unit) for x, y in corners]))
    elif bead is Bead.SKILL:
        painter.drawRect(QRectF(centre.x() - unit * 0.8, centre.y() - unit * 0.8, unit * 1.6, unit * 1.6))
    else:
        painter.drawRect(QRectF(centre.x() - unit, centre.y() - unit / 4, unit * 2, unit / 2))


def paint_beads(
    painter: QPainter, box: QRectF, beads: Sequence[Bead | None], largest: float, progress: float = 1
) -> None:
    """In as many lines as fit. Below a ``progress`` of 1 they are still dropping in, one after another."""
    if not beads or box.isEmpty():
        return
    lines = max(1, round(sqrt(len(beads) * box.height() / box.width())))
    across = ceil(len(beads) / lines)
    step = min(largest, box.width() / across, box.height() / lines)
    bounce = QEasingCurve(QEasingCurve.Type.OutBack)
    for index, bead in enumerate(beads):
        line, place = divmod(index, across)
        count = min(across, len(beads) - line * across)
        offset = QPointF((place - (count - 1) / 2) * step, (line - (lines - 1) / 2) * step)
        arrived = bounce.valueForProgress(min(1.0, max(0.0, (progress - 0.55 * index / len(beads)) / 0.45)))
        if arrived > 0:
            paint_bead(painter, box.center() + offset * min(1.0, arrived), step * 0.44 * arrived, bead)


class BeadTray(QWidget):
    """The result is known before the first frame, so the animation never holds up a key."""

    def __init__(self) -> None:
        super().__init__()
        self.beads: Sequence[Bead | None] = ()
        self._drop = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=DRAW_MS)
        self._drop.valueChanged.connect(self._frame)
        self.setFixedHeight(px(54))
        self.setAccessibleName("Beads drawn")

    def show_beads(self, beads: Sequence[Bead | None], animate: bool) -> None:
        self.beads = beads
        if animate:
            self._drop.stop()
            self._drop.start()
        self.setAccessibleDescription(", ".join(filter(None, beads)))
        self.update()

    def _frame(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        running = self._drop.state() == QVariantAnimation.State.Running
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_beads(painter, QRectF(self.rect()), self.beads, px(52), self._drop.currentValue() if running else 1)


class OddsChart(QWidget):
    """The chance of each count. A long Pull shows the stretch around the likeliest."""

    def __init__(self) -> None:
        super().__init__()
        self.odds: Sequence[Fraction] = ()
        self._marked: int | None = None
        self.setMinimumHeight(px(56))
        self.setAccessibleName("The chance of each result")

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(104))

    def show_odds(self, odds: Sequence[Fraction], marked: int | None) -> None:
        self.odds, self._marked = odds, marked
        exact = [f"{count}: {float(odds[count]):.4%}" for count in range(len(odds)) if odds[count]]
        self.setToolTip("\n".join(exact[:40]))
        self.setAccessibleDescription(", ".join(exact[:40]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.odds:
            return
        likeliest = max(self.odds)
        first = max(0, min(self.odds.index(likeliest) - _MOST_BARS // 2, len(self.odds) - _MOST_BARS))
        shown = self.odds[first : first + _MOST_BARS]
        step, line = min(px(52), self.width() // len(shown)), px(16)
        left, floor = (self.width() - step * len(shown)) // 2, self.height() - line
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, chance in enumerate(shown):
                marked, x = first + index == self._marked, left + index * step
                height = max(2, round((floor - line) * float(chance / likeliest)))
                bar = QRect(x + px(3), floor - height, step - px(6), height)
                fill(painter, bar, colour("accent" if marked else "line"), px(2))
                tone, size = "text" if marked else "muted", 11 if step > px(34) else 9
                above = QRect(x - 4, bar.top() - line, step + 8, line)
                write(painter, above, percent(float(chance)), size, tone, align=CENTRE)
                write(painter, QRect(x, floor, step, line), str(first + index), 12, tone, marked, CENTRE)
