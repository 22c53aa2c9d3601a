"""Changing how print looks: the theme, and the look of one kind, group or card."""

from typing import Any

from attrs import evolve

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.looks import CLASSIC, Grouping, GroupLook, Look, Theme, group_key
from garou_desk.campaign.state import Campaign, Change
from garou_desk.rules.facts import Fact


def is_of_looks(change: Change) -> bool:
    """Whether one of these commands made it. Undo in the theme editor leaves the game alone."""
    return change.label.what in ("do_take_theme", "do_edit_theme", "do_set_look")


def as_taken(campaign: Campaign, theme: Theme) -> Theme:
    """That theme, with her own logo and the picture on her backs wherever it brings none."""
    hers = campaign.theme
    back = evolve(theme.back, picture=theme.back.picture or hers.back.picture)
    return evolve(theme, id=CLASSIC.id, logo=theme.logo or hers.logo, back=back)


def take_theme(draft: Draft, theme: Theme) -> None:
    draft.describe(Fact("do_take_theme", name=theme.name))
    _keep(draft, as_taken(draft.campaign, theme))


def edit_theme(draft: Draft, /, **changes: Any) -> None:
    draft.describe(Fact("do_edit_theme", fields=tuple(changes)), merge="theme:name" if "name" in changes else "")
    _keep(draft, evolve(draft.campaign.theme, **changes))


def set_kind_look(draft: Draft, kind: str, look: Look) -> None:
    draft.describe(Fact("do_set_look", name=kind))
    theme = draft.campaign.theme
    kinds = {key: each for key, each in {**theme.kinds, kind: look}.items() if each != Look()}
    _keep(draft, evolve(theme, kinds=kinds))


def set_group_look(draft: Draft, grouping: Grouping, name: str, look: Look) -> None:
    draft.describe(Fact("do_set_look", name=name))
    record = GroupLook(id=group_key(grouping, name), look=look)
    if look == Look():
        draft.remove(record)
    else:
        draft.put(record)


def set_card_look(draft: Draft, key: str, look: Look) -> None:
    card = draft.campaign.cards[key]
    draft.describe(Fact("do_set_look", name=card.name))
    draft.put(evolve(card, look=look))


def _keep(draft: Draft, theme: Theme) -> None:
    """A campaign that is classic needs no record of it."""
    if theme == CLASSIC:
        draft.remove(theme)
    else:
        draft.put(theme)
