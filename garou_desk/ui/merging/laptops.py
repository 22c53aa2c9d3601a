"""This laptop's name and sync folder, and when each of the others was last heard from."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from attrs import evolve
from PySide6.QtWidgets import QBoxLayout, QFileDialog, QWidget

from garou_desk.campaign.merging.laptops import introduce, laptop_names
from garou_desk.campaign.state import Campaign
from garou_desk.rules.errors import Malformed
from garou_desk.ui.saving import dialogs
from garou_desk.ui.settings.preferences import LAPTOP_NAME
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import breakable, button, column, label, row
from garou_desk.ui.widgets.fields import TextField
from garou_desk.ui.widgets.overlays import Sheet

_FOLDER = "laptop/folder"
_LONGEST_NAME = 40


def sync_folder(session: Session) -> Path | None:
    return Path(folder) if (folder := session.preferences.recall(_FOLDER)) else None


def choose_folder(source: QWidget, session: Session) -> Path | None:
    title = "The folder that all laptops use: on a stick, or in the cloud"
    if chosen := QFileDialog.getExistingDirectory(source, title, str(sync_folder(session) or Path.home())):
        session.preferences.remember(_FOLDER, chosen)
    return Path(chosen) if chosen else None


def hear_from(session: Session, laptop: str, stamp: str = "") -> None:
    """By this laptop's own clock. A copy that still has the same ``stamp`` is no new word."""
    preferences = session.preferences
    if laptop and (not stamp or stamp not in preferences.recall(f"heard/{laptop}/stamps").split()):
        preferences.remember(f"heard/{laptop}/time", str(round(session.desk.world.now())))
        stamps = [stamp, *preferences.recall(f"heard/{laptop}/stamps").split()[:3]]
        preferences.remember(f"heard/{laptop}/stamps", " ".join(stamps))


def last_heard(session: Session, campaign: Campaign) -> list[str]:
    """Each other laptop of this campaign, with its time."""
    found = []
    for laptop, name in sorted(laptop_names(campaign).items(), key=lambda each: each[1]):
        time = session.preferences.recall(f"heard/{laptop}/time")
        if laptop != session.desk.world.laptop.id:
            when = dialogs.when(int(time), "ddd d MMM, HH:mm") if time.isdecimal() else "before this laptop joined"
            found.append(f"{name} ({when})")
    return found


def when_named(source: QWidget, session: Session, then: Callable[[], object]) -> None:
    """Go on once this laptop has a name, which is asked for the first time."""

    def named(name: str) -> None:
        _rename(session, name)
        then()

    if session.desk.world.laptop.name:
        then()
    else:
        note = "The others will see it beside what is done here. Name it for its Storyteller or its room."
        Sheet(source, "What is this laptop called?", [_name_field(session)], named, "Go on", note)


class LaptopsSheet(Sheet):
    def __init__(self, source: QWidget, session: Session) -> None:
        self._session = session
        super().__init__(source, "Laptops", [_name_field(session)], partial(_rename, session), "Done", width=560)
        self._folder = dialogs.message()
        heard = last_heard(session, session.campaign)
        others = dialogs.message("\n".join(heard) or "No other laptop has been heard from yet.")
        folder = row((self._folder, 1), button("Choose…", self._choose))
        parts = column(label("Sync folder", "caption"), folder, label("Last heard from", "caption"), others, gap=4)
        layout = self.card.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertLayout(layout.indexOf(self.error), parts)
        self._show_folder()

    def _choose(self) -> None:
        choose_folder(self, self._session)
        self._show_folder()

    def _show_folder(self) -> None:
        self._folder.setText(breakable(str(sync_folder(self._session) or "None yet")))


def _name_field(session: Session) -> TextField:
    return TextField("This laptop's name", session.desk.world.laptop.name, hint="such as Umbra, or Main hall")


def _rename(session: Session, name: str) -> None:
    world, name = session.desk.world, " ".join(name.split())
    if not 0 < len(name) <= _LONGEST_NAME:
        raise Malformed(f"Give it a name of 1 to {_LONGEST_NAME} characters.")
    world.laptop = evolve(world.laptop, name=name)
    session.preferences.remember(LAPTOP_NAME, name)
    session.do(introduce)
