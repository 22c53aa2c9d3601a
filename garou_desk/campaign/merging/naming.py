"""Any record, part or value of a campaign as a fact, so that a merge can tell of all that a campaign holds."""

import datetime
from collections.abc import Mapping
from typing import Any

import attrs

from garou_desk.campaign.forms import form_names_for
from garou_desk.campaign.games import Award, Game, Note
from garou_desk.campaign.ledger import tracks
from garou_desk.campaign.looks import Picture, Theme
from garou_desk.campaign.merging import counters as counted
from garou_desk.campaign.merging.parts import blank, keys_of
from garou_desk.campaign.records import Settings, Status
from garou_desk.campaign.state import Campaign, Table
from garou_desk.rules.cards.grid import Cells
from garou_desk.rules.effects.effect import Effect
from garou_desk.rules.facts import Fact, typed
from garou_desk.rules.frozen import frozen
from garou_desk.rules.moves import MOVES
from garou_desk.rules.traits import Skill
from garou_desk.wording import effects

# The parts that the window calls something other than their field's name.
_PARTS = {
    "grids": "part_grids",
    "cards": "part_cards",
    "notes": "part_notes",
    "card_notes": "part_card_notes",
    "own": "part_own",
    "house": "part_house",
    "present": "part_present",
    "kinds": "part_kinds",
    "period": "part_period",
    "literal": "part_literal",
    "own_fields": "part_own",
    "mix": "part_mix",
    "retreat": "part_retreat",
}
_COUNTERS = {
    counted.DAMAGE: "count_damage",
    counted.WOUNDS: "count_wounds",
    counted.AGGRAVATED: "count_aggravated",
    counted.FREE_LEVELS: "count_free_levels",
    counted.SPENT: "count_spent",
    counted.USED: "count_used",
    counted.BURNED: "count_burned",
}
_LONGEST_TITLE = 40


@frozen
class Naming:
    """It looks for each name in these copies, in order, since one may have deleted what another names."""

    copies: tuple[Campaign, ...]

    def name(self, key: str) -> str:
        """What this id stands for. Any other text stands for itself."""
        for campaign in self.copies:
            if key in campaign.characters:
                return campaign.name(key)
            fields = {each.id: each for each in campaign.settings.own_fields}
            for records in (campaign.cards, campaign.encounters, fields, campaign.departed):
                if key in records:
                    return records[key].name
        return key

    def subject(self, table: Table, key: str) -> Fact:
        record = next(filter(None, (each.get(table, key) for each in self.copies)), None) or blank(table, key)
        match record:
            case Settings():
                return Fact("the_campaign")
            case Theme():
                return Fact("the_theme")
            case Game():
                return typed(record.title)
            case Status() | None:
                return typed(self.name(key))
            case Note():
                return Fact("the_note", text=_shortened(record.text))
            case Award():
                return Fact("the_award", who=self.name(record.who), award=self.value(record))
        return typed(getattr(record, "name", "") or getattr(record, "heading", "") or key.partition(":")[2] or key)

    def part(self, path: str, depth: int | None = None) -> tuple[Fact, ...]:
        """The keys that lead to it, or the first few."""
        first, *others = keys_of(path)[:depth]
        named = Fact(_PARTS[first]) if first in _PARTS else Fact("part_field", field=first)
        name = self._condition if first == "conditions" else self.name
        return named, *(Fact("part_field", field=name(key)) for key in others)

    def count(self, path: str, amount: int) -> Fact:
        """So much of one of play's counters."""
        what = self.name(counted.subject_of(path))
        capital = what[:1].upper() + what[1:]
        return Fact(_COUNTERS[counted.sort_of(path)], count=amount, subject=capital)

    def value(self, value: Any) -> Fact:
        match value:
            case None | "" | ():
                return Fact("value_none")
            case bool():
                return Fact("value_flag", on=value)
            case str():
                return typed(self.name(value))
            case float() if value > datetime.timedelta(days=365).total_seconds():
                return typed(f"{datetime.datetime.fromtimestamp(value):%H:%M}")
            case (Effect(), *_):
                return typed(effects.write(value, form_names_for(self.copies[0], value)))
            case tuple():
                return Fact("value_list", values=tuple(map(self.value, value)))
            case Mapping():
                return self._fields({self.name(key): each for key, each in value.items()})
            case Cells():
                return Fact("value_grid", rows=_as_table(value), extraordinary=value.extraordinary)
            case Award():
                track = tracks(self.copies[0]).get(value.track) or self.name(value.track)
                return Fact("value_award", amount=value.amount, track=track, reason=value.reason)
            case Picture():
                crop = Fact("value_crop", zoom=f"{value.zoom:.3g}", x=f"{value.x:.0%}", y=f"{value.y:.0%}")
                cropped = value != Picture(file=value.file, name=value.name)
                return Fact("value_picture", name=value.name or value.file[:8], crop=crop if cropped else "")
            case Fact():
                return value
        if isinstance(value, Skill) or not attrs.has(type(value)):
            return typed(str(value))
        fields = attrs.fields(type(value))
        return self._fields({f.name: getattr(value, f.name) for f in fields if _is_told(f, getattr(value, f.name))})

    def _condition(self, key: str) -> str:
        statuses = (status for campaign in self.copies for status in campaign.statuses.values())
        return next((each.name for status in statuses for each in status.conditions if each.id == key), key)

    def _fields(self, fields: Mapping[str, Any]) -> Fact:
        told = tuple(Fact("value_field", field=name, value=self.value(each)) for name, each in fields.items())
        return self.value(told)


def _as_table(cells: Cells) -> str:
    """As it is printed: a column for each of her moves, and a row for each of theirs."""
    rows = [("", *MOVES), *((they, *row) for they, row in zip(MOVES, cells.rows, strict=True))]
    return "\n".join("\t".join(str(cell) for cell in row if cell is not None) for row in rows)


def _is_told(field: "attrs.Attribute[Any]", value: Any) -> bool:
    return field.name != "id" and value != field.default and bool(value)


def _shortened(text: str) -> str:
    line = " ".join(text[: 4 * _LONGEST_TITLE].split())
    return line if len(line) <= _LONGEST_TITLE else f"{line[:_LONGEST_TITLE].rstrip()}…"
