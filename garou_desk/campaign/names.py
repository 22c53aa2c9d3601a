"""Finding people and things by what someone calls them: any word of a name or its start, however it is spelled."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.rules.facts import Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.spelling import APOSTROPHES, folded, in_order

T = TypeVar("T")
Words = tuple[str, ...]
# Of those whom the words fit equally well, the lowest comes first.
Order = Callable[[Character], tuple[int, ...]]

_WORD = re.compile(rf"[,&]|\d+|(?:[^\W\d_]|[{APOSTROPHES}\u0300-\u036f])+")
JOINS = ("and", ",")
_PADDING = ("the", "all", "of", "both", "each", "pack")
_MOST_PARTIES = 24


@frozen
class Word:
    """``text`` is without case, accents or apostrophes. The span is where it stands in what was typed."""

    text: str
    start: int
    end: int


def split(text: str) -> list[Word]:
    """A number is a word of its own, and so is a comma."""
    found = (Word(folded(match[0]), *match.span()) for match in _WORD.finditer(text))
    return [word for word in found if word.text]


def words_of(text: str) -> Words:
    return tuple(word.text for word in split(text) if word.text != ",")


class Fit(IntEnum):
    """How well some words fit a name, the best first."""

    WHOLE = 0
    WORDS = 1
    STARTS = 2


@lru_cache(maxsize=8192)
def _spellings(name: str) -> tuple[Words, ...]:
    """O'Brien is "obrien", and "brien" too."""
    return tuple({words_of(name), words_of(re.sub(f"[{APOSTROPHES}]", " ", name))})


@lru_cache(maxsize=8192)
def _initials(name: str) -> frozenset[str]:
    return frozenset(word[0] for words in _spellings(name) for word in words)


def fit(typed: Words, name: str) -> Fit | None:
    fits = [found for words in _spellings(name) if typed and (found := _fit(typed, words)) is not None]
    return min(fits, default=None)


def _fit(typed: Words, name: Words) -> Fit | None:
    run_together, whole = "".join(typed), "".join(name)
    if run_together == whole:
        return Fit.WHOLE
    if len(typed) > len(name):
        return None
    if all(word in name for word in typed):
        return Fit.WORDS
    # A number is never the start of another, or Fomor 1 would be Fomor 12.
    if all(word in name or (not word.isdecimal() and any(each.startswith(word) for each in name)) for word in typed):
        return Fit.STARTS
    return Fit.STARTS if whole.startswith(run_together) and not typed[-1].isdecimal() else None


def fitting(typed: Words, things: Iterable[T], name: Callable[[T], str]) -> list[T]:
    """Those things whose names the words fit, the best first."""
    found = [(how, thing) for thing in things if (how := fit(typed, name(thing))) is not None]
    return [thing for _, thing in sorted(found, key=lambda pair: pair[0])]


@frozen
class Party:
    """Who is meant, and what to call them: each person or pack that was named."""

    who: tuple[str, ...]
    called: tuple[Named | str, ...]

    def __add__(self, other: "Party") -> "Party":
        return Party(tuple(dict.fromkeys(self.who + other.who)), tuple(dict.fromkeys(self.called + other.called)))


class _Entry(NamedTuple):
    name: str
    party: Party
    place: tuple[int, ...]
    by_player: bool = False


def closeness(typed: str, name: str) -> tuple[bool, bool]:
    """To sort by: her whole name first, then one whose words start so, and then any other."""
    how = fit(words_of(typed), name)
    return how is not Fit.WHOLE, how is None


def present_first(campaign: Campaign) -> Order:
    """Those who are checked in; then the active, the retired and the dead."""
    present, life_place = set(campaign.tonight.present), campaign.life_places()
    return lambda character: (character.id not in present, life_place(character))


def nearest_first(campaign: Campaign, fight: str = "") -> Order:
    """The living in this fight, and in any; then as ``present_first``, with the players' characters before others."""
    attending = present_first(campaign)
    here = set(campaign.fights[fight].remaining if fight in campaign.fights else ())
    fighting = {who for each in campaign.fights.values() if not each.over for who in each.remaining}

    def place(character: Character) -> tuple[int, ...]:
        who = character.id
        dead = who in campaign.statuses and campaign.statuses[who].dead
        away = (who not in here, who not in fighting)
        return dead or away[0], dead or away[1], *attending(character), *away, not character.player

    return place


class Names:
    """Everyone in a campaign, by her name, her pack's and her player's. A template is no person, outside a fight."""

    def __init__(self, campaign: Campaign, order: Order | None = None) -> None:
        order = order or nearest_first(campaign)
        persons = (each for each in campaign.characters.values() if not each.template or campaign.fights_of(each.id))
        places = {each.id: order(each) for each in campaign.characters.values()}
        self.people = sorted(persons, key=lambda each: (places[each.id], in_order(each.name), each.id))
        packs: dict[str, list[Character]] = {}
        self._entries: list[_Entry] = []
        for each in self.people:
            alone = Party((each.id,), (campaign.named(each.id),))
            self._entries.append(_Entry(each.name, alone, places[each.id]))
            if each.player:
                self._entries.append(_Entry(each.player, alone, places[each.id], by_player=True))
            if each.id in campaign.namesakes:
                self._entries.append(_Entry(campaign.name(each.id), alone, places[each.id], by_player=True))
            if each.pack:
                packs.setdefault(each.pack.casefold(), []).append(each)
        self.packs = [members[0].pack for members in packs.values()]
        for pack, members in zip(self.packs, packs.values(), strict=True):
            self._entries.append(_Entry(pack, Party(tuple(each.id for each in members), (pack,)), order(members[0])))
        self._by_initial: dict[str, list[_Entry]] = {}
        for entry in self._entries:
            for initial in _initials(entry.name):
                self._by_initial.setdefault(initial, []).append(entry)
        self._found: dict[Words, list[Party]] = {}

    def find(self, typed: Words) -> list[Party]:
        """Each person or pack that this one name could be, the likeliest first."""
        if typed not in self._found:
            bare = tuple(word for word in typed if word not in _PADDING)
            self._found[typed] = self._search(typed) or self._search(bare)
        return self._found[typed]

    def find_several(self, typed: Words) -> list[Party]:
        """The same for a list: "maren, pell and fomor 1 and 2". A name may have an "and" of its own."""
        whole = self.find(tuple(word for word in typed if word != ","))
        parts = list(_listed(typed))
        if len(parts) < 2:
            return whole or (self.find(parts[0]) if parts else [])
        ranked = [(0, Party((), ()))]
        for part in parts:
            longer = [(rank + i, party + more) for rank, party in ranked for i, more in enumerate(self._few(part))]
            ranked = sorted(longer, key=lambda pair: pair[0])[:_MOST_PARTIES]
        # "fomor and fomor" is two of them.
        apart = [party for _, party in ranked if len(party.called) == len(parts)]
        return _distinct([*whole, *(apart or [party for _, party in ranked])])

    def stranger(self, typed: Words) -> Words:
        """The first name in a list that is nobody's."""
        return next((part for part in _listed(typed) if not self.find(part)), ())

    def _few(self, typed: Words) -> list[Party]:
        return self.find(typed)[:_MOST_PARTIES]

    def _search(self, typed: Words) -> list[Party]:
        entries = self._by_initial.get(typed[0][0], ()) if typed else ()
        found = [(how, entry) for entry in entries if (how := fit(typed, entry.name)) is not None]

        def rank(pair: tuple[Fit, _Entry]) -> tuple[object, ...]:
            how, entry = pair
            leads = any(words[0].startswith(typed[0]) for words in _spellings(entry.name))
            return how is Fit.STARTS, entry.by_player, how, entry.place, not leads

        return _distinct([entry.party for _, entry in sorted(found, key=rank)])


def _listed(typed: Words) -> Iterator[Words]:
    """The names between the joins. A number alone is another copy of the one before."""
    last: Words = ()
    part: Words = ()
    for word in (*typed, ","):
        if word not in JOINS:
            part += (word,)
        elif part:
            is_copy = len(part) == 1 and part[0].isdecimal() and last and last[-1].isdecimal()
            last, part = last[:-1] + part if is_copy else part, ()
            yield last


def _distinct(parties: Sequence[Party]) -> list[Party]:
    found: dict[frozenset[str], Party] = {}
    for party in parties:
        found.setdefault(frozenset(party.who), party)
    return list(found.values())
