"""The ticks that say who gets a shared section or a handout."""

from itertools import groupby
from operator import itemgetter

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from garou_desk.campaign import audiences
from garou_desk.campaign.audiences import GROUPS
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.writings import Audience
from garou_desk.rules.spelling import folded
from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.basics import breakable, column, label, tip
from garou_desk.wording import counted

_TITLES = {"packs": "Packs", "tribes": "Tribes", "auspices": "Auspices", "who": "Characters"}
# Until one of them is ticked or searched for, so that the characters are not far down.
_FOLDED = ("tribes", "auspices")
_MOST_LETTERS = 160
# A field of Audience, a name or an id in it, and the words for that.
_Option = tuple[str, str, str]


def audience_words(campaign: Campaign, audience: Audience) -> str:
    if audience.everyone:
        return "everyone"
    names = [name for part in GROUPS for name in getattr(audience, part)]
    names += [campaign.name(who) for who in audience.who if who in campaign.characters]
    return _some(names) or "nobody yet"


class AudienceTicks(QWidget):
    # The Audience that the user wants.
    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._audience, self._toggling = Audience(), False
        self._options: list[_Option] = []
        self._items: list[QTreeWidgetItem] = []
        self._parents: dict[str, QTreeWidgetItem] = {}
        # By place, as the tree has them. To ask it about thousands is slow.
        self._ticks: dict[int, bool] = {}
        self.search = QLineEdit(placeholderText="Find a group or a character")
        self.search.setAccessibleName("Find who gets it")
        self.search.textChanged.connect(self._narrow)
        self.tree = QTreeWidget()
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(px(14))
        self.tree.setHeaderHidden(True)
        self.tree.setAccessibleName("Who gets it")
        self.tree.itemChanged.connect(self._toggled)
        self.names, self.warning = label(role="muted", wrap=True), label(role="warning", wrap=True)
        parts = (label("Who gets it", "heading"), self.search, (self.tree, 1), self.names, self.warning)
        self.setLayout(column(*parts, gap=6))

    def show_audience(self, campaign: Campaign, audience: Audience) -> None:
        self._audience, empty = audience, audiences.empty_groups(campaign, audience)
        options = [("everyone", "", "Everyone")]
        for part in GROUPS:
            options += [(part, name, f"⚠ {name}") for its, name in empty if its == part]
            options += [(part, name, name) for name in audiences.groups_in_use(campaign, part)]
        options += [("who", each.id, campaign.name(each.id)) for each in campaign.cast()]
        with QSignalBlocker(self.tree):
            # The row that is signalling must not be deleted under it.
            if not self._toggling:
                self._list(options)
            for place, ((part, name, _), item) in enumerate(zip(self._options, self._items, strict=True)):
                ticked = audiences.has(audience, part, name)
                if self._ticks.get(place, False) is not ticked:
                    self._ticks[place] = ticked
                    item.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
                if ticked and (parent := item.parent()):
                    parent.setExpanded(True)
        names = [each.name for each in audiences.holders(campaign, audience)]
        said = f"{counted(len(names), 'character')}: {_some(names)}"
        self.names.setText(breakable(said, 24) if names else "Nobody gets it yet. Tick a group or a character.")
        lost = _some([f"the {GROUPS[part]} “{name}”" for part, name in empty])
        self.warning.setText(breakable(f"⚠ Nobody is in {lost}. If it was renamed, tick its new name.", 24))
        self.warning.setVisible(bool(empty))

    def _list(self, options: list[_Option]) -> None:
        if options == self._options:
            return
        self.tree.clear()
        self._options, self._items, self._ticks = options, [], {}
        parents = self._parents = {}
        for part, listed in groupby(options, key=itemgetter(0)):
            items = [_item(words) for _, _, words in listed]
            if part in _TITLES:
                parents[part] = QTreeWidgetItem(self.tree, [_TITLES[part]])
            # Together, since the tree is slow to take thousands one by one.
            (parents.get(part) or self.tree.invisibleRootItem()).addChildren(items)
            self._items += items
        for part, parent in parents.items():
            parent.setExpanded(part not in _FOLDED)
        self.tree.setCurrentItem(self._items[0])
        if self.search.text():
            self._narrow()

    def _narrow(self) -> None:
        typed = folded(self.search.text().strip())
        shown, parts = [], set()
        for (part, _, words), item in zip(self._options, self._items, strict=True):
            item.setHidden(not (fits := typed in folded(words)))
            if fits:
                shown.append(item)
                parts.add(part)
        for part, parent in self._parents.items():
            parent.setHidden(part not in parts)
            parent.setExpanded(parent.isExpanded() or bool(typed))
        if shown:
            self.tree.setCurrentItem(shown[0])

    def _toggled(self, item: QTreeWidgetItem) -> None:
        part, name, _ = self._options[place := self._items.index(item)]
        wanted = self._ticks[place] = item.checkState(0) is Qt.CheckState.Checked
        self._toggling = True
        self.changed.emit(audiences.with_member(self._audience, part, name, wanted))
        self._toggling = False


def _item(words: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem([words])
    item.setToolTip(0, tip(words))
    item.setCheckState(0, Qt.CheckState.Unchecked)
    return item


def _some(names: list[str]) -> str:
    """As many as a few lines hold."""
    shown = names[:1]
    while len(shown) < len(names) and len(", ".join(names[: len(shown) + 1])) <= _MOST_LETTERS:
        shown = names[: len(shown) + 1]
    more = f" and {len(names) - len(shown):,} more" if len(shown) < len(names) else ""
    return ", ".join(shown) + more
