"""Which look one printed piece has: its kind's in the theme, under its group's or its card's own."""

from collections.abc import Iterator

from attrs import field

from garou_desk.campaign.looks import CLASSIC, Grouping, Look, Picture, Theme, group_key
from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.writings import Writing
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.frozen import frozen

CHARACTER, BEADS, CHECKLIST, HANDOUT = "Character", "Beads", "Checklist", "Handout"
# All that a theme gives a colour and an emblem. Her sheet, badge and label go as her character card.
KINDS = (CHARACTER, *(each.value for each in Attribute), BEADS, *(each.value for each in CardKind), CHECKLIST, HANDOUT)


@frozen(cache_hash=True)
class Appearance:
    """``look`` is the piece's own. ``group`` is its owner's pack's or tribe's, for a small mark and for its back."""

    theme: Theme = CLASSIC
    look: Look = field(factory=Look)
    group: Look = field(factory=Look)


def appearance(campaign: Campaign, kind: str, owner: Character | None = None, card: Card | None = None) -> Appearance:
    """A group's look covers only what says who she is, or the kinds in her hand could not be told apart."""
    theme, group = campaign.theme, group_look(campaign, owner) if owner else Look()
    look = theme.kinds.get(kind, Look())
    if card:
        look = card.look.over(look)
    elif owner and kind == CHARACTER:
        look = Look(picture=owner.picture).over(group).over(look)
    return Appearance(theme, look, group)


def group_look(campaign: Campaign, character: Character) -> Look:
    """Her pack's, over her tribe's."""
    look = Look()
    for grouping in Grouping:
        if found := campaign.group_looks.get(group_key(grouping, getattr(character, grouping))):
            look = look.over(found.look)
    return look


def pictures(campaign: Campaign) -> Iterator[Picture]:
    """Every picture that the campaign uses, as often as it does."""
    theme = campaign.theme
    looks = [theme.back, *theme.kinds.values(), *(each.look for each in campaign.group_looks.values())]
    looks += [card.look for card in campaign.cards.values()]
    pictured: list[Look | Character | Writing] = [*looks, *campaign.characters.values(), *campaign.writings.values()]
    yield from filter(None, (theme.logo, *(each.picture for each in pictured)))
