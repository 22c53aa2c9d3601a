"""The top and the bottom of a sheet's or a handout's pages, in each frame. Each is as wide as the page's text."""

from garou_desk.campaign.appearance import CHARACTER, Appearance
from garou_desk.campaign.looks import Frame, Picture
from garou_desk.printing.colours import BLACK, WHITE, contrast, mixed
from garou_desk.printing.drawing import CENTRE, LEFT, RIGHT, Colour, Drawing, Strip, stacked
from garou_desk.printing.faces import DOT, Face, Medium
from garou_desk.printing.formatted import LEADING
from garou_desk.printing.lettering import Letters, one_line
from garou_desk.printing.paper import MM
from garou_desk.printing.style import Ink, Style
from garou_desk.printing.typeset import height_of, text_lines

MARGIN = 16 * MM
# How far a band of colour reaches beyond the text. That leaves it well inside what a home printer can reach.
REACH = 7 * MM
FOOT = 26.0
_FOOT_SIZE = 8
_PORTRAIT = 80.0
_MOONLIGHT, _NIGHT = "#f6eed6", "#14161c"


def is_filled(style: Style) -> bool:
    """Whether its frame has areas of colour."""
    return style.frame in (Frame.BAND, Frame.BORDER)


def sized_lines(
    text: str,
    room: tuple[float, float],
    largest: float,
    style: Style,
    ink: Colour = Ink.TEXT,
    title: bool = False,
    align: float = LEFT,
) -> list[Strip]:
    """As large as fits this width and height, with no word split. What does not fit even at 7 points is cut short."""
    letters, text, (width, height) = style.titles if title else style.text, one_line(text).strip(), room

    def fits(size: float) -> bool:
        whole = all(letters.width(word, size, title) <= width for word in text.replace("-", "- ").split())
        return whole and len(letters.wrapped(text, width, size, title)) * size * LEADING <= height

    size = next(filter(fits, range(int(largest), 7, -1)), 7)
    lines = _at_most(int(height / (size * LEADING)), text, width, size, title, letters) if text else ""
    return text_lines(lines, width, size, title, align, style=style, ink=ink, letters=letters) if lines else []


def ground(size: tuple[float, float], style: Style) -> Strip:
    """Paper that is nearly white is left to the printer's own, since a whole page of it costs much ink."""
    strip, edge = Strip(0, style), MARGIN - REACH
    width, height = size[0] - 2 * edge, size[1] - 2 * edge
    if contrast(style.colour(Ink.PAPER), WHITE) > 1.3:
        strip.fill(edge, edge, width, height, Ink.PAPER)
    if style.frame is Frame.BORDER:
        thick = 4
        for x in (edge, edge + width - thick):
            strip.fill(x, edge, thick, height, Ink.COLOUR)
        for y in (edge, edge + height - thick):
            strip.fill(edge, y, width, thick, Ink.COLOUR)
    return strip


def head(face: Face, width: float, style: Style) -> tuple[Drawing, float]:
    """The first page's, from the corner of the text, and how much of the text's height it takes."""
    looks, sheet, filled = face.appearance, face.medium is Medium.SHEET, is_filled(style)
    backdrop = _backdrop(looks) if sheet and filled else None
    scenic = sheet and filled and bool(backdrop or looks.theme.scenery)
    portrait = looks.look.picture if sheet and looks.look.picture != backdrop else None
    left = _PORTRAIT + 14 if portrait else 0
    # The right is kept for the scenery's moon, or for her emblem.
    room = width - left - 64
    ink: Colour = Ink.REVERSE if filled else Ink.TEXT
    ink = _MOONLIGHT if scenic else ink
    largest = 30 if sheet else 24
    size = style.titles.fitted(one_line(face.title), room, largest, 20, True)
    words = sized_lines(face.title, (room, 62), size, style, ink, title=True)
    if sheet:
        words += sized_lines(face.band, (room, 42), 11, style, ink)
    least = _PORTRAIT if portrait or scenic else 40
    height, top = max(least, height_of(words)), -REACH / 2 if filled else 0
    strip, words_top = Strip(0, style), top + (height - height_of(words)) / 2
    if filled:
        inset = REACH - 4 if style.frame is Frame.BORDER else REACH
        band = (-inset, -inset, width + 2 * inset, height + inset)
        if scenic:
            _scene(strip, band, looks, backdrop)
        else:
            strip.fill(*band, Ink.COLOUR)
    else:
        strip.line(0, height + 8, width, height + 8, Ink.ACCENT)
        if style.frame is Frame.RULE:
            strip.line(0, height + 10.5, width, height + 10.5, Ink.ACCENT)
    if backdrop:
        # Nobody knows what is in a picture, so the words have a plate.
        across = max(style.titles.width(one_line(face.title), size, True), style.text.width(face.band, 11))
        strip.rounded((left - 8, words_top - 3, min(room, across) + 16, height_of(words) + 7), 4, _NIGHT)
    if portrait:
        box = (0, top + (height - _PORTRAIT) / 2, _PORTRAIT, _PORTRAIT)
        if filled:
            strip.rounded((box[0] - 1.5, box[1] - 1.5, _PORTRAIT + 3, _PORTRAIT + 3), 1.5, Ink.PAPER)
        strip.picture(box, portrait)
    if looks.look.emblem and not scenic:
        strip.emblem(width - 34, top + (height - 34) / 2, 34, looks.look.emblem, ink if filled else Ink.ACCENT)
    return [(0, 0, strip), *stacked(words, left, words_top)], height + (14 if filled else 24)


def later_head(face: Face, width: float, style: Style) -> Strip:
    strip = Strip(34, style)
    strip.write(
        0, 7, style.titles.elided(face.title, width - 70, 14, True), 14, True, ink=Ink.ACCENT, letters=style.titles
    )
    strip.write(width, 8, "continued", 9, align=RIGHT, ink=Ink.MUTED)
    strip.line(0, 20, width, 20, Ink.RULE)
    return strip


def foot(face: Face, whose: str, page: str, width: float, style: Style) -> Strip:
    """The campaign and whose it is, the logo, and then the page and the revision."""
    strip, middle, letters = Strip(FOOT, style), FOOT - 4, style.text
    mark = f"{page}{DOT}revision {face.revision}"
    room = width - letters.width(mark, _FOOT_SIZE) - 12
    strip.write(width, middle, mark, _FOOT_SIZE, align=RIGHT, ink=Ink.MUTED)
    if logo := face.appearance.theme.logo:
        strip.picture((width * CENTRE - 30, middle - 16, 60, 26), logo, whole=True)
        room = width * CENTRE - 38
    # Short of room, the campaign's name gives way first.
    whose = letters.elided(whose, room * 0.65, _FOOT_SIZE)
    campaign = letters.elided(face.campaign, room - letters.width(DOT + whose, _FOOT_SIZE), _FOOT_SIZE)
    strip.write(0, middle, DOT.join(filter(None, (campaign, whose))), _FOOT_SIZE, ink=Ink.MUTED)
    return strip


def _at_most(count: int, text: str, width: float, size: float, bold: bool, letters: Letters) -> str:
    lines, count = letters.wrapped(text, width, size, bold), max(1, count)
    if len(lines) > count:
        lines = (*lines[: count - 1], letters.elided(" ".join(lines[count - 1 :]), width - 1, size, bold))
    return "\n".join(lines)


def _backdrop(looks: Appearance) -> Picture | None:
    kind = looks.theme.kinds.get(CHARACTER)
    return looks.group.picture or (kind.picture if kind else None) or looks.theme.back.picture


def _scene(strip: Strip, box: tuple[float, float, float, float], looks: Appearance, picture: Picture | None) -> None:
    """The sky has her group's colour, darkened until pale words can be read on it."""
    colour = looks.group.colour or looks.theme.back.colour or _NIGHT
    shades = (mixed(colour, BLACK, step / 10) for step in range(11))
    sky = next(each for each in shades if contrast(each, _MOONLIGHT) >= 4.5)
    strip.fill(*box, sky)
    if picture:
        strip.picture(box, picture)
    else:
        strip.scenery(box, looks.theme.scenery, sky)
