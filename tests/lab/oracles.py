"""Answers by other means than the Lab's: SciPy, exact fractions, and seeded random cards to try them on."""

from fractions import Fraction

import numpy as np
from scipy.optimize import linprog

from garou_desk.lab.duel import ATTACKS, Duellist
from garou_desk.rules.cards.grid import FIXED_ZEROS, Grid


def random_card(chance, scores, extraordinary=False):
    def cell(*moves):
        return 0 if moves in FIXED_ZEROS and not extraordinary else chance.choice(scores)

    return Grid.of(cell, extraordinary)


def random_duellist(chance, scores, healths, extraordinary=False):
    return Duellist(random_card(chance, scores, extraordinary), chance.choice(healths))


def scipy_value(payoffs):
    """One call of linprog: the most that the row player can guarantee."""
    rows, columns = np.shape(payoffs)
    return -linprog(
        [0] * rows + [-1],
        A_ub=np.hstack([-np.transpose(payoffs), np.ones((columns, 1))]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
        bounds=[(0, None)] * rows + [(None, None)],
    ).fun


def exact_value(payoffs):
    """The textbook simplex method, with a full tableau of fractions and Bland's rule."""
    payoffs = [[Fraction(cell) for cell in row] for row in payoffs]
    rows, columns, shift = len(payoffs), len(payoffs[0]), 1 - min(map(min, payoffs))
    table = [[cell + shift for cell in row] + [int(i == j) for j in range(rows)] + [1] for i, row in enumerate(payoffs)]
    table = [list(map(Fraction, row)) for row in (*table, [-1] * columns + [0] * (rows + 1))]
    basis = list(range(columns, columns + rows))
    while (j := next((j for j, cost in enumerate(table[-1][:-1]) if cost < 0), None)) is not None:
        i = min((i for i in range(rows) if table[i][j] > 0), key=lambda i: (table[i][-1] / table[i][j], basis[i]))
        pivot, basis[i] = [cell / table[i][j] for cell in table[i]], j
        table = [
            pivot if k == i else [cell - row[j] * by for cell, by in zip(row, pivot, strict=True)]
            for k, row in enumerate(table)
        ]
    return 1 / table[-1][-1] - shift


def fixed_point(payoffs, value=exact_value, noise=0, steps=30):
    """The fixed point nearest to ½, by halving. None marks a cell that leads back to the same game."""

    def gain(guess):
        return value([[guess if cell is None else cell for cell in row] for row in payoffs]) - guess

    near = Fraction(1, 2) if value is exact_value else 0.5
    if abs(first := gain(near)) <= noise:
        return 0.5
    sign, far = (1, 1) if first > 0 else (-1, 0)
    for _ in range(steps):
        middle = (near + far) / 2
        near, far = (middle, far) if sign * gain(middle) > noise else (near, middle)
    return float(far)


def stage(her, him, mine, theirs, score):
    """The game at one pair of health values, given the score of the others."""

    def cell(you, they):
        dealt, taken = her.card.score(you, they), him.card.score(they, you)
        return score(max(0, mine - taken), max(0, theirs - dealt)) if dealt or taken else None

    return [[cell(you, they) for they in ATTACKS] for you in ATTACKS]


def duel_table(her, him, value=scipy_value, stalled=fixed_point):
    """The score at every pair of health values, with one call of ``value`` for each."""
    table = np.zeros((her.health + 1, him.health + 1))
    table[:, 0], table[0, 0] = 1, 0.5
    for mine in range(1, her.health + 1):
        for theirs in range(1, him.health + 1):
            payoffs = stage(her, him, mine, theirs, table.item)
            table[mine, theirs] = (stalled if any(None in row for row in payoffs) else value)(payoffs)
    return table
