"""The record of a bead fight or a klaive duel, and what can be read off it."""

from collections.abc import Mapping

from attrs import evolve, field

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Draw
from garou_desk.campaign.fights import Fight, Phase
from garou_desk.campaign.memo import Memo
from garou_desk.campaign.mender import if_any
from garou_desk.campaign.play import draws, kit
from garou_desk.campaign.play.kit import Play
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads import declarations
from garou_desk.rules.beads import round as bead_round
from garou_desk.rules.beads.declarations import IDLE, Action, Declaration, Scene
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.rules.reasons import Event
from garou_desk.rules.systems import System
from garou_desk.rules.traits import check_uses

BEAD_FIGHT, KLAIVE_DUEL = "bead fight", "klaive duel"
SYSTEM = System.BEADS
PHASES = (Phase.MOVE, Phase.CHANGE, Phase.DECLARE, Phase.PULL, Phase.RESOLVE, Phase.HEAL)
_SCENES = Memo[Scene](8)
_PREVIEWS = Memo[bead_round.Round](8)


@frozen(kw_only=True)
class BeadFight(Fight):
    RESULTS = (*Fight.RESULTS, "held_by", "injured", "prompts")
    LISTS = (*Fight.LISTS, "injured", "prompts")

    klaive: bool = False
    declared: Mapping[str, Declaration] = field(factory=dict)
    wielding: Mapping[str, str] = field(factory=dict)
    held_by: Mapping[str, tuple[str, ...]] = field(factory=dict)
    ties: tuple[str, ...] = ()
    injured: tuple[str, ...] = ()
    # Those whose first injury still calls for a frenzy test (Z1).
    prompts: tuple[str, ...] = ()
    # What a frenzy has overturned in this round, kept in case Will delays it (Z2).
    calm: Mapping[str, Declaration] = field(factory=dict)
    calm_klaive: bool = False

    @property
    def style(self) -> str:
        return KLAIVE_DUEL if self.klaive else BEAD_FIGHT


def bead_fights(campaign: Campaign) -> list[BeadFight]:
    return [fight for fight in campaign.fights.values() if isinstance(fight, BeadFight)]


def plays(campaign: Campaign, fight: BeadFight, who: str) -> list[Play]:
    """The cards that she has chosen for this round."""
    found = kit.plays(campaign, fight, who, if_any(fight.declared.get(who, IDLE).target), SYSTEM)
    here = fight.remaining
    return [evolve(each, targets=tuple(target for target in each.targets if target in here)) for each in found]


def all_plays(campaign: Campaign, fight: BeadFight) -> list[Play]:
    return [each for who in fight.remaining if who in fight.chosen for each in plays(campaign, fight, who)]


def scene(campaign: Campaign, fight: BeadFight) -> Scene:
    """The round as the rules see it. All who ask of the same round get one Scene, and share its Pulls."""
    here = fight.remaining
    standing = {
        who: fighters.bead_fighter(
            campaign,
            who,
            fight.wielding.get(who, ""),
            [holder for holder in fight.held_by.get(who, ()) if holder in here],
            uses=kit.uses(campaign, plays(campaign, fight, who), SYSTEM) if who in fight.chosen else (),
            overrides=fight.overrides,
        )
        for who in here
    }
    declared = {who: each for who, each in fight.declared.items() if who in standing}
    house, klaive, overrides = campaign.settings.house, fight.klaive, fight.overrides
    return _SCENES.get(
        fight.id,
        (list(standing.values()), list(declared.items()), house, klaive, overrides),
        lambda: Scene(fighters=standing, declared=declared, house=house, klaive=klaive, overrides=overrides),
    )


def preview(campaign: Campaign, fight: BeadFight) -> bead_round.Round:
    """The round as it would go with the counts so far."""
    now = scene(campaign, fight)
    return _PREVIEWS.get(fight.id, [now], lambda: bead_round.resolve(now))


def problems(campaign: Campaign, fight: BeadFight) -> list[Fact]:
    found = declarations.check(scene(campaign, fight)) + kit.problems(campaign, all_plays(campaign, fight), SYSTEM)
    for who, key in fight.wielding.items():
        if (card := campaign.cards.get(key)) and fight.declared.get(who, IDLE).action is Action.ATTACK:
            found += check_uses(
                campaign.named(who), card.named, fighters.uses_left(campaign, campaign.status(who), card), "R4"
            )
    return found


def costs(campaign: Campaign, fight: BeadFight) -> list[Event]:
    """What the round's cards would cost."""
    return kit.costs(campaign, all_plays(campaign, fight), SYSTEM)


def current_draw(now: Scene, who: str) -> Draw | None:
    """What she has drawn in this round so far."""
    declaration = now.of(who)
    if declaration.drawn is None or (pull := now.pull(who)) is None:
        return None
    return Draw(pull, declaration.drawn, declaration.beads, typed=not declaration.beads and pull.size > 0)


def last_draws(campaign: Campaign, fight: BeadFight) -> dict[str, Draw]:
    """What each drew in the round before this one."""
    found: dict[str, Draw] = {}
    for line in draws.recent_draws(campaign):
        if (
            (line.fight, line.round) == (fight.id, fight.round - 1)
            and line.draw
            and line.who
            and draws.in_round(line)
            and not line.struck
        ):
            found.setdefault(line.who[0], line.draw)
    return found
