"""Paints a Row's cells and marks so that they share the room, and none pushes another out of sight."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.lettering import CENTRE, metrics, write
from garou_desk.ui.widgets.rows import Cell, Row

GAP = 10
# Enough of a name to know it by.
LEAST_TEXT = 34


def shared_out(room: int, wants: Sequence[int]) -> list[int]:
    """Each gets the width that it wants or, where there is too little, the longest give way first."""
    given = list(wants)
    for done, index in enumerate(sorted(range(len(wants)), key=wants.__getitem__)):
        given[index] = max(0, min(wants[index], room // (len(wants) - done)))
        room -= given[index]
    return given


def cells(painter: QPainter, row: Row, box: QRect, widths: Sequence[int], size: int) -> None:
    """Its cells, its marks, and as much of the detail as there is room for after them."""
    left = box.left()
    for cell, width in zip(row.cells, shared_out(box.width(), widths), strict=True):
        write(painter, QRect(left, box.top(), width, box.height()), _cut(cell, width, size), size)
        left += width
    left += marks(painter, row.marks, QRect(left, box.top(), box.right() - left, box.height()), size)
    if box.right() - left > 2 * px(LEAST_TEXT):
        write(painter, QRect(left, box.top(), box.right() - left, box.height()), row.detail, size, "muted")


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
    full = [(cell, measure(cell.words[:400]) + px(GAP)) for cell in wanted]
    if sum(width for _, width in full) <= room:
        return full

    def fixed(cell: Cell) -> int:
        return px(GAP) + (measure(f" {cell.tail}") if cell.tail else 0)

    def least(cell: Cell) -> int:
        return min(measure(cell.text[:80]), px(LEAST_TEXT)) + fixed(cell)

    shown, rest = [cell.shortened for cell in wanted], list[Cell]()
    while len(shown) > 1 and sum(map(least, shown + rest)) > room:
        shown.pop()
        rest = [Cell(tail=f"+{len(wanted) - len(shown)}")]
    shown += rest
    texts = shared_out(room - sum(map(fixed, shown)), [measure(cell.text[:400]) for cell in shown])
    return [(cell, text + fixed(cell)) for cell, text in zip(shown, texts, strict=True)]


def _cut(cell: Cell, width: int, size: int) -> str:
    measure, room = metrics(size).horizontalAdvance, width - px(GAP) + 2
    if measure(cell.words[:400]) <= room:
        return cell.words
    cell = cell.shortened
    tail = f" {cell.tail}" if cell.tail else ""
    return (metrics(size).elidedText(cell.text[:400], Qt.TextElideMode.ElideRight, room - measure(tail)) + tail).strip()
