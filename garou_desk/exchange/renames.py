"""Finds whom a name means that the campaign does not have: someone renamed here, deleted here, or renamed there."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from garou_desk.campaign.records import CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.exchange.flat import CHARACTER_FIELDS, NameIndex
from garou_desk.exchange.merging import name_value
from garou_desk.exchange.reading import Entry
from garou_desk.exchange.review import fingerprint
from garou_desk.rules.spelling import folded

# A clue that more people share points to nobody. This keeps the search linear, too.
_MOST_SHARING = 8
_MOST_WEIGHED = 4
_ALIKE = 0.8
# With nothing else to go by, this many traits must all agree.
_FEWEST_TRAITS = 5
_CARD_KINDS = {fingerprint(kind): kind for kind in CardKind}


class Absent:
    """The characters and cards of a campaign that an import does not name."""

    def __init__(self, campaign: Campaign, entries: Iterable[Entry], names: NameIndex) -> None:
        self._named = {key for entry in entries for key in names.named(entry.card, entry.name)}
        self.characters = {each.id: each for each in campaign.cast() if each.id not in self._named}
        remembered = [each for each in campaign.last_imports.values() if each.id not in self._named]
        # Of two who went by one name, one who is still here comes last, and counts.
        remembered.sort(key=lambda each: (each.id in campaign.characters or each.id in campaign.cards, each.id))
        self._known_as = {
            (_CARD_KINDS.get(each.values.get("kind", "")), each.values.get("name")): each.id for each in remembered
        }
        self._by_clue: dict[Hashable, list[str]] | None = None

    def formerly(self, entry: Entry) -> str:
        """The id of whoever had this name at the last import, even if she has been deleted since."""
        if "namesake" in entry.values:
            return ""
        return self._known_as.get((entry.card, fingerprint(name_value(entry.name))), "")

    def likely(self, entries: Sequence[Entry], taken: Iterable[str]) -> Iterator[tuple[Entry, Character]]:
        """Each new name that is probably an old character's, who is suggested only once."""
        pairs = [
            (likeness, entry, self.characters[key])
            for entry in entries
            for key in self._candidates(entry)
            if (likeness := _likeness(entry, self.characters[key]))
        ]
        used: set[Hashable] = set(taken)
        for _, entry, character in sorted(pairs, key=lambda pair: -pair[0]):
            if used.isdisjoint((entry.subject, character.id)):
                used |= {entry.subject, character.id}
                yield entry, character

    def _candidates(self, entry: Entry) -> list[str]:
        if self._by_clue is None:
            self._by_clue = defaultdict(list)
            for each in self.characters.values():
                for clue in _clues(each.name, {key: getattr(each, key) for key in CHARACTER_FIELDS}):
                    self._by_clue[clue].append(each.id)
        sharing = (self._by_clue.get(clue, ()) for clue in _clues(entry.name, entry.values))
        votes = Counter(key for keys in sharing if len(keys) <= _MOST_SHARING for key in keys)
        return [key for key, _ in votes.most_common(_MOST_WEIGHED)]


def _words(name: str) -> list[str]:
    return "".join(each if each.isalnum() else " " for each in folded(name)).split()


def _traits(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: values[key] for key in CHARACTER_FIELDS if key != "name" and values.get(key)}


def _clues(name: str, values: Mapping[str, Any]) -> list[Hashable]:
    """A misspelt word still has its start or its end."""
    parts = (part for word in _words(name) for part in (word, f"{word[:2]}-", f"-{word[-2:]}"))
    return [*dict.fromkeys(parts), *_traits(values).items()]


def _likeness(entry: Entry, character: Character) -> float:
    """0 unless a rename is likely."""
    new, old = _words(entry.name), _words(character.name)
    # Guard 3 is not Guard 2 renamed, and nor is Guard 2 the first Guard.
    if new != old and [word for word in new if not word.isdigit()] == [word for word in old if not word.isdigit()]:
        return 0
    traits = _traits(entry.values)
    agreeing = sum(getattr(character, key) == value for key, value in traits.items()) / len(traits) if traits else 1
    spelling = SequenceMatcher(None, " ".join(new), " ".join(old)).ratio()
    player = folded(traits.get("player", ""))
    if spelling >= _ALIKE or {*new} <= {*old} or {*old} <= {*new}:
        likely = agreeing >= 0.5
    elif player:
        likely = player == folded(character.player) and agreeing >= _ALIKE
    else:
        likely = agreeing == 1 and len(traits) >= _FEWEST_TRAITS
    return spelling + agreeing if likely else 0
