"""The panel for a narration: aims, Mob Scores, and the outcome."""

from itertools import islice, pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from garou_desk.campaign.play import narration
from garou_desk.campaign.play.narration import Narration
from garou_desk.rules.systems import Feature
from garou_desk.ui.play.narration_rows import MemberRow, caption_line, columns_in_use
from garou_desk.ui.play.panel import FightPanel, Step
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.runner import Runner, Steps
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, clear, column, finish_typing, panel, scrolling
from garou_desk.ui.widgets.fields import TextField
from garou_desk.ui.widgets.overlays import hand_focus
from garou_desk.ui.widgets.rows import Density
from garou_desk.ui.widgets.unsaved import Origin

_GUIDE = (
    "Collect each aim, then set how each ends up. Enter goes down a column, and Tab across. "
    "Mob Scores are for your eyes alone."
)
# With more characters than this, their rows close up.
_MOST_ROOMY = 11
_AT_ONCE = 3


class NarrationPanel(FightPanel[Narration]):
    WIDE = True

    def __init__(self, session: Session, fight: Narration) -> None:
        super().__init__(session, fight)
        self._shape: object = None
        self._rows: list[MemberRow] = []
        self._scores: dict[int, Elided] = {}
        self._builder = Runner(self)
        self._table = column()
        self._form = scrolling(column(panel(self._table, margin=6), None))
        self._form.setStyleSheet("QLineEdit, QComboBox { padding-top: 0; padding-bottom: 0 }")
        self.story = TextField(
            "What happens, for the chronicle", commit=lambda text: session.attempt(narration.set_story, self.key, text)
        )
        self.outcome = self.outcome_list("Outcome", Density.TWO_LINES)
        self._settled = panel(self.heading, (self.outcome, 1))
        self.heading.setText("The outcome")
        self.build(self.guide, (self._form, 1), self.story, (self._settled, 1))
        self.narrate.hide()

    def next_step(self) -> Step:
        return "State the outcome  Ctrl +", self._settle

    def turn(self) -> str:
        return super().turn() if self.fight.over else ""

    def show_fight(self) -> None:
        fight, campaign = self.fight, self.campaign
        self._form.setVisible(not fight.over)
        self.story.setVisible(not fight.over)
        self._settled.setVisible(fight.over)
        if fight.over:
            self.guide.setText("It is final, though Undo takes it all back in one step.")
            self.outcome.show_rows(self.last_round())
            self._shape = None
            self._builder.cancel()
            self.setFocusProxy(self.primary)
            if self.isVisible():
                hand_focus(self)
            return
        self.guide.setText(_GUIDE)
        shape = (
            fight.sides,
            fight.gone,
            [campaign.characters[who] for who in fight.members],
            campaign.settings.systems,
        )
        if shape != self._shape:
            self._shape = shape
            self._rebuild()
        self.story.show_part(Origin(fight.id, "story"), fight.story)
        for side, score in self._scores.items():
            total = (
                f": Mob Score {narration.mob_score(campaign, fight, side)}" if campaign.has(Feature.MOB_SCORE) else ""
            )
            score.setText(f"{('First', 'Second')[side]} side{total}")
        for each in self._rows:
            each.show_member(fight)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entering = event.key() in ENTER_KEYS
        if entering and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.primary.click()
        elif entering and not self.fight.over:
            self._move(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and not self.fight.over:
            self._move(-1 if event.key() == Qt.Key.Key_Up else 1)
        elif event.key() == Qt.Key.Key_Escape:
            self.primary.setFocus()
        elif not isinstance(self.focusWidget(), QLineEdit | QComboBox):
            super().keyPressEvent(event)

    def _move(self, by: int) -> None:
        """Along the column that has the keyboard. Each column ends in the story, and then the bright button."""
        self._builder.finish()
        focus = self.focusWidget()
        name = next((name for each in self._rows for name, stop in each.stops.items() if stop is focus), "aim")
        stops = [*(each.stops[name] for each in self._rows if name in each.stops), self.story.editor, self.primary]
        place = stops.index(focus) + by if focus in stops else 0
        stop = stops[max(0, min(len(stops) - 1, place))]
        stop.setFocus(Qt.FocusReason.TabFocusReason)
        if self._form.isAncestorOf(stop):
            self._form.ensureWidgetVisible(stop, 0, px(8))

    def _settle(self) -> None:
        self._builder.finish()
        finish_typing(self)
        fields = [*(field for each in self._rows for field in each.fields.values()), self.story]
        if unsaved := next((field for field in fields if field.is_unsaved), None):
            self.session.refuse("The outcome would lack this text. Shorten it first.")
            unsaved.setFocus()
            unsaved.scroll_into_view()
        else:
            self.do(narration.settle)

    def _rebuild(self) -> None:
        """The first rows are there at once. A crowd's follow between events."""
        self._builder.cancel()
        self._rows, self._scores = [], {side: Elided(role="heading") for side in filter(self.fight.on_side, (0, 1))}
        clear(self._table)
        steps = self._add_rows()
        if len(list(islice(steps, _AT_ONCE))) == _AT_ONCE:
            self._builder.run(steps, lambda _: None)
        self.setFocusProxy(self._rows[0].stops["aim"] if self._rows else self.story.editor)
        if self.isVisible():
            hand_focus(self)

    def _add_rows(self) -> Steps:
        columns, tight = columns_in_use(self.campaign, self.fight), len(self.fight.remaining) > _MOST_ROOMY
        self._table.setSpacing(px(2 if tight else 6))
        for side, score in self._scores.items():
            if self._rows:
                self._table.addSpacing(px(4 if tight else 10))
            self._table.addLayout(caption_line(score, columns))
            for who in self.fight.on_side(side):
                last = [*self._rows[-1].stops.values()][-1:] if self._rows else []
                self._rows.append(made := MemberRow(self.session, self.key, who, columns, tight))
                self._table.addWidget(made)
                made.show_member(self.fight)
                for first, second in pairwise((*last, *made.stops.values(), self.story.editor, self.primary)):
                    QWidget.setTabOrder(first, second)
                yield len(self._rows) / len(self.fight.remaining)
