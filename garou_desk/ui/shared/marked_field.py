"""A field for formatted text, with its toolbar."""

from collections.abc import Callable

from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.fields import TextField


class MarkedField(TextField):
    """Its value is the typed form. It is used as a TextField of several lines is."""

    def __init__(
        self, session: Session, caption: str, commit: Callable[[str], object] | None = None, lines: int = 4
    ) -> None:
        super().__init__(caption, commit=commit, lines=lines)
