"""The letters and the inks of one printed piece, worked out from its appearance."""

from enum import IntEnum, auto
from functools import lru_cache

from attrs import frozen

from garou_desk.campaign.appearance import Appearance
from garou_desk.campaign.looks import Frame, Theme
from garou_desk.printing.lettering import Letters

WHITE, BLACK = "#ffffff", "#000000"


class Ink(IntEnum):
    """What a mark is for. Its Style says which colour that is."""

    TEXT = auto()
    MUTED = auto()
    # The lines of a grid, and the hairlines of a table or a cut.
    RULE = auto()
    GUIDE = auto()
    # Behind what never scores.
    SHADE = auto()
    PAPER = auto()
    # The kind's colour; that, dark enough to write with; a pale wash of it; and what is written on it.
    COLOUR = auto()
    ACCENT = auto()
    TINT = auto()
    REVERSE = auto()


@frozen(cache_hash=True)
class Style:
    """``colours`` is in the order of Ink."""

    frame: Frame
    text: Letters
    italics: Letters
    titles: Letters
    figures: Letters
    colours: tuple[str, ...]

    def colour(self, ink: Ink) -> str:
        return self.colours[ink - 1]

    @property
    def is_classic(self) -> bool:
        return self.frame is Frame.CLASSIC

    @property
    def has_fills(self) -> bool:
        """A frame of lines alone saves ink: nothing in it is tinted or shaded."""
        return self.frame is not Frame.RULE


def style_of(appearance: Appearance) -> Style:
    return _style(appearance.theme, appearance.look.colour or appearance.theme.ink)


def mixed(colour: str, other: str, share: float) -> str:
    """That share of the way from one to the other."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return f"#{bytes(round(first + (second - first) * share) for first, second in pairs).hex()}"


def contrast(colour: str, other: str) -> float:
    """From 1 to 21, as WCAG 2 measures it. It is of lightness alone, so it holds in greyscale too."""
    darker, lighter = sorted(map(_luminance, (colour, other)))
    return (lighter + 0.05) / (darker + 0.05)


def legible_on(colour: str) -> str:
    return max((WHITE, BLACK), key=lambda each: contrast(colour, each))


@lru_cache(maxsize=256)
def standing_out(colour: str, ground: str, towards: str) -> str:
    """The colour, mixed with no more of ``towards`` than it takes to be read on that ground."""
    steps = (mixed(colour, towards, step / 10) for step in range(10))
    return next((each for each in steps if contrast(each, ground) >= 4.5), towards)


def _luminance(colour: str) -> float:
    shares = (part / 255 for part in bytes.fromhex(colour[1:]))
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=64)
def _letters(typeface: str, italic: bool = False, kerned: bool = True) -> Letters:
    """Styles share them, since a cache finds the very same object sooner than an equal one."""
    return Letters(typeface, italic, kerned)


@lru_cache(maxsize=256)
def _style(theme: Theme, colour: str) -> Style:
    ink, paper, classic = theme.ink, theme.paper, theme.frame is Frame.CLASSIC
    colours = {
        Ink.TEXT: ink,
        Ink.MUTED: ink if classic else mixed(ink, paper, 0.3),
        Ink.RULE: ink if classic else mixed(ink, paper, 0.55),
        Ink.GUIDE: mixed(ink, paper, 150 / 255),
        Ink.SHADE: mixed(ink, paper, 222 / 255 if classic else 0.9),
        Ink.PAPER: paper,
        Ink.COLOUR: colour,
        Ink.ACCENT: standing_out(colour, paper, ink),
        Ink.TINT: mixed(colour, paper, 0.86),
        Ink.REVERSE: legible_on(colour),
    }
    text, titles = theme.text_typeface, theme.title_typeface or theme.text_typeface
    # Kerning would run a plus into the figure after it.
    letters = _letters(text), _letters(text, italic=True), _letters(titles), _letters(text, kerned=classic)
    return Style(theme.frame, *letters, tuple(colours[each] for each in Ink))


# The classic look, which also serves for cutting guides and the like.
PLAIN = style_of(Appearance())
