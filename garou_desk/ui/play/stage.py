"""The middle of a fight's panel: the fighters, and the outcome under them or, in a crowd, beside them."""

from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.basics import Part, column, label, panel
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Row

WIDTH_FOR_BOTH = 1150
_OUTCOME_WIDTH = 290
_UNLIMITED = 2**24 - 1


class Stage(QWidget):
    def __init__(self, board: RowList, fold: QWidget, keys: Part, heading: QWidget, outcome: RowList) -> None:
        super().__init__()
        self._beside = False
        self._list = outcome
        # In a crowd the rows are brief, so the selected one, a fighter's or the outcome's, is spelt out.
        self._selected = label(role="muted", wrap=True)
        self._selected.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._selected.setFixedHeight(px(80))
        self._selected.hide()
        self._outcome = panel(heading, (outcome, 1), self._selected, gap=2, margin=10)
        self._layout = column(column(column(board, fold, gap=0), keys, None, gap=6), (self._outcome, 1), gap=6)
        self.setLayout(self._layout)
        self.setProperty("role", "clear")
        # The fighters are fitted to the room, and must never make the window grow to hold them.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        outcome.moved.connect(lambda: self.describe(outcome.rows[outcome.currentIndex().row()]))

    def arrange(self, beside: bool) -> None:
        if beside == self._beside:
            return
        self._beside = beside
        self._layout.setDirection(QBoxLayout.Direction.LeftToRight if beside else QBoxLayout.Direction.TopToBottom)
        self._layout.setStretch(0, int(beside))
        self._outcome.setMinimumWidth(px(_OUTCOME_WIDTH) if beside else 0)
        self._outcome.setMaximumWidth(px(_OUTCOME_WIDTH) if beside else _UNLIMITED)
        self._selected.setVisible(beside)
        self._list.columns = Columns(lead=20 if beside else 40)

    def describe(self, selected: Row | None) -> None:
        """Spell a row out under the outcome."""
        row = selected or Row(key="", title="")
        said = (row.title, row.meter.label if row.meter else "", row.small_print)
        self._selected.setText(". ".join(filter(None, said))[:400].replace("  ", " "))


def narrowed(row: Row) -> Row:
    """A line of the outcome with its last link alone, to leave a narrow column to the words."""
    last = [evolve(chip, text="✎", hint=chip.text) if chip.text == "Override" else chip for chip in row.chips[-1:]]
    return evolve(row, chips=tuple(last))
