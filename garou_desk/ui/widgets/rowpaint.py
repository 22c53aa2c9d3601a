"""Lays out and paints one Row."""

from collections.abc import Sequence

from attrs import evolve
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from garou_desk.rules.frozen import frozen
from garou_desk.ui.settings.theme import colour, px
from garou_desk.ui.widgets import cellpaint
from garou_desk.ui.widgets.lettering import CENTRE, LEFT, RIGHT, metrics, write
from garou_desk.ui.widgets.rows import Chip, Density, Gauge, Row, Track

__all__ = ["CENTRE", "LEFT", "RIGHT", "Columns", "fill", "metrics", "paint", "write"]

_CUT_MIDDLE = Qt.TextElideMode.ElideMiddle


@frozen
class _Sizes:
    title: int
    detail: int
    lead: int
    figure: int
    chip_height: int
    chip_text: int
    gap: int


_SIZES = {
    Density.ROOMY: _Sizes(17, 13, 22, 26, 46, 15, 6),
    Density.COMPACT: _Sizes(14, 12, 18, 19, 34, 13, 4),
    Density.TIGHT: _Sizes(13, 11, 13, 13, 19, 12, 2),
    Density.PACKED: _Sizes(13, 11, 13, 13, 18, 12, 2),
    Density.TWO_LINES: _Sizes(14, 12, 22, 14, 26, 12, 0),
    Density.WRAPPED: _Sizes(13, 11, 13, 13, 24, 12, 0),
    Density.LINE: _Sizes(14, 12, 13, 14, 24, 12, 0),
    Density.SLIM: _Sizes(12, 11, 14, 12, 19, 11, 0),
}


_BOLD = (Density.ROOMY, Density.COMPACT, Density.TWO_LINES, Density.SLIM)


@frozen
class Columns:
    """The widths that all rows of a list share, so that they line up. With ``notes`` each has a line for those.

    The rest are for rows of one line with cells, in pixels: what the longest title and cells want, and the marks need.
    """

    lead: int = 0
    meter: int = 0
    figure: int = 0
    notes: bool = False
    title: int = 0
    cells: tuple[int, ...] = ()
    marks: int = 0


def fill(painter: QPainter, box: QRect | QRectF, brush: QColor, radius: float, outline: QColor | None = None) -> None:
    """A rounded rectangle."""
    painter.setPen(QPen(outline, 1.5) if outline else Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawRoundedRect(QRectF(box).adjusted(0.75, 0.75, -0.75, -0.75) if outline else box, radius, radius)


def ring(painter: QPainter, box: QRect) -> None:
    """Marks where the keyboard is."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    fill(painter, box, QColor(Qt.GlobalColor.transparent), px(4), colour("accent"))


def _notes_height(row: Row, density: Density, columns: Columns) -> int:
    return px(density.height(columns.notes) - density.value) if row.notes else 0


def chip_boxes(row: Row, box: QRect, density: Density, columns: Columns) -> list[QRect]:
    """Chips run leftwards from the figure."""
    sizes = _SIZES[density]
    height = px(sizes.chip_height)
    top = box.top() + (box.height() - _notes_height(row, density, columns) - px(sizes.gap) - height) // 2
    right, boxes = box.right() - px(columns.figure) - px(8), []
    for chip in reversed(row.chips):
        width = px(chip.width) or metrics(sizes.chip_text, chip.bold).horizontalAdvance(chip.text) + px(12)
        boxes.append(QRect(right - width, top, width, height))
        right -= width + px(2 if density.single or chip.flat else 5)
    return boxes[::-1]


def paint(painter: QPainter, row: Row, box: QRect, density: Density, columns: Columns, current: bool) -> None:
    sizes = _SIZES[density]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    chips = chip_boxes(row, box, density, columns)
    box = box.adjusted(0, 0, 0, -px(sizes.gap))
    if density.boxed:
        fill(painter, box, colour("panel"), px(4 if density.single else 8), colour("accent") if current else None)
    elif current:
        fill(painter, box, colour("hover"), px(5))
    inset = px(16 if density is Density.ROOMY else 8)
    left = box.left() + inset
    if columns.lead:
        lead = QRect(left - px(4), box.top(), px(columns.lead), box.height())
        small = metrics(sizes.lead, True).horizontalAdvance(row.lead) > lead.width()
        write(painter, lead, row.lead, sizes.detail if small else sizes.lead, row.lead_tone, not small, CENTRE)
        left = lead.right() + px(6)
    if below := _notes_height(row, density, columns):
        lift = px(1 if density.single else 5)
        notes = QRect(left, box.bottom() - below - lift, box.right() - left - px(8), below)
        if row.marks:
            cellpaint.marks(painter, row.marks, notes, sizes.detail)
        else:
            write(painter, notes, row.notes, sizes.detail, "text")
        box, row = box.adjusted(0, 0, 0, -below), evolve(row, notes="", marks=())
    elif row.notes and not (density.single or row.cells):
        row = evolve(row, notes="", detail="  ·  ".join(filter(None, (row.notes, row.detail))))
    figure = QRect(box.right() - px(columns.figure) - px(4), box.top(), px(columns.figure), box.height())
    right = (chips[0].left() if chips else figure.left()) - px(8)
    if columns.figure:
        _figure(painter, row, figure, density)
    elif row.caption:
        room = QRect(left, box.top(), right - left, box.height())
        write(painter, room, row.caption, sizes.detail, row.tone, align=RIGHT)
        right -= metrics(sizes.detail).horizontalAdvance(row.caption) + px(8)
    for chip, place in zip(row.chips, chips, strict=True):
        _chip(painter, chip, place, sizes)
    _words(painter, row, QRect(left, box.top(), right - left, box.height()), density, columns)


def fits(row: Row, density: Density, width: int) -> bool:
    """Whether all its words fit on one line."""
    chips = chip_boxes(row, QRect(0, 0, width, 0), density, Columns())
    words = _title_width(row, density) + metrics(_SIZES[density].detail).horizontalAdvance(row.small_print[:400])
    return words <= (chips[0].left() if chips else width) - px(24)


def lined_up(rows: Sequence[Row], density: Density, columns: Columns) -> Columns:
    """With a column for each of the rows' cells."""
    if not (density.single and any(row.cells for row in rows)):
        return columns
    size, places = _SIZES[density].detail, zip(*(row.cells for row in rows if row.cells), strict=True)
    marks = () if columns.notes else {row.marks for row in rows}
    return evolve(
        columns,
        title=max(_title_width(row, density) for row in rows),
        cells=tuple(max(cellpaint.wanted_width(cell, size) for cell in set(place)) for place in places),
        marks=max((sum(cellpaint.least_width(mark, size) for mark in each) for each in marks), default=0),
    )


def _shared_line(columns: Columns, room: int) -> list[int]:
    """The widths of the title, which has two shares, and of each cell. The marks and the detail have what is left."""
    after = min(max(columns.marks, room // 4), room * 9 // 20)
    first, second, *cells = cellpaint.shared_out(room - after, [*[columns.title // 2 + 1] * 2, *columns.cells])
    return [first + second, *cells]


def _title_width(row: Row, density: Density) -> int:
    return metrics(_SIZES[density].title, density in _BOLD).horizontalAdvance(row.title[:400]) + px(10)


def _words(painter: QPainter, row: Row, box: QRect, density: Density, columns: Columns) -> None:
    sizes, tone = _SIZES[density], "muted" if row.dim or row.struck else "text"
    meter_width, widths = px(columns.meter), list[int]()
    if density is Density.WRAPPED:
        _wrapped(painter, row, box, sizes.title, tone)
        return
    if density is Density.ROOMY:
        third = (box.height() - px(12)) // 3
        title, detail, meter = (QRect(box.left(), box.top() + px(7) + i * third, box.width(), third) for i in range(3))
        meter.setWidth(min(meter.width(), px(360)))
    else:
        meter = QRect(box.right() - meter_width, box.top(), meter_width, box.height())
        box = box.adjusted(0, 0, -meter_width - (px(8) if meter_width else 0), 0)
        title = detail = box
        if density.single and row.cells:
            width, *widths = _shared_line(columns, box.width())
            title, detail = QRect(box.left(), box.top(), width - px(6), box.height()), box.adjusted(width, 0, 0, 0)
        elif density.single:
            width = _title_width(row, density)
            if row.notes:
                # A long name must not push out what is in force.
                width = min(width, box.width() // 2)
                title = QRect(box.left(), box.top(), width - px(6), box.height())
            detail = box.adjusted(width, 0, 0, 0)
        elif row.detail or row.cells:
            half = (box.height() - px(6)) // 2
            title, detail = (QRect(box.left(), box.top() + px(3) + i * half, box.width(), half) for i in range(2))
    # The end of a title tells Fomor 1 from Fomor 2, and who is hit.
    write(painter, title, row.title, sizes.title, tone, density in _BOLD, struck=row.struck, cut=_CUT_MIDDLE)
    if row.cells:
        widths = widths or cellpaint.flowing(row, detail.width(), sizes.detail)
        cellpaint.cells(painter, row, detail, widths, sizes.detail)
    elif density.single:
        write(painter, detail, row.small_print, sizes.detail, "muted")
    else:
        write(painter, detail, row.detail, sizes.detail, "muted")
        if row.aside:
            write(painter, title.adjusted(_title_width(row, density), 0, 0, 0), row.aside, sizes.detail, "muted")
    if row.meter:
        # Beside cells, the boxes must speak for themselves.
        shown = evolve(row.meter, label="") if density.single and row.cells else row.meter
        paint_meter(painter, shown, meter, stacked=density in (Density.COMPACT, Density.TWO_LINES))


def _wrapped(painter: QPainter, row: Row, box: QRect, size: int, tone: str) -> None:
    """The title, on two lines if it needs them. The detail has what is left of the second."""
    text = row.title[:400]
    fitting = metrics(size).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    split = text.rfind(" ", 0, len(fitting))
    half = (box.height() - px(6)) // 2
    first, second = (QRect(box.left(), box.top() + px(3) + index * half, box.width(), half) for index in range(2))
    if fitting != text and split >= 0:
        if 2 * split < len(fitting):
            # One very long word would leave the first line half empty.
            split = len(fitting) - 1
        rest = text[split:].lstrip()
        write(painter, first, text[:split], size, tone, struck=row.struck, cut=_CUT_MIDDLE)
        write(painter, second, rest, size, tone, struck=row.struck, cut=_CUT_MIDDLE)
        second = second.adjusted(metrics(size).horizontalAdvance(rest) + px(8), 0, 0, 0)
    else:
        write(painter, first if row.detail else box, text, size, tone, struck=row.struck)
    if second.width() > px(cellpaint.LEAST_TEXT):
        write(painter, second, row.detail, _SIZES[Density.WRAPPED].detail, "muted")


def _figure(painter: QPainter, row: Row, box: QRect, density: Density) -> None:
    sizes = _SIZES[density]
    if density.single:
        text = f"{row.figure} {row.caption}".strip("– ")
        if row.cells and metrics(sizes.detail + 1, True).horizontalAdvance(text) > box.width():
            text = row.caption if row.alarm else row.figure
        write(painter, box, text, sizes.detail + 1, row.tone, bold=row.tone != "muted", align=RIGHT)
        return
    if not row.caption:
        split = box.height()
    elif row.figure:
        split = int(box.height() * 0.58)
    else:
        split = box.height() // 2 - px(8)
    above = QRect(box.left(), box.top() + px(3), box.width(), split)
    write(painter, above, row.figure, sizes.figure, row.tone, bold=True, align=CENTRE)
    below = QRect(box.left(), box.top() + split, box.width(), px(sizes.detail + 4))
    alarm = row.alarm
    write(painter, below, row.caption, sizes.detail, row.tone if alarm else "muted", alarm, CENTRE)


def _chip(painter: QPainter, chip: Chip, box: QRect, sizes: _Sizes) -> None:
    if chip.on or not chip.flat:
        fill(painter, box, colour(chip.tone if chip.on else "raised"), px(min(6, sizes.chip_height // 5)))
    size = sizes.chip_text if chip.bold else min(sizes.chip_text, 13)
    inset = px(4) if len(chip.text) > 3 else 0
    cut = _CUT_MIDDLE if chip.text[-1:].isdigit() or chip.text.endswith(")") else Qt.TextElideMode.ElideRight
    tone = "window" if chip.on else chip.tone
    write(painter, box.adjusted(inset, 0, -inset, 0), chip.text, size, tone, chip.bold, CENTRE, cut=cut)


def paint_meter(painter: QPainter, meter: Gauge | Track, box: QRect, stacked: bool = False) -> None:
    """The label goes under the meter if ``stacked``, and otherwise to its right."""
    if stacked:
        words = QRect(box.left(), box.center().y(), box.width(), box.height() // 2 - px(3))
        box = QRect(box.left(), box.top() + px(5), box.width(), box.height() // 2 - px(5))
    else:
        twentieths = 10 if len(meter.label) < 8 else 12
        width = min(px(130), box.width() * twentieths // 20) if meter.label else 0
        words = QRect(box.right() - width + px(8), box.top(), width - px(8), box.height())
        box = box.adjusted(0, 0, -width, 0)
    write(painter, words, meter.label, 12, "muted")
    if isinstance(meter, Gauge):
        _gauge(painter, meter, QRectF(box.left(), box.center().y() - px(4), box.width(), px(9)))
    else:
        _track(painter, meter, box)


def _gauge(painter: QPainter, gauge: Gauge, box: QRectF) -> None:
    fill(painter, box, colour("hover"), px(3))
    less, more = sorted((gauge.left, gauge.left - gauge.loss))
    for points, tone, inset in ((more, "DF" if gauge.loss < 0 else "bad", px(2)), (less, "good", 0)):
        if points > 0:
            # What this round would take or give is thinner, so it differs in shape as well as in colour.
            part = QRectF(box.left(), box.top() + inset, box.width() * points / gauge.total, box.height() - 2 * inset)
            fill(painter, part, colour(tone), px(3))


def _track(painter: QPainter, track: Track, box: QRect) -> None:
    """Wounds are crossed if aggravated, or slashed; dotted if coming, hollow if healing. Free levels are rings."""
    step = min(px(17), box.width() / (track.boxes + track.free))
    side = max(1.0, step - px(2) if step > px(6) else step)
    wounds = track.aggravated + track.normal
    for index in range(track.boxes + track.free):
        cell = QRectF(box.left() + index * step, box.center().y() - side / 2 + 1, side, side)
        if index >= track.boxes:
            fill(painter, cell, colour("panel"), side / 2, colour("DF"))
            continue
        if wounds - track.healing <= index < wounds:
            fill(painter, cell, colour("panel"), px(2), colour("good"))
            continue
        wound_tone = "bad" if index < track.aggravated else "warning"
        fill(painter, cell, colour(wound_tone if index < wounds else "hover"), px(2))
        mark = cell.adjusted(side / 4, side / 4, -side / 4, -side / 4)
        painter.setPen(QPen(colour("window"), 1.8))
        if index < wounds:
            painter.drawLine(mark.bottomLeft(), mark.topRight())
        if index < track.aggravated:
            painter.drawLine(QPointF(mark.topLeft()), mark.bottomRight())
        if wounds <= index < wounds + track.coming:
            fill(painter, mark, colour("bad"), side / 4)
