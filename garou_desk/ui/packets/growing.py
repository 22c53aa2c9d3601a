"""A field for long writing."""

from collections.abc import Callable

from PySide6.QtWidgets import QSizePolicy, QVBoxLayout

from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.marked_field import MarkedField
from garou_desk.ui.shared.session import Session

# Qt's own limit on a widget's size.
_UNLIMITED = 2**24 - 1


def growing_field(session: Session, caption: str, commit: Callable[[str], object]) -> MarkedField:
    """It takes all the height that its layout can spare."""
    field = MarkedField(session, caption, commit)
    field.box.setMinimumHeight(px(56))
    field.box.setMaximumHeight(_UNLIMITED)
    field.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
    layout = field.layout()
    assert isinstance(layout, QVBoxLayout)
    layout.setStretchFactor(field.box, 1000)
    return field
