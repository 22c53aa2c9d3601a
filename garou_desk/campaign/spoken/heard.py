"""What a verb's reader is given, and what it gives back."""

from collections.abc import Callable, Iterable
from typing import Concatenate, ParamSpec

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Fight
from garou_desk.campaign.names import Names, Party, Words
from garou_desk.campaign.standing import is_dead
from garou_desk.campaign.state import Campaign
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen

P = ParamSpec("P")
# Where the verb does not say what follows, fewer letters than this could be the start of anything.
SHORTEST_GUESS = 3
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_COUNTING, 1)}


@frozen
class Reading:
    """One thing that a line could mean. With ``joins_fight`` off, its command sees to the fight itself.

    ``who`` is empty for one that is about nobody. ``free_text`` says that the line may end in any words at all.
    """

    fact: Fact
    who: tuple[str, ...]
    command: Callable[[Draft], object]
    joins_fight: bool = True
    free_text: bool = False


@frozen
class Lack:
    """Why a line is no ruling yet. ``offers`` is whole lines that would take it a step further."""

    fact: Fact
    offers: tuple[str, ...] = ()


@frozen(kw_only=True)
class Heard:
    """A line, split at its verb. ``party`` is empty only for a verb that needs nobody."""

    campaign: Campaign
    names: Names
    # The fight on show.
    fight: Fight | None
    party: Party
    # The words after the verb; those as they were typed; and the line up to them.
    rest: Words
    text: str
    opening: str

    @property
    def plural(self) -> bool:
        return len(self.party.who) > 1

    def without(self, *padding: str) -> Words:
        return tuple(word for word in self.rest if word not in padding)

    def lack(self, fact: Fact, endings: Iterable[object] = ()) -> Lack:
        return Lack(fact, tuple(f"{self.opening} {ending}" for ending in endings))

    def for_each(
        self, fact: Fact, command: Callable[Concatenate[Draft, str, P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> Reading:
        """The command for everyone named, as one step. Of several, the dead are passed over."""
        everyone = self.party.who

        def run(draft: Draft) -> None:
            draft.describe(fact)
            for who in everyone:
                if len(everyone) == 1 or not is_dead(draft.campaign, who):
                    command(draft, who, *args, **kwargs)

        return Reading(fact, everyone, run)


Reader = Callable[[Heard], Iterable[Reading | Lack]]


def counted_words(words: Words) -> tuple[int | None, Words]:
    """The first number among these, in figures or in words, and the other words."""
    for index, word in enumerate(words):
        if word in _NUMBERS or (word.isdecimal() and len(word) < 10):
            return _NUMBERS.get(word) or int(word), words[:index] + words[index + 1 :]
    return None, words
