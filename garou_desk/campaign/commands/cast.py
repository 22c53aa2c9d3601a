"""Creating, editing and deleting characters."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Character
from garou_desk.rules.cards.grid import Attribute, Grid
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.rules.limits import MAX_NAME


def unused_name(name: str, taken: Iterable[str], numbered: bool = False) -> str:
    """``name`` or, if that is taken or a number is wanted, ``name 2`` and so on."""
    names = {each.casefold() for each in taken}
    if not numbered and name.casefold() not in names:
        return name
    stem, number = name[: MAX_NAME - 6], 1 if numbered else 2
    while f"{stem} {number}".casefold() in names:
        number += 1
    return f"{stem} {number}"


def add_character(draft: Draft, /, model: Character, name: str, *, numbered: bool = False, **changes: Any) -> str:
    """Add an unhurt copy of a character or of a library template, and return its id."""
    campaign = draft.campaign
    name = unused_name(name, (character.name for character in campaign.characters.values()), numbered)
    cards = tuple(key for key in model.cards if key in campaign.cards)
    fresh = {"template": False, "extra": False, "cards": cards, **changes}
    character = evolve(model, id=draft.world.new_id(), name=name, **fresh)
    draft.describe(Fact("do_add", subject=character.named))
    draft.put(character)
    return character.id


def duplicate_character(draft: Draft, who: str) -> str:
    original = draft.campaign.characters[who]
    draft.describe(Fact("do_duplicate", subject=original.named))
    return add_character(draft, original, original.name, template=original.template)


def edit_character(draft: Draft, /, who: str, **changes: Any) -> None:
    character = draft.campaign.characters[who]
    label = Fact("do_edit", subject=character.named, fields=tuple(changes))
    draft.describe(label, merge=f"{who}:{','.join(changes)}")
    draft.put(evolve(character, **changes))


def set_grid(draft: Draft, who: str, attribute: Attribute, grid: Grid | None, merge: str = "") -> None:
    """Give her this attribute card or, with None, take it away."""
    character = draft.campaign.characters[who]
    grids = {key: kept for key in Attribute if (kept := grid if key is attribute else character.grids.get(key))}
    label = Fact("do_edit_attribute", who=character.named, attribute=attribute)
    draft.describe(label, merge=merge and f"{who}:{attribute}:{merge}")
    draft.put(evolve(character, grids=grids))


def delete_character(draft: Draft, who: str) -> None:
    campaign = draft.campaign
    character = campaign.characters[who]
    for fight in campaign.fights.values():
        if who in fight.members:
            raise Refusal(Fact("character_in_use", who=character.named, fight=fight.named))
    draft.describe(Fact("do_delete", subject=character.named))
    for encounter in list(campaign.encounters.values()):
        first, second = (tuple(e for e in side if e.who != who) for side in encounter.sides)
        terms = evolve(encounter.terms, judge="") if encounter.terms.judge == who else encounter.terms
        draft.put(evolve(encounter, sides=(first, second), terms=terms))
    draft.remove(campaign.status(who))
    draft.remove(character)
