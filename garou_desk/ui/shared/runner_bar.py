"""The progress of a Runner's work."""

from PySide6.QtWidgets import QProgressBar

from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.runner import Runner

_STEPS = 1000


class RunnerBar(QProgressBar):
    """It shows only while there is work in hand."""

    def __init__(self, runner: Runner, name: str, wide: bool = False) -> None:
        """A ``wide`` one fills its line, and keeps its room while it is hidden."""
        super().__init__(maximum=_STEPS, textVisible=False)
        self.setAccessibleName(name)
        if wide:
            policy = self.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            self.setSizePolicy(policy)
        else:
            self.setFixedWidth(px(110))
        self.hide()
        runner.working.connect(self._set_working)
        runner.progressed.connect(self._progressed)

    def _set_working(self, working: bool) -> None:
        self.reset()
        self.setVisible(working)

    def _progressed(self, share: float) -> None:
        self.setValue(round(share * _STEPS))
