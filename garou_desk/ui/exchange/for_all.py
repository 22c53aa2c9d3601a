"""Answers for every row of an import's preview at once."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.exchange.answers import Answers
from garou_desk.exchange.reading import Finding, Since, Verdict
from garou_desk.ui.widgets.basics import button, row

_NEWER = "Wherever the campaign has changed a value since the last import"


class ForAll(QWidget):
    """``answer`` is given the new answers, and whether the list should go on to what is still open."""

    def __init__(self, answers: Callable[[], Answers], answer: Callable[[Answers, bool], object]) -> None:
        super().__init__()
        self._answers, self._answer = answers, answer
        self._findings: Sequence[Finding] = ()
        self._tick = button("", self._toggle_all, "link")
        self._keep = button("Keep all newer work", partial(self._decide_all, False), "link", _NEWER)
        self._take = button("Take all from the sheet", partial(self._decide_all, True), "link", _NEWER)
        self.stops = (self._keep, self._take, self._tick)
        self.setLayout(row(self._keep, self._take, None, self._tick))
        self.offer(())

    def offer(self, findings: Sequence[Finding]) -> None:
        self._findings = [each for each in findings if each.listed_as]
        newer = any(change.since is not Since.SHEET for each in self._findings for change in each.changes)
        self._keep.setVisible(newer)
        self._take.setVisible(newer)
        self._tick.setVisible(len(self._findings) > 1)
        self._tick.setText("Tick every row" if self._any_unticked() else "Untick every row")

    def _any_unticked(self) -> bool:
        return any(each.verdict is Verdict.SKIP for each in self._findings)

    def _toggle_all(self) -> None:
        subjects = (each.subject for each in self._findings if each.subject)
        self._answer(self._answers().ticking(dict.fromkeys(subjects, self._any_unticked())), True)

    def _decide_all(self, take: bool) -> None:
        decided = {
            each.subject: {change.key: take for change in each.changes if change.since is not Since.SHEET}
            for each in self._findings
            if each.subject
        }
        self._answer(self._answers().deciding(decided), True)
