"""What the editor's pages have in common."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.looks import Theme
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.themes.specimens import Subject
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, Row

_SIDE_WIDTH = 196


class EditorPage(QWidget):
    # The spread should show something else, though the campaign has not changed.
    moved = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    @property
    def which(self) -> str:
        """The kind, group or card that it is on, if it lists any."""
        return ""

    def refresh(self) -> None:
        """Show what the campaign holds."""

    def go(self, which: str) -> None:
        """Turn to one kind, group or card."""

    def accept(self) -> None:
        """What Enter does."""

    def subject(self) -> Subject:
        return Subject()

    def theme(self) -> Theme:
        """The one that the spread is to show."""
        return self.session.campaign.theme


class SideList(RowList):
    """It keeps to the same row as the rows change, and otherwise goes to the first."""

    def __init__(self, name: str, density: Density, empty: str = "") -> None:
        super().__init__(name, density, empty=empty)
        self.setFixedWidth(px(_SIDE_WIDTH))

    def keep_rows(self, rows: Sequence[Row]) -> None:
        keys, current = [row.key for row in rows], self.current
        self.show_rows(rows)
        self.select(current if current in keys else next(iter(keys), ""))
