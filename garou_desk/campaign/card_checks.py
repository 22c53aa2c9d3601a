"""Warnings about designs that cannot be meant. They never stop play, saving or printing."""

from garou_desk.campaign import ledger
from garou_desk.campaign.forms import form_names_for
from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads.beyond import highest_level
from garou_desk.rules.effects.effect import Effect, On, When
from garou_desk.rules.effects.table import UNREAD
from garou_desk.rules.frozen import frozen
from garou_desk.rules.moves import MOVES
from garou_desk.rules.systems import Feature, System, has
from garou_desk.rules.traits import Lasts
from garou_desk.wording import counted
from garou_desk.wording.effects import write_one

_LONGEST_QUOTE = 60


@frozen
class Flaw:
    """If it is about one effect, ``effect`` is that one's place on the card, and ``trouble`` what is said of it."""

    text: str
    effect: int | None = None
    trouble: str = ""


def card_flaws(campaign: Campaign, card: Card) -> list[Flaw]:
    """What cannot be meant on the card itself, whoever holds it."""
    found = []
    for index, effect in enumerate(card.effects):
        if trouble := _never_fires(campaign, card, effect) or _misleads(campaign, card, effect):
            found.append(Flaw(f"“{_quoted(campaign, effect)}” {trouble}.", index, trouble))
    if card.test and card.instant:
        found.append(Flaw("Its test is never Pulled, because an instant card has none (E11)."))
    elif (card.test or card.challenge) and not any(is_used(card, system) for system in System):
        asked = "test" if card.test else "challenge"
        found.append(Flaw(f"Its {asked} is never asked for, because the card works without being used (E1)."))
    return found


def above_rank(campaign: Campaign, character: Character, card: Card) -> str:
    """A warning if this Gift or Rite is beyond her. A Rank that cannot be told limits nothing (X4)."""
    rank = campaign.settings.advancement.rank_number(character.rank)
    if rank is None or card.kind not in (CardKind.GIFT, CardKind.RITE):
        return ""
    if card.level <= highest_level(rank, card.kind is CardKind.RITE, character.auspice):
        return ""
    return f"{character.name} is Rank {rank}, too low for {card.name}, a level {card.level} {card.kind} (X4)."


def beyond_renown(campaign: Campaign, character: Character) -> str:
    """A warning if she has more Gifts than Renown (X4)."""
    if (renown := ledger.renown(campaign, character.id)) is None:
        return ""
    gifts = sum(card.kind is CardKind.GIFT for card in campaign.held(character.id))
    if gifts <= renown:
        return ""
    return f"{character.name} has {counted(gifts, 'Gift')}, but only {renown} Renown (X4)."


def character_warnings(campaign: Campaign, character: Character) -> list[str]:
    """What she holds that her Rank or her Renown does not allow."""
    found = [above_rank(campaign, character, card) for card in campaign.held(character.id)]
    return list(filter(None, [*found, beyond_renown(campaign, character)]))


def holder_warnings(campaign: Campaign, card: Card) -> list[str]:
    """The same, from the side of one card."""
    holders = [character for character in campaign.holders(card.id) if not character.extra]
    found = [above_rank(campaign, character, card) for character in holders]
    if card.kind is CardKind.GIFT:
        found += [beyond_renown(campaign, character) for character in holders]
    return list(filter(None, found))


def is_used(card: Card, system: System) -> bool:
    """Whether it is ever used and paid for, as against simply held, worn or wielded (E1)."""
    if card.lasts is Lasts.ALWAYS or not card.kind.holdable or card.kind is CardKind.ARMOUR:
        return False
    return card.kind is not CardKind.WEAPON or _throws_moves(system)


def _throws_moves(system: System) -> bool:
    return system.has(Feature.ATTRIBUTE_CARDS)


def _quoted(campaign: Campaign, effect: Effect) -> str:
    words = " ".join(write_one(effect, form_names_for(campaign, [effect])).split())
    return words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE]}…"


def _never_fires(campaign: Campaign, card: Card, effect: Effect) -> str:
    """Why it does nothing, as the rest of a sentence."""
    if effect.type is UNREAD:
        return "is not understood, so it does nothing"
    why = _contradiction(campaign, card, effect) or _wrong_rules(campaign, card, effect)
    return why and f"can never work: {why}"


def _contradiction(campaign: Campaign, card: Card, effect: Effect) -> str:
    only = effect.only
    if not effect.by:
        return "its amount is 0"
    if any(form not in campaign.settings.tables.forms for form in effect.forms):
        return "its form is no longer in the campaign"
    if only.against and only.against is only.not_against:
        return "nobody is both of that kind and not of it"
    if effect.what in MOVES and effect.held and only.move not in (None, effect.what):
        return f"the {effect.what} column is not read when she throws {only.move}"
    if effect.what == "grid" and not card.bonus:
        return "this card has no grid of bonuses"
    if effect.per_success and not card.test:
        return "this card has no test to give successes"
    return ""


def _wrong_rules(campaign: Campaign, card: Card, effect: Effect) -> str:
    """Why none of the campaign's rule systems would play it."""
    possible = [system for system in System if effect.works_under(system)]
    if not possible:
        return f"only the {effect.type.systems[0].rules.name} rules have that effect"
    systems = [system for system in possible if campaign.uses(system)]
    if not systems and not _made_for_both(campaign, card):
        return f"it is for the {possible[0].rules.name} rules, which this campaign does not use"
    systems = systems or possible
    if effect.only.move and not any(map(_throws_moves, possible if card.starter else systems)):
        return f"nobody throws a move under the {systems[0].rules.name} rules"
    if effect.per_success and not has(possible if card.starter else systems, Feature.PULL_BAG):
        return f"no test is Pulled under the {systems[0].rules.name} rules"
    if effect.lands_when_used and not any(is_used(card, system) for system in systems):
        return f"it lands when the card is used, and {_never_used(card)} is never used. Try “on a hit”"
    return ""


def _made_for_both(campaign: Campaign, card: Card) -> bool:
    """Whether its effects for the other rules are only to be expected: it is ready-made, older, or their gear."""
    their_gear = card.kind in (CardKind.WEAPON, CardKind.ARMOUR) and not campaign.uses(card.kind.system)
    return card.starter or card.legacy or their_gear


def _never_used(card: Card) -> str:
    nouns = {CardKind.FORM: "a form", CardKind.ARMOUR: "armour", CardKind.WEAPON: "a wielded weapon"}
    return nouns.get(card.kind, "a card that works always")


def _misleads(campaign: Campaign, card: Card, effect: Effect) -> str:
    """Why it does not do what it seems to, as the rest of a sentence."""
    if effect.rounds > 1 and effect.held:
        return "is held, so it lasts as long as the card works, and its own rounds do not count (E3)"
    if effect.rounds > 1 and effect.type.once:
        return "happens once, so its rounds do not count (E5)"
    if effect.what != "stunned" or effect.on is not On.TARGET:
        return ""
    systems = [system for system in campaign.settings.systems if effect.works_under(system)]
    if effect.when is When.HIT and any(_keeps_working(card, system) for system in systems):
        return "is an endless stun: each hit renews it for nothing. Make the card last some rounds, with a cost or uses"
    endless = [system for system in systems if _is_free(card, system) and not _may_fail(card, system)]
    if effect.when is When.USED and endless and card.lasts is Lasts.ROUNDS and card.rounds <= effect.rounds:
        where = "" if endless == systems else f" under the {endless[0].rules.name} rules"
        return f"is an endless stun{where}: it can be renewed every round for nothing. Give it a cost, uses or a test"
    return ""


def _keeps_working(card: Card, system: System) -> bool:
    return not is_used(card, system) or card.lasts is not Lasts.ROUNDS or _is_free(card, system)


def _is_free(card: Card, system: System) -> bool:
    cost = card.cost if card.legacy else system.rules.payable(card.cost)
    rated = card.gnosis and card.kind is CardKind.FETISH
    return is_used(card, system) and not (cost or card.limit or rated)


def _may_fail(card: Card, system: System) -> bool:
    return bool(card.challenge if _throws_moves(system) else card.test and not card.instant)
