"""Merging the chronicle. Each sitting's lines stay together, and so those of each fight in it."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from garou_desk.campaign.chronicle import Line, Struck
from garou_desk.campaign.marks import Sitting
from garou_desk.campaign.merging.meeting import Copy, Meeting
from garou_desk.campaign.merging.parts import EXISTS
from garou_desk.campaign.merging.values import RecordMerge
from garou_desk.campaign.state import Table

_UNKNOWN = Sitting(id="unknown")


def merged_lines(meeting: Meeting, start: int, sittings: Mapping[str, Sitting]) -> Sequence[Line]:
    """The chronicle from ``start`` on, which is where the copies part."""
    tails = {copy: {line.id: line for line in copy.campaign.chronicle[start:]} for copy in meeting.both}
    ours, theirs = tails.values()
    lines = {key: line for key in ours | theirs if (line := _line(meeting, tails, key))}

    def place(line: Line) -> tuple[int, int, float, str]:
        # The clock only arranges sittings of which neither knew the other.
        sitting = sittings.get(line.by, _UNKNOWN)
        return line.game, sitting.first, sitting.began, line.by

    orders = (
        sorted((lines[key] for key in keys if key in lines), key=place) for keys in (ours | theirs, theirs | ours)
    )
    return min(orders, key=lambda order: [(line.time, line.id) for line in order])


def _line(meeting: Meeting, tails: Mapping[Copy, Mapping[str, Line]], key: str) -> Line | None:
    holders = [copy for copy, tail in tails.items() if key in tail]
    line, last = tails[holders[0]][key], tails[holders[-1]][key]
    if len(holders) > 1 and line == last:
        return line
    for overruled in (copy for copy in meeting.both if line.fight in copy.overruled):
        standing = tails[meeting.across_from(overruled)].get(key)
        if overruled in holders or overruled.marks(Table.CHRONICLE, key).parts:
            meeting.sign(Table.CHRONICLE, key, "")
        return standing or evolve(line, struck=Struck.OVERRULED)
    stands = meeting.standing.get(line.fight)
    disputed = len(holders) > 1 and Struck.OVERRULED in (line.struck, last.struck)
    if stands and disputed and meeting.across_from(stands).news(Table.CHRONICLE, key):
        # Two laptops answered differently, and one of them then played on.
        meeting.sign(Table.CHRONICLE, key, "")
        return tails[stands][key]
    if len(holders) > 1:
        merged: Line = RecordMerge(meeting, Table.CHRONICLE, key).value(line, last)
        return merged
    other = meeting.across_from(holders[0])
    if EXISTS not in other.marks(Table.CHRONICLE, key).parts:
        return line
    # It was undone there, and may have been redone here.
    return line if holders[0].news(Table.CHRONICLE, key) and not other.news(Table.CHRONICLE, key) else None
