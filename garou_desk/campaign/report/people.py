"""What a report calls the people of one game: copies are counted, and namesakes are told apart."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import evolve

from garou_desk.campaign import copies
from garou_desk.campaign.chronicle import Line
from garou_desk.campaign.secrets import Audience, named_in
from garou_desk.rules.facts import Fact, Value
from garou_desk.wording import tell

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
# The ending of a name, and of its plural. A name that fits none is counted as "Name ×3".
_PLURALS = ((r"olf$", "olves"), (r"(ss|x|ch|sh)$", r"\1es"), (r"(?<![aeiou])y$", "ies"), (r"(?<![sfi])(?<!man)$", "s"))


class People:
    def __init__(self, audience: Audience, lines: Iterable[Line]) -> None:
        campaign = self._campaign = audience.campaign
        # Someone who has been deleted is known only from a fact, and in a history of format 1 not at all.
        self._names: dict[str, str] = {}
        for line in lines:
            written = {each.id: each.name for each in named_in(line.fact)}
            for who in line.who:
                record = campaign.characters.get(who) or campaign.departed.get(who)
                if name := record.name if record else written.get(who):
                    self._names[who] = audience.reader.names.get(who, name)
        bearers, labels = Counter[str](), dict(audience.reader.names)
        for who, name in self._names.items():
            bearers[name] += 1
            first = bearers[name] == 1
            labels[who] = name if first else tell(Fact("report_namesake", name=name, number=bearers[name]))
        self.reader = evolve(audience.reader, names=labels)

    def knows(self, who: str) -> bool:
        """Whether there is a name for her."""
        return who in self._names or who in self._campaign.characters or who in self._campaign.departed

    def name(self, who: str) -> str:
        return self.reader.name(self._campaign.named(who))

    def listed(self, people: Iterable[str]) -> str:
        """As in "Maren, Wick and three Fomors"."""
        groups: dict[tuple[str, str], list[str]] = {}
        everyone = list(dict.fromkeys(people))
        for who in filter(self.knows, everyone):
            stem, mark = copies.split(self._names.get(who) or self.name(who))
            character = self._campaign.characters.get(who)
            is_copy = mark and (character is None or character.extra)
            groups.setdefault((stem, "" if is_copy else who), []).append(who)
        parts = [_counted(stem, len(its)) if its[1:] else self.name(its[0]) for (stem, _), its in groups.items()]
        if nameless := sum(not self.knows(who) for who in everyone):
            parts.append(tell(Fact("report_fighters", count=in_words(nameless), many=nameless > 1)))
        return joined(parts)

    def do(self, what: str, people: Iterable[str], **values: Value) -> str:
        """A phrase about all of these at once, or nothing if there are none."""
        everyone = set(ordered := list(people))
        return tell(Fact(what, who=self.listed(ordered), many=len(everyone) > 1, **values)) if everyone else ""

    def tell(self, fact: Fact) -> str:
        return tell(fact, self.reader)


def joined(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if parts[1:] else "".join(parts)


def in_words(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def once_each(texts: Iterable[str]) -> list[str]:
    """What is said more than once is counted."""
    return [repeated(text, count) for text, count in Counter(texts).items()]


def repeated(text: str, count: int) -> str:
    return tell(Fact("report_repeated", text=text, count=in_words(count))) if count > 1 else text


def _counted(stem: str, count: int) -> str:
    if re.fullmatch(r"[A-Za-z' -]*[a-z]", stem) and not {"a", "the", "of", "in"} & set(stem.casefold().split()):
        for ending, plural in _PLURALS:
            if re.search(ending, stem):
                return tell(Fact("report_copies", count=in_words(count), plural=re.sub(ending, plural, stem, count=1)))
    return tell(Fact("report_copies_of", name=stem, count=count))
