"""The few marks of formatted text. Anything else that is typed, HTML too, stays as it is.

    **bold**   *italic*   - a list   1. a numbered list   > flavour text   {gnosis} an icon   {name} her own value

A backslash before a mark prints the mark. Each line is a paragraph.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING

from attrs import evolve

from garou_desk.data import data_path
from garou_desk.rules.frozen import frozen

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

BULLET, BOLD, ITALIC = "•", "**", "*"
_OPENING = re.compile(r" {0,3}(?:(?P<bullet>[-*•])|(?P<number>[0-9]{1,3}[.)])|(?P<flavour>>))(?: +|$)")
_BRACES = re.compile(r"\{([^{}]{1,200})\}")
ESCAPE = re.compile(r"\\[!-/:-@\[-`{-~•]")
_INLINE = re.compile(r"[*\\{]")


@frozen
class Run:
    """Words in one style. With ``icon``, the text is that icon's name."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False


@frozen
class Paragraph:
    """``marker`` is the bullet or the number of an item in a list."""

    runs: tuple[Run, ...]
    marker: str = ""
    flavour: bool = False


@frozen
class Pair:
    """Where the two marks of bold or italic words stand in a typed line: from the first's start to the second's end."""

    mark: str
    start: int
    end: int

    @property
    def inside(self) -> tuple[int, int]:
        return self.start + len(self.mark), self.end - len(self.mark)


@cache
def icons() -> tuple[str, ...]:
    """The names of the built-in drawings, which serve as emblems and as icons."""
    return tuple(sorted(path.stem for path in data_path("resources", "emblems").glob("*.svg")))


def read(text: str, values: Mapping[str, str]) -> tuple[Paragraph, ...]:
    """``values`` is by the case-folded word in braces. No mark counts within a value."""
    return tuple(_paragraph(line, values) for line in text.splitlines())


def plain(paragraphs: tuple[Paragraph, ...]) -> str:
    """For where there is no formatting. An icon is its name."""
    words = ("".join(run.text.capitalize() if run.icon else run.text for run in each.runs) for each in paragraphs)
    return "\n".join(
        f"{each.marker} {said}" if each.marker else said for each, said in zip(paragraphs, words, strict=True)
    )


def escaped(text: str) -> str:
    """Text that reads back letter for letter."""
    lines = [_INLINE.sub(r"\\\g<0>", line) for line in text.split("\n")]
    return "\n".join(re.sub(r"[-•.)>]", r"\\\g<0>", line, count=1) if _OPENING.match(line) else line for line in lines)


def unknown_words(text: str, values: Mapping[str, str]) -> list[str]:
    """Those in braces that are neither an icon nor a value, and so print as typed."""
    words = (match[1] for line in text.splitlines() for match in braces(line))
    return [word for word in words if not is_known(word, values)]


def is_known(word: str, values: Mapping[str, str]) -> bool:
    return _key(word) in values or _key(word) in icons()


def braces(line: str) -> Iterator[re.Match[str]]:
    """Each word in braces in a typed line, which is group 1 of its match."""
    return (match for match in re.finditer(rf"{ESCAPE.pattern}|{_BRACES.pattern}", line) if match[1])


def opening_of(line: str) -> str:
    """The mark of a list or of flavour text with which a typed line starts, and the spaces around it."""
    return match[0] if (match := _OPENING.match(line)) else ""


def pairs(line: str) -> list[Pair]:
    """The stars of a typed line that count as marks."""
    at, opened, found = len(opening_of(line)), list[int](), list[Pair]()
    if ITALIC not in line:
        return found
    for token in _parser().parseInline(line[at:])[0].children or ():
        start, at = at, at + len(token.markup or token.content)
        if token.markup in (BOLD, ITALIC) and token.nesting > 0:
            opened.append(start)
        elif token.markup in (BOLD, ITALIC):
            found.append(Pair(token.markup, opened.pop(), at))
    return found


def _paragraph(line: str, values: Mapping[str, str]) -> Paragraph:
    if (opening := _OPENING.match(line)) is None or not line[opening.end() :]:
        return Paragraph(_runs(line, values))
    marker = BULLET if opening["bullet"] else opening["number"] or ""
    return Paragraph(_runs(line[opening.end() :], values), marker, bool(opening["flavour"]))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Left apart, an escaped brace can be told from one that opens a word.
    return MarkdownIt("zero").enable(["emphasis", "escape"]).disable(["text_join", "normalize"])


def _runs(line: str, values: Mapping[str, str]) -> tuple[Run, ...]:
    if not _INLINE.search(line):
        return (Run(line),)
    runs: list[Run] = []
    depth = {"strong": 0, "em": 0}
    for token in _parser().parseInline(line)[0].children or ():
        style = Run(token.content.replace("\\•", "•"), depth["strong"] > 0, depth["em"] > 0)
        if token.tag in depth and token.markup.startswith("*"):
            depth[token.tag] += token.nesting
            continue
        # An underscore is no mark: designers type rows of them as blanks.
        found = [evolve(style, text=token.markup)] if token.tag in depth else _with_braces(style, values)
        for run in found:
            joins = runs and not run.icon and evolve(runs[-1], text=run.text) == run
            runs.append(evolve(run, text=runs.pop().text + run.text) if joins else run)
    return tuple(runs) or (Run(""),)


def _with_braces(run: Run, values: Mapping[str, str]) -> Iterator[Run]:
    for index, part in enumerate(_BRACES.split(run.text)):
        if index % 2 == 0:
            yield from [evolve(run, text=part)] if part else []
        elif _key(part) in values:
            yield evolve(run, text=" ".join(values[_key(part)].split()))
        elif _key(part) in icons():
            yield Run(_key(part), icon=True)
        else:
            yield evolve(run, text=f"{{{part}}}")


def _key(word: str) -> str:
    return " ".join(word.casefold().split())
