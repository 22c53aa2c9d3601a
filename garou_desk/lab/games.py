"""Zero-sum matrix games, thousands at a time.

Payoffs have the shape (rows, columns, games). With the games along the last axis, each step of the simplex
method is a few long vector operations. The row player wants more, and the column player less.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

# Games pivoted together: few enough for their tableaux to stay in the processor's cache.
BLOCK = 4096
# Tolerances, for payoffs scaled to between 1 and 2.
OPTIMAL = 1e-14
SMALLEST_PIVOT = 1e-11
SLACK = 1e-15
# A game that takes more pivots than this may be cycling, and goes on by Bland's rule, which cannot.
BLAND_AFTER = 16
_MOST_PIVOTS = 300


def values(payoffs: Floats) -> Floats:
    """Each game's value under best play. It is quicker than ``solve``, which finds the mixes too."""
    floor, ceiling = payoffs.min(axis=1).max(axis=0), payoffs.max(axis=0).min(axis=0)
    # Where the best pure moves meet, there is nothing to mix.
    mixed = np.flatnonzero(ceiling - floor > OPTIMAL)
    found: Floats = floor.copy()
    for start in range(0, len(mixed), BLOCK):
        some = mixed[start : start + BLOCK]
        found[some] = _simplex(payoffs.take(some, axis=2), None)
    return np.clip(found, floor, ceiling)


def solve(payoffs: Floats) -> tuple[Floats, Floats, Floats]:
    """Each game's value, a best mix of rows (rows, games) and a best mix of columns (columns, games)."""
    rows, columns, count = payoffs.shape
    found, weights = np.empty(count), np.zeros((columns + rows, count))
    for start in range(0, count, BLOCK):
        some = slice(start, start + BLOCK)
        found[some] = _simplex(payoffs[:, :, some], weights[:, some])
    weights[weights < OPTIMAL] = 0
    across, down = weights[:columns], weights[columns:]
    return found, down / down.sum(axis=0), across / across.sum(axis=0)


def solve_one(payoffs: Floats) -> tuple[float, tuple[float, ...], tuple[float, ...]]:
    value, down, across = solve(payoffs[:, :, None])
    return float(value[0]), tuple(down[:, 0].tolist()), tuple(across[:, 0].tolist())


def _simplex(payoffs: Floats, weights: Floats | None) -> Floats:
    """Maximise the sum of y where (payoffs, made positive) · y ≤ 1. The value is one over that sum.

    ``weights`` gets y, followed by the solution of the dual, which is the row player's.
    """
    rows, columns, count = payoffs.shape
    tops = payoffs.max(axis=0)
    lowest = payoffs.min(axis=(0, 1))
    span = tops.max(axis=0) - lowest
    span[span == 0] = 1
    table = np.empty((rows + 1, columns + 1, count))
    table[:rows, :columns] = (payoffs - lowest) / span + 1
    table[:rows, columns], table[rows, :columns], table[rows, columns] = 1, -1, 0
    # The variable that each column, and then each row, now stands for.
    names = np.repeat(np.arange(columns + rows, dtype=np.int8)[:, None], count, axis=1)
    sums, live = np.empty(count), np.arange(count)
    # The column player's best pure move is a good start.
    entering = _argmin(tops)
    for pivots in range(1, _MOST_PIVOTS + 1):
        _pivot(table, names, entering, pivots > BLAND_AFTER)
        going = (table[rows, :columns].min(axis=0) < -OPTIMAL) & (pivots < _MOST_PIVOTS)
        if not going.all():
            done, kept = (~going).nonzero()[0], going.nonzero()[0]
            games = live[done]
            sums[games] = table[rows, columns, done]
            if weights is not None:
                free, basic = names[:columns].take(done, axis=1), names[columns:].take(done, axis=1)
                weights[free, games] = table[rows, :columns].take(done, axis=1) * (free >= columns)
                weights[basic, games] = table[:rows, columns].take(done, axis=1) * (basic < columns)
            if not len(kept):
                break
            table, names, live = table.take(kept, axis=2), names.take(kept, axis=1), live[kept]
        costs = table[rows, :columns]
        entering = _argmin(costs if pivots < BLAND_AFTER else np.where(costs < -OPTIMAL, names[:columns], np.inf))
    found: Floats = (1 / sums - 1) * span + lowest
    return found


def _pivot(table: Floats, names: NDArray[np.int8], entering: Ints, bland: bool) -> None:
    _, width, count = table.shape
    each, flat = np.arange(count), table.reshape(-1)
    offset = entering * count + each
    at_column = offset + np.arange(0, flat.size, width * count)[:, None]
    column = flat.take(at_column)
    # The slack makes the largest pivot win a tie, which keeps degenerate games accurate.
    room = np.maximum(table[:-1, -1], 0) + SLACK
    pressure = (SMALLEST_PIVOT - column[:-1]) / room
    if bland:
        tight = pressure <= pressure.min(axis=0) * (1 - 1e-12)
        pressure = np.where(tight, names[width - 1 :], np.inf)
    leaving = _argmin(pressure)
    at_row = leaving * (width * count) + each + np.arange(0, width * count, count)[:, None]
    corner = leaving * (width * count) + offset
    inverse = 1 / flat.take(corner)
    # With the entering column made a unit vector first, one update gives the column that replaces it too.
    flat[at_column] = 0
    flat[corner] = 1
    row = flat.take(at_row)
    row *= inverse
    table -= column[:, None] * row
    flat[at_row] = row
    labels, other = names.reshape(-1), (leaving + (width - 1)) * count + each
    labels[offset], labels[other] = labels.take(other), labels.take(offset)


def _argmin(numbers: Floats) -> Ints:
    """The row of each column's least number. Over a few long rows this is much quicker than ``argmin``."""
    if numbers.shape[1] < 200:
        first: Ints = numbers.argmin(axis=0)
        return first
    least = numbers.min(axis=0)
    later = numbers[0] != least
    index: NDArray[np.int8] = later.astype(np.int8)
    for row in numbers[1:-1]:
        later &= row != least
        index += later
    return index.astype(np.intp)
