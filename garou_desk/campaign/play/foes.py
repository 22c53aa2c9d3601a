"""Which card a foe that plays itself uses, and why. It sees how everyone stands, and nobody's declaration."""

import random
from collections.abc import Mapping, Sequence

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.fights import CardUse, Fight
from garou_desk.campaign.play import kit
from garou_desk.campaign.records import Card
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.effects.effect import Effect, Moment, On, When
from garou_desk.rules.facts import Fact
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.systems import Feature, System
from garou_desk.rules.traits import Lasts

# The share of its health that someone has lost when she is badly hurt.
BADLY = 0.5


def choose_card(
    campaign: Campaign,
    fight: Fight,
    who: str,
    foe: str,
    hurt: Mapping[str, float],
    system: System,
    chance: random.Random,
    move: Move | None = None,
) -> CardUse | None:
    """The best of the cards that it has at hand, with moves for any challenge that the card asks for."""
    cards = [card for card in kit.playable(campaign, who, system) if _at_hand(campaign, fight, who, card, system)]
    choice = best_card(campaign, cards, who, foe, hurt, system, move)
    return choice and with_throw(campaign, choice, system, chance)


def best_card(
    campaign: Campaign,
    cards: Sequence[Card],
    who: str,
    foe: str,
    hurt: Mapping[str, float],
    system: System,
    move: Move | None,
) -> CardUse | None:
    """Heal whoever on its side is half gone; or else hinder its foe; or else strengthen itself.

    ``hurt`` is the share of health that each on its side has lost, for those that could be healed.
    ``move`` is the one that it throws: a bonus to any other is of no use.
    """
    moment = Moment(system, campaign.status(who).form, move, campaign.characters[foe].kind)
    worst = max(hurt, key=hurt.__getitem__, default="")
    healing, hindering, preparing = [], [], []
    for card in cards:
        effects = [effect for effect in card.signed_effects if _could_tell(effect, moment)]
        used = [effect for effect in effects if effect.when is When.USED]
        heals = [effect for effect in used if effect.what == "health" and not effect.harms]
        hinders = any(effect.harms and effect.on is On.TARGET for effect in used)
        costs_blood = any(effect.what == "health" and effect.harms and effect.on is On.OWNER for effect in used)
        if costs_blood and hurt.get(who, 0) >= BADLY:
            continue
        patient = worst if any(effect.on is On.TARGET for effect in heals) else who
        if heals and not hinders and hurt.get(patient, 0) >= BADLY:
            healing.append(CardUse(card.id, (patient,), why=Fact("foe_heals", who=campaign.named(patient))))
        elif hinders and not any(
            each.origin.startswith(f"{who}:{card.id}:") for each in campaign.status(foe).conditions
        ):
            hindering.append(CardUse(card.id, (foe,), why=Fact("foe_harms", who=campaign.named(foe))))
        elif not hinders and _strengthens(card, effects, system, move):
            preparing.append(CardUse(card.id, why=Fact("foe_prepares")))
    return next(iter(healing + hindering + preparing), None)


def with_throw(campaign: Campaign, choice: CardUse, system: System, chance: random.Random) -> CardUse:
    """With both moves of the card's challenge, if it has one, left to chance."""
    if campaign.cards[choice.card].challenge and system.has(Feature.ATTRIBUTE_CARDS):
        return evolve(choice, moves=(chance.choice(MOVES[:-1]), chance.choice(MOVES[:-1])))
    return choice


def _could_tell(effect: Effect, moment: Moment) -> bool:
    """Whether it could make a difference against this foe."""
    for_another_move = effect.held and effect.what in MOVES and effect.what != moment.move
    return not effect.type.situational and effect.applies(moment) and not for_another_move


def _at_hand(campaign: Campaign, fight: Fight, who: str, card: Card, system: System) -> bool:
    playing = kit.in_play(campaign, fight, who)
    if card.legacy or card in playing or fighters.is_paid(campaign.status(who), card):
        return False
    return not conditions.check_payment(campaign, who, [*playing, card], system)


def _strengthens(card: Card, effects: Sequence[Effect], system: System, move: Move | None) -> bool:
    if system.has(Feature.ATTRIBUTE_CARDS):
        if card.attribute is not Attribute.PHYSICAL:
            return False
        if card.bonus and move and sum(card.bonus.score(move, they) for they in MOVES) > 0:
            return True
    elif not card.instant and card.lasts is Lasts.ROUNDS and card.rounds < 3:
        # Too short to be worth a round without attacking.
        return False
    lasting = (effect for effect in effects if effect.when is When.HIT or not effect.type.once)
    # What rides on a blow should harm its target, and anything else should help.
    return any(effect.harms == (effect.when is When.HIT and effect.on is On.TARGET) for effect in lasting)
