"""What a change to many cards would do, before it is made."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QBoxLayout

from garou_desk.campaign.commands.studio import cells_of
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.grid import CELLS, Cells
from garou_desk.rules.errors import Refusal
from garou_desk.rules.moves import MOVES
from garou_desk.ui.cards.place import Place
from garou_desk.ui.lab.tables import Cell, ShareTable
from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.basics import Elided
from garou_desk.ui.widgets.fields import Field
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.wording import counted, tell

# The campaign as it would be with this one record changed. It may raise a Refusal.
Trial = Callable[[str], Campaign]
_MOVE_NAMES = [move.value for move in MOVES]
_GRID_HEIGHT = 184
_RAISED, _LOWERED = 0.8, 0.2


class Preview(Field[None]):
    """A row for each card, tried only when it comes into view, and the current one cell by cell.

    A character's place with no attribute stands for her health.
    """

    def __init__(self, campaign: Campaign, height: int) -> None:
        self._before = campaign
        self._trial: Trial = lambda _: campaign
        self._places: Sequence[Place] = ()
        self.list = RowList("Preview", Density.LINE)
        self.list.setFixedHeight(max(px(Density.LINE.value), height - px(_GRID_HEIGHT + 20)))
        self._title = Elided(role="caption")
        self.cells = ShareTable("Before and after, cell by cell")
        self.cells.setFixedHeight(px(_GRID_HEIGHT))
        super().__init__("Preview", self.list, None, None)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        for widget in (self._title, self.cells):
            # The form must not jump as she ticks.
            policy = widget.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            widget.setSizePolicy(policy)
            layout.insertWidget(layout.indexOf(self.error), widget)
        self.list.moved.connect(self._show_cells)

    def value(self) -> None:
        """It takes no answer."""

    def explain(self, text: str) -> None:
        """Words in place of the cards."""
        self.list.empty = text
        self.show_trial((), self._trial)

    def show_trial(self, places: Sequence[Place], trial: Trial) -> None:
        at = self.list.currentIndex().row() if places == self._places else 0
        self._places, self._trial = places, trial
        self.list.show_rows(LazyRows(places, self._row))
        self.list.select_at(at)
        self._show_cells()

    def _write(self, value: None) -> None:
        """It holds no answer."""

    def _row(self, place: Place) -> Row:
        title = place.title(self._before) if place.attribute else self._before.name(place.record)
        try:
            after = self._trial(place.record)
        except Refusal as refusal:
            return Row(key=place.key, title=title, detail="cannot be done", hint=tell(refusal.fact), alarm=True)
        if (old := _cells(self._before, place)) and (new := _cells(after, place)):
            changed = sum(old.score(*cell) != new.score(*cell) for cell in CELLS)
            change = f"changes in {counted(changed, 'cell')}" if changed else ""
        else:
            had, has = (each.characters[place.who].health.points for each in (self._before, after))
            change = f"health {had} → {has}" if had != has else ""
        return Row(key=place.key, title=title, detail=change or "no change", dim=not change)

    def _show_cells(self) -> None:
        self.cells.hide()
        self._title.hide()
        if (at := self.list.currentIndex().row()) < 0:
            return
        place = self._places[at]
        try:
            old, new = _cells(self._before, place), _cells(self._trial(place.record), place)
        except Refusal as refusal:
            self._title.setText(tell(refusal.fact))
            self._title.show()
            return
        if old and new:
            self._title.setText("Her move is the column, and the opponent's the row.")
            self.cells.show_cells(_MOVE_NAMES, _MOVE_NAMES, partial(_cell, old, new), 72)
            self._title.show()
            self.cells.show()


def _cells(campaign: Campaign, place: Place) -> Cells | None:
    return cells_of(campaign.cards[place.card]) if place.card else place.cells(campaign)


def _cell(old: Cells, new: Cells, row: int, column: int) -> Cell:
    you, they = MOVES[column], MOVES[row]
    was, now = old.score(you, they), new.score(you, they)
    if (you, they) not in CELLS:
        return Cell("·", hint=f"{you} against {they} has no score")
    if was == now:
        return Cell(str(was), hint=f"{you} against {they} stays {was}")
    return Cell(f"{was} → {now}", _RAISED if now > was else _LOWERED, f"{you} against {they} goes from {was} to {now}")
