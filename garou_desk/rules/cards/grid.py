"""Moves, attribute cards and the bonuses that modify them (C2 to C5)."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from itertools import chain
from typing import ClassVar, Self

from attrs import evolve, field

from garou_desk.rules.errors import Malformed
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_SCORE, check_whole
from garou_desk.rules.moves import MOVES, Move

_INDEX = {move: index for index, move in enumerate(MOVES)}

# As (your move, their move).
FIXED_ZEROS = frozenset({(Move.AG, Move.TR), (Move.DF, Move.BP), (Move.TR, Move.DF), (Move.BP, Move.AG)})
_ZEROS_IN_ORDER = sorted(FIXED_ZEROS)
NO_SCORE = (Move.RT, Move.RT)
CELLS = tuple((you, they) for they in MOVES for you in MOVES if (you, they) != NO_SCORE)


class Attribute(StrEnum):
    PHYSICAL = "Physical"
    MENTAL = "Mental"
    SOCIAL = "Social"
    MOB = "Mob"


Rows = tuple[tuple[int | None, ...], ...]


def _as_rows(rows: Iterable[Iterable[int | None]]) -> Rows:
    return tuple(map(tuple, rows))


@frozen(slots=True)
class Cells:
    """Five rows by the opponent's move, each of five columns by the owner's. RT against RT is None."""

    LOWEST: ClassVar[int] = 0

    rows: Rows = field(converter=_as_rows)
    extraordinary: bool = False

    def __attrs_post_init__(self) -> None:
        if len(self.rows) != len(MOVES) or any(len(row) != len(MOVES) for row in self.rows):
            raise Malformed("A card has five rows of five scores.")
        if self.rows[-1][-1] is not None:
            raise Malformed("RT against RT has no score (C3).")
        lowest = self.LOWEST
        for value, (you, they) in zip(chain(*self.rows), CELLS, strict=False):
            if type(value) is not int or not lowest <= value <= MAX_SCORE:
                check_whole(f"{you} against {they}", value, lowest, MAX_SCORE)
        for you, they in _ZEROS_IN_ORDER:
            if self.score(you, they) and not self.extraordinary:
                raise Malformed(
                    f"{you} against {they} is a fixed zero. "
                    "Only a card marked extraordinary may have another number there (C4)."
                )

    @classmethod
    def of(cls, cell: Callable[[Move, Move], int], extraordinary: bool = False) -> Self:
        """Build from a function of (your move, their move)."""
        rows = [[None if (you, they) == NO_SCORE else cell(you, they) for you in MOVES] for they in MOVES]
        return cls(rows, extraordinary)

    def score(self, you: Move, they: Move) -> int:
        """The cell at your column and their row. RT against RT reads as 0."""
        return self.rows[_INDEX[they]][_INDEX[you]] or 0

    def locked(self, you: Move, they: Move) -> bool:
        return (you, they) == NO_SCORE or ((you, they) in FIXED_ZEROS and not self.extraordinary)

    def with_scores(self, scores: Mapping[tuple[Move, Move], int]) -> Self:
        if NO_SCORE in scores:
            raise Malformed("RT against RT has no score (C3).")
        return self.of(lambda *cell: scores.get(cell, self.score(*cell)), self.extraordinary)

    def marked(self, extraordinary: bool) -> Self:
        """Taking the mark away puts the fixed zeros back."""
        cells = self if extraordinary else self.with_scores(dict.fromkeys(FIXED_ZEROS, 0))
        return evolve(cells, extraordinary=extraordinary)


@frozen(slots=True)
class Bonus(Cells):
    """A modifier card's grid (C5). Only an extraordinary one reaches the fixed zeros (C4)."""

    LOWEST: ClassVar[int] = -MAX_SCORE

    @classmethod
    def by_column(cls, columns: Mapping[Move, int]) -> Self:
        return cls.of(lambda you, they: 0 if (you, they) in FIXED_ZEROS else columns.get(you, 0))

    def column(self, you: Move) -> int | None:
        """The bonus down a whole column, or None if its cells differ."""
        values = {self.score(you, they) for they in MOVES if not self.locked(you, they)}
        return values.pop() if len(values) == 1 else None


@frozen(slots=True)
class Grid(Cells):
    """An attribute card (C3)."""

    def modified(self, *bonuses: Bonus) -> "Grid":
        """The card with these bonuses added up, floored at 0 (C5), and capped at what a card can print."""

        def cell(you: Move, they: Move) -> int:
            total = self.score(you, they) + sum(bonus.score(you, they) for bonus in bonuses)
            return min(MAX_SCORE, max(0, total))

        return Grid.of(cell, self.extraordinary or any(bonus.extraordinary for bonus in bonuses))


AVERAGE_HUMAN = Grid(
    (
        (5, 5, 7, 0, 4),
        (3, 3, 0, 5, 4),
        (0, 5, 4, 5, 4),
        (6, 0, 2, 2, 4),
        (6, 1, 5, 2, None),
    )
)
