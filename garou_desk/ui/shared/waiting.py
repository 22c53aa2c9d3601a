"""A sheet that shows long work going on, and lets the user cancel it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from garou_desk.lab.work import Progress
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.runner_bar import RunnerBar
from garou_desk.ui.widgets.basics import button, row
from garou_desk.ui.widgets.overlays import Overlay

T = TypeVar("T")


class Waiting(Overlay):
    """It closes before ``done`` or ``refused`` hears how the work ended. If it is closed first, neither does."""

    def __init__(
        self,
        source: QWidget,
        title: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        refused: Callable[[str], object],
    ) -> None:
        line = row()
        super().__init__(source, title, line)
        self.runner = Runner(self)
        line.addWidget(RunnerBar(self.runner, title))
        line.addStretch(1)
        line.addWidget(button("Cancel", self.dismiss))
        self.runner.refused.connect(partial(self._end, refused))
        self.runner.run(work, partial(self._end, done))

    def _end(self, then: Callable[[T], object], result: T) -> None:
        self.dismiss()
        then(result)
