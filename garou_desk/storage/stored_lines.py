"""Chronicle lines that are decoded only when they are read.

That is safe only for lines that this format's writer wrote, which a checksum at the end of the file attests.
A file that has been edited fails it, and is read in full.
"""

import json
import re
import zlib
from typing import Any, Self

from garou_desk.campaign.chronicle import Line, Stored
from garou_desk.storage import converter
from garou_desk.storage.atomic import Parts

CHECKSUM = "checksum"
_OPENING = b',\n  "chronicle": ['
_ENDING = re.compile(rb'\n  \],\n  "checksum": "([0-9a-f]{8})"\n\}\n\Z')


class StoredLines(Stored):
    """Between these places the file has the lines: each after a line break, with commas between."""

    def __init__(self, content: bytes, start: int, end: int) -> None:
        self._text, self._start = content, start
        self._ends: list[int] = []
        place = start - 1
        while (place := content.find(b"\n", place + 1, end)) >= 0:
            self._ends.append(place - 1)
        self._ends.append(end)
        self._decoded: dict[int, Line] = {}

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, index: Any) -> Any:
        if index not in self._decoded:
            text = self._text[self._ends[index] + 1 : self._ends[index + 1]]
            self._decoded[index] = converter.structure(json.loads(text), Line)
        return self._decoded[index]

    def shared_start(self, other: Self) -> int:
        low, high = 0, min(len(self), len(other))
        while low < high:
            middle = (low + high + 1) // 2
            ours, theirs = (each._text[each._ends[low] + 1 : each._ends[middle]] for each in (self, other))
            low, high = (middle, high) if ours == theirs else (low, middle - 1)
        return low

    def first(self, count: int) -> memoryview:
        """The text of this many lines."""
        return memoryview(self._text)[self._start : self._ends[count]]


def checksum(version: int, lines: Parts) -> str:
    """Of the text between the chronicle's brackets, up to the end of its last line."""
    total = version
    for part in lines:
        total = zlib.crc32(part, total)
    return f"{total:08x}"


def split_off(content: bytes, version: int) -> tuple[bytes, StoredLines | None]:
    """A file without its chronicle, and that chronicle; or, if the checksum fails, the file as it is."""
    start, ending = content.find(_OPENING), _ENDING.search(content, max(0, len(content) - 40))
    if start < 0 or ending is None:
        return content, None
    first = start + len(_OPENING)
    if checksum(version, [memoryview(content)[first : ending.start()]]) != ending[1].decode():
        return content, None
    return content[:start] + b"\n}", StoredLines(content, first, ending.start())
