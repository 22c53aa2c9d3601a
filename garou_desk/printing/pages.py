"""Whole pages: cards with their cutting guides, their backs, handouts and the calibration page."""

from collections.abc import Sequence

from garou_desk.printing.blocks import Columns
from garou_desk.printing.drawing import CENTRE, RIGHT, Page, Strip, moved, stacked
from garou_desk.printing.faces import Face
from garou_desk.printing.handouts import Handout
from garou_desk.printing.layout import SMALLEST, lay_out, lay_out_back
from garou_desk.printing.lettering import one_line
from garou_desk.printing.paper import MAX_OFFSET_MM, MM, Backs, Setup
from garou_desk.printing.style import PLAIN, Ink
from garou_desk.printing.typeset import height_of, paginate, text_lines, typeset
from garou_desk.wording import signed

# A face, and which of its cards.
Part = tuple[Face, int]

_ARM = 2 * MM
_MARGIN = 14 * MM
_GUTTER = 7 * MM
_RULER_MM = 100


def fronts(parts: Sequence[Part], setup: Setup, label: str, number: int) -> Page:
    """One sheet of cards, with its cutting guides."""
    across, down = setup.cuts(0), setup.cuts(1)
    places, (width, height) = setup.places[: len(parts)], setup.card.size
    guides = Strip()
    # Marks in the margin alone would go with the first cut, so each corner has a cross and each edge a hairline.
    for x, y in places:
        for side in (0, 1):
            guides.line(x, y + side * height, x + width, y + side * height, Ink.GUIDE)
            guides.line(x + side * width, y, x + side * width, y + height, Ink.GUIDE)
    crosses = Strip()
    columns = len(across) - 1
    corners = {(i % columns + dx, i // columns + dy) for i in range(len(parts)) for dx in (0, 1) for dy in (0, 1)}
    for x, y in sorted((across[column], down[row]) for column, row in corners):
        crosses.line(x - _ARM, y, x + _ARM, y)
        crosses.line(x, y - _ARM, x, y + _ARM)
    crosses.write(across[0] + 8, down[0] - 5, PLAIN.text.elided(label, width - 16, SMALLEST, True), SMALLEST, bold=True)
    crosses.write(across[-1] - 8, down[0] - 5, f"Sheet {number}. Print at actual size.", SMALLEST, align=RIGHT)
    drawing = [(0.0, 0.0, guides), (0.0, 0.0, crosses)]
    for (face, index), place in zip(parts, places, strict=True):
        drawing += moved(lay_out(face, setup.card)[index], *place)
    return Page(setup.paper.size, drawing)


def backs(parts: Sequence[Part], setup: Setup) -> Page:
    """The other side of that sheet, mirrored for duplex."""
    drawing = []
    for (face, _), place in zip(parts, setup.places, strict=False):
        drawing += moved(lay_out_back(face, setup.card), *setup.behind(*place))
    return Page(setup.paper.size, drawing, turned=setup.backs is Backs.SHORT_EDGE)


def handout_pages(handout: Handout, setup: Setup) -> list[Page]:
    width, height = (side - 2 * _MARGIN for side in setup.paper.size)
    head = [*text_lines(handout.title, width, 18, bold=True), *text_lines(one_line(handout.note), width, 9), Strip(10)]
    room = height - height_of(head) - 14
    narrow = (width - _GUTTER * (handout.columns - 1)) / handout.columns
    # A table that runs on has its header again at the top of each page.
    table = handout.blocks[-1] if handout.columns == 1 else None
    for size in (12, 11, 10, 9.5, 9, 8.5, 8, 7.5, SMALLEST) if handout.one_page else (8.5,):
        strips = typeset(handout.blocks, narrow, size)
        header = [strip for strip in strips if strip.keep] if isinstance(table, Columns) else []
        columns = paginate(strips, room, room - height_of(header))
        if len(columns) <= handout.columns:
            break
    starts = range(0, len(columns), handout.columns)
    pages = []
    for number, start in enumerate(starts, 1):
        drawing = stacked(head, _MARGIN, _MARGIN)
        for index, column in enumerate(columns[start : start + handout.columns]):
            x = _MARGIN + index * (narrow + _GUTTER)
            drawing += stacked(header + column if start else column, x, _MARGIN + height_of(head))
        if len(starts) > 1:
            page_number = text_lines(f"{number} of {len(starts)}", width, 8, align=RIGHT)
            drawing += stacked(page_number, _MARGIN, _MARGIN + height - 10)
        pages.append(Page(setup.paper.size, drawing))
    return pages


def calibration(setup: Setup) -> list[Page]:
    """A cross on the front and scales on the back. Held to the light, they give the offset."""
    width, height = setup.paper.size
    x, y, reach = width / 2, height / 2, 3 * MAX_OFFSET_MM * MM
    front, back = Strip(), Strip()
    front.fill(x - reach * 1.5, y - 0.5, reach * 3, 1, Ink.TEXT)
    front.fill(x - 0.5, y - reach * 1.5, 1, reach * 3, Ink.TEXT)
    start, level = x - _RULER_MM * MM / 2, height * 0.8
    front.line(start, level, start + _RULER_MM * MM, level)
    for mark in range(0, _RULER_MM + 1, 10):
        front.line(start + mark * MM, level, start + mark * MM, level - 6)
        front.write(start + mark * MM, level + 8, str(mark), 8, align=CENTRE)
    for mark in range(-MAX_OFFSET_MM, MAX_OFFSET_MM + 1):
        length, at = (5 if mark % 5 else 10), mark * MM
        back.line(x + at, y - reach, x + at, y - reach + length)
        back.line(x - reach, y + at, x - reach + length, y + at)
        if not mark % 5:
            words = signed(mark) if mark else "0"
            back.write(x + at, y - reach - 6, words, 6, align=CENTRE)
            back.write(x - reach - 3, y + at, words, 6, align=RIGHT)
    back.write(x + (MAX_OFFSET_MM + 5) * MM, y - reach + 3, "Right", 10, bold=True)
    back.write(x - reach, y + (MAX_OFFSET_MM + 5) * MM, "Down", 10, True, CENTRE)
    right, down = setup.offset
    back.frame(x + (right - 2) * MM, y + (down - 2) * MM, 4 * MM, 4 * MM)
    front_text = (
        "Print this on both sides of one sheet, as you will print the cards. "
        f"The ruler must measure {_RULER_MM} mm. If it does not, turn off “fit to page” and print at actual size."
    )
    back_text = (
        "Hold the sheet to the light with this side towards you. Read where the lines of the front cross the two "
        "scales, and type those millimetres as Right and Down. When they are correct, the cross sits in the middle "
        f"of the square. They are now {right:g} and {down:g}. "
        "If this side is upside down when you turn the sheet like a page of a book, choose the other edge."
    )
    pages, room = [], width - 2 * _MARGIN
    for marks, title, text in ((front, "Calibration: front", front_text), (back, "Calibration: back", back_text)):
        strips = [*text_lines(title, room, 18, bold=True), Strip(6), *text_lines(text, room, 11)]
        drawing = [*stacked(strips, _MARGIN, _MARGIN), (0, 0, marks)]
        pages.append(Page((width, height), drawing, marks is back and setup.backs is Backs.SHORT_EDGE))
    return pages
