"""What shows while a file is read or written."""

from PySide6.QtWidgets import QProgressBar, QWidget

from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.widgets.basics import button, row
from garou_desk.ui.widgets.overlays import Overlay

_STEPS = 100


class RunnerBar(QProgressBar):
    """On show while the runner has work. It sweeps until there is a share to tell."""

    def __init__(self, runner: Runner) -> None:
        super().__init__(maximum=0, textVisible=False)
        self.setAccessibleName("Progress")
        runner.working.connect(self._set_working)
        runner.progressed.connect(self._show_share)

    def _set_working(self, working: bool) -> None:
        self._show_share(0)
        self.setVisible(working)

    def _show_share(self, share: float) -> None:
        self.setMaximum(_STEPS if share else 0)
        self.setValue(round(share * _STEPS))


class Waiting(Overlay):
    """Closing it stops its runner's work."""

    def __init__(self, source: QWidget, title: str) -> None:
        line = row()
        super().__init__(source, title, line)
        self.runner = Runner(self)
        line.addWidget(RunnerBar(self.runner), 1)
        line.addWidget(button("Cancel", self.dismiss, hint="Esc"))
