"""Creating, editing and deleting shared cards, and who holds them."""

from typing import Any

from attrs import evolve

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import forms
from garou_desk.campaign.commands.cast import unused_name
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Card
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact


def add_card(draft: Draft, card: Card) -> str:
    """Add a copy of this card, and return its id."""
    name = unused_name(card.name, (each.name for each in draft.campaign.cards.values()))
    card = evolve(card, id=draft.world.new_id(), name=name)
    draft.describe(Fact("do_add", subject=card.named))
    draft.put(card)
    return card.id


def edit_card(draft: Draft, /, key: str, **changes: Any) -> None:
    card = draft.campaign.cards[key]
    merge = "" if "look" in changes else f"{key}:{','.join(changes)}"
    draft.describe(Fact("do_edit", subject=card.named, fields=tuple(changes)), merge=merge)
    # Text that has been edited is read for its marks.
    draft.put(evolve(card, **({"literal": False, **changes} if "text" in changes else changes)))
    if card.form and "name" in changes and draft.campaign.form_cards.get(card.form) is draft.campaign.cards[key]:
        forms.rename_form(draft, card.form, changes["name"])


def delete_card(draft: Draft, key: str) -> None:
    campaign = draft.campaign
    card = campaign.cards[key]
    for fight in campaign.fights.values():
        if key in fight.party_cards:
            raise Refusal(Fact("card_in_use", card=card.named, fight=fight.named))
    draft.describe(Fact("do_delete", subject=card.named))
    for holder in campaign.holders(key):
        take_card(draft, holder.id, key)
    for encounter in list(campaign.encounters.values()):
        if encounter.terms.difficulty == key:
            draft.put(evolve(encounter, terms=evolve(encounter.terms, difficulty="")))
    draft.remove(card)


def give_card(draft: Draft, who: str, key: str) -> None:
    """Put a card on her sheet. This is design: in play, ``hand_over`` also writes the chronicle."""
    character = draft.campaign.characters[who]
    draft.describe(Fact("do_give", card=draft.campaign.named(key), who=character.named))
    if key not in character.cards:
        draft.put(evolve(character, cards=(*character.cards, key)))


def take_card(draft: Draft, who: str, key: str) -> None:
    campaign = draft.campaign
    character, status = campaign.characters[who], campaign.status(who)
    draft.describe(Fact("do_take", card=campaign.named(key), who=character.named))
    draft.put(evolve(character, cards=tuple(card for card in character.cards if card != key)))
    used = {card: count for card, count in status.used.items() if card != key}
    conditions = tuple(c for c in status.conditions if c.card != key)
    draft.set_status(
        who, used=used, conditions=conditions, attuned=tuple(each for each in status.attuned if each != key)
    )
    for fight in list(campaign.fights.values()):
        draft.put(fight.without_card(who, key))


def hand_out(draft: Draft, key: str, taker: str) -> None:
    """She comes by an item that was nobody's."""
    card, who = draft.campaign.named(key), draft.campaign.named(taker)
    if key in draft.campaign.characters[taker].cards:
        raise Refusal(Fact("already_held", who=who, card=card))
    fact = Fact("item_gained", who=who, card=card)
    draft.describe(fact)
    give_card(draft, taker, key)
    draft.log(Entry.ITEM, fact, public=True)


def hand_over(draft: Draft, key: str, giver: str, taker: str) -> None:
    """Pass an item on, with its wear. With no taker it is lost."""
    campaign = draft.campaign
    card, who = campaign.named(key), campaign.named(giver)
    if key not in campaign.characters[giver].cards:
        raise Refusal(Fact("not_held", who=who, card=card))
    if taker and key in campaign.characters[taker].cards:
        raise Refusal(Fact("already_held", who=campaign.named(taker), card=card))
    fact = Fact("item_lost", who=who, card=card)
    if taker:
        fact = Fact("item_passes", who=who, card=card, taker=campaign.named(taker))
    draft.describe(fact)
    used = campaign.status(giver).used.get(key, 0)
    take_card(draft, giver, key)
    if taker:
        give_card(draft, taker, key)
        if used:
            draft.set_status(taker, used={**campaign.status(taker).used, key: used})
    draft.log(Entry.ITEM, fact, public=True)
