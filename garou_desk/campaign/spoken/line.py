"""Reading one line: who it is about, its verb, and all that it could mean."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from attrs import evolve

from garou_desk.campaign.names import JOINS, Names, Party, Word, Words, fitting, nearest_first, split, words_of
from garou_desk.campaign.play import table
from garou_desk.campaign.spoken.heard import Heard, Lack, Reading
from garou_desk.campaign.spoken.verbs import SIGN, VERBS, Verb
from garou_desk.campaign.state import Campaign
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen

MOST_READINGS = 8
# Between a name and its verb: "maren is dead", "weir each take 2".
_AUXILIARIES = ("is", "are", "has", "have", "was", "now", "also", "just")
# Names come within this many words, so that a pasted page costs no more than a line.
_MOST_NAME_WORDS = 40
# A hyphen with no space before it is part of a name: "fomor-2".
_SIGN = re.compile(r"(?:[+−]|\s[-–])\s*$")


@frozen
class _Parse:
    """One way to divide a line. ``subject`` is empty for a verb that stands alone."""

    verb: Verb
    subject: Words
    rest: Sequence[Word]
    # Where the subject and the verb end.
    end: int

    @property
    def has_free_text(self) -> bool:
        return self.verb.free_text and bool(self.rest)


class Listener:
    """Reads lines against one state of a campaign. ``fight`` is the fight on show."""

    def __init__(self, campaign: Campaign, fight: str = "") -> None:
        self.campaign, self.fight = campaign, campaign.fights.get(fight)
        self.names = Names(campaign, nearest_first(campaign, fight))

    def read(self, line: str) -> list[Reading] | Lack | None:
        """Its readings, the likeliest first; or what it lacks; or None if it is nothing like a ruling."""
        words = split(line)
        signed = list(_signed(line, words))
        parses = self._before_free_text(line, [*_parses(words), *signed])
        readings: dict[Fact, tuple[int, Reading]] = {}
        lacks: list[tuple[int, Lack]] = []
        for parse in parses:
            for rank, party in enumerate(self._parties(parse)):
                for found in parse.verb.read(self._heard(line, parse, party)):
                    if isinstance(found, Reading):
                        readings.setdefault(found.fact, (rank, evolve(found, free_text=parse.has_free_text)))
                    elif not rank:
                        lacks.append((parse.end, found))
        if readings:
            likeliest = sorted(readings.values(), key=lambda pair: pair[0])[:MOST_READINGS]
            return [self._in_fight(reading) for _, reading in likeliest]
        # The 2 of "fomor +2" is no part of a name.
        words = [word for word in words if not signed or word.end <= signed[0].end]
        return self._lack(line, words, [parse for parse in parses if parse.verb.words], lacks)

    def who_next(self, line: str = "") -> Lack:
        """For a line that goes on with a name, as an empty one does."""
        names = (*self.names.packs, *(each.name for each in self.names.people))
        offers = tuple(f"{line.strip()} {name}".strip() for name in names)
        return Lack(Fact("say_who" if names else "nobody_to_rule_on"), offers)

    def examples(self) -> list[str]:
        """A few lines that would work in this campaign."""
        called = [name for each in self.names.people[:2] if (name := _short(each.name))]
        if not called:
            return []
        pack = next(filter(None, map(_short, self.names.packs)), called[-1])
        return [f"{called[0]} takes 3", f"{pack} heals 2", f"{called[-1]} spends 1 will", f"{called[0]} +2 glory"]

    def _parties(self, parse: _Parse) -> list[Party]:
        return self.names.find_several(parse.subject)[:MOST_READINGS] if parse.subject else [Party((), ())]

    def _before_free_text(self, line: str, parses: list[_Parse]) -> list[_Parse]:
        """Without those whose verb is only a word in a reason or an announcement."""
        ends = (
            parse.end
            for parse in parses
            if parse.has_free_text
            for party in self._parties(parse)[:1]
            if any(isinstance(found, Reading) for found in parse.verb.read(self._heard(line, parse, party)))
        )
        end = min(ends, default=len(line))
        return [parse for parse in parses if parse.end <= end]

    def _heard(self, line: str, parse: _Parse, party: Party) -> Heard:
        return Heard(
            campaign=self.campaign,
            names=self.names,
            fight=self.fight,
            party=party,
            rest=tuple(word.text for word in parse.rest if word.text != ","),
            text=line[parse.end :].strip(),
            opening=line[: parse.end].strip(),
        )

    def _in_fight(self, reading: Reading) -> Reading:
        if self.fight and reading.joins_fight and not set(reading.who).isdisjoint(self.fight.members):
            return evolve(reading, command=partial(table.within, key=self.fight.id, command=reading.command))
        return reading

    def _lack(
        self, line: str, words: Sequence[Word], parses: Sequence[_Parse], lacks: Sequence[tuple[int, Lack]]
    ) -> Lack | None:
        """The way of dividing the line that got furthest says what is missing."""
        name_end = self._name_end(words)
        known = [each for each in parses if not each.subject or self.names.find_several(each.subject)]
        # A verb in the middle of a name is none: Ketch Takes-the-Toll.
        if known and (end := max(each.end for each in known)) >= name_end:
            if lack := next((lack for at, lack in lacks if at == end), None) or _not_understood(line, known, end):
                return lack
        elif strange := [each for each in parses if each.subject and each not in known and each.end > name_end]:
            return self._nobody(self.names.stranger(strange[0].subject))
        if not name_end:
            is_order = len(words) == 1 and any(words[0].text in verb.words for verb in VERBS)
            return self.who_next(line) if is_order else None
        if words[-1].end == name_end and words[-1].text in JOINS:
            return self.who_next(line)
        begun = "".join(word.text for word in words if word.start >= name_end)
        verbs = [
            verb.words[0]
            for verb in VERBS
            if verb.example is not None and (verb.feature is None or self.campaign.has(verb.feature))
        ]
        fitted = [verb for verb in verbs if verb.startswith(begun)] or verbs
        fitted += [] if begun else ["and"]
        return Lack(Fact("say_what_happens"), tuple(f"{line[:name_end].strip()} {verb}" for verb in fitted))

    def _name_end(self, words: Sequence[Word]) -> int:
        """Where the longest list of names at the start of the line ends."""
        texts = tuple(word.text for word in words[:_MOST_NAME_WORDS])
        ends = (words[count - 1].end for count in range(len(texts), 0, -1) if self.names.find_several(texts[:count]))
        return next(ends, 0)

    def _nobody(self, name: Words) -> Lack:
        templates = (each for each in self.campaign.characters.values() if each.template)
        if found := fitting(tuple(word for word in name if not word.isdecimal()), templates, lambda each: each.name):
            return Lack(Fact("only_a_template", name=" ".join(name), template=found[0].named))
        return Lack(Fact("nobody_called", name=" ".join(name)))


def _parses(words: Sequence[Word]) -> Iterator[_Parse]:
    texts = tuple(word.text for word in words[:_MOST_NAME_WORDS])
    for verb in VERBS:
        for index, text in enumerate(texts):
            if not verb.words and index:
                yield _Parse(verb, texts[:index], words[index:], words[index - 1].end)
            elif text in verb.words and index:
                yield _Parse(verb, _without_auxiliaries(texts[:index]), words[index + 1 :], words[index].end)
            elif text in verb.words and verb.alone:
                yield _Parse(verb, (), words[1:], words[0].end)
            elif text in verb.words:
                # As an order: "heal maren 2". The longest name comes first, so that "hurt fomor 2 3" is of Fomor 2.
                for count in range(len(texts), 1, -1):
                    yield _Parse(verb, texts[1:count], words[count:], words[count - 1].end)


def _signed(line: str, words: Sequence[Word]) -> Iterator[_Parse]:
    for index, (last, word) in enumerate(pairwise(words[:_MOST_NAME_WORDS]), 1):
        if word.text.isdecimal() and _SIGN.search(line[last.end : word.start]):
            subject = _without_auxiliaries(tuple(each.text for each in words[:index]))
            yield _Parse(SIGN, subject, words[index:], last.end)


def _not_understood(line: str, parses: Sequence[_Parse], end: int) -> Lack | None:
    opening, rest = line[:end].strip(), line[end:].strip()
    examples = (each.verb.example for each in parses if each.end == end and each.verb.example is not None)
    if (example := next(examples, None)) is None:
        return None
    return Lack(Fact("not_understood", text=rest[:40], example=f"{opening} {example}".strip()))


def _without_auxiliaries(subject: Words) -> Words:
    while len(subject) > 1 and subject[-1] in _AUXILIARIES:
        subject = subject[:-1]
    return subject


def _short(name: str) -> str:
    """What someone would type for it: its first real word, and the number of a copy."""
    words = [word for word in words_of(name) if word != "the"]
    return " ".join([*words[:1], *filter(str.isdecimal, words[1:])])
