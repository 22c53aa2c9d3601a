"""Adding people to a fight by typing part of a name: "mar", "6 fomor", "3 guard hidden", or a pack."""

import re
from collections.abc import Callable, Collection

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from garou_desk.campaign import standing
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import MAX_COPIES, Entrant, Fight
from garou_desk.campaign.play import lifecycle
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import ENTER_KEYS, column
from garou_desk.ui.widgets.fields import ChoiceField
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.wording import tell

# A pack's name, or none, and who would enter.
Suggestion = tuple[str, tuple[Entrant, ...]]
_TYPED = re.compile(r"(?:([0-9]{1,4})\s*[x×]?\s+)?(hidden\s+)?(.*?)(\s+hidden)?", re.DOTALL)


def suggestions(cast: list[Character], typed: str, taken: Collection[str]) -> list[Suggestion]:
    typed = typed.strip().casefold()
    match = _TYPED.fullmatch(typed)
    count, text, hidden = 0, typed, False
    # Someone may really be called "7 Bells".
    if match and not (match[1] and any(each.name.casefold().startswith(typed) for each in cast)):
        count, text, hidden = min(MAX_COPIES, int(match[1] or 0)), match[3], bool(match[2] or match[4])
    words = text.split()

    def fits(name: str) -> bool:
        return all(word in name.casefold() for word in words)

    def entrant(character: Character) -> Entrant:
        return Entrant(character.id, count or (1 if character.template else 0), hidden)

    free = [each for each in cast if count or each.template or each.id not in taken]
    people = [each for each in free if fits(f"{each.name} {each.player}")]
    people.sort(key=lambda each: (not each.name.casefold().startswith(text), bool(count) and not each.template))
    found: list[Suggestion] = [("", (entrant(each),)) for each in people]
    packs: dict[str, list[Entrant]] = {}
    for each in free if not count else ():
        if each.pack and not each.template and fits(each.pack):
            packs.setdefault(each.pack, []).append(entrant(each))
    return found + [(pack, tuple(members)) for pack, members in packs.items()]


def entrant_words(campaign: Campaign, entrant: Entrant) -> str:
    return f"{entrant.copies} × {campaign.name(entrant.who)}" if entrant.copies else campaign.name(entrant.who)


class EntrantFinder(QWidget):
    """A line to type in, over the people that it could mean."""

    # A tuple of Entrants.
    chosen = Signal(object)
    # Enter on an empty line.
    finished = Signal()
    # Backspace on an empty line.
    erased = Signal()

    def __init__(self, session: Session, name: str, taken: Callable[[], Collection[str]]) -> None:
        super().__init__()
        self._session, self._taken = session, taken
        self._found: list[Suggestion] = []
        self.line = _Line(placeholderText="Part of a name, or “6 fomor”")
        self.line.setAccessibleName(name)
        self.list = RowList(f"{name}: matches", Density.LINE)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.line.textChanged.connect(self.refresh)
        self.list.clicked.connect(self._take)
        self.setLayout(column(self.line, (self.list, 1), gap=4))
        self.setFocusProxy(self.line)

    def refresh(self) -> None:
        cast = self._session.campaign.cast()
        self._found = suggestions(cast, self.line.text(), self._taken())
        self.list.empty = "Nobody matches." if cast else "The cast is empty. Add characters in Cast (Ctrl+2)."
        self.list.show_rows(LazyRows(self._found, self._row))
        self.list.select_at(0 if self.line.text().strip() else -1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in RowList.STEPPING_KEYS:
            self.list.keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Backspace:
            self.erased.emit()
        elif event.key() not in ENTER_KEYS:
            event.ignore()
        elif self.list.currentIndex().isValid():
            self._take()
        elif not self.line.text().strip() and not event.isAutoRepeat():
            self.finished.emit()

    def _take(self) -> None:
        entrants = self._found[self.list.currentIndex().row()][1]
        self.line.clear()
        self.line.setFocus()
        self.chosen.emit(entrants)
        self.refresh()

    def _row(self, suggestion: Suggestion) -> Row:
        pack, (entrant, *others) = suggestion
        campaign = self._session.campaign
        if pack or entrant.who not in campaign.characters:
            return Row(key=pack, title=pack, detail=f"the pack, {len(others) + 1}")
        flags = (
            [] if entrant.copies else [f for f in standing.flags(campaign, entrant.who) if f is not standing.Flag.SPENT]
        )
        detail = flags[0] if flags else campaign.characters[entrant.who].player
        return Row(
            key=entrant.who, title=entrant_words(campaign, entrant), detail="hidden" if entrant.hidden else detail
        )


class _Line(QLineEdit):
    """While it is empty, Backspace and Undo are not its own."""

    def event(self, event: QEvent) -> bool:
        undoing = isinstance(event, QKeyEvent) and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if undoing and event.type() == QEvent.Type.ShortcutOverride and not self.text():
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace and not self.text() and not event.isAutoRepeat():
            event.ignore()
        else:
            super().keyPressEvent(event)


class JoinOverlay(Overlay):
    def __init__(self, source: QWidget, session: Session, fight: Fight) -> None:
        self._session, self._key, self._style = session, fight.id, fight.style
        self._finder = EntrantFinder(session, "Who joins", lambda: fight.remaining)
        self._finder.list.setFixedHeight(px(Density.LINE.value) * 8)
        names = [session.campaign.name(side[0]) if side else "" for side in fight.sides]
        sides = [(side, f"With {name}" if name else "The second side") for side, name in enumerate(names)]
        helping = kind_of(fight).only_helpers_join
        self._side = ChoiceField("Side", sides[:1] if helping else sides, 0)
        title = "Who lends the attacker a hand?" if helping else f"Who joins {fight.name}?"
        super().__init__(source, title, self._side, self._finder)
        self._finder.chosen.connect(self._join)
        self._finder.finished.connect(self.dismiss)
        self._side.box.activated.connect(self._finder.setFocus)
        self._finder.refresh()
        self._finder.setFocus()

    def _join(self, entrants: tuple[Entrant, ...]) -> None:
        key, side = self._key, self._side.value()

        def join_all(draft: Draft) -> None:
            for entrant in entrants:
                lifecycle.join(draft, key, side, entrant)

        warnings = lifecycle.entry_warnings(self._session.campaign, entrants, self._style)
        self.dismiss()
        if key in self._session.campaign.fights and self._session.do(join_all) and warnings:
            self._session.refuse(" ".join(map(tell, warnings)))
