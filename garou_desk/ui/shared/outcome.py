"""Doing something outside a round, and telling the Storyteller what came of it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.chronicle import Line
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.play import table
from garou_desk.campaign.play.narration import Narration
from garou_desk.campaign.records import Condition
from garou_desk.campaign.standing import condition_words
from garou_desk.campaign.state import Campaign
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.conditions import condition_detail
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Part, button, row
from garou_desk.ui.widgets.beads import BeadTray
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, Row


def narration_of(campaign: Campaign, who: str) -> str:
    """The id of the narration that she is in, if any."""
    return next((fight.id for fight in campaign.fights_of(who) if isinstance(fight, Narration)), "")


def told(
    source: QWidget, session: Session, who: str, title: str, command: Callable[[Draft], object]
) -> Callable[[Draft], None]:
    """The command, as part of her narration if she is in one, and followed by its outcome."""
    window = source.window()

    def show(keys: Sequence[str], began: Sequence[Condition]) -> None:
        if lines := session.campaign.lines(keys):
            Outcome(window, session, title, lines, began)

    def run(draft: Draft) -> None:
        table.within(draft, narration_of(draft.campaign, who), command)
        keys, before = draft.logged(), draft.began.status(who).conditions
        began = [each for each in draft.campaign.status(who).conditions if each.card and each not in before]
        # From within the command, so that one which is refused and then overridden is told too.
        QTimer.singleShot(0, session, lambda: show(keys, began))

    return run


class Outcome(Overlay):
    """The lines that one step wrote in the chronicle, and the cards that ``began`` to work with it."""

    def __init__(
        self, source: QWidget, session: Session, title: str, lines: Sequence[Line], began: Sequence[Condition]
    ) -> None:
        self.list = RowList("What happened", Density.TWO_LINES, Columns(lead=20))
        self.list.marks_current = False
        rows = [meters.line_row(session, line, rules=1) for line in lines]
        for each in began:
            if detail := condition_detail(session.campaign, each):
                rows.append(Row(key=each.id, title=f"In force: {condition_words(each)}", detail=detail))
        self.list.show_rows(rows)
        room = max(px(90), source.window().height() - px(260))
        self.list.setFixedHeight(min(room, px(Density.TWO_LINES.value) * len(rows) + 2))
        parts: list[Part] = []
        if draw := next((line.draw for line in lines if line.draw and line.draw.beads), None):
            tray = BeadTray()
            tray.show_beads(draw.beads, False)
            parts.append(tray)

        def undo() -> None:
            self.dismiss()
            session.undo()

        buttons = row(button("Undo", undo), None, button("Done  ↵", self.dismiss, "primary"))
        super().__init__(source, title, *parts, self.list, buttons, width=640)
        self.list.setFocus()

    def accept(self) -> None:
        self.dismiss()
