"""Whose picture a file is, by its name."""

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import PurePath

from garou_desk.campaign.names import Words, words_of
from garou_desk.campaign.state import Campaign
from garou_desk.rules.frozen import frozen


class Outcome(Enum):
    MATCHED = auto()
    # It fits several alike.
    SEVERAL = auto()
    # Another file fits the same one better.
    BEATEN = auto()
    NOBODY = auto()


@frozen
class Match:
    """``keys`` are the characters and cards that the file's name fits best."""

    file: str
    outcome: Outcome
    keys: tuple[str, ...] = ()


def match(campaign: Campaign, files: Sequence[str]) -> list[Match]:
    """In the order of the files. Case, accents, underscores and hyphens count for nothing."""
    owners = {each.id: each.name for each in campaign.cast()} | {key: card.name for key, card in campaign.cards.items()}
    index = _Index({key: words_of(name) for key, name in owners.items()})
    fits = {file: index.best(words_of(PurePath(file).stem)) for file in files}
    chosen: dict[tuple[str, ...], str] = {}
    for file in sorted(files, key=lambda file: fits[file][0]):
        chosen.setdefault(fits[file][1], file)

    def outcome(file: str, keys: tuple[str, ...]) -> Outcome:
        if len(keys) != 1:
            return Outcome.SEVERAL if keys else Outcome.NOBODY
        return Outcome.MATCHED if chosen[keys] == file else Outcome.BEATEN

    return [Match(file, outcome(file, keys), keys) for file, (_, keys) in fits.items()]


class _Index:
    def __init__(self, names: dict[str, Words]) -> None:
        self._whole: dict[str, list[str]] = {}
        self._with_word: dict[str, set[str]] = {}
        for key, words in names.items():
            self._whole.setdefault("".join(words), []).append(key)
            for word in words:
                self._with_word.setdefault(word, set()).add(key)

    def best(self, words: Words) -> tuple[int, tuple[str, ...]]:
        """How loose the fit is, and whom it fits: a whole name, some words of one, or a name among other words."""
        # A camera's "0001.jpg" is not Fomor 1.
        if all(word.isdecimal() for word in words):
            return 0, ()
        if keys := self._whole.get("".join(words)):
            return 0, tuple(keys)
        if some := set.intersection(*(self._with_word.get(word, set()) for word in words)):
            return 1, tuple(sorted(some))
        for length in range(len(words) - 1, 0, -1):
            runs = ("".join(words[start : start + length]) for start in range(len(words) - length + 1))
            if among := {key for run in runs for key in self._whole.get(run, ())}:
                return 2, tuple(sorted(among))
        return 0, ()
