"""Takes a record apart into the changes that can be ticked singly, and puts back those that are not taken."""

from collections.abc import Iterable
from typing import Any, TypeVar

from attrs import evolve

from garou_desk.campaign.looks import Picture
from garou_desk.campaign.records import Card, Character
from garou_desk.exchange import cells, lists
from garou_desk.exchange.columns import (
    BONUS_KEYS,
    CARDS,
    CHARACTERS,
    COLUMN_BONUS_KEYS,
    HELD_KEYS,
    SCORE_KEYS,
    THRESHOLD_KEYS,
    Layout,
)
from garou_desk.exchange.flat import CARD_FIELDS, CHARACTER_FIELDS, NameIndex, values_of
from garou_desk.exchange.reading import Entry
from garou_desk.exchange.review import Review, Values
from garou_desk.rules.cards.grid import Attribute, Grid

R = TypeVar("R", Character, Card)

_HEALTH = ("health", *THRESHOLD_KEYS)
_BONUS = (*COLUMN_BONUS_KEYS.values(), *BONUS_KEYS.values(), "extraordinary")
_DURATION = ("lasts", "rounds")
# A long text is read for its marks or not according to ``literal``, which goes with it.
_MARKED = ("text", "description")


def name_value(name: str) -> str:
    """A name as an import knows it again."""
    return cells.name_key(lists.one_name(name))


def single_values(record: Character | Card, columns: Values, names: NameIndex) -> dict[str, Any]:
    """From the values of its ``columns``. Each card that she holds is a value, so that two lists of them can merge."""
    values = {key: value for key, value in columns.items() if key != "namesake"}
    if isinstance(record, Card):
        return values | {"name": name_value(record.name), "picture": _file(record.look.picture)}
    for key in (*HELD_KEYS.values(), "attributes", "extraordinary"):
        del values[key]
    values |= {attribute.value: 1 + grid.extraordinary for attribute, grid in record.grids.items()}
    values |= {_held_key(key, names): _her_copy(record, key) for key in record.cards if key in names.cards}
    return values | {"name": name_value(record.name), "picture": _file(record.picture)}


def _agree_where_alike(entry: Entry, old: Values, new: Values, review: Review) -> None:
    """What the row says and the campaign has already is a fresh start for the next import."""
    listed = tuple(f"{key}: " for key in HELD_KEYS.values() if key in entry.values)
    said = [*entry.values, *review.keys_starting(listed), *(key for key in new if key.startswith(listed))]
    alike = (key for key in said if old.get(key) == new.get(key) and (key in new or key.startswith(listed)))
    review.agree({key: new.get(key) for key in alike})


class _Merger:
    """``before`` is the campaign's record, and ``after`` what the whole row would make of it."""

    def __init__(self, old: Values, new: Values, names: NameIndex, review: Review) -> None:
        self._old, self._new, self._names, self._review = old, new, names, review

    def card(self, before: Card, after: Card) -> Card:
        plain = (key for key in (*CARD_FIELDS, "effects") if key not in _DURATION)
        kept = self._kept_fields(before, after, plain, CARDS)
        if self._keeps_together("Duration", _DURATION, CARDS):
            kept |= {"lasts": before.lasts, "rounds": before.rounds, "untimed": before.untimed}
        if self._keeps_together("Grid", _BONUS, CARDS):
            kept |= {"bonus": before.bonus, "grid": before.grid}
        if self._keeps_picture(before.look.picture, after.look.picture):
            kept["look"] = before.look
        return evolve(after, **kept) if kept else after

    def character(self, before: Character, after: Character) -> Character:
        kept = self._kept_fields(before, after, CHARACTER_FIELDS, CHARACTERS)
        if self._keeps_together("Health", _HEALTH, CHARACTERS):
            kept["health"] = before.health
        if before.grids != after.grids:
            grids = {each: self._grid(each, before.grids.get(each), after.grids.get(each)) for each in Attribute}
            kept["grids"] = {each: grid for each, grid in grids.items() if grid}
        kept |= self._kept_cards(before, after)
        if self._keeps_picture(before.picture, after.picture):
            kept["picture"] = before.picture
        return evolve(after, **kept) if kept else after

    def _keeps(self, title: str, old: object, new: object, *keys: str) -> bool:
        return not self._review.takes(title, old, new, {key: self._new.get(key) for key in keys})

    def _differing(self, keys: Iterable[str]) -> list[str]:
        return [key for key in keys if self._old.get(key) != self._new.get(key)]

    def _kept_fields(
        self, before: Character | Card, after: Character | Card, keys: Iterable[str], layout: Layout
    ) -> dict[str, Any]:
        kept: dict[str, Any] = {}
        for key in self._differing(keys):
            column = layout.by_key[key]
            old, new = column.cell(self._old[key]), column.cell(self._new[key])
            if key == "name":
                old, new = before.name, after.name
            if self._keeps(column.title, old, new, key):
                kept[key] = getattr(before, key)
                if key in _MARKED:
                    kept["literal"] = before.literal
        return kept

    def _keeps_together(self, title: str, keys: tuple[str, ...], layout: Layout) -> bool:
        """Values that make sense only as a whole, such as health and its thresholds."""
        columns = [layout.by_key[key] for key in self._differing(keys)]
        if len(columns) == 1:
            (only,) = columns
            return self._keeps(only.title, only.cell(self._old[only.key]), only.cell(self._new[only.key]), *keys)
        old, new = (
            ", ".join(f"{each.title} {each.cell(values[each.key])}" for each in columns if values[each.key])
            for values in (self._old, self._new)
        )
        return bool(columns) and self._keeps(title, old, new, *keys)

    def _keeps_picture(self, old: Picture | None, new: Picture | None) -> bool:
        return old != new and self._keeps("Picture", old.name if old else "", new.name if new else "", "picture")

    def _grid(self, attribute: Attribute, old: Grid | None, new: Grid | None) -> Grid | None:
        keys = SCORE_KEYS[attribute]
        if old == new:
            return old
        if old and new and old.extraordinary == new.extraordinary:
            changed = ((pair, key) for pair, key in keys.items() if old.score(*pair) != new.score(*pair))
            kept = [pair for pair, key in changed if self._keeps(key, old.score(*pair), new.score(*pair), key)]
            return new.with_scores({pair: old.score(*pair) for pair in kept})
        whole = (attribute.value, *keys.values())
        return old if self._keeps(f"{attribute} card", _grid_words(old), _grid_words(new), *whole) else new

    def _kept_cards(self, before: Character, after: Character) -> dict[str, Any]:
        names, holder, any_kept = self._names, dict.fromkeys((*before.cards, *after.cards), after), False
        for key in holder:
            if key in names.cards and (old := _her_copy(before, key)) != (new := _her_copy(after, key)):
                title = f"{names.cards[key].name} ({names.cards[key].kind})"
                if self._keeps(title, _copy_words(old), _copy_words(new), _held_key(key, names)):
                    holder[key], any_kept = before, True
        if not any_kept:
            return {}
        return {
            "cards": tuple(key for key, hers in holder.items() if key in hers.cards),
            "counts": {key: hers.counts[key] for key, hers in holder.items() if key in hers.counts},
            "card_notes": {key: hers.card_notes[key] for key, hers in holder.items() if key in hers.card_notes},
        }


def merged(entry: Entry, before: R, after: R, old: Values, names: NameIndex, review: Review) -> tuple[R, Values]:
    """The record with only the changes that are taken, and the values of its columns."""
    columns = values_of(after, names)
    new = single_values(after, columns, names)
    _agree_where_alike(entry, old, new, review)
    merger = _Merger(old, new, names, review)
    record = merger.card(before, after) if isinstance(after, Card) else merger.character(before, after)
    # She is known by the sheet's name next time, whichever she goes by here.
    review.agree({"name": new["name"]})
    return record, columns if record == after else values_of(record, names)


def _file(picture: Picture | None) -> str:
    return picture.file if picture else ""


def _held_key(key: str, names: NameIndex) -> str:
    card = names.cards[key]
    number = names.namesake(card) or 1
    return f"{HELD_KEYS[card.kind]}: {cells.name_key(card.name)}" + (f" #{number}" if number > 1 else "")


def _her_copy(character: Character, key: str) -> int | tuple[int, str] | None:
    """How many she has, with her note if there is one."""
    if key not in character.cards:
        return None
    count, note = character.counts.get(key, 1), character.card_notes.get(key)
    return (count, note) if note else count


def _copy_words(copy: int | tuple[int, str] | None) -> str:
    if isinstance(copy, tuple):
        return f"{_copy_words(copy[0])}, with the note {copy[1]}"
    if copy is None:
        return "not held"
    return f"held x{copy}" if copy > 1 else "held"


def _grid_words(grid: Grid | None) -> str:
    if grid is None:
        return "none"
    return "extraordinary" if grid.extraordinary else "ordinary"
