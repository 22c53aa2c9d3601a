"""A face laid out as one card or, when its text is too long even at the smallest size, as several."""

from functools import lru_cache

from garou_desk.printing.blocks import Prose, Scores
from garou_desk.printing.drawing import CENTRE, RIGHT, Drawing, Strip, stacked
from garou_desk.printing.faces import DOT, Face
from garou_desk.printing.formatted import LEADING
from garou_desk.printing.lettering import one_line
from garou_desk.printing.paper import MM, CardSize
from garou_desk.printing.style import Ink, Style, style_of
from garou_desk.printing.typeset import height_of, paginate, text_lines, typeset
from garou_desk.rules.cards.grid import Grid

SMALLEST = 7.0
# Room for a cut that strays.
MARGIN = 3.5 * MM
_SIZES = {CardSize.POKER: (10.0, 9.0, 8.0, 7.5, SMALLEST), CardSize.INDEX: (12.0, 11.0, 10.0, 9.0, 8.0, SMALLEST)}
_FOOT = 6.5
# A longer name is printed whole once, and shortened where it comes again.
_NAME_LINES = 3


@lru_cache(maxsize=1024)
def lay_out(face: Face, card: CardSize, bleed: float = 0) -> list[Drawing]:
    """A drawing for each card that the face takes, in the largest text that fits."""
    width, height = (side - 2 * MARGIN for side in card.size)
    sizes, blocks, style = _SIZES[card], face.blocks, style_of(face.appearance)
    owner = style.text.wrapped(one_line(face.owner), width, _FOOT, True) if face.owner != face.title else ()
    if len(owner) > _NAME_LINES:
        owner, blocks = (style.text.elided(face.owner, width, _FOOT, True),), (*blocks, Prose(f"Owner: {face.owner}"))
    head = [*_title(face.title, width, sizes[0], style), *_band(face.band, width, sizes[0], style)]
    foot = _foot(face, owner, width, "", style)
    room = height - height_of(foot)
    cells = next((block.cells for block in blocks if isinstance(block, Scores)), None)
    # On an attribute card the figures come first: the rest starts smaller, and gives way sooner.
    scores = isinstance(cells, Grid)
    first_size = 1 if cells else 0
    for size in sizes[2 if scores else first_size :]:
        spare = room - height_of(head) - height_of(typeset(blocks, width, size, None, style))
        if spare >= (size * 3 if scores and size > SMALLEST else 0):
            return [_card([*head, *typeset(blocks, width, size, spare, style)], foot, height)]
    again = _continued_head(face, width, sizes[0], style)
    # Any numbering may push the owner onto a line of her own.
    room = height - height_of(_foot(face, owner, width, "card 000 of 000", style))
    first, *rest = paginate(
        [*head, *typeset(blocks, width, SMALLEST, SMALLEST * 3, style)], room, room - height_of(again)
    )
    bodies = [first, *(again + part for part in rest)]
    return [
        _card(body, _foot(face, owner, width, f"card {number} of {len(bodies)}", style), height)
        for number, body in enumerate(bodies, 1)
    ]


def lay_out_back(face: Face, card: CardSize, bleed: float = 0) -> Drawing:
    """It names the owner and gives nothing away. Its wide border hides a printer's drift."""
    (width, height), inset = card.size, 7 * MM
    room = width - 2 * inset - 8
    style = style_of(face.appearance)
    strip = Strip(0, style)
    strip.frame(inset, inset, width - 2 * inset, height - 2 * inset)
    # Three claw marks, each a sliver of strokes.
    for claw in (-1, 0, 1):
        x, y, reach = width / 2 + claw * width * 0.1, height * 0.33, height * (0.11 - 0.02 * abs(claw))
        for bulge in range(-4, 5):
            for sign in (-1, 1):
                strip.line(x + sign * reach * 0.4, y - sign * reach, x + bulge * 0.5, y)
    strip.write(
        width / 2, height - inset - 10, style.text.elided(face.campaign, room, SMALLEST), SMALLEST, align=CENTRE
    )
    size = 12.0 if len(style.text.wrapped(one_line(face.owner), room, 12, True)) <= 3 else SMALLEST
    name = style.text.elided(face.owner, room * 5, size, True)
    return [
        (0, 0, strip),
        *stacked(text_lines(name, room, size, True, CENTRE, style=style)[:8], inset + 4, height * 0.52),
    ]


def _card(body: list[Strip], foot: list[Strip], height: float) -> Drawing:
    return stacked(body, MARGIN, MARGIN) + stacked(foot, MARGIN, MARGIN + height - height_of(foot))


def _continued_head(face: Face, width: float, text_size: float, style: Style) -> list[Strip]:
    title = _title(face.title, width, text_size, style)
    if len(title) > _NAME_LINES:
        title = _title(style.text.elided(face.title, width, SMALLEST, True), width, text_size, style)
    return title + _band(
        f"{style.text.elided(face.band, width * 1.5, SMALLEST, True)}{DOT}Continued", width, text_size, style
    )


def _title(title: str, width: float, text_size: float, style: Style) -> list[Strip]:
    title = one_line(title)
    size = style.text.fitted(title, width, text_size * 1.5, text_size, bold=True)
    while size > SMALLEST and len(style.text.wrapped(title, width, size, True)) > 2:
        size -= 1
    return text_lines(title, width, max(size, SMALLEST), bold=True, style=style)


@lru_cache(maxsize=64)
def _band(text: str, width: float, text_size: float, style: Style) -> list[Strip]:
    """The kind of card, white on black. Any name after the kind keeps its own letters."""
    kind, dot, rest = one_line(text).partition(DOT)
    text = kind.upper() + dot + rest
    size = style.text.fitted(text, width - 6, text_size * 0.95, SMALLEST, bold=True)
    strips = [Strip(1)]
    for line in style.text.wrapped(text, width - 6, size, True):
        strip = Strip(size * 1.45, style)
        strip.fill(0, 0, width, strip.height + 0.2, Ink.COLOUR)
        strip.write(width / 2, strip.height / 2, line, size, True, CENTRE, Ink.REVERSE)
        strips.append(strip)
    return [*strips, Strip(3.5)]


def _foot(face: Face, owner: tuple[str, ...], width: float, part: str, style: Style) -> list[Strip]:
    """The owner, unless the title names her, and the revision. The campaign's name takes any room that is left."""
    mark = DOT.join(filter(None, (part, f"revision {face.revision}" if face.revision else "")))
    height = _FOOT * LEADING
    strips = [Strip(2.5)]
    for line in owner:
        strips.append(Strip(height, style))
        strips[-1].write(0, height / 2, line, _FOOT, bold=True)
    room = width - style.text.width(mark, _FOOT) - 6
    if not owner or style.text.width(owner[-1], _FOOT, True) > room:
        strips.append(Strip(height, style))
        if style.text.width(name := one_line(face.campaign), _FOOT) <= room:
            strips[-1].write(0, height / 2, name, _FOOT)
    strips[-1].write(width, height / 2, mark, _FOOT, align=RIGHT)
    return strips
