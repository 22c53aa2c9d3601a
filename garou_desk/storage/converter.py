"""Between records and JSON values, through cattrs.

Left to itself cattrs would take "5", 5.7 or true for a whole number, so the hooks here insist on exact types.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs
from cattrs import AttributeValidationNote, BaseConverter, BaseValidationError, Converter, IterableValidationNote
from cattrs.cols import list_structure_factory
from cattrs.gen import make_dict_structure_fn

from garou_desk.campaign.fights import Fight
from garou_desk.campaign.play.kinds import KINDS
from garou_desk.campaign.state import RECORD_TYPES, Record, Table
from garou_desk.rules.cards.grid import Rows
from garou_desk.rules.errors import Malformed, printable
from garou_desk.rules.facts import Fact, Named, Value
from garou_desk.storage.errors import Misread
from garou_desk.storage.jsontext import MAX_DEPTH, TOO_DEEP, Doubled

MAX_WHOLE = 1_000_000_000
# As a time this is in the year 2984, which every system can still show as a date.
MAX_NUMBER = 32_000_000_000
MAX_STRING = 1_000_000
# Generating a quick reader for a class takes as long as reading this many of its records without one.
_FEW = 50
# The key that names the class of a fight, or of a record in a union.
TAG = "kind"

# Takes a JSON value and the type to make of it.
Hook = Callable[[Any, Any], Any]
_unknown_keys: ContextVar[set[tuple[int, str]]] = ContextVar("unknown_keys")


def fight_classes() -> Mapping[str, type]:
    """Every kind of fight, by its tag. It is asked anew for each fight that is read."""
    return {kind.record.__name__: kind.record for kind in KINDS.values()}


def structure(data: Any, kind: Any) -> Any:
    """Make this type from a JSON value, or raise Misread. Only a value that fails is read again to find the place."""
    try:
        return _reader(detailed=False).structure(data, kind)
    except (Malformed, KeyError):
        try:
            return _reader(detailed=True).structure(data, kind)
        except (BaseValidationError, Malformed) as error:
            raise _first_fault(error) from None


def unstructure(table: Table, record: Record | None) -> Any:
    """Settings are written in full, so that new starter values in a later release never alter a campaign."""
    if record is None:
        return None
    return _writer(in_full=table is Table.SETTINGS).unstructure(record, RECORD_TYPES[table])


def warm_ups() -> list[Callable[[], object]]:
    """Each generates a hook that the first change would otherwise wait for."""

    def generate(kind: type) -> None:
        _writer(in_full=kind is RECORD_TYPES[Table.SETTINGS]).get_unstructure_hook(kind)

    return [partial(generate, kind) for kind in (*RECORD_TYPES.values(), *fight_classes().values())]


@contextmanager
def noting_unknown_keys() -> Iterator[set[tuple[int, str]]]:
    """Collect each key that ``structure`` leaves out, after the ``id`` of the object that holds it."""
    token = _unknown_keys.set(set())
    try:
        yield _unknown_keys.get()
    finally:
        _unknown_keys.reset(token)


def wrong(value: Any, wanted: str) -> Misread:
    """The error for a JSON value that is not what is wanted."""
    if isinstance(value, Doubled):
        return Misread("This key is given twice.", value.key)
    if isinstance(value, dict | list):
        found = "an object" if isinstance(value, dict) else f"a list of {len(value):,}"
    else:
        found = printable(json.dumps(value[:50] if isinstance(value, str) else value, ensure_ascii=False))
    return Misread(f"It must be {wanted}, not {found}.")


def _first_fault(error: Exception) -> Misread:
    """cattrs nests a group of errors for each container, and notes on each error its key or index."""
    if isinstance(error, BaseValidationError):
        fault = _first_fault(error.exceptions[0])
    elif isinstance(error, KeyError) and hasattr(error, "__notes__"):
        fault = Misread("This key is missing.")
    elif isinstance(error, Malformed):
        fault = Misread(str(error), *getattr(error, "place", ()))
    else:
        raise error
    for note in getattr(error, "__notes__", ()):
        if isinstance(note, AttributeValidationNote):
            fault.within(note.name)
        elif isinstance(note, IterableValidationNote):
            fault.within(note.index)
    return fault


def _generic(*origins: object) -> Callable[[Any], bool]:
    """A test for types such as ``tuple[int, ...]``, by what stands before the brackets."""
    return lambda kind: get_origin(kind) in origins


_is_union = _generic(UnionType, Union)


def _members(union: Any) -> dict[str, Any]:
    return {part.__name__: part for part in get_args(union) if part is not NoneType}


@cache
def _writer(in_full: bool) -> Converter:
    converter = Converter(omit_if_default=not in_full)

    def tagged(record: Any) -> Any:
        if record is None:
            return None
        return converter.unstructure(record) | {TAG: type(record).__name__}

    converter.register_unstructure_hook_func(
        lambda kind: kind is Fight or (_is_union(kind) and len(_members(kind)) > 1), tagged
    )
    converter.register_unstructure_hook(Fact, unstructure_value)
    return converter


@cache
def _reader(detailed: bool) -> BaseConverter:
    """cattrs' own hooks for containers and records, each behind a check of the JSON type."""
    converter = BaseConverter(detailed_validation=detailed)
    any_tuple, any_mapping = converter.get_structure_hook(tuple), converter.get_structure_hook(dict)

    def sequence(kind: Any) -> Hook:
        parts = get_args(kind)
        length = None if parts[-1] is ... else len(parts)
        items = any_tuple if length else list_structure_factory(kind, converter)

        def hook(value: Any, _: Any) -> Any:
            if type(value) is not list or (length and len(value) != length):
                raise wrong(value, f"a list of {length}" if length else "a list")
            return tuple(items(value, kind))

        return hook

    def mapping(value: Any, kind: Any) -> Any:
        if type(value) is not dict:
            raise wrong(value, "an object")
        return any_mapping(value, kind)

    met = Counter[type]()

    @cache
    def generated(kind: type) -> Hook:
        return make_dict_structure_fn(kind, converter, _cattrs_use_linecache=False)

    def record(value: Any, kind: type, tag: str | None = None) -> Any:
        if type(value) is not dict:
            raise wrong(value, "an object")
        if not (names := _names(kind)).issuperset(value):
            _unknown_keys.get(set()).update((id(value), key) for key in value.keys() - names - {tag})
        met[kind] += 1
        if detailed or met[kind] > _FEW:
            return generated(kind)(value, kind)
        try:
            return converter.structure_attrs_fromdict(value, kind)
        except TypeError as error:
            # A key is missing, and this is how a generated reader says so.
            raise KeyError from error

    def tagged(value: Any, classes: Mapping[str, type]) -> Any:
        if type(value) is not dict:
            raise wrong(value, "an object")
        if type(name := value.get(TAG)) is not str or name not in classes:
            raise wrong(name, f"one of {', '.join(classes)}").within(TAG)
        return record(value, classes[name], TAG)

    def union(kind: Any) -> Hook:
        classes, optional = _members(kind), NoneType in get_args(kind)
        if len(classes) > 1:
            return lambda value, _: None if optional and value is None else tagged(value, classes)
        (only,) = classes.values()
        hook = converter.get_structure_hook(only)
        return lambda value, _: None if value is None else hook(value, only)

    # A later hook takes precedence.
    converter.register_structure_hook_func(attrs.has, record)
    converter.register_structure_hook_factory(_generic(tuple), sequence)
    converter.register_structure_hook_func(_generic(Mapping), mapping)
    converter.register_structure_hook_func(_generic(Literal), _choice)
    converter.register_structure_hook_factory(_is_union, union)
    converter.register_structure_hook_func(lambda kind: kind is Fight, lambda value, _: tagged(value, fight_classes()))
    for scalar, hook in {str: _text, int: _whole, float: _number, bool: _flag, StrEnum: _choice}.items():
        converter.register_structure_hook(scalar, hook)
    converter.register_structure_hook(Fact, _fact)
    if not detailed:
        converter.register_structure_hook_func(lambda kind: kind == Rows, _rows)
    return converter


@cache
def _names(kind: type) -> frozenset[str]:
    return frozenset(attrs.fields_dict(kind))


def _rows(value: Any, _: Any) -> Any:
    """A card checks its own scores, and they are most of a campaign's values."""
    if type(value) is not list or set(map(type, value)) != {list}:
        raise wrong(value, "a list of lists")
    return value


def _text(value: Any, _: Any) -> str:
    if type(value) is not str or len(value) > MAX_STRING:
        raise wrong(value, f"text of at most {MAX_STRING:,} characters" if type(value) is str else "text")
    if not value.isascii():
        try:
            value.encode()
        except UnicodeEncodeError:
            raise Misread("It holds half of a Unicode surrogate pair.") from None
    return value


def _whole(value: Any, _: Any) -> int:
    if type(value) is not int or not -MAX_WHOLE <= value <= MAX_WHOLE:
        raise wrong(value, f"within {MAX_WHOLE:,} of zero" if type(value) is int else "a whole number")
    return value


def _number(value: Any, _: Any) -> Any:
    # NaN fails every comparison.
    if type(value) not in (float, int) or not 0 <= value <= MAX_NUMBER:
        raise wrong(value, f"a number from 0 to {MAX_NUMBER:,}")
    return value


def _flag(value: Any, _: Any) -> bool:
    if type(value) is not bool:
        raise wrong(value, "true or false")
    return value


@cache
def _choices(kind: Any) -> dict[str, Any]:
    """The words that a Literal or a StrEnum allows."""
    return {str(choice): choice for choice in get_args(kind) or kind}


def _choice(value: Any, kind: Any) -> Any:
    choices = _choices(kind)
    if type(value) is not str or value not in choices:
        raise wrong(value, f"one of {', '.join(choices)}")
    return choices[value]


def _fact(data: Any, _: Any = None, depth: int = 0) -> Fact:
    """One flat object: ``what``, ``rule`` if there is one, and the values by name."""
    if type(data) is not dict:
        raise wrong(data, "an object")
    values = dict(data)
    for key, value in data.items():
        # Nearly all of a chronicle's values are short words or small numbers, and a call for each would slow the start.
        if (type(value) is str and len(value) < 99 and value.isascii()) or (type(value) is int and abs(value) < 999):
            continue
        try:
            values[_text(key, str)] = _read_value(value, depth + 1)
        except Misread as error:
            raise error.within(key) from None
    what, rule = values.pop("what", None), values.pop("rule", "")
    if type(what) is not str or type(rule) is not str:
        raise Misread('A fact needs a "what". That and its "rule" must be text.')
    return Fact(what, rule, **values)


def _read_value(value: Any, depth: int) -> Value:
    if depth > MAX_DEPTH:
        raise Misread(TOO_DEEP)
    if type(value) is list:
        return tuple(_read_value(each, depth + 1) for each in value)
    if type(value) is dict and value.keys() == {"id", "name"}:
        return Named(_text(value["id"], str), _text(value["name"], str))
    if isinstance(value, dict):
        return _fact(value, depth=depth)
    if type(value) is bool:
        return value
    return _text(value, str) if type(value) is str else _whole(value, int)


def unstructure_value(value: Value) -> Any:
    """A fact, or one of its values, as JSON."""
    match value:
        case Fact():
            head = {"what": value.what, "rule": value.rule} if value.rule else {"what": value.what}
            return head | {name: unstructure_value(each) for name, each in value.values.items()}
        case Named():
            return {"id": value.id, "name": value.name}
        case tuple():
            return [unstructure_value(each) for each in value]
    return value
