"""Whom the heat map compares: the whole cast, the players' characters, a pack or a selection."""

from collections.abc import Callable
from enum import Enum

from garou_desk.campaign.audiences import groups_in_use, holders
from garou_desk.campaign.records import Life
from garou_desk.campaign.standing import life_note
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.writings import Audience
from garou_desk.rules.errors import Malformed
from garou_desk.ui.lab.page import offer
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.ticks import TickField
from garou_desk.ui.widgets.fields import ChoiceField
from garou_desk.ui.widgets.overlays import Sheet


class Among(Enum):
    """The choices besides a pack, which is given by its name."""

    EVERYONE = "Whole cast"
    ACTIVE = "Active characters"
    PLAYERS = "Players' characters"
    SELECTION = "The selection"
    SELECT = "Select some…"


def players(campaign: Campaign) -> tuple[str, ...]:
    """The players' characters who are still in play, by name."""
    return tuple(each.id for each in campaign.cast() if each.player and campaign.life(each.id) is Life.ACTIVE)


class AmongField(ChoiceField[Among | str]):
    def __init__(self, session: Session, changed: Callable[[], object]) -> None:
        self._session, self._changed = session, changed
        self._selection: tuple[str, ...] = ()
        # The pack or the players' characters on show. A selection starts from them, so that a foe is one tick more.
        self._group: list[str] = []
        super().__init__("Who", [], Among.EVERYONE, self._choose)

    def chosen(self) -> list[str]:
        """Bring the choices up to date with the campaign, and return the ids of those chosen, by name."""
        campaign = self._session.campaign
        cast = campaign.cast()
        some = {
            Among.ACTIVE: [each.id for each in cast if campaign.life(each.id) is Life.ACTIVE],
            Among.PLAYERS: list(players(campaign)),
            Among.SELECTION: [each.id for each in cast if each.id in self._selection],
        }
        if len(some[Among.ACTIVE]) == len(cast):
            del some[Among.ACTIVE]
        offered: list[tuple[Among | str, str]] = [
            (each, each.value) for each in (Among.EVERYONE, *filter(some.get, some))
        ]
        offered += [(pack, pack) for pack in groups_in_use(campaign, "packs")]
        among = offer(self, [*offered, (Among.SELECT, Among.SELECT.value)])
        if isinstance(among, str):
            self._group = [each.id for each in holders(campaign, Audience(packs=(among,)))]
            return self._group
        self._group = some[among] if among is Among.PLAYERS else []
        return some.get(among) or [each.id for each in cast]

    def ask(self) -> None:
        campaign = self._session.campaign
        everyone = campaign.active_first()
        ticked = tuple(each.id for each in everyone if each.id in (self._group or self._selection))
        ticks = TickField("Compare", everyone, ticked, lambda each: life_note(campaign, each.id) or each.pack, lines=12)
        Sheet(self, "Whom to compare", [ticks], self._select, "Compare")

    def _choose(self, among: Among | str) -> bool:
        """Asking for a selection leaves the choice as it was, until one is made."""
        if among is Among.SELECT:
            self.ask()
            return False
        self._changed()
        return True

    def _select(self, selection: tuple[str, ...]) -> None:
        if len(selection) < 2:
            raise Malformed("Tick at least two.")
        self._selection = selection
        # So that the selection is among the choices.
        self.chosen()
        self.reset(Among.SELECTION)
        self._changed()
