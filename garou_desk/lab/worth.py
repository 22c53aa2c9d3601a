"""What a card is worth to an average human who has it throughout a duel, whatever it costs."""

from attrs import evolve

from garou_desk.campaign.fighters import card_fighter
from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.lab import blows, kits
from garou_desk.lab.duel import HUMAN, Pair
from garou_desk.lab.kits import Omission
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.systems import System

_OTHER = Character(id="other", name="Other", grids={Attribute.PHYSICAL: HUMAN.card})


def has_worth(card: Card) -> bool:
    """Whether it changes the numbers of a blow. A card from format 1 does so only if it is of the card rules."""
    if card.kind is CardKind.DIFFICULTY or (card.legacy and not card.kind.has_grid):
        return False
    return kits.changes_blows(card)


def with_and_without(card: Card) -> Pair:
    """One average human with the card, and one without, each with what she deals to the other."""
    holder = evolve(_OTHER, id="holder", cards=(card.id,))
    # A form or a suit of armour is not played, but an item is.
    item = evolve(card, kind=CardKind.ITEM)
    two = Campaign(characters={each.id: each for each in (holder, _OTHER)}, cards={card.id: item})
    return blows.faced(card_fighter(two, holder.id, in_play=[card.id]), card_fighter(two, _OTHER.id))


def left_out(card: Card) -> frozenset[Omission]:
    """What the card does besides."""
    return frozenset((*kits.idle_parts(card, System.CARDS), *kits.inexact_parts(card, System.CARDS)))
