"""What a line typed in a set-up could mean: "mar", "6 fomor", "3 guard hidden", a pack, or a new foe."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from garou_desk.campaign.copies import MAX_STEM
from garou_desk.campaign.fights import MAX_COPIES, Entrant, NewFoe
from garou_desk.campaign.names import Order, closeness
from garou_desk.campaign.namesakes import told_apart
from garou_desk.campaign.records import Character
from garou_desk.rules.frozen import frozen
from garou_desk.rules.spelling import folded

_TYPED = re.compile(r"(?:([0-9]{1,4})\s*[x×]?\s+)?(hidden\s+)?(.*?)(\s+hidden)?", re.DOTALL | re.IGNORECASE)
# How alike two words must be, from 0 to 1, for one to pass as a slip for the other.
_ALIKE = 0.7
# Typing finds the rest.
_MOST_LISTED = 200


@frozen
class Suggestion:
    """Who would enter. Enter alone takes only one that is ``sure``, so that a slip of the finger adds nobody."""

    entrants: tuple[Entrant, ...]
    pack: str = ""
    sure: bool = True


def suggestions(cast: list[Character], typed: str, taken: Collection[str], place: Order) -> list[Suggestion]:
    """The likeliest first."""
    count, name, hidden = _parts(cast, typed.strip())
    text = folded(name)
    words = text.split()
    apart = told_apart(cast) if words else {}

    def fits(label: str) -> bool:
        return all(word in folded(label) for word in words)

    def entrant(character: Character) -> Entrant:
        return Entrant(character.id, count or (1 if character.template else 0), hidden)

    free = [each for each in cast if count or each.template or each.id not in taken]
    people = [each for each in free if not words or fits(f"{apart.get(each.id, each.name)} {each.player}")]
    if words or count:
        people.sort(key=lambda each: (not folded(each.name).startswith(text), bool(count) and not each.template))
    if not count:
        people.sort(key=lambda each: (bool(text) and closeness(text, each.name), place(each)))
    found = [Suggestion((entrant(each),)) for each in people[:_MOST_LISTED]]
    packs: dict[str, list[Character]] = {}
    for each in free if not count else ():
        if each.pack and not each.template and (not words or fits(each.pack)):
            packs.setdefault(each.pack, []).append(each)
    found += [Suggestion(tuple(map(entrant, packs[pack])), pack) for pack in list(packs)[:_MOST_LISTED]]
    if not words or (found and not count) or any(folded(each.name) == text for each in cast):
        return found
    if not found:
        found = [Suggestion((entrant(each),), sure=False) for each in _nearly(free, words)]
    foe = NewFoe(name=(name[0].upper() + name[1:])[:MAX_STEM])
    return [*found, Suggestion((Entrant("", count or 1, hidden, foe=foe),), sure=bool(count) and not found)]


def _parts(cast: list[Character], typed: str) -> tuple[int, str, bool]:
    """How many, of what, and whether hidden."""
    match = _TYPED.fullmatch(typed)
    # Someone may really be called "7 Bells".
    if not match or (match[1] and any(folded(each.name).startswith(folded(typed)) for each in cast)):
        return 0, typed, False
    return min(MAX_COPIES, int(match[1] or 0)), " ".join(match[3].split()), bool(match[2] or match[4])


def _nearly(people: list[Character], words: list[str]) -> list[Character]:
    """Those for whom each typed word is nearly a word of their name or pack."""
    theirs = [(each, re.findall(r"\w+", folded(f"{each.name} {each.pack}"))) for each in people]
    known = {word for _, hers in theirs for word in hers}
    meant = [set(get_close_matches(word, known, 10, _ALIKE)) for word in re.findall(r"\w+", " ".join(words))]
    return [each for each, hers in theirs if meant and all(alike.intersection(hers) for alike in meant)]
