"""The panel that shows each kind of fight. Each is imported on first use, to keep the start quick."""

from collections.abc import Callable
from typing import Any

from garou_desk.campaign.fights import Fight
from garou_desk.campaign.play.bead_fight import BeadFight
from garou_desk.campaign.play.challenge import Challenge
from garou_desk.campaign.play.duel import Duel
from garou_desk.campaign.play.mob import Mob
from garou_desk.campaign.play.narration import Narration
from garou_desk.ui.play.panel import FightPanel
from garou_desk.ui.shared.session import Session


def _duel(session: Session, fight: Duel) -> FightPanel[Duel]:
    from garou_desk.ui.play.duel_panel import DuelPanel

    return DuelPanel(session, fight)


def _mob(session: Session, fight: Mob) -> FightPanel[Mob]:
    from garou_desk.ui.play.mob_panel import MobPanel

    return MobPanel(session, fight)


def _challenge(session: Session, fight: Challenge) -> FightPanel[Challenge]:
    from garou_desk.ui.play.challenge_panel import ChallengePanel

    return ChallengePanel(session, fight)


def _bead(session: Session, fight: BeadFight) -> FightPanel[BeadFight]:
    from garou_desk.ui.play.bead_panel import BeadPanel

    return BeadPanel(session, fight)


def _narration(session: Session, fight: Narration) -> FightPanel[Narration]:
    from garou_desk.ui.play.narration_panel import NarrationPanel

    return NarrationPanel(session, fight)


# By the class of the fight's record.
PANELS: dict[type[Fight], Callable[[Session, Any], FightPanel[Any]]] = {
    Duel: _duel,
    Mob: _mob,
    Challenge: _challenge,
    BeadFight: _bead,
    Narration: _narration,
}
