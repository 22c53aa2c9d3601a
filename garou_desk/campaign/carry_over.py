"""What one game leaves behind for the next, and whether it usually lasts the month between."""

from collections.abc import Iterator
from enum import StrEnum

from attrs import evolve

from garou_desk.campaign import standing
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.records import Status
from garou_desk.campaign.state import Campaign
from garou_desk.rules.frozen import frozen
from garou_desk.rules.traits import Form, Kind, Lasts, Pools
from garou_desk.wording import counted


class Carry(StrEnum):
    """In the order in which they are shown, and cleared."""

    FIGHTS = "Open fights"
    WOUNDS = "Wounds"
    AGGRAVATED = "Aggravated wounds"
    FRENZY = "Frenzy"
    FORMS = "Forms"
    UMBRA = "In the Umbra"
    CONDITIONS = "Conditions"
    LASTING = "Lasting conditions"
    POOLS = "Spent pools"
    USES = "Uses of powers"
    WEAR = "Uses of items"
    SKILLS = "Burned skills"

    @property
    def usually_stays(self) -> bool:
        return self in (Carry.AGGRAVATED, Carry.LASTING, Carry.WEAR)


@frozen
class Remnant:
    """``key`` is the id of a character or, for an open fight, of that fight."""

    carry: Carry
    key: str


def remnants(campaign: Campaign) -> dict[Remnant, str]:
    """Each with a few words on how it stands. The dead stay as they are, and extras go with their fights."""
    found = {
        Remnant(Carry.FIGHTS, fight.id): f"{fight.style}, {'over' if fight.over else f'round {fight.round}'}"
        for fight in campaign.fights.values()
    }
    for who in (each.id for each in campaign.cast() if each.id in campaign.statuses):
        found |= {Remnant(carry, who): words for carry, words in carried_by(campaign, who).items()}
    return dict(sorted(found.items(), key=lambda pair: list(Carry).index(pair[0].carry)))


def carried_by(campaign: Campaign, who: str) -> dict[Carry, str]:
    """What play has left on her, each with a few words on how it stands."""
    if who not in campaign.statuses or standing.is_dead(campaign, who):
        return {}
    return {carry: ", ".join(said) for carry, said in _of(campaign, who) if said}


def cleared(campaign: Campaign, remnant: Remnant) -> Status:
    """Her status without it."""
    status = campaign.status(remnant.key)
    match remnant.carry:
        case Carry.WOUNDS:
            return evolve(status, damage=0, wounds=status.aggravated, free_levels_lost=0, disabled=False)
        case Carry.AGGRAVATED:
            return evolve(status, wounds=status.wounds - status.aggravated, aggravated=0)
        case Carry.FRENZY:
            return evolve(status, frenzy=None, provoked=False)
        case Carry.FORMS:
            return evolve(status, form=Form.HOMID)
        case Carry.UMBRA:
            return evolve(status, umbra=False)
        case Carry.CONDITIONS:
            return evolve(
                status, hiding=False, conditions=tuple(c for c in status.conditions if c.lasts is Lasts.ALWAYS)
            )
        case Carry.LASTING:
            return evolve(status, conditions=tuple(c for c in status.conditions if c.lasts is not Lasts.ALWAYS))
        case Carry.POOLS:
            return evolve(status, spent=Pools())
        case Carry.USES | Carry.WEAR:
            kept = {key: n for key, n in status.used.items() if _carry_of(campaign, key) is not remnant.carry}
            return evolve(status, used=kept)
        case Carry.SKILLS:
            return evolve(status, burned={})
    return status


def _carry_of(campaign: Campaign, card: str) -> Carry:
    return Carry.WEAR if card in campaign.cards and campaign.cards[card].kind.portable else Carry.USES


def _of(campaign: Campaign, who: str) -> Iterator[tuple[Carry, list[str]]]:
    status = campaign.status(who)
    normal = status.wounds - status.aggravated
    hurt = {
        f"{status.damage} damage": status.damage,
        counted(normal, "wound"): normal,
        f"{counted(status.free_levels_lost, 'free level')} lost": status.free_levels_lost,
        "disabled": status.disabled,
    }
    yield Carry.WOUNDS, [words for words, some in hurt.items() if some]
    yield Carry.AGGRAVATED, [counted(status.aggravated, "wound")] if status.aggravated else []
    yield Carry.FRENZY, ["in frenzy" if status.frenzy else "a test is due"] if status.frenzy or status.provoked else []
    yield Carry.FORMS, [form_name(campaign, status.form, who)] if status.form != Form.HOMID else []
    # A spirit lives there.
    yield Carry.UMBRA, ["in the Umbra"] if status.umbra and campaign.characters[who].kind is not Kind.SPIRIT else []
    groups = standing.in_force(campaign, who)
    passing = [standing.condition_words(*each) for each in groups if each[0].lasts is not Lasts.ALWAYS]
    yield Carry.CONDITIONS, [*passing, "hiding"] if status.hiding else passing
    yield Carry.LASTING, [standing.condition_words(*each) for each in groups if each[0].lasts is Lasts.ALWAYS]
    yield Carry.POOLS, standing.pool_marks(campaign, who, spent_only=True)
    worn = [card for card in campaign.usable(who) if card.limit and status.used.get(card.id)]
    for carry in (Carry.USES, Carry.WEAR):
        hers = (card for card in worn if _carry_of(campaign, card.id) is carry)
        yield carry, [standing.held_mark(campaign, who, card) for card in hers]
    yield Carry.SKILLS, standing.skill_marks(campaign, who, burned_only=True) or list(status.burned)
