"""What surrounds a card's text in each frame: its paper, its heading, its picture and its foot."""

from functools import lru_cache

from garou_desk.campaign.appearance import Appearance
from garou_desk.campaign.looks import Frame, Picture
from garou_desk.printing.colours import WHITE, mixed, standing_out
from garou_desk.printing.drawing import CENTRE, RIGHT, Colour, Strip
from garou_desk.printing.faces import DOT, Face
from garou_desk.printing.formatted import LEADING
from garou_desk.printing.lettering import Letters, one_line
from garou_desk.printing.paper import MM
from garou_desk.printing.style import Ink, Style
from garou_desk.printing.typeset import text_lines
from garou_desk.rules.frozen import frozen

SMALLEST = 7.0
# Room for a cut that strays.
MARGIN = 3.5 * MM
# A card that is lower than this has no room to spare for a long heading.
_LOW = 60 * MM
_BORDER = 2.5 * MM
_FOOT = 6.5
_LOGO = (16.0, 11.0)
Box = tuple[float, float, float, float]


@frozen(cache_hash=True)
class Blank:
    """A card of one kind, with nothing on it yet. ``size`` is that of its largest text.

    Its strips are ``width`` wide and stand at ``margin``. A heading or a picture may reach out of its strip.
    """

    card: tuple[float, float]
    bleed: float
    size: float
    style: Style
    emblem: str

    @property
    def margin(self) -> float:
        return _BORDER + 4.5 if self.style.frame is Frame.BORDER else MARGIN

    @property
    def width(self) -> float:
        return self.card[0] - 2 * self.margin

    @property
    def height(self) -> float:
        return self.card[1] - 2 * self.margin

    @property
    def name_lines(self) -> int:
        """A longer name is printed whole once, and shortened where it comes again."""
        return 1 if self.card[1] < _LOW else 3

    @property
    def whole(self) -> Box:
        """With its bleed, from the corner of the trimmed card."""
        return -self.bleed, -self.bleed, self.card[0] + 2 * self.bleed, self.card[1] + 2 * self.bleed

    @property
    def reach(self) -> float:
        """How far past each end of a strip something goes that spans the card."""
        return {Frame.BAND: self.margin + self.bleed, Frame.BORDER: self.margin - _BORDER}.get(self.style.frame, 0)


@lru_cache(maxsize=64)
def ground(blank: Blank) -> Strip:
    """The paper and any border, from the corner of the card. White paper takes no ink."""
    strip, (width, height) = Strip(0, blank.style), blank.card
    if blank.style.frame is Frame.BORDER:
        strip.fill(*blank.whole, Ink.COLOUR)
        strip.fill(_BORDER, _BORDER + 1, width - 2 * _BORDER, height - 2 * _BORDER - 1, Ink.PAPER)
    elif strip.colour(Ink.PAPER) != WHITE:
        strip.fill(*blank.whole, Ink.PAPER)
    return strip


@frozen
class Head:
    """``cut`` is whatever of the title and the band had to be shortened, and so must be printed whole below."""

    strips: list[Strip]
    cut: tuple[str, ...] = ()


def head(title: str, band: str, blank: Blank) -> Head:
    """In a theme, the kind's emblem and name take the top left corner, which shows in a fanned hand."""
    title, style = one_line(title), blank.style
    if style.is_classic:
        return Head([*_classic_title(title, blank), *_classic_band(band, blank)])
    if style.frame is Frame.BORDER:
        return _plate(title, band, blank)
    top = _band(band, blank)
    size, lines, cut = _title_lines(title, blank.width, blank.size * 1.5, blank)
    strip = Strip(len(lines) * size * 1.15 + blank.size * 0.7, style)
    _write_title(strip, 0, blank.size * 0.33, lines, size, Ink.TEXT)
    return Head([*top.strips, strip], cut + top.cut)


def continued_head(face: Face, blank: Blank) -> list[Strip]:
    letters, title = blank.style.text, one_line(face.title)
    if blank.style.is_classic and len(_classic_title(title, blank)) > blank.name_lines:
        title = letters.elided(title, blank.width, SMALLEST, True)
    room = blank.width * (1.5 if blank.style.is_classic and blank.card[1] >= _LOW else 0.55)
    return head(title, f"{letters.elided(face.band, room, SMALLEST, True)}{DOT}Continued", blank).strips


def _title_size(title: str, width: float, largest: float, least: float, letters: Letters) -> float:
    """One line if that is no smaller than ``least``, and else two if it can be."""
    size = letters.fitted(title, width, largest, least, bold=True)
    while size > SMALLEST and len(letters.wrapped(title, width, size, True)) > 2:
        size -= 1
    return max(size, SMALLEST)


def _capitals(band: str) -> str:
    """Any name after the kind keeps its own letters."""
    kind, dot, rest = one_line(band).partition(DOT)
    return kind.upper() + dot + rest


def _classic_title(title: str, blank: Blank) -> list[Strip]:
    letters = blank.style.titles
    size = _title_size(title, blank.width, blank.size * 1.5, blank.size, letters)
    return text_lines(title, blank.width, size, bold=True, style=blank.style, letters=letters)


@lru_cache(maxsize=64)
def _classic_band(band: str, blank: Blank) -> list[Strip]:
    """The kind of card, white on black."""
    text, style = _capitals(band), blank.style
    indent = blank.size * 1.3 if blank.emblem else 0
    room = blank.width - 6 - indent
    size = style.text.fitted(text, room, blank.size * 0.95, SMALLEST, bold=True)
    strips = [Strip(1)]
    for line in style.text.wrapped(text, room, size, True):
        strip = Strip(size * 1.45, style)
        strip.fill(0, 0, blank.width, strip.height + 0.2, Ink.COLOUR)
        strip.write((blank.width + indent) / 2, strip.height / 2, line, size, True, CENTRE, Ink.REVERSE)
        strips.append(strip)
    if blank.emblem:
        strips[1].emblem(3, size * 0.15, size * 1.15, blank.emblem, Ink.REVERSE)
    return [*strips, Strip(3.5)]


def _at_most(count: int, text: str, width: float, size: float, letters: Letters) -> tuple[tuple[str, ...], bool]:
    """Its lines in bold, and whether the last had to be cut short."""
    lines = letters.wrapped(text, width, size, True)
    if len(lines) <= count:
        return lines, False
    return (*lines[: count - 1], letters.elided(" ".join(lines[count - 1 :]), width, size, True)), True


def _title_lines(
    title: str, width: float, largest: float, blank: Blank
) -> tuple[float, tuple[str, ...], tuple[str, ...]]:
    """Its size, its lines, and the title itself if they leave any of it out."""
    least = blank.size if blank.name_lines > 1 else SMALLEST
    size = _title_size(title, width, largest, least, blank.style.titles)
    lines, cut = _at_most(blank.name_lines, title, width, size, blank.style.titles)
    return size, lines, (title,) if cut else ()


def _write_title(strip: Strip, x: float, top: float, lines: tuple[str, ...], size: float, ink: Colour) -> None:
    for index, line in enumerate(lines):
        strip.write(x, top + (index + 0.5) * size * 1.15, line, size, True, ink=ink, letters=strip.style.titles)


@lru_cache(maxsize=128)
def _band_lines(band: str, width: float, largest: float, letters: Letters) -> tuple[list[tuple[str, float]], bool]:
    """Each line with its size, and whether any was cut. In a long band the kind stays large, over the rest."""
    text = _capitals(band)
    size = letters.fitted(text, width, largest, largest * 0.85, bold=True)
    if letters.width(text, size, True) <= width:
        return [(text, size)], False
    kind, _, rest = text.partition(DOT)
    size = letters.fitted(kind, width, largest * 0.9, SMALLEST, bold=True)
    small = letters.fitted(rest, width, max(SMALLEST, largest * 0.7), SMALLEST, bold=True)
    first, kind_cut = _at_most(1, kind, width, size, letters)
    others, rest_cut = _at_most(2, rest, width, small, letters)
    return [(first[0], size), *((line, small) for line in others if line)], kind_cut or rest_cut


def _write_band(strip: Strip, x: float, top: float, lines: list[tuple[str, float]], ink: Colour) -> None:
    for line, size in lines:
        strip.write(x, top + size * 0.55, line, size, True, ink=ink)
        top += size * 1.1


@lru_cache(maxsize=128)
def _band(band: str, blank: Blank) -> Head:
    """The kind on its colour or, in a frame of lines, over a double rule."""
    style, side = blank.style, blank.size * 1.5
    indent = side + blank.size * 0.45 if blank.emblem else 0
    lines, cut = _band_lines(band, blank.width - indent, blank.size, style.text)
    tall = sum(size * 1.1 for _, size in lines)
    # It starts a little inside the margin, so that it looks centred on a card that is cut true.
    top, inside = -3.5, max(side + 1, tall)
    strip = Strip(top + inside + blank.size * 0.42, style)
    if style.has_fills:
        reach = blank.reach
        strip.fill(-reach, -reach, blank.width + 2 * reach, reach + strip.height, Ink.COLOUR)
    else:
        for y in (strip.height - 1.8, strip.height - 0.3):
            strip.line(0, y, blank.width, y, Ink.ACCENT)
    ink = Ink.REVERSE if style.has_fills else Ink.ACCENT
    if blank.emblem:
        strip.emblem(0, top + (inside - side) / 2, side, blank.emblem, ink)
    _write_band(strip, indent, top + (inside - tall) / 2, lines, ink)
    return Head([strip], (band,) if cut else ())


def _plate(title: str, band: str, blank: Blank) -> Head:
    """The kind and the title on a dark plate, beside the emblem on a corner of the border."""
    style, side, reach = blank.style, blank.size * 1.8, blank.reach
    left = side + 4.5 - reach if blank.emblem else -reach
    x, pad = left + 4.5, blank.size * 0.35
    kinds, band_cut = _band_lines(band, blank.width + 2 - x, blank.size * 0.9, style.text)
    size, lines, cut = _title_lines(title, blank.width + 2 - x, blank.size * 1.3, blank)
    above = sum(each * 1.1 for _, each in kinds) + 1
    tall = 2 * pad + above + len(lines) * size * 1.15
    strip = Strip(tall - reach + blank.size * 0.45, style)
    if blank.emblem:
        strip.fill(-reach - 1, -reach, left + reach + 2, tall, Ink.COLOUR)
        strip.emblem(-reach + 0.5, -reach + blank.size * 0.5, side, blank.emblem, Ink.REVERSE)
    strip.fill(left, -reach, blank.width + reach - left, tall, Ink.TEXT)
    bright = standing_out(style.colour(Ink.COLOUR), style.colour(Ink.TEXT), style.colour(Ink.PAPER))
    _write_band(strip, x, pad - reach, kinds, bright)
    _write_title(strip, x, pad - reach + above, lines, size, Ink.PAPER)
    return Head([strip], (*cut, band) if band_cut else cut)


def pictured(picture: Picture, box: Box, height: float, blank: Blank) -> Strip:
    """A strip of this height. If the picture is missing, the emblem stands in its box."""
    strip, stand_in = Strip(height, blank.style), Strip(0, blank.style)
    x, y, across, down = box
    if blank.style.has_fills:
        stand_in.rounded(box, 0, Ink.TINT)
    side = min(across, down) * 0.55
    faint = mixed(strip.colour(Ink.ACCENT), strip.colour(Ink.PAPER), 0.5)
    stand_in.emblem(x + (across - side) / 2, y + (down - side) / 2, side, blank.emblem or "claws", faint)
    strip.depending_on(picture, missing=stand_in)
    strip.picture(box, picture)
    if not blank.reach:
        strip.frame(*box)
    return strip


def watermark(spare: float, blank: Blank) -> list[Strip]:
    """The emblem, large and faint, in what the text leaves empty."""
    side = min(spare * 0.75, blank.width * 0.45)
    if blank.style.is_classic or not (blank.style.has_fills and blank.emblem) or side < blank.size * 3.5:
        return []
    strip = Strip(spare, blank.style)
    strip.emblem((blank.width - side) / 2, (spare - side) / 2, side, blank.emblem, Ink.TINT)
    return [strip]


def _foot_ends(looks: Appearance, blank: Blank) -> tuple[float, float]:
    """Where the foot's words start and end, between her group's mark and the logo."""
    return _FOOT + 3.5 if looks.group.emblem else 0, blank.width - (_LOGO[0] + 3 if looks.theme.logo else 0)


def owner_lines(face: Face, blank: Blank) -> tuple[tuple[str, ...], bool]:
    """Her name for the foot, unless the title names her, and whether it had to be shortened."""
    (left, right), letters = _foot_ends(face.appearance, blank), blank.style.text
    lines = letters.wrapped(one_line(face.owner), right - left, _FOOT, True) if face.owner != face.title else ()
    if len(lines) > blank.name_lines:
        return (letters.elided(face.owner, right - left, _FOOT, True),), True
    return lines, False


def foot(face: Face, owner: tuple[str, ...], part: str, blank: Blank) -> list[Strip]:
    """The owner and the revision. The campaign's name takes any room that is left."""
    style, looks, height = blank.style, face.appearance, _FOOT * LEADING
    left, right = _foot_ends(looks, blank)
    mark = DOT.join(filter(None, (part, f"revision {face.revision}" if face.revision else "")))
    quiet = Ink.TEXT if style.is_classic else Ink.MUTED
    strips = [Strip(2.5 if style.is_classic else 4)]
    for line in owner:
        strips.append(Strip(height, style))
        strips[-1].write(left, height / 2, line, _FOOT, bold=True)
    room = right - left - style.text.width(mark, _FOOT) - 6
    if not owner or style.text.width(owner[-1], _FOOT, True) > room:
        strips.append(Strip(height, style))
        if style.text.width(name := one_line(face.campaign), _FOOT) <= room:
            strips[-1].write(left, height / 2, name, _FOOT, ink=quiet)
    strips[-1].write(right, height / 2, mark, _FOOT, align=RIGHT, ink=quiet)
    if looks.group.emblem:
        ink = style.colour(Ink.TEXT)
        colour = standing_out(looks.group.colour or ink, style.colour(Ink.PAPER), ink)
        strips[1].emblem(0, 0, height, looks.group.emblem, colour)
    if looks.theme.logo:
        strips[-1].picture((blank.width - _LOGO[0], (height - _LOGO[1]) / 2, *_LOGO), looks.theme.logo, whole=True)
    return strips
