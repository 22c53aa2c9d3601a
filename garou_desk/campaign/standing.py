"""How a character stands, in the Storyteller's words: for the cast list and the rows of a fight."""

from collections.abc import Sequence
from enum import StrEnum

from garou_desk.campaign import fighters
from garou_desk.campaign.card_words import with_count
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.records import Card, Condition, Life, Status
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.challenge import instances_left
from garou_desk.rules.cards.health import State
from garou_desk.rules.systems import System
from garou_desk.rules.traits import POOLS, Form, Lasts
from garou_desk.wording import counted, tell


class Flag(StrEnum):
    """Worst first."""

    DEAD = "dead"
    DOWN = "down"
    FRENZIED = "frenzied"
    DISABLED = "disabled"
    FIGHTING = "in a fight"
    HURT = "hurt"
    SPENT = "spent"


def is_dead(campaign: Campaign, who: str) -> bool:
    """Under either system."""
    return fighters.is_dead(campaign.characters[who], campaign.status(who))


def flags(campaign: Campaign, who: str) -> list[Flag]:
    status = campaign.statuses.get(who)
    found = {Flag.FIGHTING: bool(campaign.fights_of(who))}
    if status:
        found |= {
            Flag.DEAD: is_dead(campaign, who),
            Flag.DOWN: fighters.card_fighter(campaign, who).state is State.DOWN,
            Flag.FRENZIED: status.frenzied,
            Flag.DISABLED: status.disabled,
            Flag.HURT: bool(status.damage or status.wounds),
            Flag.SPENT: bool(status.spent or status.burned or status.used),
        }
    return [flag for flag in Flag if found.get(flag)]


def skill_marks(campaign: Campaign, who: str, burned_only: bool = False) -> list[str]:
    """``Brawl ●○``: a full dot for each instance left (S2)."""
    marks, burned = [], campaign.status(who).burned
    for skill in campaign.characters[who].skills:
        if burned_only and skill.key not in burned:
            continue
        left = instances_left(skill, burned)
        dots = "●" * left + "○" * (skill.level - left) if skill.level <= 5 else f"{left}/{skill.level}"
        marks.append(f"{skill.title} {dots}")
    return marks


def pool_marks(campaign: Campaign, who: str, spent_only: bool = False) -> list[str]:
    full, left = campaign.characters[who].pools, fighters.pools_left(campaign, who)
    pairs = {pool: (getattr(left, pool), getattr(full, pool)) for pool in POOLS}
    return [
        f"{pool.capitalize()} {has}/{of}" for pool, (has, of) in pairs.items() if has < of or (of and not spent_only)
    ]


def in_force(campaign: Campaign, who: str) -> list[list[Condition]]:
    """Her conditions, with those together that landed from one card and end together."""
    groups: dict[object, list[Condition]] = {}
    for each in campaign.status(who).conditions:
        groups.setdefault((each.name, each.rounds) if each.origin else each.id, []).append(each)
    return list(groups.values())


def condition_words(*together: Condition, system: System | None = None) -> str:
    """What is in force, and for how long: "Leaden Arm: AG −2 (2 rounds)". With a ``system``, what counts under it."""
    condition, effects = together[0], effect_words(together, system)
    words = f"{condition.name}: {effects}" if effects else condition.name
    return f"{words} ({span})" if (span := time_left(condition)) else words


def effect_words(together: Sequence[Condition], system: System | None = None) -> str:
    """What these conditions do."""
    effects = [effect for each in together for effect in each.effects if not system or effect.works_under(system)]
    grids = ["its grid" for each in together if each.origin and each.bonus]
    return ", ".join([*(tell(effect.fact()) for effect in effects), *grids])


def time_left(condition: Condition) -> str:
    """Nothing for one that lasts until it is ended."""
    spans = {
        Lasts.ROUNDS: counted(condition.rounds, "round"),
        Lasts.FIGHT: "fight",
        Lasts.PERIOD: "period",
        Lasts.GAME: "game",
    }
    return spans.get(condition.lasts, "")


def state_marks(campaign: Campaign, who: str, with_form: bool = True, system: System | None = None) -> list[str]:
    """Her form, and whatever else is out of the ordinary."""
    status = campaign.status(who)
    marks = [form_name(campaign, status.form, who)] if with_form and status.form != Form.HOMID else []
    conditions = [condition_words(*together, system=system) for together in in_force(campaign, who)]
    return marks + plain_states(status) + conditions


def plain_states(status: Status) -> list[str]:
    """What is out of the ordinary, and is no form and no condition."""
    marks = ["hiding"] if status.hiding else []
    if status.frenzy:
        marks.append("holding back frenzy" if status.frenzy.delayed else "in frenzy")
    if status.umbra:
        marks.append("in the Umbra")
    if status.disabled:
        marks.append("disabled")
    return marks


def held_mark(campaign: Campaign, who: str, card: Card) -> str:
    """``Rope ×2`` or, with the uses that are left, ``Torch 2/3`` and ``Torch ×2 (5/6)``."""
    name, left = with_count(campaign, who, card), fighters.uses_left(campaign, campaign.status(who), card)
    if left is None:
        return name
    uses = f"{left}/{fighters.all_uses(campaign, who, card)}"
    return f"{name} ({uses})" if card.id in campaign.characters[who].counts else f"{name} {uses}"


def spending_marks(campaign: Campaign, who: str) -> list[str]:
    """The pools, skills and uses that she has spent any of."""
    status = campaign.status(who)
    burned = skill_marks(campaign, who, burned_only=True)
    worn = [card for card in campaign.held(who) if card.limit and card.id in status.used]
    uses = [held_mark(campaign, who, card) for card in worn]
    return pool_marks(campaign, who, spent_only=True) + burned + uses


def life_note(campaign: Campaign, who: str) -> str:
    """Why she comes late in a list: "retired" or "dead". For the active it is nothing."""
    life = campaign.life(who)
    return "" if life is Life.ACTIVE else life.lower()
