"""Puts the marks of formatted text on and takes them off, as a toolbar does."""

import re
from collections.abc import Callable

from garou_desk.rules.frozen import frozen
from garou_desk.wording import marks

LIST, FLAVOUR = "- ", "> "
_WORD = re.compile(r"\{[^{}]*\}|\w+(?:['’-]\w+)*")


@frozen
class Typing:
    """A text, and what is selected in it. With nothing selected, ``start`` and ``end`` are both the cursor."""

    text: str
    start: int
    end: int

    @property
    def parts(self) -> tuple[str, str, str]:
        """What is before the selection, in it, and after it."""
        return self.text[: self.start], self.text[self.start : self.end], self.text[self.end :]


def toggle_style(typing: Typing, mark: str) -> Typing:
    """Bold or italic, for the selection or the word at the cursor. Between words it opens a pair to type in."""
    if typing.start == typing.end:
        return _by_line(typing, lambda line: _toggle_at_cursor(line, mark))
    selected = [line for line in map(_trimmed, _lines(typing)) if line.start < line.end]
    change = _without if all(_around(line, mark) for line in selected) else _with
    return _by_line(typing, lambda line: change(words, mark) if (words := _trimmed(line)) in selected else line)


def toggle_opening(typing: Typing, opening: str) -> Typing:
    """Make the selected lines a list or flavour text or, if they all are, plain lines."""
    lines = _lines(typing)
    wanted = [line for line in lines if line.text.strip()] or lines

    def has_it(line: Typing) -> bool:
        had = marks.opening_of(line.text)
        return bool(had) and (">" in had) == (opening == FLAVOUR)

    new = "" if all(map(has_it, wanted)) else opening
    return _by_line(typing, lambda line: _opened_with(line, new) if line in wanted else line)


def new_item(typing: Typing) -> Typing | None:
    """What Enter does in a list: it starts the next item or, on an empty one, ends the list. Elsewhere, None."""
    line = _lines(typing)[0]
    opening = marks.opening_of(line.text)
    if typing.start != typing.end or not opening.endswith(" ") or ">" in opening or line.start < len(opening):
        return None
    if line.text == opening:
        return _by_line(typing, lambda each: _opened_with(each, ""))
    before, _, after = typing.parts
    following = re.sub(r"[0-9]+", lambda number: str(int(number[0]) + 1), opening)
    return _joined(f"{before}\n{following}", "", after.lstrip(" "))


def _joined(before: str, selected: str, after: str) -> Typing:
    return Typing(before + selected + after, len(before), len(before) + len(selected))


def _extent(typing: Typing) -> tuple[int, int]:
    """Of the whole lines that the selection touches. One that it only reaches the start of is not among them."""
    last = typing.end - 1 if typing.parts[1].endswith("\n") else typing.end
    return typing.text.rfind("\n", 0, typing.start) + 1, f"{typing.text}\n".index("\n", last)


def _lines(typing: Typing) -> list[Typing]:
    at, end = _extent(typing)
    lines = []
    for text in typing.text[at:end].split("\n"):
        lines.append(Typing(text, max(0, typing.start - at), min(len(text), typing.end - at)))
        at += len(text) + 1
    return lines


def _by_line(typing: Typing, change: Callable[[Typing], Typing]) -> Typing:
    start, end = _extent(typing)
    lines = [change(line) for line in _lines(typing)]
    head = typing.text[:start] + "\n".join(line.text for line in lines)
    return Typing(head + typing.text[end:], start + lines[0].start, len(head) - len(lines[-1].parts[2]))


def _opened_with(line: Typing, opening: str) -> Typing:
    had = len(marks.opening_of(line.text))
    start, end = (len(opening) + max(0, at - had) for at in (line.start, line.end))
    return Typing(opening + line.text[had:], start, end)


def _trimmed(line: Typing) -> Typing:
    """A mark counts only if it touches its words."""
    start = max(line.start, len(marks.opening_of(line.text)))
    selected = line.text[start : line.end]
    start += len(selected) - len(selected.lstrip())
    return Typing(line.text, start, start + len(selected.strip()))


def _around(line: Typing, mark: str) -> marks.Pair | None:
    """The pair that holds all that is selected, other stars aside."""
    selected = line.parts[1]
    start = line.start + len(selected) - len(selected.lstrip("*"))
    end = start + len(selected.strip("*"))
    found = (pair for pair in marks.pairs(line.text) if pair.mark == mark and pair.start <= start and end <= pair.end)
    return next(found, None)


def _marked(words: str, mark: str) -> str:
    return words.replace(words.strip(), f"{mark}{words.strip()}{mark}", 1) if words.strip("* ") else words


def _with(line: Typing, mark: str) -> Typing:
    """Pairs of this mark that the selection touches become one with it."""
    touched = [p for p in marks.pairs(line.text) if p.mark == mark and p.start <= line.end and line.start <= p.end]
    start, end = min([line.start, *(p.start for p in touched)]), max([line.end, *(p.end for p in touched)])
    stars = {at for p in touched for at in (*range(p.start, p.inside[0]), *range(p.inside[1], p.end))}
    words = "".join(line.text[at] for at in range(start, end) if at not in stars)
    return _joined(line.text[:start] + mark, words, mark + line.text[end:])


def _without(line: Typing, mark: str) -> Typing:
    """The rest of the pair's words keep their style."""
    if (pair := _around(line, mark)) is None:
        return line
    text, (first, last) = line.text, pair.inside
    start, end = (min(max(at, first), last) for at in (line.start, line.end))
    before, after = _marked(text[first:start], mark), _marked(text[end:last], mark)
    return _joined(text[: pair.start] + before, text[start:end], after + text[pair.end :])


def _toggle_at_cursor(line: Typing, mark: str) -> Typing:
    before, _, after = line.parts
    if left := _leave_pair(before, after, mark):
        return left
    if (pair := _around(line, mark)) and pair.end == line.start:
        plain = _without(Typing(line.text, pair.start, pair.end), mark)
        return Typing(plain.text, plain.end, plain.end)
    words = _WORD.finditer(line.text, len(marks.opening_of(line.text)))
    if (word := next((each for each in words if each.start() <= line.start <= each.end()), None)) is None:
        return _joined(before + mark, "", mark + after)
    selected = Typing(line.text, *word.span())
    if _around(selected, mark):
        done = _without(selected, mark)
    else:
        done = _with(selected, mark)
        if line.start == word.end():
            return Typing(done.text, done.end + len(mark), done.end + len(mark))
    cursor = done.start + line.start - word.start()
    return Typing(done.text, cursor, cursor)


def _leave_pair(before: str, after: str, mark: str) -> Typing | None:
    """At the end of what she has typed in a pair, the cursor steps out. A pair with nothing in it goes."""
    ahead = len(after) - len(after.lstrip("*"))
    stars = min(ahead, len(before) - len(before.rstrip("*")))
    words = before.rstrip(" ")
    closes = any(p.mark == mark and len(words) < p.end <= len(words) + ahead for p in marks.pairs(words + after))
    if closes and ahead >= len(mark):
        spaces = before[len(words) :]
        passed = ahead if spaces else len(mark)
        return _joined(words + after[:passed] + spaces, "", after[passed:])
    if stars in (len(mark), len(marks.BOLD + marks.ITALIC)):
        return _joined(before.removesuffix(mark), "", after.removeprefix(mark))
    return None
