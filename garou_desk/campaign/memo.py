"""Keeps what has been worked out from records, for as long as it is asked for from the same records."""

from collections.abc import Callable, Hashable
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
            return kept[1]
        made = make()
        if kept is None and len(self._kept) >= self._size:
            self._kept.clear()
        self._kept[key] = inputs, made
        return made
