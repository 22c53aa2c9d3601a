"""Group fights, played out through the real rules from a seed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import partial
from math import sqrt
from random import Random

from attrs import evolve

from garou_desk.campaign.state import Campaign
from garou_desk.lab import cast
from garou_desk.lab.bead_fights import BeadFight
from garou_desk.lab.beads import Style
from garou_desk.lab.books import Member, Result, Sides
from garou_desk.lab.card_fights import CardFight
from garou_desk.lab.cast import Kit, Setup
from garou_desk.lab.chains import End, Length, Prospects
from garou_desk.lab.kits import Loadout, Omission, Why
from garou_desk.lab.work import LARGEST_SIDE, LONGEST_FIGHT, Progress, TooLarge, no_progress
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.errors import Refusal
from garou_desk.rules.frozen import frozen
from garou_desk.rules.traits import Form, Temperament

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
    """``kit`` is for a duel. For a bead fight, ``frenzy`` is whether a first injury calls for a test, and ``gifts``
    whether anyone has the cards that must be used.
    """

    rules: Rules
    teams: tuple[Team, Team]
    kit: Kit = Kit.NONE
    frenzy: bool = True
    fights: int = 1000
    seed: int = 1
    gifts: bool = False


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
    """``losses`` is how often each side has someone down or dead. ``unused`` is the cards that nobody ever chose."""

    ends: Mapping[End, Estimate]
    losses: tuple[Estimate, ...]
    length: Length
    left_out: frozenset[Omission]
    unused: frozenset[str]
    skipped: tuple[tuple[str, str], ...] = ()

    @property
    def rounds(self) -> int:
        """The median."""
        return LONGEST_FIGHT if self.length.likely is None else self.length.likely

    @property
    def score(self) -> Estimate:
        """The first side's, where a draw counts half. With draws, the margin errs on the wide side."""
        wins, losses = self.ends[End.WIN], self.ends[End.LOSS]
        return Estimate((wins.fights + wins.count - losses.count) // 2, wins.fights)

    @property
    def prospects(self) -> Prospects:
        return Prospects({end: each.share for end, each in self.ends.items()}, self.length)

    @property
    def omissions(self) -> frozenset[Omission]:
        return self.left_out | {Omission(Why.NEVER_USED, name) for name in self.unused}

    def turned(self) -> "Report":
        """As the second side sees it."""
        ends = {**self.ends, End.WIN: self.ends[End.LOSS], End.LOSS: self.ends[End.WIN]}
        return evolve(self, ends=ends, losses=self.losses[::-1])


def simulate(campaign: Campaign, plan: Plan, progress: Progress = no_progress) -> Report:
    """Play the plan's fights, and count how they end. The same seed gives the same report."""
    named, skipped = _sides_and_skipped(campaign, plan)
    sides = [
        [
            Member(_loadout(campaign, who, team, plan).under_id(key), team.temperament, team.aim is Aim.WEAKEST)
            for key, who in side.items()
        ]
        for side, team in zip(named, plan.teams, strict=True)
    ]
    fight = fight_of(campaign, sides, plan.rules, frenzies=plan.frenzy)
    return evolve(report(fight, play(fight, range(plan.fights), plan.seed, progress)), skipped=skipped)


def fight_of(
    campaign: Campaign, sides: Sides, rules: Rules, style: Style = Style.NORMAL, frenzies: bool = True
) -> BeadFight | CardFight:
    """``style`` and ``frenzies`` are for a bead fight."""
    if rules is Rules.BEADS:
        return BeadFight(campaign, sides, style, frenzies)
    return CardFight(campaign, sides, as_mob=rules is Rules.MOB)


def one_on_one(
    campaign: Campaign,
    pair: Sequence[Loadout],
    style: Style | None,
    fights: int,
    progress: Progress = no_progress,
    seed: int = 1,
) -> Report:
    """In place of exact odds: a duel or, with a ``style``, a bead fight in which no injury calls for a frenzy test."""
    sides = [[Member(each.under_id(f"{side}.0"))] for side, each in enumerate(pair)]
    fight = fight_of(campaign, sides, Rules.BEADS if style else Rules.DUEL, style or Style.NORMAL, frenzies=False)
    return report(fight, play(fight, range(fights), seed, progress))


def play(fight: BeadFight | CardFight, numbers: range, seed: int, progress: Progress) -> list[Result]:
    """Each fight has its own chance, from its number, so a simulation can be taken further later."""
    return [
        fight.play(Random(seed << 32 | number), partial(progress, done / len(numbers)))
        for done, number in enumerate(numbers)
    ]


def report(fight: BeadFight | CardFight, results: Sequence[Result]) -> Report:
    books, fights = fight.books, len(results)
    sides = [{member.id for member in side} for side in books.sides]
    ends = [End.of(*(not side.isdisjoint(each.standing) for side in sides)) or End.NEVER for each in results]
    counts = Counter(ends)
    lengths = sorted(each.rounds for each, end in zip(results, ends, strict=True) if end is not End.NEVER)
    marks = (int(share * (fights - 1)) for share in (0.1, 0.5, 0.9))
    loadouts = [member.loadout for member in books.members.values()]
    return Report(
        {end: Estimate(counts[end], fights) for end in End},
        tuple(Estimate(sum(not side.isdisjoint(each.fallen) for each in results), fights) for side in sides),
        Length(*(lengths[mark] if mark < len(lengths) else None for mark in marks)),
        frozenset().union(*(each.left_out for each in loadouts)),
        frozenset(card.name for each in loadouts for card in each.in_hand if card.id not in books.used),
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


def _loadout(campaign: Campaign, who: str, team: Team, plan: Plan) -> Loadout:
    if plan.rules is Rules.BEADS:
        return cast.bead_loadout(campaign, who, team.form, plan.gifts)
    if plan.rules is Rules.DUEL:
        return cast.loadout(campaign, who, Setup(team.form, plan.kit))
    # A mob uses no power or item cards (M3), so it is the rules that leave them out, and not the Lab.
    return evolve(cast.loadout(campaign, who, Setup(team.form)), left_out=frozenset())
