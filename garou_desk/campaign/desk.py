"""The one way in which a campaign changes."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.history import History, Motion, Step
from garou_desk.campaign.marks import next_step
from garou_desk.campaign.merging.marking import keeping_later_marks, marked
from garou_desk.campaign.play.kinds import tidy_up
from garou_desk.campaign.play.recording import keep_rounds
from garou_desk.campaign.references import repaired
from garou_desk.campaign.state import Campaign, Change, Table
from garou_desk.campaign.world import World
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, Named

P = ParamSpec("P")
T = TypeVar("T")
# Picks the changes that an undo or a redo may take.
Scope = Callable[[Change], bool]


def everything(_: Change) -> bool:
    return True


class Desk:
    """Holds the current campaign and its history, and tells its listeners of each step."""

    def __init__(self, campaign: Campaign, history: History | None = None, world: World | None = None) -> None:
        self.campaign = campaign
        self.history = history or History()
        self.world = world or World()
        # A new one at each opening, since the file may have been copied, and that copy goes its own way.
        self.sitting = self.world.new_id()
        self.listeners: list[Callable[[Step], None]] = []

    def do(self, command: Callable[Concatenate[Draft, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.run(lambda draft: command(draft, *args, **kwargs))

    def run(self, command: Callable[[Draft], T], override: str | None = None) -> T:
        """Carry out a command whole or not at all. With ``override``, rules that object are logged instead."""
        draft = Draft(self.campaign, self.world, override, self.sitting)
        result = command(draft)
        tidy_up(draft)
        keep_rounds(draft)
        if change := draft.change():
            self.take(self.step(Motion.DO, change))
        return result

    def step(self, motion: Motion, change: Change) -> Step:
        """This change as the next step of this sitting."""
        if change.brings_copy:
            return Step(motion, change)
        return Step(
            motion, change, next_step(self.campaign.sittings, self.sitting, self.world.laptop, self.world.now())
        )

    def copy(self) -> "Desk":
        """One on which steps can be tried, for this one to take later."""
        trial = Desk(self.campaign, self.history.copy(), self.world)
        trial.sitting = self.sitting
        return trial

    def take(self, step: Step, after: Campaign | None = None) -> None:
        """Apply a step: a new one, or one read back from the journal. ``after`` is what it left on a copy."""
        self.campaign = after or marked(self.campaign, step).applied(step.change.edits)
        if step.change.brings_copy:
            self.sitting = self.world.new_id()
        self.history.record(step)
        for listener in self.listeners:
            listener(step)

    def next_undo(self, scope: Scope = everything) -> Change | None:
        return next(filter(scope, reversed(self.history.done)), None)

    def next_redo(self, scope: Scope = everything) -> Change | None:
        return next(filter(scope, reversed(self.history.undone)), None)

    def undo(self, scope: Scope = everything) -> Change:
        """Take back the latest change in scope, even out of order if nothing later touched its records."""
        if (change := self.next_undo(scope)) is None:
            raise Refusal(Fact("nothing_to_undo"))
        keys = change.keys
        for later in reversed(self.history.done):
            if later is change:
                break
            if shared := keys & later.keys:
                fight, subject = self.campaign.fights.get(later.fight), self._subject(*min(shared))
                where = fight.named if fight else None
                raise Refusal(Fact("undo_blocked", label=change.label, later=later.label, fight=where, subject=subject))
        return self._reverse(Motion.UNDO, change)

    def redo(self, scope: Scope = everything) -> Change:
        if (change := self.next_redo(scope)) is None:
            raise Refusal(Fact("nothing_to_redo"))
        for edit in change.edits:
            if edit.table is not Table.CHRONICLE and self.campaign.get(edit.table, edit.key) != edit.after:
                subject = self._subject(edit.table, edit.key)
                raise Refusal(Fact("redo_blocked", label=change.label, subject=subject))
        return self._reverse(Motion.REDO, change)

    def _reverse(self, motion: Motion, change: Change) -> Change:
        reverse = change.reversed()
        step = self.step(motion, keeping_later_marks(self.campaign, reverse) if change.brings_copy else reverse)
        after = self.campaign.applied(step.change.edits)
        undo = motion is Motion.UNDO
        for fight in after.fights.values():
            if not fight.has_its_parties(after.characters, after.cards):
                raise Refusal(Fact("would_lose_party", label=change.label, undo=undo, fight=fight.named))
        if _could_dangle(step.change) and len(repaired(after)[1]) > len(repaired(self.campaign)[1]):
            raise Refusal(Fact("would_dangle", label=change.label, undo=undo))
        self.take(step)
        return change

    def _subject(self, table: Table, key: str) -> Named | Fact:
        if table in (Table.CHARACTERS, Table.STATUSES, Table.CARDS):
            return self.campaign.named(key)
        return Fact("the_fight") if table is Table.FIGHTS else Fact("the_table", table=table)


def _could_dangle(change: Change) -> bool:
    """Whether it changes who and what there is, or what names them. A round does not, and is spared the search."""
    made_or_removed = any(None in (edit.before, edit.after) for edit in change.edits if edit.table is Table.FIGHTS)
    return made_or_removed or not change.touches(Table.FIGHTS) or change.touches(Table.CHARACTERS, Table.CARDS)
