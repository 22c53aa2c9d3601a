"""Editing styles, and giving characters the cards that were made from them."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from garou_desk.campaign.commands import cast
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.state import Change, Table
from garou_desk.campaign.styles import Style, all_styles, starter_styles
from garou_desk.campaign.wishes import Filled
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import Fact
from garou_desk.rules.spelling import folded


def is_of_styles(change: Change) -> bool:
    """Undo in the editor of styles leaves the game alone."""
    return change.touches(Table.STYLES)


def add_style(draft: Draft, model: Style) -> str:
    """Add a style like this one, and return its id."""
    name = cast.unused_name("New style", (each.name for each in all_styles(draft.campaign.styles).values()))
    style = evolve(model, id=draft.world.new_id(), name=name)
    draft.describe(Fact("do_add_style"))
    draft.put(style)
    return style.id


def edit_style(draft: Draft, /, key: str, **changes: Any) -> None:
    """Cards that were made with it stay as they are."""
    styles = all_styles(draft.campaign.styles)
    style = evolve(styles[key], **changes)
    if "name" in changes:
        _check_name(style, styles)
    draft.describe(Fact("do_edit_style", name=styles[key].name), merge=f"style:{key}:{','.join(changes)}")
    if style == starter_styles().get(key):
        draft.remove(style)
    else:
        draft.put(style)


def remove_style(draft: Draft, key: str) -> None:
    """A starter style goes back to its starter values."""
    style = draft.campaign.styles[key]
    if starter := starter_styles().get(key):
        _check_name(starter, draft.campaign.styles)
    draft.describe(Fact("do_reset_style" if starter else "do_delete_style", name=style.name))
    draft.remove(style)


def give_cards(draft: Draft, made: Mapping[str, Filled]) -> None:
    """By character id. Each takes the place of her card for that attribute."""
    people = [who for who, filled in made.items() if filled.cards]
    whom = draft.campaign.named(people[0]) if len(people) == 1 else Fact("so_many_characters", count=len(people))
    draft.describe(Fact("do_make_cards", count=sum(len(filled.cards) for filled in made.values()), who=whom))
    for who in people:
        for attribute, card in made[who].cards.items():
            cast.set_grid(draft, who, attribute, card.grid)


def _check_name(style: Style, others: Mapping[str, Style]) -> None:
    """A spreadsheet knows a style by its name."""
    if any(each.id != style.id and folded(each.name) == folded(style.name) for each in others.values()):
        raise Malformed(f"Another style is called {style.name}.")
