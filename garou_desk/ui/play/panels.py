"""The panel that shows each kind of fight."""

from collections.abc import Callable
from typing import Any

from garou_desk.campaign.fights import Fight
from garou_desk.campaign.play.bead_fight import BeadFight
from garou_desk.campaign.play.challenge import Challenge
from garou_desk.campaign.play.duel import Duel
from garou_desk.campaign.play.mob import Mob
from garou_desk.campaign.play.narration import Narration
from garou_desk.ui.play.bead_panel import BeadPanel
from garou_desk.ui.play.challenge_panel import ChallengePanel
from garou_desk.ui.play.duel_panel import DuelPanel
from garou_desk.ui.play.mob_panel import MobPanel
from garou_desk.ui.play.narration_panel import NarrationPanel
from garou_desk.ui.play.panel import FightPanel
from garou_desk.ui.shared.session import Session

# By the class of the fight's record.
PANELS: dict[type[Fight], Callable[[Session, Any], FightPanel[Any]]] = {
    Duel: DuelPanel,
    Mob: MobPanel,
    Challenge: ChallengePanel,
    BeadFight: BeadPanel,
    Narration: NarrationPanel,
}
