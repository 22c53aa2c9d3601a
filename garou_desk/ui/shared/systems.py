"""The field that chooses a campaign's rule systems."""

from collections.abc import Callable

from garou_desk.rules.systems import System
from garou_desk.ui.widgets.fields import ChoiceField

Systems = tuple[System, ...]


def systems_field(caption: str, commit: Callable[[Systems], object] | None = None) -> ChoiceField[Systems]:
    alone = [((system,), f"The {system.rules.name} rules") for system in System]
    return ChoiceField[Systems](caption, [(tuple(System), "Both"), *alone], tuple(System), commit)
