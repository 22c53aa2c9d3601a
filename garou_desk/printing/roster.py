"""The Storyteller's roster as a compact table, which shortens the longest cells before it takes more pages."""

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate
from math import ceil

from garou_desk.campaign.state import Campaign
from garou_desk.printing import handouts
from garou_desk.printing.drawing import Page, Strip, stacked
from garou_desk.printing.layout import SMALLEST
from garou_desk.printing.pages import extras_style, numbered, page_head
from garou_desk.printing.paper import Setup
from garou_desk.printing.style import Ink, Style
from garou_desk.printing.typeset import paginate, typeset

_TITLE = "Storyteller's roster"
_HEADER = ("Character", "Health", "Left to spend", "Holds", "Secrets")
_SHARES = (0.15, 0.13, 0.24, 0.24, 0.24)
_SHORTENED = "What ends in … is shortened."
_LEAST_PAGES, _TO_A_PAGE = 4, 15
# The most lines in a row, tried in turn.
_LINES = (60, 30, 20, 14, 10, 8, 6, 5, 4, 3)
# More than the most lines can hold.
_LONGEST_CELL = 6000
_LINE, _PAD = SMALLEST * 1.18, 2.0
Cells = Sequence[Sequence[str]]


def roster_pages(campaign: Campaign, now: datetime, setup: Setup) -> tuple[list[Page], int]:
    """With the number of characters of whom something is left out."""
    style, (note, rows) = extras_style(campaign), handouts.roster(campaign, now)
    head, width, room = page_head(_TITLE, f"{note}. {_SHORTENED}", setup, style)
    widths = [share * width for share in _SHARES]
    header = _row([(name,) for name in _HEADER], widths, 1, style, heading=True)
    wrapped = [_wrapped(row, widths, style) for row in rows]
    heights = [max(map(len, cells)) for cells in wrapped]
    room -= header.height
    for most in _LINES:
        spaces = _pages_taken([_height(min(lines, most)) for lines in heights], room)
        if spaces <= max(_LEAST_PAGES, ceil(len(rows) / _TO_A_PAGE)):
            break
    shortened = sum(1 for lines in heights if lines > most)
    if not shortened:
        head = page_head(_TITLE, note, setup, style)[0]
    strips = [_row(cells, widths, most, style) for cells in wrapped] or typeset([handouts.NOBODY], width, 9, 0, style)
    bodies = [stacked([header, *part], 0, 0) for part in paginate(strips, room, room)]
    return numbered(head, bodies, setup, style), shortened


def _wrapped(row: Sequence[str], widths: Sequence[float], style: Style) -> Cells:
    return [
        style.text.wrapped(text[:_LONGEST_CELL], width - 2 * _PAD, SMALLEST, not column)
        for column, (text, width) in enumerate(zip(row, widths, strict=True))
    ]


def _height(lines: int) -> float:
    return lines * _LINE + 2 * _PAD


def _pages_taken(heights: Sequence[float], room: float) -> int:
    pages, left = 1, room
    for height in heights:
        if height > left:
            pages, left = pages + 1, room
        left -= height
    return pages


def _row(cells: Cells, widths: Sequence[float], most: int, style: Style, heading: bool = False) -> Strip:
    strip = Strip(_height(min(most, max(map(len, cells)))), style)
    if heading:
        strip.fill(0, 0, sum(widths), strip.height, Ink.TINT)
    for lines, width, x in zip(cells, widths, accumulate(widths, initial=0.0), strict=False):
        bold, shown = heading or not x, list(lines[:most])
        if len(lines) > most:
            shown[-1] = style.text.elided(f"{shown[-1]} …", width - 2 * _PAD, SMALLEST, bold)
        for index, line in enumerate(shown):
            strip.write(x + _PAD, _PAD + (index + 0.5) * _LINE, line, SMALLEST, bold)
    strip.line(0, strip.height, sum(widths), strip.height, Ink.TEXT if heading else Ink.GUIDE)
    return strip
