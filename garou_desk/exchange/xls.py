"""Finds the cells of an xls file that hold an error, which calamine reads as blanks.

The file is a small file system (MS-CFB). Its Workbook stream is a run of records (MS-XLS).
"""

import struct
from collections.abc import Iterator, Sequence

_FORMULA, _END, _SHEET, _BOOL_OR_ERROR = 0x0006, 0x000A, 0x0085, 0x0205
_STREAM_NAMES = ("workbook", "book")
_ENTRY = 128
_MINI_SECTOR = 64


def failed_cells(content: bytes) -> list[list[tuple[int, int]]]:
    """Rows and columns, for each sheet in the workbook's order."""
    stream = _workbook_stream(content)
    starts = [_numbers(data[:4])[0] for kind, data in _records(stream, 0) if kind == _SHEET]
    found = {
        start: [struct.unpack_from("<HH", data) for kind, data in _records(stream, start) if _is_error(kind, data)]
        for start in set(starts)
    }
    return [found[start] for start in starts]


def _is_error(kind: int, data: bytes) -> bool:
    if kind == _FORMULA:
        # A result that is no number ends in FFFF, and starts with its type.
        return data[12:14] == b"\xff\xff" and data[6] == 2
    return kind == _BOOL_OR_ERROR and data[7:8] == b"\1"


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        if kind == _END:
            return
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _workbook_stream(content: bytes) -> bytes:
    size = 1 << min(12, content[30])
    directory_start, _, cutoff, mini_start, _, index_start = _numbers(content[48:72])
    sectors = content[size:]
    table = _allocation_table(sectors, size, _numbers(content[76:512]), index_start)
    directory = _chain(sectors, size, table, directory_start)
    entries = [directory[at : at + _ENTRY] for at in range(0, len(directory), _ENTRY)]
    names = [entry[:64].decode("utf-16-le", "replace").partition("\0")[0].casefold() for entry in entries]
    start, length = _numbers(entries[next(names.index(name) for name in _STREAM_NAMES if name in names)][116:124])
    if length < cutoff:
        # A short stream is packed inside the first entry's.
        packed = _chain(sectors, size, table, _numbers(entries[0][116:120])[0])
        return _chain(packed, _MINI_SECTOR, _numbers(_chain(sectors, size, table, mini_start)), start)[:length]
    return _chain(sectors, size, table, start)[:length]


def _allocation_table(sectors: bytes, size: int, first_parts: Sequence[int], more: int) -> Sequence[int]:
    """The sector that follows each. The header lists the table's first parts, and a chain of sectors the rest."""
    parts, count = list(first_parts), len(sectors) // size + 1
    while more < count and len(parts) < count:
        *listed, more = _numbers(sectors[more * size : (more + 1) * size])
        parts += listed
    return _numbers(b"".join(sectors[part * size : (part + 1) * size] for part in parts[:count]))


def _chain(sectors: bytes, size: int, table: Sequence[int], at: int) -> bytes:
    found: dict[int, bytes] = {}
    # The end of a chain is a number beyond any table.
    while at < len(table) and at not in found:
        found[at] = sectors[at * size : (at + 1) * size]
        at = table[at]
    return b"".join(found.values())


def _numbers(data: bytes) -> Sequence[int]:
    return struct.unpack_from(f"<{len(data) // 4}I", data)
