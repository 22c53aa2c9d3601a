"""The records of a game as a whole: who came, its timetable, its notes and its awards."""

import datetime

from attrs import field, validators

from garou_desk.campaign.records import SERIAL
from garou_desk.rules.beads.tables import Moon, moon_at
from garou_desk.rules.errors import Malformed, printable
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import LABEL, MAX_TEXT, NAME, PROSE, text, whole

MAX_AWARD = 9_999
DAY_MINUTES = 24 * 60
_YEARS = range(1971, 2900)


@frozen(kw_only=True)
class Game:
    """Its id is its number, from 1. ``date`` is as 2031-03-15, or empty, and ``started`` is when its clock began."""

    id: str = field(validator=NAME)
    name: str = field(default="", validator=LABEL)
    date: str = ""
    moon: Moon = Moon.HALF
    started: float | None = None
    # In the order of their check-in.
    present: tuple[str, ...] = ()
    # On the players' screen.
    announcement: str = field(default="", validator=LABEL)

    def __attrs_post_init__(self) -> None:
        if not (self.id.isascii() and self.id.isdecimal() and self.id[0] != "0"):
            raise Malformed("A game's id is its number, from 1.")
        if self.date and read_date(self.date).isoformat() != self.date:
            raise Malformed("A game's date is stored as 2031-03-15.")

    @property
    def number(self) -> int:
        return int(self.id)

    @property
    def title(self) -> str:
        return f"Game {self.id}: {self.name}" if self.name else f"Game {self.id}"


def read_date(written: str) -> datetime.date:
    try:
        date = datetime.date.fromisoformat(written.strip())
    except ValueError:
        date = datetime.date.min
    if date.year not in _YEARS:
        raise Malformed(f"“{printable(written)}” is no date. Write the year, the month and the day, as in 2031-03-15.")
    return date


def moon_on(date: datetime.date) -> Moon:
    """The moon of that evening."""
    return moon_at(datetime.datetime.combine(date, datetime.time(21)).timestamp())


@frozen(kw_only=True)
class Slot:
    """A scene on a game's timetable, at ``minutes`` past midnight or, without ``by_clock``, into the game."""

    id: str = field(validator=NAME)
    name: str = field(validator=NAME)
    game: int = field(default=1, validator=SERIAL)
    minutes: int = field(default=0, validator=whole(0, DAY_MINUTES - 1))
    by_clock: bool = False
    notes: str = field(default="", validator=PROSE)
    encounter: str = ""
    done: bool = False


@frozen(kw_only=True)
class Timer:
    """``due`` is a time of day, so that it runs on while the program is closed. ``shown`` is to the players."""

    id: str = field(validator=NAME)
    name: str = field(validator=NAME)
    due: float
    shown: bool = False


@frozen(kw_only=True)
class Note:
    """The Storyteller's, ``about`` those whom it names. Only those whom a secret is ``known_by`` may read it."""

    id: str = field(validator=NAME)
    text: str = field(validator=text(MAX_TEXT, required=True))
    time: float
    game: int = field(default=1, validator=SERIAL)
    period: int = field(default=1, validator=SERIAL)
    fight: str = ""
    about: tuple[str, ...] = field(default=(), validator=validators.deep_iterable(NAME))
    pinned: bool = False
    secret: bool = False
    known_by: tuple[str, ...] = field(default=(), validator=validators.deep_iterable(NAME))


@frozen(kw_only=True)
class Award:
    """An entry in her ledger, which is negative for a loss or a purchase. ``track`` is a Track, or a counter's id."""

    id: str = field(validator=NAME)
    who: str = field(validator=NAME)
    track: str = field(validator=NAME)
    amount: int = field(validator=whole(-MAX_AWARD, MAX_AWARD))
    reason: str = field(default="", validator=LABEL)
    game: int = field(default=1, validator=SERIAL)
    time: float = 0.0
    # It is the experience that the game gives to all who came.
    for_attending: bool = False
    # It brings in a total from elsewhere, as an import does, and was not earned in this game.
    brought_in: bool = False
