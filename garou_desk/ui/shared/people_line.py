"""A few people, each of whom can be taken off, and a line in which to add another."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from garou_desk.campaign.mentions import packs_of
from garou_desk.campaign.names import Names, Party, words_of
from garou_desk.campaign.namesakes import player_beside
from garou_desk.campaign.state import Campaign
from garou_desk.rules.facts import Named
from garou_desk.ui.settings.theme import font, px
from garou_desk.ui.widgets.basics import ENTER_KEYS, button, clear, column, label, row, scrolling
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.ui.widgets.yielding import YieldingLine

_CAPTION_WIDTH = 78
_NAME_WIDTH = 170
_NAME_HEIGHT = 26
_MOST_ROWS = 3


def parties(names: Names) -> list[Party]:
    """Each person, and then each pack."""
    alone = [Party((each.id,), (each.named,)) for each in names.people]
    return alone + [Party(members, (pack,)) for pack, members in packs_of(names).items()]


def party_words(campaign: Campaign, party: Party) -> tuple[str, str]:
    """What to call them, and a word on who they are."""
    called = party.called[0]
    if isinstance(called, Named):
        return called.name, player_beside(campaign.characters[called.id], called.name)
    return called, f"pack of {len(party.who)}"


class PeopleLine(QWidget):
    """It only shows people. Its owner hears what is wanted, and calls ``show_people``."""

    # Each has a tuple of ids.
    added = Signal(object)
    taken_off = Signal(object)

    def __init__(self, caption: str, campaign: Campaign, names: Names, width: int) -> None:
        super().__init__()
        self._campaign, self._names, self._room = campaign, names, px(width - _CAPTION_WIDTH - 24)
        self.people: tuple[str, ...] = ()
        self._found: list[Party] = []
        self.line = YieldingLine(placeholderText="Add a character or a pack")
        self.line.setAccessibleName(caption)
        self.line.installEventFilter(self)
        self.line.textChanged.connect(self._offer)
        self.matches = RowList(f"{caption}: matches", Density.LINE, empty="Nobody has that name.")
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.matches.setFixedHeight(px(Density.LINE.value) * 3 + 2)
        self.matches.clicked.connect(self._take)
        self.matches.hide()
        self._buttons = column(gap=3)
        self._area = scrolling(self._buttons)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.hide()
        heading = label(caption, "heading")
        heading.setFixedSize(px(_CAPTION_WIDTH), px(30))
        self.setLayout(row(column(heading, None), (column(self.line, self._area, self.matches, gap=4), 1), gap=4))

    def show_people(self, people: Sequence[str]) -> None:
        people = tuple(who for who in dict.fromkeys(people) if who in self._campaign.characters)
        if people == self.people:
            return
        self.people = people
        if self._area.isAncestorOf(self.window().focusWidget() or self):
            self.line.setFocus()
        clear(self._buttons)
        rows: list[list[QPushButton]] = []
        used = self._room
        for made in map(self._button, people):
            # It has no style until it is in the window.
            width = QFontMetrics(font()).horizontalAdvance(made.text()) + px(19)
            if used + width > self._room:
                rows.append([])
                used = 0
            rows[-1].append(made)
            used += width
        previous: QWidget = self.line
        for each in rows:
            self._buttons.addLayout(row(*each, None, gap=4))
            for made in each:
                QWidget.setTabOrder(previous, made)
                previous = made
        self._area.setFixedHeight(min(len(rows), _MOST_ROWS) * (px(_NAME_HEIGHT) + px(3)))
        self._area.setVisible(bool(rows))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._offer()
        elif event.type() == QEvent.Type.FocusOut:
            self.matches.hide()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._takes_key(event)
        return False

    def _takes_key(self, event: QKeyEvent) -> bool:
        """Enter with nobody chosen is left to the form."""
        if event.key() in RowList.STEPPING_KEYS:
            QApplication.sendEvent(self.matches, QKeyEvent(event.type(), event.key(), Qt.KeyboardModifier.NoModifier))
        elif event.key() in ENTER_KEYS and (self.line.text().strip() or self.matches.current):
            self._take()
        elif event.key() == Qt.Key.Key_Backspace and not self.line.text() and not event.isAutoRepeat():
            self.taken_off.emit(self.people[-1:])
        else:
            return False
        return True

    def _button(self, who: str) -> QPushButton:
        name = self._campaign.name(who)
        short = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, px(_NAME_WIDTH))
        made = button(f"{short}  ×", partial(self.taken_off.emit, (who,)), "link", f"Take off {name}")
        made.setAccessibleName(f"Take off {name}")
        made.setFixedHeight(px(_NAME_HEIGHT))
        return made

    def _offer(self) -> None:
        typed = self.line.text().strip()
        found = self._names.find(words_of(typed)) if typed else parties(self._names)
        found = self._found = [party for party in found if typed or not set(party.who) <= set(self.people)]

        def match(index: int) -> Row:
            title, detail = party_words(self._campaign, found[index])
            return Row(key=str(index), title=title, detail=detail)

        self.matches.show_rows(LazyRows(range(len(found)), match))
        self.matches.select_at(0 if typed else -1)
        self.matches.show()

    def _take(self) -> None:
        if key := self.matches.current:
            self.added.emit(self._found[int(key)].who)
            self.line.clear()
            self._offer()
