"""Changing one's mind in a bead fight, where a card and any other action shut each other out (E10)."""

from typing import Any

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import CardUse
from garou_desk.campaign.play import beads, table
from garou_desk.rules.beads.declarations import Action


def act(draft: Draft, /, key: str, who: str, **changes: Any) -> None:
    """Change her declaration. Another action puts away the card that was her action."""
    if changes.get("action", Action.USE) is not Action.USE:
        _put_action_card_away(draft, key, who)
    beads.declare(draft, key, who, **changes)


def use_card(draft: Draft, key: str, who: str, choice: CardUse) -> None:
    """Choose a card. One that takes her action takes the place of any other that did."""
    if not draft.campaign.cards[choice.card].instant:
        _put_action_card_away(draft, key, who, unless=choice.card)
    table.use_card(draft, key, who, choice)


def _put_action_card_away(draft: Draft, key: str, who: str, unless: str = "") -> None:
    for use in draft.campaign.fights[key].cards_of(who):
        card = draft.campaign.cards.get(use.card)
        if card and not card.instant and card.id != unless:
            draft.put(draft.campaign.fights[key].without_card(who, card.id))
