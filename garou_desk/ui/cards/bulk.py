"""The form that changes many cards at once."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import lru_cache, partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from garou_desk.campaign.commands import studio
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.design import Cell, column_of, row_of
from garou_desk.rules.cards.grid import CELLS, Attribute
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.moves import MOVES
from garou_desk.rules.spelling import in_order
from garou_desk.rules.traits import Kind
from garou_desk.ui.cards.bulk_preview import Preview
from garou_desk.ui.cards.place import CHARACTER, Place
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import large_changes
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.fields import ChoiceField, Field, NumberField
from garou_desk.ui.widgets.overlays import Sheet
from garou_desk.wording import counted, tell

# The height that the rest of the form takes.
_AROUND_THE_LISTS = 290


class Target(Enum):
    """What can be changed, besides the cards of one attribute."""

    ALL_FOUR = "All four attribute cards"
    HEALTH = "Health"
    DIFFICULTIES = "Difficulties"
    MODIFIERS = "Modifier cards"


class TickList(Field[tuple[str, ...]]):
    """The ids of the records that are ticked."""

    # She has ticked or unticked one by hand.
    edited = Signal()

    def __init__(self, caption: str, height: int) -> None:
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setFixedHeight(height)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.keys: list[str] = []
        super().__init__(caption, self.list, (), None)
        self.list.itemChanged.connect(self.edited)

    def offer(self, names: Mapping[str, str]) -> None:
        """By id. None is ticked."""
        self.keys = list(names)
        self.list.clear()
        self.list.addItems(list(names.values()))
        self.tick(())

    def tick(self, keys: Sequence[str]) -> None:
        self._put(tuple(keys))

    def ticked(self) -> tuple[str, ...]:
        ticked = Qt.CheckState.Checked
        return tuple(key for row, key in enumerate(self.keys) if self.list.item(row).checkState() == ticked)

    def value(self) -> tuple[str, ...]:
        if not (keys := self.ticked()):
            raise Malformed("Tick at least one.")
        return keys

    def _write(self, value: tuple[str, ...]) -> None:
        wanted = set(value)
        with QSignalBlocker(self.list):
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
        self._how = ChoiceField("How", [(True, "Add"), (False, "Set to")], True)
        self._amount = NumberField("Amount", -MAX_HEALTH, MAX_HEALTH, 1)
        height = min(px(350), source.window().height() - px(_AROUND_THE_LISTS))
        self._ticks = TickList("Which", height)
        self._group: ChoiceField[tuple[str, ...]] = ChoiceField("Tick", [], ())
        self._group.box.setPlaceholderText("A whole group…")
        self._preview = Preview(session.campaign, height)
        self._group.box.activated.connect(self._tick_group)
        self._ticks.edited.connect(self._ticked_by_hand)
        for signal in (self._where.box.activated, self._how.box.activated, self._amount.line.textChanged):
            signal.connect(self._show_preview)
        self._offer()
        fields: list[Field[Any] | list[Field[Any]]]
        fields = [[self._what, self._where, self._how, self._amount], self._group, [self._ticks, self._preview]]
        note = "Fixed zeros are passed over, and one undo takes it all back."
        super().__init__(source, "Change many cards", fields, self._change, "Change", note, width=900)

    def _offer(self) -> None:
        campaign, what = self.session.campaign, self._what.value()
        self._where.setEnabled(what is not Target.HEALTH)
        keys, groups = [each.id for each in campaign.active_first()], _groups(campaign)
        if what in (Target.DIFFICULTIES, Target.MODIFIERS):
            cards = campaign.cards_by_name()
            keys = [card.id for card in cards if (card.grid if what is Target.DIFFICULTIES else card.bonus)]
            groups = [(tuple(keys), "All"), ((), "None")]
        if keys != self._ticks.keys:
            self._ticks.offer({key: campaign.name(key) for key in keys})
            self._group.set_choices(groups)
            self._group.box.setCurrentIndex(-1)
        self._show_preview()

    def _tick_group(self) -> None:
        self._ticks.tick(self._group.value())
        self._show_preview()

    def _ticked_by_hand(self) -> None:
        self._group.box.setCurrentIndex(-1)
        self._show_preview()

    def _show_preview(self) -> None:
        self._ticks.complain("")
        campaign, keys = self.session.campaign, self._ticks.ticked()
        try:
            command = self._command()
        except Malformed as error:
            self._preview.explain(tell(error.fact))
            return

        @lru_cache(maxsize=16)
        def trial(key: str) -> Campaign:
            draft = Draft(campaign, self.session.desk.world)
            command(draft, [key])
            return draft.campaign

        if places := [place for key in keys for place in self._places(key)]:
            self._preview.show_trial(places, trial)
        else:
            self._preview.explain("Those ticked have no such card." if keys else "Tick some, to see what would change.")

    def _places(self, key: str) -> list[Place]:
        if (character := self.session.campaign.characters.get(key)) is None:
            return [Place(key)]
        if self._what.value() is Target.HEALTH:
            return [Place(key, CHARACTER)]
        return [Place(key, each.value) for each in self._attributes() if each in character.grids]

    def _attributes(self) -> list[Attribute]:
        return [each for each in Attribute if self._what.value() in (each, Target.ALL_FOUR)]

    def _command(self) -> Callable[[Draft, Sequence[str]], int]:
        """The change as it is now filled in, for any records."""
        amount, add = self._amount.value(), self._how.value()
        if self._what.value() is Target.HEALTH:
            return partial(studio.change_health, amount=amount, add=add)
        attributes, where = self._attributes(), self._where.value()
        return partial(studio.change_grids, attributes=attributes, where=where, amount=amount, add=add)

    def _change(self, *_: object) -> None:
        session, command, keys = self.session, self._command(), self._ticks.value()
        noun = "character" if self._what.value() is Target.HEALTH else "card"

        def tell_of(changed: int) -> None:
            session.say(f"Changed {counted(changed, noun)}.")

        large_changes.attempt(self, session, len(keys), lambda draft: command(draft, keys), tell_of)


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
    for each in sorted(cast, key=lambda each: in_order(each.pack)):
        if each.pack:
            groups.setdefault(f"Pack: {each.pack}", []).append(each.id)
    return [(tuple(keys), words) for words, keys in groups.items()]
