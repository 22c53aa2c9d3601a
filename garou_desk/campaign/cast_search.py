"""Searching the cast by anything on a sheet: names, held cards, skills and the designer's fields."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from garou_desk.campaign.commands.own_fields import value_of
from garou_desk.campaign.names import words_of
from garou_desk.campaign.records import Character, FieldKind
from garou_desk.campaign.state import Campaign
from garou_desk.rules.frozen import frozen
from garou_desk.rules.systems import Feature

_PLAIN_PARTS = ("player", "kind", "pack", "tribe", "auspice", "rank", "breed")
# So much of a value fits in a row. Of a longer one, the row shows the part that matched.
_SHORT = 30

# A caption, a value, and the text in which words are sought.
_Part = tuple[str, str, str]


@frozen
class Found:
    """``matched`` is what on her sheet has the words that her name lacks: "Holds: Klaive"."""

    character: Character
    matched: tuple[str, ...] = ()


def search(campaign: Campaign, typed: str) -> list[Found]:
    """Those who have every typed word, whatever its case and accents: first by name, and then those who are here.

    With nothing typed it is everyone, the active first.
    """
    words = [" ".join(words_of(word)) or word.casefold() for word in typed.split()]
    if not words:
        return [Found(each) for each in campaign.active_first()]
    found = [hit for each in campaign.present_first() if (hit := _match(campaign, each, words))]
    return sorted(found, key=lambda hit: bool(hit.matched))


def _match(campaign: Campaign, character: Character, words: Sequence[str]) -> Found | None:
    lacking = [word for word in words if word not in _folded(character.name)]
    parts, matched = list(_parts(campaign, character)) if lacking else [], []
    while lacking:
        word = lacking[0]
        if not (having := [part for part in parts if word in part[2]]):
            return None
        # "silver klaive" is one card if it can be, and not her tribe and another.
        caption, value, text = max(having, key=lambda part: sum(each in part[2] for each in lacking))
        matched.append(f"{caption}: {_excerpt(value, word)}")
        lacking = [each for each in lacking if each not in text]
    return Found(character, tuple(matched))


def _parts(campaign: Campaign, character: Character) -> Iterator[_Part]:
    said = [(part.capitalize(), str(getattr(character, part))) for part in _PLAIN_PARTS]
    if campaign.has(Feature.SKILL_BURNS):
        said += [("Skill", skill.title) for skill in character.skills]
    if campaign.has(Feature.PULL_BAG):
        said += [("Profession", skill.title) for skill in character.professions]
        said += [("Hobby", hobby) for hobby in character.hobbies]
    said += [("Holds", card.name) for card in campaign.usable(character.id)]
    said += [(f"Note on {campaign.name(card)}", note) for card, note in character.card_notes.items()]
    yield from ((caption, value, _folded(value)) for caption, value in said)
    for field in campaign.settings.own_fields:
        value = value_of(campaign, character.id, field)
        if value and (field.kind, value) != (FieldKind.COUNTER, "0"):
            yield field.name, value, f"{_folded(field.name)}\n{_folded(value)}"


@lru_cache(maxsize=65536)
def _folded(text: str) -> str:
    """Its words as names are compared, and then as it is written, so that a sign can be found too."""
    return f"{' '.join(words_of(text))}\n{text.casefold()}"


def _excerpt(value: str, word: str) -> str:
    pieces = value.split()
    at = next((index for index, piece in enumerate(pieces) if word in _folded(piece)), 0) if len(value) > _SHORT else 0
    return " ".join(["…", *pieces[at - 1 :]] if at > 1 else pieces)[: 4 * _SHORT]
