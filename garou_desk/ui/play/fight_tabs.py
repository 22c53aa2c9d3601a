"""The list of fights: a tab for each that has room, and all of them with their members on demand."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar

from garou_desk.campaign.fights import Fight
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.state import Campaign
from garou_desk.ui.play.names import cut, short_names, with_copies_counted
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import literal, tip
from garou_desk.ui.widgets.overlays import Choice, Picker, numbered
from garou_desk.ui.widgets.rows import Density

_NEW = "+ New"
# A tab's padding, border and margin.
_FRAME = 36


class FightTabs(QTabBar):
    """A tab is never squeezed until it cannot be read: those furthest from the one on show give way."""

    def __init__(self, session: Session, reveal: Callable[[str], None]) -> None:
        super().__init__(expanding=False, drawBase=False, usesScrollButtons=False)
        self._session, self._reveal = session, reveal
        self._current = ""
        # Every fight, in an order that undo leaves alone; and those with a tab. The empty key is "+ New".
        self._order: list[str] = []
        self._shown: list[str] = []
        self.setElideMode(Qt.TextElideMode.ElideRight)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Fights")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_fights(self, current: str) -> None:
        campaign, self._current = self._session.campaign, current
        self._order = [key for key in dict.fromkeys((*self._order, *campaign.fights)) if key in campaign.fights]
        words = {**self._fitting(), "": _NEW}
        self._shown = list(words)
        while self.count() > len(words):
            self.removeTab(0)
        for index, (key, text) in enumerate(words.items()):
            if index == self.count():
                self.addTab(literal(text))
            elif self.tabText(index) != literal(text):
                self.setTabText(index, literal(text))
            fight = campaign.fights.get(key)
            self.setTabToolTip(index, tip(f"{_heading(fight)}\n{_everyone(campaign, fight)}") if fight else "")
        self.setCurrentIndex(self._shown.index(current))

    def step(self, by: int) -> None:
        keys = [*self._order, ""]
        self._reveal(keys[(keys.index(self._current) + by) % len(keys)])

    def list_all(self) -> None:
        campaign = self._session.campaign
        fights = [campaign.fights[key] for key in self._order]
        choices = [Choice(_heading(each), partial(self._reveal, each.id), _everyone(campaign, each)) for each in fights]
        choices.append(Choice("New fight", partial(self._reveal, "")))
        Picker(self, "All fights", numbered(choices), width=1000, density=Density.TWO_LINES)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._shown and (not self._current or self._current in self._session.campaign.fights):
            self.show_fights(self._current)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The bar does not choose the tab itself, since another fight may be in that place once this one is on show."""
        if (index := self.tabAt(event.position().toPoint())) >= 0:
            self._reveal(self._shown[index])

    def _fitting(self) -> dict[str, str]:
        """The fullest words that fit, by fight."""
        campaign = self._session.campaign
        fights = [campaign.fights[key] for key in self._order]
        room = self.width() - self._width(_NEW)
        for most in (4, 1):
            words = {each.id: f"{_heading(each, 26)} · {_sides(campaign, each, most)}" for each in fights}
            if sum(map(self._width, words.values())) <= room:
                return words
        words = {each.id: _brief(campaign, each, each.id == self._current) for each in fights}
        while len(words) > 1 and sum(map(self._width, words.values())) > room:
            keys = list(words)
            place = keys.index(self._current) if self._current else len(keys)
            del words[keys[0] if place >= len(keys) / 2 else keys[-1]]
        return words

    def _width(self, text: str) -> int:
        return self.fontMetrics().horizontalAdvance(text) + px(_FRAME)


def _heading(fight: Fight, longest: int = 80) -> str:
    said = [cut(fight.name, longest)]
    if not fight.name.casefold().startswith(fight.style):
        said.append(fight.style)
    if fight.over:
        said.append("over")
    elif (kind := kind_of(fight)).phases:
        said.append(f"{kind.round_noun} {fight.round}")
    return " · ".join(said)


def _brief(campaign: Campaign, fight: Fight, current: bool) -> str:
    """Who is in it says more than a name that it was given by default, such as "Duel 5"."""
    unnamed = fight.name.casefold().rstrip(" 0123456789") == fight.style
    sides = _sides(campaign, fight, 1)
    words = sides if unnamed else f"{cut(fight.name, 14)}: {sides}"
    if fight.over:
        return f"{words} · over"
    return f"{words} · {kind_of(fight).round_noun} {fight.round}" if current and kind_of(fight).phases else words


def _sides(campaign: Campaign, fight: Fight, most: int) -> str:
    """Up to ``most`` names a side, and how many more there are."""
    names, said = short_names(campaign, (*fight.members, *fight.party_cards)), []
    for side in filter(None, (*fight.sides, fight.party_cards)):
        listed = with_copies_counted(names[who] for who in side)
        if len(listed) > most:
            said.append(f"{cut(names[side[0]], 16)} +{len(side) - 1}")
        else:
            said.append(", ".join(cut(name, 16) for name in listed))
    return " v ".join(said)


def _everyone(campaign: Campaign, fight: Fight) -> str:
    """By their full names or, in a crowd, their first."""
    whom = (*fight.members, *fight.party_cards)
    names = short_names(campaign, whom) if len(whom) > 6 else {who: campaign.name(who) for who in whom}
    sides = filter(None, (*map(fight.on_side, (0, 1)), fight.party_cards))
    here = "  v  ".join(", ".join(with_copies_counted(names[who] for who in side)) for side in sides)
    gone = ", ".join(with_copies_counted(names[who] for who in fight.members if who in fight.gone))
    return f"{here}  (gone: {gone})".strip() if gone else here
