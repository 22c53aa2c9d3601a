"""Paints a Row's cells and marks so that they share the room, and none pushes another out of sight."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.lettering import CENTRE, metrics, write
from garou_desk.ui.widgets.rows import Cell, Row

GAP = 10
# Enough of a name to know it by.
LEAST_TEXT = 44
# Its first two letters or so, which are still better than a bare count.
_INITIALS = 24


def shared_out(room: int, wants: Sequence[int]) -> list[int]:
    """Each gets the width that it wants or, where there is too little, the longest give way first."""
    given = list(wants)
    for done, index in enumerate(sorted(range(len(wants)), key=wants.__getitem__)):
        given[index] = max(0, min(wants[index], room // (len(wants) - done)))
        room -= given[index]
    return given


def wanted_width(cell: Cell, size: int) -> int:
    return metrics(size).horizontalAdvance(cell.words[:400]) + px(GAP) if cell.words else 0


def least_width(cell: Cell, size: int, text: int = LEAST_TEXT) -> int:
    """For its tail, and enough of its text."""
    return min(metrics(size).horizontalAdvance(cell.text[:80]), px(text)) + _tail_width(cell.shortened, size)


def flowing(row: Row, room: int, size: int) -> list[int]:
    """Widths for the cells of a row that need not line up with others. The detail counts as two more."""
    detail = wanted_width(Cell(row.detail), size) // 2
    return shared_out(room, [*(wanted_width(cell, size) for cell in row.cells), detail, detail])[:-2]


def cells(painter: QPainter, row: Row, box: QRect, widths: Sequence[int], size: int) -> None:
    """Its cells, its marks, and as much of the detail as there is room for after them."""
    left = box.left()
    for cell, share in zip(row.cells, _with_spare_room(row, widths, box.width(), size), strict=True):
        width = max(share, _tail_width(cell.shortened, size)) if cell.tail else share
        write(painter, QRect(left, box.top(), width, box.height()), _cut(cell, width, size), size)
        left += width
    left += marks(painter, row.marks, QRect(left, box.top(), box.right() - left, box.height()), size)
    if box.right() - left > px(LEAST_TEXT):
        write(painter, QRect(left, box.top(), box.right() - left, box.height()), row.detail, size, "muted")


def _with_spare_room(row: Row, widths: Sequence[int], room: int, size: int) -> list[int]:
    """The last cell and the marks lend each other what they do not need, before the detail has any."""
    *others, share = widths
    room -= sum(others)
    wanted = wanted_width(row.cells[-1], size)
    for_marks = sum(wanted_width(mark.shortened, size) for mark in row.marks)
    if wanted > share:
        share = max(share, min(wanted, room - for_marks))
    elif for_marks > room - share:
        share = wanted
    return [*others, share]


def marks(painter: QPainter, wanted: Sequence[Cell], box: QRect, size: int) -> int:
    """Side by side. Returns the width that they took."""
    left, gap = box.left(), px(GAP)
    # The last needs no gap after it.
    for cell, width in _fitted(wanted, box.width() + gap, size):
        if left > box.left():
            write(painter, QRect(left - gap, box.top(), gap, box.height()), "·", size, "muted", align=CENTRE)
        write(painter, QRect(left, box.top(), width, box.height()), _cut(cell, width, size), size)
        left += width
    return left - box.left()


def _fitted(wanted: Sequence[Cell], room: int, size: int) -> list[tuple[Cell, int]]:
    """Each with its width: in full if all fit, or else shortened, with a count of any that have no room at all."""
    measure = metrics(size).horizontalAdvance
    full = [(cell, wanted_width(cell, size)) for cell in wanted]
    if sum(width for _, width in full) <= room:
        return full
    shown, rest = [cell.shortened for cell in wanted], list[Cell]()
    while len(shown) > 1 and sum(least_width(cell, size, _INITIALS) for cell in shown + rest) > room:
        shown.pop()
        rest = [Cell(tail=f"+{len(wanted) - len(shown)}")]
    shown += rest
    tails = [_tail_width(cell, size) for cell in shown]
    texts = shared_out(room - sum(tails), [measure(cell.text[:400]) for cell in shown])
    return [(cell, text + tail) for cell, text, tail in zip(shown, texts, tails, strict=True)]


def _tail_width(cell: Cell, size: int) -> int:
    return px(GAP) + (metrics(size).horizontalAdvance(f" {cell.tail}") if cell.tail else 0)


def _cut(cell: Cell, width: int, size: int) -> str:
    measure, room = metrics(size).horizontalAdvance, width - px(GAP) + 2
    if measure(cell.words[:400]) <= room:
        return cell.words
    cell = cell.shortened
    tail = f" {cell.tail}" if cell.tail else ""
    return (metrics(size).elidedText(cell.text[:400], Qt.TextElideMode.ElideRight, room - measure(tail)) + tail).strip()
