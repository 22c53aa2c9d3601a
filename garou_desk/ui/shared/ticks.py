"""A field in which several characters are ticked, one by one or a pack at a time."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QLineEdit

from garou_desk.campaign.names import present_first
from garou_desk.campaign.namesakes import told_apart
from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.rules.spelling import folded, in_order
from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.fields import Field
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, LazyRows, Row


def people(campaign: Campaign) -> list[Character]:
    """Everyone who could be met, a fight's extras included: those present first, and then the active."""
    place = present_first(campaign)
    found = (each for each in campaign.characters.values() if not each.template or campaign.fights_of(each.id))
    return sorted(found, key=lambda each: (place(each), in_order(each.name), each.id))


class TickField(Field[tuple[str, ...]]):
    """Typing narrows the list, and Space or a click ticks a row."""

    changed = Signal()

    def __init__(
        self,
        caption: str,
        characters: Sequence[Character],
        initial: tuple[str, ...] = (),
        detail: Callable[[Character], str] = attrgetter("pack"),
        packs: bool = True,
        lines: int = 6,
        namesakes: Mapping[str, str] | None = None,
    ) -> None:
        """Give the campaign's ``namesakes`` where the characters are only some of the cast."""
        self._namesakes = namesakes or told_apart(characters)
        self._characters, self._detail, self._packs = characters, detail, packs
        self._ticked: set[str] = set()
        # The characters that each row on show stands for.
        self._members: list[list[str]] = []
        self.search = QLineEdit(placeholderText="Type a name; Space ticks")
        self.list = RowList(f"{caption}: the list", Density.LINE, Columns(lead=22), "Nobody.")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setFixedHeight(px(Density.LINE.value) * lines + 2)
        super().__init__(caption, self.search, initial, None)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(layout.indexOf(self.error), self.list)
        self.search.textChanged.connect(self._narrow)
        self.list.clicked.connect(self._toggle)
        self.list.select_at(0)

    def value(self) -> tuple[str, ...]:
        return tuple(each.id for each in self._characters if each.id in self._ticked)

    def offer(self, characters: Sequence[Character], namesakes: Mapping[str, str]) -> None:
        if characters != self._characters:
            self._characters, self._namesakes = characters, namesakes
            self._narrow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return super().eventFilter(watched, event)
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.list.currentIndex())
            self._widen()
            return True
        if event.key() in RowList.STEPPING_KEYS:
            QApplication.sendEvent(self.list, QKeyEvent(event.type(), event.key(), Qt.KeyboardModifier.NoModifier))
            return True
        return False

    def _write(self, value: tuple[str, ...]) -> None:
        self._ticked = set(value)
        self._show()

    def _toggle(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        members = set(self._members[index.row()])
        self._ticked = self._ticked - members if members <= self._ticked else self._ticked | members
        self.complain("")
        self._show()
        self.changed.emit()

    def _widen(self) -> None:
        """Show everyone again, ready for the next name, and stay on the same row."""
        if (place := self.list.currentIndex().row()) >= 0:
            members = self._members[place]
            self.search.clear()
            self.list.select_at(self._members.index(members))

    def _narrow(self) -> None:
        self._show()
        self.list.select_at(0)

    def _show(self) -> None:
        packs: dict[str, list[Character]] = {}
        for each in self._characters:
            if self._packs and each.pack:
                packs.setdefault(each.pack.casefold(), []).append(each)
        entries = [(pack[0].pack, f"pack of {len(pack)}", pack) for pack in packs.values() if len(pack) > 1]
        entries.sort(key=lambda entry: in_order(entry[0]))
        # Those who were ticked to begin with must not be below the fold.
        first = sorted(self._characters, key=lambda each: each.id not in self._kept)
        entries += [(self._namesakes.get(each.id, each.name), self._detail(each), [each]) for each in first]
        if wanted := folded(self.search.text()):
            entries = [entry for entry in entries if wanted in folded(entry[0])]
        members = self._members = [[each.id for each in people] for _, _, people in entries]

        def row(index: int) -> Row:
            lead, tone = ("☑", "accent") if self._ticked.issuperset(members[index]) else ("☐", "muted")
            return Row(key=str(index), lead=lead, lead_tone=tone, title=entries[index][0], detail=entries[index][1])

        self.list.show_rows(LazyRows(range(len(entries)), row))
