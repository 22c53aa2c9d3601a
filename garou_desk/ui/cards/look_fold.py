"""A card's own picture, colour and emblem, folded away."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.appearance import appearance
from garou_desk.campaign.looks import Look
from garou_desk.campaign.records import Card
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.fold import Fold

if TYPE_CHECKING:
    from garou_desk.ui.shared.look_field import LookField


class LookFold(Fold):
    def __init__(self, session: Session, commit: Callable[[Look], object]) -> None:
        super().__init__("Picture, colour and emblem", self._make_field, "For this card alone, over the theme's")
        self._session, self._commit = session, commit
        self._field: LookField | None = None
        self._own = self._under = Look()

    def show_card(self, card: Card) -> None:
        look = self._own = card.look
        self._under = appearance(self._session.campaign, card.kind).look
        picture = (look.picture.name or "a picture") if look.picture else ""
        self.summary.setText(", ".join(filter(None, (picture, look.colour, look.emblem))))
        if self._field:
            self._field.show_look(look, self._under)

    def _make_field(self) -> QWidget:
        from garou_desk.ui.shared.look_field import LookField

        field = self._field = LookField(self._session, "", self._commit)
        field.show_look(self._own, self._under)
        return field
