"""Looks after text that is too long for the campaign, from one start of the program to the next."""

import json
from pathlib import Path

from attrs import astuple
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from garou_desk.storage import places
from garou_desk.storage.atomic import write_atomically
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.overlays import dismiss_overlays
from garou_desk.ui.widgets.unsaved import Origin, Unsaved, UnsavedTexts


class LongTexts(QObject):
    """It copies what the fields hold to a file among the user's own. ``trouble`` says why that failed."""

    changed = Signal()

    def __init__(self, session: Session, shell: QWidget) -> None:
        super().__init__(shell)
        self._session, self._shell = session, shell
        self.trouble = ""
        self._texts = UnsavedTexts(shell)
        self._texts.held = _read(self._path())
        # No undo is likely to bring back what went before this start.
        self._texts.held = self.waiting()
        self._texts.changed.connect(self.write)

    def waiting(self) -> dict[Origin, Unsaved]:
        """Those whose field can be reached. The rest are kept in case an undo brings their record back."""
        return {origin: each for origin, each in self._texts.held.items() if self._workspace(origin)}

    def describe(self) -> str:
        """One line for each, which says where it is."""
        campaign, lines = self._session.campaign, []
        for origin, each in self.waiting().items():
            owner = campaign.name(origin.record)
            if fight := campaign.fights.get(origin.record):
                owner = fight.name
            elif writing := campaign.writings.get(origin.record):
                owner = writing.heading
            lines.append(f"{owner[:60]}  ·  {each.caption[:100]}  ·  {len(each.text):,} characters")
        return "\n".join(lines)

    def show_first(self) -> None:
        if (origin := next(iter(self.waiting()), None)) is None:
            return
        self._session.show(self._workspace(origin), origin.record)
        # This ends any wait for the workspace.
        dismiss_overlays(self._shell)
        # A page that has only now been built is not on show until the next turn of the event loop.
        QTimer.singleShot(0, self, lambda: self._focus(origin))

    def _focus(self, origin: Origin) -> None:
        from garou_desk.ui.widgets.fields import Field

        for field in self._shell.findChildren(Field):
            if field.origin == origin and field.isVisible():
                field.setFocus(Qt.FocusReason.OtherFocusReason)
                field.scroll_into_view()

    def write(self) -> None:
        path, rows = self._path(), [astuple(origin) + astuple(each) for origin, each in self._texts.held.items()]
        self.trouble = ""
        try:
            if rows:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, json.dumps(rows, indent=1).encode())
            else:
                path.unlink(missing_ok=True)
        except OSError as error:
            self.trouble = f"{path} cannot be written: {error.strerror}."
        self.changed.emit()

    def _path(self) -> Path:
        return places.home() / "too-long" / f"{places.distinct_stem(self._session.store.path)}.json"

    def _workspace(self, origin: Origin) -> str:
        campaign = self._session.campaign
        if fight := campaign.fights.get(origin.record):
            # A part that is one fighter's ends in her id.
            who = origin.part.partition(":")[2]
            return "play" if not fight.over and (not who or who in fight.remaining) else ""
        if origin.record in campaign.cards:
            return "cards"
        return "cast" if origin.record in campaign.characters or origin.record in campaign.writings else ""


def _read(path: Path) -> dict[Origin, Unsaved]:
    """A file that is missing or damaged must not keep the campaign from opening."""
    try:
        rows = json.loads(path.read_bytes())
        return {Origin(*map(str, row[:2])): Unsaved(*map(str, row[2:])) for row in rows}
    except (OSError, ValueError, TypeError, KeyError):
        return {}
