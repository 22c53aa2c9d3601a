"""The ranges of damage under a printed card, including those that a spreadsheet took for dates."""

import datetime as dt
import re
import unicodedata
from collections.abc import Sequence
from itertools import permutations

from garou_desk.exchange import cells
from garou_desk.exchange.cells import Cell
from garou_desk.rules.limits import MAX_HEALTH

_RANGE = re.compile(r"([0-9]{1,3})(?:\.0)?(?: ?(?:[-‐–—−~]|to|\.\.) ?([0-9]{1,3}))?")
_DAY_ZERO = dt.date(1899, 12, 30)
_SERIALS = range(MAX_HEALTH + 1, 80_000)


def written_range(cell: Cell) -> tuple[int, int] | None:
    found = _RANGE.fullmatch(_text(cell))
    return (int(found[1]), int(found[2] or found[1])) if found else None


def looks_like_date(cell: Cell) -> bool:
    return not written_range(cell) and bool(_date_numbers(cell))


def starts(row: Sequence[Cell], points: int) -> list[tuple[int, ...]]:
    """Each way to read these cells as ranges that follow on from 0 and end just short of ``points``.

    A date does not say which of its numbers came first, but the neighbouring ranges do.
    """
    chains: set[tuple[int, ...]] = {(0,)}
    for cell in row:
        written = written_range(cell)
        spans = [written] if written else list(permutations(_date_numbers(cell), 2))
        chains = {(*chain, high + 1) for chain in chains for low, high in spans if low == chain[-1] and low <= high}
    return sorted(chain for chain in chains if chain[-1] == points)


def _text(cell: Cell) -> str:
    return unicodedata.normalize("NFKC", cells.shown(cell)).lstrip("'").casefold()


def _date_numbers(cell: Cell) -> list[int]:
    text = _text(cell)
    if re.fullmatch(r"[0-9]{4,5}", text) and int(text) in _SERIALS:
        cell = _DAY_ZERO + dt.timedelta(days=int(text))
    if isinstance(cell, dt.date):
        # 10-14 can also become the first of October 2014.
        return [cell.month, cell.day, *([cell.year % 100] if cell.day == 1 else [])]
    text = re.sub(r"[ t]0?0:00(:00)?$", "", text)
    if not re.fullmatch(r"\w{1,9}[-/. ]+\w{1,9}(?:[-/., ]+[0-9]{1,4})?\.?", text):
        return []
    numbers = [int(number) % 100 for number in re.findall(r"[0-9]{1,4}", text)]
    months = [month for month, word in enumerate(cells.MONTHS, 1) if word in text]
    return numbers + months if numbers else []
