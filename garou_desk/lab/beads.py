"""Exact odds under the bead rules. Every step of a fight is a round of the real rules.

Both attack each round with their whole Pull. Nobody spends Will, changes form, or frenzies on the way.
"""

from enum import StrEnum
from itertools import product

import numpy as np
from attrs import evolve

from garou_desk.campaign.records import Settings
from garou_desk.lab.chains import Chain, End, Prospects
from garou_desk.lab.work import MOST_BEAD_ROUNDS, MOST_BEAD_STATES, Progress, TooLarge, no_progress, portion
from garou_desk.rules.beads import pulls
from garou_desk.rules.beads.bag import Pull
from garou_desk.rules.beads.declarations import Action, Declaration, Scene
from garou_desk.rules.beads.fighter import Fighter, Fighters
from garou_desk.rules.beads.round import resolve
from garou_desk.rules.beads.tables import Moon
from garou_desk.rules.frozen import frozen
from garou_desk.rules.traits import Kind

Pair = tuple[Fighter, Fighter]
_IDS = ("first", "second")


class Style(StrEnum):
    NORMAL = "Normal fight"
    SLOW = "Slow combat"
    KLAIVE = "Klaive duel"
    FULL_KLAIVE = "Klaive duel, full Pulls"

    @property
    def is_klaive(self) -> bool:
        return self in (Style.KLAIVE, Style.FULL_KLAIVE)

    def is_slow(self, fighter: Fighter, everyone: Fighters) -> bool:
        """Whether she Pulls her Slow rating. Once either is in frenzy, a klaive duel is a normal fight (V5)."""
        if self is Style.KLAIVE:
            return not any(each.frenzied for each in everyone.values())
        return self is Style.SLOW and not fighter.frenzied


@frozen
class Bout:
    style: Style
    settings: Settings

    def scene(self, pair: Pair, drawn: tuple[int | None, ...] = (None, None)) -> Scene:
        """A round in which each attacks the other. The two need different ids."""
        everyone = {fighter.id: fighter for fighter in pair}
        declared = {
            me.id: Declaration(action=Action.ATTACK, target=foe.id, slow=self.style.is_slow(me, everyone), drawn=count)
            for me, foe, count in zip(pair, pair[::-1], drawn, strict=True)
        }
        return Scene(fighters=everyone, declared=declared, house=self.settings.house, klaive=self.style.is_klaive)

    def pulls(self, pair: Pair) -> list[Pull]:
        scene = self.scene(_with_own_ids(pair))
        return [pull for who in _IDS if (pull := scene.pull(who))]

    def prospects(self, pair: Pair, progress: Progress = no_progress) -> Prospects:
        """The exact chance of each end of this pair's fight, and its length."""
        chain = self._chain(_with_own_ids(pair), portion(progress, 0, 0.9))
        return Prospects(chain.ends(portion(progress, 0.9, 0.95)), chain.length(portion(progress, 0.95, 1)))

    def _chain(self, start: Pair, progress: Progress) -> Chain:
        most = self._most_states(start)
        pairs, numbers = [start], {start: len(End)}
        sources, targets, chances = [], [], []
        # The list grows as new states are met.
        for done, pair in enumerate(pairs):
            draws = [[(n, float(odds)) for n, odds in enumerate(pull.odds) if odds] for pull in self.pulls(pair)]
            for (hers, her_chance), (his, his_chance) in product(*draws):
                progress(min(1, done / most))
                her, him = resolve(self.scene(pair, (hers, his))).after.values()
                end = End.of(her.alive, him.alive)
                if end is None and (her, him) not in numbers:
                    numbers[her, him] = len(End) + len(pairs)
                    pairs.append((her, him))
                sources.append(len(End) + done)
                targets.append(numbers[her, him] if end is None else end.value)
                chances.append(her_chance * his_chance)
        return Chain(np.array(sources), np.array(targets), np.array(chances), len(End))

    def _most_states(self, pair: Pair) -> int:
        """Free levels go before wounds, and one foe deals one kind of wound, so each has one track of states."""
        hers, his = (fighter.boxes + fighter.free_levels for fighter in pair)
        her_draws, his_draws = (
            min(pull.size, pull.bag.fire, pull.bag.size - pull.bag.fire) + 1 for pull in self.pulls(pair)
        )
        states, rounds = hers * his, hers * his * her_draws * his_draws
        if states > MOST_BEAD_STATES or rounds > MOST_BEAD_ROUNDS:
            raise TooLarge(
                f"The Lab solves bead fights of up to {MOST_BEAD_STATES:,} pairs of wound totals and "
                f"{MOST_BEAD_ROUNDS:,} different rounds. This one has {states:,} and {rounds:,}. "
                "Simulate it under Groups."
            )
        return states


def frenzy_chances(fighter: Fighter, settings: Settings) -> dict[Moon, float]:
    """The chance that one test sends her into frenzy (Z1). Only a Garou tests."""
    moons = Moon if fighter.kind is Kind.GAROU else ()
    return {moon: float(pulls.frenzy(fighter, moon, settings.tables, settings.house).chance) for moon in moons}


def _with_own_ids(pair: Pair) -> Pair:
    """Under different ids, so that she may fight her own double."""
    return evolve(pair[0], id=_IDS[0]), evolve(pair[1], id=_IDS[1])
