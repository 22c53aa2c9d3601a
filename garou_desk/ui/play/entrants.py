"""Adding people to a fight by typing."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from garou_desk.campaign import secrets, standing
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Entrant, Fight
from garou_desk.campaign.names import present_first
from garou_desk.campaign.namesakes import player_beside
from garou_desk.campaign.play import lifecycle
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.state import Campaign
from garou_desk.ui.play.suggestions import Suggestion, suggestions
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import ENTER_KEYS, column, label
from garou_desk.ui.widgets.fields import ChoiceField
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.ui.widgets.yielding import YieldingLine
from garou_desk.wording import tell


def entrant_words(campaign: Campaign, entrant: Entrant) -> str:
    name = entrant.foe.name if entrant.foe else campaign.name(entrant.who)
    return f"{entrant.copies} × {name}" if entrant.copies else name


class EntrantFinder(QWidget):
    """A line to type in, over the people that it could mean."""

    # A tuple of Entrants.
    chosen = Signal(object)
    # Shift+Enter has just chosen a new foe.
    adjusting = Signal()
    # Enter on an empty line.
    finished = Signal()
    # Backspace on an empty line.
    erased = Signal()

    def __init__(self, session: Session, name: str, taken: Callable[[], Collection[str]], adjust: str) -> None:
        """``adjust`` says how a new foe is adjusted here."""
        super().__init__()
        self._session, self._taken, self._adjust = session, taken, adjust
        self._found: list[Suggestion] = []
        self.line = YieldingLine(placeholderText="A name, “6 fomor” or “2 cop”")
        self.line.setAccessibleName(name)
        self.list = RowList(f"{name}: matches", Density.LINE)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.line.textChanged.connect(self.refresh)
        self.list.clicked.connect(self._take)
        self.guide = label(role="muted", wrap=True)
        self.setLayout(column(self.line, self.guide, (self.list, 1), gap=4))
        self.setFocusProxy(self.line)

    def refresh(self) -> None:
        campaign = self._session.campaign
        cast = campaign.present_first()
        self._found = suggestions(cast, self.line.text(), self._taken(), present_first(campaign))
        self.list.empty = "Nobody matches." if cast else "The cast is empty. Add characters in Cast (Ctrl+2)."
        self.list.show_rows(LazyRows(self._found, self._row))
        first = self._found[0] if self._found and self.line.text().strip() else None
        self.list.select_at(0 if first and first.sure else -1)
        self.guide.setText(self._guidance(first) if first else "")
        self.guide.setVisible(bool(self.guide.text()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in RowList.STEPPING_KEYS:
            self.list.keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Backspace:
            self.erased.emit()
        elif event.key() not in ENTER_KEYS:
            event.ignore()
        elif self.list.currentIndex().isValid():
            new = self._found[self.list.currentIndex().row()].entrants[0].foe
            self._take()
            if new and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.adjusting.emit()
        elif not self.line.text().strip() and not event.isAutoRepeat():
            self.finished.emit()

    def _guidance(self, first: Suggestion) -> str:
        if not first.sure:
            return "Nobody matches. Choose below, with ↓ and Enter."
        return f"Not in the cast, so made from the average human. {self._adjust}" if first.entrants[0].foe else ""

    def _take(self) -> None:
        entrants = self._found[self.list.currentIndex().row()].entrants
        self.line.clear()
        self.line.setFocus()
        self.chosen.emit(entrants)
        self.refresh()

    def _row(self, suggestion: Suggestion) -> Row:
        pack, (entrant, *others) = suggestion.pack, suggestion.entrants
        campaign = self._session.campaign
        if entrant.foe:
            detail = "new foe, hidden" if entrant.hidden else "new foe"
            return Row(key="new foe", title=entrant_words(campaign, entrant), detail=detail)
        if pack or entrant.who not in campaign.characters:
            return Row(key=pack, title=pack, detail=f"the pack, {len(others) + 1}")
        flags = (
            [] if entrant.copies else [f for f in standing.flags(campaign, entrant.who) if f is not standing.Flag.SPENT]
        )
        detail = flags[0] if flags else player_beside(campaign.characters[entrant.who], campaign.name(entrant.who))
        if secrets.enters_hidden(campaign, entrant):
            detail = "hidden"
        return Row(key=entrant.who, title=entrant_words(campaign, entrant), detail=detail)


class JoinOverlay(Overlay):
    def __init__(self, source: QWidget, session: Session, fight: Fight) -> None:
        self._source, self._session, self._key = source, session, fight.id
        self._finder = EntrantFinder(session, "Who joins", lambda: fight.remaining, "You can adjust them next.")
        self._finder.list.setFixedHeight(px(Density.LINE.value) * 8)
        names = [session.campaign.name(side[0]) if side else "" for side in fight.sides]
        sides = [(side, f"With {name}" if name else "The second side") for side, name in enumerate(names)]
        helping = kind_of(fight).only_helpers_join
        self._side = ChoiceField("Side", sides[:1] if helping else sides, 0)
        title = "Who lends the attacker a hand?" if helping else f"Who joins {fight.name}?"
        super().__init__(source, title, self._side, self._finder)
        self._finder.chosen.connect(self._chosen)
        self._finder.finished.connect(self.dismiss)
        self._side.box.activated.connect(self._finder.setFocus)
        self._finder.refresh()
        self._finder.setFocus()

    def _chosen(self, entrants: tuple[Entrant, ...]) -> None:
        join = partial(_join, self._session, self._key, self._side.value())
        self.dismiss()
        if entrants[0].foe:
            from garou_desk.ui.play.new_foe import adjust_foe

            adjust_foe(self._source, self._session.campaign, entrants[0], join, "Join")
        else:
            join(*entrants)


def _join(session: Session, key: str, side: int, *entrants: Entrant) -> None:
    def join_all(draft: Draft) -> None:
        for entrant in entrants:
            lifecycle.join(draft, key, side, entrant)

    if fight := session.campaign.fights.get(key):
        warnings = lifecycle.entry_warnings(session.campaign, entrants, fight.style)
        if session.do(join_all) and warnings:
            session.refuse(" ".join(map(tell, warnings)))
