"""The power and item cards in play in a card fight (C5)."""

from collections.abc import Iterable, Mapping

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Fight
from garou_desk.campaign.records import Card
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.fighter import check_has_card
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.facts import Fact
from garou_desk.rules.reasons import Event, Happening
from garou_desk.rules.traits import Lasts


def playable(campaign: Campaign, who: str) -> list[Card]:
    """The cards that she could put into play."""
    return [card for card in campaign.held(who) if card.kind.has_grid or card.bonus]


def in_play(campaign: Campaign, fight: Fight, who: str) -> list[Card]:
    return [campaign.cards[key] for key in fight.in_play.get(who, ()) if key in campaign.cards]


def problems(campaign: Campaign, fight: Fight) -> list[Fact]:
    """The cards in play that their owners cannot pay for."""
    return [
        problem
        for who in fight.in_play
        if who in fight.remaining
        for problem in conditions.check_payment(campaign, who, in_play(campaign, fight, who))
    ]


def due(campaign: Campaign, fight: Fight, actors: Iterable[str]) -> list[tuple[str, Card]]:
    """Who must pay for which card, if these act."""
    return [
        (who, card)
        for who in actors
        for card in in_play(campaign, fight, who)
        if (card.cost or card.uses) and not fighters.is_paid(campaign.status(who), card)
    ]


def costs(campaign: Campaign, fight: Fight, actors: Iterable[str]) -> list[Event]:
    """What would be paid if these act, for a preview."""
    events = []
    for who, card in due(campaign, fight, actors):
        price = [card.cost.fact] if card.cost else []
        if card.uses:
            price.append(Fact("uses", count=1))
        fact = Fact("will_spend", who=campaign.named(who), price=tuple(price), card=card.named)
        events.append(Event(Happening.COST, who, fact, (card.lasts.fact(card.rounds, "C5"),)))
    return events


def charge(draft: Draft, fight: Fight, actors: Iterable[str], at_least: Lasts | None = None) -> None:
    """Those who acted pay for their cards. ``at_least`` stretches a payment that would last only rounds."""
    for who, card in due(draft.campaign, fight, actors):
        conditions.pay(draft, who, card, at_least if card.lasts is Lasts.ROUNDS else None)


def affordable(draft: Draft, fight: Fight) -> Mapping[str, tuple[str, ...]]:
    """Cards stay in play until changed, or until their owner can no longer pay for them."""
    kept: dict[str, list[Card]] = {}
    for who in fight.in_play:
        kept[who] = []
        for card in in_play(draft.campaign, fight, who):
            if found := conditions.check_payment(draft.campaign, who, [*kept[who], card]):
                fact = Fact("leaves_play", who=draft.campaign.named(who), card=card.named)
                draft.log(Entry.REMINDER, fact, found[0])
            else:
                kept[who].append(card)
    return {who: tuple(card.id for card in cards) for who, cards in kept.items()}


def check_attribute_cards(campaign: Campaign, members: Iterable[str], attribute: Attribute) -> list[Fact]:
    """Which of these lack the attribute card that the fight is read from."""
    characters = (campaign.characters[who] for who in members)
    return [problem for each in characters for problem in check_has_card(each.named, each.grids, attribute)]
