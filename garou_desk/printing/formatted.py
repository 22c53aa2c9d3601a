"""Formatted text as strips: runs in their own weights, icons among the words, lists and flavour text."""

from collections.abc import Iterator, Sequence

from attrs import evolve
from PySide6.QtGui import QFont, QTextCharFormat, QTextLayout

from garou_desk.printing.drawing import Strip
from garou_desk.printing.lettering import Letters, between, laid_out, one_line, utf16
from garou_desk.printing.style import Ink, Style
from garou_desk.wording.marks import Paragraph, Run

LEADING = 1.24
# An icon is measured as this letter, which is about as wide, and sticks to the words beside it.
_ICON = "W"


def formatted(paragraphs: Sequence[Paragraph], width: float, size: float, style: Style) -> list[Strip]:
    strips: list[Strip] = []
    for before, paragraph in zip((None, *paragraphs), paragraphs, strict=False):
        if paragraph.flavour and before and not before.flavour:
            strips.append(Strip(size * 0.7, style, keep=True))
            strips[-1].line(0, size * 0.35, width, size * 0.35, Ink.GUIDE)
        strips += _paragraph(paragraph, width, size, style)
    return strips


def _paragraph(paragraph: Paragraph, width: float, size: float, style: Style) -> list[Strip]:
    indent = max(size * 1.1, style.text.width(paragraph.marker, size) + size * 0.4) if paragraph.marker else 0
    # Within flavour text, which is italic, stress is upright.
    runs = [evolve(run, italic=run.italic != paragraph.flavour) for run in paragraph.runs]
    height, ink, strips = size * LEADING, Ink.MUTED if paragraph.flavour else Ink.TEXT, []
    for line in _lines(runs, width - indent, size, style):
        strip, x = Strip(height, style), indent
        for run in line:
            letters = _letters(run, style)
            room = letters.width(_ICON if run.icon else run.text, size, run.bold)
            if run.icon:
                strip.emblem(x + (room - size) / 2, (height - size) / 2, size, run.text, Ink.ACCENT)
            else:
                strip.write(x, height / 2, run.text, size, run.bold, ink=ink, letters=letters)
            x += room
        strips.append(strip)
    strips[0].write(0, height / 2, paragraph.marker, size, ink=Ink.ACCENT)
    return strips


def _letters(run: Run, style: Style) -> Letters:
    return style.italics if run.italic else style.text


def _lines(runs: Sequence[Run], width: float, size: float, style: Style) -> Iterator[list[Run]]:
    if len(runs) == 1 and not runs[0].icon:
        lines = _letters(runs[0], style).wrapped(runs[0].text, width, size, runs[0].bold)
        yield from ([evolve(runs[0], text=line)] for line in lines)
        return
    texts = [_ICON if run.icon else one_line(run.text) for run in runs]
    layout, ranges, start = QTextLayout("".join(texts), style.text.font(size)), [], 0
    for run, text in zip(runs, texts, strict=True):
        ranges.append(_range(start, len(utf16(text)) // 2, _letters(run, style).font(size, run.bold)))
        start += ranges[-1].length
    layout.setFormats(ranges)
    units = utf16("".join(texts))
    for first, last in laid_out(layout, width) or [(0, 0)]:
        spans = (
            (run, max(first, each.start), min(last, each.start + each.length))
            for run, each in zip(runs, ranges, strict=True)
        )
        yield [
            run if run.icon else evolve(run, text=between(units, left, right))
            for run, left, right in spans
            if left < right
        ]


def _range(start: int, length: int, font: QFont) -> QTextLayout.FormatRange:
    found, form = QTextLayout.FormatRange(), QTextCharFormat()
    form.setFont(font)
    found.start, found.length, found.format = start, length, form
    return found
