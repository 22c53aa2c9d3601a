"""The lines of the chronicle."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain, islice
from typing import Self, overload

from garou_desk.rules.beads.bag import Bead, Pull
from garou_desk.rules.facts import Fact, rule_ids
from garou_desk.rules.frozen import frozen


class Entry(StrEnum):
    """The sorts of line."""

    NOTE = "note"
    GAME = "game"
    PERIOD = "period"
    FIGHT = "fight"
    ROUND = "round"
    BLOW = "blow"
    EVENT = "event"
    REMINDER = "reminder"
    LEVEL = "level"
    FALL = "fall"
    DEATH = "death"
    REVIVAL = "revival"
    SCAR = "scar"
    ITEM = "item"
    AWARD = "award"
    DRAW = "draw"
    OVERRIDE = "override"
    LAPTOP = "laptop"


class Struck(StrEnum):
    """Why a line that stays in the chronicle no longer counts."""

    UNDONE = "undone"
    RETESTED = "retested"
    REDRAWN = "redrawn"
    CORRECTED = "corrected"
    # Its fight was played on two laptops, and the other stands.
    OVERRULED = "overruled"


@frozen(slots=True)
class Draw:
    """``beads`` is empty when a player drew from a real bag."""

    pull: Pull
    drawn: int
    beads: tuple[Bead, ...] = ()
    typed: bool = False


@frozen(kw_only=True, slots=True)
class Line:
    """Its facts keep the names of that moment, so a line still reads after its characters and its fight are gone.

    ``public`` says that players may know ``fact``. ``reasons`` and ``amount`` are the Storyteller's alone.
    """

    id: str
    time: float
    game: int = 1
    period: int
    kind: Entry
    fact: Fact
    reasons: tuple[Fact, ...] = ()
    amount: int | None = None
    who: tuple[str, ...] = ()
    fight: str = ""
    fight_name: str = ""
    round: int = 0
    public: bool = False
    # It could be public, but the Storyteller says that the players did not see it.
    withheld: bool = False
    struck: Struck | None = None
    draw: Draw | None = None
    # The sitting that wrote it, which tells whose it was.
    by: str = ""

    @property
    def rules(self) -> tuple[str, ...]:
        return rule_ids(self.reasons)


class Stored(Sequence[Line]):
    """Lines as a file gave them. One may be decoded only when it is read, so a long game starts quickly."""

    @abstractmethod
    def shared_start(self, other: Self) -> int:
        """How many lines both begin with, as far as that can be told without decoding them."""


@frozen(eq=False)
class Chronicle(Sequence[Line]):
    """All the lines, oldest first: the first ``kept`` of ``stored``, and then ``added``."""

    stored: Sequence[Line] = ()
    kept: int = 0
    added: tuple[Line, ...] = ()

    def __len__(self) -> int:
        return self.kept + len(self.added)

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Line, ...]: ...
    def __getitem__(self, index: int | slice) -> Line | tuple[Line, ...]:
        place = range(len(self))[index]
        if isinstance(place, range):
            return tuple(map(self.__getitem__, place))
        return self.stored[place] if place < self.kept else self.added[place - self.kept]

    def __iter__(self) -> Iterator[Line]:
        return chain(islice(self.stored, self.kept), self.added)

    def __reversed__(self) -> Iterator[Line]:
        return chain(reversed(self.added), map(self.stored.__getitem__, reversed(range(self.kept))))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Chronicle):
            return self is other or len(self) == len(other) == self.shared_start(other)
        return isinstance(other, Sequence) and list(self) == list(other)

    def shared_start(self, other: "Chronicle") -> int:
        """How many lines both begin with."""
        count, most = 0, min(len(self), len(other))
        if isinstance(self.stored, Stored) and isinstance(other.stored, Stored):
            count = min(self.kept, other.kept, self.stored.shared_start(other.stored))
        while count < most and self[count] == other[count]:
            count += 1
        return count

    def ending_with(self, start: int, lines: Iterable[Line]) -> "Chronicle":
        """With these in place of the lines from ``start`` on. A note at the end goes back to its own time."""
        whole = self.with_tail(start, lines)
        if len(whole) <= start or (last := whole[-1]).kind is not Entry.NOTE:
            return whole
        # An undo has brought back one that was erased.
        place = len(whole) - 1
        while place and (whole[place - 1].game, whole[place - 1].time) > (last.game, last.time):
            place -= 1
        return whole.with_tail(place, (last, *whole[place:-1]))

    def with_tail(self, start: int, lines: Iterable[Line]) -> "Chronicle":
        return Chronicle(self.stored, min(start, self.kept), (*self.added[: max(0, start - self.kept)], *lines))
