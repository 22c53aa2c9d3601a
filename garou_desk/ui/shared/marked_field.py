"""A field for formatted text, with its toolbar."""

from collections.abc import Callable

from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.fields import ProseField


class MarkedField(ProseField):
    """Its value is the typed form. It is used as a ProseField is."""

    def __init__(
        self, session: Session, caption: str, commit: Callable[[str], object] | None = None, lines: int = 4
    ) -> None:
        super().__init__(caption, commit=commit, lines=lines)
