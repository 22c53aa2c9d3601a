"""The quiet line into which the dead and the departed of a fight fold away."""

from collections.abc import Callable, Container, Sequence

from PySide6.QtCore import Qt

from garou_desk.campaign.fights import Fight
from garou_desk.campaign.standing import is_dead
from garou_desk.campaign.state import Campaign
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, Row, link


class Fold(RowList):
    """Any panel can have one: put it under the fighters, call ``look`` at each refresh, and leave out ``away``."""

    def __init__(self, toggle: Callable[[], object]) -> None:
        super().__init__("The dead and the departed", Density.SLIM)
        self.unfolded = False
        # The dead and the departed, in the order of their seats.
        self.out: list[str] = []
        self._toggle = toggle
        self.marks_current = False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedHeight(px(Density.SLIM.value) + 1)
        self.hide()

    @property
    def away(self) -> Sequence[str]:
        """Those who have no row just now."""
        return () if self.unfolded else self.out

    @property
    def room(self) -> int:
        """The height that it takes."""
        return self.maximumHeight() if self.rows else 0

    def look(
        self,
        campaign: Campaign,
        fight: Fight,
        seats: Sequence[str],
        staying: Container[str] = (),
        unseated: Sequence[str] = (),
    ) -> None:
        """Find who is out of the fight, but for those ``staying``. If that is everyone, they keep their rows.

        The ``unseated`` have left, and have no row to unfold.
        """
        others = [who for who in seats if who in campaign.characters and who not in staying]
        dead = {who for who in others if is_dead(campaign, who)}
        out = [who for who in others if who in dead or who in fight.gone]
        self.out = out if len(out) < len(seats) else []
        self.unfolded = self.unfolded and bool(self.out)
        counted = [*self.out, *(who for who in unseated if who in campaign.characters)]
        self.setVisible(bool(counted))
        fallen = len(dead.intersection(counted))
        counts = ((fallen, "dead"), (len(counted) - fallen, "gone"))
        toggle = link(f"[{Key.FOLD.first}] {'Fold away' if self.unfolded else 'Show'}", self._toggle)
        line = Row(
            key="fold",
            title=", ".join(f"{count} {words}" for count, words in counts if count),
            detail=", ".join(map(campaign.name, counted)),
            chips=(toggle,) if self.out else (),
            dim=True,
        )
        self.show_rows([line] if counted else [])
