"""“Bring the players' characters within 45 to 55% of each other.”

First each moves along her own ladder until nobody is stronger on the whole. What is left is the matchups, where one
card happens to beat another. Those are worn down by single steps, which a linear guess proposes and exact fights judge.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from garou_desk.campaign.state import Campaign
from garou_desk.lab import cast
from garou_desk.lab.games import Floats
from garou_desk.lab.tuning.arena import Arena, Terms, check_duellists
from garou_desk.lab.tuning.search import Ladder, Setting, turned
from garou_desk.lab.tuning.subjects import Locks, Shift, Tuning, changed, fighting
from garou_desk.lab.work import Progress, TooLarge, no_progress
from garou_desk.rules.errors import Refusal
from garou_desk.rules.frozen import frozen

MOST_LEVELLED = 40
_SCALINGS, _ROUNDS = 6, 30
# How many rounds in a row may gain nothing.
_PATIENCE = 3
# A score nearer than this to 0 or 1 says no more of how far apart two are.
_DECIDED = 1e-4
# It aims this far inside the band, or the last pair would only ever approach it.
_INSIDE = 0.004
# A step must take this share off what is wrong to be worth a change to her card.
_LEAST_GAIN = 0.003
# How far a number may stray from its proportion: so many points, or for a large one this share.
_STRAY, _STRAY_SHARE = 2, 0.25


@frozen
class _Economy:
    """``rung`` is a first guess at what a rung adds to her log odds. ``pairs`` may be solved, for up to 20 people."""

    rung: float
    pairs: int


_DUELS, _BEAD_FIGHTS = _Economy(0.25, 9000), _Economy(1.5, 200)
# Cards with zeros of their own make duels that can stall, and those are slow in small batches.
_STALLING_DUELS = _Economy(0.25, 7000)


@frozen
class Band:
    """Scores from ``low`` to 1 - ``low``: in every pair, or else in each one's average."""

    low: float = 0.45
    every_pair: bool = True

    def figures(self, table: Floats) -> Floats:
        """Those that must be inside it."""
        return table[np.triu_indices(len(table), 1)] if self.every_pair else cast.averages(table)

    def outside(self, table: Floats) -> int:
        return int((np.abs(self.figures(table) - 0.5) > 0.5 - self.low + 1e-9).sum())

    def faults(self, tables: Floats) -> Floats:
        """How far each one is from fitting it, in a table or a stack of them. Her average counts either way."""
        allowed, count = max(0, 0.5 - self.low - _INSIDE), tables.shape[-1]
        averages = (tables.sum(axis=-1) - 0.5) / (count - 1)
        found: Floats = count * np.maximum(0, np.abs(averages - 0.5) - allowed) ** 2
        if self.every_pair:
            found += (np.maximum(0, np.abs(tables - 0.5) - allowed) ** 2).sum(axis=-1)
        return found

    def fault(self, table: Floats) -> float:
        return float(self.faults(table).sum())


def level(
    campaign: Campaign,
    everyone: Sequence[str],
    band: Band,
    terms: Terms,
    locks: Mapping[str, Locks] | None = None,
    progress: Progress = no_progress,
) -> Tuning:
    """Change them until their scores against each other are in the band. The figure is the one furthest from even."""
    if len(everyone) < 2:
        raise Refusal("Choose at least two characters to bring level.")
    if len(everyone) > MOST_LEVELLED:
        raise TooLarge(f"The Lab levels up to {MOST_LEVELLED} characters at once, and these are {len(everyone):,}.")
    check_duellists(campaign, everyone, terms)
    field = _Field(campaign, everyone, band, terms, locks or {}, progress)
    before = field.table
    field.scale()
    field.refine()
    after, changes = field.table, map(changed, field.subjects, field.settings)
    averages = zip(everyone, cast.averages(before).tolist(), cast.averages(after).tolist(), strict=True)
    return Tuning(
        records=tuple(pair for pairs in changes for pair in pairs),
        figure=Shift(*(0.5 + float(np.abs(band.figures(table) - 0.5).max()) for table in (before, after))),
        reached=not band.outside(after),
        details={who: Shift(old, new) for who, old, new in averages},
        left_out=field.arena.left_out,
        outside=(band.outside(before), band.outside(after)),
        widest=tuple(everyone[int(place)] for place in np.unravel_index(after.argmax(), after.shape)),
    )


class _Field:
    """Everyone's best setting so far, and the table of their scores. Each is known by her place."""

    def __init__(
        self,
        campaign: Campaign,
        everyone: Sequence[str],
        band: Band,
        terms: Terms,
        locks: Mapping[str, Locks],
        progress: Progress,
    ) -> None:
        self._band, self.arena, self._progress = band, Arena(campaign, terms), progress
        self._entered: dict[tuple[int, Setting], int] = {}
        self.subjects = [fighting(campaign, who, terms.beads, locks.get(who, ())) for who in everyone]
        self.settings = [subject.start for subject in self.subjects]
        duels = _STALLING_DUELS if any(0 in each for each in self.settings) else _DUELS
        self._economy = _BEAD_FIGHTS if terms.beads else duels
        self._budget = self._economy.pairs * max(1, len(everyone) / 20) ** 2
        self.table = self._table(self.settings)

    def scale(self) -> None:
        """Move the strong down their ladders and the weak up, towards the middle one or those who are locked."""
        ladders = [Ladder(list(subject.dials.values())) for subject in self.subjects]
        locked = [place for place, subject in enumerate(self.subjects) if not subject.dials]
        bottoms, tops = [ladder.bottom for ladder in ladders], [ladder.top for ladder in ladders]
        rungs, slopes = np.zeros(len(ladders)), np.full(len(ladders), self._economy.rung)
        leads = _leads(self.table, locked)
        for _ in range(_SCALINGS):
            moves = np.clip(rungs - np.round(leads / slopes), bottoms, tops) - rungs
            if not self._band.outside(self.table) or not moves.any():
                return
            rungs += moves
            settings = [ladder.rung(int(rung)) for ladder, rung in zip(ladders, rungs, strict=True)]
            table = self._table(settings)
            self._keep_if_better(settings, table)
            earlier, leads = leads, _leads(table, locked)
            seen = np.divide(leads - earlier, moves, out=slopes.copy(), where=moves != 0)
            slopes = np.clip(seen, slopes / 2, slopes * 2)

    def refine(self) -> None:
        """Take single steps while they help, and the budget lasts."""
        centres, idle = list(self.settings), 0
        slopes: dict[int, Floats] = {}
        # What each has tried from where she now is.
        tried: set[tuple[int, Setting, Setting]] = set()
        others = len(self.subjects) - 1
        for _ in range(_ROUNDS):
            if not self._band.outside(self.table) or self.arena.solved >= self._budget or idle == _PATIENCE:
                return
            # Half of what is left may go on slopes, for those who fit worst.
            spare, wanted = (self._budget - self.arena.solved) / 2, []
            for place in np.argsort(-self._band.faults(self.table), kind="stable").tolist():
                cost = others * len(self.settings[place])
                if (idle or place not in slopes) and 0 < cost <= spare:
                    wanted.append(place)
                    spare -= cost
            slopes |= self._slopes(wanted)
            # A small field can afford to try more.
            most = max(2, 40 // others)
            steps = [
                (place, setting)
                for place in slopes
                for setting in self._proposals(place, slopes[place], centres[place], tried)[:most]
            ]
            tried.update((place, self.settings[place], setting) for place, setting in steps)
            idle = 0 if self._take_best(steps) else idle + 1

    def _slopes(self, places: Sequence[int]) -> dict[int, Floats]:
        """What one more on each of her dials adds to her score against each other."""
        steps, signs = [], []
        for place in places:
            setting = self.settings[place]
            for index, dial in enumerate(self.subjects[place].dials.values()):
                by = 1 if setting[index] < dial.high else -1
                steps.append((place, turned(setting, index, by)))
                signs.append(by)
        gains, owners = self._gains(steps) * np.array(signs)[:, None], np.array([place for place, _ in steps])
        return {place: gains[owners == place] for place in places}

    def _proposals(
        self, place: int, slopes: Floats, centre: Setting, tried: set[tuple[int, Setting, Setting]]
    ) -> list[Setting]:
        """Steps of one dial, or of one up and another down, that her slopes say would help. The best come first."""
        now = np.array(self.settings[place])
        single = np.eye(len(now), dtype=int)
        moves = np.concatenate([single, -single, (single[:, None] - single).reshape(-1, len(now))])
        dials = self.subjects[place].dials.values()
        stray = np.maximum(_STRAY, _STRAY_SHARE * np.array(centre))
        # No cell becomes a 0 or stops being one just to suit a matchup.
        lows = [max(dial.low, min(1, middle)) for dial, middle in zip(dials, centre, strict=True)]
        highs = [dial.high if middle else 0 for dial, middle in zip(dials, centre, strict=True)]
        after = now + moves
        moves = moves[((after >= lows) & (after <= highs) & (np.abs(after - centre) <= stray)).all(axis=1)]
        faults = self._band.faults(_with_gains(self.table, place, moves @ slopes)).sum(axis=1)
        helpful = (faults < self._band.fault(self.table) * (1 - _LEAST_GAIN)).sum()
        found = (tuple(each) for each in (now + moves[np.argsort(faults, kind="stable")[:helpful]]).tolist())
        return [each for each in found if (place, self.settings[place], each) not in tried]

    def _take_best(self, steps: Sequence[tuple[int, Setting]]) -> bool:
        """Measure these, and take those that help together, one for each person. Return whether any did."""
        left = [(*step, gain) for step, gain in zip(steps, self._gains(steps), strict=True)]
        guess, taken = self.table, []
        while left:
            tables = np.concatenate([_with_gains(guess, place, gain[None]) for place, _, gain in left])
            faults = self._band.faults(tables).sum(axis=1)
            if faults[best := int(faults.argmin())] >= self._band.fault(guess) * (1 - _LEAST_GAIN):
                break
            place, setting, _ = left[best]
            taken.append((place, setting))
            guess, left = tables[best], [step for step in left if step[0] != place]
        # Steps that each help may not add up. The first alone is certain to.
        while taken:
            settings = [dict(taken).get(place, setting) for place, setting in enumerate(self.settings)]
            if self._keep_if_better(settings, self._table(settings)):
                return True
            taken = taken[: len(taken) // 2]
        return False

    def _keep_if_better(self, settings: list[Setting], table: Floats) -> bool:
        if better := self._band.fault(table) < self._band.fault(self.table):
            self.settings, self.table = settings, table
        return better

    def _gains(self, steps: Sequence[tuple[int, Setting]]) -> Floats:
        """For each step, how it changes her score against each of the others as they are."""
        now = [self._enter(*each) for each in enumerate(self.settings)]
        pairs = []
        for place, setting in steps:
            her = self._enter(place, setting)
            pairs += [(her, her if other == place else him) for other, him in enumerate(now)]
        gains: Floats = np.reshape(self._scores(pairs), (-1, len(now))) - self.table[[place for place, _ in steps]]
        return gains

    def _table(self, settings: Sequence[Setting]) -> Floats:
        scores = np.array(self._scores(list(combinations([self._enter(*each) for each in enumerate(settings)], 2))))
        table, (first, second) = np.full((len(settings),) * 2, 0.5), np.triu_indices(len(settings), 1)
        table[first, second], table[second, first] = scores, 1 - scores
        return table

    def _enter(self, place: int, setting: Setting) -> int:
        if (place, setting) not in self._entered:
            self._entered[place, setting] = self.arena.enter(self.subjects[place].at(setting))
        return self._entered[place, setting]

    def _scores(self, pairs: Sequence[tuple[int, int]]) -> list[float]:
        done = self.arena.solved
        return self.arena.scores(
            pairs, lambda share: self._progress(min(1, (done + share * len(pairs)) / self._budget))
        )


def _leads(table: Floats, locked: Sequence[int]) -> Floats:
    """How far each is ahead of the middle, in log odds."""
    bounded = np.clip(table, _DECIDED, 1 - _DECIDED)
    strengths = np.log(bounded / (1 - bounded)).mean(axis=1)
    leads: Floats = strengths - np.median(strengths[locked] if locked else strengths)
    return leads


def _with_gains(table: Floats, place: int, gains: Floats) -> Floats:
    """A copy of the table for each row of gains to her scores."""
    tables = np.repeat(table[None], len(gains), axis=0)
    tables[:, place, :] += gains
    tables[:, :, place] -= gains
    return tables
