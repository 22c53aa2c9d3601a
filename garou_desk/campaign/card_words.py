"""A card's effect in a few words, for lists in which the Storyteller picks one."""

from garou_desk.campaign import fighters
from garou_desk.campaign.records import Card, Status
from garou_desk.rules.beads.fighter import EFFECT_WORDS
from garou_desk.rules.cards.grid import MOVES, Attribute
from garou_desk.rules.traits import Lasts
from garou_desk.wording import counted, signed, tell


def gist(card: Card, status: Status) -> str:
    """What the card does and costs, for the holder with this status."""
    parts = []
    if card.bonus:
        columns = {move: card.bonus.column(move) for move in MOVES}
        parts += [] if card.attribute is Attribute.PHYSICAL else [card.attribute.value]
        parts += [f"{move} {'varies' if by is None else signed(by)}" for move, by in columns.items() if by != 0]
    for name, words in EFFECT_WORDS.items():
        value = getattr(card.effects, name)
        if value is True or (isinstance(value, int) and value):
            parts.append(words if value is True else f"{words} {signed(value)}")
    if card.group:
        parts.append("group")
    if card.range:
        parts.append(f"range: {card.range}")
    if card.cost and card.lasts is not Lasts.ALWAYS:
        parts.append(f"{tell(card.cost.fact)} {tell(card.lasts.fact(card.rounds))}")
    if (left := fighters.uses_left(status, card)) is not None:
        parts.append(f"{counted(left, 'use')} left")
    return ", ".join(parts)


def with_uses(card: Card, status: Status) -> str:
    """Its name, with the uses that she has left."""
    left = fighters.uses_left(status, card)
    return card.name if left is None else f"{card.name} ({left} left)"
