"""A fight comes across whole: its record, the rounds that it keeps, and what it has counted."""

from collections import Counter
from collections.abc import Mapping

from garou_desk.campaign.fights import Fight
from garou_desk.campaign.marks import cause_of
from garou_desk.campaign.merging.meeting import Copy, Meeting
from garou_desk.campaign.merging.parts import PLAYED, ROUND
from garou_desk.campaign.merging.questions import Doubt
from garou_desk.campaign.merging.values import greater
from garou_desk.campaign.past import PastRound
from garou_desk.campaign.state import Table
from garou_desk.rules.frozen import frozen

# By character, counter and hand: the latest step and the amount.
Results = dict[tuple[str, str, str], tuple[int, int]]


@frozen
class Version:
    """One copy's version of a fight. Once that is closed, only its results are left."""

    fight: Fight | None
    results: Results

    def sums(self) -> dict[tuple[str, str], int]:
        """By character and counter."""
        sums = Counter[tuple[str, str]]()
        for (who, path, _), (_, amount) in self.results.items():
            sums[who, path] += amount
        return {key: amount for key, amount in sums.items() if amount}


def merged_fights(meeting: Meeting) -> tuple[dict[str, Fight], dict[str, PastRound]]:
    """It leaves in the meeting which version of each fight stands, and which are overruled."""
    results = [_results(copy, meeting.differing(Table.STATUSES)) for copy in meeting.both]
    fights = dict(meeting.ours.campaign.fights)
    for key in sorted({*meeting.differing(Table.FIGHTS), *results[0], *results[1]}):
        ours, theirs = (
            Version(copy.campaign.fights.get(key), its.get(key, {}))
            for copy, its in zip(meeting.both, results, strict=True)
        )
        standing = meeting.standing[key] = _standing(meeting, key, ours, theirs)
        fights.pop(key, None)
        if fight := standing.campaign.fights.get(key):
            fights[key] = fight
    rounds = {
        key: past
        for copy in meeting.both
        for key, past in copy.campaign.rounds.items()
        if meeting.standing.get(past.entered.id, meeting.ours) is copy
    }
    return fights, rounds


def _standing(meeting: Meeting, key: str, ours: Version, theirs: Version) -> Copy:
    def with_news(path: str) -> list[Copy]:
        return [copy for copy in meeting.both if copy.news(Table.FIGHTS, key, path)]

    played, changed = with_news(PLAYED), with_news("")
    # What a stranger has of it may have been played in format 1.
    strangers = [copy for copy in meeting.both if copy.stranger and (key in copy.campaign.fights or not played)]
    if ours != theirs:
        played += [copy for copy in strangers if copy not in played]
    if len(played) == 1:
        return played[0]
    if ours == theirs and len(with_news(ROUND)) < 2:
        return (played or changed or [meeting.ours])[0]
    if changed and not played and ours.results == theirs.results:
        # It was only tidied, as when a fighter lost a card.
        return max(changed, key=lambda copy: greater(copy.campaign.fights.get(key)))
    if ours.fight == theirs.fight and ours.sums() == theirs.sums() and not with_news(ROUND):
        # Both did no more than close it, and its armour wears once.
        standing = meeting.ours if sorted(ours.results.items()) > sorted(theirs.results.items()) else meeting.theirs
    else:
        standing = meeting.ask_which(doubt=Doubt.FIGHT, table=Table.FIGHTS, key=key, ours=ours, theirs=theirs)
    meeting.across_from(standing).overruled.add(key)
    if not played:
        meeting.sign(Table.FIGHTS, key, PLAYED)
    return standing


def _results(copy: Copy, statuses: list[str]) -> Mapping[str, Results]:
    """By fight, what it has counted on these characters."""
    found: dict[str, Results] = {}
    for who in statuses:
        for path, tally in copy.marks(Table.STATUSES, who).tallies.items():
            for hand, amount in tally.added.items():
                if fight := cause_of(hand):
                    found.setdefault(fight, {})[who, path, hand] = amount
    return found
