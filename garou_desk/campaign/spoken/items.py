"""Reading what changes hands: ``give boathook to juno``, ``juno takes boathook from maren``, ``drops knife``."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from garou_desk.campaign.commands import cards
from garou_desk.campaign.names import Words, fitting
from garou_desk.campaign.records import Card
from garou_desk.campaign.spoken.heard import SHORTEST_GUESS, Heard, Lack, Reading
from garou_desk.rules.facts import Fact
from garou_desk.rules.spelling import in_order

_PADDING = ("the", "a", "an", "her", "his", "their", "over")


def read_giving(heard: Heard) -> Iterator[Reading | Lack]:
    """With no giver named, it is from whoever holds it."""
    words = heard.without(*_PADDING)
    for item, taker in _item_and_taker(words):
        givers: Sequence[str] = heard.party.who
        if not givers and not _cards(heard, item) and item[0].endswith("s"):
            # "give maren's boathook to juno"
            givers, item = _persons(heard, (item[0][:-1],)), item[1:]
            if not givers:
                continue
        yield from _handovers(heard, _cards(heard, item), givers, _persons(heard, taker))
    yield _still_to_say(heard, words)


def read_taking(heard: Heard) -> Iterator[Reading]:
    words = heard.without(*_PADDING)
    if "from" in words and (givers := _persons(heard, words[words.index("from") + 1 :])):
        yield from _handovers(heard, _cards(heard, words[: words.index("from")]), givers, heard.party.who)
    elif len("".join(words)) >= SHORTEST_GUESS:
        yield from _handovers(heard, _cards(heard, words), (), heard.party.who)


def read_losing(heard: Heard) -> Iterator[Reading | Lack]:
    held = _held(heard, heard.party.who)
    for card in fitting(heard.without(*_PADDING), held, _name):
        for who in _holding(heard, card, heard.party.who):
            fact = Fact("item_lost", who=heard.campaign.named(who), card=card.named)
            yield Reading(fact, (who,), partial(cards.hand_over, key=card.id, giver=who, taker=""))
    yield heard.lack(Fact("say_which_item" if held else "holds_no_item", who=heard.party.called), map(_name, held))


def _item_and_taker(words: Words) -> Iterator[tuple[Words, Words]]:
    """Either "boathook to juno" or "juno boathook"."""
    for index in range(1, len(words)):
        if words[index] == "to":
            yield words[:index], words[index + 1 :]
        elif "to" not in words:
            yield words[index:], words[:index]


def _handovers(heard: Heard, found: Sequence[Card], givers: Sequence[str], takers: Sequence[str]) -> Iterator[Reading]:
    named = heard.campaign.named
    for card in (card for card in found if card.kind.portable):
        holders = _holding(heard, card, givers or [each.id for each in heard.names.people])
        for taker in takers:
            for giver in (who for who in holders if who != taker):
                fact = Fact("item_passes", who=named(giver), card=card.named, taker=named(taker))
                yield Reading(fact, (giver, taker), partial(cards.hand_over, key=card.id, giver=giver, taker=taker))
            if not givers and set(holders) <= {taker}:
                fact = Fact("item_gained", who=named(taker), card=card.named)
                yield Reading(fact, (taker,), partial(cards.hand_out, key=card.id, taker=taker))


def _still_to_say(heard: Heard, words: Words) -> Lack:
    """What stands in the way, if the line is no handover."""
    givers, called = heard.party.who, heard.party.called
    at = words.index("to") if "to" in words else len(words)
    found, taker = _cards(heard, words[:at]), words[at + 1 :]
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


def _cards(heard: Heard, words: Words) -> list[Card]:
    return fitting(words, sorted(heard.campaign.cards.values(), key=lambda card: in_order(card.name)), _name)


def _persons(heard: Heard, words: Words) -> list[str]:
    """Each one person whom the words could mean."""
    return [party.who[0] for party in heard.names.find(words) if len(party.who) == 1]


def _held(heard: Heard, people: Iterable[str]) -> list[Card]:
    return list({card.id: card for who in people for card in heard.campaign.held(who) if card.kind.portable}.values())


def _holding(heard: Heard, card: Card, people: Iterable[str]) -> list[str]:
    return [who for who in people if card.id in heard.campaign.characters[who].cards]
