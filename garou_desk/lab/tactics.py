"""Moves for foes that play themselves. This module is the campaign's Tactician.

It sees cards and health, never a declaration, and its only chance is the generator that it is given.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np

from garou_desk.lab import challenges, games
from garou_desk.lab.duel import ATTACKS, Duellist, Solution, blows, card_of, solve
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.cards.grid import Grid
from garou_desk.rules.cards.health import Level
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Temperament

# A foe answers while the table waits, so its duels are solved only up to this many points.
EXACT_HEALTH = 50
_FRIGHTENED = (Level.WOUNDED, Level.MAULED, Level.MORTAL)

Weights = Sequence[float]
Cards = tuple[Grid, ...]


def duel(me: Fighter, foe: Fighter, temperament: Temperament, chance: Random) -> Move:
    """Her move in a duel round."""
    mix = duel_mix(me, foe, temperament)
    return chance.choices(ATTACKS, mix)[0] if mix else Move.RT


def duel_mix(me: Fighter, foe: Fighter, temperament: Temperament) -> Weights:
    """How likely she is to throw each of the ATTACKS. It is empty if she retreats."""
    if temperament is Temperament.COWARDLY and me.level in _FRIGHTENED:
        return ()
    if temperament is Temperament.BEST:
        return _best_in_duel(me, foe)
    return _simple_mix((card_of(me),), (card_of(foe),), ATTACKS, temperament)


def mob(ours: Sequence[Fighter], theirs: Sequence[Fighter], temperament: Temperament, chance: Random) -> Move:
    """The move that a mob's leader picks for her side."""
    if not ours or not theirs:
        return Move.DF
    if temperament is Temperament.COWARDLY and 2 * sum(each.level in _FRIGHTENED for each in ours) >= len(ours):
        return Move.RT
    cards = tuple(map(card_of, ours)), tuple(map(card_of, theirs))
    if temperament is Temperament.BEST:
        points = (max(1, sum(each.points for each in side)) for side in (ours, theirs))
        return chance.choices(ATTACKS, _best_in_mob(*cards, *points))[0]
    return chance.choices(ATTACKS, _simple_mix(*cards, ATTACKS, temperament))[0]


def throw(
    mine: Grid, theirs: Grid, attacking: bool, moves: Sequence[Move], temperament: Temperament, chance: Random
) -> Move:
    """Her move in one throw of a static challenge."""
    moves = tuple(moves)
    if temperament is Temperament.COWARDLY and Move.RT in moves:
        return Move.RT
    if temperament is Temperament.BEST:
        odds = challenges.odds(mine, theirs, moves) if attacking else challenges.odds(theirs, mine, moves)
        mix = odds.attacker if attacking else odds.target
        return chance.choices(moves, [mix[move] for move in moves])[0]
    return chance.choices(moves, _simple_mix((mine,), (theirs,), moves, temperament))[0]


def _best_in_duel(me: Fighter, foe: Fighter) -> Weights:
    her, him = (Duellist(card_of(each), min(EXACT_HEALTH, each.health.points)) for each in (me, foe))
    # Far from the end the mix hangs on who is ahead, so larger pools are scaled down together.
    scale = min(1, EXACT_HEALTH / max(1, me.points, foe.points))
    hers, his = (max(1, round(each.points * scale)) for each in (me, foe))
    # One solution serves both sides of a pair.
    swapped = (her.health, blows(her.card).tolist()) > (him.health, blows(him.card).tolist())
    mix: Weights = (_solved(him, her).his[his, hers] if swapped else _solved(her, him).hers[hers, his]).tolist()
    return mix


@lru_cache(maxsize=400)
def _solved(her: Duellist, him: Duellist) -> Solution:
    return solve(her, him)


@lru_cache(maxsize=4096)
def _best_in_mob(ours: Cards, theirs: Cards, our_points: int, their_points: int) -> Weights:
    """Best play for one round, by the share of each side's remaining health that the round takes."""
    dealt, taken = (np.sum([blows(card) for card in side], axis=0) for side in (ours, theirs))
    return games.solve_one(dealt / their_points - taken.T / our_points)[1]


@lru_cache(maxsize=1024)
def _simple_mix(ours: Cards, theirs: Cards, moves: tuple[Move, ...], temperament: Temperament) -> Weights:
    """The mix of a temperament that does not plan ahead."""
    if temperament is Temperament.RANDOM:
        return [1.0] * len(moves)
    dealt, taken = (
        np.array([[sum(card.score(you, they) for card in side) for they in moves] for you in moves], dtype=float)
        for side in (ours, theirs)
    )
    if temperament is Temperament.RECKLESS:
        # The fourth power favours her hardest move strongly, without making her wholly predictable.
        force = dealt.sum(axis=1) ** 4
        return force.tolist() if force.any() else [1.0] * len(moves)
    # She takes as little as she can, and of equally safe mixes prefers the one that deals more.
    return games.solve_one(1e-6 * dealt - taken.T)[1]
