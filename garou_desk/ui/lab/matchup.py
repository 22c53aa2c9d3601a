"""One cell of the heat map, opened."""

from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.lab.duel import ATTACKS
from garou_desk.lab.groups import Report
from garou_desk.lab.matchup import Matchup, matchup
from garou_desk.lab.words import estimate, listed, percent
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.ui.lab.bars import Bars
from garou_desk.ui.lab.page import end_bars, length_words
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.widgets.basics import Elided, column, label, row

# Long enough for a held arrow key to cost one calculation.
_PAUSE_MS = 30
_SIMULATED = "From {:,} simulated duels, with costs and uses. Mixes and escapes go by the cards that work throughout."


class MatchupView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.runner = Runner(self, _PAUSE_MS)
        self.shown: Matchup | None = None
        self._her, self._him = Elided(role="title"), Elided(role="muted")
        self._score = label(role="display")
        self._ends = Bars("How it ends", digits=1)
        self._length, self._method = label(wrap=True), label(role="caption", wrap=True)
        self._names = [Elided(role="strong"), Elided(role="strong")]
        self._mixes = [Bars("Her best mix"), Bars("The opponent's best mix")]
        self._escapes = [label(role="muted", wrap=True), label(role="muted", wrap=True)]
        halves = [column(*parts, None, gap=4) for parts in zip(self._names, self._mixes, self._escapes, strict=True)]
        meaning = label("A win scores 100%. Falling together, or never ending, scores 50%.", "caption", wrap=True)
        self.setLayout(
            column(
                column(self._her, self._him, gap=0),
                row(self._score, (meaning, 1), gap=14),
                column(label("Who wins", "heading"), self._ends, self._length, self._method, gap=4),
                column(label("Best mix to open with", "heading"), row(*((half, 1) for half in halves), gap=14), gap=4),
                None,
                gap=14,
            )
        )

    def show_pair(self, her: Fighter, him: Fighter, report: Report | None) -> None:
        self.runner.run(partial(matchup, her, him, report=report), self._show)

    def _show(self, found: Matchup) -> None:
        self.shown = found
        her, him = found.fighters
        self._her.setText(her.name)
        self._him.setText(f"against {him.name}")
        score = found.report and found.report.score
        self._score.setText(estimate(score.share, score.margin) if score else percent(found.score, 1))
        self._method.setText(_SIMULATED.format(score.fights) if score else "Exact.")
        self._ends.show_bars(end_bars(found.prospects, her.name, him.name, "Both fall"))
        self._length.setText(length_words(found.prospects.length))
        for side, fighter in enumerate(found.fighters):
            self._names[side].setText(fighter.name)
            self._mixes[side].show_mix(found.mixes[side])
            moves = [move.value for move in found.escapes[side]]
            against = "any throw" if len(moves) == len(ATTACKS) else listed(moves)
            self._escapes[side].setText(f"Escapes against {against}." if moves else "Cannot escape.")
