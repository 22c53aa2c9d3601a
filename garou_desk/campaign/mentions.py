"""Finding the people whom a piece of prose names, without taking its everyday words for names."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from garou_desk.campaign.names import Names, split, words_of
from garou_desk.rules.frozen import frozen

# These never name anyone by themselves.
_SMALL = frozenset(
    words_of(
        """a an and as at be but by de der du for from he her his i in into is it its la le my no not of off on or our
        out over she that the their them they this to under up van von was we who with you your"""
    )
)
# These do only with a capital, in the middle of a sentence.
_EVERYDAY = frozenset(
    words_of(
        """all art ash bad bane bear big bill black blood blue bone brother brown can captain cat chase child city claw
        cold crow dark dawn day dead death doctor dog dr drew drowned earth elder eye eyes faith far fast father fire
        first fox frank good grace grant gray great green grey guard half hand has heart high hill holds home hope house
        hunter iron king lady last light little long lord lost man mark may miss moon mother mr mrs ms new night nurse
        officer old one pack page park pat rain red river road rob rose runs sept shadow silver sir sister site sky
        small snow song spirit star stone storm sue sun three tree two walks watch water white wild will wind winter
        wolf woman wood young"""
    )
)
_POSSESSIVE = re.compile(r"['’ʼ][sS]$")
_STOPS = ".!?:\n"


@frozen
class _Word:
    text: str
    # It has a capital that the start of a sentence does not explain.
    marked: bool
    hyphened: bool
    # No punctuation parts it from the word before.
    joined: bool


@frozen
class _Name:
    words: tuple[str, ...]
    # The words that mean her alone, however they are typed.
    telling: frozenset[str]
    who: tuple[str, ...]


class Mentions:
    """A whole name counts, and so does a telling word of one. Where two fit as well, the likelier is meant."""

    def __init__(self, names: Names) -> None:
        everyone = [_person(each.name, each.id) for each in names.people]
        everyone += [_pack(pack, members) for pack, members in packs_of(names).items()]
        self._by_word: dict[str, list[tuple[_Name, int]]] = {}
        for name in everyone:
            for place, word in enumerate(name.words):
                self._by_word.setdefault(word, []).append((name, place))

    def in_text(self, text: str) -> tuple[str, ...]:
        """Their ids, in the order in which they are named. A pack stands for its members."""
        words, found, at = list(_words(text)), list[str](), 0
        while at < len(words):
            runs = [(_run(words, at, name.words[i:]), name) for name, i in self._by_word.get(words[at].text, ())]
            meant = [(run, name) for run, name in runs if _means(run, name)]
            if not meant:
                at += 1
                continue
            run, name = max(meant, key=lambda pair: (len(pair[0]), len(pair[0]) == len(pair[1].words)))
            found += name.who
            at += len(run)
        return tuple(dict.fromkeys(found))


def packs_of(names: Names) -> dict[str, tuple[str, ...]]:
    """The members of each pack, by its name."""
    members: dict[str, list[str]] = {}
    for each in names.people:
        members.setdefault(each.pack.casefold(), []).append(each.id)
    return {pack: tuple(members[pack.casefold()]) for pack in names.packs}


def _words(text: str) -> Iterator[_Word]:
    end = 0
    for word in split(text):
        if word.text == ",":
            continue
        typed, gap = text[word.start : word.end], text[end : word.start]
        opens = not end or any(stop in gap for stop in _STOPS)
        plain = word.text[:-1] if _POSSESSIVE.search(typed) else word.text
        yield _Word(plain, typed[0].isupper() and not opens, gap == "-", "," not in gap and "\n" not in gap)
        end = word.end


def _person(name: str, who: str) -> _Name:
    """The rest of a deed name, as in Holds-the-Ford, is everyday words. A numbered copy needs its number."""
    words = list(_words(name))
    ends = [not after.hyphened for after in words[1:]] + [True]
    alone = [word.text for i, word in enumerate(words) if i == 0 or (ends[i] and not word.hyphened)]
    telling = frozenset(word for word in alone if len(word) > 1) - _SMALL - _EVERYDAY
    return _Name(tuple(word.text for word in words), telling, (who,))


def _pack(name: str, members: tuple[str, ...]) -> _Name:
    words = tuple(word.text for word in _words(name))
    own = frozenset(words) - _SMALL
    return _Name(words, own - _EVERYDAY if len(own) == 1 else frozenset(), members)


def _run(words: Sequence[_Word], at: int, name: Sequence[str]) -> list[_Word]:
    """The words from ``at`` on, for as long as they follow the name."""
    pairs = zip(words[at + 1 : at + len(name)], name[1:], strict=False)
    following = takewhile(lambda pair: pair[0].joined and pair[0].text == pair[1], pairs)
    return [words[at], *(word for word, _ in following)]


def _means(run: Sequence[_Word], name: _Name) -> bool:
    own = [word for word in run if word.text not in _SMALL]
    whole = len(run) == len(name.words)
    if name.words[-1].isdecimal() and not whole:
        return False
    if len(own) > 1 and (whole or run[-1].hyphened):
        return True
    return any(word.marked or word.text in name.telling for word in own)
