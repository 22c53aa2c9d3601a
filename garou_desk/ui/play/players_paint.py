"""Paints the players' screen, where ``players_layout`` and ``players_seats`` put things."""

import re
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from garou_desk.campaign.players import PlayersView
from garou_desk.ui.play.players_layout import Page, lay_out_page
from garou_desk.ui.play.players_seats import Cell, divider, lay_out_seats, screen_font
from garou_desk.ui.settings import theme
from garou_desk.ui.shared.meters import countdown
from garou_desk.ui.widgets.beads import paint_beads
from garou_desk.ui.widgets.rowpaint import CENTRE, LEFT, RIGHT, fill

# In sizes of the type beside it. Smaller beads are left out, and their count speaks for them.
_SMALLEST_BEAD = 0.6
_LINE = 1.2


def paint_view(painter: QPainter, screen: QRect, view: PlayersView, now: float) -> None:
    page = lay_out_page(view, screen.size())
    unit = page.unit
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillRect(screen, theme.colour("window"))
    say(painter, page.title, view.title, 1.2 * unit, "muted")
    say(painter, page.phase, view.phase, min(2.1 * unit, 0.85 * page.phase.height()), "text")
    if view.deadline is not None:
        say(
            painter,
            page.clock,
            countdown(view.deadline - now),
            min(4 * unit, 0.95 * page.clock.height()),
            "accent",
            RIGHT,
        )
    _paint_notice(painter, page, view, now)
    order = "Declare in this order" if view.ordered else ""
    say(painter, page.caption, ".  ".join(filter(None, (order, view.moves_heading))), unit, "muted")
    if view.draw:
        say(painter, page.draw, view.draw, 0.7 * page.draw.height(), "text", CENTRE)
        paint_beads(painter, QRectF(page.beads), view.beads, 7 * unit)
    cells = lay_out_seats(view, page.seats, screen.height())
    painter.fillRect(divider(cells), theme.colour("muted"))
    for cell in cells:
        fill(painter, cell.box, theme.colour("panel"), unit / 3)
        say(painter, cell.mark_box, cell.mark, cell.detail_size, "accent")
        for text, box in cell.name:
            say(painter, box, text, cell.name_size, "text")
        _paint_detail(painter, cell)


def say(painter: QPainter, box: QRect, text: str, size: float, tone: str, align: Qt.AlignmentFlag = LEFT) -> None:
    """Every word on the screen is painted here."""
    painter.setFont(screen_font(size))
    painter.setPen(theme.colour(tone))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, align | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine, shown)


def _paint_notice(painter: QPainter, page: Page, view: PlayersView, now: float) -> None:
    """The announcement and the timer."""
    in_band = not page.band.isEmpty()
    if in_band:
        fill(painter, page.band, theme.colour("accent"), page.unit / 3)
    if view.timer is not None:
        figures = countdown(view.timer - now)
        size = min(0.85 * page.timer.height(), 1.45 * page.timer.width() / len(figures))
        align = RIGHT if in_band and view.announcement else CENTRE
        say(painter, page.timer, figures, size, "on_accent" if in_band else "accent", align)
    if view.announcement:
        box = page.announcement
        size, lines = _wrapped(view.announcement, box.width(), box.height(), 5 * page.unit)
        height = int(_LINE * size)
        first = QRect(box.left(), box.top() + (box.height() - height * len(lines)) // 2, box.width(), height)
        for index, line in enumerate(lines):
            say(painter, first.translated(0, index * height), line, size, "on_accent" if in_band else "text", CENTRE)


@lru_cache(maxsize=4)
def _wrapped(text: str, width: int, height: int, largest: int) -> tuple[int, list[str]]:
    """The largest size at which all of it fits, and its lines."""
    size = max(1, min(largest, int(height / _LINE * 0.85)))
    while True:
        lines = [""]
        # A word that is too long for any line is broken.
        for word in re.findall(r"\S{1,30}\s*", text):
            if lines[-1] and _width((lines[-1] + word).strip(), size) > width:
                lines.append("")
            lines[-1] += word
        lines = [" ".join(line.split()) for line in lines]
        if size == 1 or (len(lines) * _LINE * size <= height and all(_width(line, size) <= width for line in lines)):
            return size, lines
        size -= max(1, size // 20)


def _paint_detail(painter: QPainter, cell: Cell) -> None:
    """Her move or her count comes first, then her health, and then her beads if there is room."""
    seat, box, size = cell.seat, QRect(cell.detail_box), cell.detail_size
    if seat.leads:
        say(painter, box, "★", size, "accent")
        box.setLeft(box.left() + _width("★", size))
    if figure := seat.move or seat.count:
        figure_size = size * 1.2 if seat.move else size
        say(painter, box, figure, figure_size, seat.move or "text", RIGHT)
        box.setRight(box.right() - _width(figure, figure_size) - size // 4)
    for_beads = len(seat.beads) * size * _SMALLEST_BEAD
    # Of "Bruised, stunned", the last word matters most.
    level = (
        seat.level if _width(seat.level, size) + for_beads <= box.width() else seat.level.split(", ")[-1].capitalize()
    )
    say(painter, box, level, size, "bad" if seat.grave else "muted")
    room = box.width() - _width(level, size) - size // 4
    if seat.beads and room >= for_beads:
        box.setLeft(box.right() - min(room, len(seat.beads) * box.height()))
        paint_beads(painter, QRectF(box), seat.beads, box.height())


def _width(text: str, size: float) -> int:
    return ceil(QFontMetricsF(screen_font(size)).horizontalAdvance(text)) + 1
