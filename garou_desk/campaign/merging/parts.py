"""How a record divides into the parts that two copies can change apart: fields, cells and the entries of lists.

A path is the keys that lead to a part, each with a slash after it. The whole record's is empty.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from garou_desk.campaign.games import Game
from garou_desk.campaign.looks import CLASSIC, GroupLook, Picture
from garou_desk.campaign.merging.counters import COUNTED_FIELDS
from garou_desk.campaign.records import Condition, Printed, Settings, Status
from garou_desk.campaign.state import Record, Table
from garou_desk.campaign.styles import starter_styles
from garou_desk.campaign.writings import PacketPlan
from garou_desk.rules.beads.frenzy import Frenzy
from garou_desk.rules.cards.grid import CELLS, Cells
from garou_desk.rules.facts import Fact
from garou_desk.rules.moves import MOVES
from garou_desk.rules.traits import Skill

# Paths that lead to no part. They mark that a record was deleted or brought back, an entry's place in its list,
# and that a fight was played at all, or for a whole round.
EXISTS, PLACE, PLAYED, ROUND = "%exists/", "%place/", "%played/", "%round/"
Parts = dict[str, Any]

_WHOLE = (Picture, Condition, Frenzy, Fact, Printed)
_NAMING_FIELDS = ("id", "heading", "name", "place")


def blank(table: Table, key: str) -> Record | None:
    """What having no record means, in a table where that is not the same as being deleted."""
    match table:
        case Table.STATUSES:
            return Status(id=key)
        case Table.GAMES:
            return Game(id=key)
        case Table.THEMES:
            return CLASSIC
        case Table.GROUP_LOOKS:
            return GroupLook(id=key)
        case Table.STYLES:
            return starter_styles().get(key)
    return None


def path_to(path: str, key: str) -> str:
    return f"{path}{key.replace('%', '%%').replace('/', '%|')}/"


def keys_of(path: str) -> list[str]:
    """The keys that lead to a part. An entry's place leads to its list."""
    keys = path.partition(PLACE)[0].split("/")[:-1]
    return [key.replace("%|", "/").replace("%%", "%") for key in keys]


def divided(one: Any, other: Any) -> tuple[Parts, Parts] | None:
    """The parts of two versions of a value, or None if they can only be compared whole."""
    if type(one) is not type(other) or (first := parts_of(one)) is None or (second := parts_of(other)) is None:
        return None
    return first, second


def parts_of(value: Any) -> Parts | None:
    match value:
        case tuple():
            return _entries(value)
        case Mapping():
            return dict(value)
        case Cells():
            cells = {f"{you} against {they}": value.score(you, they) for you, they in CELLS}
            return {**cells, "extraordinary": value.extraordinary}
    if isinstance(value, _WHOLE) or not attrs.has(type(value)):
        return None
    parts = attrs.asdict(value, recurse=False)
    match value:
        case Status():
            return {name: part for name, part in parts.items() if name not in COUNTED_FIELDS}
        case Settings():
            # Periods are counted afresh in each game.
            parts["period"] = (parts.pop("game"), parts["period"])
        case PacketPlan():
            parts["signals"] = dict(zip(MOVES, value.signals, strict=True))
    return parts


def put_together(like: Any, parts: Parts) -> Any:
    """A value of the same kind from these parts. Raises Malformed if they do not go together."""
    match like:
        case tuple():
            return tuple(parts.values())
        case Mapping():
            return parts
        case Cells():
            return like.of(lambda you, they: parts[f"{you} against {they}"], parts["extraordinary"])
        case Settings():
            parts = {**parts, "game": parts["period"][0], "period": parts["period"][1]}
        case PacketPlan():
            parts = {**parts, "signals": tuple(parts["signals"].values())}
    return attrs.evolve(like, **parts)


def differences(old: Any, new: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """The smallest parts that differ, each with its path and both values. One that is not there is None."""
    if old is new or old == new:
        return
    if (both := divided(old, new)) is None:
        yield path, old, new
        return
    before, after = both
    for key in before | after:
        if before.get(key) is not after.get(key):
            yield from differences(before.get(key), after.get(key), path_to(path, key))
    if isinstance(new, tuple):
        yield from ((path_to(path + PLACE, key), None, None) for key in _displaced(list(before), list(after)))


def _displaced(old: Sequence[str], new: Sequence[str]) -> Sequence[str]:
    """The entries from the first one on that is not where adding at the end would have put it."""
    kept = [key for key in old if key in new]
    return next((new[place:] for place, key in enumerate(kept) if new[place] != key), [])


def _entries(entries: tuple[Any, ...]) -> Parts | None:
    """By what names each. Two of one name are told apart by their order."""
    found, seen = {}, Counter[str]()
    for entry in entries:
        if (name := _name(entry)) is None:
            return None
        seen[name] += 1
        found[name if seen[name] == 1 else f"{name} ({seen[name]})"] = entry
    return found


def _name(entry: Any) -> str | None:
    if isinstance(entry, str):
        return entry
    if isinstance(entry, Skill):
        return entry.name.casefold()
    return next((getattr(entry, name) for name in _NAMING_FIELDS if hasattr(entry, name)), None)
