"""What can be undone and redone."""

from enum import StrEnum

from attrs import define, evolve, field

from garou_desk.campaign.marks import Sitting
from garou_desk.campaign.state import Change, Edit
from garou_desk.rules.frozen import frozen

DEPTH = 200


class Motion(StrEnum):
    DO = "do"
    UNDO = "undo"
    REDO = "redo"


@frozen
class Step:
    """A change as it was applied. An undo or a redo keeps the id of the change that it answers.

    It is the last step of the sitting that it is ``by``. A merge, and a step from format 1, have none.
    """

    motion: Motion
    change: Change
    by: Sitting | None = None


@define
class History:
    """Both lists are oldest first, and hold changes as they were last applied."""

    done: list[Change] = field(factory=list)
    undone: list[Change] = field(factory=list)

    def copy(self) -> "History":
        return History(list(self.done), list(self.undone))

    def record(self, step: Step) -> None:
        change = step.change
        if step.motion is Motion.UNDO:
            self.done = [each for each in self.done if each.id != change.id]
            self.undone = [*self.undone, change][-DEPTH:]
            # What is typed next starts a step of its own.
            if self.done and self.done[-1].merge:
                self.done[-1] = evolve(self.done[-1], merge="")
            return
        if step.motion is Motion.REDO:
            self.undone = [each for each in self.undone if each.id != change.id]
        else:
            # Another fight's rewound rounds can still be redone.
            self.undone = [each for each in self.undone if each.fight not in ("", change.fight)]
        if change.merge and self.done and self.done[-1].merge == change.merge:
            change = _merged(self.done.pop(), change)
        if change.edits:
            self.done = [*self.done, change][-DEPTH:]


def _merged(first: Change, second: Change) -> Change:
    edits = {(edit.table, edit.key): edit for edit in first.edits}
    for edit in second.edits:
        earlier = edits.get((edit.table, edit.key), edit)
        edits[edit.table, edit.key] = Edit(edit.table, edit.key, earlier.before, edit.after)
    return evolve(first, label=second.label, edits=tuple(e for e in edits.values() if e.before != e.after))
