"""The choices of the print view. Those that belong to the printer are remembered between starts."""

import re
from contextlib import suppress
from enum import StrEnum
from typing import TypeVar

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.state import Campaign
from garou_desk.printing.job import Extra, Order, Selection
from garou_desk.printing.paper import LEAST_SIDE_MM, MAX_OFFSET_MM, MOST_SIDE_MM, Backs, CardSize, Paper, Setup
from garou_desk.rules.errors import Malformed
from garou_desk.rules.systems import Feature
from garou_desk.ui.settings.preferences import Preferences
from garou_desk.ui.widgets.basics import column, holder, label
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, ParsedField
from garou_desk.ui.widgets.overlays import side_by_side

E = TypeVar("E", bound=StrEnum)
_BACKS = {
    Backs.NONE: "None",
    Backs.LONG_EDGE: "Turn on the long edge",
    Backs.SHORT_EDGE: "Turn on the short edge",
}


def recalled(preferences: Preferences, key: str, default: E) -> E:
    """A print choice as it was last made, or else the default."""
    return next((each for each in type(default) if each == preferences.recall(f"print/{key}")), default)


def card_size(preferences: Preferences, key: str = "card", default: CardSize = CardSize.POKER) -> CardSize:
    """As it was last chosen, which may be a custom one."""
    try:
        return CardSize(preferences.recall(f"print/{key}"))
    except (Malformed, ValueError):
        return default


class Options(QWidget):
    changed = Signal()

    def __init__(self, preferences: Preferences, signals: QWidget) -> None:
        """``signals`` is shown under the rules sheet, while that is ticked."""
        super().__init__()
        self._preferences, self._signals = preferences, signals
        self._has_signals = False
        self._offset = {"right": 0.0, "down": 0.0}
        imperial = QLocale.system().measurementSystem() is QLocale.MeasurementSystem.ImperialUSSystem
        papers = {paper: paper.capitalize() for paper in Paper}
        self._paper = self._choice("Paper", "paper", papers, Paper.LETTER if imperial else Paper.A4)
        size = card_size(preferences)
        sizes: list[tuple[CardSize | None, str]] = [*((each, each.words) for each in CardSize), (None, "Custom")]
        self._card = ChoiceField("Card size", sizes, None if size.is_custom else size, self._choose_size)
        self._custom_size = size if size.is_custom else card_size(preferences, "custom", CardSize.custom(57, 89))
        caption = f"Width × height, each {LEAST_SIDE_MM} to {MOST_SIDE_MM} mm"
        self._custom = ParsedField(caption, self._custom_size, self._choose_custom, _typed_size, _size_words)
        self._shop = self._check("For a print shop")
        self._shop.setToolTip("One card a page, with 3 mm of bleed")
        self._shop_note = label("One card a page, with 3 mm of bleed. Print the other pages apart.", "muted", wrap=True)
        self._backs = self._choice("Backs, for duplex", "backs", _BACKS, Backs.NONE)
        self._offsets = holder(side_by_side([self._offset_field(way) for way in self._offset]))
        self.changed_only = self._check("Only what has changed")
        self._restyled = self._check("And what only looks different")
        self._restyled.setToolTip("A new theme, colour, emblem or picture starts no new revision.")
        self._checklists = self._check("A checklist in each packet", True)
        self._fresh = self._check("A new sheet for each player", True)
        self._extras = {extra: self._check(extra.value) for extra in Extra}
        self.record = CheckField("Count these cards as printed", True)
        self.record.setToolTip("Turn this off for a trial print, so that it starts no new revisions.")
        cards = column(self.changed_only, self._restyled, self._checklists, self._fresh, self.record, gap=0)
        rules, *others = self._extras.values()
        self._extra_pages = holder(column(label("Extra pages", "heading"), column(rules, signals, *others, gap=0)))
        self.setLayout(
            column(
                *(label("Cards", "heading"), cards, self._extra_pages, self._paper, self._card, self._custom),
                *(self._backs, self._offsets, column(self._shop, self._shop_note, gap=0), None),
                gap=6,
            )
        )

    def show_campaign(self, campaign: Campaign) -> None:
        self._extras[Extra.BEADS].setVisible(campaign.has(Feature.PULL_BAG))
        self._has_signals = campaign.has(Feature.ATTRIBUTE_CARDS)

    def show_restyled(self, count: int) -> None:
        """The choice is offered only when there is something to choose."""
        self._restyled.box.setText(f"And {count:,} with only a new look")
        self._restyled.setVisible(count > 0)

    def order(self, selection: Selection) -> Order:
        """What is chosen. Choices that make no difference to it are put away."""
        shop, reprint = self._shop.value(), self.changed_only.value()
        setup = Setup(
            paper=self._paper.value(),
            card=self._card.value() or self._custom_size,
            backs=self._backs.value(),
            offset=(self._offset["right"], self._offset["down"]),
            fresh_sheets=self._fresh.value(),
            shop=shop,
        )
        extras = [extra for extra, field in self._extras.items() if field.value() and not shop]
        self._offsets.setVisible(not shop and (setup.backs is not Backs.NONE or Extra.CALIBRATION in extras))
        self._signals.setVisible(self._has_signals and Extra.RULES in extras)
        self._custom.setVisible(setup.card.is_custom)
        self._shop_note.setVisible(shop)
        self._checklists.setEnabled(not reprint)
        self._fresh.setEnabled(not (reprint or shop))
        for each in (self._extra_pages, self._paper):
            each.setEnabled(not shop)
        return Order(
            setup=setup,
            selection=selection,
            changed_only=reprint,
            restyled_too=self._restyled.value(),
            checklists=self._checklists.value(),
            extras=extras,
        )

    def _choose_size(self, size: CardSize | None) -> None:
        self._remember("card", (size or self._custom_size).value)

    def _choose_custom(self, size: CardSize) -> None:
        self._custom_size = size
        self._preferences.remember("print/custom", size.value)
        self._remember("card", size.value)

    def _check(self, caption: str, initial: bool = False) -> CheckField:
        return CheckField(caption, initial, lambda _: self._announce())

    def _choice(self, caption: str, key: str, words: dict[E, str], default: E) -> ChoiceField[E]:
        initial = recalled(self._preferences, key, default)
        return ChoiceField(caption, words.items(), initial, lambda value: self._remember(key, value.value))

    def _offset_field(self, way: str) -> ParsedField[float]:
        def commit(value: float) -> None:
            self._offset[way] = value
            self._remember(way, f"{value:g}")

        with suppress(Malformed):
            self._offset[way] = _millimetres(self._preferences.recall(f"print/{way}"))
        return ParsedField(f"{way.capitalize()}, mm", self._offset[way], commit, _millimetres, "{:g}".format)

    def _remember(self, key: str, value: str) -> None:
        self._preferences.remember(f"print/{key}", value)
        self._announce()

    def _announce(self) -> None:
        # A Field takes False for a refusal, and a signal's own result could be that.
        self.changed.emit()


def _typed_size(text: str) -> CardSize:
    # "3x5" would otherwise be taken for inches.
    return CardSize(f"{text.strip().removesuffix('mm')} mm")


def _size_words(size: CardSize) -> str:
    return " × ".join(f"{side:g}" for side in size.millimetres)


def _millimetres(text: str) -> float:
    number = text.strip().replace("−", "-").replace(",", ".") or "0"
    if not re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)", number) or abs(float(number)) > MAX_OFFSET_MM:
        raise Malformed(f"“{text[:12]}” is not a number from −{MAX_OFFSET_MM} to {MAX_OFFSET_MM}.")
    return round(float(number), 2)
