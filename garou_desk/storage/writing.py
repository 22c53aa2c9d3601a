"""From records to JSON text that a person can read."""

import json
import time
from collections.abc import Callable, Sequence
from typing import Any

from garou_desk.campaign.state import Campaign, Change, Record, Table
from garou_desk.storage import converter

FORMAT = "garou-desk"
VERSION = 1

_WIDTH = 100
_LINES_IN_BLOCK = 128
_BREATH_SECONDS = 0.0003
_REPAINT_SECONDS = 0.04

flat = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def as_bytes(text: str) -> bytes:
    """Half a surrogate pair, as a bad paste leaves, becomes a question mark and does not stop the save."""
    return text.encode(errors="replace")


class Encoder:
    """Encodes one campaign again and again. Records are immutable, so only the new ones cost anything.

    While ``gentle`` it pauses often, which hands the interpreter to the window's thread.
    """

    def __init__(self) -> None:
        self.gentle = False
        self._breathed = self._quiet_until = 0.0
        self._blocks: dict[int, tuple[Sequence[Record], bytes]] = {}
        self._changes: dict[int, tuple[object, bytes]] = {}

    def campaign(self, campaign: Campaign) -> list[bytes]:
        """The file, in parts."""
        settings = _layout(converter.unstructure(Table.SETTINGS, campaign.settings), "  ")
        parts = [as_bytes(f'{{\n  "format": "{FORMAT}",\n  "version": {VERSION},\n  "settings": {settings}')]
        blocks = {}
        for table in list(Table)[1:]:
            lines = table is Table.CHRONICLE
            records = campaign.chronicle if lines else tuple(getattr(campaign, table).values())
            size, texts = _LINES_IN_BLOCK if lines else 1, []
            for start in range(0, len(records), size):
                block = records[start : start + size]
                known = self._blocks.get(id(block[0]))
                if known is None or known[0] != block:
                    known = block, b"".join(self._record(table, record) for record in block)
                blocks[id(block[0])] = known
                texts.append(known[1])
                self.breathe()
            parts.append(f',\n  "{table}": ['.encode())
            # Each record's text starts with a comma, which the first must lose.
            parts += [texts[0][1:], *texts[1:], b"\n  ]"] if texts else [b"]"]
        self._blocks = blocks
        return [*parts, b"\n}\n"]

    def edits(self, changes: Sequence[Change], encode: Callable[[Change], bytes]) -> list[bytes]:
        """The text of each change's edits."""
        kept = {}
        for change in changes:
            kept[id(change.edits)] = self._changes.get(id(change.edits)) or (change.edits, encode(change))
            self.breathe()
        self._changes = kept
        return [kept[id(change.edits)][1] for change in changes]

    def give_way(self) -> None:
        """The window is about to repaint: keep out of its way altogether for a moment."""
        self._quiet_until = time.perf_counter() + _REPAINT_SECONDS

    def breathe(self) -> None:
        if self.gentle and time.perf_counter() - self._breathed > _BREATH_SECONDS:
            time.sleep(max(_BREATH_SECONDS, self._quiet_until - time.perf_counter()))
            self._breathed = time.perf_counter()

    def _record(self, table: Table, record: Record) -> bytes:
        self.breathe()
        data = converter.unstructure(table, record)
        return as_bytes(",\n    " + (flat(data) if table is Table.CHRONICLE else _layout(data, "    ")))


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
