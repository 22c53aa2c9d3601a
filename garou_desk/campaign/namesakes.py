"""Telling apart characters who have one name: "Ash (Dana)" and "Ash (Lee)", or else "Ash" and "Ash (2)".

These names reach the players too. So they tell nothing of a sheet, and nobody's depends on someone hidden.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from garou_desk.campaign.records import Character
from garou_desk.rules.spelling import folded


def told_apart(characters: Iterable[Character]) -> dict[str, str]:
    """By id, what to call each of those who need more than their name."""
    bearers: dict[str, list[Character]] = {}
    for each in characters:
        bearers.setdefault(_as_heard(each.name), []).append(each)
    return {who: name for alike in bearers.values() if len(alike) > 1 for who, name in _marked(alike).items()}


def player_beside(character: Character, called: str) -> str:
    """Her player, to show beside what she is called, unless that has told her apart by him already."""
    return character.player if called == character.name else ""


def _marked(alike: list[Character]) -> dict[str, str]:
    alike = sorted(alike, key=lambda each: (_aside(each), each.id))
    # One who is alone in play keeps her name as it is.
    plain = alike[0] if any(_aside(alike[1])) else None
    found: dict[str, str] = {}
    counts = Counter[str]()
    for each in alike:
        player = "" if each is plain else each.player
        counts[_as_heard(player)] += 1
        number = counts[_as_heard(player)]
        if mark := (f"{player} {number}" if number > 1 else player).strip():
            found[each.id] = f"{each.name} ({mark})"
    return found


def _aside(character: Character) -> tuple[bool, ...]:
    return character.hidden, character.template, character.retired


@lru_cache(maxsize=16_384)
def _as_heard(name: str) -> str:
    return " ".join(folded(name).split())
