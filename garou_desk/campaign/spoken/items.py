"""Reading what changes hands: ``give 2 ropes to juno``, ``juno takes boathook from maren``, ``drops knife``."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from garou_desk.campaign.commands import cards
from garou_desk.campaign.names import Fit, Words, fit, fitting
from garou_desk.campaign.records import Card
from garou_desk.campaign.spoken.heard import SHORTEST_GUESS, Heard, Lack, Reading, counted_words
from garou_desk.rules.facts import Fact
from garou_desk.rules.spelling import in_order

_PADDING = ("the", "a", "an", "her", "his", "their", "over")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "fe"), ("ves", "f"))


class _Lot(NamedTuple):
    """So many of one card. With no ``number`` it is all that she has."""

    card: Card
    number: int | None = 1

    def from_her(self, heard: Heard, who: str) -> int:
        return heard.campaign.characters[who].count_of(self.card.id) if self.number is None else self.number


def read_giving(heard: Heard) -> Iterator[Reading | Lack]:
    """With no giver named, it is from whoever holds it."""
    words = heard.without(*_PADDING)
    for item, taker in _item_and_taker(words):
        givers: Sequence[str] = heard.party.who
        if not givers and not _lots(heard, item) and item[0].endswith("s"):
            # "give maren's boathook to juno"
            givers, item = _persons(heard, (item[0][:-1],)), item[1:]
            if not givers:
                continue
        yield from _handovers(heard, _lots(heard, item), givers, _persons(heard, taker))
    yield _still_to_say(heard, words)


def read_taking(heard: Heard) -> Iterator[Reading]:
    words = heard.without(*_PADDING)
    if "from" in words and (givers := _persons(heard, words[words.index("from") + 1 :])):
        yield from _handovers(heard, _lots(heard, words[: words.index("from")]), givers, heard.party.who)
    elif len("".join(words)) >= SHORTEST_GUESS:
        # "gets 2 glory" is Renown, and no pair of Glory Blades.
        yield from _handovers(heard, _lots(heard, words, loosest=Fit.WHOLE), (), heard.party.who)


def read_losing(heard: Heard) -> Iterator[Reading | Lack]:
    for key, who, count in _hers(heard, heard.without(*_PADDING), Fit.WORDS):
        fact = cards.handover_fact(heard.campaign, key, who, "", count)
        yield Reading(fact, (who,), partial(cards.hand_over, key=key, giver=who, taker="", count=count))
    yield _which_item(heard)


def read_using_up(heard: Heard) -> Iterator[Reading | Lack]:
    """It takes the word "up": a rope that is only used is still hers."""
    if "up" not in heard.rest:
        return
    for key, who, count in _hers(heard, heard.without(*_PADDING, "up"), Fit.STARTS):
        fact = cards.used_up_fact(heard.campaign, key, who, count)
        yield Reading(fact, (who,), partial(cards.use_up, key=key, who=who, count=count))
    yield _which_item(heard, "up ")


def _hers(heard: Heard, words: Words, loosest: Fit) -> Iterator[tuple[str, str, int]]:
    """Each item that the words could mean, with whose it is and how many."""
    for lot in _lots(heard, words, _held(heard, heard.party.who), loosest):
        for who in _holding(heard, lot.card, heard.party.who):
            yield lot.card.id, who, lot.from_her(heard, who)


def _which_item(heard: Heard, lead: str = "") -> Lack:
    held = _held(heard, heard.party.who)
    fact = Fact("say_which_item" if held else "holds_no_item", who=heard.party.called)
    return heard.lack(fact, (f"{lead}{card.name}" for card in held))


def _item_and_taker(words: Words) -> Iterator[tuple[Words, Words]]:
    """Either "boathook to juno" or "juno boathook"."""
    for index in range(1, len(words)):
        if words[index] == "to":
            yield words[:index], words[index + 1 :]
        elif "to" not in words:
            yield words[index:], words[:index]


def _handovers(heard: Heard, lots: Sequence[_Lot], givers: Sequence[str], takers: Sequence[str]) -> Iterator[Reading]:
    campaign = heard.campaign
    for lot in (lot for lot in lots if lot.card.kind.portable):
        key = lot.card.id
        holders = _holding(heard, lot.card, givers or [each.id for each in heard.names.people])
        for taker in takers:
            for giver in (who for who in holders if who != taker):
                count = lot.from_her(heard, giver)
                if givers or count <= campaign.characters[giver].count_of(key):
                    fact = cards.handover_fact(campaign, key, giver, taker, count)
                    command = partial(cards.hand_over, key=key, giver=giver, taker=taker, count=count)
                    yield Reading(fact, (giver, taker), command)
            # What anyone has several of is no one of a kind, so more can always be found.
            common = lot.number != 1 or any(key in campaign.characters[who].counts for who in holders)
            if not givers and lot.number and (common or set(holders) <= {taker}):
                fact = cards.handout_fact(campaign, key, taker, lot.number)
                yield Reading(fact, (taker,), partial(cards.hand_out, key=key, taker=taker, count=lot.number))


def _still_to_say(heard: Heard, words: Words) -> Lack:
    """What stands in the way, if the line is no handover."""
    givers, called = heard.party.who, heard.party.called
    at = words.index("to") if "to" in words else len(words)
    found, taker = [lot.card for lot in _lots(heard, words[:at])], words[at + 1 :]
    held = _held(heard, givers or [each.id for each in heard.names.people])
    if not found:
        what = "holds_no_item" if givers and not held else "say_which_item"
        return heard.lack(Fact(what, who=called), (f"{card.name} to" for card in held))
    card = next((card for card in found if card in held), found[0])
    if not card.kind.portable:
        return Lack(Fact("not_portable", card=card.named, kind=card.kind))
    if givers and card not in held:
        return heard.lack(Fact("not_held", who=called, card=card.named), (f"{each.name} to" for each in held))
    others = (f"{card.name} to {each.name}" for each in heard.names.people if each.id not in givers)
    if taker and not heard.names.find(taker):
        return heard.lack(Fact("nobody_called", name=" ".join(taker)), others)
    return heard.lack(Fact("say_to_whom", card=card.named), others)


def _name(card: Card) -> str:
    return card.name


def _lots(heard: Heard, words: Words, among: Sequence[Card] | None = None, loosest: Fit = Fit.STARTS) -> list[_Lot]:
    """A number is first tried as part of a name, as in Key 2. After a count, no fit is worse than ``loosest``."""
    known = sorted(heard.campaign.cards.values(), key=lambda card: in_order(card.name)) if among is None else among
    if found := fitting(words, known, _name):
        return [_Lot(card) for card in found]
    number, rest = counted_words(tuple(word for word in words if word not in ("x", "all", "both")))
    rest = rest[1:] if rest[:1] == ("of",) else rest
    if number is None and {"all", "both"}.isdisjoint(words):
        number = 1
    for name in _singulars(rest) if number != 0 else ():
        if found := [card for card in fitting(name, known, _name) if (fit(name, card.name) or 0) <= loosest]:
            return [_Lot(card, number) for card in found]
    return []


def _singulars(words: Words) -> Iterator[Words]:
    """As they are, and then with each word as one of it: "silver knives", "coils of rope"."""
    yield words
    for index, word in enumerate(words):
        for ending, single in _PLURALS:
            if word.endswith(ending) and len(word) > SHORTEST_GUESS:
                yield (*words[:index], word.removesuffix(ending) + single, *words[index + 1 :])


def _persons(heard: Heard, words: Words) -> list[str]:
    """Each one person whom the words could mean."""
    return [party.who[0] for party in heard.names.find(words) if len(party.who) == 1]


def _held(heard: Heard, people: Iterable[str]) -> list[Card]:
    return list({card.id: card for who in people for card in heard.campaign.held(who) if card.kind.portable}.values())


def _holding(heard: Heard, card: Card, people: Iterable[str]) -> list[str]:
    return [who for who in people if card.id in heard.campaign.characters[who].cards]
