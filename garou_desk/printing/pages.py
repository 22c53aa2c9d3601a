"""Whole pages: cards with their cutting guides, their backs, handouts and the calibration page."""

from collections.abc import Sequence

from attrs import evolve

from garou_desk.campaign.appearance import HANDOUT, Appearance, appearance
from garou_desk.campaign.state import Campaign
from garou_desk.printing.blocks import Columns
from garou_desk.printing.colours import BLACK, WHITE, contrast
from garou_desk.printing.drawing import CENTRE, RIGHT, Drawing, Page, Strip, moved, stacked
from garou_desk.printing.faces import Face
from garou_desk.printing.handouts import Handout
from garou_desk.printing.layout import SMALLEST, lay_out, lay_out_back
from garou_desk.printing.lettering import one_line
from garou_desk.printing.packets import look_of
from garou_desk.printing.paper import BLEED, MAX_OFFSET_MM, MM, Backs, Setup
from garou_desk.printing.style import PLAIN, Ink, Style, style_of
from garou_desk.printing.typeset import height_of, paginate, text_lines, typeset
from garou_desk.rules.frozen import frozen
from garou_desk.wording import signed

# A face, and which of its cards.
Part = tuple[Face, int]

_ARM = 2 * MM
_MARGIN = 14 * MM
_GUTTER = 7 * MM
_RULER_MM = 100
# For the number at the foot of a page.
_FOOT = 14


@frozen
class Sides:
    """One piece of card. With no ``back`` of its own, it has the theme's."""

    front: Part
    back: Part | None = None

    def draw_front(self, setup: Setup) -> Drawing:
        return _draw(self.front, setup)

    def draw_back(self, setup: Setup) -> Drawing:
        if self.back:
            return _draw(self.back, setup)
        return lay_out_back(self.front[0], setup.card, BLEED if setup.shop else 0)


def parts_of(face: Face, setup: Setup) -> list[Part]:
    return [(face, index) for index in range(len(_cards(face, setup)))]


def _cards(face: Face, setup: Setup) -> list[Drawing]:
    return lay_out(face, setup.card, BLEED) if setup.shop else lay_out(face, setup.card)


def _draw(part: Part, setup: Setup) -> Drawing:
    return _cards(part[0], setup)[part[1]]


def for_shop(card: Sides, setup: Setup, back: bool) -> Page:
    """One side of one card, with its bleed."""
    return Page(setup.page_size, moved(card.draw_back(setup) if back else card.draw_front(setup), BLEED, BLEED))


def fronts(cards: Sequence[Sides], setup: Setup, label: str, number: int) -> Page:
    """One sheet of cards, with its cutting guides."""
    across, down = setup.cuts(0), setup.cuts(1)
    places, (width, height) = setup.places[: len(cards)], setup.card.size
    guides = Strip()
    # Marks in the margin alone would go with the first cut, so each corner has a cross and each edge a hairline.
    for x, y in places:
        for side in (0, 1):
            guides.line(x, y + side * height, x + width, y + side * height, Ink.GUIDE)
            guides.line(x + side * width, y, x + side * width, y + height, Ink.GUIDE)
    crosses, halos = Strip(), Strip()
    columns = len(across) - 1
    corners = {(i % columns + dx, i // columns + dy) for i in range(len(cards)) for dx in (0, 1) for dy in (0, 1)}
    for x, y in sorted((across[column], down[row]) for column, row in corners):
        crosses.line(x - _ARM, y, x + _ARM, y)
        crosses.line(x, y - _ARM, x, y + _ARM)
        halos.fill(x - _ARM, y - 0.8, 2 * _ARM, 1.6, WHITE)
        halos.fill(x - 0.8, y - _ARM, 1.6, 2 * _ARM, WHITE)
    crosses.write(across[0] + 8, down[0] - 5, PLAIN.text.elided(label, width - 16, SMALLEST, True), SMALLEST, bold=True)
    crosses.write(across[-1] - 8, down[0] - 5, f"Sheet {number}. Print at actual size.", SMALLEST, align=RIGHT)
    faces = [each for card, at in zip(cards, places, strict=True) for each in moved(card.draw_front(setup), *at)]
    if any(look_of(card.front[0]) for card in cards):
        # Colour may run to a card's edge, so the guides go on top, and each cross has a white edge.
        return Page(setup.paper.size, [*faces, (0.0, 0.0, guides), (0.0, 0.0, halos), (0.0, 0.0, crosses)])
    return Page(setup.paper.size, [(0.0, 0.0, guides), (0.0, 0.0, crosses), *faces])


def backs(cards: Sequence[Sides], setup: Setup) -> Page:
    """The other side of that sheet, mirrored for duplex."""
    drawing = []
    for card, place in zip(cards, setup.places, strict=False):
        drawing += moved(card.draw_back(setup), *setup.behind(*place))
    return Page(setup.paper.size, drawing, turned=setup.backs is Backs.SHORT_EDGE)


def extras_style(campaign: Campaign) -> Style:
    """The theme's typefaces and its colour for handouts, on bare paper."""
    theme = campaign.theme
    bare = evolve(theme, paper=WHITE, ink=theme.ink if contrast(theme.ink, WHITE) >= 7 else BLACK)
    return style_of(Appearance(bare, appearance(campaign, HANDOUT).look))


def page_head(title: str, note: str, setup: Setup, style: Style) -> tuple[list[Strip], float, float]:
    """The top of each page of an extra, with the width and the height that it leaves."""
    width, height = (side - 2 * _MARGIN for side in setup.paper.size)
    head = [*_title(title, width, style), *text_lines(one_line(note), width, 9, style=style), Strip(10)]
    return head, width, height - height_of(head) - _FOOT


def numbered(head: list[Strip], bodies: Sequence[Drawing], setup: Setup, style: Style) -> list[Page]:
    """A page for each body, under that head."""
    width, height = (side - 2 * _MARGIN for side in setup.paper.size)
    pages = []
    for number, body in enumerate(bodies, 1):
        drawing = stacked(head, _MARGIN, _MARGIN) + moved(body, _MARGIN, _MARGIN + height_of(head))
        if len(bodies) > 1:
            page_number = text_lines(f"{number} of {len(bodies)}", width, 8, align=RIGHT, style=style)
            drawing += stacked(page_number, _MARGIN, _MARGIN + height - 10)
        pages.append(Page(setup.paper.size, drawing))
    return pages


def handout_pages(handout: Handout, setup: Setup, style: Style) -> list[Page]:
    head, width, room = page_head(handout.title, handout.note, setup, style)
    narrow = (width - _GUTTER * (handout.columns - 1)) / handout.columns
    # A table that runs on has its header again at the top of each page.
    table = handout.blocks[-1] if handout.columns == 1 else None
    for size in (12, 11, 10, 9.5, 9, 8.5, 8, 7.5, SMALLEST) if handout.one_page else (8.5,):
        strips = typeset(handout.blocks, narrow, size, style=style)
        header = [strip for strip in strips if strip.keep] if isinstance(table, Columns) else []
        columns = paginate(strips, room, room - height_of(header))
        if len(columns) <= handout.columns:
            break
    bodies = []
    for start in range(0, len(columns), handout.columns):
        body = []
        for index, column in enumerate(columns[start : start + handout.columns]):
            body += stacked(header + column if start else column, index * (narrow + _GUTTER), 0)
        bodies.append(body)
    return numbered(head, bodies, setup, style)


def _title(title: str, width: float, style: Style) -> list[Strip]:
    return text_lines(title, width, 18, bold=True, style=style, ink=Ink.ACCENT, letters=style.titles)


def calibration(setup: Setup, style: Style) -> list[Page]:
    """A cross on the front and scales on the back. Held to the light, they give the offset."""
    width, height = setup.paper.size
    x, y, reach = width / 2, height / 2, 3 * MAX_OFFSET_MM * MM
    front, back = Strip(0, style), Strip(0, style)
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
        strips = [*_title(title, room, style), Strip(6), *text_lines(text, room, 11, style=style)]
        drawing = [*stacked(strips, _MARGIN, _MARGIN), (0, 0, marks)]
        pages.append(Page((width, height), drawing, marks is back and setup.backs is Backs.SHORT_EDGE))
    return pages
