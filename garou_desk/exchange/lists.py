"""Cells that list things: skills, hobbies, cards, costs. A name that would be misread goes in double quotes."""

import re
from collections.abc import Iterable, Iterator

from garou_desk.exchange import cells
from garou_desk.exchange.cells import Cell
from garou_desk.exchange.reading import Held
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_NAME, MAX_RATING
from garou_desk.rules.traits import POOLS, Pools, Skill, parse_skills

_ITEM = re.compile(r'\s*"((?:[^"]|"")+)"( *[xX×#] *[0-9]{1,6})? *(?=[,;\n]|$)|([^,;\n]+)')
_NEEDS_QUOTES = re.compile(r'[,;]|^["0-9]|[0-9●•]\)?$|^\W*$|^(?:none|n/a)$', re.IGNORECASE)
# Levels as people write them, beside the x2 of the rules: Law 3, Law (3), Law: 3, 3x Law and Law ●●●.
_WRITTEN_LEVELS = (
    re.compile(r"(?P<name>.*[^\s:(*0-9-])(?:[ :(*-]+|x)(?P<level>10|[1-9])\)?"),
    re.compile(r"(?P<level>10|[1-9]) ?[xX×] (?P<name>.+)"),
    re.compile(r"(?P<name>.*[^\s●•]) ?(?P<dots>[●•]+)"),
)
_NOTHING = ("none", "n/a", "-", "–", "—")
_LONGEST = 200_000
TESTS = ("Gnosis", "Will", "Lore")


def one_name(name: str) -> str:
    """A name as it is exported: on one line, and never empty."""
    return cells.one_line(name) or "?"


def read_skills(cell: Cell) -> tuple[Skill, ...]:
    found: list[Skill] = []
    for name, rest in _items(cell):
        if name:
            found.append(Skill(name, parse_skills(f"skill {rest}")[0].level))
        else:
            found += [_with_written_level(skill) or skill for skill in parse_skills(rest)]
    return merge_skills(found)


def guessed_skills(cell: Cell) -> dict[str, Skill]:
    """By how they are written: those such as ``Law 3``, which are read as levels but could be names."""
    plain = (skill for name, rest in _items(cell) if not name for skill in parse_skills(rest))
    return {skill.name: guess for skill in plain if (guess := _with_written_level(skill))}


def _with_written_level(skill: Skill) -> Skill | None:
    found = next(filter(None, (pattern.fullmatch(skill.name) for pattern in _WRITTEN_LEVELS)), None)
    if found is None or skill.level > 1:
        return None
    level = len(found["dots"]) if "dots" in found.groupdict() else int(found["level"])
    return Skill(found["name"], min(MAX_RATING, level))


def merge_skills(skills: Iterable[Skill]) -> tuple[Skill, ...]:
    """One skill for each name, with the levels added up."""
    levels: dict[str, tuple[str, int]] = {}
    for skill in skills:
        name, level = levels.get(key := one_name(skill.name).casefold(), (one_name(skill.name), 0))
        levels[key] = name, min(MAX_RATING, level + skill.level)
    return tuple(Skill(name, level) for name, level in levels.values())


def write_skills(skills: Iterable[Skill]) -> str:
    return ", ".join(_quote(skill.name) + (f" x{skill.level}" if skill.level > 1 else "") for skill in skills)


def read_names(cell: Cell) -> tuple[str, ...]:
    return tuple(_checked_name(name + rest) for name, rest in _items(cell))


def write_names(names: Iterable[str]) -> str:
    return ", ".join(map(_quote, names))


def read_held(cell: Cell) -> tuple[Held, ...]:
    found = []
    for name, rest in _items(cell):
        numbered = re.fullmatch(r"(.*?) ?#([1-9][0-9]?)", name + rest) if rest else None
        if numbered and numbered[1] and int(numbered[2]) > 1:
            found.append(Held(_checked_name(numbered[1]), int(numbered[2])))
        else:
            found.append(Held(_checked_name(name + rest)))
    return tuple(found)


def write_held(held: Iterable[Held]) -> str:
    return ", ".join(_quote(name) + (f" #{namesake}" if namesake > 1 else "") for name, namesake, *_ in held)


def read_attributes(cell: Cell) -> tuple[Attribute, ...]:
    named = {cells.choice(name + rest, Attribute) for name, rest in _items(cell)}
    return tuple(attribute for attribute in Attribute if attribute in named)


def read_cost(cell: Cell) -> Pools:
    """``1 Rage and 2 Gnosis``, ``Rage 1, Gnosis 2`` or ``none``."""
    text, cost = cells.with_pools_spelled_out(cells.line(cell).casefold()), Pools()
    if text in (*_NOTHING, "0", "nothing", "free"):
        return cost
    for part in filter(str.strip, re.split(r"[,;+&]|\band\b", text)):
        found = re.fullmatch(rf"([0-9]{{0,2}}) ?({'|'.join(POOLS)})[ :x×]*([0-9]{{0,2}})", part.strip())
        if not found or (found[1] and found[3]):
            raise Malformed(f"{cells.quoted(cell)} is not a cost such as “1 Rage and 2 Gnosis”.")
        cost += Pools(**{found[2]: int(found[1] or found[3] or 1)})
    return cost


def read_test(cell: Cell) -> str | None:
    """The trait that a card's Pull is of (E11)."""
    text = cells.line(cell).casefold()
    if text in (*_NOTHING, "no"):
        return None
    trait = cells.with_pools_spelled_out(text).replace("willpower", "will")
    if trait.capitalize() not in TESTS:
        raise Malformed(f"{cells.quoted(cell)} is not one of {', '.join(TESTS)}.")
    return trait


def read_effects(cell: Cell) -> str:
    """The words alone. What they mean depends on the campaign's forms."""
    text = cells.long_text(cell)
    return "" if text.casefold() in _NOTHING else text


def write_effects(text: str) -> str:
    """A semicolon keeps an unread “None” from passing for no effects."""
    return f"{text};" if text.casefold() in _NOTHING else text


def _items(cell: Cell) -> Iterator[tuple[str, str]]:
    """Each item as its quoted name, if it has one, and the rest."""
    text = cells.long_text(cell, _LONGEST)
    if text.casefold() in _NOTHING:
        return
    for name, count, plain in _ITEM.findall(text):
        if name:
            yield one_name(name.replace('""', '"')), count
        elif plain.strip().isdigit():
            raise Malformed(f"{cells.quoted(plain)} is a number, and this column lists names.")
        elif plain.strip():
            yield "", _checked_name(cells.one_line(plain), 8)


def _checked_name(name: str, spare: int = 0) -> str:
    if len(name) > MAX_NAME + spare:
        raise Malformed(f"{cells.quoted(name)} is longer than the {MAX_NAME} characters that a name can have.")
    return name


def _quote(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""')) if _NEEDS_QUOTES.search(name) or name.isdigit() else name
