"""A copy of ICU's data library, which Qt brings on Linux, with only the tables that the window can come to need.

Qt asks ICU to sort, to change case and to decode text. It has its own names for dates, units and countries.
"""

import re
import struct
import subprocess
from itertools import pairwise
from pathlib import Path

_UNUSED = re.compile(
    r"(brkitr|curr|lang|rbnf|region|translit|unit|zone)/"
    r"|[a-z]{2,3}(_\w+)?(?<!res_index)\.res"  # one language's dates and numbers
    r"|unames\.icu"
)
# An encoding with one byte to a letter has a small table. Of the large ones, pasted text may come in these.
_SMALL = 20_000
_EAST_ASIAN = re.compile(r"gb18030|euc-jp|ibm-(943|970|1363|1373|1383|1386)_")
_ALIGNMENT = 16


def wanted(name: str, size: int) -> bool:
    if name.endswith(".cnv"):
        return size < _SMALL or bool(_EAST_ASIAN.match(name))
    return not _UNUSED.match(name)


def unpack(package: bytes) -> tuple[bytes, dict[str, bytes]]:
    """ICU's format is a header, a count, the offsets of each table's name and contents, and then those."""
    (header_size,) = struct.unpack_from("=H", package)
    header, body = package[:header_size], package[header_size:]
    (count,) = struct.unpack_from("=I", body)
    offsets = [*struct.iter_unpack("=II", body[4 : 4 + 8 * count]), (0, len(body))]
    tables = {body[at : body.index(0, at)].decode(): body[start:end] for (at, start), (_, end) in pairwise(offsets)}
    return header, tables


def pack(header: bytes, tables: dict[str, bytes]) -> bytes:
    body = bytearray(struct.pack("=I", len(tables)) + bytes(8 * len(tables)))
    for number, name in enumerate(tables):
        struct.pack_into("=I", body, 4 + 8 * number, len(body))
        body += name.encode() + b"\0"
    for number, table in enumerate(tables.values()):
        body += bytes(-len(body) % _ALIGNMENT)
        struct.pack_into("=I", body, 8 + 8 * number, len(body))
        body += table
    return header + body


def reduce(library: Path, copy: Path) -> None:
    data, code = copy.with_name("icu.dat"), copy.with_name("icu.o")
    subprocess.run(["objcopy", "-O", "binary", "--only-section=.rodata", library, data], check=True)
    header, tables = unpack(data.read_bytes())
    kept = {name: table for name, table in tables.items() if wanted(name.partition("/")[2], len(table))}
    data.write_bytes(pack(header, kept))
    symbol = f"icudt{library.name.split('.')[2]}_dat"
    source = f'.section .rodata\n.balign {_ALIGNMENT}\n.globl {symbol}\n{symbol}: .incbin "{data.name}"\n'
    subprocess.run(["as", "-o", code], input=source, text=True, cwd=data.parent, check=True)
    subprocess.run(["ld", "-shared", "-z", "noexecstack", "-soname", library.name, "-o", copy, code], check=True)
