"""The progress of a Runner's work."""

from PySide6.QtWidgets import QProgressBar

from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.runner import Runner

_STEPS = 1000


class RunnerBar(QProgressBar):
    """It shows only while there is work in hand."""

    def __init__(self, runner: Runner, name: str) -> None:
        super().__init__(maximum=_STEPS, textVisible=False)
        self.setAccessibleName(name)
        self.setFixedWidth(px(140))
        self.hide()
        runner.working.connect(self._set_working)
        runner.progressed.connect(self._progressed)

    def _set_working(self, working: bool) -> None:
        self.reset()
        self.setVisible(working)

    def _progressed(self, share: float) -> None:
        self.setValue(round(share * _STEPS))
