"""Blocks as strips of a given width, and strips divided among cards or pages."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

from garou_desk.campaign.looks import Frame
from garou_desk.printing.blocks import Block, Chips, Columns, Formatted, Heading, Prose, Scores, Ticks
from garou_desk.printing.drawing import CENTRE, LEFT, Colour, Strip
from garou_desk.printing.formatted import LEADING, formatted
from garou_desk.printing.lettering import Letters, one_line
from garou_desk.printing.scores import grid
from garou_desk.printing.style import PLAIN, Ink, Style

# A row's cells, with the size and the weight of each.
_Row = tuple[Sequence[str], Sequence[tuple[float, bool]]]


def typeset(
    blocks: Iterable[Block], width: float, size: float, spare: float | None = 0, style: Style = PLAIN
) -> list[Strip]:
    """``spare`` is height that a grid may grow into. With None, a grid is only measured."""
    strips: list[Strip] = []
    for block in blocks:
        if strips and not strips[-1].keep:
            strips.append(Strip(size * 0.5))
        if isinstance(block, Scores):
            strips.append(grid(block.cells, width, size, spare, style))
        else:
            strips += _strips(block, width, size, style)
    return strips


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def paginate(strips: Sequence[Strip], first: float, later: float) -> list[list[Strip]]:
    """Fill a space of the height ``first``, then as many of ``later`` as it takes."""
    spaces: list[list[Strip]] = [[]]
    left = first
    for strip, needed in zip(strips, _needs(strips, later), strict=True):
        if needed > left + 0.01 and spaces[-1]:
            if not (strip.words or strip.frames or strip.art):
                continue
            spaces.append([])
            left = later
        spaces[-1].append(strip)
        left -= strip.height
    return spaces


def _needs(strips: Sequence[Strip], most: float) -> list[float]:
    """The height that must be free before each strip is placed."""
    needs = [strip.height for strip in strips]
    start = 0
    for index, strip in enumerate(strips):
        if strip.keep and index + 1 < len(strips):
            needs[index] += strips[index + 1].height
        if not (strip.keep or strip.joined):
            if (whole := height_of(strips[start : index + 1])) <= most:
                needs[start] = whole
            start = index + 1
    return needs


def text_lines(
    text: str,
    width: float,
    size: float,
    bold: bool = False,
    align: float = LEFT,
    *,
    style: Style = PLAIN,
    ink: Colour = Ink.TEXT,
    letters: Letters | None = None,
) -> list[Strip]:
    strips = []
    for line in (letters or style.text).wrapped(text, width, size, bold):
        strips.append(Strip(size * LEADING, style))
        strips[-1].write(align * width, size * LEADING / 2, line, size, bold, align, ink, letters)
    return strips


@lru_cache(maxsize=512)
def _strips(
    block: Heading | Prose | Formatted | Ticks | Columns | Chips, width: float, size: float, style: Style
) -> list[Strip]:
    match block:
        case Prose():
            return text_lines(block.text, width, size, block.bold, style=style)
        case Formatted():
            return formatted(block.paragraphs, width, size, style)
        case Heading():
            strips = text_lines(block.text, width, size, bold=True, style=style, ink=Ink.ACCENT)
            last = strips[-1]
            last.line(0, last.height, width, last.height, Ink.RULE)
            last.height, last.keep = last.height + size * 0.25, True
            return strips
        case Ticks():
            return _ticks(block, width, size, style)
        case Columns():
            return _columns(block, width, size, style)
        case Chips():
            return _chips(block, width, size, style)


def _chips(block: Chips, width: float, size: float, style: Style) -> list[Strip]:
    """If one of them is longer than a line, they are a table after all."""
    small, letters = max(7, size - 1.5), style.text
    pad, space, tall = small * 0.6, small * 0.35, small * 1.6
    strips: list[Strip] = []
    x = width
    for label, value in block.rows:
        start = pad + letters.width(label, small) + space
        across = start + letters.width(value, small, True) + pad
        if across > width or value != one_line(value):
            return _columns(Columns((), block.rows), width, size, style)
        if x + across > width:
            strips.append(Strip(tall + space, style))
            x = 0
        strip, middle = strips[-1], (tall + space) / 2
        ink = Ink.TINT if style.has_fills else Ink.ACCENT
        strip.rounded(
            (x, space / 2, across, tall), 1 if style.frame is Frame.BORDER else tall / 2, ink, style.has_fills
        )
        strip.write(x + pad, middle, label, small)
        strip.write(x + start, middle, value, small, True)
        x += across + space
    return strips


def _ticks(block: Ticks, width: float, size: float, style: Style) -> list[Strip]:
    gap, height = size * 0.55, size * 1.32
    most = max(line.boxes for line in block.lines)
    figures = max(style.text.width(line.figure, size) for line in block.lines)
    figures += gap if figures else 0
    room = width - figures - gap - min(most * height, width * 0.3)
    labels = min(room, max(style.text.width(line.label, size, True) for line in block.lines) + 0.5)
    start = labels + gap + figures
    # Boxes draw closer before they take another line, but stay large enough for a pencil.
    pitch = min(height, (width - start) / max(1, most))
    pitch = pitch if pitch >= 7 else min(height, 8.5)
    across, side = int((width - start) / pitch + 0.01), pitch * 0.8
    strips = []
    for line in block.lines:
        counts = [min(across, line.boxes - done) for done in range(0, line.boxes, across)]
        label = style.text.wrapped(line.label, labels, size, True)
        for index, (words, count) in enumerate(zip_longest(label, counts)):
            goes_on = index < len(label) - 1
            strip = Strip(height, style, keep=goes_on, joined=block.unbroken or goes_on)
            strip.write(0, height / 2, words, size, bold=True)
            if not index:
                strip.write(labels + gap, height / 2, line.figure, size)
            for box in range(count or 0):
                strip.frame(start + box * pitch, (height - side) / 2, side, side)
            strips.append(strip)
    strips[-1].joined = False
    return strips


def _widest_line(letters: Letters, text: str, size: float, bold: bool) -> float:
    return max((letters.width(one_line(line[:200]), size, bold) for line in text.splitlines()), default=0)


def _column_widths(natural: list[float], room: float, spread: bool) -> list[float]:
    """Narrow columns get all that they need, and the wide ones share the rest."""
    widths = list(natural)
    for done, index in enumerate(sorted(range(len(natural)), key=natural.__getitem__)):
        widths[index] = min(natural[index], room / (len(natural) - done))
        room -= widths[index]
    return [each + room / len(widths) for each in widths] if spread else widths


def is_cramped(block: Block, width: float, size: float, style: Style) -> bool:
    """Whether it is a table of figures in which a word would be split at this size."""
    if not (isinstance(block, Columns) and block.figures):
        return False
    rows, widths, _ = _measured(block, width, size, style)
    cells = (each for row, types in rows for each in zip(row, widths, types, strict=True))
    return any(style.text.width(word, *type) > room for cell, room, type in cells for word in cell.split())


def _as_sentences(block: Columns) -> Columns:
    """For a card that is too narrow for a table: "Homid", and beside it "Fire 3, Pull 1"."""
    rows = []
    for name, *figures in block.rows:
        pairs = zip(block.header[1:], figures, strict=True)
        rows.append((name, ", ".join(f"{heading}\N{NO-BREAK SPACE}{figure}" for heading, figure in pairs)))
    return Columns((), tuple(rows))


def _measured(block: Columns, width: float, size: float, style: Style) -> tuple[list[_Row], list[float], float]:
    """Its rows, the widths of its columns, and the gap between them."""
    gap = size * (0.25 if block.figures else 0.7)
    count = len(block.rows[0])
    small = max(6, size - 1.5) if block.figures else size
    body = [(size, True)] + [(size + 1, True) if block.figures else (size, False)] * (count - 1)
    rows: list[_Row] = [(row, body) for row in block.rows]
    if block.header:
        rows.insert(0, (block.header, [(small, True)] * count))
    natural = [max(_widest_line(style.text, row[i], *types[i]) for row, types in rows) + 0.5 for i in range(count)]
    widths = _column_widths(natural, width - gap * (count - 1), bool(block.header))
    return rows, widths, gap


def _columns(block: Columns, width: float, size: float, style: Style) -> list[Strip]:
    if is_cramped(block, width, size, style):
        block = _as_sentences(block)
    rows, widths, gap = _measured(block, width, size, style)
    labels = Ink.TEXT if style.is_classic else Ink.ACCENT
    strips = []
    for row, types in rows:
        height = max(each[0] for each in types) * LEADING
        cells = [style.text.wrapped(cell, room, *each) for cell, room, each in zip(row, widths, types, strict=True)]
        for line in zip_longest(*cells):
            strip, x = Strip(height, style, keep=row is block.header, joined=True), 0.0
            for words, room, each in zip(line, widths, types, strict=True):
                align = CENTRE if block.figures and x else LEFT
                strip.write(x + align * room, height / 2, words, *each, align, Ink.TEXT if x else labels)
                x += room + gap
            strips.append(strip)
        strips[-1].joined = False
        if block.header:
            last, pad = strips[-1], size * (0.04 if block.figures else 0.2)
            last.line(0, height + pad, width, height + pad, Ink.TEXT if row is block.header else Ink.GUIDE)
            last.height += 2 * pad
        elif max(map(len, cells)) > 1:
            strips[-1].height += size * 0.3
    return strips
