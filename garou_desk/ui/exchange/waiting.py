"""What shows while a file is written."""

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.runner_bar import RunnerBar
from garou_desk.ui.widgets.basics import button, row
from garou_desk.ui.widgets.overlays import Overlay


class Waiting(Overlay):
    """Closing it stops its runner's work."""

    def __init__(self, source: QWidget, title: str) -> None:
        line = row()
        super().__init__(source, title, line, width=320)
        self.runner = Runner(self)
        line.addWidget(RunnerBar(self.runner, "Progress"))
        line.addStretch()
        line.addWidget(button("Cancel", self.dismiss, hint="Esc"))
