"""Text that is too long for the campaign. It is held here until it has been shortened."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from garou_desk.rules.frozen import frozen


@frozen
class Origin:
    """Where a field's value belongs: the id of a character, a card or a fight, and which part of it."""

    record: str
    part: str


@frozen
class Unsaved:
    """``caption`` is its field's, and ``complaint`` is what that field says of it."""

    text: str
    caption: str
    complaint: str


class UnsavedTexts(QObject):
    """One for each open campaign. It outlives the fields, which find it as a child of one of their ancestors."""

    changed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.held: dict[Origin, Unsaved] = {}

    @classmethod
    def above(cls, widget: QWidget) -> "UnsavedTexts | None":
        ancestor = widget.parentWidget()
        while ancestor:
            if found := ancestor.findChild(cls, options=Qt.FindChildOption.FindDirectChildrenOnly):
                return found
            ancestor = ancestor.parentWidget()
        return None

    def hold(self, origin: Origin, unsaved: Unsaved) -> None:
        if self.held.get(origin) != unsaved:
            self.held[origin] = unsaved
            self.changed.emit()

    def drop(self, origin: Origin) -> None:
        if self.held.pop(origin, None):
            self.changed.emit()
