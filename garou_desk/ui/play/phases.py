"""The strip of phases, with its countdown and a word on what to do."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.fights import Fight, Phase
from garou_desk.ui.shared.meters import countdown
from garou_desk.ui.widgets.basics import button, row

_TICK_MS = 200


class PhaseStrip(QWidget):
    def __init__(self, phases: tuple[Phase, ...], go: Callable[[Phase], object], now: Callable[[], float]) -> None:
        super().__init__()
        self._now = now
        self._fight: Fight | None = None
        self.buttons = {phase: button(phase, partial(go, phase), "phase", "Space steps on") for phase in phases}
        for each in self.buttons.values():
            each.setCheckable(True)
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            each.clicked.connect(self._show)
            each.setMinimumWidth(10)
        self.setLayout(row(*((each, 1) for each in self.buttons.values()), gap=6))
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._show)

    def show_fight(self, fight: Fight) -> None:
        self._fight = fight
        self._timer.start()
        self._show()

    def _show(self) -> None:
        if (fight := self._fight) is None:
            return
        left = fight.since + (fight.phase.seconds or 0) - self._now()
        passed = True
        for phase, each in self.buttons.items():
            current = phase is fight.phase and not fight.over
            passed = passed and not current
            timer = f"  {countdown(min(left, phase.seconds))}" if current and phase.seconds else ""
            each.setText(f"✓ {phase}" if passed else f"{phase}{timer}")
            each.setChecked(current)
        if left <= 0 or fight.over:
            self._timer.stop()
