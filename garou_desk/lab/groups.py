"""Group fights, played out through the real rules from a seed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import cycle, islice
from math import sqrt
from random import Random
from statistics import median_low
from typing import TypeVar

from attrs import evolve, frozen

from garou_desk.campaign.records import Settings
from garou_desk.campaign.state import Campaign
from garou_desk.lab import cast, tactics
from garou_desk.lab.beads import frenzied
from garou_desk.lab.cast import Kit, Setup
from garou_desk.lab.chains import End
from garou_desk.lab.work import LARGEST_SIDE, LONGEST_FIGHT, Progress, TooLarge, no_progress
from garou_desk.rules.beads import fighter as beads
from garou_desk.rules.beads import frenzy, pulls
from garou_desk.rules.beads.bag import Pull
from garou_desk.rules.beads.declarations import Action, Declaration, Scene
from garou_desk.rules.beads.round import resolve
from garou_desk.rules.cards import duel, mob
from garou_desk.rules.cards import fighter as cards
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.errors import Refusal
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Form, Temperament

F = TypeVar("F", cards.Fighter, beads.Fighter)
# The ids of each side.
Sides = tuple[tuple[str, ...], ...]
_Z_95 = 1.96


class Rules(StrEnum):
    MOB = "Mob"
    DUEL = "Duel"
    BEADS = "Bead fight"


class Aim(StrEnum):
    SPREAD = "Spread evenly"
    WEAKEST = "All on the weakest"


@frozen
class Team:
    """A character may be among ``members`` several times. ``temperament`` is for the card rules."""

    members: tuple[str, ...] = ()
    form: str = Form.HOMID
    aim: Aim = Aim.SPREAD
    temperament: Temperament = Temperament.BEST


@frozen
class Plan:
    """``kit`` is for a duel, and ``frenzy`` (whether a first injury calls for a test) for a bead fight."""

    rules: Rules
    teams: tuple[Team, Team]
    kit: Kit = Kit.NONE
    frenzy: bool = True
    fights: int = 1000
    seed: int = 1


@frozen
class Estimate:
    count: int
    fights: int

    @property
    def share(self) -> float:
        return self.count / self.fights

    @property
    def margin(self) -> float:
        """To the far end of Wilson's 95% interval, which stays honest when the share is near 0 or 1."""
        pad = _Z_95**2 / self.fights
        half = sqrt(pad * self.share * (1 - self.share) + pad**2 / 4)
        return (half + pad * abs(0.5 - self.share)) / (1 + pad)


@frozen
class Report:
    """``losses`` is how often each side has someone down or dead. ``rounds`` is the median."""

    ends: Mapping[End, Estimate]
    losses: tuple[Estimate, ...]
    rounds: int
    skipped: tuple[tuple[str, str], ...]


def simulate(campaign: Campaign, plan: Plan, progress: Progress = no_progress) -> Report:
    """Play the plan's fights, and count how they end. The same seed gives the same report."""
    sides, skipped = _sides_and_skipped(campaign, plan)
    ids = tuple(tuple(side) for side in sides)
    everyone = {key: (who, team) for side, team in zip(sides, plan.teams, strict=True) for key, who in side.items()}
    chance, ends, losses, lengths = Random(plan.seed), Counter[End](), [0, 0], []
    play: _BeadFight | _CardFight
    if plan.rules is Rules.BEADS:
        armed = {key: evolve(cast.armed(campaign, who, team.form), id=key) for key, (who, team) in everyone.items()}
        play = _BeadFight(armed, ids, plan, campaign.settings, chance)
    else:
        fighters = {key: _card_fighter(campaign, who, team, plan, key) for key, (who, team) in everyone.items()}
        play = _CardFight(fighters, ids, plan, campaign.settings, chance)
    for done in range(plan.fights):
        end, rounds, fallen = End.NEVER, 0, set[str]()
        for standing, now_fallen in islice(play.rounds(), LONGEST_FIGHT):
            progress(done / plan.fights)
            rounds, fallen = rounds + 1, now_fallen
            if decided := End.of(*(not standing.isdisjoint(side) for side in ids)):
                end = decided
                break
        ends[end] += 1
        lengths.append(rounds)
        losses = [count if fallen.isdisjoint(side) else count + 1 for count, side in zip(losses, ids, strict=True)]
    return Report(
        {end: Estimate(ends[end], plan.fights) for end in End},
        tuple(Estimate(count, plan.fights) for count in losses),
        median_low(lengths),
        skipped,
    )


def _attribute(plan: Plan) -> Attribute:
    return Attribute.MOB if plan.rules is Rules.MOB else Attribute.PHYSICAL


def _sides_and_skipped(campaign: Campaign, plan: Plan) -> tuple[list[dict[str, str]], tuple[tuple[str, str], ...]]:
    """Each side's characters under ids of their own, and those who lack the card."""
    sides, skipped, needed = [], dict[str, tuple[str, str]](), _attribute(plan)
    for number, team in enumerate(plan.teams):
        if len(team.members) > LARGEST_SIDE:
            raise TooLarge(f"The Lab simulates up to {LARGEST_SIDE} a side, and one side has {len(team.members)}.")
        tested = () if plan.rules is Rules.BEADS else team.members
        lacking = [who for who in tested if needed not in campaign.characters[who].grids]
        skipped |= {who: (campaign.name(who), f"no {needed} card") for who in lacking}
        sides.append({f"{number}.{place}": who for place, who in enumerate(team.members) if who not in lacking})
    if not all(sides):
        raise Refusal(f"Each side needs someone with a {needed} card." if skipped else "Add someone to each side.")
    return sides, tuple(skipped.values())


def _card_fighter(campaign: Campaign, who: str, team: Team, plan: Plan, key: str) -> cards.Fighter:
    return evolve(cast.fighter(campaign, who, Setup(team.form, plan.kit), _attribute(plan)), id=key)


def _targets(standing: Sequence[Sequence[F]], teams: Sequence[Team], left: Mapping[str, int]) -> dict[str, str]:
    targets: dict[str, str] = {}
    for ours, theirs, team in zip(standing, standing[::-1], teams, strict=True):
        foes = [foe.id for foe in theirs]
        marks = [min(foes, key=left.__getitem__)] if team.aim is Aim.WEAKEST else foes
        targets.update(zip((each.id for each in ours), cycle(marks)))
    return targets


@frozen
class _CardFight:
    start: cards.Fighters
    sides: Sides
    plan: Plan
    settings: Settings
    chance: Random

    def rounds(self) -> Iterator[tuple[set[str], set[str]]]:
        """After each round, who is still in the fight and who has fallen."""
        now = self.start
        while True:
            standing = [[now[who] for who in side if now[who].able] for side in self.sides]
            targets = _targets(standing, self.plan.teams, {who: each.points for who, each in now.items()})
            now = (self._mob if self.plan.rules is Rules.MOB else self._duel)(now, standing, targets)
            yield {who for who, each in now.items() if each.able}, {who for who, each in now.items() if not each.points}

    def _mob(self, now: cards.Fighters, standing: list[list[cards.Fighter]], targets: dict[str, str]) -> cards.Fighters:
        sides = [
            mob.Side(side, ours[0].id, tactics.mob(ours, theirs, team.temperament, self.chance))
            for side, ours, theirs, team in zip(self.sides, standing, standing[::-1], self.plan.teams, strict=True)
        ]
        played = mob.resolve(now, sides, mob.Orders(targets), self.settings.house)
        return played.after if played else now

    def _duel(
        self, now: cards.Fighters, standing: list[list[cards.Fighter]], targets: dict[str, str]
    ) -> cards.Fighters:
        declared = {}
        for side, team in zip(standing, self.plan.teams, strict=True):
            for me in side:
                move = tactics.duel(me, now[targets[me.id]], team.temperament, self.chance)
                declared[me.id] = duel.Declaration(move, () if move is Move.RT else (targets[me.id],))
        return duel.resolve(now, declared, self.settings.house).after


@frozen
class _BeadFight:
    start: beads.Fighters
    sides: Sides
    plan: Plan
    settings: Settings
    chance: Random

    def rounds(self) -> Iterator[tuple[set[str], set[str]]]:
        """After each round, who is alive and who is dead."""
        now, injured = dict(self.start), set[str]()
        tables, house = self.settings.tables, self.settings.house
        while True:
            standing = [[now[who] for who in side if now[who].alive] for side in self.sides]
            left = {who: each.boxes - each.wounds + each.free_levels for who, each in now.items()}
            declared = {}
            for who, target in _targets(standing, self.plan.teams, left).items():
                drawn = self._draw(pulls.attack(now[who], now, slow=False))
                declared[who] = Declaration(action=Action.ATTACK, target=target, drawn=drawn)
            played = resolve(Scene(fighters=now, declared=declared, house=house))
            before, now = now, dict(played.after)
            for who in played.injured if self.plan.frenzy else ():
                if frenzy.prompts_test(before[who], now[who], True, who in injured):
                    test = pulls.frenzy(now[who], self.settings.moon, tables, house)
                    now[who] = frenzied(now[who]) if test.passes(self._draw(test)) else now[who]
            injured.update(played.injured)
            alive = {who for who, each in now.items() if each.alive}
            yield alive, now.keys() - alive

    def _draw(self, pull: Pull) -> int:
        return pull.bag.draw(pull.size, self.chance.sample).count(pull.success)
