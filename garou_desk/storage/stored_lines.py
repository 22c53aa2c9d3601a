"""Chronicle lines that are decoded only when they are read.

That is safe only for lines that this format's writer wrote, which a checksum at the end of the file attests.
A file that has been edited fails it, and is read in full.
"""

import json
import re
import zlib
from collections.abc import Iterable, Sequence
from typing import Any

from garou_desk.campaign.chronicle import Line
from garou_desk.storage import converter

CHECKSUM = "checksum"
BETWEEN_RECORDS = ",\n    "
_OPENING = ',\n  "chronicle": ['
_ENDING = re.compile(rf'\n  \],\n  "{CHECKSUM}": "([0-9a-f]{{8}})"\n\}}\n\Z')


class StoredLines(Sequence[Line]):
    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        self._decoded: dict[int, Line] = {}

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, index: Any) -> Any:
        if index not in self._decoded:
            self._decoded[index] = converter.structure(json.loads(self.texts[index]), Line)
        return self._decoded[index]


def checksum(version: int, lines: Iterable[bytes]) -> str:
    """Of the text between the chronicle's brackets, up to the end of its last line."""
    total = version
    for part in lines:
        total = zlib.crc32(part, total)
    return f"{total:08x}"


def split_off(text: str, version: int) -> tuple[str, StoredLines | None]:
    """A file's text without its chronicle, and that chronicle; or, if the checksum fails, the text as it is."""
    start, ending = text.find(_OPENING), _ENDING.search(text, max(0, len(text) - 40))
    if start < 0 or ending is None:
        return text, None
    lines = text[start + len(_OPENING) : ending.start()]
    if checksum(version, [lines.encode()]) != ending[1]:
        return text, None
    return text[:start] + "\n}", StoredLines(lines.lstrip().split(BETWEEN_RECORDS))
