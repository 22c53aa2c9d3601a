"""A card that has been made, with its rating and its best mix."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from garou_desk.campaign.wishes import Made
from garou_desk.lab.words import shortened
from garou_desk.rules.cards.grid import Grid
from garou_desk.ui.cards.gridview import GridView
from garou_desk.ui.lab.bars import Bars
from garou_desk.ui.widgets.basics import Elided, column, label


class MadePreview(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.card: Grid | None = None
        self.grid = GridView(name)
        self.grid.setSelectionMode(GridView.SelectionMode.NoSelection)
        self.grid.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.grid.setFixedHeight(self.grid.sizeHint().height())
        self._faded = QGraphicsOpacityEffect(self, opacity=0.35)
        self.grid.setGraphicsEffect(self._faded)
        self._verdict, self._shortfall = Elided(role="strong"), label(role="warning", wrap=True)
        self._caption = Elided("Best mix in a duel with a human", "caption")
        self._mix = Bars(f"{name}: best mix", pitch=18)
        self.setLayout(column(self.grid, self._verdict, self._caption, self._mix, self._shortfall, None, gap=4))

    def show_made(self, made: Made) -> None:
        kind = shortened(made.wish.style.name, 18) if made.wish else "From the Physical"
        self._show(made.grid, f"{kind}, rated {made.rating}", made.shortfall)
        self._caption.show()
        self._faded.setEnabled(False)
        self._mix.show_mix(made.mix)

    def show_instead(self, grid: Grid | None, words: str, warning: str = "") -> None:
        """A card that is not a result, faded."""
        self._show(grid or Grid.of(lambda *_: 0), words, warning)
        self._faded.setEnabled(True)
        self._caption.hide()
        self._mix.show_mix({})

    def _show(self, grid: Grid, words: str, warning: str) -> None:
        self.card = grid
        self.grid.show_cells(grid)
        self._verdict.setText(words)
        self._shortfall.setText(warning and f"⚠ {warning}")
