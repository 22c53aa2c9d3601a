"""One line of preflight, and where it leads."""

from enum import StrEnum

from garou_desk.rules.frozen import frozen


class Where(StrEnum):
    """Where a finding is mended. The first two are workspaces."""

    CARDS = "cards"
    CAST = "cast"
    THEME = "theme"


class Part(StrEnum):
    """A page of the theme editor."""

    START = "start"
    FRAME = "frame"
    KINDS = "kinds"
    BACK = "back"
    GROUPS = "groups"
    CARDS = "cards"


@frozen
class Finding:
    """In Cards, ``key`` is a card's id, a character's id, or "<character id>/<which card>".

    In the theme it is a Part, and after a slash any kind, group or card.
    In Cast it is a character's id or a writing's.
    """

    text: str
    key: str
    where: Where = Where.CARDS


def in_theme(text: str, part: Part, which: str = "") -> Finding:
    return Finding(text, f"{part}/{which}" if which else part.value, Where.THEME)
