"""The choices of the print view. Those that belong to the printer are remembered between starts."""

import re
from contextlib import suppress
from enum import StrEnum
from typing import TypeVar

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.state import Campaign
from garou_desk.printing.job import Extra, Order, Selection
from garou_desk.printing.paper import MAX_OFFSET_MM, Backs, CardSize, Paper, Setup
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


class Options(QWidget):
    changed = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._offset = {"right": 0.0, "down": 0.0}
        imperial = QLocale.system().measurementSystem() is QLocale.MeasurementSystem.ImperialUSSystem
        papers = {paper: paper.capitalize() for paper in Paper}
        self._paper = self._choice("Paper", "paper", papers, Paper.LETTER if imperial else Paper.A4)
        self._card = self._choice("Card size", "card", {size: size.words for size in CardSize}, CardSize.POKER)
        self._backs = self._choice("Backs, for duplex", "backs", _BACKS, Backs.NONE)
        self._offsets = holder(side_by_side([self._offset_field(way) for way in self._offset]))
        self.changed_only = self._check("Only what has changed")
        self._checklists = self._check("A checklist in each packet", True)
        self._fresh = self._check("A new sheet for each player", True)
        self._extras = {extra: self._check(extra.value) for extra in Extra}
        self.record = CheckField("Count these cards as printed", True)
        self.record.setToolTip("Turn this off for a trial print, so that it starts no new revisions.")
        cards = column(self.changed_only, self._checklists, self._fresh, self.record, gap=0)
        self.setLayout(
            column(
                *(label("Cards", "heading"), cards),
                *(label("Extra pages", "heading"), column(*self._extras.values(), gap=0)),
                *(self._paper, self._card, self._backs, self._offsets, None),
            )
        )

    def show_campaign(self, campaign: Campaign) -> None:
        self._extras[Extra.BEADS].setVisible(campaign.has(Feature.PULL_BAG))

    def order(self, selection: Selection) -> Order:
        setup = Setup(
            paper=self._paper.value(),
            card=self._card.value(),
            backs=self._backs.value(),
            offset=(self._offset["right"], self._offset["down"]),
            fresh_sheets=self._fresh.value(),
        )
        extras = [extra for extra, field in self._extras.items() if field.value()]
        self._offsets.setVisible(setup.backs is not Backs.NONE or Extra.CALIBRATION in extras)
        self._checklists.setEnabled(not self.changed_only.value())
        return Order(
            setup=setup,
            selection=selection,
            changed_only=self.changed_only.value(),
            checklists=self._checklists.value(),
            extras=extras,
        )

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


def _millimetres(text: str) -> float:
    number = text.strip().replace("−", "-").replace(",", ".") or "0"
    if not re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)", number) or abs(float(number)) > MAX_OFFSET_MM:
        raise Malformed(f"“{text[:12]}” is not a number from −{MAX_OFFSET_MM} to {MAX_OFFSET_MM}.")
    return round(float(number), 2)
