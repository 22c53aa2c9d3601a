"""The letters and the inks of one printed piece, worked out from its appearance."""

from enum import IntEnum, auto
from functools import lru_cache

from garou_desk.campaign.appearance import Appearance
from garou_desk.campaign.looks import Frame, Theme
from garou_desk.printing.colours import legible_on, mixed, standing_out
from garou_desk.printing.lettering import Letters
from garou_desk.rules.frozen import frozen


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
