"""The numbers that tuning may change on a character or a card, and what comes of it."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Generic, TypeVar

from attrs import evolve

from garou_desk.campaign.records import Card, Character
from garou_desk.campaign.state import Campaign
from garou_desk.lab.duel import ATTACKS
from garou_desk.lab.kits import Omission
from garou_desk.lab.tuning.search import Dial, Setting
from garou_desk.lab.work import MOST_HEALTH
from garou_desk.rules.cards.design import Cell
from garou_desk.rules.cards.grid import CELLS, FIXED_ZEROS, Attribute, Bonus, Cells
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_RATING, MAX_SCORE

R = TypeVar("R", Character, Card)
# Nobody retreats in the Lab's fights, so these are all the cells that bear on one.
BLOWS = tuple((you, they) for you, they in CELLS if you in ATTACKS and they in ATTACKS)
NO_BONUS = Bonus.by_column({})
# A 0 stays so until the other cells have about doubled.
ZERO_PACE = 0.4
# A point of Toughness changes a bead fight far more than a point of Rage.
_RAGE_PACE, _TOUGHNESS_PACE = 5, 1


class Figure(StrEnum):
    HEALTH = "Health"
    RAGE = "Rage"
    TOUGHNESS = "Toughness"
    FOES = "Number of foes"


Part = Cell | Figure
Locks = Collection[Part]


@frozen
class Subject(Generic[R]):
    """A record, and a dial for each part of it that bears on the goal. A locked part has none."""

    record: R
    dials: Mapping[Part, Dial]

    @property
    def start(self) -> Setting:
        return tuple(dial.start for dial in self.dials.values())

    def numbers(self, setting: Setting) -> dict[Part, int]:
        return dict(zip(self.dials, setting, strict=True))

    def at(self, setting: Setting) -> R:
        """The record with its dials set so."""
        numbers = {part: number for part, number in self.numbers(setting).items() if number != self.dials[part].start}
        scores = {part: number for part, number in numbers.items() if not isinstance(part, Figure)}
        record = self.record
        if isinstance(record, Character):
            grids = record.grids
            if scores:
                grids = {**grids, Attribute.PHYSICAL: grids[Attribute.PHYSICAL].with_scores(scores)}
            return evolve(
                record,
                grids=grids,
                health=record.health.resized(numbers.get(Figure.HEALTH, record.health.points)),
                rage=numbers.get(Figure.RAGE, record.rage),
                toughness=numbers.get(Figure.TOUGHNESS, record.toughness),
            )
        if record.grid:
            return evolve(record, grid=record.grid.with_scores(scores))
        return evolve(record, bonus=(record.bonus or NO_BONUS).with_scores(scores)) if scores else record


@frozen
class Shift:
    """A figure before tuning, and after."""

    before: float
    after: float


@frozen(kw_only=True)
class Tuning:
    """``records`` are the changed ones, each before and after. ``figure`` is the one that the goal names.

    ``details`` is by character: a boss's score against each, or each one's average. A simulation has a ``margin``.
    """

    records: tuple[tuple[Character | Card, Character | Card], ...]
    figure: Shift
    reached: bool
    details: Mapping[str, Shift] = {}
    margin: float = 0
    left_out: frozenset[Omission] = frozenset()
    # How many of the boss there are, before and after.
    foes: tuple[int, int] = (1, 1)
    # Of levelling: how many pairs, or averages, are outside the band before and after; and the widest pair, the
    # stronger first.
    outside: tuple[int, int] = (0, 0)
    widest: tuple[str, ...] = ()

    @property
    def changes_anything(self) -> bool:
        return bool(self.records) or self.foes[0] != self.foes[1]


def changed(subject: Subject[R], setting: Setting) -> tuple[tuple[R, R], ...]:
    """The record before and after, or nothing if it is the same."""
    after = subject.at(setting)
    return () if after == subject.record else ((subject.record, after),)


def score_dials(cells: Cells, among: Collection[Cell], locks: Locks) -> dict[Part, Dial]:
    """The fixed zeros stay, even on an extraordinary card that could have other numbers there."""
    scores = {cell: cells.score(*cell) for cell in among if cell not in locks}
    return {
        cell: Dial(score, min(0, score), MAX_SCORE, max(ZERO_PACE, score))
        for cell, score in scores.items()
        if score or cell not in FIXED_ZEROS
    }


def fighting(campaign: Campaign, who: str, beads: bool, locks: Locks) -> Subject[Character]:
    """Her Physical card and health or, under the bead rules, her Rage and Toughness."""
    character = campaign.characters[who]
    dials: dict[Part, Dial]
    if beads:
        dials = {
            Figure.RAGE: Dial(character.rage, min(1, character.rage), MAX_RATING, _RAGE_PACE),
            Figure.TOUGHNESS: Dial(character.toughness, 0, MAX_RATING, _TOUGHNESS_PACE),
        }
    else:
        points = character.health.points
        # With no more health than she has lost in play, tuning would kill her.
        least = min(points, campaign.status(who).damage + 1)
        card = character.grids.get(Attribute.PHYSICAL)
        dials = score_dials(card, BLOWS, locks) if card else {}
        dials[Figure.HEALTH] = Dial(points, least, max(points, MOST_HEALTH), points)
    return Subject(character, {part: dial for part, dial in dials.items() if part not in locks})


def numbers_of(record: Character | Card) -> dict[Part, int]:
    """Every number of it that some goal may change."""
    cells = cells_of(record)
    found: dict[Part, int] = {cell: cells.score(*cell) for cell in CELLS} if cells else {}
    if isinstance(record, Character):
        found |= {Figure.HEALTH: record.health.points, Figure.RAGE: record.rage, Figure.TOUGHNESS: record.toughness}
    return found


def differences(before: Character | Card, after: Character | Card) -> dict[Part, tuple[int, int]]:
    old, new = numbers_of(before), numbers_of(after)
    return {part: (old[part], new[part]) for part in old if old[part] != new[part]}


def cells_of(record: Character | Card) -> Cells | None:
    """The grid of it that tuning changes."""
    if isinstance(record, Character):
        return record.grids.get(Attribute.PHYSICAL)
    return record.grid or record.bonus or NO_BONUS


def part_name(part: Part) -> str:
    return part.value if isinstance(part, Figure) else f"{part[0]} against {part[1]}"
