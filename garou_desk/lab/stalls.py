"""Games in which some pairs of moves change nothing, so that the same game is played again.

Put a guess v in those cells, and the game has a value f(v). The fixed points of f form an interval, and the
true value is the one nearest to ½, the score of stalling for ever: to do better than ½ a player must be able to
force an end. Plain iteration can take millions of steps to get there. So the value is held in a bracket of what
each player can guarantee, and Newton's method closes it.

The games are a duel's, four moves by four. Many are solved together here, and a few one by one in ``one_stall``.
"""

import numpy as np

from garou_desk.lab import games, kernels, one_stall
from garou_desk.lab.games import Flags, Floats
from garou_desk.lab.one_stall import BRACKET, ENDLESS, MOST_STEPS, NEWTON_STEPS, NOISE

# Up to this many games are quicker one by one.
_FEW = 32
# The same, for those that the first steps have left open, since they are the slow ones.
_STRAGGLERS = 12
# A game that is still open after this many kernels is one that they do not suit.
_SHORT_CUTS = 3
# Some values can only be approached, by risking an end ever more rarely. A mix may give up this much instead.
_CONCESSION = 1e-4


def values(payoffs: Floats, stalls: Flags) -> Floats:
    """``payoffs`` under a stall are ignored."""
    if payoffs.shape[2] > _FEW:
        return _together(payoffs, stalls)
    moving = 1.0 - stalls
    return np.array(list(map(one_stall.value, _each(payoffs * moving), _each(moving))), dtype=np.float64)


def _each(cells: Floats) -> list[tuple[float, ...]]:
    """Each game's cells, row after row."""
    return list(map(tuple, cells.reshape(16, -1).T.tolist()))


def _together(payoffs: Floats, stalls: Flags) -> Floats:
    low = _guaranteed(payoffs, stalls)
    high = 1 - _guaranteed(1 - payoffs.transpose(1, 0, 2), stalls.transpose(1, 0, 2))
    found = guess = (low + high) / 2
    live = np.arange(len(found))
    moving = 1.0 - stalls
    payoffs = payoffs * moving
    for step in range(MOST_STEPS):
        if not len(kept := np.flatnonzero(high - low > BRACKET)):
            break
        live, low, high, guess = live[kept], low[kept], high[kept], guess[kept]
        payoffs, moving = payoffs.take(kept, axis=2), moving.take(kept, axis=2)
        if step and len(live) <= _STRAGGLERS:
            brackets = low.tolist(), high.tolist(), guess.tolist()
            found[live] = list(map(one_stall.closed, _each(payoffs), _each(moving), *brackets))
            break
        gains = payoffs - guess * moving
        gain, down, across = games.solve(gains)
        if step < _SHORT_CUTS:
            chances = down[:, None] * across
            total, pace = (np.einsum("ijn,ijn->n", chances, each) for each in (payoffs, moving))
            down, across = kernels.balance(payoffs, moving, down, across, guess, _outcome(total, pace))
        # Against each reply, what a mix gains when the game moves on, and the chance that it does.
        hers, her_pace = np.einsum("ijn,in->jn", payoffs, down), np.einsum("ijn,in->jn", moving, down)
        his, his_pace = np.einsum("ijn,jn->in", payoffs, across), np.einsum("ijn,jn->in", moving, across)
        noise = NOISE * np.abs(gains).max(axis=(0, 1))
        fixed = np.abs(gain) <= noise
        low = np.where((gain > noise) | (fixed & (guess <= ENDLESS)), guess, low)
        high = np.where((gain < -noise) | (fixed & (guess >= ENDLESS)), guess, high)
        low = np.clip(_outcome(hers, her_pace).min(axis=0), low, high)
        high = np.clip(_outcome(his, his_pace).max(axis=0), low, high)
        newton = _outcome((hers * across).sum(axis=0), (her_pace * across).sum(axis=0))
        found[live] = nearest = np.clip(newton, low, high)
        trusted = (np.abs(nearest - newton) < BRACKET) & ~fixed
        # A step to the very edge would learn nothing, so it stops just inside.
        inside = np.clip(newton, low + BRACKET / 2, high - BRACKET / 2)
        guess = np.where(trusted & (step < NEWTON_STEPS), inside, (low + high) / 2)
    return found


def mixes(payoffs: Floats, stalls: Flags, value: Floats) -> tuple[Floats, Floats]:
    """Best mixes of rows and of columns. Whoever is ahead counts a stall as a little worse, and so presses on."""
    value = np.where(np.abs(value - ENDLESS) < BRACKET, ENDLESS, value)
    _, down, _ = games.solve(np.where(stalls, np.where(value > ENDLESS, value - _CONCESSION, value), payoffs))
    _, _, across = games.solve(np.where(stalls, np.where(value < ENDLESS, value + _CONCESSION, value), payoffs))
    return down, across


def _outcome(total: Floats, pace: Floats) -> Floats:
    found: Floats = np.divide(total, pace, out=np.full_like(total, ENDLESS), where=pace > 0)
    return found


def _guaranteed(payoffs: Floats, stalls: Flags) -> Floats:
    """What the row player can guarantee by ranking her moves, each thrown far more rarely than the one before.

    Her first move settles every column that it does not stall, her second those that are left, and so on. This
    finds outright the values at which f only touches its fixed point, where Newton's method is slow and vague.
    """
    rows, columns, count = payoffs.shape
    # Payoffs are at most 1, so anything from 2 up marks a cell that is out of the reckoning.
    marked = payoffs + 2.0 * stalls
    found = np.where(stalls.all(axis=1).any(axis=0), ENDLESS, 0.0)
    live, so_far = np.arange(count), np.ones(count)
    left = np.ones((columns, count), dtype=bool)
    for _ in range(min(rows, columns)):
        worst = marked.min(axis=1)
        worst[worst > 1.5] = -1
        best = worst.argmax(axis=0)
        so_far = np.minimum(so_far, worst.max(axis=0))
        left &= stalls[best, :, live].T
        unsettled = left.any(axis=0)
        sure = np.maximum(found[live], np.where(unsettled, np.minimum(so_far, ENDLESS), so_far))
        found[live] = sure
        if not len(kept := np.flatnonzero(so_far > sure)):
            break
        live, so_far, left = live[kept], so_far[kept], left.take(kept, axis=1)
        marked = marked.take(kept, axis=2) + 2.0 * ~left
    return found
