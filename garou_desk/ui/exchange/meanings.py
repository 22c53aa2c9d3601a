"""All that a column may be mapped to, in the groups in which it is offered."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from garou_desk.campaign.records import OwnField
from garou_desk.exchange.choices import CAST, LEAVE_OUT, NEW_SECTION
from garou_desk.exchange.columns import (
    BONUS_KEYS,
    CARDS,
    CHARACTERS,
    COLUMN_BONUS_KEYS,
    HELD_KEYS,
    PICTURE,
    RATINGS,
    SCORE_KEYS,
    STYLE,
    THRESHOLD_KEYS,
)
from garou_desk.exchange.own_fields import NEW_FIELDS, is_field_heading, key_of, terms
from garou_desk.exchange.reading import ColumnOutline
from garou_desk.rules.advancement import Track
from garou_desk.rules.traits import POOLS

# Whatever no other group names goes here.
_MORE = "More"
_OWN = "Your own"
_MAKING = (STYLE, *RATINGS.values())
_OF_CHARACTERS: dict[str, Sequence[str]] = {
    "Who she is": ("name", "player", "kind", "pack", "rank", "tribe", "auspice", "breed", "status", "picture"),
    _OWN: (),
    "Text": ("description", "influences", "notes"),
    "Pools and health": (*POOLS, "health", "mob_score", *THRESHOLD_KEYS),
    "Skills": ("skills", "professions", "hobbies"),
    "Cards that she holds": tuple(HELD_KEYS.values()),
    "Renown and experience": tuple(Track),
    "Bead rules": ("toughness", "free_levels", "regenerates", "essence", "frenzy_modifier", "lore"),
    "Making her cards": tuple(each.key for each in _MAKING),
    _MORE: (),
    **{f"Scores of the {attribute} card": tuple(keys.values()) for attribute, keys in SCORE_KEYS.items()},
}
_OF_CARDS: dict[str, Sequence[str]] = {
    "The card": ("name", "kind", "text", "effects", "level", "picture", "public_name", "public_text"),
    "Using it": ("cost", "uses", "lasts", "rounds", "instant", "range", "needs_hands", "group", "on_owner"),
    "Its test": ("test", "needs", "challenge", "gnosis"),
    _MORE: (),
    "Bonuses": ("attribute", "extraordinary", *COLUMN_BONUS_KEYS.values(), *BONUS_KEYS.values()),
}


class Meaning(NamedTuple):
    group: str
    key: str
    title: str
    # Its other headings.
    also: str = ""


def meanings_for(holds: str, column: ColumnOutline, own: Sequence[OwnField]) -> list[Meaning]:
    layout, groups = (CHARACTERS, _OF_CHARACTERS) if holds == CAST else (CARDS, _OF_CARDS)
    group_of = {key: group for group, keys in groups.items() for key in keys}
    found = [
        Meaning(group_of.get(each.key, _MORE), each.key, each.title, " ".join(each.aliases))
        for each in (*layout.columns, PICTURE, *(_MAKING if holds == CAST else ()))
    ]
    if holds == CAST:
        found += _her_own(column, own)
    # For a column that is left out, a field of her own is the likeliest use.
    order = list(groups) if column.meaning else [_OWN, *groups]
    found.sort(key=lambda meaning: order.index(meaning.group))
    # Such as a column of the first release, or a field that this import makes.
    unlisted = column.meaning not in (LEAVE_OUT, *(each.key for each in found))
    as_it_is = [Meaning("This column", column.meaning, column.title)] if unlisted else []
    return [Meaning("This column", LEAVE_OUT, "Leave out", "skip ignore"), *as_it_is, *found]


def _her_own(column: ColumnOutline, own: Sequence[OwnField]) -> Iterator[Meaning]:
    for field in own:
        yield Meaning(_OWN, key_of(field), f"Field: {field.name}")
    # The heading is the new field's name, or the section's.
    if column.heading and not is_field_heading(column.heading):
        for key, (kind, secret) in NEW_FIELDS.items():
            yield Meaning(_OWN, key, f"New field: {terms(kind, secret)}")
        yield Meaning(_OWN, NEW_SECTION, "A section of her sheet")
