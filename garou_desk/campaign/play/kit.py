"""The cards that fighters use in a round: what each does, whom it is aimed at, and paying for it (C5, E1, E9)."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import CardUse, Fight
from garou_desk.campaign.records import Card, CardKind
from garou_desk.campaign.state import Campaign, F
from garou_desk.rules.being import Being
from garou_desk.rules.cards import challenge
from garou_desk.rules.cards.challenge import Party, Throw
from garou_desk.rules.cards.fighter import Fighter, check_has_card
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute
from garou_desk.rules.effects.effect import On, When, only_helps
from garou_desk.rules.effects.force import Use
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, cited
from garou_desk.rules.frozen import frozen
from garou_desk.rules.reasons import Event, Happening
from garou_desk.rules.systems import Feature, System
from garou_desk.rules.traits import Lasts


@frozen
class Play:
    """One card as its owner would use it in this round. It is ``due`` unless it works already, or is simply held up."""

    who: str
    card: Card
    choice: CardUse
    targets: tuple[str, ...]
    due: bool
    fresh: bool = True
    throw: Throw | None = None

    @property
    def failed(self) -> bool:
        return self.throw is not None and self.throw.winner is not Party.ATTACKER


def playable(campaign: Campaign, who: str, system: System) -> list[Card]:
    """The cards that she could choose, as against those that work of themselves. The bead rules wield a weapon."""
    played_by_hand = system.has(Feature.ATTRIBUTE_CARDS)
    found = []
    for card in campaign.usable(who):
        if card.legacy and played_by_hand and (card.kind.has_grid or card.bonus):
            found.append(card)
        elif card.lasts is not Lasts.ALWAYS and card.kind is not CardKind.ARMOUR:
            found += [card] if played_by_hand or card.kind is not CardKind.WEAPON else []
    return found


def at_work(campaign: Campaign, fighter: Being, system: System) -> list[Card]:
    """Her cards that are never used, and do something for her as she stands in this fight (E1)."""
    sources = {source.id for source in fighter.sources}
    grids = {each.name for each in fighter.modifiers if each.bonus} if isinstance(fighter, Fighter) else set()
    return [
        card
        for card in campaign.usable(fighter.id)
        if card.lasts is Lasts.ALWAYS or card.kind is CardKind.ARMOUR
        if (card.id in sources and card.effects_under(system)) or card.name in grids
    ]


def is_aimed(card: Card) -> bool:
    """Whether it matters whom the card is aimed at."""
    return any(effect.on is On.TARGET and effect.when is When.USED for effect in card.effects)


def stays_in_play(card: Card) -> bool:
    """A card that does something each time that it is used must be chosen each time."""
    return not card.challenge and not any(effect.lands_when_used for effect in card.effects)


def in_play(campaign: Campaign, fight: Fight, who: str) -> list[Card]:
    return [campaign.cards[use.card] for use in fight.cards_of(who) if use.card in campaign.cards]


def play(
    campaign: Campaign, who: str, choice: CardUse, striking: Sequence[str], system: System, fresh: bool = True
) -> Play:
    """A card that only helps is aimed at herself, and any other at those whom she is ``striking``, until she says."""
    card = campaign.cards[choice.card]
    usual = (who,) if only_helps(card.signed_effects) else tuple(striking)
    targets = usual if choice.targets is None else choice.targets
    # Nothing needs keeping track of for a free card that is only held up for the round.
    lasting = not card.legacy and (card.lasts is not Lasts.ROUNDS or card.rounds > 1)
    tracked = bool(card.cost or card.gnosis or card.limit) or lasting or not stays_in_play(card)
    by_cards = system.has(Feature.ATTRIBUTE_CARDS)
    due = (tracked or not by_cards) and not fighters.is_paid(campaign.status(who), card)
    throw = _challenge(campaign, who, card, choice, targets) if due and by_cards else None
    return Play(who, card, choice, targets, due, fresh, throw)


def plays(campaign: Campaign, fight: Fight, who: str, striking: Sequence[str], system: System) -> list[Play]:
    """Her cards in play, and those chosen for this round."""
    chosen = fight.chosen.get(who, ())
    return [
        play(campaign, who, choice, striking, system, fresh=choice in chosen)
        for choice in fight.cards_of(who)
        if choice.card in campaign.cards
    ]


def uses(campaign: Campaign, found: Iterable[Play], system: System, in_combat: bool = True) -> list[Use]:
    """These as the rules see them: the cards that are really used, and not only left working."""
    made = []
    for each in found:
        card, character = each.card, campaign.characters[each.who]
        working = fighters.is_paid(campaign.status(each.who), card)
        by_cards = system.has(Feature.ATTRIBUTE_CARDS)
        only_a_grid = by_cards and card.legacy and not card.effects_under(system)
        if working or only_a_grid or not (each.due or each.fresh):
            continue
        instant = card.instant or by_cards
        cost = fighters.cost_of(character, card, system, in_combat)
        source = fighters.source(card).with_successes(0) if instant else fighters.source(card)
        made.append(Use(source, each.targets, cost, instant, card.test or "", card.needs, each.failed))
    return made


def problems(campaign: Campaign, found: Iterable[Play], system: System) -> list[Fact]:
    """The cards that their owners cannot pay for."""
    due: dict[str, list[Card]] = {}
    for each in found:
        if each.due:
            due.setdefault(each.who, []).append(each.card)
    return [problem for who, cards in due.items() for problem in conditions.check_payment(campaign, who, cards, system)]


def costs(campaign: Campaign, found: Iterable[Play], system: System) -> list[Event]:
    """What would be paid, and how each card's challenge goes, for a preview."""
    events = []
    for each in (each for each in found if each.due):
        card, character = each.card, campaign.characters[each.who]
        cost = fighters.cost_of(character, card, system, in_combat=True)
        price = [cost.fact] if cost else []
        if card.limit:
            price.append(Fact("uses", count=1))
        fact = Fact("will_spend" if price else "uses_card", who=character.named, price=tuple(price), card=card.named)
        duration = [card.lasts.fact(card.rounds, "C5")] if conditions.has_duration(card) else [cited("E1")]
        events.append(Event(Happening.COST, each.who, fact, (*duration, *_reasons(campaign, each))))
        events += challenge_events(campaign, each)
    return events


def challenge_events(campaign: Campaign, each: Play) -> list[Event]:
    if each.throw is None:
        return []
    fact = Fact("card_fails" if each.failed else "card_works", who=campaign.named(each.who), card=each.card.named)
    chance = [Fact("moves_by_chance")] if each.choice.why else []
    return [Event(Happening.EFFECT, each.who, fact, (*chance, *each.throw.reasons, cited("E9")))]


def charge(draft: Draft, found: Iterable[Play], system: System, in_combat: bool = True) -> None:
    """Pay for the cards that are due, whether or not they then work."""
    for each in (each for each in found if each.due):
        awaited = each.card.challenge and each.throw is None and system.has(Feature.ATTRIBUTE_CARDS)
        if awaited:
            raise Refusal(Fact("challenge_awaited", "E9", card=each.card.named))
        conditions.pay(draft, each.who, each.card, system, *_reasons(draft.campaign, each), in_combat=in_combat)
        for event in challenge_events(draft.campaign, each):
            draft.log(Entry.EVENT, event.fact, *event.reasons)


def set_working(draft: Draft, found: Iterable[Play], at_least: Lasts | None = None) -> None:
    """Those that were due, and did not fail, now work. ``at_least`` stretches a payment that would last only rounds."""
    for each in found:
        if each.due and not each.failed:
            stretched = at_least and each.card.lasts is Lasts.ROUNDS
            conditions.set_working(draft, each.who, each.card, lasts=at_least if stretched else each.card.lasts)


def affordable(draft: Draft, fight: Fight, system: System) -> Mapping[str, tuple[str, ...]]:
    """Cards stay in play until changed, or until their owner can no longer pay for them."""
    kept: dict[str, list[Card]] = {}
    for who in fight.in_play:
        kept[who] = []
        for card in in_play(draft.campaign, fight, who):
            if found := conditions.check_payment(draft.campaign, who, [*kept[who], card], system):
                fact = Fact("leaves_play", who=draft.campaign.named(who), card=card.named)
                draft.log(Entry.REMINDER, fact, found[0])
            else:
                kept[who].append(card)
    return {who: tuple(card.id for card in cards) for who, cards in kept.items()}


def tidied(fight: F, able: Collection[str], present: Collection[str]) -> F:
    """Without the choices of those who cannot act. A card whose target has gone is aimed as usual again."""
    chosen = {
        who: tuple(use if set(use.targets or ()) <= set(present) else evolve(use, targets=None) for use in choices)
        for who, choices in fight.chosen.items()
        if who in able
    }
    return evolve(fight, chosen=chosen)


def check_attribute_cards(campaign: Campaign, members: Iterable[str], attribute: Attribute) -> list[Fact]:
    """Which of these lack the attribute card that the fight is read from."""
    characters = (campaign.characters[who] for who in members)
    return [problem for each in characters for problem in check_has_card(each.named, each.grids, attribute)]


def _reasons(campaign: Campaign, each: Play) -> list[Fact]:
    targets = tuple(map(campaign.named, each.targets))
    aimed = [Fact("aimed_at", "E1", targets=targets or Fact("nobody"))] if is_aimed(each.card) else []
    return [*aimed, each.choice.why] if each.choice.why else aimed


def _challenge(campaign: Campaign, who: str, card: Card, choice: CardUse, targets: Sequence[str]) -> Throw | None:
    """Against the difficulty that was chosen, or else her target, or else the average human's card."""
    if not card.challenge or not choice.moves:
        return None
    other = next((target for target in targets if target != who), "")
    difficulty = campaign.cards.get(choice.difficulty)
    if other and not difficulty:
        target = fighters.card_fighter(campaign, other, card.challenge, bare=True)
    else:
        stand_in = difficulty or card
        target = Fighter(id=stand_in.id, name=f"“{stand_in.name}”", grid=stand_in.grid or AVERAGE_HUMAN)
    attacker = evolve(fighters.card_fighter(campaign, who, card.challenge), test=card.challenge)
    return challenge.throw(attacker, target, choice.moves, False, campaign.settings.house)
