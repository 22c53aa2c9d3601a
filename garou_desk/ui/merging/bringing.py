"""Copying chosen characters out of another campaign, with their cards and pictures."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.commands import studio
from garou_desk.campaign.desk import Desk
from garou_desk.lab.work import Progress
from garou_desk.rules.errors import Refusal
from garou_desk.storage.other_copies import OtherCopy, fetch_pictures, read_copy
from garou_desk.ui.saving import choosers
from garou_desk.ui.shared import large_changes
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.ticks import TickField
from garou_desk.ui.shared.waiting import Waiting
from garou_desk.ui.widgets.overlays import Sheet
from garou_desk.wording import counted


def choose_campaign(source: QWidget, session: Session) -> None:
    if path := choosers.ask_for_campaign(source, "Bring from another campaign"):
        chosen = partial(choose_characters, source, session)
        Waiting(source, f"Reading {path.name}", lambda _: read_copy(path), chosen, session.refuse)


def choose_characters(source: QWidget, session: Session, other: OtherCopy) -> None:
    def bring(people: Sequence[str]) -> None:
        if not people:
            raise Refusal("Tick at least one character.")
        campaign, folder = session.campaign, session.store.pictures

        def fetch(_: Progress) -> int:
            trial = Desk(campaign)
            trial.do(studio.bring, other.campaign, people)
            return fetch_pictures(trial.campaign, folder, [other])

        Waiting(source, "Bringing their pictures", fetch, partial(brought, people), session.refuse)

    def brought(people: Sequence[str], missing: int) -> None:
        had = set(session.campaign.characters)

        def tell_of(_: object) -> None:
            new = [who for who in session.campaign.characters if who not in had]
            session.show("cast", new[0] if new else "")
            same = f" {len(people) - len(new)} of those ticked are here already." * (len(new) < len(people))
            lacking = f" {counted(missing, 'picture')} could not be found." * bool(missing)
            theirs = {other.campaign.characters[who].name for who in people}
            names = (session.campaign.characters[who].name for who in new)
            numbered = "".join(f" One is now {name}." for name in names if name not in theirs)
            session.say(f"Brought {counted(len(new), 'character')}.{numbered}{same}{lacking}")

        large_changes.do(
            source, session, len(people), lambda draft: studio.bring(draft, other.campaign, people), tell_of
        )

    note = "Each comes unhurt, with her sheet, her cards and her pictures. The other campaign is only read."
    ticks = TickField("Characters", other.campaign.active_first(), lines=10)
    Sheet(source, f"Bring from {other.campaign.settings.name}", [ticks], bring, "Bring", note, width=560)
