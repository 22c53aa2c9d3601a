"""Paying for cards, and the conditions that last a while: ad hoc ones, and cards paid for."""

from collections.abc import Collection, Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Card, Condition
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads.beyond import check_attuned
from garou_desk.rules.effects.effect import Effect
from garou_desk.rules.facts import Fact, noted
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Lasts, Pools, check_cost, check_uses


def check_payment(
    campaign: Campaign, who: str, cards: Sequence[Card], system: System, in_combat: bool = True
) -> list[Fact]:
    """Whether she can pay for all of these at once, out of her pools as they stand (C5, E1)."""
    character, status, problems = campaign.characters[who], campaign.status(who), []
    due = [card for card in cards if not fighters.is_paid(status, card)]
    for card in due:
        problems += check_attuned(character.named, card.named, fighters.is_attuned(status, card))
        problems += check_uses(character.named, card.named, fighters.uses_left(campaign, status, card), "C5")
    costs = {card.named: cost for card in due if (cost := fighters.cost_of(character, card, system, in_combat))}
    left = fighters.pools_left(campaign, who)
    return problems + check_cost(character.named, costs, sum(costs.values(), Pools()), left, "C5")


def spend(draft: Draft, who: str, cost: Pools) -> None:
    """Take from her pools, down to empty."""
    pools = draft.campaign.characters[who].pools
    draft.set_status(who, spent=pools - (fighters.pools_left(draft.campaign, who) - cost))


def use_up(draft: Draft, who: str, card: Card) -> None:
    """Spend one of the card's uses, if they are limited."""
    if card.limit is not None:
        used, most = draft.campaign.status(who).used, fighters.all_uses(draft.campaign, who, card)
        draft.set_status(who, used={**used, card.id: min(most, used.get(card.id, 0) + 1)})


def pay(draft: Draft, who: str, card: Card, system: System, *why: Fact, in_combat: bool = True) -> None:
    """Pay for a card, whether or not it then works."""
    character = draft.campaign.characters[who]
    cost = fighters.cost_of(character, card, system, in_combat)
    spend(draft, who, cost)
    use_up(draft, who, card)
    reasons = [card.lasts.fact(card.rounds, "C5")] if has_duration(card) else []
    if cost:
        reasons.append(Fact("costs", "C5", cost=cost.fact))
    if (left := fighters.uses_left(draft.campaign, draft.campaign.status(who), card)) is not None:
        reasons.append(Fact("uses_left", "C5", count=left))
    draft.log(Entry.EVENT, Fact("uses_card", who=character.named, card=card.named), *reasons, *why)


def has_duration(card: Card) -> bool:
    """Whether one payment does anything past the moment in which the card is used."""
    return not card.only_lands or card.lasts is not Lasts.ROUNDS or card.rounds > 1


def set_working(draft: Draft, who: str, card: Card, **changes: Any) -> None:
    """Mark a card as paid for, for as long as it lasts. ``changes`` are to the fields of its Condition."""
    if has_duration(card):
        paid = Condition(id=draft.world.new_id(), name=card.name, lasts=card.lasts, rounds=card.rounds, card=card.id)
        attach(draft, who, evolve(paid, **changes))


def add_condition(draft: Draft, who: str, condition: Condition) -> None:
    duration = condition.lasts.fact(condition.rounds)
    fact = Fact("gains_condition", who=draft.campaign.named(who), name=condition.name, duration=duration)
    draft.describe(fact)
    attach(draft, who, evolve(condition, id=draft.world.new_id()))
    draft.log(Entry.OVERRIDE, fact, *noted(condition.note))


def end_condition(draft: Draft, who: str, *keys: str) -> None:
    """One that leaves other effects of its card in force is named with its effect."""
    ending = [each for each in draft.campaign.status(who).conditions if each.id in keys]
    for condition in ending:
        draft.describe(Fact("do_end", subject=condition.name))
        last = bool(condition.card) or _is_news(draft, who, condition)
        _end(draft, who, condition, logged=last)
        if not last and condition is ending[-1]:
            effect = condition.effects[0].fact() if condition.effects else Effect("grid").fact()
            name = Fact("card_effect", card=condition.name, effect=effect)
            draft.log(Entry.EVENT, Fact("condition_ends", name=name, who=draft.campaign.named(who)))


def expire(draft: Draft, who: str, spans: Collection[Lasts]) -> None:
    """End her conditions that last one of these spans."""
    for condition in draft.campaign.status(who).conditions:
        if condition.lasts in spans:
            _end(draft, who, condition, logged=_is_news(draft, who, condition))


def fight_closed(draft: Draft, who: str, fight: str) -> None:
    """End what lasted only for this fight."""
    still_fighting = draft.campaign.fights_of(who)
    for condition in draft.campaign.status(who).conditions:
        if condition.lasts in (Lasts.FIGHT, Lasts.ROUNDS) and (condition.fight == fight or not still_fighting):
            _end(draft, who, condition, logged=_is_news(draft, who, condition))


def count_round(draft: Draft, who: str, fight: str, renewed: Collection[str] = ()) -> None:
    """A round of this fight has passed. A condition counts the rounds of one fight alone.

    One that has no fight, or whose fight she is no longer in, belongs to this one from now on.
    ``renewed`` is the origins of those that land again at once, whose end is no news.
    """
    status = draft.campaign.statuses.get(who)
    for condition in status.conditions if status else ():
        if condition.lasts is not Lasts.ROUNDS:
            continue
        if condition.fight != fight and any(other.id == condition.fight for other in draft.campaign.fights_of(who)):
            continue
        if condition.rounds == 1:
            _end(draft, who, condition, logged=_is_news(draft, who, condition) and condition.origin not in renewed)
        else:
            shorter = evolve(condition, rounds=condition.rounds - 1, fight=fight)
            current = draft.campaign.status(who).conditions
            draft.set_status(who, conditions=tuple(shorter if c is condition else c for c in current))


def attach(draft: Draft, who: str, condition: Condition) -> None:
    """Put a condition on her, in the fight at hand. It replaces any from the same origin (E4)."""
    condition = evolve(condition, fight=draft.fight.id if draft.fight else "")
    kept = (
        each for each in draft.campaign.status(who).conditions if not each.origin or each.origin != condition.origin
    )
    draft.set_status(who, conditions=(*kept, condition))


def _is_news(draft: Draft, who: str, condition: Condition) -> bool:
    """Whether its end is worth a line. A card's effects on her get one between them, with the last."""
    others = (each for each in draft.campaign.status(who).conditions if each.origin and each.id != condition.id)
    return not condition.card and not (condition.origin and any(each.name == condition.name for each in others))


def _end(draft: Draft, who: str, condition: Condition, logged: bool) -> None:
    status = draft.campaign.status(who)
    card = draft.campaign.cards.get(condition.card)
    # Its free levels were the first to go, so their loss ends with it (W3).
    gave = fighters.source(card).with_successes(condition.successes).effects if card else condition.effects
    lost = max(0, status.free_levels_lost - sum(e.by for e in gave if e.what == "free_levels" and e.held and e.by > 0))
    kept = tuple(each for each in status.conditions if each.id != condition.id)
    draft.set_status(who, conditions=kept, free_levels_lost=lost)
    if logged:
        draft.log(Entry.EVENT, Fact("condition_ends", name=condition.name, who=draft.campaign.named(who)))
