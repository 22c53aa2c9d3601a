"""“This lock should open one time in three for her”, and “This item should be worth 4 health”."""

from collections.abc import Sequence

from attrs import evolve

from garou_desk.campaign.records import Card, CardKind
from garou_desk.campaign.state import Campaign
from garou_desk.lab import cast, challenges, duel, worth
from garou_desk.lab.cast import BARE, Setup
from garou_desk.lab.duel import ATTACKS, HUMAN
from garou_desk.lab.tuning.search import Dial, Effort, Setting, search
from garou_desk.lab.tuning.subjects import (
    BLOWS,
    NO_BONUS,
    ZERO_PACE,
    Locks,
    Shift,
    Subject,
    Tuning,
    changed,
    score_dials,
)
from garou_desk.lab.work import Progress, no_progress, portion
from garou_desk.rules.cards.design import column_of
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, CELLS, Attribute
from garou_desk.rules.errors import Refusal
from garou_desk.rules.limits import MAX_SCORE

_CHANCE = Effort(tolerance=0.004, width=1, ladders=60, polishes=2, prunes=True, step=0.002)
_WORTH = Effort(tolerance=0.1, width=8, ladders=4, polishes=2)
# How near a chance, and a worth in health, must come to have reached the goal.
_NEAR_CHANCE, _NEAR_WORTH = 0.02, 0.25


def tune_difficulty(
    campaign: Campaign,
    key: str,
    who: str,
    attribute: Attribute,
    chance: float,
    best_of: int = 1,
    setup: Setup = BARE,
    locks: Locks = (),
    progress: Progress = no_progress,
) -> Tuning:
    """Change a difficulty card until she passes it with this chance, when both play their best."""
    if attribute not in campaign.characters[who].grids:
        raise Refusal(f"{campaign.name(who)} has no {attribute} card. Add one in Cards, or choose another.")
    card, (hers, left_out) = campaign.cards[key], cast.challenger(campaign, who, setup, attribute)
    subject = Subject(card, score_dials(card.grid or AVERAGE_HUMAN, CELLS, locks))

    # Higher scores make it harder, so it is the chance of failing that rises with them.
    def failing(settings: Sequence[Setting], _: Progress) -> list[float]:
        return [1 - challenges.odds(hers, subject.at(each).grid).series(best_of) for each in settings]

    best, failures = search(list(subject.dials.values()), failing, 1 - chance, _CHANCE, progress)
    figure = Shift(1 - failures[subject.start], 1 - failures[best])
    reached = abs(figure.after - chance) <= _NEAR_CHANCE
    return Tuning(records=changed(subject, best), figure=figure, reached=reached, left_out=frozenset(left_out))


def takes_a_bonus(card: Card) -> bool:
    """Whether it has, or could be given, a bonus to its holder's Physical card."""
    fits = card.kind.holdable and card.attribute is Attribute.PHYSICAL
    return fits and (card.kind is CardKind.ITEM or worth.has_worth(card))


def tune_worth(
    campaign: Campaign, key: str, health: float, locks: Locks = (), progress: Progress = no_progress
) -> Tuning:
    """Change a card's bonuses until an average human who holds it matches one with this much more health."""
    card = campaign.cards[key]
    subject = Subject(card, score_dials(card.bonus or NO_BONUS, BLOWS, locks))

    def worths(cards: Sequence[Card], progress: Progress) -> list[float]:
        pairs = [*map(worth.with_and_without, cards)]
        return [matched - HUMAN.health for matched in duel.matching_health(pairs, progress)]

    def result(after: Card, figure: Shift) -> Tuning:
        records = () if after == card else ((card, after),)
        reached = abs(figure.after - health) <= _NEAR_WORTH
        return Tuning(records=records, figure=figure, reached=reached, left_out=worth.left_out(card))

    # "+2 down the TR column" is easier to print and to remember than a grid, so whole columns are tried first.
    bonus = card.bonus or NO_BONUS
    columns = {
        move: by
        for move in ATTACKS
        if (by := bonus.column(move)) is not None and not any(cell in locks for cell in column_of(move))
    }
    start = tuple(columns.values())

    def by_column(setting: Setting) -> Card:
        moved = [(move, by) for move, by in zip(columns, setting, strict=True) if by != columns[move]]
        scores = {cell: by for move, by in moved for cell in column_of(move) if not bonus.locked(*cell)}
        return evolve(card, bonus=bonus.with_scores(scores)) if scores else card

    dials = [Dial(by, min(0, by), MAX_SCORE, max(ZERO_PACE, by)) for by in start]
    first = portion(progress, 0, 0.5)
    best, found = search(dials, lambda some, on: worths([*map(by_column, some)], on), health, _WORTH, first)
    if (whole := result(by_column(best), Shift(found[start], found[best]))).reached:
        return whole
    dials, second = list(subject.dials.values()), portion(progress, 0.5, 1)
    best, found = search(dials, lambda some, on: worths([*map(subject.at, some)], on), health, _WORTH, second)
    return result(subject.at(best), Shift(found[subject.start], found[best]))
