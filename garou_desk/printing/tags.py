"""Name badges to cut out, and envelope labels on a sheet of stickers."""

from collections.abc import Sequence

from garou_desk.campaign.looks import Frame
from garou_desk.printing.colours import WHITE, contrast
from garou_desk.printing.drawing import CENTRE, LEFT, Colour, Drawing, Page, Strip, moved, stacked
from garou_desk.printing.faces import Face
from garou_desk.printing.page_faces import parts_of
from garou_desk.printing.page_heads import is_filled, sized_lines
from garou_desk.printing.paper import INCH, MM, Paper
from garou_desk.printing.style import Ink, Style, style_of
from garou_desk.printing.typeset import height_of
from garou_desk.rules.frozen import frozen

_PAD = 4.5 * MM
_ARM = 2 * MM
_BAR = 30.0


@frozen
class Grid:
    """Tags in two columns, centred on the page. ``gap`` is between the columns."""

    size: tuple[float, float]
    rows: int
    words: str
    gap: float = 0

    def places(self, paper: Paper) -> list[tuple[float, float]]:
        """The top left corner of each, in reading order."""
        (width, height), (across, down) = self.size, paper.size
        left, top = (across - 2 * width - self.gap) / 2, (down - self.rows * height) / 2
        return [(x, top + row * height) for row in range(self.rows) for x in (left, left + width + self.gap)]


_BADGE = (90 * MM, 55 * MM)
BADGES = {
    Paper.A4: Grid(_BADGE, 5, "Name badges, 90 × 55 mm"),
    Paper.LETTER: Grid(_BADGE, 4, "Name badges, 90 × 55 mm"),
}
LABELS = {
    Paper.A4: Grid((99.1 * MM, 38.1 * MM), 7, "14 labels of 99.1 × 38.1 mm, as Avery L7163", 2.5 * MM),
    Paper.LETTER: Grid((4 * INCH, 2 * INCH), 5, "10 labels of 4 × 2 in, as Avery 5163", 3 / 16 * INCH),
}


def badge_pages(faces: Sequence[Face], paper: Paper) -> list[Page]:
    (width, height), pages = _BADGE, []
    for batch in _batches(faces, BADGES[paper], paper):
        guides = _caption(BADGES[paper], paper)
        for _, (x, y) in batch:
            for level in (y, y + height):
                guides.line(x, level, x + width, level, Ink.GUIDE)
                for upright in (x, x + width):
                    guides.line(upright - _ARM, level, upright + _ARM, level)
                    guides.line(upright, level - _ARM, upright, level + _ARM)
            for upright in (x, x + width):
                guides.line(upright, y, upright, y + height, Ink.GUIDE)
        drawing = [placed for face, place in batch for placed in moved(_badge(face), *place)]
        pages.append(Page(paper.size, [*drawing, (0, 0, guides)]))
    return pages


def label_pages(faces: Sequence[Face], paper: Paper) -> list[Page]:
    """With no outlines, which would show on any sticker that the printer missed by a little."""
    grid, pages = LABELS[paper], []
    for batch in _batches(faces, grid, paper):
        drawing = [placed for face, place in batch for placed in moved(_label(face, grid.size), *place)]
        pages.append(Page(paper.size, [*drawing, (0, 0, _caption(grid, paper))]))
    return pages


def _batches(faces: Sequence[Face], grid: Grid, paper: Paper) -> list[list[tuple[Face, tuple[float, float]]]]:
    places = grid.places(paper)
    return [list(zip(faces[start:], places, strict=False)) for start in range(0, len(faces), len(places))]


def _caption(grid: Grid, paper: Paper) -> Strip:
    strip, (left, top) = Strip(), grid.places(paper)[0]
    strip.write(left + _PAD, top - 7, f"{grid.words}. Print at actual size.", 7)
    return strip


def _ground(size: tuple[float, float], inset: float, style: Style) -> Strip:
    strip = Strip(0, style)
    if contrast(style.colour(Ink.PAPER), WHITE) > 1.3:
        strip.fill(inset, inset, size[0] - 2 * inset, size[1] - 2 * inset, Ink.PAPER)
    return strip


def _badge(face: Face) -> Drawing:
    """The campaign in a bar, her name as large as it goes, and her player."""
    (width, height), style, looks = _BADGE, style_of(face.appearance), face.appearance
    strip = _ground(_BADGE, 0, style)
    ink: Colour = Ink.REVERSE if is_filled(style) else Ink.ACCENT
    if is_filled(style):
        strip.fill(0, 0, width, _BAR, Ink.COLOUR)
    else:
        strip.line(_PAD, _BAR, width - _PAD, _BAR, ink)
    if style.frame is Frame.BORDER:
        for x in (0, width - 6):
            strip.fill(x, 0, 6, height, Ink.COLOUR)
        strip.fill(0, height - 6, width, 6, Ink.COLOUR)
    start = _PAD + 22 if looks.look.emblem else _PAD
    if looks.look.emblem:
        strip.emblem(_PAD, 9, 16, looks.look.emblem, ink)
    strip.write(start, 17, style.text.elided(face.campaign, width - _PAD - start, 9, True), 9, True, ink=ink)
    left, align, bottom = _PAD, CENTRE, height - _PAD - 14
    if portrait := looks.look.picture:
        strip.picture((_PAD, (_BAR + bottom) / 2 - 32, 68, 68), portrait)
        left, align = _PAD + 78, LEFT
    room = width - _PAD - left
    pack = sized_lines(face.band, (room, 19), 11, style, Ink.ACCENT, align=align)
    # One line is worth a few points of size, but not many.
    size = style.titles.fitted(face.title, room, 28, 20, True)
    words = sized_lines(face.title, (room, 68), size, style, title=True, align=align) + pack
    if logo := looks.theme.logo:
        strip.picture((width - _PAD - 34, height - _PAD - 16, 34, 18), logo, whole=True)
    if player := parts_of(face).player:
        played = style.text.elided(f"Played by {player}", width - 2 * _PAD - 40, 9)
        strip.write(_PAD, height - _PAD - 4, played, 9, ink=Ink.MUTED)
    return [(0, 0, strip), *stacked(words, left, (_BAR + bottom - height_of(words)) / 2 + 2)]


def _label(face: Face, size: tuple[float, float]) -> Drawing:
    """The player comes first and largest, since the envelope is found by her name."""
    (width, height), style = size, style_of(face.appearance)
    strip, left = _ground(size, _PAD / 2, style), _PAD + 4
    if emblem := face.appearance.look.emblem:
        strip.emblem(left, height / 2 - 16, 32, emblem, Ink.ACCENT)
        strip.line(left + 41, height / 2 - 34, left + 41, height / 2 + 34, Ink.ACCENT)
        left += 51
    room = width - _PAD - left
    words = [
        *sized_lines(parts_of(face).player, (room, 27), 20, style, title=True),
        *sized_lines(face.title, (room, 27), 13, style, Ink.ACCENT),
        Strip(5),
        *sized_lines(face.campaign, (room, 11), 8, style, Ink.MUTED),
        *sized_lines(face.band, (room, 11), 8, style, Ink.MUTED),
    ]
    return [(0, 0, strip), *stacked(words, left, (height - height_of(words)) / 2)]
