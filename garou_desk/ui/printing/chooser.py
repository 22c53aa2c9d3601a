"""The tree in which packets and single cards are ticked."""

from collections.abc import Collection, Generator

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from garou_desk.campaign.records import Life
from garou_desk.campaign.standing import life_note
from garou_desk.campaign.state import Campaign
from garou_desk.printing.job import Selection, Steps, finish
from garou_desk.printing.packets import Packet, Piece, packets, pieces
from garou_desk.rules.spelling import folded
from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.basics import button, column, label, row, tip

_ON, _SOME, _OFF = Qt.CheckState.Checked, Qt.CheckState.PartiallyChecked, Qt.CheckState.Unchecked

# By packet: these of its pieces or, with None, all of them.
_Ticked = dict[str, set[Piece] | None]


class Chooser(QWidget):
    """A packet's cards are listed only once it is opened, so a cast of thousands costs a row each."""

    changed = Signal()

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._packets: list[Packet] = []
        self._items: list[QTreeWidgetItem] = []
        self._ticked: _Ticked = {}
        self.search = QLineEdit(placeholderText="Find a character or player")
        self.search.setAccessibleName("Find a packet")
        self.search.textChanged.connect(self._narrow)
        self.tree = QTreeWidget()
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(px(16))
        self.tree.setHeaderHidden(True)
        self.tree.setAccessibleName("Packets")
        self.tree.itemExpanded.connect(self._list_cards)
        self.tree.itemChanged.connect(self._toggled)
        quick = (
            button("All", lambda: self._tick(True, True), "link", "Tick every packet in the list, and no other"),
            button("Players", lambda: self._tick(True, False), "link", "Tick the players' packets, and no other"),
            button("None", lambda: self._tick(False, False), "link"),
        )
        self.setLayout(column(row(label("Packets", "heading"), None, *quick, gap=0), self.search, self.tree, gap=6))

    def fill(self, who: str, card: str, whole: Collection[str] | None) -> Steps:
        """List the packets, and tick these ``whole`` ones, or else a card, or else hers, or else all."""
        listed = _active_first(self._campaign)
        yield 0
        if whole is None:
            self._ticked = yield from _preselected(self._campaign, [packet.who for packet in listed], who, card)
        else:
            self._ticked = dict.fromkeys(whole)
        yield from self._list_packets(listed)
        ticked = (item for packet, item in zip(listed, self._items, strict=True) if packet.who in self._ticked)
        if (who or card or whole) and (first := next(ticked, None)):
            first.setExpanded(whole is None)
            self.tree.setCurrentItem(first)
        yield 1

    @property
    def selection(self) -> Selection:
        return dict(self._ticked)

    def show_campaign(self, campaign: Campaign) -> None:
        self._campaign = campaign
        finish(self._list_packets(_active_first(campaign)))
        self._narrow()

    def _list_packets(self, listed: list[Packet]) -> Steps:
        items = []
        for done, packet in enumerate(listed):
            items.append(item := _item(_title(self._campaign, packet)))
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            item.setCheckState(0, self._state(packet.who))
            yield done / len(listed)
        self._packets, self._items = listed, items
        self.tree.clear()
        self.tree.addTopLevelItems(items)

    def _state(self, who: str) -> Qt.CheckState:
        if who not in self._ticked:
            return _OFF
        return _ON if self._ticked[who] is None else _SOME

    def _tick_only(self, everyone: Collection[str]) -> None:
        self._ticked = dict.fromkeys(everyone)
        self._show_ticks()
        if first := next((item for item in self._items if item.checkState(0) is _ON), None):
            self.tree.setCurrentItem(first)
        self.changed.emit()

    def _narrow(self) -> None:
        words = folded(self.search.text()).split()
        for packet, item in zip(self._packets, self._items, strict=True):
            item.setHidden(not all(word in folded(f"{packet.name} {packet.recipient}") for word in words))

    def _tick(self, players: bool, storyteller: bool) -> None:
        listed = (packet for packet, item in zip(self._packets, self._items, strict=True) if not item.isHidden())
        self._tick_only([packet.who for packet in listed if (players if packet.player else storyteller)])

    def _list_cards(self, item: QTreeWidgetItem) -> None:
        # The * key opens cards as well as packets.
        if not item.childCount() and not item.parent():
            index = self.tree.indexOfTopLevelItem(item)
            item.addChildren([_item(piece.name) for piece in pieces(self._campaign, self._packets[index].who)])
            self._show_ticks(index)

    def _toggled(self, item: QTreeWidgetItem) -> None:
        top = item.parent() or item
        index = self.tree.indexOfTopLevelItem(top)
        who, on = self._packets[index].who, item.checkState(0) is _ON
        everything = pieces(self._campaign, who)
        touched = set(everything if item is top else [everything[top.indexOfChild(item)]])
        before = self._ticked.pop(who, set())
        after = set(everything) if before is None else before
        after = after | touched if on else after - touched
        if after:
            self._ticked[who] = None if after.issuperset(everything) else after
        self._show_ticks(index)
        self.changed.emit()

    def _show_ticks(self, only: int | None = None) -> None:
        with QSignalBlocker(self.tree):
            for index in range(len(self._items)) if only is None else [only]:
                who, item = self._packets[index].who, self._items[index]
                ticked = self._ticked.get(who, set())
                item.setCheckState(0, self._state(who))
                for place, piece in enumerate(pieces(self._campaign, who) if item.childCount() else []):
                    if child := item.child(place):
                        child.setCheckState(0, _ON if ticked is None or piece in ticked else _OFF)


def _item(text: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem([text])
    item.setToolTip(0, tip(text))
    return item


def _preselected(campaign: Campaign, everyone: list[str], who: str, card: str) -> Generator[float, None, _Ticked]:
    """A card is ticked in her packet if it is there, and otherwise in every packet that has it."""
    if not card:
        return dict.fromkeys([who] if who and who in everyone else everyone)
    copies: _Ticked = {}
    for each in everyone:
        if found := {piece for piece in pieces(campaign, each) if card in (piece.source, piece.form_card)}:
            copies[each] = found
        yield 0
    return {who: copies[who]} if who and who in copies else copies


def _active_first(campaign: Campaign) -> list[Packet]:
    """As in the Cast. They still print by player, so that each gets one pile."""
    lives = list(Life)
    return sorted(packets(campaign), key=lambda each: lives.index(campaign.life(each.who)) if each.who else len(lives))


def _title(campaign: Campaign, packet: Packet) -> str:
    if not packet.who:
        return "  ·  ".join(filter(None, (packet.name, packet.player)))
    called = campaign.name(packet.who)
    player = packet.player if called == packet.name else ""
    return "  ·  ".join(filter(None, (called, player, life_note(campaign, packet.who))))
