"""What the start leaves undone, and some first key would otherwise wait for."""

from PySide6.QtWidgets import QLineEdit, QWidget

from garou_desk.storage import converter
from garou_desk.ui.shared.runner import Runner, Steps

_AFTER_MS = 500


def warm_up(owner: QWidget) -> None:
    Runner(owner, _AFTER_MS).run(_steps(), lambda _: None)


def _steps() -> Steps:
    yield from converter.warm_up()
    yield 1
    # The first such button has Qt look through the system's icons.
    QLineEdit(clearButtonEnabled=True)
