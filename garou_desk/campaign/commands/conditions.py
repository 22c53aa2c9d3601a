"""Paying for cards, and the conditions that last a while: ad hoc ones, and cards paid for."""

from collections.abc import Collection, Sequence

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Card, Condition
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads import frenzy
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, noted
from garou_desk.rules.traits import Lasts, Pools, check_cost, check_uses


def check_payment(campaign: Campaign, who: str, cards: Sequence[Card]) -> list[Fact]:
    """Whether she can pay for all of these at once (C5)."""
    owner, status = campaign.named(who), campaign.status(who)
    due = [card for card in cards if not fighters.is_paid(status, card)]
    problems = [p for card in due for p in check_uses(owner, card.named, fighters.uses_left(status, card), "C5")]
    costly = [card for card in due if card.cost]
    cost, named = sum((card.cost for card in costly), Pools()), [card.named for card in costly]
    return problems + check_cost(owner, named, cost, fighters.pools_left(campaign, who), "C5")


def spend(draft: Draft, who: str, cost: Pools) -> None:
    """Take from her pools, down to empty."""
    pools = draft.campaign.characters[who].pools
    draft.set_status(who, spent=pools - (fighters.pools_left(draft.campaign, who) - cost))


def use_up(draft: Draft, who: str, card: Card) -> None:
    """Spend one of the card's uses, if they are limited."""
    if card.uses is not None:
        used = draft.campaign.status(who).used
        draft.set_status(who, used={**used, card.id: min(card.uses, used.get(card.id, 0) + 1)})


def pay(draft: Draft, who: str, card: Card, lasts: Lasts | None = None) -> None:
    """Pay for a card, which then stays paid for as long as it lasts."""
    spend(draft, who, card.cost)
    use_up(draft, who, card)
    status = draft.campaign.status(who)
    paid = Condition(
        id=draft.world.new_id(), name=card.name, lasts=lasts or card.lasts, rounds=card.rounds, card=card.id
    )
    _attach(draft, who, paid)
    reasons = [paid.lasts.fact(paid.rounds, "C5")]
    if card.cost:
        reasons.append(Fact("costs", "C5", cost=card.cost.fact))
    if (left := fighters.uses_left(status, card)) is not None:
        reasons.append(Fact("uses_left", "C5", count=left))
    draft.log(Entry.EVENT, Fact("uses_card", who=draft.campaign.named(who), card=card.named), *reasons)


def activate(draft: Draft, who: str, key: str) -> None:
    """Call on a Gift, a fetish or a power, in a bead fight or outside any fight."""
    campaign = draft.campaign
    card = campaign.cards[key]
    if fighters.is_paid(campaign.status(who), card):
        raise Refusal(Fact("already_in_force", card=card.named))
    draft.describe(Fact("uses_card", who=campaign.named(who), card=card.named))
    draft.refuse(frenzy.check_taking_up(fighters.bead_fighter(campaign, who), card.named))
    draft.refuse(check_payment(campaign, who, [card]))
    pay(draft, who, card)


def add_condition(draft: Draft, who: str, condition: Condition) -> None:
    duration = condition.lasts.fact(condition.rounds)
    fact = Fact("gains_condition", who=draft.campaign.named(who), name=condition.name, duration=duration)
    draft.describe(fact)
    _attach(draft, who, evolve(condition, id=draft.world.new_id()))
    draft.log(Entry.OVERRIDE, fact, *noted(condition.note))


def end_condition(draft: Draft, who: str, key: str) -> None:
    for condition in draft.campaign.status(who).conditions:
        if condition.id == key:
            draft.describe(Fact("do_end", subject=condition.name))
            _end(draft, who, condition, logged=True)


def expire(draft: Draft, who: str, spans: Collection[Lasts]) -> None:
    """End her conditions that last one of these spans."""
    for condition in draft.campaign.status(who).conditions:
        if condition.lasts in spans:
            _end(draft, who, condition, logged=not condition.card)


def fight_closed(draft: Draft, who: str, fight: str) -> None:
    """End what lasted only for this fight."""
    still_fighting = draft.campaign.fights_of(who)
    for condition in draft.campaign.status(who).conditions:
        if condition.lasts in (Lasts.FIGHT, Lasts.ROUNDS) and (condition.fight == fight or not still_fighting):
            _end(draft, who, condition, logged=not condition.card)


def count_round(draft: Draft, who: str, fight: str) -> None:
    """A round of this fight has passed. A condition counts the rounds of one fight alone.

    One that has no fight, or whose fight she is no longer in, belongs to this one from now on.
    """
    status = draft.campaign.statuses.get(who)
    for condition in status.conditions if status else ():
        if condition.lasts is not Lasts.ROUNDS:
            continue
        if condition.fight != fight and any(other.id == condition.fight for other in draft.campaign.fights_of(who)):
            continue
        if condition.rounds == 1:
            _end(draft, who, condition, logged=not condition.card)
        else:
            shorter = evolve(condition, rounds=condition.rounds - 1, fight=fight)
            current = draft.campaign.status(who).conditions
            draft.set_status(who, conditions=tuple(shorter if c is condition else c for c in current))


def _attach(draft: Draft, who: str, condition: Condition) -> None:
    condition = evolve(condition, fight=draft.fight.id if draft.fight else "")
    draft.set_status(who, conditions=(*draft.campaign.status(who).conditions, condition))


def _end(draft: Draft, who: str, condition: Condition, logged: bool) -> None:
    status = draft.campaign.status(who)
    card = draft.campaign.cards.get(condition.card)
    # Its free levels were the first to go, so their loss ends with it (W3).
    lost = max(0, status.free_levels_lost - (card or condition).effects.free_levels)
    kept = tuple(each for each in status.conditions if each.id != condition.id)
    draft.set_status(who, conditions=kept, free_levels_lost=lost)
    if logged:
        draft.log(Entry.EVENT, Fact("condition_ends", name=condition.name, who=draft.campaign.named(who)))
