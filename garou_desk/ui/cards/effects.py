"""The fields for what a card does under the bead rules."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve, fields_dict
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from garou_desk.campaign.records import Card, CardKind
from garou_desk.rules.beads.fighter import EFFECT_WORDS, Effects
from garou_desk.rules.limits import MAX_RATING, RATING
from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.basics import Elided, column, label
from garou_desk.ui.widgets.fields import CheckField, Field, NumberField, TextField

_NONE = Effects()
_DEFENCES = ("toughness", "against_grapples", "halves_guns")
# What the rules never read from a card of this kind. It is shown only while it holds something.
_IDLE = {
    CardKind.WEAPON: (*_DEFENCES, "test_pull", "effect", "hindrance", "free_levels", "speed"),
    CardKind.ARMOUR: ("skill", "free_levels"),
}
# As many boxes share a line as leave their captions whole.
_MOST_ACROSS = 3
# A tick with more letters than this takes a line to itself.
_SHORT = 16


class EffectsForm(QWidget):
    def __init__(self, commit: Callable[[Effects], object], current: Callable[[], Effects]) -> None:
        super().__init__()
        self.fields: dict[str, Field[Any]] = {}
        self._shown: list[str] = []
        self._card = ""

        def change(name: str, value: Any) -> object:
            return commit(evolve(current(), **{name: value}))

        # Boxes to type in come first, and then the ticks, so that Tab goes as the eye does.
        for each in sorted(fields_dict(Effects).values(), key=lambda each: _order(each.name)):
            words, save = EFFECT_WORDS[each.name], partial(change, each.name)
            field: Field[Any]
            if isinstance(each.default, bool):
                field = CheckField(words, commit=save)
            elif isinstance(each.default, str):
                field = TextField(words, commit=save, hint="Melee")
            else:
                field = NumberField(words, 0 if each.validator is RATING else -MAX_RATING, MAX_RATING, commit=save)
            field.setParent(self)
            self.fields[each.name] = field
        self._boxes, self._ticks = QGridLayout(), QGridLayout()
        self._boxes.setSpacing(px(6))
        self._ticks.setVerticalSpacing(0)
        self._across = _MOST_ACROSS
        self.setLayout(column(label("Effects under the bead rules", "heading"), self._boxes, self._ticks, gap=6))

    def show_card(self, card: Card) -> None:
        for name, field in self.fields.items():
            field.show_value(getattr(card.effects, name))
        idle = _IDLE.get(card.kind, ("skill",))
        # A field that is emptied stays until another card is opened, so that it does not vanish under the cursor.
        kept = self._shown if card.id == self._card else []
        hidden = [name for name in idle if name not in kept and getattr(card.effects, name) == getattr(_NONE, name)]
        wanted = [name for name in self.fields if name not in hidden]
        self._card = card.id
        if wanted != self._shown:
            self._shown = wanted
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        widest = max(caption.sizeHint().width() for caption in self.findChildren(Elided))
        across = max(1, min(_MOST_ACROSS, (self.width() + px(6)) // (widest + px(6))))
        if across != self._across:
            self._across = across
            self._arrange()

    def _arrange(self) -> None:
        wanted = self._shown
        for index in range(_MOST_ACROSS):
            self._boxes.setColumnStretch(index, 1 if index < self._across else 0)
        for name, field in self.fields.items():
            self._boxes.removeWidget(field)
            self._ticks.removeWidget(field)
            field.setVisible(name in wanted)
        ticks = [self.fields[name] for name in wanted if isinstance(self.fields[name], CheckField)]
        for index, field in enumerate(self.fields[name] for name in wanted if self.fields[name] not in ticks):
            self._boxes.addWidget(field, *divmod(index, self._across))
        for index, field in enumerate(ticks):
            if len(field.caption) > _SHORT:
                self._ticks.addWidget(field, index, 0, 1, 2)
            else:
                self._ticks.addWidget(field, *divmod(index, 2))


def _order(name: str) -> tuple[bool, bool]:
    tick = isinstance(getattr(_NONE, name), bool)
    return tick, tick and len(EFFECT_WORDS[name]) > _SHORT
