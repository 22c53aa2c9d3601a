"""Lists as people write them, in a field or a cell: ``Brawl x3 (Biting), Law 2`` and ``Rope x2 (note: frayed)``.

Whatever is guessed, or left in a name though it could mean more, comes with a remark. A name in double quotes is
never taken apart.
"""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache

from attrs import evolve, field

from garou_desk.rules.errors import Malformed, TooLong
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_HELD, MAX_NAME, MAX_RATING, MAX_TEXT
from garou_desk.rules.traits import Skill

NOTHING = ("none", "n/a", "-", "–", "—")


class Of(Enum):
    """What a list is of. ``ITEMS`` are the cards of which she can hold several, and ``BACKGROUNDS`` have levels."""

    SKILLS = auto()
    ITEMS = auto()
    BACKGROUNDS = auto()
    CARDS = auto()
    NAMES = auto()


@frozen
class Listed:
    """``aside`` is a skill's speciality, or a holder's note. ``namesake`` tells apart cards of one name.

    Entries that were guessed at have the same ``manner`` if they are written alike, as Law 2 and Animal Ken 3 are.
    """

    name: str
    count: int = 1
    aside: str | None = None
    namesake: int = 1
    remark: str = field(default="", eq=False)
    manner: str = field(default="", eq=False)
    # The guess alone, with no advice.
    reading: str = field(default="", eq=False)


_QUOTED = r'"(?:[^"]|"")+"'
_NOTE = r"(?i:note) *: *"
_BRACKETS = rf"\((?:{_NOTE})?{_QUOTED}\)|\((?:[^()\n]|\([^()\n]*\))*\)|\[[^][\n]*\]"
_FIGURE = r"[-−]?\d[\d.e]*"
# A plain x needs a space before it, or "Hex 2" would be "He" twice.
_TIMES = rf"(?: [xX]| ?×) ?(?P<count>{_FIGURE})"
_DOTS = r"(?P<dots>[●•]+)[○◦]*"
_LEVEL = r"(?P<count>10|[1-9])"
_NUMERALS = ("I", "II", "III", "IV", "V")
_UNITS = "ft|foot|feet|in|inch|yd|yards?|m|mm|cm|metres?|meters?|lbs?|oz|kg|gauge|cal|litres?|liters?|gallons?"

_OPENING = re.compile(rf"\s*(?:(?:[-–*•·]|\d{{1,2}}[.)]|and) +)?(?P<quoted>{_QUOTED})?")
_BREAK = re.compile(
    rf"{_BRACKETS}|(?P<firm>[,;\n\t，、；]|(?<=[●•○◦]) (?=[^\W\d]))|(?P<slash> ?[/\\|] ?| [•·] (?=[^\W\d]))"
    r"|(?P<weak> (?:and|&|\+) |(?<=\d)\. |(?<=\d) (?=[^\W\d][^,;\n\d(]{0,60} [x×]\d))"
    r"|(?P<dash> [-–—] (?=[^\W\d]))|(?P<space>(?<=[\d)]) (?=[^\W\d][^,;\n\d(]{0,60} \d\d?\b))"
)
# One dash may lead to a speciality, but not between two counts.
_DASHED = re.compile(r"\d(?: ?[(\[][^()[\]]{0,60}[)\]])? [-–—] [^\W\d][^,;\n\d]{0,60} [xX×]? ?\d")
_COUNT_ENDS = re.compile(r"(?:[ ×][xX]? ?\d+|[●•○◦]|\(x?\d+\))(?: ?\([^()]*\))?$")
_MARKED_NOTE = re.compile(rf"(?P<name>.+?) ?\({_NOTE}(?P<aside>.*)\)", re.DOTALL)
_ASIDE = re.compile(rf"(?P<name>.+?) ?(?P<aside>{_BRACKETS})")
_TRAILING_ASIDE = re.compile(r"(?P<name>.+?)(?:: | [-–—] )(?P<aside>[^\W\d].*)")
_NAMESAKE = re.compile(r"(?P<name>.+?) ?#(?P<number>[2-9]|[1-9][0-9])")
_SURE_COUNTS = (
    re.compile(rf"(?P<name>.*?\S){_TIMES}"),
    re.compile(rf"(?P<name>.*\S) ?[(\[][xX×] ?(?P<count>{_FIGURE})[)\]]"),
)
_LOOSE_COUNTS = (
    re.compile(r"(?P<count>\d+)(?: ?[xX] | ?× ?)(?P<name>.+)"),
    re.compile(r"(?P<name>.*\S) ?[(\[](?P<count>\d{1,3})[)\]]"),
    re.compile(r"(?P<name>.*[^\s\d])(?: ?[:*=] ?| [-–] )(?P<count>\d+)"),
    re.compile(rf"(?P<name>.*[^\s●•(:]):? ?\(?{_DOTS}\)?"),
)
_WORDED_LEVELS = (
    re.compile(r"(?P<name>.*?[^\s:-])[ :-]+[(\[]?(?i:level|lvl|lv|rank)\.? ?(?P<count>\d+)[)\]]?"),
    re.compile(r"(?P<name>.*?[^\s:-])[ :-]+[(\[]?(?P<count>\d+) ?(?i:dots?|levels?|traits?)[)\]]?"),
    re.compile(rf"(?P<name>.*[^\s:-])[ :-]+(?P<numeral>{'|'.join(_NUMERALS)})"),
)
_BARE_LEVELS = (
    re.compile(rf"(?P<name>.*[^\s:\d-])(?:[ :-]+|x){_LEVEL}"),
    re.compile(rf"{_LEVEL} (?P<name>[^\W\d].*)"),
)
# "Law 3" is a level, but "Key 3" is a key. "3 arrows" is a count, but "50 ft rope" is not.
_GUESSES = {
    Of.SKILLS: (*_WORDED_LEVELS, *_LOOSE_COUNTS, *_BARE_LEVELS),
    Of.ITEMS: (*_LOOSE_COUNTS, re.compile(rf"(?P<count>[1-9]\d?) (?!(?i:{_UNITS})\b)(?P<name>[^\W\d].*)")),
    Of.BACKGROUNDS: (*_WORDED_LEVELS, *_LOOSE_COUNTS, *_BARE_LEVELS),
    Of.CARDS: _LOOSE_COUNTS,
}
_INNER_LEVELS = (
    re.compile(rf"[xX×]?{_LEVEL} ?[,;:] ?(?P<name>.+)"),
    re.compile(rf"(?P<name>.+?) ?[,;:] ?[xX×]?{_LEVEL}"),
    _SURE_COUNTS[0],
)
_ODD_IN_A_CARD = re.compile(r"\d+|[/\\|*●•·×()[\]]| \+ ")
_ODD = re.compile(rf"{_ODD_IN_A_CARD.pattern}| and | & ")
_HUGE = re.compile(r"\d{5}|(?: [xX]|×) ?\d{3}")
# It stands for a name in quotes, while what follows that is read.
_HELD_PLACE = "\0"


def read(text: str, of: Of) -> list[Listed]:
    """Each entry, in order. It raises Malformed for one that makes no sense."""
    if text.strip().casefold() in NOTHING:
        return []
    return [_entry(written, of) for written in _entries(text, of)]


def write(entries: Iterable[Listed], of: Of) -> str:
    """What ``read`` takes back unchanged, and without a remark."""
    return ", ".join(_written(entry, of) for entry in entries)


def remarks(text: str, of: Of) -> list[str]:
    return list(dict.fromkeys(entry.remark for entry in read(text, of) if entry.remark))


def read_skills(text: str) -> tuple[Skill, ...]:
    """A skill that is repeated, with the same speciality, adds up."""
    found: dict[str, Skill] = {}
    for entry in read(text, Of.SKILLS):
        skill = Skill(entry.name, entry.count, entry.aside or "")
        if earlier := found.get(skill.key):
            skill = evolve(earlier, level=checked_count(skill.title, earlier.level + skill.level, MAX_RATING))
        found[skill.key] = skill
    return tuple(found.values())


def write_skills(skills: Iterable[Skill]) -> str:
    return write((Listed(each.name, each.level, each.speciality or None) for each in skills), Of.SKILLS)


def read_names(text: str) -> tuple[str, ...]:
    return tuple(entry.name for entry in read(text, Of.NAMES))


def write_names(names: Iterable[str]) -> str:
    return write(map(Listed, names), Of.NAMES)


def checked_count(name: str, count: int, most: int) -> int:
    if count > most:
        raise Malformed(f"{_shown(name)} adds up to {count:,}, and the most is {most}.")
    return count


def _entries(text: str, of: Of) -> Iterator[str]:
    start, slashes = 0, _slashes_divide(text)
    dashes = bool(_DASHED.search(text)) and not re.search(r'[,;\n"]', text)
    # "Brawl 3 Law 2" is two skills, but "Colt 45 Model 2" is one gun.
    after_counts = ("slash", "weak", "space") if of in (Of.SKILLS, Of.BACKGROUNDS) else ("slash", "weak")
    while start < len(text) and (opening := _OPENING.match(text, start)):
        begins = opening.start("quoted") if opening["quoted"] else opening.end()
        end = start = len(text)
        for found in _BREAK.finditer(text, opening.end()):
            if (
                found["firm"]
                or found["slash"] in slashes
                or (found["dash"] and dashes)
                or (found.lastgroup in after_counts and _ends_in_a_count(text, begins, found))
            ):
                end, start = found.span()
                break
        if written := text[begins:end].strip():
            yield written


def _ends_in_a_count(text: str, begins: int, found: re.Match[str]) -> bool:
    """Nothing but a new entry can follow a count, though "3/5" is none."""
    before = text[max(begins, found.start() - MAX_NAME) : found.start()]
    return bool(_COUNT_ENDS.search(before)) and not text[found.end() : found.end() + 1].isdigit()


def _slashes_divide(text: str) -> tuple[str, ...]:
    """In a list that has commas, a slash or a bar is more likely part of a name. So is a lone Hunting/Fishing."""
    breaks = list(_BREAK.finditer(text))
    if any(each["firm"] in (",", ";") for each in breaks):
        return ()
    slashes = [each["slash"] for each in breaks if each["slash"]]
    several = slashes.count("/") > 1 and not any(each["firm"] for each in breaks) and set(slashes) == {"/"}
    return (*(each for each in set(slashes) if " " in each or each == "|"), *(["/"] if several else []))


@lru_cache(maxsize=4096)
def _entry(written: str, of: Of) -> Listed:
    if written.isdigit():
        raise Malformed(f"{_shown(written)} is a number, and only names are listed here.")
    quoted = re.match(_QUOTED, written)
    entry = _taken_apart(_HELD_PLACE + written[quoted.end() :], of, written) if quoted else None
    if quoted and entry and entry.name == _HELD_PLACE:
        entry = evolve(entry, name=_one_line(_unquoted(quoted[0])) or "?")
        odd = ""
    else:
        entry = _taken_apart(written, of, written)
        odd = _oddity(entry.name, of)
        if of in (Of.SKILLS, Of.NAMES) and _HUGE.search(entry.name):
            raise _bad_number(written, MAX_RATING)
    _check_length(entry.name, MAX_NAME)
    _check_length(entry.aside or "", MAX_NAME if of is Of.SKILLS else MAX_TEXT)
    if of is Of.CARDS and entry.count > 1:
        said = f"{_shown(written)} was read as {entry.name}. Nobody holds several of these, so the number is left out."
        return evolve(entry, count=1, remark=said)
    if odd:
        said = f"“{odd}” was not understood in {_shown(written)}, so it stays in the name {_shown(entry.name)}."
        counts = ", and write a number as x2" if of not in (Of.CARDS, Of.NAMES) else ""
        return evolve(entry, remark=f"{said} Put commas between entries{counts}. Double quotes keep a name whole.")
    if entry.remark:
        said = f"{_shown(written)} was read as {_spelt(entry, of)}."
        remark = f"{said} In double quotes it would be a name."
        return evolve(entry, remark=remark, manner=_manner(written), reading=said)
    return entry


def _manner(written: str) -> str:
    """What is left of an entry once any words are one letter, and any number or row of dots one digit."""
    return re.sub(r"\d+|[●•○◦]+", "1", re.sub(r"[^\W\d]+(?:[ '’-][^\W\d]+)*", "a", written))


def _taken_apart(text: str, of: Of, written: str) -> Listed:
    """With any ``remark`` at all, if something was guessed."""
    note = None
    if of not in (Of.SKILLS, Of.NAMES) and len(text) < 3 * MAX_TEXT and (marked := _MARKED_NOTE.fullmatch(text)):
        text, note = marked["name"], _unquoted(marked["aside"].strip())
    # Room for a name and a speciality, each with all its quotation marks doubled.
    _check_length(text := _one_line(text), MAX_NAME, spare=4 * MAX_NAME)
    if of is Of.NAMES:
        return Listed(text)
    entry = _skill(text, written) if of is Of.SKILLS else _card(text, of, written)
    return entry if note is None else evolve(entry, aside=note)


def _skill(text: str, written: str) -> Listed:
    """Its speciality stands before its level, after it, or in one pair of brackets with it."""
    counted = _counted(text, Of.SKILLS, written)
    whole = counted or Listed(text)
    if not (parted := _parted(whole.name)):
        return whole
    name, aside, guessed = parted
    if not counted and (counted := _counted(name, Of.SKILLS, written)):
        name = counted.name
    elif not counted and (inner := _first_match(_INNER_LEVELS, aside)) and not aside.startswith('"'):
        aside, counted = inner["name"], Listed(name, _count(inner, MAX_RATING, written), remark=written)
    entry = evolve(counted or whole, name=name, aside=_one_line(_unquoted(aside)) or None)
    if re.fullmatch(r"[\d\W]*\d[\d\W]*", aside) and not aside.startswith('"'):
        raise Malformed(f"In {_shown(written)}, “{aside[:20]}” is not its one level, from 1 to {MAX_RATING}.")
    return evolve(entry, remark=written) if guessed else entry


def _card(text: str, of: Of, written: str) -> Listed:
    """Brackets are part of a name, as in Knife (silver), unless a count has already ended it."""
    entry = _counted(text, of, written)
    if not entry and (parted := _parted(text)) and (entry := _counted(parted[0], of, written)):
        entry = evolve(entry, aside=_unquoted(parted[1]) or None, remark=written)
    entry = entry or Listed(text)
    numbered = _NAMESAKE.fullmatch(entry.name)
    return evolve(entry, name=numbered["name"], namesake=int(numbered["number"])) if numbered else entry


def _parted(text: str) -> tuple[str, str, bool] | None:
    """What stands before an aside, the aside, and whether that is a guess."""
    if found := _ASIDE.fullmatch(text):
        return found["name"], found["aside"][1:-1].strip(), False
    found = _TRAILING_ASIDE.fullmatch(text)
    return (found["name"], found["aside"], True) if found else None


def _counted(text: str, of: Of, written: str) -> Listed | None:
    sure = _first_match(_SURE_COUNTS, text)
    if not (found := sure or _first_match(_GUESSES[of], text)):
        return None
    count = _count(found, MAX_RATING if of is Of.SKILLS else MAX_HELD, written)
    return (
        Listed(found["name"].rstrip(" :"), count, remark="" if sure else written) if found["name"].strip(" :") else None
    )


def _count(found: re.Match[str], most: int, written: str) -> int:
    if numeral := found.groupdict().get("numeral"):
        return _NUMERALS.index(numeral) + 1
    figure = found.groupdict().get("count", "").removesuffix(".") or str(len(found["dots"]))
    if not (figure.isdecimal() and len(figure) < 10 and 1 <= int(figure) <= most):
        raise _bad_number(written, most)
    return int(figure)


def _bad_number(written: str, most: int) -> Malformed:
    return Malformed(f"In {_shown(written)}, the number must be a whole one from 1 to {most}.")


def _first_match(patterns: Iterable[re.Pattern[str]], text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(text) for pattern in patterns)), None)


def _oddity(name: str, of: Of) -> str:
    """The first thing in a name that looks like a number or a separator."""
    if of is not Of.SKILLS:
        name = re.sub(r"\(([^()]*)\)|\[([^][]*)\]", r"\1\2", name)
    found = (_ODD if of in (Of.SKILLS, Of.NAMES) else _ODD_IN_A_CARD).search(name)
    return found[0].strip()[:20] if found else ""


@lru_cache(maxsize=4096)
def _written(entry: Listed, of: Of) -> str:
    """With as few quotation marks as will do."""
    name, aside = entry.name, entry.aside and _quoted(entry.aside)
    tries = (entry, evolve(entry, name=_quoted(name)), evolve(entry, aside=aside))
    # A stray quotation mark or bracket could pair with one in the next entry.
    plain = (each for each in tries if not re.search(r'^"|\((?:note *: *)?"', name, re.IGNORECASE))
    safe = (each for each in plain if each.aside == aside or not re.search(r'["()]', each.aside or ""))
    fitting = (text for each in safe if _reads_as(text := _spelt(each, of), entry, of))
    return next(fitting, _spelt(evolve(entry, name=_quoted(name), aside=aside), of))


def _reads_as(text: str, entry: Listed, of: Of) -> bool:
    try:
        found = read(text, of)
    except Malformed:
        return False
    return found == [entry] and not found[0].remark


def _spelt(entry: Listed, of: Of) -> str:
    parts = [
        entry.name,
        f"#{entry.namesake}" if entry.namesake > 1 else "",
        f"x{entry.count}" if entry.count > 1 else "",
    ]
    if entry.aside:
        parts.append(f"({entry.aside})" if of is Of.SKILLS else f"(note: {entry.aside})")
    return " ".join(filter(None, parts))


def _quoted(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(f'{_QUOTED}|""', text) else text


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _check_length(text: str, longest: int, spare: int = 0) -> None:
    if len(text) > longest + spare:
        raise TooLong(f"{_shown(text)} is longer than the {longest:,} characters that it can have.", longest)


def _shown(text: str) -> str:
    text = _one_line(text)
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"
