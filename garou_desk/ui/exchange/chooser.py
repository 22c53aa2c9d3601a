"""A searchable list in groups, which drops from a control without closing the overlay that holds it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidget, QListWidgetItem, QWidget

from garou_desk.rules.frozen import frozen
from garou_desk.rules.spelling import folded
from garou_desk.ui.settings.theme import colour, font, px
from garou_desk.ui.widgets import screen_reader
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, column, label, tip
from garou_desk.ui.widgets.rowlist import RowList

_WIDTH, _HEIGHT, _LINE, _HEAD = 420, 440, 29, 90
_MOST_SHOWN = 300
# The chooser stays open while she looks at the spreadsheet, or at the line's own menu.
_PASSING = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


@frozen
class Option:
    """``also`` is other words that find it."""

    group: str
    text: str
    take: Callable[[], object]
    current: bool = False
    also: str = ""


def narrowed(options: Sequence[Option], typed: str) -> list[Option]:
    """Those with every typed word. The closest leads, with the rest of its group."""
    wanted = folded(typed).strip()
    if not wanted:
        return list(options)

    def distance(option: Option) -> tuple[bool, ...]:
        text, words = folded(option.text), folded(option.also).split()
        return text != wanted, wanted not in words, not text.startswith(wanted), wanted not in text

    words = wanted.split()
    found = [each for each in options if all(word in folded(f"{each.text} {each.also} {each.group}") for word in words)]
    found.sort(key=distance)
    groups = list(dict.fromkeys(each.group for each in found))
    return sorted(found, key=lambda each: groups.index(each.group))


class Chooser(QFrame):
    """It stands above ``spot``, a part of ``anchor``, to which the keyboard then returns."""

    def __init__(self, anchor: QWidget, spot: QRect, title: str, options: Sequence[Option], typed: str = "") -> None:
        window = anchor.window()
        super().__init__(window)
        self._anchor, self._options = anchor, options
        # The option in each row of the list. A group's heading has none.
        self._rows: list[Option | None] = []
        self.setProperty("role", "overlay")
        self.search = QLineEdit(typed, placeholderText="Type to narrow the list")
        self.search.setAccessibleName(title)
        self.list = QListWidget()
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setAccessibleName("Choices")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._nothing = label("Nothing matches.", "muted")
        self.setLayout(column(Elided(title, "strong"), self.search, self._nothing, (self.list, 1), gap=6, margin=10))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self.search)

        corner = anchor.mapTo(window, spot.topLeft())
        lines = len(options) + len({each.group for each in options})
        self.resize(px(_WIDTH), min(px(_HEIGHT), px(_HEAD + _LINE * lines), max(px(_HEAD * 2), corner.y() - px(8))))
        self.move(QPoint(min(corner.x(), window.width() - self.width() - px(8)), max(0, corner.y() - self.height())))
        self.search.textChanged.connect(self._narrow)
        self.list.itemClicked.connect(lambda item: self._take(self.list.row(item)))
        anchor.destroyed.connect(self.deleteLater)
        self.show()
        self._narrow()
        self.search.setFocus()
        self.search.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in _PASSING:
            self._close()
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        self._anchor.setFocus()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._anchor.setFocus()
            self._close()
        elif event.key() in ENTER_KEYS:
            self._take(self.list.currentRow())
        elif event.key() in RowList.STEPPING_KEYS:
            self.list.keyPressEvent(QKeyEvent(event.type(), event.key(), Qt.KeyboardModifier.NoModifier))
            self._announce()

    def _narrow(self) -> None:
        typed, group = self.search.text(), None
        self.list.clear()
        self._rows = []
        found = narrowed(self._options, typed)[:_MOST_SHOWN]
        for option in found:
            if option.group != group:
                group = option.group
                heading = QListWidgetItem(group, self.list)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setFont(font(12, bold=True))
                heading.setForeground(colour("accent"))
                self._rows.append(None)
            item = QListWidgetItem(f"    {option.text}{'  ✓' if option.current else ''}", self.list)
            item.setToolTip(tip(option.text))
            self._rows.append(option)
        self._nothing.setVisible(not found)
        # With nothing typed, Enter changes nothing.
        current = (row for row, option in enumerate(self._rows) if option and option.current and not typed)
        self.list.setCurrentRow(next(current, 1))
        self._announce()

    def _announce(self) -> None:
        if self.list.currentRow() >= 0 and (option := self._rows[self.list.currentRow()]):
            screen_reader.announce(self.search, f"{option.text}, {option.group}")

    def _take(self, row: int) -> None:
        if row >= 0 and (option := self._rows[row]):
            self._anchor.setFocus()
            self._close()
            option.take()

    def _close(self) -> None:
        if not self.isHidden():
            self.hide()
            self.deleteLater()
