"""One item that each copy has given to someone else, or taken from someone else."""

from garou_desk.campaign.commands import cards
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.merging.meeting import Copy, Meeting
from garou_desk.campaign.merging.parts import path_to
from garou_desk.campaign.merging.questions import SIDES, Doubt
from garou_desk.campaign.state import Table


def settle_items(draft: Draft, meeting: Meeting) -> None:
    """Many can hold a Knife. It is one item if both took it from the same giver, or if nobody else has such a card."""
    changed = [who for who in meeting.differing(Table.CHARACTERS) if _in_both(meeting, who)]
    (gained_here, lost_here), (gained_there, lost_there) = (_dealt(copy, changed) for copy in meeting.both)
    for key in sorted(gained_here.keys() & gained_there.keys()):
        card, holders = draft.campaign.cards.get(key), {each.id for each in draft.campaign.holders(key)}
        takers = [sorted(holders.intersection(gained[key])) for gained in (gained_here, gained_there)]
        if not (card and card.kind.portable and all(takers)):
            continue
        one_giver = not lost_here.get(key, set()).isdisjoint(lost_there.get(key, ()))
        if one_giver or (len(holders) == 2 and not card.starter):
            choice = meeting.ask(doubt=Doubt.ITEM, table=Table.CARDS, key=key, ours=takers[0], theirs=takers[1])
            for who in takers[1 - SIDES.index(choice)] if choice in SIDES else ():
                cards.take_card(draft, who, key)
    for key in sorted(lost_here.keys() & lost_there.keys()):
        _settle_lost(draft, meeting, key)


def _settle_lost(draft: Draft, meeting: Meeting, key: str) -> None:
    """Two who answered that question each her own way would otherwise leave the item with nobody."""
    now = draft.campaign
    card = now.cards.get(key)
    had = [sorted(each.id for each in copy.campaign.holders(key) if each.id in now.characters) for copy in meeting.both]
    if card and card.kind.portable and all(had) and not now.holders(key):
        choice = meeting.ask(doubt=Doubt.LOST, table=Table.CARDS, key=key, ours=had[0], theirs=had[1])
        for who in had[SIDES.index(choice)] if choice in SIDES else ():
            cards.give_card(draft, who, key)


def _in_both(meeting: Meeting, who: str) -> bool:
    return all(who in copy.campaign.characters for copy in meeting.both)


def _dealt(copy: Copy, changed: list[str]) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """By card: who has gained it in this copy alone, and who has lost it, unknown to the other."""
    gained: dict[str, set[str]] = {}
    lost: dict[str, set[str]] = {}
    for who in changed:
        here, there = copy.campaign.characters[who].cards, copy.other.characters[who].cards
        marked = (path.split("/")[1] for path in copy.marks(Table.CHARACTERS, who).parts if path.startswith("cards/"))
        for key in (key for key in marked if copy.news(Table.CHARACTERS, who, path_to("cards/", key))):
            if key not in here:
                lost.setdefault(key, set()).add(who)
            elif key not in there:
                gained.setdefault(key, set()).add(who)
    return gained, lost
