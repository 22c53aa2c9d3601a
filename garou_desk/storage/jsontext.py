"""From the bytes of a file to JSON values, within limits."""

import codecs
import hashlib
import json
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from garou_desk.rules.errors import Malformed

MAX_BYTES = 200_000_000
MAX_VALUES = 20_000_000
MAX_DEPTH = 32
# A longer text is always parsed with a hook, at which another thread can let the window run.
_SHORT = 1_000_000
TOO_DEEP = f"It is nested more than {MAX_DEPTH} levels deep."

_OTHER_FILES = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\xd0\xcf\x11\xe0": "an old Office document",
}


class Doubled(dict[str, Any]):
    """An object that gives ``key`` twice. It is refused later, when its place is known."""

    key = ""


def read_bytes(path: Path) -> bytes:
    found = path.stat()
    # Reading a pipe or a device might never end.
    if not stat.S_ISREG(found.st_mode):
        raise Malformed("It is a folder or a device, not a file.")
    check_size(found.st_size)
    return path.read_bytes()


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Malformed(f"It is larger than the limit of {MAX_BYTES // 1_000_000} MB.")


def stamp(path: Path) -> tuple[int, int, int]:
    """A cheap sign that a file may have changed."""
    found = path.stat()
    return found.st_size, found.st_mtime_ns, found.st_ino


def plain(content: bytes) -> bytes:
    """As UTF-8 with LF and no byte-order mark, however an editor saved it."""
    for magic, kind in _OTHER_FILES.items():
        if content.startswith(magic):
            raise Malformed(f"It is {kind}, not a Garou Desk campaign.")
    if (encoding := json.detect_encoding(content)).startswith("utf-8"):
        content = content.removeprefix(codecs.BOM_UTF8)
    else:
        content = as_text(content, encoding).encode()
    return content.replace(b"\r\n", b"\n") if b"\r" in content else content


def as_text(content: bytes, encoding: str = "utf-8") -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Malformed(
            f"Line {line}: byte {error.start:,} is not {encoding.upper()} text. "
            "If an editor saved this file, save it again as UTF-8."
        ) from error


def fingerprint(parts: Iterable[bytes | memoryview]) -> str:
    """Names one state of a file, given as ``plain`` bytes."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()


def parse(text: str, known: bool = False) -> Any:
    """As ``json.loads``, but it raises Malformed in plain words, and marks an object that has a key twice.

    Text that is ``known`` has been written or read here before, and so has no such object.
    """
    if not text or text.isspace():
        raise Malformed("It is empty.")
    if len(text) > MAX_VALUES and sum(map(text.count, ",[{")) > MAX_VALUES:
        raise Malformed(f"It holds more than the limit of {MAX_VALUES:,} values.")
    try:
        return json.loads(text, object_pairs_hook=None if known and len(text) < _SHORT else _object)
    except json.JSONDecodeError as error:
        place = f"Line {error.lineno}, column {error.colno}"
        if not text.lstrip().startswith("{"):
            raise Malformed(f"It is not JSON, so it is not a Garou Desk campaign ({place.lower()}).") from error
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise Malformed(f"{place}: it stops short, as a file does that was copied only in part.") from error
        raise Malformed(f"{place}: the JSON is broken ({error.msg.removesuffix(' at')}).") from error
    except RecursionError as error:
        raise Malformed(TOO_DEEP) from error
    except ValueError as error:
        raise Malformed("It holds a number with thousands of digits.") from error


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    made = dict(pairs)
    if len(made) == len(pairs):
        return made
    doubled = Doubled(made)
    for key, _ in pairs:
        if key not in made:
            doubled.key = key
            break
        del made[key]
    return doubled
