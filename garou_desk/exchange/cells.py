"""One cell's text, number or keyword. Each reader raises Malformed with the cause."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

from garou_desk.rules.errors import Malformed
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_NAME, MAX_SCORE, MAX_TEXT

E = TypeVar("E", bound=StrEnum)


@frozen
class ErrorCell:
    """A workbook cell with no value to read."""

    cause: str

    def __str__(self) -> str:
        return "#ERROR"


Cell = str | int | float | dt.date | dt.time | dt.timedelta | ErrorCell

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(MONTHS)})[a-z]{{0,6}}"
_NOISE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufeff\ufffe\uffff]")
_BREAKS = re.compile(r"\r\n?|[\v\f\u2028\u2029]")
_ERROR = re.compile(r"#(?:REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|N/A|SPILL!|CALC!|ERROR!)|Err:\d{3}")
# Three digits after the mark could be thousands.
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?:[.,](?![0-9]{3}$)[0-9]{0,20})?(?:[eE][+-]?[0-9]{1,2})?")
# What a spreadsheet would run, or turn into a number, a date or a truth value.
_ALTERED = re.compile(
    rf"[=+\-@＝＋－＠].*|(?!(?:0|[1-9][0-9]{{0,8}})$)[($.]?[0-9][0-9 .,:/%e+)-]*|true|false"
    rf"|{_MONTH}[ -][0-9]+|[0-9]+[ -]{_MONTH}",
    re.IGNORECASE | re.DOTALL,
)
_MAX_TOTAL = 999_999
_SHORT_POOLS = {"wp": "willpower", "will": "willpower", "gn": "gnosis", "gno": "gnosis", "rg": "rage"}
_SHORT_POOL = re.compile(
    rf"(?<![a-z])(will ?power|rage|gnosis|{'|'.join(_SHORT_POOLS)})(?![a-z])\.?(?: (?:points?|pts?|traits?)\b)?"
)
_IN_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}([ '’.,])[0-9]{3}(?:\1[0-9]{3})*")
_YES, _NO = ("yes", "y", "true", "1", "x", "✓", "✔"), ("no", "n", "false", "0", "-")


def clean(text: str) -> str:
    """Without stray spaces or control codes, and with one spelling of each accent and line end."""
    text = _BREAKS.sub("\n", _NOISE.sub("", text)).replace("\xa0", " ").replace("\u202f", " ")
    return unicodedata.normalize("NFC", text).strip()


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def name_key(name: str) -> str:
    """Names match whatever their letter case, spacing or style of quotation mark."""
    return one_line(name).casefold().translate({0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'})


def keyword(cell: Cell) -> str:
    """A heading or keyword, reduced to its letters and digits."""
    return _letters(cell) if isinstance(cell, str) and len(cell) < 80 else ""


@lru_cache(maxsize=4096)
def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", clean(text)).casefold()))


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip(" \t\r\n\0\xa0\u200b\u3000\ufeff")


def shown(cell: Cell) -> str:
    """As a spreadsheet would show it."""
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"{cell:.15g}" if isinstance(cell, float) else clean(str(cell))


def quoted(cell: Cell) -> str:
    """In quotation marks and cut short, for a message."""
    text = one_line(shown(cell))
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def escape(text: str, typed: bool = False) -> str:
    """Put an apostrophe before text that a spreadsheet would alter. Reading takes it off again.

    A ``typed`` cell, in a workbook, is text already, and is escaped only against our own reader and writer.
    """
    bare = text.lstrip("'")
    # XlsxWriter takes <r>…</r> for its own markup.
    special = _ERROR.fullmatch(bare) or (bare.startswith("<r>") and bare.endswith("</r>"))
    return f"'{text}" if special or ((bare != text or not typed) and _ALTERED.fullmatch(bare)) else text


def long_text(cell: Cell, longest: int = MAX_TEXT) -> str:
    """Text of any number of lines, without the apostrophe that an export put before it."""
    _check_value(cell)
    text = shown(cell)
    if text.startswith("'") and escape(text[1:]) == text:
        text = text[1:]
    if len(text) > longest:
        raise Malformed(f"{quoted(cell)} has {len(text):,} characters, and the most is {longest:,}.")
    return text


def line(cell: Cell) -> str:
    """Text on one line, no longer than a name."""
    text = " ".join(long_text(cell).split())
    if len(text) > MAX_NAME:
        raise Malformed(f"{quoted(cell)} has {len(text):,} characters, and the most is {MAX_NAME}.")
    return text


def whole_number(cell: Cell, low: int, high: int) -> int:
    if isinstance(cell, str) and len(cell) < 4 and cell.isascii() and cell.isdigit():
        number: int | None = int(cell)
    else:
        number = _number(cell)
    if number is None or not low <= number <= high:
        raise Malformed(f"{quoted(cell)} is not a whole number from {low} to {high}.")
    return number


def total(cell: Cell) -> int:
    """Of a track in the ledger."""
    return whole_number(plain_figure(cell) if isinstance(cell, str) else cell, -_MAX_TOTAL, _MAX_TOTAL)


def plain_figure(cell: Cell) -> str:
    """A number without what accountants add: ``(3)`` and ``3-`` are -3, and ``1 200`` is 1200."""
    _check_value(cell)
    text = re.sub(r"^\(([0-9][0-9 .,]*)\)$|^([0-9][0-9 .,]*)-$", r"-\1\2", _plain(cell))
    grouped = _IN_THOUSANDS.fullmatch(text)
    if not grouped:
        return text
    figure = text.replace(grouped[1], "")
    if grouped[1] in ".," and text.count(grouped[1]) == 1:
        raise Malformed(f"{quoted(cell)} could be {figure}, or have three decimals. Write it without the mark.")
    return figure


def with_pools_spelled_out(text: str) -> str:
    """In lower-case text, ``wp`` and ``gn`` become ``willpower`` and ``gnosis``."""
    return _SHORT_POOL.sub(lambda found: _SHORT_POOLS.get(found[1], found[1].replace(" ", "")), text)


def steps(cell: Cell) -> float:
    """How far a form moves, which may be 2.5."""
    _check_value(cell)
    if not re.fullmatch(r"[0-9]{1,2}(?:[.,][0-9]{1,20})?", text := _plain(cell)):
        raise Malformed(f"{quoted(cell)} is not a number of steps, such as 3 or 2.5.")
    return float(text.replace(",", "."))


def score(cell: Cell, retreat: bool) -> int:
    """An escape score is printed in brackets (C3), which Excel reads as a minus."""
    try:
        return whole_number(cell, 0, MAX_SCORE)
    except Malformed:
        bracketed = re.fullmatch(r"\((.+)\)|-(.+)", _plain(cell))
        if not bracketed:
            raise
    if not retreat:
        raise Malformed(f"{quoted(cell)} is not a score. Brackets or a minus belong only to the owner's RT.")
    return whole_number(bracketed[1] or bracketed[2], 0, MAX_SCORE)


def no_score(cell: Cell) -> None:
    """Checks the cell for RT against RT, which must hold no score."""
    if shown(cell) != "0" and keyword(shown(cell)) not in ("", "na", "x"):
        raise Malformed(f"RT against RT has no score (C3). Put N/A in place of {quoted(cell)}.")


def yes_or_no(cell: Cell) -> bool:
    _check_value(cell)
    word = _plain(cell).casefold().rstrip(".")
    if word not in (*_YES, *_NO):
        raise Malformed(f"{quoted(cell)} is neither Yes nor No.")
    return word in _YES


def choice(cell: Cell, among: Iterable[E], **aliases: E) -> E:
    _check_value(cell)
    known = {keyword(each.value): each for each in among}
    if found := (known | aliases).get(keyword(cell)):
        return found
    raise Malformed(f"{quoted(cell)} is not one of {', '.join(known.values())}.")


def _plain(cell: Cell) -> str:
    return unicodedata.normalize("NFKC", shown(cell)).lstrip("'").replace("−", "-").replace("–", "-")


def _number(cell: Cell) -> int | None:
    if type(cell) is int or (isinstance(cell, float) and cell.is_integer()):
        return int(cell)
    _check_value(cell)
    if not _NUMBER.fullmatch(text := _plain(cell)):
        return None
    number = Decimal(text.replace(",", "."))
    return int(number) if number == int(number) else None


def _check_value(cell: Cell) -> None:
    if isinstance(cell, ErrorCell):
        raise Malformed(cell.cause)
    if isinstance(cell, dt.date | dt.time | dt.timedelta):
        raise Malformed(
            f"The spreadsheet has turned this into a date or time ({cell}). Format the cell as text and type it again."
        )
    if isinstance(cell, str) and _ERROR.fullmatch(cell.strip()):
        raise Malformed(f"The cell holds the spreadsheet error {cell.strip()}. Mend its formula.")
