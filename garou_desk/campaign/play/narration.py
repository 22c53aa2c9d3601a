"""A narration: aims, Mob Scores and the Storyteller's outcome (N1 to N3)."""

from collections.abc import Mapping

from attrs import evolve, field, validators

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Fight
from garou_desk.campaign.mender import Mender, if_any
from garou_desk.campaign.play import rounds
from garou_desk.campaign.play.kind import FightKind
from garou_desk.campaign.records import COUNT
from garou_desk.campaign.state import Campaign
from garou_desk.rules.facts import Fact, cited, typed
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import LABEL, MAX_HELD, NAME, PROSE, check_whole, whole


@frozen(kw_only=True)
class Fate:
    """How a narration leaves someone. None leaves that as it is."""

    damage: int | None = field(default=None, validator=validators.optional(COUNT))
    wounds: int | None = field(default=None, validator=validators.optional(COUNT))
    dead: bool | None = None
    scar: str = field(default="", validator=LABEL)


@frozen
class Handover:
    """An empty ``taker`` means that the card is lost."""

    card: str
    giver: str
    taker: str
    count: int = field(default=1, validator=whole(1, MAX_HELD))


@frozen(kw_only=True)
class Narration(Fight):
    aims: Mapping[str, str] = field(factory=dict, validator=validators.deep_mapping(NAME, PROSE))
    fates: Mapping[str, Fate] = field(factory=dict)
    handovers: tuple[Handover, ...] = ()
    story: str = field(default="", validator=PROSE)
    # Whether it took over from a bead fight, which still uses up armour (W5).
    wears_armour: bool = False

    @property
    def style(self) -> str:
        return NarrationKind.name


def mob_score(campaign: Campaign, fight: Narration, side: int) -> int:
    """Of those on the side who can act (E12)."""
    able = (who for who in fight.on_side(side) if fighters.card_fighter(campaign, who).able)
    return sum(campaign.characters[who].mob_score for who in able)


def set_aim(draft: Draft, key: str, who: str, aim: str) -> None:
    fight = rounds.fetch(draft, key, Narration, Fact("do_aim", who=draft.campaign.named(who)), merge=f"aim:{who}")
    draft.put(evolve(fight, aims={**fight.aims, who: aim}))


def set_story(draft: Draft, key: str, story: str) -> None:
    draft.put(evolve(rounds.fetch(draft, key, Narration, Fact("do_story"), merge="story"), story=story))


def set_fate(draft: Draft, key: str, who: str, fate: Fate) -> None:
    fight = rounds.fetch(draft, key, Narration, Fact("do_fate", who=draft.campaign.named(who)), merge=f"fate:{who}")
    check_whole("Damage", fate.damage or 0, 0, draft.campaign.characters[who].health.points)
    check_whole("Wounds", fate.wounds or 0, 0, fighters.bead_fighter(draft.campaign, who).boxes)
    draft.put(evolve(fight, fates={**fight.fates, who: fate}))


def plan_handover(draft: Draft, key: str, handover: Handover) -> None:
    """Say who ends up with an item. Naming its holder leaves it where it is."""
    fight = rounds.fetch(draft, key, Narration, Fact("do_handover", card=draft.campaign.named(handover.card)))
    others = tuple(h for h in fight.handovers if (h.card, h.giver) != (handover.card, handover.giver))
    draft.put(evolve(fight, handovers=others if handover.taker == handover.giver else (*others, handover)))


def settle(draft: Draft, key: str) -> None:
    """Carry out the whole outcome as one step (N3)."""
    from garou_desk.campaign.commands import cards, status

    fight = rounds.fetch(draft, key, Narration, Fact("do_settle"))
    for who in fight.members:
        if aim := fight.aims.get(who, "").strip():
            draft.log(Entry.EVENT, Fact("aims", who=draft.campaign.named(who), text=aim), cited("N2"))
    for who, fate in fight.fates.items():
        changes = {name: value for name in ("damage", "wounds", "dead") if (value := getattr(fate, name)) is not None}
        if fate.wounds is not None:
            changes["aggravated"] = min(fate.wounds, draft.campaign.status(who).aggravated)
        status.change_status(draft, who, changes, [Fact("narrated")])
        if fate.scar.strip():
            status.add_scar(draft, who, fate.scar)
    for handover in fight.handovers:
        cards.hand_over(draft, handover.card, handover.giver, handover.taker, handover.count)
    why = typed(fight.story.strip(), "N3") if fight.story.strip() else Fact("final", "N3")
    rounds.log_milestone(draft, fight, Fact("outcome_stated"), why)
    draft.put(evolve(fight, over=True, last_lines=draft.logged()))


class NarrationKind(FightKind[Narration]):
    name, label = "narration", "Narration"
    guide = "You collect the aims, and state the outcome."
    record = Narration
    needs_opponents = False

    resolve = staticmethod(settle)

    def wears_armour(self, fight: Narration) -> bool:
        return fight.wears_armour

    def mended(self, mender: Mender, fight: Narration) -> Narration:
        aims, fates = mender.entries(fight.aims), mender.entries(fight.fates)
        handovers = (
            each for each in fight.handovers if all(map(mender.is_character, [each.giver, *if_any(each.taker)]))
        )
        return evolve(fight, aims=aims, fates=fates, handovers=tuple(handovers))
