"""Keeping each round that is played, for as long as its fight is open."""

from attrs import evolve

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Fight
from garou_desk.campaign.past import ROUNDS_KEPT, PastRound, round_key
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.state import Table


def keep_rounds(draft: Draft) -> None:
    """After any command: keep the round that it has played, and let go of those of a fight that it has closed."""
    if draft.played and draft.played.id in draft.campaign.fights:
        _keep(draft, draft.played)
    if closed := draft.touched(Table.FIGHTS) - draft.campaign.fights.keys():
        for past in [each for each in draft.campaign.rounds.values() if each.entered.id in closed]:
            draft.remove(past)


def _keep(draft: Draft, entered: Fight) -> None:
    began, campaign, members = draft.began, draft.campaign, entered.members
    if draft.override is not None:
        # What she overruled as it resolved must not stop a replay.
        entered = evolve(entered, waived=(*entered.waived, *kind_of(entered).problems(began, entered)))
    draft.put(
        PastRound(
            id=round_key(entered.id, entered.round),
            entered=entered,
            left=campaign.fights[entered.id],
            before={who: began.statuses[who] for who in members if who in began.statuses},
            after={who: campaign.status(who) for who in members if campaign.status(who) != began.status(who)},
            held={who: cards for who in members if (cards := campaign.characters[who].cards)},
            counts={who: counts for who in members if (counts := campaign.characters[who].counts)},
            lines=draft.logged(),
        )
    )
    if oldest := campaign.rounds.get(round_key(entered.id, entered.round - ROUNDS_KEPT)):
        draft.remove(oldest)
