"""Sorts someone's cards for a fight: those that work throughout, those that she uses as it goes, and those left out."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from random import Random

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.play import kit
from garou_desk.campaign.records import Card, CardKind, Character, Status
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.world import World
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.effects.effect import Effect
from garou_desk.rules.effects.table import UNREAD
from garou_desk.rules.frozen import frozen
from garou_desk.rules.moves import MOVES
from garou_desk.rules.systems import Feature, System
from garou_desk.rules.traits import Lasts

# Nobody in the Lab's fights hides, searches, runs, grapples, retests or makes a test of her own accord.
_NO_PART = frozenset(
    {"hide", "senses", "hiding", "speed", "across_gauntlet", "against_grapples", "retest", "reminder", "effect"}
    | {"test_bonus", "test_pull"}
)
# Held, these change only the numbers of a blow under the card rules (E7).
_OF_A_BLOW = frozenset({*MOVES, "grid", "damage", "toughness", "pierces", "silver"})


class Why(StrEnum):
    """Why something is left out."""

    INEXACT = "beyond exact odds"
    NOT_CHOSEN = "outside the chosen kit"
    UNPAID = "too costly, used up or not attuned"
    NEVER_USED = "never used by these tactics"
    NO_PART = "no part in these odds"
    WORDS = "only words"


@frozen(order=True)
class Omission:
    """A card that is left out or, with ``effect``, that effect of it."""

    why: Why
    card: str
    effect: str = ""


@frozen(kw_only=True)
class Loadout:
    """Someone ready to fight. She holds only ``cards``, and her ``status`` has paid for those that last the fight.

    She has the cards ``in_play`` throughout, and uses those ``in_hand`` as the fight goes.
    ``inexact`` is whatever does more than change the numbers of her Pulls and blows, and so needs a simulation.
    """

    character: Character
    status: Status
    cards: tuple[Card, ...] = ()
    in_play: tuple[str, ...] = ()
    in_hand: tuple[Card, ...] = ()
    weapon: str = ""
    inexact: frozenset[Omission] = frozenset()
    left_out: frozenset[Omission] = frozenset()

    @property
    def exact(self) -> bool:
        return not self.inexact

    def playing(self, status: Status) -> list[str]:
        """The cards that she has in play with this status. A grid from format 1 counts only while it is."""
        return list(dict.fromkeys([*self.in_play, *(each.card for each in status.conditions if each.card)]))

    def under_id(self, key: str) -> "Loadout":
        """So that she may fight beside her own double, or against it."""
        return evolve(self, character=evolve(self.character, id=key), status=evolve(self.status, id=key))


def stage(campaign: Campaign, everyone: Sequence[Loadout]) -> Campaign:
    """A campaign of these alone, with their cards and the forms, so that nothing else works of itself."""
    cards = (*campaign.form_cards.values(), *(card for each in everyone for card in each.cards))
    return Campaign(
        settings=campaign.settings,
        characters={each.character.id: each.character for each in everyone},
        statuses={each.character.id: each.status for each in everyone},
        cards={card.id: card for card in cards},
    )


def scratch(campaign: Campaign, ids: Random) -> Draft:
    """For running Play's commands on a campaign that is never stored."""
    return Draft(campaign, World(now=lambda: 0.0, chance=ids, ids=ids))


def loadout(
    campaign: Campaign, character: Character, status: Status, chosen: Sequence[Card], system: System, weapon: str = ""
) -> Loadout:
    """``chosen`` is the cards that she may have. ``weapon`` is the one that she wields under the bead rules."""
    who, by_cards = character.id, system.has(Feature.ATTRIBUTE_CARDS)
    form = campaign.form_cards.get(status.form)
    working = [form] if form else []
    ready = Loadout(
        character=evolve(character, cards=tuple(card.id for card in chosen), pack=""),
        status=status,
        cards=tuple(chosen),
        weapon=weapon,
    )
    in_play, in_hand, left_out = [], [], set(idle_parts(form, system) if form else ())
    draft = scratch(stage(campaign, [ready]), Random(0))
    for card in chosen:
        if card.kind is CardKind.WEAPON and not by_cards and card.id != weapon:
            left_out.add(Omission(Why.NEVER_USED, card.name))
            continue
        left_out.update(idle_parts(card, system))
        if not bears(card, system):
            continue
        if conditions.check_payment(draft.campaign, who, [card], system) and card.id != weapon:
            left_out.add(Omission(Why.UNPAID, card.name))
        elif by_cards and _is_free(card):
            in_play.append(card.id)
            working.append(card)
        elif card.lasts is Lasts.ALWAYS or card.kind is CardKind.ARMOUR or card.id == weapon:
            working.append(card)
        elif status.frenzied and not by_cards and not fighters.is_paid(status, card):
            left_out.add(Omission(Why.NEVER_USED, card.name))
        elif card.lasts is not Lasts.ROUNDS and (kit.stays_in_play(card) if by_cards else _works_at_once(card)):
            # One payment, made in the first round, lasts to the end.
            if not fighters.is_paid(status, card):
                conditions.pay(draft, who, card, system)
                conditions.set_working(draft, who, card)
            working.append(card)
        else:
            in_hand.append(card)
    inexact = {Omission(Why.INEXACT, card.name) for card in in_hand}
    inexact |= {Omission(Why.INEXACT, card.name, "the uses") for card in chosen if card.id == weapon and card.limit}
    inexact.update(each for card in working for each in inexact_parts(card, system))
    return evolve(
        ready,
        status=draft.campaign.status(who),
        in_play=tuple(in_play),
        in_hand=tuple(in_hand),
        inexact=frozenset(inexact),
        left_out=frozenset(left_out),
    )


def bears(card: Card, system: System) -> bool:
    """Whether it could make a difference to a fight as the Lab plays it."""
    by_grid = system.has(Feature.ATTRIBUTE_CARDS) and _has_grid(card)
    return by_grid or bool(_telling(card, system))


def changes_blows(card: Card) -> bool:
    """Whether it changes the numbers of a blow under the card rules."""
    return _has_grid(card) or any(_is_exact(effect, System.CARDS) for effect in _telling(card, System.CARDS))


def inexact_parts(card: Card, system: System) -> set[Omission]:
    """What the card does in a fight that only a simulation can count."""
    effects = (effect for effect in _telling(card, system) if not _is_exact(effect, system))
    return {Omission(Why.INEXACT, card.name, effect.type.name) for effect in effects}


def idle_parts(card: Card, system: System) -> Iterator[Omission]:
    """What the card does, or says that it does, and the Lab's fights have no place for."""
    if card.text and not (card.effects or card.bonus or card.kind is CardKind.FORM):
        yield Omission(Why.WORDS, card.name)
    for effect in card.effects:
        if effect.type is UNREAD:
            yield Omission(Why.WORDS, card.name, f"“{effect.word}”")
        elif effect.what in _NO_PART and effect.works_under(system):
            name = f"{effect.word} tests" if effect.what == "test_bonus" else effect.type.name
            yield Omission(Why.NO_PART, card.name, name)


def _has_grid(card: Card) -> bool:
    return card.bonus is not None and card.attribute is Attribute.PHYSICAL


def _telling(card: Card, system: System) -> list[Effect]:
    physical = card.attribute is Attribute.PHYSICAL
    effects = (effect for effect in card.effects_under(system) if effect.by and effect.what not in _NO_PART)
    return [effect for effect in effects if physical or effect.what not in (*MOVES, "grid")]


def _is_exact(effect: Effect, system: System) -> bool:
    """The exact bead odds play every round through the rules, so there any held effect will do."""
    return effect.held and (effect.what in _OF_A_BLOW or system.has(Feature.PULL_BAG))


def _is_free(card: Card) -> bool:
    """Whether she can hold it up in every round of a duel. Armour is worn, and not played (W5)."""
    if card.lasts is Lasts.ALWAYS or card.kind is CardKind.ARMOUR:
        return card.legacy and card.kind.has_grid
    rated = card.gnosis and card.kind in (CardKind.FETISH, CardKind.TALEN)
    return kit.stays_in_play(card) and not (card.cost or rated or card.limit)


def _works_at_once(card: Card) -> bool:
    return card.instant and not any(effect.lands_when_used for effect in card.effects)
