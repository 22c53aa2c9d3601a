"""A character or a card that only one copy has. Playing her, or dealing it, counts as an edit against its deletion."""

from collections.abc import Mapping

from attrs import evolve

from garou_desk.campaign.fights import Fight
from garou_desk.campaign.merging.meeting import Copy, Meeting
from garou_desk.campaign.merging.parts import EXISTS, PLAYED, path_to
from garou_desk.campaign.merging.questions import Doubt
from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Record, Table


def one_sided(meeting: Meeting, table: Table, fights: Mapping[str, Fight]) -> dict[str, Record | None]:
    """What becomes of each. A deletion that does not stand is overruled, with all that it took away."""
    found = {}
    for key in meeting.differing(table):
        holders = [copy for copy in meeting.both if copy.campaign.get(table, key)]
        if len(holders) == 1:
            found[key] = (
                holders[0].campaign.get(table, key) if _stays(meeting, holders[0], table, key, fights) else None
            )
    return found


def _stays(meeting: Meeting, holder: Copy, table: Table, key: str, fights: Mapping[str, Fight]) -> bool:
    other, record = meeting.across_from(holder), holder.campaign.get(table, key)
    if isinstance(record, Character) and record.extra:
        return any(key in fight.members for fight in fights.values())
    edited, deleted = bool(holder.news(table, key)), bool(other.news(table, key))
    if edited and not deleted:
        return True
    if deleted and not (edited or holder.stranger or _in_use(meeting, holder, table, key)):
        return False
    if not (edited or deleted) and holder.stranger != other.stranger:
        return holder.stranger
    ours, theirs = (copy.campaign.get(table, key) for copy in meeting.both)
    stays = meeting.ask_which(doubt=Doubt.DELETION, table=table, key=key, ours=ours, theirs=theirs) is holder
    if not edited:
        meeting.sign(table, key, EXISTS)
    if stays:
        other.overruled.add(key)
        _forget_lost_edits(meeting, holder, table, key)
    return stays


def _forget_lost_edits(meeting: Meeting, holder: Copy, table: Table, key: str) -> None:
    """What was changed before the deletion went with it, and may yet come back from a third copy."""
    marks = meeting.marks_of(table, key)
    existence = {path: steps for path, steps in marks.parts.items() if path == EXISTS}
    meeting.marks[marks.id] = evolve(marks, parts={**holder.marks(table, key).parts, **existence})


def _in_use(meeting: Meeting, copy: Copy, table: Table, key: str) -> bool:
    """Whether this copy has done something with it that the other has not heard of."""
    campaign = copy.campaign
    for fight in campaign.fights.values():
        stands = meeting.standing.get(fight.id) is copy and copy.news(Table.FIGHTS, fight.id, PLAYED)
        if stands and key in (*fight.members, *fight.party_cards):
            return True
    if table is Table.CARDS:
        return any(copy.news(Table.CHARACTERS, each.id, path_to("cards/", key)) for each in campaign.holders(key))
    tallies = copy.marks(Table.STATUSES, key).tallies.values()
    counted = any(copy.is_news(hand, step) for tally in tallies for hand, (step, _) in tally.added.items())
    awarded = any(award.who == key and copy.news(Table.AWARDS, award.id) for award in campaign.awards.values())
    return counted or awarded or bool(copy.news(Table.STATUSES, key))
