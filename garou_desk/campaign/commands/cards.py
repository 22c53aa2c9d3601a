"""Creating, editing and deleting shared cards, and who holds them."""

from typing import Any

from attrs import evolve

from garou_desk.campaign.asides import USUAL_MARKS
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import forms
from garou_desk.campaign.commands.cast import unused_name
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Card
from garou_desk.campaign.state import Campaign
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.rules.limits import MAX_HELD, check_whole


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
    draft.put(character.holding(tuple(card for card in character.cards if card != key)))
    used = {card: count for card, count in status.used.items() if card != key}
    conditions = tuple(c for c in status.conditions if c.card != key)
    draft.set_status(
        who, used=used, conditions=conditions, attuned=tuple(each for each in status.attuned if each != key)
    )
    for fight in list(campaign.fights.values()):
        draft.put(fight.without_card(who, key))


def set_copy(draft: Draft, who: str, key: str, count: int, note: str) -> None:
    """Say how many of a card she holds, and what is written on her copy alone. Its secret part joins her notes."""
    character = draft.campaign.characters[who]
    draft.describe(Fact("do_edit_copy", card=draft.campaign.named(key), who=character.named))
    _check_holds(draft, who, key, 1)
    marked: list[str] = []
    shown = USUAL_MARKS.public(note.strip(), marked)
    if secret := " ".join(marked):
        character = evolve(
            character, notes=f"{character.notes.rstrip()}\n{draft.campaign.name(key)}: {secret}".lstrip()
        )
    notes = {**character.card_notes, key: shown}
    draft.put(evolve(character, card_notes={card: text for card, text in notes.items() if text}))
    _set_count(draft, who, key, count)


def hand_out(draft: Draft, key: str, taker: str, count: int = 1) -> None:
    """She comes by an item that was nobody's."""
    fact = handout_fact(draft.campaign, key, taker, count)
    draft.describe(fact)
    _receive(draft, taker, key, count, used=0)
    draft.log(Entry.ITEM, fact, public=True)


def hand_over(draft: Draft, key: str, giver: str, taker: str, count: int = 1) -> None:
    """Pass items on, with their wear but without the giver's note. With no taker they are lost."""
    fact = handover_fact(draft.campaign, key, giver, taker, count)
    draft.describe(fact)
    used = _part_with(draft, giver, key, count)
    if taker:
        _receive(draft, taker, key, count, used)
    draft.log(Entry.ITEM, fact, public=True)


def use_up(draft: Draft, key: str, who: str, count: int = 1) -> None:
    """They are gone, as a rope that is left tied or an arrow that is shot."""
    fact = used_up_fact(draft.campaign, key, who, count)
    draft.describe(fact)
    _part_with(draft, who, key, count)
    draft.log(Entry.ITEM, fact, public=True)


def handout_fact(campaign: Campaign, key: str, taker: str, count: int) -> Fact:
    return Fact("item_gained", who=campaign.named(taker), card=campaign.named(key), count=_several(count))


def handover_fact(campaign: Campaign, key: str, giver: str, taker: str, count: int) -> Fact:
    who, card = campaign.named(giver), campaign.named(key)
    if taker:
        return Fact("item_passes", who=who, card=card, taker=campaign.named(taker), count=_several(count))
    return Fact("item_lost", who=who, card=card, count=_several(count))


def used_up_fact(campaign: Campaign, key: str, who: str, count: int) -> Fact:
    return Fact("item_used_up", who=campaign.named(who), card=campaign.named(key), count=_several(count))


def _several(count: int) -> int | None:
    return count if count > 1 else None


def _check_holds(draft: Draft, who: str, key: str, count: int) -> None:
    character, card = draft.campaign.characters[who], draft.campaign.named(key)
    check_whole("The number", count, 1, MAX_HELD)
    if not (has := character.count_of(key)):
        raise Refusal(Fact("not_held", who=character.named, card=card))
    if has < count:
        raise Refusal(Fact("holds_too_few", who=character.named, card=card, count=has))


def _set_count(draft: Draft, who: str, key: str, count: int) -> None:
    character = draft.campaign.characters[who]
    check_whole("The number held", count, 1, MAX_HELD)
    counts = {**character.counts, key: count}
    draft.put(evolve(character, counts={card: number for card, number in counts.items() if number > 1}))


def _part_with(draft: Draft, who: str, key: str, count: int) -> int:
    """The least worn go first. It returns the uses that had been spent of those."""
    _check_holds(draft, who, key, count)
    campaign, card = draft.campaign, draft.campaign.cards[key]
    kept, used = campaign.characters[who].count_of(key) - count, campaign.status(who).used.get(key, 0)
    stays = min(used, kept * (card.limit or 0))
    if kept:
        _set_count(draft, who, key, kept)
        _set_used(draft, who, key, stays)
    else:
        take_card(draft, who, key)
    return min(used - stays, count * (card.limit or 0))


def _receive(draft: Draft, who: str, key: str, count: int, used: int) -> None:
    check_whole("The number", count, 1, MAX_HELD)
    had = draft.campaign.characters[who].count_of(key)
    give_card(draft, who, key)
    _set_count(draft, who, key, had + count)
    _set_used(draft, who, key, min(MAX_HELD, draft.campaign.status(who).used.get(key, 0) + used))


def _set_used(draft: Draft, who: str, key: str, used: int) -> None:
    uses = {**draft.campaign.status(who).used, key: used}
    draft.set_status(who, used={card: count for card, count in uses.items() if count})
