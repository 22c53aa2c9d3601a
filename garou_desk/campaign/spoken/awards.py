"""Reading awards: ``+2 glory held the ford``, ``gains 3 xp``, ``loses 1 honor for lying``."""

import re
from collections.abc import Iterator, Sequence

from garou_desk.campaign import ledger
from garou_desk.campaign.commands import awards
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.games import MAX_AWARD
from garou_desk.campaign.names import Word, split, words_of
from garou_desk.campaign.spoken.heard import SHORTEST_GUESS, Heard, Lack, Reading, counted_words
from garou_desk.campaign.standing import is_dead
from garou_desk.rules.advancement import Track
from garou_desk.rules.facts import Fact, Named

_ALSO_CALLED = {"honour": Track.HONOR, "xp": Track.EXPERIENCE, "exp": Track.EXPERIENCE}
_PADDING = ("more", "point", "points", "of")
_MINUS = re.compile(r"[-−–]\s*$")
_BEFORE_REASON = re.compile(r"^[\s,:;]*(?:[-–—]\s+)?")


def read_award(heard: Heard) -> Iterator[Reading | Lack]:
    """After a sign, or a verb that can mean nothing else."""
    found = list(_read(heard, losing=False, shortest=1))
    yield from found
    if not found:
        amount, _ = _amount(heard, losing=False)
        names = tuple(ledger.tracks(heard.campaign).values())
        yield heard.lack(Fact("say_which_track", tracks=names), (f"{amount or 1:+} {name}" for name in names))


def read_gain(heard: Heard) -> Iterator[Reading | Lack]:
    return _read(heard, losing=False, shortest=SHORTEST_GUESS)


def read_loss(heard: Heard) -> Iterator[Reading | Lack]:
    return _read(heard, losing=True, shortest=SHORTEST_GUESS)


def _read(heard: Heard, losing: bool, shortest: int) -> Iterator[Reading | Lack]:
    amount, words = _amount(heard, losing)
    while not (found := _tracks(heard, words, shortest)) and words and words[0].text in _PADDING:
        words = words[1:]
    for track, end in found.items():
        if 0 < abs(amount) <= MAX_AWARD:
            yield _reading(heard, track, amount, _BEFORE_REASON.sub("", heard.text[end:]))
        else:
            yield Lack(Fact("say_number_to", most=MAX_AWARD))


def _amount(heard: Heard, losing: bool) -> tuple[int, Sequence[Word]]:
    """The amount with its sign, and the words after it. With no number, it is one point."""
    words = split(heard.text)
    size, _ = counted_words(tuple(word.text for word in words[:1]))
    if size is None:
        return -1 if losing else 1, words
    negative = losing or _MINUS.search(heard.text[: words[0].start])
    return -size if negative else size, words[1:]


def _tracks(heard: Heard, words: Sequence[Word], shortest: int) -> dict[str, int]:
    """Each track that the first words could name, with where its name ends. The longest whole name wins."""
    typed = tuple(word.text for word in words)
    names = [(words_of(name), track) for track, name in ledger.tracks(heard.campaign).items()]
    names += [((name,), track.value) for name, track in _ALSO_CALLED.items()]
    if whole := [(name, track) for name, track in names if name and typed[: len(name)] == name]:
        longest = max(len(name) for name, _ in whole)
        return {track: words[longest - 1].end for name, track in whole if len(name) == longest}
    # Before a reason, a letter or two is more likely a word of its own.
    if not typed or len(typed[0]) < (shortest if len(typed) == 1 else SHORTEST_GUESS):
        return {}
    return {track: words[0].end for name, track in names if name and name[0].startswith(typed[0])}


def _reading(heard: Heard, track: str, amount: int, reason: str) -> Reading:
    """A pack's dead are passed over, but one who is named can be honoured after her death."""
    campaign, party = heard.campaign, heard.party
    named = {each.id for each in party.called if isinstance(each, Named)}
    everyone = [who for who in party.who if who in named or not is_dead(campaign, who)]
    name = ledger.tracks(campaign)[track]

    def run(draft: Draft) -> None:
        draft.describe(Fact("awarded", who=party.called, amount=amount, track=name))
        if everyone:
            awards.award(draft, everyone, track, amount, reason)

    return Reading(Fact("ruled_award", who=party.called, amount=amount, track=name, reason=reason), party.who, run)
