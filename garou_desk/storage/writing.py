"""From records to JSON text that a person can read."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from garou_desk.campaign.state import Campaign, Change, Record, Table
from garou_desk.storage import converter
from garou_desk.storage.atomic import Parts
from garou_desk.storage.stored_lines import CHECKSUM, StoredLines, checksum

FORMAT = "garou-desk"
VERSION = 2

_WIDTH = 100
_LINES_IN_BLOCK = 32
_ONE_LINE_EACH = (Table.SITTINGS, Table.MARKS, Table.CHRONICLE)

# JSON on one line.
flat = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def as_bytes(text: str) -> bytes:
    """Half a surrogate pair, as a bad paste leaves, becomes a question mark and does not stop the save."""
    return text.encode(errors="replace")


class Encoder:
    """Encodes one campaign again and again. Records are immutable, so only the new ones cost anything.

    It calls ``pause`` after each record or block of lines that it had to encode.
    """

    def __init__(self, pause: Callable[[], object] = lambda: None) -> None:
        self._pause = pause
        self._blocks: dict[int, tuple[Sequence[Record], bytes]] = {}
        self._changes: dict[int, tuple[object, bytes]] = {}

    def campaign(self, campaign: Campaign) -> Parts:
        """The file, in parts."""
        settings = _layout(converter.unstructure(Table.SETTINGS, campaign.settings), "  ")
        parts: list[bytes | memoryview] = [
            as_bytes(f'{{\n  "format": "{FORMAT}",\n  "version": {VERSION},\n  "settings": {settings}')
        ]
        blocks = {}
        for table in list(Table)[1:]:
            if table is Table.CHRONICLE:
                records, size = campaign.chronicle.added, _LINES_IN_BLOCK
            else:
                records, size = tuple(getattr(campaign, table).values()), 1
            texts: list[bytes | memoryview] = []
            for start in range(0, len(records), size):
                block = records[start : start + size]
                known = self._blocks.get(id(block[0]))
                if known is None or known[0] != block:
                    known = block, b"".join(self._record(table, record) for record in block)
                    self._pause()
                blocks[id(block[0])] = known
                texts.append(known[1])
            parts.append(f',\n  "{table}": ['.encode())
            # Each record's text starts with a comma, which the first must lose. Stored lines go back as they came.
            stored, kept = campaign.chronicle.stored, campaign.chronicle.kept
            if table is Table.CHRONICLE and kept and isinstance(stored, StoredLines):
                texts.insert(0, stored.first(kept))
            elif texts:
                texts[0] = texts[0][1:]
            parts += [*texts, b"\n  ]" if texts else b"]"]
        self._blocks = blocks
        # The chronicle is the last table.
        return [*parts, f',\n  "{CHECKSUM}": "{checksum(VERSION, texts)}"\n}}\n'.encode()]

    def edits(self, changes: Sequence[Change], encode: Callable[[Change], bytes]) -> list[bytes]:
        """The text of each change's edits."""
        kept = {}
        for change in changes:
            known = self._changes.get(id(change.edits))
            if known is None:
                known = change.edits, encode(change)
                self._pause()
            kept[id(change.edits)] = known
        self._changes = kept
        return [kept[id(change.edits)][1] for change in changes]

    def _record(self, table: Table, record: Record) -> bytes:
        data = converter.unstructure(table, record)
        return as_bytes(",\n    " + (flat(data) if table in _ONE_LINE_EACH else _layout(data, "    ")))


def _layout(value: Any, indent: str) -> str:
    """JSON with whatever fits on a line kept on one."""
    text = flat(value)
    if len(text) <= _WIDTH or not isinstance(value, dict | list | tuple):
        return text
    inner = indent + "  "
    if isinstance(value, dict):
        parts = [f"{inner}{flat(key)}: {_layout(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(parts) + f"\n{indent}}}"
    return "[\n" + ",\n".join(inner + _layout(item, inner) for item in value) + f"\n{indent}]"
