"""A short cut to the value of a four-by-four game with stalls.

The moves that are worth mixing at a guess are the game's kernel. They are nearly always the same at the true value,
which is then the v that makes the kernel's payoffs, less v, a singular matrix. The secant method finds that v for
much less than the simplex method would. Any mix gives a true bound, so a wrong kernel costs only time.

A matrix is its sixteen cells, row after row. The moves outside the kernel are paired off with 1s, to keep it that size.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import TypeVar

import numpy as np

from garou_desk.lab.games import Floats

Number = TypeVar("Number", float, Floats)
Numbers = Sequence[float]
# For each cell, 1 where the game moves on, and 0 where it stalls.
Moving = tuple[float, ...]

# Weights that come to less than this are no mix.
LEAST_WEIGHT = 1e-100
_SETTLED = 2e-10
_SECANT_STEPS = 12
# Many games start from Newton's step, which leaves less to do.
_SHARED_STEPS = 3
_SIDE = range(4)
transposed = itemgetter(*(4 * row + column for column in _SIDE for row in _SIDE))


def balance(
    payoffs: Floats, moving: Floats, down: Floats, across: Floats, guess: Floats, newton: Floats
) -> tuple[Floats, Floats]:
    """Both mixes at that v, from the best mixes at the guess. Where it fails, it gives those back."""
    rows, columns = down > 0, across > 0
    # The first row that is left out goes with the first such column, and so on.
    row_place, column_place = (np.cumsum(~each, axis=0, dtype=np.int8) for each in (rows, columns))
    paired = (row_place[:, None] == column_place) & ~rows[:, None] & ~columns
    inside = (moving * (rows[:, None] & columns)).reshape(16, -1)
    fixed = payoffs.reshape(16, -1) * inside + paired.reshape(16, -1)
    last, last_size, root = guess, _determinant(list(fixed - guess * inside)), newton
    for _ in range(_SHARED_STEPS):
        size = _determinant(list(fixed - root * inside))
        change = np.divide(size * (root - last), last_size - size, out=np.zeros_like(size), where=size != last_size)
        last, last_size, root = root, size, np.clip(root + change, 0, 1)
    matrix = list(fixed - root * inside)
    hers, his = np.array(_levelling(transposed(matrix))), np.array(_levelling(matrix))
    square = row_place[-1] == column_place[-1]
    found = square & (hers.sum(axis=0) > LEAST_WEIGHT) & (his.sum(axis=0) > LEAST_WEIGHT)
    return np.where(found, hers, down), np.where(found, his, across)


def balance_one(
    payoffs: Numbers, moving: Moving, basis: tuple[int, ...], guess: float, gain: float
) -> tuple[float, Numbers, Numbers]:
    """That v for one game, and both mixes. In the ``basis``, the columns are 0 to 3 and the rows' slacks 4 to 7."""
    cells, padding = _kernel(basis, moving)
    matrix = padding.copy()
    last, last_size, root = guess, 0.0, guess
    for step in range(_SECANT_STEPS):
        for cell in cells:
            matrix[cell] = payoffs[cell] - root
        if step and abs(root - last) < _SETTLED:
            break
        size = _determinant(matrix)
        if step and size == last_size:
            break
        change = size * (root - last) / (last_size - size) if step else gain
        last, last_size, root = root, size, root + change
    return root, _levelling(transposed(matrix)), _levelling(matrix)


@lru_cache(maxsize=4096)
def _kernel(basis: tuple[int, ...], moving: Moving) -> tuple[list[int], list[float]]:
    """The cells where the mixed moves meet and do not stall; and a matrix that pairs off the other moves with 1s."""
    rows, columns = [row for row in _SIDE if row + 4 not in basis], [column for column in _SIDE if column in basis]
    others = zip(set(_SIDE).difference(rows), set(_SIDE).difference(columns), strict=True)
    paired = {4 * row + column for row, column in others}
    cells = [4 * row + column for row in rows for column in columns if moving[4 * row + column]]
    return cells, [1.0 if cell in paired else 0.0 for cell in range(16)]


def _determinant(matrix: Sequence[Number]) -> Number:
    a, b, c, d, e, f, g, h, i, j, k, m, n, p, q, r = matrix
    return (
        (a * f - b * e) * (k * r - m * q)
        - (a * g - c * e) * (j * r - m * p)
        + (a * h - d * e) * (j * q - k * p)
        + (b * g - c * f) * (i * r - m * n)
        - (b * h - d * f) * (i * q - k * n)
        + (c * h - d * g) * (i * p - j * n)
    )


def _levelling(matrix: Sequence[Number]) -> Sequence[Number]:
    """Weights of the columns that make every row alike: at right angles to the differences between the rows."""
    a, b, c, d, e, f, g, h, i, j, k, m, n, p, q, r = matrix
    e, f, g, h, i, j, k, m = e - a, f - b, g - c, h - d, i - a, j - b, k - c, m - d
    n, p, q, r = n - a, p - b, q - c, r - d
    ab, ac, ad, bc, bd, cd = i * p - j * n, i * q - k * n, i * r - m * n, j * q - k * p, j * r - m * p, k * r - m * q
    return (
        abs(f * cd - g * bd + h * bc),
        abs(e * cd - g * ad + h * ac),
        abs(e * bd - f * ad + h * ab),
        abs(e * bc - f * ac + g * ab),
    )
