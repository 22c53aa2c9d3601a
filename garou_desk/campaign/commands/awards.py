"""Writing in the ledger: Renown, experience and counters (X8)."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign import ledger
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.games import Award
from garou_desk.campaign.state import Campaign
from garou_desk.rules.advancement import Track
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.rules.facts import Fact, noted


def award(draft: Draft, /, everyone: Sequence[str], track: str, amount: int, reason: str = "", **more: Any) -> None:
    """Give each of these the same, or with a negative ``amount`` take it. ``more`` is further fields of Award."""
    if not amount:
        raise Malformed("An award needs an amount other than 0.")
    campaign = draft.campaign
    named = tuple(map(campaign.named, everyone))
    fact = Fact("awarded", who=named, amount=amount, track=ledger.tracks(campaign)[track])
    draft.describe(Fact("do_award_many", count=len(named), track=fact.values["track"]) if len(named) > 3 else fact)
    for who in everyone:
        enter(draft, who, track, amount, reason, **more)
    draft.log(Entry.AWARD, fact, *noted(reason.strip()), who=everyone)


def enter(draft: Draft, who: str, track: str, amount: int, reason: str, **more: Any) -> None:
    """An entry in the game at hand, with no line in the chronicle."""
    game, now = draft.campaign.settings.game, round(draft.world.now(), 1)
    # Given on two laptops, the experience for coming is still one entry.
    key = f"came:{game}:{who}" if more.get("for_attending") else draft.world.new_id()
    draft.put(
        Award(
            id=key,
            who=who,
            track=track,
            amount=amount,
            reason=reason.strip(),
            game=game,
            time=now,
            **more,
        )
    )


def unpaid(campaign: Campaign) -> list[str]:
    """Those who are owed the experience of the game at hand. With none, it refuses and says why."""
    if not (owed := ledger.owed_experience(campaign)):
        raise Refusal(Fact("experience_given" if campaign.tonight.present else "nobody_came"))
    return owed


def give_experience(draft: Draft, amount: int, reason: str, only: Sequence[str] | None = None) -> None:
    """To all who came to the game at hand and have not had it, or to ``only`` some of them."""
    owed = [who for who in unpaid(draft.campaign) if only is None or who in only]
    award(draft, owed, Track.EXPERIENCE.value, amount, reason, for_attending=True)


def edit_award(draft: Draft, key: str, amount: int, reason: str) -> None:
    old = draft.campaign.awards[key]
    draft.describe(Fact("do_edit_award", who=draft.campaign.named(old.who)))
    draft.put(evolve(old, amount=amount, reason=reason.strip()))
    _log_change(draft, old, amount)


def delete_award(draft: Draft, key: str) -> None:
    old = draft.campaign.awards[key]
    draft.describe(Fact("do_delete_award", who=draft.campaign.named(old.who)))
    draft.remove(old)
    _log_change(draft, old, 0)


def _log_change(draft: Draft, old: Award, amount: int) -> None:
    if amount != old.amount:
        who, track = draft.campaign.named(old.who), ledger.tracks(draft.campaign).get(old.track, "")
        draft.log(
            Entry.AWARD,
            Fact("award_changed", who=who, track=track, before=old.amount, after=amount),
            *noted(old.reason),
        )
