"""One four-by-four game with stalls, in plain numbers.

A step over arrays costs about the same for ten games as for a thousand, and a single duel offers only ten or so at
a time. This closes the same bracket as ``stalls`` does, game by game. A game is its sixteen payoffs, row after row.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter

import numpy as np

from garou_desk.lab import games, kernels
from garou_desk.lab.games import BLAND_AFTER, OPTIMAL, SLACK, SMALLEST_PIVOT
from garou_desk.lab.kernels import LEAST_WEIGHT, Moving, Numbers, transposed

ENDLESS = 0.5
BRACKET = 2e-8
# A change in value that rounding could explain, as a share of the payoffs' span.
NOISE = 2e-15
NEWTON_STEPS = 12
# Halving alone closes any bracket in the steps that are left.
MOST_STEPS = NEWTON_STEPS + 27
_SIDE = range(4)


def value(payoffs: Numbers, moving: Moving) -> float:
    """``payoffs`` are 0 under a stall."""
    low = _guaranteed(payoffs, moving)
    high = 1 - _guaranteed([1 - each for each in transposed(payoffs)], transposed(moving))
    return closed(payoffs, moving, low, high, (low + high) / 2)


def closed(payoffs: Numbers, moving: Moving, low: float, high: float, guess: float) -> float:
    """The value, which is known to lie between ``low`` and ``high``."""
    found = guess
    for step in range(MOST_STEPS):
        if high - low <= BRACKET:
            break
        gains = [each - guess if moves else 0.0 for each, moves in zip(payoffs, moving, strict=True)]
        gain, basis = _simplex(gains) or _by_arrays(gains)
        if abs(gain) <= NOISE * max(max(gains), -min(gains)):
            gain = 0.0
        if gain > 0 or (not gain and guess <= ENDLESS):
            low = guess
        if gain < 0 or (not gain and guess >= ENDLESS):
            high = guess
        root, down, across = kernels.balance_one(payoffs, moving, basis, guess, gain)
        if sum(down) > LEAST_WEIGHT:
            low = min(max(low, min(_outcomes(payoffs, moving, down))), high)
        if sum(across) > LEAST_WEIGHT:
            high = max(min(high, max(_outcomes(transposed(payoffs), transposed(moving), across))), low)
        found = min(max(root, low), high)
        if gain and step < NEWTON_STEPS and abs(found - root) < BRACKET:
            # A step to the very edge would learn nothing, so it stops just inside.
            guess = min(max(root, low + BRACKET / 2), high - BRACKET / 2)
        else:
            guess = (low + high) / 2
    return found


def _guaranteed(payoffs: Numbers, moving: Moving) -> float:
    """What the row player can guarantee by ranking her moves, as in ``stalls``."""
    found, so_far = 0.0, 1.0
    left: tuple[int, ...] = (0, 1, 2, 3)
    while left:
        rows = _settling(moving, left)
        if len(rows) < 4:
            # She has a move that stalls every reply that is left.
            found = max(found, min(so_far, ENDLESS))
        most = -1.0
        for cells, stalled in rows:
            if (worst := min(cells(payoffs))) > most:
                most, left = worst, stalled
        if most < so_far:
            so_far = most
        if so_far <= found:
            return found
        if left:
            found = max(found, min(so_far, ENDLESS))
    return so_far


@lru_cache(maxsize=4096)
def _settling(moving: Moving, columns: tuple[int, ...]) -> list[tuple[Callable[[Numbers], Numbers], tuple[int, ...]]]:
    """For each row that moves on against any of these columns: a way to get those cells, and the other columns."""
    found: list[tuple[Callable[[Numbers], Numbers], tuple[int, ...]]] = []
    for row in _SIDE:
        if cells := [4 * row + column for column in columns if moving[4 * row + column]]:
            stalled = tuple(column for column in columns if not moving[4 * row + column])
            # One cell twice, since a getter of one item gives no tuple.
            found.append((itemgetter(cells[0], *cells), stalled))
    return found


def _simplex(gains: Numbers) -> tuple[float, tuple[int, ...]] | None:
    """The value as in ``games``, and the variables that end in the basis. It gives up where it may be cycling."""
    lowest = min(gains)
    span = max(gains) - lowest or 1.0
    scaled = [(each - lowest) / span + 1 for each in gains]
    costs = [-1.0, -1.0, -1.0, -1.0, 0.0]
    rows = [[*scaled[:4], 1.0], [*scaled[4:8], 1.0], [*scaled[8:12], 1.0], [*scaled[12:], 1.0]]
    table, free, basic = [*rows, costs], [0, 1, 2, 3], [4, 5, 6, 7]
    tops = list(map(max, *rows))[:4]
    entering = tops.index(min(tops))
    for _ in range(BLAND_AFTER):
        most, leaving = 0.0, 0
        for index, row in enumerate(rows):
            if (pressure := (row[entering] - SMALLEST_PIVOT) / (abs(row[4]) + SLACK)) > most:
                most, leaving = pressure, index
        if not most:
            return None
        pivot = rows[leaving]
        corner, pivot[entering] = pivot[entering], 1.0
        a, b, c, d, e = pivot
        pivot[:] = a, b, c, d, e = a / corner, b / corner, c / corner, d / corner, e / corner
        for row in table:
            if row is not pivot:
                by, row[entering] = row[entering], 0.0
                row[0] -= by * a
                row[1] -= by * b
                row[2] -= by * c
                row[3] -= by * d
                row[4] -= by * e
        free[entering], basic[leaving] = basic[leaving], free[entering]
        if (least := min(costs)) >= -OPTIMAL:
            return (1 / costs[4] - 1) * span + lowest, tuple(sorted(basic))
        entering = costs.index(least)
    return None


def _by_arrays(gains: Numbers) -> tuple[float, tuple[int, ...]]:
    """``games`` cannot cycle. It tells no basis, so the kernel is taken to be the whole game."""
    return games.solve_one(np.reshape(gains, (4, 4)))[0], tuple(_SIDE)


def _outcomes(payoffs: Numbers, moving: Moving, mix: Numbers) -> list[float]:
    """What a mix of rows scores against each column, if both are kept up until the game moves on."""
    a, b, c, d = mix
    found = []
    for j in _SIDE:
        pace = a * moving[j] + b * moving[j + 4] + c * moving[j + 8] + d * moving[j + 12]
        total = a * payoffs[j] + b * payoffs[j + 4] + c * payoffs[j + 8] + d * payoffs[j + 12]
        found.append(total / pace if pace else ENDLESS)
    return found
