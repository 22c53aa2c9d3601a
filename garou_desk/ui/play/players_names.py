"""Fits names into a narrow space, so that they can still be told apart."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator

Lines = tuple[str, ...]
# Whether one line of text is narrow enough.
Fits = Callable[[str], bool]

# Nobody reads more of a name from across a room.
LONGEST = 40
_TELLING_LETTERS = 7


def halves(text: str) -> Iterator[tuple[str, str]]:
    """Each way to break it into two lines, the fullest first line first."""
    for gap in reversed(list(re.finditer(r"[ \-…](?=\S)", text))):
        yield text[: gap.end()].rstrip(), text[gap.end() :]


def fit_names(names: Collection[str], fits: Fits, lines: int) -> dict[str, Lines]:
    """Each name on one line or two. One that must be cut keeps its number, and whatever sets it apart."""
    shown = {name: _shortened(name, 0, fits, lines) for name in sorted(names)}
    for alike in _alike(shown):
        for name in alike:
            shown[name] = _shortened(name, _parting(name, alike), fits, lines)
    for count, name in enumerate((name for alike in _alike(shown) for name in alike), 1):
        shown[name] = _shortened(name, 0, fits, lines, f" ({count})")
    return shown


def _alike(shown: dict[str, Lines]) -> list[list[str]]:
    """The groups of names that read the same."""
    repeated = [words for words, count in Counter(shown.values()).items() if count > 1]
    return [[name for name in shown if shown[name] == words] for words in repeated]


def _parting(name: str, alike: Collection[str]) -> int:
    """Where it parts from the name that is most like it: at the start of that word, if that is near."""
    others = [other for other in alike if other != name]
    shared = max(end for end in range(len(name) + 1) if any(other.startswith(name[:end]) for other in others))
    word = max(name.rfind(gap, 0, shared) for gap in " -") + 1
    return word if word and shared - word < _TELLING_LETTERS - 2 else shared


def _shortened(name: str, parting: int, fits: Fits, lines: int, suffix: str = "") -> Lines:
    for text in _ever_shorter(name, parting):
        whole = " ".join(f"{text}{suffix}".split())
        if fits(whole):
            return (whole,)
        if lines > 1 and (pair := next((each for each in halves(whole) if all(map(fits, each))), None)):
            return pair
    return (whole,)


def _ever_shorter(name: str, parting: int) -> Iterator[str]:
    yield name
    number = found[0] if (found := re.search(r" ?\d{1,4}$", name)) else ""
    stem = name.removesuffix(number)
    head = stem[:parting] if parting else stem
    telling = stem[len(head) :][:_TELLING_LETTERS]
    for length in range(min(len(head), LONGEST), 0, -1):
        yield f"{head[:length].rstrip(' -')}…{telling}{number}"
    for length in range(len(telling), 0, -1):
        yield f"…{telling[:length]}{number}"
