"""The forms that write in the ledger: an award, a game's experience, and a change to an entry."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from garou_desk.campaign import ledger
from garou_desk.campaign.commands import awards
from garou_desk.campaign.games import MAX_AWARD, Award
from garou_desk.campaign.state import Campaign
from garou_desk.rules.advancement import Track
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.ui.shared import large_changes
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.ticks import TickField
from garou_desk.ui.widgets.basics import breakable
from garou_desk.ui.widgets.fields import ChoiceField, Field, NumberField, TextField
from garou_desk.ui.widgets.overlays import Sheet
from garou_desk.wording import counted, signed, tell

_MOST_NAMED = 3
_KEPT = "The sheet keeps whatever was bought with it: change that in Cast."


def award(source: QWidget, session: Session, everyone: Sequence[str]) -> None:
    campaign, tracks = session.campaign, ledger.tracks(session.campaign)
    everyone = [who for who in everyone if who in campaign.characters]
    people = [] if everyone else [each for each in campaign.present_first() if not each.template]
    if not (everyone or people):
        session.refuse("There is nobody to give an award to yet. Add a character in Cast.")
        return

    def give(chosen: Sequence[str], amount: int, track: str, reason: str) -> None:
        if not chosen:
            raise Malformed("Tick at least one character.")
        told = partial(tell_of, chosen, amount, track)
        large_changes.attempt(
            source, session, len(chosen), lambda draft: awards.award(draft, chosen, track, amount, reason), told
        )

    def tell_of(chosen: Sequence[str], amount: int, track: str, _: object) -> None:
        ready = [who for who in chosen if ledger.rank_earned(session.campaign, who)]
        flag = f" ★ Ready for the next Rank: {_called(campaign, ready)}." if ready else ""
        session.say(f"{_called(campaign, chosen)}: {signed(amount)} {tracks[track]}.{flag}")

    amount = NumberField("Amount (− takes away)", -MAX_AWARD, MAX_AWARD, 1)
    track = ChoiceField("Of", tracks.items(), Track.GLORY.value)
    fields: list[Field[Any] | list[Field[Any]]] = [[amount, track], TextField("Reason", hint="held the ford")]
    note = "Quicker: Ctrl+K, a name, and “+2 glory held the ford”."
    if everyone:
        title = breakable(f"Award to {_called(campaign, everyone)}", 40)
        Sheet(source, title, fields, lambda *values: give(everyone, *values), "Award", note, width=480)
    else:
        Sheet(source, "Award Renown or experience", [TickField("To", people), *fields], give, "Award", note, width=480)


def give_experience(source: QWidget, session: Session) -> None:
    """All who came and have not had it are ticked, so Enter is enough."""
    campaign, game = session.campaign, session.campaign.tonight
    try:
        owed = awards.unpaid(campaign)
    except Refusal as refusal:
        session.refuse(tell(refusal.fact))
        return

    def give(amount: int, reason: str, chosen: Sequence[str]) -> None:
        if not chosen:
            raise Malformed("Tick at least one character.")
        said = f"{_called(campaign, chosen)}: {signed(amount)} Experience."
        large_changes.attempt(
            source,
            session,
            len(chosen),
            lambda draft: awards.give_experience(draft, amount, reason, chosen),
            lambda _: session.say(said),
        )

    amount = NumberField("Experience each", 1, MAX_AWARD, campaign.settings.advancement.per_game)
    people = [campaign.characters[who] for who in owed]
    ticks = TickField(
        "To",
        people,
        tuple(owed),
        lambda each: each.player,
        packs=False,
        lines=min(8, len(owed)),
        namesakes=campaign.namesakes,
    )
    note = f"For {counted(len(owed), 'character')} who came."
    if paid := [who for who in game.present if who in campaign.characters and who not in owed]:
        note += f" Already given to {_called(campaign, paid)}."
    fields: list[Field[Any]] = [amount, TextField("Reason", game.title), ticks]
    Sheet(source, f"Experience for game {game.number}", fields, give, "Give", breakable(note), width=480)


def edit_entry(source: QWidget, session: Session, entry: Award) -> None:
    def change(amount: int, reason: str) -> None:
        if entry.id not in session.campaign.awards:
            raise Malformed("This entry is no longer in the ledger.")
        session.attempt(awards.edit_award, entry.id, amount, reason)

    title = breakable(f"{ledger.tracks(session.campaign)[entry.track]} in game {entry.game}", 40)
    fields: list[Field[Any]] = [
        NumberField("Amount", -MAX_AWARD, MAX_AWARD, entry.amount),
        TextField("Reason", entry.reason),
    ]
    Sheet(source, title, fields, change, "Save", _KEPT if _is_spending(entry) else "", width=480)


def delete_entry(session: Session, entry: Award) -> None:
    words = f"Deleted {signed(entry.amount)} {ledger.tracks(session.campaign)[entry.track]}."
    if session.do(awards.delete_award, entry.id):
        if _is_spending(entry):
            # Too much to miss, and too long for the status bar.
            session.refuse(f"{words} {_KEPT}")
        else:
            session.say(words)


def _is_spending(entry: Award) -> bool:
    return entry.track == Track.EXPERIENCE and entry.amount <= 0


def _called(campaign: Campaign, everyone: Sequence[str]) -> str:
    if len(everyone) > _MOST_NAMED:
        return counted(len(everyone), "character")
    return ", ".join(map(campaign.name, everyone))
