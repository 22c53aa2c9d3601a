"""Spending experience, which changes her sheet and her ledger in one step (X8)."""

from enum import Enum, auto
from typing import Any

from attrs import evolve

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import awards, cards
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.games import MAX_AWARD
from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.rules.advancement import Track
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, typed
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_NAME, MAX_RATING, check_whole
from garou_desk.rules.lists import read_names, read_skills
from garou_desk.rules.spelling import in_order
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import POOLS, Skill

_GREATER = " (Greater)"


class Ware(Enum):
    """What experience can buy."""

    TRAIT = auto()
    SKILL = auto()
    PROFESSION = auto()
    HOBBY = auto()
    GREATER = auto()
    GIFT = auto()
    OTHER = auto()


@frozen
class Purchase:
    """``which`` is a trait's field, a card's id, or a name. It is empty while the name has yet to be typed."""

    ware: Ware
    which: str = ""


def on_offer(campaign: Campaign, who: str) -> list[Purchase]:
    """What she could buy under the campaign's systems."""
    character, pulls = campaign.characters[who], campaign.has(Feature.PULL_BAG)
    traits = (*POOLS, "lore") if pulls else POOLS
    found = [Purchase(Ware.TRAIT, trait) for trait in traits if getattr(character, trait) < MAX_RATING]
    if campaign.has(Feature.SKILL_BURNS):
        found += [*(Purchase(Ware.SKILL, each.title) for each in character.skills), Purchase(Ware.SKILL)]
    if pulls:
        found += [Purchase(Ware.PROFESSION, each.title) for each in character.professions]
        found += [Purchase(Ware.PROFESSION), Purchase(Ware.HOBBY)]
    backgrounds = (card for card in campaign.held(who) if card.kind is CardKind.BACKGROUND)
    found += [Purchase(Ware.GREATER, card.id) for card in backgrounds if not card.greater]
    gifts = (card for card in campaign.cards.values() if card.kind is CardKind.GIFT and card.id not in character.cards)
    by_level = sorted(gifts, key=lambda card: (card.level, in_order(card.name)))
    return [*found, Purchase(Ware.OTHER), *(Purchase(Ware.GIFT, card.id) for card in by_level)]


def price(campaign: Campaign, purchase: Purchase) -> int:
    """By the campaign's costs, which have none for something else."""
    costs = campaign.settings.advancement.costs
    if purchase.ware is Ware.GIFT:
        return min(MAX_AWARD, costs.gift(campaign.cards[purchase.which].level))
    return {
        Ware.TRAIT: costs.trait,
        Ware.SKILL: costs.skill,
        Ware.PROFESSION: costs.profession,
        Ware.HOBBY: costs.hobby,
        Ware.GREATER: costs.greater,
        Ware.OTHER: 1,
    }[purchase.ware]


def effect(campaign: Campaign, who: str, purchase: Purchase) -> Fact:
    """What it would do to her sheet."""
    character, which = campaign.characters[who], purchase.which
    match purchase.ware:
        case Ware.TRAIT:
            level = getattr(character, which)
            return Fact("bought_level", name=Fact("figure_pool", pool=which), before=level, after=level + 1)
        case Ware.SKILL:
            name, level = _known(character.skills, which)
            return Fact("bought_skill", name=name, before=level, after=level + 1)
        case Ware.PROFESSION:
            name, level = _known(character.professions, which)
            return Fact("bought_profession", name=name, before=level, after=level + 1)
        case Ware.HOBBY:
            return Fact("bought_hobby", name=which)
        case Ware.GREATER:
            return Fact("bought_greater", card=campaign.named(which))
        case Ware.GIFT:
            return Fact("bought_gift", card=campaign.named(which))
    return typed(which)


def buy(draft: Draft, who: str, purchase: Purchase, cost: int, reason: str) -> None:
    """``reason`` is what her ledger will say. An overspend is allowed."""
    check_whole("The cost", cost, 0, MAX_AWARD)
    if not purchase.which.strip():
        raise Refusal(Fact("say_what_is_bought"))
    character = draft.campaign.characters[who]
    fact = Fact("bought", "X8", who=character.named, cost=cost, thing=effect(draft.campaign, who, purchase))
    draft.describe(fact)
    if purchase.ware is Ware.GREATER:
        _make_greater(draft, character, draft.campaign.cards[purchase.which])
    else:
        draft.put(evolve(character, **_changes(draft.campaign, character, purchase)))
    awards.enter(draft, who, Track.EXPERIENCE.value, -cost, reason[:MAX_NAME])
    draft.log(Entry.AWARD, fact)


def _changes(campaign: Campaign, character: Character, purchase: Purchase) -> dict[str, Any]:
    which = purchase.which
    match purchase.ware:
        case Ware.TRAIT:
            return {which: getattr(character, which) + 1}
        case Ware.SKILL:
            return {"skills": _raised(character.skills, which)}
        case Ware.PROFESSION:
            return {"professions": _raised(character.professions, which)}
        case Ware.HOBBY:
            if len(read_names(which)) > 1:
                raise Refusal(Fact("one_name_only"))
            if which.casefold() in map(str.casefold, character.hobbies):
                raise Refusal(Fact("has_already", who=character.named, name=which))
            return {"hobbies": (*character.hobbies, which)}
        case Ware.GIFT:
            if which in character.cards:
                raise Refusal(Fact("has_already", who=character.named, name=campaign.named(which)))
            return {"cards": (*character.cards, which)}
    return {}


def _known(skills: tuple[Skill, ...], name: str) -> tuple[str, int]:
    """How her sheet spells it, and her level, which is 0 in one that is new to her."""
    return next(((each.title, each.level) for each in skills if each.key == name.casefold()), (name, 0))


def _raised(skills: tuple[Skill, ...], name: str) -> tuple[Skill, ...]:
    name, level = _known(skills, name)
    if not level:
        return (*skills, _new_skill(name))
    return tuple(evolve(each, level=level + 1) if each.title == name else each for each in skills)


def _new_skill(title: str) -> Skill:
    """It may have a speciality. Anything else in it is part of its name."""
    found = read_skills(title)
    if len(found) > 1:
        raise Refusal(Fact("one_name_only"))
    return found[0] if found and found[0].title == title else Skill(title)


def _make_greater(draft: Draft, character: Character, basic: Card) -> None:
    """Cards are shared, so she swaps hers for a Greater one, which the first to buy it brings into the campaign."""
    name = basic.name[: MAX_NAME - len(_GREATER)] + _GREATER
    greater = (card for card in draft.campaign.cards.values() if card.greater and card.kind is basic.kind)
    key = next((card.id for card in greater if card.name in (name, basic.name)), "")
    key = key or cards.add_card(draft, evolve(basic, name=name, greater=True, starter=False))
    cards.take_card(draft, character.id, basic.id)
    cards.give_card(draft, character.id, key)
