"""``attrs.frozen``, with one comparison, hash and repr for all classes.

attrs would compile those three for each class, which is a tenth of the window's start.
"""

from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


def _frozen(kind: type | None = None, **options: Any) -> Any:
    if kind is None:
        return lambda kind: _frozen(kind, **options)
    shares = options.keys().isdisjoint(("eq", "order", "cache_hash"))
    made: Any = attrs.frozen(kind, repr=False, **options | ({"eq": False} if shares else {}))
    made.__repr__ = _describe
    if shares:
        compared = [field for field in attrs.fields(made) if field.eq]
        values = attrgetter("__class__", *(field.name for field in compared))
        hashed = attrgetter("__class__", *(field.name for field in compared if field.hash is not False))
        made.__eq__ = lambda one, other: values(one) == values(other) if type(other) is type(one) else NotImplemented
        made.__hash__ = lambda one: hash(hashed(one))
    return made


def _describe(value: Any) -> str:
    fields = (f"{field.name}={getattr(value, field.name)!r}" for field in attrs.fields(type(value)))
    return f"{type(value).__name__}({', '.join(fields)})"


# mypy knows attrs' classes only by this name.
if TYPE_CHECKING:
    from attrs import frozen
else:
    frozen = _frozen
