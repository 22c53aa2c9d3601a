"""Keeps what has been worked out from records, for as long as it is asked for from the same records."""

from collections.abc import Callable, Hashable, Sequence
from operator import is_
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """The latest result under each of at most ``size`` keys."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: dict[Hashable, tuple[object, T]] = {}

    def get(self, key: Hashable, inputs: object, make: Callable[[], T]) -> T:
        """``inputs`` is all that ``make`` reads. Give records, and never a table: a Draft changes those in place."""
        kept = self._kept.get(key)
        if kept and kept[0] == inputs:
            # After an undo they are equal copies, and the very same records compare far sooner.
            self._kept[key] = inputs, kept[1]
            return kept[1]
        made = make()
        if kept is None and len(self._kept) >= self._size:
            self._kept.clear()
        self._kept[key] = inputs, made
        return made


class Identical:
    """Inputs that are the same only if they are the very same records. Thousands of copies are slow to compare."""

    def __init__(self, records: Sequence[object]) -> None:
        self._records = records

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Identical) or len(other._records) != len(self._records):
            return False
        return all(map(is_, self._records, other._records))
