"""A sheet or a handout on as many pages as it takes, and badges and labels several to a page."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from attrs import evolve

from garou_desk.printing import page_heads, tags
from garou_desk.printing.blocks import Block, Columns, Heading, Prose
from garou_desk.printing.drawing import RIGHT, Drawing, Page, Strip, moved, stacked
from garou_desk.printing.faces import Face, Medium
from garou_desk.printing.formatted import LEADING
from garou_desk.printing.lettering import one_line
from garou_desk.printing.page_faces import parts_of
from garou_desk.printing.page_heads import FOOT, MARGIN
from garou_desk.printing.paper import Setup
from garou_desk.printing.style import Ink, Style, style_of
from garou_desk.printing.typeset import height_of, paginate, text_lines, typeset

_SIDE, _GUTTER = 132.0, 26.0
_SHEET_TEXT, _HANDOUT_TEXT, _SIDE_TEXT, _HEADING = 10.5, 12.0, 9.5, 15.0
# Long lines need more room between them than a card's.
_AIR = 1.13
_ICONS = {"Rage": "rage", "Gnosis": "gnosis", "Willpower": "will", "Lore": "book"}
_ICONS |= {"Glory": "glory", "Honor": "honor", "Wisdom": "wisdom"}
_NOTES, _NOTE_LINE = "Your notes", 22.0


def lay_out_pages(face: Face, setup: Setup) -> list[Page]:
    """Of a sheet or a handout."""
    return list(_pages(face, setup.paper.size))


def page_of(face: Face, setup: Setup, heading: str) -> int | None:
    """The page of a sheet, from 0, on which the section with this heading starts."""
    blocks, style = parts_of(face).body, style_of(face.appearance)
    if Heading(heading) not in blocks:
        return None
    width, rooms = _text_width(setup.paper.size) - _SIDE - _GUTTER, _rooms(face, setup.paper.size, style)
    before = _column(blocks[: blocks.index(Heading(heading)) + 1], width, _SHEET_TEXT, style)
    strips = _column(blocks, width, _SHEET_TEXT, style)
    wanted = strips[len(before) - 1]
    return next(index for index, part in enumerate(paginate(strips, *rooms)) if any(each is wanted for each in part))


def tag_pages(faces: Sequence[Face], setup: Setup) -> list[Page]:
    """The badges, and then the labels on pages of their own, since those go on other paper."""
    badges, labels = ([face for face in faces if face.medium is medium] for medium in (Medium.BADGE, Medium.LABEL))
    return tags.badge_pages(badges, setup.paper) + tags.label_pages(labels, setup.paper)


@lru_cache(maxsize=64)
def _pages(face: Face, size: tuple[float, float]) -> tuple[Page, ...]:
    style, sheet = style_of(face.appearance), face.medium is Medium.SHEET
    width, rooms = _text_width(size), _rooms(face, size, style)
    (head, first_top), again = page_heads.head(face, width, style), page_heads.later_head(face, width, style)
    bodies = _sheet(face, width, rooms, style) if sheet else _handout(face, width, rooms, style)
    whose = parts_of(face).player if sheet else f"For {face.owner}"
    pages = []
    for index, body in enumerate(bodies):
        drawing = [(0, 0, again), *moved(body, 0, again.height)] if index else head + moved(body, 0, first_top)
        drawing.append(
            (
                0,
                first_top + rooms[0] + 6,
                page_heads.foot(face, whose, f"page {index + 1} of {len(bodies)}", width, style),
            )
        )
        pages.append(Page(size, [(0, 0, page_heads.ground(size, style)), *moved(drawing, MARGIN, MARGIN)]))
    return tuple(pages)


def _text_width(size: tuple[float, float]) -> float:
    return size[0] - 2 * MARGIN


def _rooms(face: Face, size: tuple[float, float], style: Style) -> tuple[float, float]:
    """The height between head and foot, on the first page and on each later one."""
    width, height = _text_width(size), size[1] - 2 * MARGIN - FOOT
    return height - page_heads.head(face, width, style)[1], height - page_heads.later_head(face, width, style).height


def _sheet(face: Face, width: float, rooms: tuple[float, float], style: Style) -> list[Drawing]:
    """Two columns, each flowing on by itself. Where one has ended, the player has lines to write on."""
    parts, main = parts_of(face), width - _SIDE - _GUTTER
    body = paginate(_column(parts.body, main, _SHEET_TEXT, style), *rooms)
    side = paginate(_column(parts.side, _SIDE, _SIDE_TEXT, style, aside=True), *rooms)
    pages = []
    for index, (left, right) in enumerate(zip_longest(body, side)):
        room, rule = rooms[1] if index else rooms[0], Strip(0, style)
        rule.line(main + _GUTTER / 2, 0, main + _GUTTER / 2, room, Ink.GUIDE)
        left, right = left or _notes(main, room, style), right or _notes(_SIDE, room, style)
        pages.append([*stacked(left, 0, 0), (0, 0, rule), *stacked(right, main + _GUTTER, 0)])
    return pages


def _handout(face: Face, width: float, rooms: tuple[float, float], style: Style) -> list[Drawing]:
    """Its picture is shown whole, since it may be a map, and takes what room a short text leaves."""
    strips = _column(parts_of(face).body, width, _HANDOUT_TEXT, style)
    if picture := face.appearance.look.picture:
        left = rooms[0] - height_of(strips) - 1
        plate = Strip(max(width * 0.5, min(left, width * 0.7) if strips else left), style)
        plate.picture((0, 0, width, plate.height - 14), picture, whole=True)
        strips.insert(0, plate)
    return [stacked(part, 0, 0) for part in paginate(strips, *rooms)]


def _column(blocks: Sequence[Block], width: float, size: float, style: Style, aside: bool = False) -> list[Strip]:
    strips: list[Strip] = []
    for block in blocks:
        if isinstance(block, Heading):
            strips += [Strip(13)] if strips else []
            strips += _heading(block.text, width, _HEADING - 2 if aside else _HEADING, style)
        elif isinstance(block, Columns):
            strips += [strip for name, value in block.rows for strip in _row(name, value, width, size, style)]
        elif aside and isinstance(block, Prose):
            strips += text_lines(block.text, width, size - 2, style=style, ink=Ink.MUTED)
        else:
            # They are copied, since typeset hands out the same strips again.
            lines = [evolve(line, height=line.height * _AIR) for line in typeset([block], width, size, style=style)]
            if len(lines) > 1:
                # A page neither ends with a section's first line, nor starts with its last.
                lines[0].keep = lines[-2].keep = True
            strips += lines
    return strips


def _heading(text: str, width: float, size: float, style: Style) -> list[Strip]:
    strips = text_lines(one_line(text), width, size, True, style=style, ink=Ink.ACCENT, letters=style.titles)
    strips[-1].height += 3
    return [evolve(strip, keep=True) for strip in strips]


def _row(name: str, value: str, width: float, size: float, style: Style) -> list[Strip]:
    """A short value stands at the right of its name, and a longer one under it."""
    figure = value.lstrip("-").isdecimal()
    icon, taken = _ICONS.get(name) if figure else None, style.text.width(value, size, figure)
    indent = size * 1.5 if icon else 0
    if taken > width * 0.45 or value != one_line(value):
        strips = text_lines(one_line(name), width, size, True, style=style)
        strips += text_lines(value, width, size, style=style)
    else:
        lines = style.text.wrapped(one_line(name), width - indent - taken - 6, size)
        strips = [Strip(size * LEADING, style) for _ in lines]
        for strip, line in zip(strips, lines, strict=True):
            strip.write(indent, strip.height / 2, line, size)
        ink = Ink.TEXT if figure else Ink.MUTED
        strips[0].write(width, strips[0].height / 2, value, size, figure, RIGHT, ink)
        if icon:
            strips[0].emblem(0, size * 0.07, size * 1.1, icon, Ink.ACCENT)
    for strip in strips[:-1]:
        strip.joined = True
    strips[-1].height += 3
    return strips


def _notes(width: float, height: float, style: Style) -> list[Strip]:
    heading, lines = _heading(_NOTES, width, _HEADING - 2, style), Strip(0, style)
    for number in range(1, int((height - height_of(heading)) / _NOTE_LINE) + 1):
        lines.line(0, number * _NOTE_LINE, width, number * _NOTE_LINE, Ink.GUIDE)
    return [*heading, lines]
