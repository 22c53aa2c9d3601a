"""The whole cast against itself, and what stands out."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from attrs import evolve

from garou_desk.campaign.state import Campaign
from garou_desk.lab import cast, duel, games, powers, worth
from garou_desk.lab.cast import Lineup, Pairings, Setup
from garou_desk.lab.duel import ATTACKS, HUMAN
from garou_desk.lab.games import Floats
from garou_desk.lab.matchup import gets_away
from garou_desk.lab.solved import Solved
from garou_desk.lab.words import left_out, listed, omissions, percent
from garou_desk.lab.work import MOST_HEALTH, Progress, no_progress, portion
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.frozen import frozen
from garou_desk.rules.moves import Move

# An average this far from even makes an outlier.
OUTLYING = 0.3
# In a duel this near to decided, no move matters.
_DECIDED = 0.01
_WORSE = 1e-6
_MOST_CARDS = 200


@frozen
class Finding:
    topic: str
    text: str


@frozen(eq=False)
class Survey:
    """``table`` is row against column. It, and the figures beside it, are in the order of the lineup."""

    lineup: Lineup
    table: Floats
    averages: Floats
    mob_scores: Sequence[int]
    findings: Sequence[Finding]
    played: powers.Powers


def survey(
    campaign: Campaign,
    setup: Setup,
    among: Sequence[str] | None = None,
    progress: Progress = no_progress,
    *,
    solved: Solved | None = None,
) -> Survey:
    """Solve every duel in the cast, or between those ``among``, and list what stands out.

    Given the same ``solved`` as before, it works out only what is new.
    """
    solved = solved or Solved()
    lineup = _told_apart(campaign, cast.lineup(campaign, setup, among))
    played, progress = powers.play_out(campaign, lineup, progress)
    pairings = Pairings(lineup.fighters)
    # A Mob Score costs about as much as ten duels, and the cards about as much as fifty.
    duels, rated = len(pairings.pairs), len(pairings.pairs) + 10 * len(pairings.distinct)
    scores, openings = solved.openings(pairings.pairs, portion(progress, 0, duels / (rated + 50)))
    suggested = solved.mob_scores(pairings.distinct, portion(progress, duels / (rated + 50), rated / (rated + 50)))
    table = played.over(pairings.table(scores))
    averages = cast.averages(table)
    findings = [
        *(Finding("Skipped", f"{name} has {why}.") for name, why in lineup.skipped),
        *(Finding("Left out", f"{text}.") for text in omissions(played.left_out, _MOST_CARDS)),
        *_outliers(lineup.fighters, averages),
        *_inescapable(lineup.fighters),
        *_idle_moves(lineup.fighters, pairings, scores, openings),
        *_card_values(campaign, solved, portion(progress, rated / (rated + 50), 1)),
    ]
    return Survey(lineup, table, averages, [suggested[place] for place in pairings.places], findings, played)


def _told_apart(campaign: Campaign, lineup: Lineup) -> Lineup:
    """Each fighter was made alone, and knows nothing of her namesakes."""
    return evolve(lineup, fighters=tuple(evolve(each, name=campaign.name(each.id)) for each in lineup.fighters))


def _outliers(fighters: Sequence[Fighter], averages: Floats) -> Iterator[Finding]:
    for index in np.argsort(-averages, kind="stable") if len(fighters) > 2 else ():
        if abs(averages[index] - 0.5) >= OUTLYING:
            how = "stronger" if averages[index] > 0.5 else "weaker"
            text = f"{fighters[index].name} is far {how} than the rest, scoring {percent(averages[index])} on average."
            yield Finding("Outliers", text)


def _inescapable(fighters: Sequence[Fighter]) -> Iterator[Finding]:
    cards = [duel.card_of(each) for each in fighters]
    # If the quickest of the others cannot get away from a throw, nobody can.
    quickest = {
        move: [fighters[index] for index in np.argsort([-card.score(Move.RT, move) for card in cards])[:2]]
        for move in ATTACKS
    }
    for foe in fighters if len(fighters) > 1 else ():
        runners = {move: next(each for each in two if each is not foe) for move, two in quickest.items()}
        gaps = list(islice((move for move, runner in runners.items() if gets_away(runner, foe, move)), 2))
        if not gaps:
            yield Finding("No escape", f"Nobody can get away from {foe.name}, whatever is thrown.")
        elif len(gaps) == 1:
            yield Finding("No escape", f"Nobody can get away from {foe.name}, except against a throw of {gaps[0]}.")


def _idle_moves(fighters: Sequence[Fighter], pairings: Pairings, scores: Floats, openings: Floats) -> Iterator[Finding]:
    """A move that does worse than the score against one best reply is in no best mix at all."""
    _, hers, his = games.solve(openings)
    open_duels = np.abs(scores - 0.5) < 0.5 - _DECIDED
    her_regret = scores - (openings * his).sum(axis=1)
    his_regret = (openings * hers[:, None]).sum(axis=0) - scores
    least = np.full((len(pairings.distinct), len(ATTACKS)), np.inf)
    np.minimum.at(least, pairings.first[open_duels], her_regret.T[open_duels])
    np.minimum.at(least, pairings.second[open_duels], his_regret.T[open_duels])
    idle = ((least > _WORSE) & np.isfinite(least))[pairings.places]
    for column, move in enumerate(ATTACKS):
        if names := [fighters[index].name for index in np.flatnonzero(idle[:, column]).tolist()]:
            text = f"{move} is never worth opening with, against anyone here, for {listed(names, 12)}."
            yield Finding("Wasted moves", text)


def _card_values(campaign: Campaign, solved: Solved, progress: Progress) -> Iterator[Finding]:
    cards = [card for card in campaign.cards_by_name() if worth.has_worth(card)]
    topic = "What cards are worth to an average human"
    if len(cards) > _MOST_CARDS:
        yield Finding(topic, f"These are the first {_MOST_CARDS} of {len(cards):,} cards, by name.")
    cards = cards[:_MOST_CARDS]
    worths = zip(cards, solved.worths([*map(worth.with_and_without, cards)], progress), strict=True)
    for card, (score, health) in sorted(worths, key=lambda each: -each[1][0]):
        gain = health - HUMAN.health
        amount = f"{'over ' if health == MOST_HEALTH else ''}{abs(gain):.1f} health"
        effect = f"takes an even duel to {percent(score, 1)}. It {'costs' if gain < 0 else 'is worth'} {amount}"
        told = f"{card.name} {effect if gain else 'makes no difference to who wins a duel'}."
        yield Finding(topic, f"{told} {left_out(worth.left_out(card))}".strip())
