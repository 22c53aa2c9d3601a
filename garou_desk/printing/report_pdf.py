"""A report as a PDF of real text, on numbered pages. Every length is in points."""

from collections.abc import Generator, Iterator
from itertools import zip_longest

from attrs import evolve
from PySide6.QtCore import QBuffer, QIODevice, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPdfWriter

from garou_desk import __version__
from garou_desk.campaign.report.document import Block, Document, Heading, Pair, Point, Prose
from garou_desk.printing.lettering import FINE, Letters
from garou_desk.printing.output import page_layout
from garou_desk.printing.paper import INCH, MM, Paper
from garou_desk.printing.typefaces import require_fonts
from garou_desk.rules.frozen import frozen

_LETTERS = Letters("Fira Sans")
_MARGIN = 21 * MM
_INDENT = 13.0
_LEADING = 1.38
# A block of up to this many lines is not split between pages.
_SHORT = 4
_INK, _MUTED, _ACCENT, _RULE = "#1f2328", "#5d636b", "#8a5a12", "#cfc8ba"


@frozen
class _Type:
    size: float
    bold: bool = False
    colour: str = _INK


_BODY, _LABEL, _ASIDE = _Type(10), _Type(10, bold=True), _Type(8.5, colour=_MUTED)


@frozen
class _Run:
    x: float
    text: str
    type: _Type


@frozen
class _Row:
    """A line of the page, under a ``gap``. One that ``clings`` stays with the next, and ``rule`` underlines it."""

    runs: tuple[_Run, ...]
    gap: float = 0
    clings: bool = False
    rule: float = 0
    quoted: bool = False

    @property
    def size(self) -> float:
        return max(run.type.size for run in self.runs)

    @property
    def height(self) -> float:
        return self.gap + self.size * _LEADING + (4 + self.rule if self.rule else 0)


def as_pdf(document: Document, paper: Paper) -> Generator[float, None, bytes]:
    """It yields the share that is done."""
    require_fonts()
    width, height = (side - 2 * _MARGIN for side in paper.size)
    body = list[_Row]()
    for done, block in enumerate(document.blocks):
        body += _block(block, width)
        yield done / len(document.blocks) / 2
    pages = _paginated([*_title(document, width), *(evolve(row, gap=15) for row in body[:1]), *body[1:]], height)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageLayout(page_layout(paper))
    writer.setResolution(round(INCH * FINE))
    writer.setTitle(document.name)
    writer.setCreator(f"Garou Desk {__version__}")
    with QPainter(writer) as painter:
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            top = 0.0
            for row in page:
                _paint(painter, row, top, width)
                top += row.height
            _paint(painter, _footer(document, f"Page {number} of {len(pages)}", width), height + 16, width)
            yield (1 + number / len(pages)) / 2
    return bytes(buffer.data().data())


def _set(text: str, type: _Type, width: float, x: float = 0) -> list[_Row]:
    return (
        [_Row((_Run(x, line, type),)) for line in _LETTERS.wrapped(text, width - x, type.size, type.bold)]
        if text
        else []
    )


def _title(document: Document, width: float) -> list[_Row]:
    rows = [
        *_set(document.campaign, _Type(10, True, _ACCENT), width),
        *_set(document.title, _Type(22, bold=True), width),
        *_set(document.subtitle, _Type(10, colour=_MUTED), width),
    ]
    return [*rows[:-1], evolve(rows[-1], rule=2)]


def _block(block: Block, width: float) -> Iterator[_Row]:
    rows, gap = _rows(block, width), 4
    if isinstance(block, Heading):
        gap = 9 if block.minor else 15
    for index, row in enumerate(rows):
        left = len(rows) - 1 - index
        # Neither the first line nor the last stands alone on a page.
        clings = isinstance(block, Heading) or (left > 0 and (len(rows) <= _SHORT or index == 0 or left == 1))
        yield evolve(row, gap=0 if index else gap, clings=clings)


def _rows(block: Block, width: float) -> list[_Row]:
    match block:
        case Heading(minor=True):
            return _set(block.text, _Type(11, bold=True), width) + _set(block.aside, _ASIDE, width)
        case Heading():
            return [evolve(row, rule=0.5) for row in _set(block.text, _Type(13.5, True, _ACCENT), width)]
        case Prose():
            rows = _set(block.text, _BODY, width, _INDENT if block.quoted else 0)
            return [evolve(row, quoted=block.quoted) for row in rows]
        case Point():
            return _point(block, width)
        case Pair():
            labels, texts = _set(block.label, _LABEL, width * 0.29), _set(block.text, _BODY, width, width * 0.31)
            return [_Row(left.runs + right.runs) for left, right in zip_longest(labels, texts, fillvalue=_Row(()))]


def _point(point: Point, width: float) -> list[_Row]:
    """Its aside follows on the last line, if there is room."""
    rows = _set(point.text or " ", _BODY, width, _INDENT)
    end = _INDENT + _LETTERS.width(rows[-1].runs[0].text, _BODY.size) + 7
    if point.aside and end + _LETTERS.width(point.aside, _ASIDE.size) <= width and point.aside.isprintable():
        rows[-1] = _Row((*rows[-1].runs, _Run(end, point.aside, _ASIDE)))
    else:
        rows += _set(point.aside, _ASIDE, width, _INDENT)
    return [_Row((_Run(2, "•", _Type(10, colour=_ACCENT)), *rows[0].runs)), *rows[1:]]


def _footer(document: Document, number: str, width: float) -> _Row:
    left = width - _LETTERS.width(number, _ASIDE.size)
    return _Row((_Run(0, _LETTERS.elided(document.name, left - 20, _ASIDE.size), _ASIDE), _Run(left, number, _ASIDE)))


def _paginated(rows: list[_Row], height: float) -> list[list[_Row]]:
    pages: list[list[_Row]] = [[]]
    used, group = 0.0, list[_Row]()
    for row in rows:
        group.append(row)
        if row.clings and row is not rows[-1]:
            continue
        needed = sum(each.height for each in group)
        if pages[-1] and used + needed > height:
            pages.append([])
            used = 0
        pages[-1] += group
        used, group = used + needed, []
    return pages


def _paint(painter: QPainter, row: _Row, top: float, width: float) -> None:
    def fill(x: float, y: float, across: float, down: float, colour: str) -> None:
        painter.fillRect(QRectF((_MARGIN + x) * FINE, (_MARGIN + y) * FINE, across * FINE, down * FINE), QColor(colour))

    for run in row.runs:
        painter.setFont(_LETTERS.font(run.type.size, run.type.bold))
        painter.setPen(QColor(run.type.colour))
        painter.drawText(QPointF((_MARGIN + run.x) * FINE, (_MARGIN + top + row.gap + row.size) * FINE), run.text)
    if row.rule:
        fill(0, top + row.height - row.rule - 1, width, row.rule, _ACCENT if row.rule > 1 else _RULE)
    if row.quoted:
        fill(2, top + row.gap, 2, row.height - row.gap + 0.2, _RULE)
