"""The back of a card. It names the owner and the campaign, and is the same for every card of hers."""

from functools import lru_cache

from attrs import evolve

from garou_desk.campaign.appearance import Appearance
from garou_desk.campaign.looks import Look, Picture, Theme
from garou_desk.printing.colours import BLACK, legible_on, standing_out
from garou_desk.printing.drawing import CENTRE, Colour, Drawing, Strip, stacked
from garou_desk.printing.frames import SMALLEST, Blank, ground
from garou_desk.printing.lettering import Letters, one_line
from garou_desk.printing.paper import MM
from garou_desk.printing.style import Ink, style_of
from garou_desk.printing.typeset import height_of, text_lines

# A wide border hides a printer's drift.
_INSET = 7 * MM
_MOONLIGHT, _NIGHT = "#f6eed6", "#14161c"


@lru_cache(maxsize=64)
def back(campaign: str, owner: str, theme: Theme, group: Look, card: tuple[float, float], bleed: float) -> Drawing:
    """A picture, or else scenery, or else a colour. It is given nothing of the front, so it can give nothing away."""
    look = group.over(theme.back)
    style = style_of(Appearance(theme, look))
    # The unit of its sizes: ten points on a poker card.
    unit = min(card[0] / 17.8, card[1] / 22)
    blank = Blank(card, bleed, unit, style, look.emblem)
    strip = Strip(0, style)
    if look.picture or theme.scenery:
        words = _scenic(strip, campaign, owner, look, theme.scenery, blank)
    elif style.is_classic and look == Look():
        words = _classic(strip, campaign, owner, blank)
    else:
        words = _plain(strip, campaign, owner, look.colour, blank)
    if theme.logo:
        _logo(strip, theme.logo, blank)
    return [(0, 0, strip), *words]


def _scenic(strip: Strip, campaign: str, owner: str, look: Look, scenery: str, blank: Blank) -> Drawing:
    (width, height), unit = blank.card, blank.size
    sky = standing_out(look.colour or _NIGHT, _MOONLIGHT, BLACK)
    under = Strip(0, blank.style)
    under.rounded(blank.whole, 0, sky)
    if scenery:
        under.scenery(blank.whole, scenery, sky)
    names = _names(campaign, owner, height * 0.36, _MOONLIGHT, blank, blank.emblem)
    tall = height_of(names)
    top = height * 0.63 - tall / 2
    if look.picture:
        # Nobody knows what is in a picture, so the words have a plate, low down where it hides least.
        names = _names(campaign, owner, height * 0.3, _MOONLIGHT, evolve(blank, size=unit * 0.75), blank.emblem)
        tall = height_of(names)
        top = height - _INSET - tall - unit * 0.4
        strip.depending_on(look.picture, missing=under)
        strip.picture(blank.whole, look.picture)
        plate = (_INSET - 4, top - unit * 0.6, width - 2 * _INSET + 8, tall + unit * 1.2)
        strip.rounded(plate, unit * 0.4, _NIGHT)
    else:
        strip.art += under.art
    return stacked(names, width / 2, top)


def _plain(strip: Strip, campaign: str, owner: str, colour: str, blank: Blank) -> Drawing:
    """The emblem within a double line: on the back's colour or, with none or in a frame of lines, on paper."""
    (width, height), style = blank.card, blank.style
    if style.has_fills and colour:
        strip.fill(*blank.whole, Ink.COLOUR)
        ink = legible_on(style.colour(Ink.COLOUR))
    else:
        strip.fills += ground(blank).fills
        ink = style.colour(Ink.ACCENT)
    for inset in (_INSET - 5, _INSET - 3):
        strip.rounded((inset, inset, width - 2 * inset, height - 2 * inset), _INSET - inset, ink, filled=False)
    side = min(width * 0.3, height * 0.2)
    strip.emblem((width - side) / 2, height * 0.36 - side / 2, side, blank.emblem or "claws", ink)
    names = _names(campaign, owner, height * 0.5 - _INSET, ink, blank)
    return stacked(names, width / 2, height * 0.5)


def _names(campaign: str, owner: str, room: float, ink: Colour, blank: Blank, emblem: str = "") -> list[Strip]:
    """The campaign over a short rule or her group's emblem, and then the owner, all centred on zero."""
    style, unit, width = blank.style, blank.size, blank.card[0] - 2 * _INSET - 4
    between = Strip(unit * (2 if emblem else 1.2), style)
    middle, gap = between.height / 2, unit if emblem else 0
    for way in (-1, 1):
        between.line(way * gap, middle, way * (gap + unit * 1.6), middle, ink)
    if emblem:
        between.emblem(-unit * 0.65, middle - unit * 0.65, unit * 1.3, emblem, ink)

    def lines(text: str, largest: float, most: float, letters: Letters) -> list[Strip]:
        size, text = max(SMALLEST, round(largest)), one_line(text)
        while size > SMALLEST and not _fits(text, width, size, most, letters):
            size -= 1
        wrapped, count = letters.wrapped(text, width, size, True), max(1, int(most / (size * 1.2)))
        if len(wrapped) > count:
            wrapped = (*wrapped[: count - 1], letters.elided(" ".join(wrapped[count - 1 :]), width, size, True))
        strips = [Strip(size * 1.2, style) for _ in wrapped]
        for strip, line in zip(strips, wrapped, strict=True):
            strip.write(0, size * 0.6, line, size, True, CENTRE, ink, letters)
        return strips

    hers = lines(owner, unit * 0.95, (room - between.height) * 0.45, style.text)
    return [*lines(campaign, unit * 1.6, room - between.height - height_of(hers), style.titles), between, *hers]


def _fits(text: str, width: float, size: float, height: float, letters: Letters) -> bool:
    """With no word split."""
    whole = all(letters.width(word, size, True) <= width for word in text.split())
    return whole and len(letters.wrapped(text, width, size, True)) * size * 1.2 <= height


def _logo(strip: Strip, logo: Picture, blank: Blank) -> None:
    """At the top, on a patch of the paper that it has in a card's foot."""
    across, down = blank.size * 2.4, blank.size * 1.65
    x, y = _INSET + 3, _INSET + 3
    patch = Strip(0, blank.style)
    patch.rounded((x - 2, y - 2, across + 4, down + 4), 2.5, Ink.PAPER)
    strip.depending_on(logo, found=patch)
    strip.picture((x, y, across, down), logo, whole=True)


def _classic(strip: Strip, campaign: str, owner: str, blank: Blank) -> Drawing:
    (width, height), style = blank.card, blank.style
    room = width - 2 * _INSET - 8
    strip.fills += ground(blank).fills
    strip.frame(_INSET, _INSET, width - 2 * _INSET, height - 2 * _INSET)
    # Three claw marks, each a sliver of strokes.
    for claw in (-1, 0, 1):
        x, y, reach = width / 2 + claw * width * 0.1, height * 0.33, height * (0.11 - 0.02 * abs(claw))
        for bulge in range(-4, 5):
            for sign in (-1, 1):
                strip.line(x + sign * reach * 0.4, y - sign * reach, x + bulge * 0.5, y)
    strip.write(width / 2, height - _INSET - 10, style.text.elided(campaign, room, SMALLEST), SMALLEST, align=CENTRE)
    tall = height * 0.48 - _INSET - 14
    size = 12.0 if len(style.text.wrapped(one_line(owner), room, 12, True)) <= min(3, tall / 14) else SMALLEST
    lines = text_lines(style.text.elided(owner, room * 5, size, True), room, size, True, CENTRE, style=style)
    most = min(8, max(1, int(tall / lines[0].height)))
    return stacked(lines[:most], _INSET + 4, height * 0.52)
