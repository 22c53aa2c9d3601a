"""The form that changes many cards at once."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from garou_desk.campaign.commands import studio
from garou_desk.campaign.records import Card, Character
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.design import Cell, column_of, row_of
from garou_desk.rules.cards.grid import CELLS, Attribute
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.moves import MOVES
from garou_desk.rules.traits import Kind
from garou_desk.ui.cards.place import Place
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.fields import ChoiceField, Field, NumberField
from garou_desk.ui.widgets.overlays import Sheet
from garou_desk.wording import counted


class Target(Enum):
    """What can be changed, besides the cards of one attribute."""

    ALL_FOUR = "All four attribute cards"
    HEALTH = "Health"
    DIFFICULTIES = "Difficulties"
    MODIFIERS = "Modifier cards"


class TickList(Field[tuple[str, ...]]):
    """The ids of the records that are ticked."""

    def __init__(self, caption: str) -> None:
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setFixedHeight(px(170))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.keys: list[str] = []
        super().__init__(caption, self.list, (), None)

    def offer(self, records: Sequence[Card | Character]) -> None:
        self.keys = [record.id for record in records]
        self.list.clear()
        for record in records:
            QListWidgetItem(record.name, self.list)

    def tick(self, keys: Sequence[str]) -> None:
        self._put(tuple(keys))

    def value(self) -> tuple[str, ...]:
        ticked = Qt.CheckState.Checked
        keys = tuple(key for row, key in enumerate(self.keys) if self.list.item(row).checkState() == ticked)
        if not keys:
            raise Malformed("Tick at least one.")
        return keys

    def _write(self, value: tuple[str, ...]) -> None:
        wanted = set(value)
        for row, key in enumerate(self.keys):
            self.list.item(row).setCheckState(Qt.CheckState.Checked if key in wanted else Qt.CheckState.Unchecked)


class BulkSheet(Sheet):
    def __init__(self, source: QWidget, session: Session, place: Place, selected: Sequence[Cell]) -> None:
        self.session = session
        first: Attribute | Target = place.attribute or Attribute.PHYSICAL
        if card := session.campaign.cards.get(place.card):
            first = Target.DIFFICULTIES if card.grid else Target.MODIFIERS
        targets: list[tuple[Attribute | Target, str]] = [(each, f"{each} cards") for each in Attribute]
        targets += [(each, each.value) for each in Target]
        self._what = ChoiceField("Change", targets, first, lambda _: self._offer())
        areas = [(CELLS, "Every cell")] + [(column_of(move), f"The {move} column") for move in MOVES]
        areas += [(row_of(move), f"The {move} row") for move in MOVES]
        areas += [(tuple(selected), f"The {counted(len(selected), 'selected cell')}")] if selected else []
        self._where = ChoiceField("Cells", areas, tuple(selected) if len(selected) > 1 else CELLS)
        how = ChoiceField("How", [(True, "Add"), (False, "Set to")], True)
        amount = NumberField("Amount", -MAX_HEALTH, MAX_HEALTH, 1)
        self._ticks = TickList("Which")
        self._group: ChoiceField[tuple[str, ...]] = ChoiceField("Tick", [], ())
        self._group.box.activated.connect(lambda: self._ticks.tick(self._group.value()))
        self._offer()
        fields: list[Field[Any] | list[Field[Any]]]
        fields = [[self._what, self._where], [how, amount], self._group, self._ticks]
        note = "Fixed zeros are passed over, and one undo takes it all back."
        super().__init__(source, "Change many cards", fields, self._change, "Change", note, width=500)

    def _offer(self) -> None:
        campaign, what = self.session.campaign, self._what.value()
        self._where.setEnabled(what is not Target.HEALTH)
        records: Sequence[Card | Character] = campaign.cast()
        groups = _groups(campaign)
        if what in (Target.DIFFICULTIES, Target.MODIFIERS):
            cards = campaign.cards.values()
            found = (card for card in cards if (card.grid if what is Target.DIFFICULTIES else card.bonus))
            records = sorted(found, key=lambda card: card.name.casefold())
            groups = [(tuple(card.id for card in records), "All"), ((), "None")]
        if [record.id for record in records] != self._ticks.keys:
            self._ticks.offer(records)
            self._group.set_choices(groups)
            self._group.box.setCurrentIndex(0)
            self._ticks.tick(groups[0][0])

    def _change(
        self, what: Attribute | Target, where: Sequence[Cell], add: bool, amount: int, _: object, keys: Sequence[str]
    ) -> None:
        if what is Target.HEALTH:
            changed = counted(self.session.desk.do(studio.change_health, keys, amount, add), "character")
        else:
            attributes = [each for each in Attribute if what in (each, Target.ALL_FOUR)]
            changed = counted(self.session.desk.do(studio.change_grids, keys, attributes, where, amount, add), "card")
        self.session.say(f"Changed {changed}.")


def _groups(campaign: Campaign) -> list[tuple[tuple[str, ...], str]]:
    cast = campaign.cast()
    groups = {
        "Everyone": [each.id for each in cast],
        "Nobody": [],
        "Players' characters": [each.id for each in cast if each.player],
        "The Storyteller's characters": [each.id for each in cast if not each.player],
    }
    for kind in Kind:
        if keys := [each.id for each in cast if each.kind is kind]:
            groups[f"Every {kind}"] = keys
    for each in sorted(cast, key=lambda each: each.pack.casefold()):
        if each.pack:
            groups.setdefault(f"Pack: {each.pack}", []).append(each.id)
    return [(tuple(keys), words) for words, keys in groups.items()]
