"""Merging what play has done to one character: amounts add, resets are one, and a sum that goes too far is asked."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.marks import Amounts, Tally, cause_of
from garou_desk.campaign.merging import counters as counted
from garou_desk.campaign.merging.counters import HURT, counters, subject_of, with_counters
from garou_desk.campaign.merging.meeting import Copy, Meeting
from garou_desk.campaign.merging.questions import SIDES, Choice, Doubt
from garou_desk.campaign.merging.values import RecordMerge
from garou_desk.campaign.records import Character, Status
from garou_desk.campaign.state import Campaign, Table
from garou_desk.rules.beads.fighter import wound_boxes
from garou_desk.rules.cards.health import State
from garou_desk.rules.limits import MAX_HEALTH, MAX_RATING

_WORSE = (State.STANDING, State.DOWN, State.DEAD)


def plight(character: Character, status: Status) -> State:
    return State.DEAD if fighters.is_dead(character, status) else fighters.card_state(character, status)


class StatusMerge:
    """``merged`` is the campaign so far, which has the characters and the cards."""

    def __init__(self, meeting: Meeting, merged: Campaign, who: str) -> None:
        self._meeting, self._merged, self._who = meeting, merged, who
        # Only a copy that has her knows how she stands.
        self._knowing = [copy for copy in meeting.both if who in copy.campaign.characters and who in merged.characters]
        self._shown = {copy: counters(copy.campaign.status(who)) for copy in self._knowing}
        # Whether the sum was let stand, and fells her.
        self.felled = False

    def status(self) -> Status:
        """It leaves her tallies in the meeting."""
        known = (copy.marks(Table.STATUSES, self._who).tallies for copy in self._meeting.both)
        paths = sorted({path for each in (*known, *self._shown.values()) for path in each})
        tallies = {path: self._tally(path) for path in paths}
        status = Status(id=self._who)
        if self._knowing:
            first, last = self._knowing[0].campaign.status(self._who), self._knowing[-1].campaign.status(self._who)
            status = RecordMerge(self._meeting, Table.STATUSES, self._who).value(first, last)
            sums = {path: self._start(path, tally) + tally.since_reset() for path, tally in tallies.items()}
            if len(self._knowing) > 1:
                self._ask_about(status, sums)
            counts = self._held(sums)
            tallies = {path: evolve(tally, beyond=sums[path] - counts[path]) for path, tally in tallies.items()}
            status = with_counters(status, counts)
        marks = self._meeting.marks_of(Table.STATUSES, self._who)
        marks = evolve(marks, tallies={path: tally for path, tally in tallies.items() if tally != Tally()})
        if marks.parts or marks.tallies or marks.id in self._meeting.marks:
            self._meeting.marks[marks.id] = marks
        return status

    def _own(self, copy: Copy, path: str) -> Tally:
        return copy.marks(Table.STATUSES, self._who).tallies.get(path, Tally())

    def _with_news(self, path: str) -> list[Copy]:
        return [copy for copy in self._meeting.both if copy.news(Table.STATUSES, self._who, path)]

    def _tally(self, path: str) -> Tally:
        meeting = self._meeting
        added = _latest(
            {
                hand: amount
                for hand, amount in self._own(copy, path).added.items()
                if meeting.standing.get(cause_of(hand), copy) is copy
            }
            for copy in meeting.both
        )
        resets = [self._own(copy, path) for copy in self._with_news(path) or meeting.both]
        former = resets[0].former if resets[0].former == resets[-1].former else None
        return Tally(added=added, cleared=_latest(each.cleared for each in resets), former=former)

    def _sum(self, copy: Copy, path: str) -> int:
        return self._shown[copy].get(path, 0) + self._own(copy, path).beyond

    def _start(self, path: str, tally: Tally) -> int:
        """What it counts from: its value before any was marked, or as a reset or an answer left it."""
        starts = {copy: self._sum(copy, path) - self._own(copy, path).since_reset() for copy in self._knowing}
        changed = self._with_news(path)
        if changed and tally.former is not None and not set(changed).intersection(self._knowing):
            # It was reset on the copy that then deleted her.
            return 0
        news = [copy for copy in self._knowing if copy in changed or copy.stranger]
        if len(candidates := {starts[copy] for copy in news or self._knowing}) == 1:
            return candidates.pop()
        if len(changed) > 1 and 0 in candidates:
            return 0
        ours, theirs = (max(0, starts[copy] + tally.since_reset()) for copy in self._meeting.both)
        about = {"table": Table.STATUSES, "key": self._who, "path": path}
        chosen = self._meeting.ask_which(doubt=Doubt.COUNT, ours={path: ours}, theirs={path: theirs}, **about)
        if not news:
            self._meeting.sign(Table.STATUSES, self._who, path)
        return starts[chosen]

    def _ask_about(self, status: Status, sums: dict[str, int]) -> None:
        """Put her answers in place of the sums that go too far."""
        both, who = self._meeting.both, self._who
        grown = [path for path, total in sums.items() if all(total > self._sum(copy, path) for copy in both)]
        for path in grown:
            if path not in HURT and sums[path] > self._most(path, sums):
                self._ask([path], sums)
        if not set(HURT).isdisjoint(grown):
            now = plight(self._merged.characters[who], with_counters(status, self._held(sums)))
            before = (plight(copy.campaign.characters[who], copy.campaign.status(who)) for copy in both)
            if _WORSE.index(now) > max(map(_WORSE.index, before)):
                self.felled = self._ask([path for path in HURT if path in sums], sums) is Choice.BOTH

    def _ask(self, paths: list[str], sums: dict[str, int]) -> Choice:
        values = [{path: shown.get(path, 0) for path in paths} for shown in self._shown.values()]
        about = {"doubt": Doubt.SUM, "table": Table.STATUSES, "key": self._who, "path": paths[0]}
        choice = self._meeting.ask(ours=values[0], theirs=values[1], both={path: sums[path] for path in paths}, **about)
        for path, count in values[SIDES.index(choice)].items() if choice in SIDES else ():
            if count != sums[path]:
                sums[path] = count
                self._meeting.sign(Table.STATUSES, self._who, path)
        return choice

    def _held(self, sums: Mapping[str, int]) -> dict[str, int]:
        """Each within what its counter can hold, or within what a copy has already."""
        found = {}
        for path, total in sums.items():
            most = max(self._most(path, sums), *(shown.get(path, 0) for shown in self._shown.values()))
            found[path] = max(0, min(total, most))
        return found

    def _most(self, path: str, sums: Mapping[str, int]) -> int:
        character, subject = self._merged.characters[self._who], subject_of(path)
        boxes = wound_boxes(character.kind, character.essence)
        if path.startswith(counted.SPENT):
            return int(getattr(character.pools, subject, MAX_RATING))
        if path.startswith(counted.BURNED):
            return sum(skill.level for skill in character.skills if skill.name.casefold() == subject)
        if path.startswith(counted.USED) and (card := self._merged.cards.get(subject)) and card.limit:
            return card.limit
        return {
            counted.DAMAGE: character.health.points,
            counted.AGGRAVATED: boxes,
            counted.WOUNDS: boxes - max(0, sums.get(counted.AGGRAVATED, 0)),
        }.get(path, MAX_HEALTH)


def _latest(versions: Iterable[Amounts]) -> Amounts:
    found: dict[str, tuple[int, int]] = {}
    for amounts in versions:
        found |= {hand: max(amount, found.get(hand, amount)) for hand, amount in amounts.items()}
    return found
