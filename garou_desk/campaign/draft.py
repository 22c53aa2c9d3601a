"""The working copy that a command edits. If the command fails, the draft is dropped and nothing has changed."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign import secrets
from garou_desk.campaign.chronicle import Draw, Entry, Line, Struck
from garou_desk.campaign.fights import Fight
from garou_desk.campaign.records import Settings, Status
from garou_desk.campaign.state import Campaign, Change, Edit, Record, Table, table_of
from garou_desk.campaign.world import World
from garou_desk.rules.errors import Illegal
from garou_desk.rules.facts import Fact, Named, typed


class Draft:
    def __init__(self, campaign: Campaign, world: World, override: str | None = None, sitting: str = "") -> None:
        """``override`` is the Storyteller's note, perhaps empty, when she overrules this command's refusals."""
        # It shows every record put so far, but not the new chronicle lines.
        self.campaign = campaign
        self.began = campaign
        self.world = world
        self.override = override
        self.sitting = sitting
        self.fight: Fight | None = None
        # The fight as it was entered, if this command has played a round of it.
        self.played: Fight | None = None
        self._label: Fact | None = None
        self._merge = ""
        self._edits: dict[tuple[Table, str], Edit] = {}
        self._own: dict[Table, dict[str, Record]] = {}

    def describe(self, label: Fact, fight: Fight | None = None, merge: str = "") -> None:
        """Name the undo step and its fight. The first call counts, so commands can call each other."""
        if not self._label:
            self._label, self._merge = label, merge
        self.belongs_to(fight)

    def belongs_to(self, fight: Fight | None) -> None:
        """Make this step, and its lines, part of a fight. The first fight counts."""
        self.fight = self.fight or fight

    def put(self, record: Record) -> None:
        self._set(table_of(record), record.id, record)

    def remove(self, record: Record) -> None:
        self._set(table_of(record), record.id, None)

    def adopt(self, edits: Iterable[Edit]) -> None:
        """Make these edits, which were tried out on a copy of the campaign."""
        for edit in edits:
            if edit.table is Table.CHRONICLE:
                earlier = self._edits.get((edit.table, edit.key), edit)
                self._edits[edit.table, edit.key] = evolve(edit, before=earlier.before)
            else:
                self._set(edit.table, edit.key, edit.after)

    def set_status(self, who: str, **changes: Any) -> None:
        self.put_status(evolve(self.campaign.status(who), **changes))

    def put_status(self, status: Status) -> None:
        self._set(Table.STATUSES, status.id, None if status == Status(id=status.id) else status)

    def log(
        self,
        kind: Entry,
        fact: Fact,
        *reasons: Fact,
        who: Sequence[str] | None = None,
        public: bool = False,
        amount: int | None = None,
        draw: Draw | None = None,
    ) -> str:
        """Add a chronicle line, and return its id. A line about a hidden foe is never public.

        ``who`` is those whom it is about, and by default those whom ``fact`` names.
        """
        characters = self.campaign.characters
        if who is None:
            who = [value.id for value in fact.values.values() if isinstance(value, Named)]
        who = tuple(key for key in dict.fromkeys(who) if key in characters)
        line = Line(
            id=self.world.new_id(),
            time=round(self.world.now(), 1),
            game=self.campaign.settings.game,
            period=self.campaign.settings.period,
            kind=kind,
            fact=fact,
            reasons=reasons,
            amount=amount,
            who=who,
            fight=self.fight.id if self.fight else "",
            fight_name=self.fight.name if self.fight else "",
            round=self.fight.round if self.fight else 0,
            public=public and secrets.may_be_public(self.campaign, fact, who),
            draw=draw,
            by=self.sitting,
        )
        self._edits[Table.CHRONICLE, line.id] = Edit(Table.CHRONICLE, line.id, None, line)
        return line.id

    def touched(self, *tables: Table) -> set[str]:
        """The ids of the records in these tables that have changed so far."""
        return {edit.key for edit in self._edits.values() if edit.table in tables and edit.before != edit.after}

    def logged(self) -> tuple[str, ...]:
        """The ids of the lines added so far."""
        return tuple(key for (table, key), e in self._edits.items() if table is Table.CHRONICLE and not e.before)

    def strike(self, keys: Sequence[str], why: Struck) -> None:
        """Strike these lines out. They stay in the chronicle."""
        for line in self.campaign.lines(keys):
            self._edits[Table.CHRONICLE, line.id] = Edit(Table.CHRONICLE, line.id, line, evolve(line, struck=why))

    def erase(self, line: Line) -> None:
        """Take out a line in which format 1 kept a note. No other line can find its place again on an undo."""
        self._edits[Table.CHRONICLE, line.id] = Edit(Table.CHRONICLE, line.id, line, None)

    def refuse(self, problems: Iterable[Fact]) -> None:
        """Raise the first of these, unless the Storyteller has overridden the command: then log them."""
        for problem in problems:
            if self.override is None:
                raise Illegal(problem)
            why = typed(self.override, problem.rule) if self.override else Fact("allowed", problem.rule)
            self.log(Entry.OVERRIDE, Fact("overridden", problem=problem), why)

    def change(self) -> Change | None:
        edits = tuple(edit for edit in self._edits.values() if edit.before != edit.after)
        if not edits:
            return None
        fight = self.fight.id if self.fight else ""
        label = self._label or Fact("do_change")
        return Change(id=self.world.new_id(), label=label, edits=edits, fight=fight, merge=self._merge)

    def _set(self, table: Table, key: str, record: Record | None) -> None:
        earlier = self._edits.get((table, key))
        before = earlier.before if earlier else self.campaign.get(table, key)
        self._edits[table, key] = Edit(table, key, before, record)
        if isinstance(record, Settings):
            self.campaign = evolve(self.campaign, settings=record)
            return
        # A table is copied once, so an import of thousands stays linear.
        if table not in self._own:
            self._own[table] = dict(getattr(self.campaign, table))
        # A new Campaign each time, since one remembers what it has worked out from its tables.
        copied: dict[str, Any] = {table.value: self._own[table]}
        self.campaign = evolve(self.campaign, **copied)
        if record is None:
            self._own[table].pop(key, None)
        else:
            self._own[table][key] = record
