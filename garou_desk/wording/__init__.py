"""The one place that puts facts into words, for the Storyteller or for the players.

A phrase in resources/wording names a fact's values in braces, each with an optional mark:

    {amount:signed}  +2 or −2         {amount:size}   2, whatever its sign   {count:#wound}  1 wound, 2 wounds
    {yes:an|no}      either, by truth {note: (%)}     only if there is one   {cards:and}     a list joined by that word
    {name:capital}   Capitalised      {field:spaced}  without underscores    {terms:sum}     Rage 4 + Knife 1 − 2 wounds
    {fact:rule}      its rule's id    {facts:clauses} joined by semicolons   {keys:words}    joined by spaces

Campaign files store the phrases' keys and the names in braces, so renaming either needs a migration.
"""

import json
from collections.abc import Container, Iterable, Mapping
from functools import cache
from string import Formatter

from attrs import field

from garou_desk.data import data_path
from garou_desk.rules.effects.table import EFFECT_TYPES, UNREAD, Amount, EffectType, Word
from garou_desk.rules.facts import Fact, Named, Value
from garou_desk.rules.frozen import frozen


@frozen
class Reader:
    """Who the words are for. Reasons may give points away (H2), and ``hidden`` is the ids that she may not see.

    ``names`` is what she calls some of the others, by id.
    """

    sees_reasons: bool = True
    hidden: Container[str] = ()
    names: Mapping[str, str] = field(factory=dict)

    def name(self, who: Named) -> str:
        return phrases()["someone"] if who.id in self.hidden else self.names.get(who.id, who.name)


STORYTELLER = Reader()


@cache
def phrases() -> dict[str, str]:
    """By ``Fact.what``. Each file has them under headings, which are for the reader alone."""
    topics = (json.loads(path.read_bytes()) for path in data_path("resources", "wording").glob("*.json"))
    return {what: phrase for topic in topics for section in topic.values() for what, phrase in section.items()}


def add_phrases(more: Mapping[str, str]) -> None:
    """Give words to the facts of a kind of fight from outside the package."""
    phrases().update(more)


def tell(fact: Fact, reader: Reader = STORYTELLER) -> str:
    """The fact in words. It never fails, whatever values a file gave it."""
    if fact.what == "effect":
        return _effect(fact)
    if (phrase := phrases().get(fact.what)) is None:
        return f"{fact.what}: {_plain(tuple(fact.values.values()), reader)}"
    words = []
    for literal, name, mark in _parts(phrase):
        words.append(literal)
        if name:
            words.append(_marked(fact.values.get(name, ""), mark, reader))
    return "".join(words)


def explain(reasons: Iterable[Fact], reader: Reader = STORYTELLER) -> str:
    """The reasons in one line, or nothing for a reader who may not see them."""
    return _plain(tuple(reasons), reader) if reader.sees_reasons else ""


def signed(amount: int) -> str:
    return f"+{amount}" if amount >= 0 else f"−{-amount}"


def counted(number: float, noun: str) -> str:
    """As in "1 wound" and "2 wounds"."""
    return f"{number:g} {noun}" if number == 1 else f"{number:g} {noun}s"


def effect_words(type: EffectType, amount: str, word: str) -> str:
    """What an effect does, without when or to whom: "Toughness +2", "Lore tests +1", "Takes form: Crinos"."""
    if type.word is Word.TEST:
        return f"{word} {type.name} {amount}"
    if type.word is not Word.NONE:
        return f"{type.name}: {word}"
    if type.amount is Amount.POSITIVE:
        return f"{type.name}: {amount.removeprefix('+')}"
    return type.name if type.amount is Amount.NONE else f"{type.name} {amount}"


def _effect(fact: Fact) -> str:
    key, amount, word = (fact.values.get(name, "") for name in ("effect", "amount", "word"))
    return effect_words(
        EFFECT_TYPES.get(str(key), UNREAD), signed(amount) if isinstance(amount, int) else "", str(word)
    )


@cache
def _parts(phrase: str) -> list[tuple[str, str | None, str]]:
    return [(literal, name, mark or "") for literal, name, mark, _ in Formatter().parse(phrase)]


def _plain(value: Value, reader: Reader, between: str = ", ") -> str:
    match value:
        case Named():
            return reader.name(value)
        case Fact():
            return tell(value, reader)
        case tuple():
            return between.join(filter(None, (_plain(each, reader) for each in value)))
    return str(value)


def _marked(value: Value, mark: str, reader: Reader) -> str:
    if "|" in mark:
        yes, no = mark.split("|")
        return yes if value else no
    match mark, value:
        case "signed", int(amount):
            return signed(amount)
        case "size", int(amount):
            return str(abs(amount))
        case _, int(amount) if mark.startswith("#"):
            return counted(abs(amount), mark[1:])
        case "and" | "against", _:
            return _plain(value, reader, f" {mark} ")
        case "clauses" | "words", _:
            return _plain(value, reader, "; " if mark == "clauses" else " ")
        case "sum", (first, *others):
            return _plain(first, reader) + "".join(f" {_sign(term)} {_plain(term, reader)}" for term in others)
        case "rule", Fact(rule=rule):
            return rule
    text = _plain(value, reader)
    if "%" in mark:
        return mark.replace("%", text) if text else ""
    if mark == "capital":
        return text.capitalize()
    return text.replace("_", " ") if mark == "spaced" else text


def _sign(term: Value) -> str:
    amount = term.values.get("amount") if isinstance(term, Fact) else None
    return "−" if isinstance(amount, int) and amount < 0 else "+"
