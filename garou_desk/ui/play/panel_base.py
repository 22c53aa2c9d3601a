"""What every part of a fight's panel works with: the session, the fight and the selected fighter."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Concatenate, Generic, ParamSpec

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.play.kind import FightKind
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.state import Campaign, F
from garou_desk.ui.shared.session import Session

if TYPE_CHECKING:
    from garou_desk.ui.shared.rulings import Rulings

P = ParamSpec("P")


class PanelBase(QWidget, Generic[F]):
    """``who`` is the fighter that the keys act on."""

    def __init__(self, session: Session, fight: F) -> None:
        super().__init__()
        self.session, self.fight, self.key = session, fight, fight.id
        self.who = ""

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def kind(self) -> FightKind[F]:
        return kind_of(self.fight)

    @property
    def rulings(self) -> "Rulings":
        from garou_desk.ui.shared.rulings import Rulings

        return Rulings(
            self,
            self.session,
            self.who,
            tuple(filter(self.campaign.uses, self.kind.systems)) or self.kind.systems,
            self.key,
        )

    def do(self, command: Callable[Concatenate[Draft, str, P], object], /, *args: P.args, **kwargs: P.kwargs) -> bool:
        """Carry out a command on this fight."""
        return self.session.do(command, self.key, *args, **kwargs)
