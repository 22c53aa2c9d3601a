"""What a designer does to a card: add to its cells, fill them, compare it, and set its health levels."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import TypeVar

from garou_desk.rules.cards.grid import NO_SCORE, Bonus, Cells
from garou_desk.rules.cards.health import LEVELS, Health
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_SCORE
from garou_desk.rules.moves import MOVES, Move

# As (your move, their move).
Cell = tuple[Move, Move]
C = TypeVar("C", bound=Cells)


def column_of(you: Move) -> tuple[Cell, ...]:
    return tuple((you, they) for they in MOVES)


def row_of(they: Move) -> tuple[Cell, ...]:
    return tuple((you, they) for you in MOVES)


def why_locked(cell: Cell) -> str:
    if cell == NO_SCORE:
        return "RT against RT has no score (C3)."
    return f"{cell[0]} against {cell[1]} is a fixed zero (C4). Mark the card extraordinary to free it."


def shifted(cells: C, where: Iterable[Cell], by: int) -> C:
    """Add to these cells. Locked ones are passed over, and each stops at what a card can hold."""
    free = (cell for cell in where if not cells.locked(*cell))
    return cells.with_scores({cell: max(cells.LOWEST, min(MAX_SCORE, cells.score(*cell) + by)) for cell in free})


def filled(cells: C, where: Iterable[Cell], score: int) -> C:
    """Set these cells. Locked ones are passed over."""
    return cells.with_scores({cell: score for cell in where if not cells.locked(*cell)})


def difference(first: Cells, second: Cells) -> Bonus:
    """How much higher the first is in each cell, as far as a grid can show it."""

    def cell(you: Move, they: Move) -> int:
        return max(-MAX_SCORE, min(MAX_SCORE, first.score(you, they) - second.score(you, they)))

    return Bonus.of(cell, first.extraordinary or second.extraordinary)


def write_levels(health: Health) -> str:
    """The damage of each level below Mortal: ``0–4, 5–9, 10–14, 15–19``."""
    spans = (health.span(level) for level in LEVELS[:-1])
    return ", ".join(f"{span[0]}–{span[-1]}" if span else "none" for span in spans)


def parse_levels(written: str, points: int) -> Health:
    """Read four ranges, or the three starts ``5, 10, 15``. Nothing at all takes the default (H1)."""
    parts = re.sub(r"\s*[-–—−]\s*", "-", re.sub(r"[,;]", " ", written)).split()
    if not parts:
        return Health(points)
    found = [match for part in parts if (match := re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part))]
    if len(found) == len(parts) == 3 and not any(match[2] for match in found):
        return Health(points, (int(parts[0]), int(parts[1]), int(parts[2])))
    if not len(found) == len(parts) == 4:
        raise Malformed("Give four ranges, as in “0–4, 5–9, 10–14, 15–19”, or three starts, as in “5, 10, 15”.")
    spans = [(int(match[1]), int(match[2] or match[1])) for match in found] + [(points, points)]
    if spans[0][0]:
        raise Malformed(f"Healthy starts at 0 damage, not at {spans[0][0]} (H1).")
    for (earlier, (start, end)), (later, (following, _)) in pairwise(zip(LEVELS, spans, strict=True)):
        if end < start:
            raise Malformed(f"{earlier} cannot end at {end}, before it starts at {start} (H1).")
        if following != end + 1:
            fault = "they overlap" if following <= end else "that leaves a gap"
            raise Malformed(f"{earlier} ends at {end} and {later} starts at {following}: {fault} (H1).")
    return Health(points, (spans[1][0], spans[2][0], spans[3][0]))
