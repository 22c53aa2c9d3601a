"""Who is selected in the cast, and what can be done to them together."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from garou_desk.campaign.records import Character, Life
from garou_desk.ui.cast.selecting import SelectingList
from garou_desk.ui.cast.together import DELETE, OFFERS, Offer, Together
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import key_words
from garou_desk.ui.widgets.basics import Elided, button, column, label, row
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, LazyRows, Row, link

_ACROSS = 3
_HOW = "Click or Space ticks a row, and Shift a run of rows. Ticks outlast a search."


class SelectionPage(QWidget):
    def __init__(
        self, session: Session, cast: SelectingList, select_all: Callable[[], object], done: Callable[[], object]
    ) -> None:
        super().__init__()
        self.session, self._cast, self._done = session, cast, done
        self._title = Elided(role="title")
        heading = row(
            (self._title, 1),
            button("Select all", select_all, "link", f"Everyone in the list ({key_words(Key.SELECT_ALL.spelt)})"),
            button("Done  Esc", done),
        )
        self._names = RowList("Selected", Density.LINE, empty="Nobody yet. Tick them in the list on the left.")
        self._names.marks_current = False
        self._names.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._buttons = {offer: button(offer.label, partial(self._take, offer)) for offer in OFFERS}
        self._offered: list[QPushButton] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(px(6))
        for across in range(_ACROSS):
            self._grid.setColumnStretch(across, 1)
        caption = label("Rule on them together. Each is one undo step.", "heading", wrap=True)
        self.setLayout(column(heading, label(_HOW, "muted", wrap=True), (self._names, 1), caption, self._grid))
        for each in self._buttons.values():
            each.setParent(self)

    def refresh(self) -> None:
        selected, shown = self._selected(), set(self._cast.keys)
        self._title.setText(f"{len(selected)} selected" if selected else "Select several")
        self._names.show_rows(LazyRows(selected, lambda each: self._row(each, each.id in shown)))
        offered = [self._buttons[offer] for offer in self._offers()]
        for each in self._buttons.values():
            each.setVisible(each in offered)
            each.setEnabled(bool(selected))
        if offered != self._offered:
            for each in self._offered:
                self._grid.removeWidget(each)
            for place, each in enumerate(offered):
                self._grid.addWidget(each, *divmod(place, _ACROSS))
            self._offered = offered

    def choose_ruling(self) -> None:
        if self._selected():
            choices = [Choice(offer.label, partial(self._take, offer)) for offer in self._offers()]
            Picker(self, f"Rule on {self._together().called}", choices)

    def delete(self) -> None:
        if self._selected():
            self._take(DELETE)

    def _selected(self) -> list[Character]:
        return [each for each in self.session.campaign.active_first() if each.id in self._cast.selected]

    def _together(self) -> Together:
        return Together(self, self.session, tuple(each.id for each in self._selected()))

    def _offers(self) -> list[Offer]:
        return [offer for offer in OFFERS if offer.applies(self.session.campaign)]

    def _take(self, offer: Offer) -> None:
        offer.run(self._together())
        if not self._selected():
            self._done()

    def _row(self, character: Character, shown: bool) -> Row:
        campaign, who = self.session.campaign, character.id
        life = campaign.life(who) if who in campaign.characters else Life.ACTIVE
        marks = ["template" if character.template else "", "" if life is Life.ACTIVE else life.lower()]
        marks += ["hidden" if character.hidden else "", "" if shown else "not in this search"]
        leave_out = link("Leave out", lambda: self._cast.set_selected(self._cast.selected - {who}))
        return Row(key=who, title=campaign.name(who), detail=", ".join(filter(None, marks)), chips=(leave_out,))
