"""Names as people compare them: without case, accents or apostrophes, and with numbers as numbers."""

import re
import unicodedata
from functools import lru_cache

APOSTROPHES = "'’‘ʼ`´"
# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "&": "and"})
_NO_APOSTROPHES = str.maketrans("", "", APOSTROPHES)
# Only these need more than lower case, which keeps the search of a long chronicle quick.
# They are ' ` & and all beyond ASCII, given as what they are not, since a range that wide is slow to compile.
_UNUSUAL = re.compile(r"[^\x00-%(-_a-\x7f]+")
_NUMBER = re.compile(r"([0-9]{1,18})")


def folded(text: str) -> str:
    """What a search compares."""
    return _UNUSUAL.sub(lambda found: _plain(found[0]), text).lower()


@lru_cache(maxsize=4096)
def _plain(unusual: str) -> str:
    letters = unicodedata.normalize("NFKD", unusual.translate(_NO_APOSTROPHES)).casefold()
    return "".join(each for each in letters if not unicodedata.combining(each)).translate(_PLAIN)


@lru_cache(maxsize=16_384)
def in_order(name: str) -> tuple[tuple[str | int, ...], str]:
    """What a list sorts by: Ása is among the A's, and Guard 2 comes before Guard 10. It is the same on every laptop."""
    parts = _NUMBER.split(folded(name))
    return tuple(int(part) if place % 2 else part for place, part in enumerate(parts)), name
