"""Who gets a shared section or a handout.

A deleted character stays in an audience and is passed over, so that undoing her deletion gives it back to her.
"""

from typing import Any

from attrs import evolve

from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.texts import includes
from garou_desk.campaign.writings import Audience
from garou_desk.rules.spelling import in_order

# Each field of Audience that holds groups, and the field of Character that it goes by.
GROUPS = {"packs": "pack", "tribes": "tribe", "auspices": "auspice"}


def holders(campaign: Campaign, audience: Audience) -> list[Character]:
    """By name."""
    return [character for character in campaign.cast() if includes(audience, character)]


def groups_in_use(campaign: Campaign, part: str) -> list[str]:
    """The cast's packs, tribes or auspices, each once however it is spelt."""
    names = (getattr(character, GROUPS[part]).strip() for character in campaign.cast())
    return sorted({_folded(name): name for name in names if name}.values(), key=in_order)


def empty_groups(campaign: Campaign, audience: Audience) -> list[tuple[str, str]]:
    """Each part and name in it that nobody belongs to, as after a pack is renamed."""
    found = []
    for part in GROUPS:
        if names := getattr(audience, part):
            used = set(map(_folded, groups_in_use(campaign, part)))
            found += [(part, name) for name in names if _folded(name) not in used]
    return found


def has(audience: Audience, part: str, name: str) -> bool:
    """``part`` is one of its fields, and ``name`` is a group's name or a character's id."""
    if part == "everyone":
        return audience.everyone
    return any(_same(part, name, each) for each in getattr(audience, part))


def with_member(audience: Audience, part: str, name: str, wanted: bool) -> Audience:
    if part == "everyone":
        return evolve(audience, everyone=wanted)
    others = tuple(each for each in getattr(audience, part) if not _same(part, name, each))
    changes: dict[str, Any] = {part: (*others, name) if wanted else others}
    return evolve(audience, **changes)


def _folded(name: str) -> str:
    return name.strip().casefold()


def _same(part: str, name: str, other: str) -> bool:
    return _folded(name) == _folded(other) if part in GROUPS else name == other
