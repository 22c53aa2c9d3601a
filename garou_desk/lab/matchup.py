"""One duel in detail: the score, both best mixes, how it ends, how long it lasts, and who can get away."""

import numpy as np
from attrs import evolve

from garou_desk.lab import duel
from garou_desk.lab.blows import faced
from garou_desk.lab.chains import Chain, End, Prospects
from garou_desk.lab.challenges import Mix
from garou_desk.lab.duel import ATTACKS, Duellist, Solution, blows
from garou_desk.lab.groups import Report
from garou_desk.lab.work import Progress, no_progress, portion
from garou_desk.rules.cards import duel as rules
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.frozen import frozen
from garou_desk.rules.house import HouseRules
from garou_desk.rules.moves import Move


@frozen
class Matchup:
    """Each pair is the first fighter's and then the second's. ``escapes`` are the other's throws that let her go.

    With a ``report``, the score and the prospects are simulated. The mixes are those that the simulation opens with.
    """

    fighters: tuple[Fighter, Fighter]
    score: float
    mixes: tuple[Mix, ...]
    prospects: Prospects
    escapes: tuple[tuple[Move, ...], ...]
    report: Report | None = None


def matchup(her: Fighter, him: Fighter, progress: Progress = no_progress, report: Report | None = None) -> Matchup:
    """``report`` is their simulated duel, if their cards call for one."""
    first, second = faced(her, him)
    solution, start = duel.solve(first, second, portion(progress, 0, 0.5)), (first.health, second.health)
    mixes = tuple(dict(zip(ATTACKS, mix[start].tolist(), strict=True)) for mix in (solution.hers, solution.his))
    escapes = tuple(tuple(move for move in ATTACKS if gets_away(*pair, move)) for pair in ((her, him), (him, her)))
    if report:
        return Matchup((her, him), report.score.share, mixes, report.prospects, escapes, report)
    prospects = _prospects(first, second, solution, portion(progress, 0.5, 1))
    return Matchup((her, him), float(solution.score[start]), mixes, prospects, escapes)


def gets_away(runner: Fighter, chaser: Fighter, move: Move) -> bool:
    """Whether her retreat succeeds against this throw (D6). No house rule bears on one unpulled blow."""
    fighters = {"runner": evolve(runner, id="runner"), "chaser": evolve(chaser, id="chaser")}
    declared = {"runner": rules.Declaration(Move.RT), "chaser": rules.Declaration(move, ("runner",))}
    return rules.resolve(fighters, declared, HouseRules()).after["runner"].escaped


def _prospects(her: Duellist, him: Duellist, solution: Solution, progress: Progress) -> Prospects:
    mine, theirs = (each.ravel() + 1 for each in np.indices((her.health, him.health)))
    states = np.empty((her.health + 1, him.health + 1), dtype=np.intp)
    states[:, 0], states[0, :], states[0, 0] = End.WIN.value, End.LOSS.value, End.BOTH.value
    states[mine, theirs] = source = len(End) + np.arange(len(mine))
    # By the state, her move and his.
    target = states[
        np.maximum(0, mine[:, None, None] - blows(him.card).T), np.maximum(0, theirs[:, None, None] - blows(her.card))
    ]
    chance = solution.hers[mine, theirs].astype(np.float64)[:, :, None] * solution.his[mine, theirs][:, None, :]
    chance /= chance.sum(axis=(1, 2), keepdims=True)
    thrown = np.nonzero(chance)
    chain = Chain(source[thrown[0]], target[thrown], chance[thrown], int(source[-1]))

    # Health only falls, so the ends follow from the lowest states up, without the Chain's general method.
    ends = np.eye(len(End) + len(mine), len(End))
    moving = np.where(target == source[:, None, None], 0, chance)
    for total in range(2, her.health + him.health + 1):
        progress(0.5 * total / (her.health + him.health))
        some = np.flatnonzero(mine + theirs == total)
        found = (moving[some, :, :, None] * ends[target[some]]).sum(axis=(1, 2))
        found[~found.any(axis=1), End.NEVER.value] = 1
        ends[source[some]] = found / found.sum(axis=1, keepdims=True)
    return Prospects(dict(zip(End, ends[-1].tolist(), strict=True)), chain.length(portion(progress, 0.5, 1)))
