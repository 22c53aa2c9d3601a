"""From JSON values to records, by their type annotations.

cattrs writes our files but does not read them: it would take "5", 5.7 or true for a whole number, and
importing it and generating its hooks would hold up every start.
"""

import json
import types
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from functools import cache
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from garou_desk.rules.errors import Malformed, printable
from garou_desk.storage.jsontext import MAX_DEPTH, TOO_DEEP, Doubled

MAX_WHOLE = 1_000_000_000
# As a time this is in the year 2984, which every system can still show as a date.
MAX_NUMBER = 32_000_000_000
MAX_STRING = 1_000_000
# The key that says which class of a union an object is.
TAG = "kind"

Place = tuple[str | int, ...]
# Each key that no field takes, with the object that holds it.
Strays = list[tuple[dict[str, Any], str]]
Reader = Callable[[Any, Strays], Any]


class Misread(Malformed):
    """``place`` grows outwards as the error passes each container."""

    def __init__(self, reason: str, *place: str | int) -> None:
        super().__init__(reason)
        self.place: Place = place

    def within(self, *outer: str | int) -> "Misread":
        self.place = (*outer, *self.place)
        return self


def spell(place: Place) -> str:
    """As in ``characters[3].health.points``."""
    return "".join(f"[{step}]" if isinstance(step, int) else f".{printable(step)}" for step in place).lstrip(".")


def wrong(value: Any, wanted: str) -> Misread:
    if isinstance(value, Doubled):
        return Misread("This key is given twice.", value.key)
    if isinstance(value, dict | list):
        found = "an object" if isinstance(value, dict) else f"a list of {len(value):,}"
    else:
        found = printable(json.dumps(value[:50] if isinstance(value, str) else value, ensure_ascii=False))
    return Misread(f"It must be {wanted}, not {found}.")


def stray_places(data: Any, strays: Strays) -> Iterator[Place]:
    """Where these keys are within ``data``. Only what lies under them can be nested without end."""
    sought = {(id(holder), key) for holder, key in strays}

    def search(value: Any, place: Place) -> Iterator[Place]:
        if len(place) >= MAX_DEPTH:
            raise Misread(TOO_DEEP, *place[:4])
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if (id(value), key) in sought:
                yield (*place, key)
            if isinstance(item, dict | list):
                yield from search(item, (*place, key))

    return search(data, ())


@cache
def reader(kind: Any) -> Reader:
    """A function that makes this type from a JSON value, or raises Misread."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind in _SCALARS:
        return _SCALARS[kind]
    if origin is tuple:
        return _sequence(reader(parts[0])) if parts[-1] is ... else _fixed([reader(part) for part in parts])
    if origin is Mapping:
        return _mapping(*map(reader, parts))
    if origin is Literal:
        return _choice({part: part for part in parts})
    if origin in (types.UnionType, Union):
        if type(None) not in parts:
            return _tagged({part.__name__: part for part in parts})
        (present,) = (reader(part) for part in parts if part is not type(None))
        return lambda value, strays: None if value is None else present(value, strays)
    if issubclass(kind, Enum):
        return _choice({member.value: member for member in kind})
    return _record(kind)


def _text(value: Any, _: Strays) -> str:
    if type(value) is not str or len(value) > MAX_STRING:
        raise wrong(value, f"text of at most {MAX_STRING:,} characters" if type(value) is str else "text")
    if not value.isascii():
        try:
            value.encode()
        except UnicodeEncodeError:
            raise Misread("It holds half of a Unicode surrogate pair.") from None
    return value


def _whole(value: Any, _: Strays) -> int:
    if type(value) is not int or not -MAX_WHOLE <= value <= MAX_WHOLE:
        raise wrong(value, f"within {MAX_WHOLE:,} of zero" if type(value) is int else "a whole number")
    return value


def _number(value: Any, _: Strays) -> Any:
    # NaN fails every comparison.
    if type(value) not in (float, int) or not 0 <= value <= MAX_NUMBER:
        raise wrong(value, f"a number from 0 to {MAX_NUMBER:,}")
    return value


def _flag(value: Any, _: Strays) -> bool:
    if type(value) is not bool:
        raise wrong(value, "true or false")
    return value


_SCALARS: dict[type, Reader] = {str: _text, int: _whole, float: _number, bool: _flag}


def _choice(choices: Mapping[str, Any]) -> Reader:
    def read(value: Any, _: Strays) -> Any:
        if type(value) is not str or value not in choices:
            raise wrong(value, f"one of {', '.join(choices)}")
        return choices[value]

    return read


def _sequence(item: Reader) -> Reader:
    def read(value: Any, strays: Strays) -> tuple[Any, ...]:
        if type(value) is not list:
            raise wrong(value, "a list")
        made: list[Any] = []
        try:
            for each in value:
                made.append(item(each, strays))
        except Misread as error:
            raise error.within(len(made)) from None
        return tuple(made)

    return read


def _fixed(items: Sequence[Reader]) -> Reader:
    pairs = _sequence(lambda pair, strays: pair[0](pair[1], strays))

    def read(value: Any, strays: Strays) -> Any:
        if type(value) is not list or len(value) != len(items):
            raise wrong(value, f"a list of {len(items)}")
        return pairs(list(zip(items, value, strict=True)), strays)

    return read


def _mapping(keys: Reader, items: Reader) -> Reader:
    def read(value: Any, strays: Strays) -> dict[Any, Any]:
        if type(value) is not dict:
            raise wrong(value, "an object")
        made = {}
        try:
            for key, item in value.items():
                made[keys(key, strays)] = items(item, strays)
        except Misread as error:
            raise error.within(key) from None
        return made

    return read


def _tagged(classes: Mapping[str, type]) -> Reader:
    named = _choice(classes)

    def read(value: Any, strays: Strays) -> Any:
        if type(value) is not dict:
            raise wrong(value, "an object")
        try:
            kind = named(value.pop(TAG, None), strays)
        except Misread as error:
            raise error.within(TAG) from None
        return reader(kind)(value, strays)

    return read


def _record(kind: type) -> Reader:
    readers = {field.name: reader(field.type) for field in attrs.fields(kind)}
    texts = {name for name, each in readers.items() if each is _text}
    required = [field.name for field in attrs.fields(kind) if field.default is attrs.NOTHING]

    def read(value: Any, strays: Strays) -> Any:
        if type(value) is not dict:
            raise wrong(value, "an object")
        made = {}
        try:
            for key, item in value.items():
                # Most of a chronicle is plain text, and a call for each would slow the start.
                if key in texts and type(item) is str and item.isascii() and len(item) <= MAX_STRING:
                    made[key] = item
                elif key in readers:
                    made[key] = readers[key](item, strays)
                else:
                    strays.append((value, key))
        except Misread as error:
            raise error.within(key) from None
        try:
            return kind(**made)
        except Malformed as error:
            raise Misread(str(error)) from None
        except TypeError:
            if missing := [name for name in required if name not in made]:
                raise Misread("This key is missing.", missing[0]) from None
            raise

    return read
