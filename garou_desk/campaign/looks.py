"""How print looks, apart from what it says: themes, pictures, and the look of one card or group."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from attrs import Attribute, field

from garou_desk.rules.errors import Malformed, printable
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import LABEL, NAME

MAX_ZOOM = 8
_FILE = re.compile(r"[0-9a-f]{32}\.(png|jpg|svg)")


def _colour(_: object, attribute: "Attribute[Any]", value: str) -> None:
    if (value or attribute.default) and not re.fullmatch("#[0-9a-f]{6}", value):
        raise Malformed(f"“{printable(value)}” is no colour. Write it as #8f2a22.")


def _word(_: object, __: "Attribute[Any]", value: str) -> None:
    if not re.fullmatch("[a-z-]{0,40}", value):
        raise Malformed(f"“{printable(value)}” is not the name of a built-in drawing.")


@frozen(kw_only=True, cache_hash=True)
class Picture:
    """The campaign's own copy is ``file``, named by its content. ``name`` is what the user called it.

    It fills its box. ``x`` and ``y`` are the point to keep in the middle, as shares of its width and height.
    """

    file: str
    name: str = field(default="", validator=LABEL)
    x: float = 0.5
    y: float = 0.5
    zoom: float = 1.0

    def __attrs_post_init__(self) -> None:
        # A campaign from someone else must not be able to name any other file.
        if not _FILE.fullmatch(self.file):
            raise Malformed(f"“{printable(self.file)}” is not the name of a campaign's picture.")
        if not (0 <= self.x <= 1 and 0 <= self.y <= 1 and 1 <= self.zoom <= MAX_ZOOM):
            raise Malformed(f"A picture's x and y are from 0 to 1, and its zoom from 1 to {MAX_ZOOM}.")


@frozen(kw_only=True, cache_hash=True)
class Look:
    """What is left empty comes from the look under it."""

    colour: str = field(default="", validator=_colour)
    emblem: str = field(default="", validator=_word)
    picture: Picture | None = None

    def over(self, under: "Look") -> "Look":
        return Look(
            colour=self.colour or under.colour,
            emblem=self.emblem or under.emblem,
            picture=self.picture or under.picture,
        )


class Frame(StrEnum):
    """How a card is framed."""

    CLASSIC = "classic"  # black on white, with the kind in a bar under the title
    BAND = "band"  # a band of the kind's colour across the top
    BORDER = "border"  # a border of that colour, around a dark heading
    RULE = "rule"  # lines alone


@frozen(kw_only=True)
class Theme:
    """With none in a campaign, it has this one as it stands, which is ``classic``.

    An empty typeface is the computer's plain one. ``kinds`` is by ``appearance.KINDS``.
    """

    id: str = "theme"
    name: str = field(default="classic", validator=NAME)
    frame: Frame = Frame.CLASSIC
    paper: str = field(default="#ffffff", validator=_colour)
    ink: str = field(default="#000000", validator=_colour)
    title_typeface: str = field(default="", validator=LABEL)
    text_typeface: str = field(default="", validator=LABEL)
    # They are left out of its hash, which a mapping does not have, and still count for equality.
    kinds: Mapping[str, Look] = field(factory=dict, hash=False)
    logo: Picture | None = None
    back: Look = field(factory=Look)
    # A built-in drawing, for a back or the head of a sheet that has no picture.
    scenery: str = field(default="", validator=_word)


CLASSIC = Theme()


class Grouping(StrEnum):
    """Each is a field of Character."""

    PACK = "pack"
    TRIBE = "tribe"


@frozen(kw_only=True)
class GroupLook:
    """The look of a pack or a tribe. Its id is from ``group_key``."""

    id: str
    look: Look = field(factory=Look)


def group_key(grouping: Grouping, name: str) -> str:
    return f"{grouping}:{' '.join(name.casefold().split())}"
