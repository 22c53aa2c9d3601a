"""Marking each step as it is taken. The marks follow from the step alone, so the journal need not hold them."""

from attrs import evolve

from garou_desk.campaign.history import Motion, Step
from garou_desk.campaign.marks import Marks, Sitting, Tally, hand_of, marks_key
from garou_desk.campaign.merging.counters import counters
from garou_desk.campaign.merging.parts import EXISTS, PLAYED, ROUND, blank, differences
from garou_desk.campaign.records import Status
from garou_desk.campaign.state import Campaign, Change, Edit, Table

# What a fight or a deletion does to these is taken back if a merge overrules it.
_FOLLOWING = (Table.CHARACTERS, Table.STATUSES, Table.DEPARTED, Table.ENCOUNTERS)


def marked(campaign: Campaign, step: Step) -> Campaign:
    """The campaign with the marks of this step, which is about to be taken."""
    if step.by is None:
        return campaign
    marker = _Marker(campaign, step, step.by)
    for edit in step.change.edits:
        marker.mark(edit)
    if step.change.fight and step.change.touches(Table.FIGHTS, Table.CHARACTERS, Table.STATUSES):
        marker.sign(Table.FIGHTS, step.change.fight, PLAYED)
    return evolve(campaign, sittings={**campaign.sittings, step.by.id: step.by}, marks=marker.marks)


def keeping_later_marks(campaign: Campaign, undoing: Change) -> Change:
    """The undo of a merge, without forgetting steps that were taken and undone since. Another copy may have them."""

    def kept(edit: Edit) -> Edit:
        now = campaign.marks.get(edit.key) if edit.table is Table.MARKS else None
        if now is None or now == edit.before:
            return edit
        merged, earlier = (
            each if isinstance(each, Marks) else Marks(id=edit.key) for each in (edit.before, edit.after)
        )
        parts = {path: steps for path, steps in now.parts.items() if steps != merged.parts.get(path)}
        tallies = dict(earlier.tallies)
        for path, tally in now.tallies.items():
            known = merged.tallies.get(path, Tally()).added
            if later := {hand: amount for hand, amount in tally.added.items() if amount != known.get(hand)}:
                was = tallies.get(path, Tally())
                tallies[path] = evolve(was, added={**was.added, **later})
        return Edit(Table.MARKS, edit.key, now, evolve(earlier, parts={**earlier.parts, **parts}, tallies=tallies))

    return evolve(undoing, edits=tuple(map(kept, undoing.edits)))


class _Marker:
    def __init__(self, campaign: Campaign, step: Step, by: Sitting) -> None:
        self.marks = dict(campaign.marks)
        self._motion, self._fight, self._by = step.motion, step.change.fight, by
        self._cause = self._fight or _deleted(step.change)
        # Her status comes and goes with her, and that is no change to it.
        self._coming_or_going = {
            edit.key
            for edit in step.change.edits
            if edit.table is Table.CHARACTERS
            and (edit.after is None or (edit.before is None and step.motion is not Motion.DO))
        }

    def mark(self, edit: Edit) -> None:
        table, key = edit.table, edit.key
        old, new = edit.before or blank(table, key), edit.after or blank(table, key)
        if table is Table.ROUNDS:
            if old is None and self._fight:
                self.sign(Table.FIGHTS, self._fight, ROUND)
        elif table is Table.FIGHTS:
            self.sign(table, key, EXISTS if new else PLAYED)
        elif isinstance(old, Status) and isinstance(new, Status):
            if key not in self._coming_or_going:
                self._mark_status(old, new)
        elif old and new:
            for path, _, _ in differences(old, new):
                self.sign(table, key, path)
        elif old or self._motion is not Motion.DO:
            self.sign(table, key, EXISTS)
        elif table is not Table.CHRONICLE:
            self.sign(table, key, "")

    def sign(self, table: Table, key: str, path: str, alone: bool = False) -> None:
        """This step has the last word on that part. ``alone``, it stands whatever becomes of its fight."""
        marks = self._of(table, key)
        hand = hand_of(self._by.id, self._cause if table in _FOLLOWING and not alone else "")
        parts = {each: steps for each, steps in marks.parts.items() if not each.startswith(path)}
        self.marks[marks.id] = evolve(marks, parts={**parts, path: {hand: self._by.last}})

    def _of(self, table: Table, key: str) -> Marks:
        return self.marks.get(marks_key(table, key)) or Marks(id=marks_key(table, key))

    def _mark_status(self, old: Status, new: Status) -> None:
        for path, _, _ in differences(old, new):
            self.sign(Table.STATUSES, new.id, path)
        before, after = counters(old), counters(new)
        for path in before | after:
            if before.get(path) != after.get(path):
                self._count(new.id, path, before.get(path, 0), after.get(path, 0))

    def _count(self, who: str, path: str, old: int, new: int) -> None:
        marks = self._of(Table.STATUSES, who)
        was = marks.tallies.get(path, Tally())
        undo = self._motion is Motion.UNDO
        if not (self._fight or undo or new):
            former = {hand: was.cleared.get(hand, (0, 0)) for hand in was.added}
            former = {hand: amount for hand, amount in former.items() if amount != was.added[hand]}
            tally = Tally(added=was.added, cleared={**was.cleared, **was.added}, former=former)
        elif undo and not (self._fight or old) and was.former is not None:
            tally = Tally(added=was.added, cleared={**was.cleared, **was.former})
        else:
            hand = hand_of(self._by.id, self._fight)
            total = was.added.get(hand, (0, 0))[1] + new - old
            tally = evolve(was, added={**was.added, hand: (self._by.last, total)}, beyond=0)
        self.marks[marks.id] = evolve(marks, tallies={**marks.tallies, path: tally})
        # The mark is on where the count starts from, which a plain amount leaves alone.
        if was.beyond or tally.added is was.added:
            self.sign(Table.STATUSES, who, path, alone=True)


def _deleted(change: Change) -> str:
    """The one character or card that it deletes, if that is what it does."""
    gone = [edit.key for edit in change.edits if edit.table in (Table.CHARACTERS, Table.CARDS) and edit.after is None]
    return gone[0] if len(gone) == 1 else ""
