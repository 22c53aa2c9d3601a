"""Creating, editing and deleting characters."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from garou_desk.campaign import copies, secrets
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Character, Departed
from garou_desk.rules.cards.grid import Attribute, Grid
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact


def unused_name(name: str, taken: Iterable[str]) -> str:
    """``name`` or, if that is taken, ``name 2`` and so on."""
    names = {each.casefold() for each in taken}
    if name.casefold() not in names:
        return name
    stem, number = name[: copies.MAX_STEM], 2
    while f"{stem} {number}".casefold() in names:
        number += 1
    return f"{stem} {number}"


def add_character(draft: Draft, /, model: Character, name: str, **changes: Any) -> str:
    """Add an unhurt copy of a character or of a library template, and return its id."""
    campaign = draft.campaign
    name = unused_name(name, (character.name for character in campaign.characters.values()))
    cards = tuple(key for key in model.cards if key in campaign.cards)
    fresh = {"template": False, "extra": False, "retired": False, **changes}
    character = evolve(model.holding(cards), id=draft.world.new_id(), name=name, **fresh)
    draft.describe(Fact("do_add", subject=character.named))
    draft.put(character)
    return character.id


def add_extra(draft: Draft, model: Character, hidden: bool) -> str:
    """Add a copy for one fight, with the next name in its series, and return its id."""
    name = copies.next_name(draft.campaign, model.name, hidden)
    return add_character(draft, model, name, extra=True, player="", hidden=hidden)


def duplicate_character(draft: Draft, who: str) -> str:
    original = draft.campaign.characters[who]
    draft.describe(Fact("do_duplicate", subject=original.named))
    return add_character(draft, original, original.name, template=original.template)


def edit_character(draft: Draft, /, who: str, **changes: Any) -> None:
    character, was_hidden = draft.campaign.characters[who], secrets.is_hidden(draft.campaign, who)
    label = Fact("do_edit", subject=character.named, fields=tuple(changes))
    # Showing a copy may rename her, which is a step of its own.
    alone = "picture" in changes or (character.extra and "hidden" in changes)
    draft.describe(label, merge="" if alone else f"{who}:{','.join(changes)}")
    # A description that has been edited is read for its marks.
    draft.put(evolve(character, **({"literal": False, **changes} if "description" in changes else changes)))
    if character.extra and was_hidden and not secrets.is_hidden(draft.campaign, who):
        _number_shown_copy(draft, draft.campaign.characters[who])


def set_grid(draft: Draft, who: str, attribute: Attribute, grid: Grid | None, merge: str = "") -> None:
    """Give her this attribute card or, with None, take it away."""
    character = draft.campaign.characters[who]
    grids = {key: kept for key in Attribute if (kept := grid if key is attribute else character.grids.get(key))}
    label = Fact("do_edit_attribute", who=character.named, attribute=attribute)
    draft.describe(label, merge=merge and f"{who}:{attribute}:{merge}")
    draft.put(evolve(character, grids=grids))


def delete_character(draft: Draft, who: str) -> None:
    campaign = draft.campaign
    character, hidden = campaign.characters[who], secrets.is_hidden(campaign, who)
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
    on_paper = not character.extra and any(each.holder == who for each in campaign.printed.values())
    # With no chronicle, as in a card file, nothing could tell of her.
    if character.extra or on_paper or (hidden and campaign.chronicle):
        player = secrets.packet_player(character) if on_paper else ""
        draft.put(Departed(id=who, name=character.name, game=campaign.settings.game, hidden=hidden, player=player))


def _number_shown_copy(draft: Draft, copy: Character) -> None:
    """Shown as "Fomor C", she would tell the players of A and B."""
    stem, mark = copies.split(copy.name)
    if mark.isalpha():
        name = copies.next_name(draft.campaign, stem, hidden=False)
        draft.log(Entry.EVENT, Fact("shown_as", who=copy.named, name=name))
        draft.put(evolve(copy, name=name))
        # The chronicle knows her by that letter, so no later copy may take it.
        draft.put(Departed(id=draft.world.new_id(), name=copy.name, game=draft.campaign.settings.game))
