"""``attrs.frozen``, at less cost to the window's start, of which making these classes was a fifth.

A class gets its ``__init__`` from attrs when it is first used, and all share one comparison, hash and repr.
Any option but ``kw_only`` makes the class at once. Give ``slots=True`` to those that a campaign has by the thousand.
"""

from collections.abc import Callable
from functools import cache, partial
from operator import attrgetter
from threading import RLock
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]

_finishing = RLock()


class _Unfinished:
    """Stands in for something that attrs will put on the class."""

    def __init__(self, kind: type, name: str, finish: Callable[[], object]) -> None:
        self._kind, self._name, self._finish = kind, name, finish

    def __get__(self, instance: object, owner: type) -> Any:
        with _finishing:
            if vars(self._kind)[self._name] is self:
                self._finish()
        made = vars(self._kind)[self._name]
        return made.__get__(instance, owner) if callable(made) else made


def _frozen(kind: Any = None, **options: Any) -> Any:
    if kind is None:
        return partial(_frozen, **options)
    kind.__repr__ = _describe
    if options.keys().isdisjoint(("eq", "order", "cache_hash")):
        kind.__eq__, kind.__hash__, options["eq"] = _equal, _hash, False
    if options.keys() - {"kw_only", "eq"}:
        return attrs.frozen(kind, **options)
    finish = partial(attrs.frozen, kind, init=True, slots=False, **options)
    for name in ("__init__", "__attrs_attrs__"):
        setattr(kind, name, _Unfinished(kind, name, finish))
    return kind


@cache
def _compared(kind: type) -> Callable[[object], object]:
    return attrgetter("__class__", *(field.name for field in attrs.fields(kind) if field.eq))


@cache
def _hashed(kind: type) -> Callable[[object], object]:
    return attrgetter("__class__", *(field.name for field in attrs.fields(kind) if field.eq and field.hash is None))


def _equal(one: Any, other: Any) -> Any:
    if one is other:
        return True
    if other.__class__ is not one.__class__:
        return NotImplemented
    values = _compared(one.__class__)
    return values(one) == values(other)


def _hash(value: Any) -> int:
    return hash(_hashed(value.__class__)(value))


def _describe(value: Any) -> str:
    fields = (f"{field.name}={getattr(value, field.name)!r}" for field in attrs.fields(type(value)))
    return f"{type(value).__name__}({', '.join(fields)})"


# mypy knows attrs' classes only by this name.
if TYPE_CHECKING:
    from attrs import frozen
else:
    frozen = _frozen
