"""The list of every card: shared ones by kind, then each character's own."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTreeView

from garou_desk.campaign.records import Card, Character
from garou_desk.campaign.standing import life_note
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.texts import plain_text, without_marks
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.spelling import folded
from garou_desk.ui.cards.place import SHELVES, Place, kinds, part_name, parts, search_words
from garou_desk.ui.settings.theme import colour, font, px
from garou_desk.ui.widgets.basics import ENTER_KEYS, tip
from garou_desk.ui.widgets.rowlist import ROOT, Index, RowList

_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class Node(NamedTuple):
    """A line of the list. A shelf of shared cards has its ``leaves``; a character's are made when they are shown."""

    key: str
    title: str
    note: str = ""
    leaves: "tuple[Node, ...] | None" = None


def branches(campaign: Campaign, search: str) -> list[Node]:
    """Whatever has every word of the search."""
    # "level 2" is one word, or it would find any card with a level and a 2.
    words = re.findall(r"level [0-9]+|\S+", " ".join(folded(search).split()))

    def fits(*texts: str) -> bool:
        said = folded(" ".join(texts))
        return all(word in said for word in words)

    def said_by(card: Card) -> list[str]:
        texts = [plain_text(campaign, card), card.public_name, without_marks(campaign, card.public_text)]
        return [card.name, *texts, SHELVES[card.kind], *search_words(campaign, card)]

    cards = campaign.cards_by_name()
    found = []
    for kind in kinds(campaign):
        leaves = tuple(
            Node(card.id, card.name, "starter" if card.starter else "")
            for card in cards
            if card.kind is kind and (not words or fits(*said_by(card)))
        )
        if leaves:
            found.append(Node(f"/{kind}", SHELVES[kind], str(len(leaves)), leaves))
    for each in campaign.active_first():
        if not words or fits(each.name, each.player, each.pack, each.tribe, each.kind):
            found.append(
                Node(each.id, campaign.name(each.id), "template" if each.template else life_note(campaign, each.id))
            )
    return found


class _Model(QAbstractItemModel):
    """An index's id is 0 for a branch, and for a leaf one more than its branch's row."""

    nodes: Sequence[Node] = ()
    campaign = Campaign()
    parts: tuple[str, ...] = ()

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        if column or not 0 <= row < self.rowCount(parent):
            return QModelIndex()
        return self.createIndex(row, 0, parent.row() + 1)

    def parent(self, index: Index = ROOT) -> QModelIndex:  # type: ignore[override]
        return self.createIndex(index.internalId() - 1, 0, 0) if index.internalId() else QModelIndex()

    def rowCount(self, parent: Index = ROOT) -> int:
        if not parent.isValid():
            return len(self.nodes)
        return 0 if parent.internalId() else len(self.nodes[parent.row()].leaves or self.parts)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1

    def hasChildren(self, parent: Index = ROOT) -> bool:
        return not parent.internalId()

    def node(self, index: Index) -> Node:
        if not index.internalId():
            return self.nodes[index.row()]
        branch = self.nodes[index.internalId() - 1]
        if branch.leaves:
            return branch.leaves[index.row()]
        place = Place(branch.key, self.parts[index.row()])
        return Node(place.key, part_name(place.part), _note(self.campaign.characters[branch.key], place.attribute))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and index.isValid():
            return self.node(index).title
        if role == Qt.ItemDataRole.AccessibleDescriptionRole and index.isValid():
            return self.node(index).note
        return tip(self.node(index).title) if role == Qt.ItemDataRole.ToolTipRole and index.isValid() else None


def _note(character: Character, attribute: Attribute | None) -> str:
    if attribute is None:
        return ""
    if attribute not in character.grids:
        return "none"
    return "extraordinary" if character.grids[attribute].extraordinary else ""


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "CardTree") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(40), px(27))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, leaf = self._view, bool(index.internalId())
        node, current = view.node(index), index == view.currentIndex()
        box = QRect(option.rect).adjusted(1, 1, -1, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if current:
            painter.setPen(colour("accent" if view.hasFocus() else "raised"))
            painter.setBrush(colour("raised"))
            painter.drawRoundedRect(box, px(6), px(6))
        painter.setPen(colour("muted"))
        if not leaf:
            x, y, arm = box.left() + px(11), box.center().y() + 1, px(4)
            for side in (-arm, arm):
                if view.isExpanded(index):
                    painter.drawLine(x + side, y - arm // 2, x, y + arm // 2)
                else:
                    painter.drawLine(x - arm // 2, y + side, x + arm // 2, y)
        box.adjust(px(30 if leaf else 22), 0, -px(6), 0)
        painter.setFont(font(11))
        painter.drawText(box, _MIDDLE | Qt.AlignmentFlag.AlignRight, node.note)
        box.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(node.note and f" {node.note}"), 0)
        painter.setFont(font(14, bold=current or not leaf))
        tone = "muted" if node.leaves else "text"
        painter.setPen(colour("accent" if current else tone))
        title = painter.fontMetrics().elidedText(node.title, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, _MIDDLE | Qt.TextFlag.TextSingleLine, title)
        painter.restore()


class CardTree(QTreeView):
    """Keys that do not move through the list go on to the parent."""

    # The key of the card that the user has moved to.
    moved = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self._rows: dict[str, int] = {}
        self._open: set[str] = set()
        self._place = Place()
        # A character's line stands for the same card as the last one did, so that Down compares the cast.
        self._part = Attribute.PHYSICAL.value
        self._quiet = self._searching = False
        self.empty = ""
        self.setAccessibleName("Cards")
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setSelectionMode(QTreeView.SelectionMode.NoSelection)
        self.expanded.connect(self._opened)
        self.collapsed.connect(lambda index: self._open.discard(self.node(index).key))

    @property
    def nodes(self) -> Sequence[Node]:
        return self._model.nodes

    def node(self, index: Index) -> Node:
        return self._model.node(index)

    def show_cards(self, campaign: Campaign, search: str) -> None:
        model, nodes, own = self._model, branches(campaign, search), parts(campaign)
        self._searching = bool(search.strip())
        if nodes == model.nodes and own == model.parts:
            model.campaign = campaign
            self.viewport().update()
            return
        scrolled, self._quiet = self.verticalScrollBar().value(), True
        model.beginResetModel()
        model.nodes, model.parts, model.campaign = nodes, own, campaign
        self._rows = {leaf.key: row for row, node in enumerate(nodes) for leaf in (node, *(node.leaves or ()))}
        model.endResetModel()
        for row, node in enumerate(nodes):
            if node.key in self._open or (node.leaves and self._searching):
                self.expand(model.index(row, 0))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self._quiet = False

    def first(self) -> str:
        """The key of the first character listed or, failing that, of the first card."""
        nodes = [node for node in self.nodes if not node.leaves] or self.nodes
        return self._key(nodes[0]) if nodes else ""

    def lists(self, place: Place) -> bool:
        return place.record in self._rows

    def select(self, place: Place, insist: bool = False) -> None:
        """Move to a card without signalling. A line that stands for it will do, unless the caller insists."""
        settled = place == self._place and self.currentIndex().isValid()
        self._place, self._part = place, place.part or self._part
        if settled and not insist:
            return
        index = QModelIndex()
        if self.lists(place):
            branch = self._model.index(self._rows[place.record], 0)
            self.expand(branch)
            leaves = (self._model.index(row, 0, branch) for row in range(self._model.rowCount(branch)))
            index = next(leaf for leaf in leaves if self.node(leaf).key == place.key)
        self._quiet = True
        self.setCurrentIndex(index)
        self.scrollTo(index)
        self._quiet = False

    def neighbour(self, by: int) -> str:
        """The key of the next card or, with −1, of the one before."""
        own = self._model.parts
        keys = []
        for node in self.nodes:
            keys += [leaf.key for leaf in node.leaves] if node.leaves else [f"{node.key}/{part}" for part in own]
        return keys[(keys.index(self._place.key) + by) % len(keys)] if self._place.key in keys else self.first()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._quiet:
            node = self.node(current)
            key = node.key if current.internalId() else self._key(node)
            self._place = Place.find(self._model.campaign, key)
            self.moved.emit(key)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if event.button() != Qt.MouseButton.LeftButton or not index.isValid():
            return
        was_open = self.isExpanded(index)
        self.setCurrentIndex(index)
        if not index.internalId() and self.currentIndex() == index:
            self.setExpanded(index, not was_open)
            if not was_open:
                self.select(self._place, insist=True)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has done all that there is to do."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Dragging selects nothing."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, key = self.currentIndex(), event.key()
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier or key in ENTER_KEYS:
            event.ignore()
        elif key == Qt.Key.Key_Left and index.internalId():
            self.setCurrentIndex(index.parent())
            self.collapse(index.parent())
        elif key == Qt.Key.Key_Left:
            self.collapse(index)
        elif key == Qt.Key.Key_Right:
            self.select(self._place, insist=True)
        elif key in (*RowList.STEPPING_KEYS, Qt.Key.Key_Home, Qt.Key.Key_End):
            super().keyPressEvent(event)
            event.accept()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.nodes:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                painter.drawText(self.viewport().rect(), Qt.TextFlag.TextWordWrap, self.empty)

    def _opened(self, index: Index) -> None:
        # What a search opens on its way is closed again with it.
        if not self._searching:
            self._open.add(self.node(index).key)

    def _key(self, branch: Node) -> str:
        if not branch.leaves:
            return f"{branch.key}/{self._part}"
        return self._place.key if any(leaf.key == self._place.key for leaf in branch.leaves) else branch.leaves[0].key
