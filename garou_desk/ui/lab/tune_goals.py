"""The fields in which each kind of goal is stated."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.lab.tuning.arena import Terms, check_duellists
from garou_desk.lab.tuning.cards import takes_a_bonus
from garou_desk.lab.tuning.goals import BossGoal, Goal, LevelGoal, LockGoal, WorthGoal
from garou_desk.lab.tuning.levelling import Band
from garou_desk.lab.work import LARGEST_SIDE
from garou_desk.rules.cards.challenge import check_attribute
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.ui.lab.among import players
from garou_desk.ui.lab.page import Page, offer, people
from garou_desk.ui.shared.ticks import TickField
from garou_desk.ui.widgets.basics import button, column, row
from garou_desk.ui.widgets.fields import ChoiceField, NumberField, ParsedField
from garou_desk.wording import tell

T = TypeVar("T")
_LOWS = (48, 45, 40, 35, 30)
_SERIES = ((1, "One throw"), (3, "Best of 3"), (5, "Best of 5"), (7, "Best of 7"))
_MOST_WORTH = 100
_LINES = 9


def parse_chance(text: str) -> float:
    """“60%”, “60”, “0.6”, “1 in 3” or “1/3”."""
    number, text = r"([0-9]{1,6}(?:\.[0-9]{1,6})?)", text.strip()
    if match := re.fullmatch(rf"{number}\s*(?:(%?)|(?:in|/)\s*{number})", text.lower().replace(",", ".")):
        times, out_of = float(match[1]), float(match[3] or 100)
        if times < 1 and match[2] == "":
            return times
        if 0 < out_of >= times:
            return times / out_of
    raise Malformed(f"“{text[:20]}” is not a chance. Write it as 60% or as 1 in 3.")


class GoalForm(QWidget):
    title: str
    # Whether the goal is about fights, and so works under the bead rules too.
    fights = False
    # Whether a character's form and kit bear on it.
    dressed = True

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page

    def goal(self, campaign: Campaign, terms: Terms) -> Goal:
        """Bring the fields up to date, and return what they ask for. A Refusal says what is missing."""
        raise NotImplementedError

    def _typed(self, field: ParsedField[T]) -> ParsedField[T]:
        field.line.textEdited.connect(lambda _: self._page.refresh())
        return field

    def _chance(self, caption: str, text: str) -> ParsedField[str]:
        return self._typed(ParsedField(caption, text, None, str, str, "60%, or 1 in 3"))

    def _ticks(self, caption: str) -> "_Ticks":
        field = _Ticks(caption)
        field.changed.connect(self._page.refresh)
        return field


class _Ticks(TickField):
    def __init__(self, caption: str) -> None:
        super().__init__(caption, (), lines=_LINES)

    def among(self, campaign: Campaign, but: str = "") -> tuple[str, ...]:
        """Those ticked among the cast. The list keeps its place unless that has changed."""
        self.offer([each for each in campaign.cast() if each.id != but], campaign.namesakes)
        return self.value()


class BossForm(GoalForm):
    title = "A boss should win so often"
    fights = True

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.who = page.choice("Boss", [], "")
        self.score = self._chance("Should win", "60%")
        self.together = page.choice("Fights them", [(False, "One at a time"), (True, "All together")], False)
        self.copies = self._typed(NumberField("How many", 1, LARGEST_SIDE, 1))
        self.against = self._ticks("Against")
        how = row((self.score, 2), (self.together, 3), (self.copies, 2))
        self.setLayout(column(self.who, how, self.against, None))

    def goal(self, campaign: Campaign, terms: Terms) -> Goal:
        cast, together = campaign.cast(), self.together.value()
        who = offer(self.who, people(cast), next((place for place, each in enumerate(cast) if not each.player), 0))
        against = self.against.among(campaign, but=who)
        self.copies.setVisible(together)
        _check_cast(cast)
        check_duellists(campaign, [who], terms)
        copies = _read(self.copies, int) if together else 1
        return BossGoal(who, against, _read(self.score, parse_chance), terms, together, copies)


class LevelForm(GoalForm):
    title = "Bring characters level"
    fights = True

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.low = page.choice("Within", [(low / 100, f"{low} to {100 - low}%") for low in _LOWS], 0.45)
        self.every_pair = page.choice("In", [(True, "Every pair"), (False, "Each one's average")], True)
        self.everyone = self._ticks("Who")
        self.everyone.reset(players(page.session.campaign))
        ticks = row(
            button("The players' characters", lambda: self._tick(players(page.session.campaign)), "link"),
            button("Nobody", lambda: self._tick(()), "link"),
            None,
        )
        self.setLayout(column(row((self.low, 2), (self.every_pair, 3)), self.everyone, ticks, None))

    def goal(self, campaign: Campaign, terms: Terms) -> Goal:
        everyone = self.everyone.among(campaign)
        _check_cast(campaign.cast())
        if len(everyone) < 2:
            raise Refusal("Tick at least two characters to bring level.")
        return LevelGoal(everyone, Band(self.low.value(), self.every_pair.value()), terms)

    def _tick(self, everyone: tuple[str, ...]) -> None:
        self.everyone.reset(everyone)
        self._page.refresh()


class LockForm(GoalForm):
    title = "A lock should open so often"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        attributes = [(each, each.value) for each in Attribute if not check_attribute(each, judged=False)]
        self.card = page.choice("Lock or other difficulty", [], "")
        self.chance = self._chance("Should open", "1 in 3")
        self.who = page.choice("For", [], "")
        self.attribute = page.choice("With her card", attributes, Attribute.PHYSICAL)
        self.best_of = page.choice("Series", _SERIES, 1)
        how = row((self.attribute, 1), (self.best_of, 1))
        self.setLayout(column(self.card, self.chance, self.who, how, None))

    def goal(self, campaign: Campaign, terms: Terms) -> Goal:
        locks = [card for card in campaign.cards_by_name() if card.kind is CardKind.DIFFICULTY]
        # The starter difficulties are the scale for every other test, so a lock of her own comes before them.
        key = _offer_cards(self.card, locks, lambda card: not card.starter)
        who = offer(self.who, people(campaign.cast()))
        if who not in campaign.characters:
            raise Refusal("There is nobody to test yet. Add characters in Cast (Ctrl+2).")
        if self.card.box.count() == 0:
            raise Refusal("This campaign has no difficulty cards. Add one in Cards (Ctrl+3).")
        chance = _read(self.chance, parse_chance)
        return LockGoal(key, who, self.attribute.value(), chance, self.best_of.value(), terms.setup)


class WorthForm(GoalForm):
    title = "An item should be worth so much"
    dressed = False

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.card = page.choice("Item or power", [], "")
        self.health = self._typed(NumberField("Worth in health", 0, _MOST_WORTH, 4))
        self.setLayout(column(self.card, self.health, None))

    def goal(self, campaign: Campaign, terms: Terms) -> Goal:
        items = [card for card in campaign.cards_by_name() if takes_a_bonus(card)]
        key = _offer_cards(self.card, items, lambda card: card.kind is CardKind.ITEM)
        if self.card.box.count() == 0:
            raise Refusal("No item or power here adds to a Physical card. Add one in Cards (Ctrl+3).")
        return WorthGoal(key, _read(self.health, int))


def _read(field: ParsedField[str], parse: Callable[[str], T]) -> T:
    try:
        return parse(field.value())
    except Malformed as error:
        raise Refusal(f"{field.caption}: {tell(error.fact)}") from error


def _check_cast(cast: Sequence[Character]) -> None:
    if len(cast) < 2:
        raise Refusal("It takes two to fight. Add characters in Cast (Ctrl+2).")


def _offer_cards(field: ChoiceField[str], cards: Sequence[Card], likely: Callable[[Card], bool]) -> str:
    """Until she chooses, the field shows the first that is ``likely``."""
    first = next((place for place, card in enumerate(cards) if likely(card)), 0)
    return offer(field, [(card.id, card.name) for card in cards], first)
