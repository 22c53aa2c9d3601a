"""Cells that list things: skills, hobbies, cards, costs. ``rules/lists.py`` reads and writes the lists themselves."""

import re
from collections.abc import Callable, Iterable

from attrs import evolve

from garou_desk.exchange import cells
from garou_desk.exchange.cells import Cell
from garou_desk.exchange.reading import Held
from garou_desk.rules import lists as typed
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_HELD, MAX_RATING
from garou_desk.rules.lists import NOTHING, Listed, Of
from garou_desk.rules.traits import POOLS, Pools, Skill

_LONGEST = 200_000
TESTS = ("Gnosis", "Will", "Lore")


def one_name(name: str) -> str:
    """A name as it is exported: on one line, and never empty."""
    return cells.one_line(name) or "?"


def read_skills(cell: Cell) -> tuple[Skill, ...]:
    return typed.read_skills(_text(cell))


def merge_skills(skills: Iterable[Skill]) -> tuple[Skill, ...]:
    """One skill for each name and speciality, each on one line, with the levels added up."""
    found: dict[str, Skill] = {}
    for each in skills:
        skill = Skill(one_name(each.name), each.level, cells.one_line(each.speciality))
        if earlier := found.get(skill.key):
            skill = evolve(earlier, level=min(MAX_RATING, earlier.level + skill.level))
        found[skill.key] = skill
    return tuple(found.values())


def read_names(cell: Cell) -> tuple[str, ...]:
    return typed.read_names(_text(cell))


def read_items(cell: Cell) -> tuple[Held, ...]:
    """Cards of which she can hold several. One that is repeated adds up."""
    return _held(cell, Of.ITEMS)


def read_backgrounds(cell: Cell) -> tuple[Held, ...]:
    """Her level in each counts as how many she holds."""
    return _held(cell, Of.BACKGROUNDS)


def read_held(cell: Cell) -> tuple[Held, ...]:
    """Cards that she either holds or does not, such as Gifts."""
    return _held(cell, Of.CARDS)


def write_held(held: Iterable[Held]) -> str:
    """The stricter reading of ``read_items`` decides what is quoted, so each reader takes it back."""
    return typed.write((Listed(each.name, each.quantity, each.note, each.namesake) for each in held), Of.ITEMS)


def remarked(read: Callable[[Cell], object], cell: Cell) -> list[Listed]:
    """The entries that this reader guessed at, or did not understand, in a cell that it has read."""
    return [each for each in typed.read(_text(cell), _LISTS[read]) if each.remark] if read in _LISTS else []


def read_attributes(cell: Cell) -> tuple[Attribute, ...]:
    named = {cells.choice(name, Attribute) for name in read_names(cell)}
    return tuple(attribute for attribute in Attribute if attribute in named)


def read_cost(cell: Cell) -> Pools:
    """``1 Rage and 2 Gnosis``, ``Rage 1, Gnosis 2`` or ``none``."""
    text, cost = cells.with_pools_spelled_out(cells.line(cell).casefold()), Pools()
    if text in (*NOTHING, "0", "nothing", "free"):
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
    if text in (*NOTHING, "no"):
        return None
    trait = cells.with_pools_spelled_out(text).replace("willpower", "will")
    if trait.capitalize() not in TESTS:
        raise Malformed(f"{cells.quoted(cell)} is not one of {', '.join(TESTS)}.")
    return trait


def read_effects(cell: Cell) -> str:
    """The words alone. What they mean depends on the campaign's forms."""
    text = cells.long_text(cell)
    return "" if text.casefold() in NOTHING else text


def write_effects(text: str) -> str:
    """A semicolon keeps an unread “None” from passing for no effects."""
    return f"{text};" if text.casefold() in NOTHING else text


def _text(cell: Cell) -> str:
    return cells.long_text(cell, _LONGEST)


def _held(cell: Cell, of: Of) -> tuple[Held, ...]:
    found: dict[tuple[str, int], Held] = {}
    for each in typed.read(_text(cell), of):
        held = Held(each.name, each.namesake, each.count, each.aside)
        if earlier := found.get(key := (cells.name_key(each.name), each.namesake)):
            count = typed.checked_count(each.name, earlier.quantity + each.count, MAX_HELD) if of is not Of.CARDS else 1
            notes = dict.fromkeys(filter(None, (earlier.note, held.note)))
            held = earlier._replace(quantity=count, note=cells.long_text("; ".join(notes)) or None)
        found[key] = held
    return tuple(found.values())


_LISTS: dict[Callable[[Cell], object], Of] = {
    read_skills: Of.SKILLS,
    read_items: Of.ITEMS,
    read_backgrounds: Of.BACKGROUNDS,
    read_held: Of.CARDS,
    read_names: Of.NAMES,
}
