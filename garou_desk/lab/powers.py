"""The duels of a lineup that cannot be solved exactly, since someone's cards cost, run out, heal or land."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

import numpy as np

from garou_desk.campaign.memo import Memo
from garou_desk.campaign.state import Campaign
from garou_desk.lab.cast import Lineup
from garou_desk.lab.games import Floats
from garou_desk.lab.kits import Loadout, Omission, Why
from garou_desk.lab.words import within
from garou_desk.lab.work import MOST_SIMULATED_PAIRS, Progress, TooLarge, no_progress, portion
from garou_desk.rules.frozen import frozen

if TYPE_CHECKING:
    from garou_desk.lab.groups import Report

# The fights for each duel, by the most duels that can have so many in good time.
_FIGHTS = {10: 4000, 60: 1000, MOST_SIMULATED_PAIRS: 400}
# Simulating a duel takes about as long as solving this many.
_SLOWER = 200
_REPORTS = Memo["Report"](2 * MOST_SIMULATED_PAIRS)


@frozen
class Powers:
    """``reports`` is by the places of the two in the lineup, the earlier first."""

    ids: tuple[str, ...]
    reports: Mapping[tuple[int, int], "Report"]
    left_out: frozenset[Omission]

    def report(self, her: str, him: str) -> "Report | None":
        """Their simulated duel as she sees it, by their ids. There is none if theirs is exact."""
        first, second = self.ids.index(her), self.ids.index(him)
        found = self.reports.get((min(first, second), max(first, second)))
        return found.turned() if found and first > second else found

    def simulates(self, place: int) -> bool:
        """Whether any of her duels with the others is simulated."""
        return any(place in pair and pair[0] != pair[1] for pair in self.reports)

    def over(self, exact: Floats) -> Floats:
        """The table, with the simulated scores in their places. Against her double she scores half, by symmetry."""
        table = exact.copy()
        for (her, him), found in self.reports.items():
            if her != him:
                table[her, him], table[him, her] = found.score.share, 1 - found.score.share
        return table

    def margins(self) -> Floats:
        """Row against column, and 0 where the score is exact."""
        table = np.zeros((len(self.ids), len(self.ids)))
        for (her, him), found in self.reports.items():
            if her != him:
                table[her, him] = table[him, her] = found.score.margin
        return table

    @property
    def method(self) -> str:
        """How many of the duels are simulated, and how well, or nothing."""
        if not (margins := self.margins()).any():
            return ""
        duels, fights = len(self.ids) * (len(self.ids) - 1) // 2, next(iter(self.reports.values())).score.fights
        return (
            f"Simulated with costs and uses: {np.count_nonzero(margins) // 2:,} of {duels:,} duels, "
            f"{fights:,} times each, {within(margins.max())}."
        )


def play_out(campaign: Campaign, lineup: Lineup, progress: Progress = no_progress) -> tuple[Powers, Progress]:
    """Simulate each duel that needs it. What is left of the progress is returned, for solving the others."""
    everyone = lineup.loadouts
    among = () if all(each.exact for each in everyone) else range(len(everyone))
    pairs = [
        (i, j) for i, j in combinations_with_replacement(among, 2) if not (everyone[i].exact and everyone[j].exact)
    ]
    if len(pairs) > MOST_SIMULATED_PAIRS:
        raise TooLarge(
            f"The Lab simulates up to {MOST_SIMULATED_PAIRS:,} duels with cards that cost, run out, heal or land. "
            f"This kit calls for {len(pairs):,}."
        )
    fights = next(count for most, count in _FIGHTS.items() if len(pairs) <= most)
    whole = _SLOWER * len(pairs) + len(everyone) ** 2 / 2 + 1
    reports = {}
    for done, (i, j) in enumerate(pairs):
        pair = everyone[i], everyone[j]
        stretch = portion(progress, _SLOWER * done / whole, _SLOWER * (done + 1) / whole)
        reports[i, j] = _REPORTS.get(
            tuple((each.character.id, each.status.form, each.character.cards) for each in pair),
            (pair, fights, campaign.settings, campaign.form_cards),
            partial(_simulated, campaign, pair, fights, stretch),
        )
    held = {places: {card.name for place in places for card in everyone[place].in_hand} for places in reports}
    used = {name for places, found in reports.items() for name in held[places] - found.unused}
    unused = {Omission(Why.NEVER_USED, name) for names in held.values() for name in names - used}
    left_out = frozenset(unused).union(*(each.left_out for each in everyone))
    found = Powers(tuple(each.character.id for each in everyone), reports, left_out)
    return found, portion(progress, _SLOWER * len(pairs) / whole, 1)


def _simulated(campaign: Campaign, pair: Sequence[Loadout], fights: int, progress: Progress) -> "Report":
    # This loads the rules of every kind of fight, which an exact table should not wait for.
    from garou_desk.lab.groups import one_on_one

    return one_on_one(campaign, pair, None, fights, progress)
