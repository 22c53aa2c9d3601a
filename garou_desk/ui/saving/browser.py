"""The list of a campaign's backups, with what each holds."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.state import Campaign
from garou_desk.lab.work import Progress
from garou_desk.storage import backups, recovery
from garou_desk.storage.atomic import Staged
from garou_desk.storage.errors import StorageError
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import Store
from garou_desk.ui.saving import choosers, dialogs
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.runner_bar import RunnerBar
from garou_desk.ui.widgets.basics import Elided, breakable, button, column, holder, label, row
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, Row
from garou_desk.wording import tell

_REASONS = {
    backups.AUTOMATIC: "Automatic",
    backups.OPENING: "As it was opened",
    "manual": "Asked for",
    "import": "Before an import",
    "merge": "Before a merge",
    "tuning": "Before tuning",
    "restore": "Before a restore",
    "migration": "Before an update of the format",
    "repair": "Before it was mended",
    "outside": "Another program's version",
    "window": "The window's version",
    "replacement": "Before Save as replaced it",
}
_WATCH_MS = 500
_MOST_NAMED = 4


class BackupBrowser(Overlay):
    """``restore`` may raise a StorageError."""

    def __init__(
        self,
        source: QWidget,
        store: Store,
        restore: Callable[[Staged], None],
        use_second_folder: Callable[[Path | None], None],
    ) -> None:
        self._store, self._restore, self._use_second_folder = store, restore, use_second_folder
        empty = "There are no backups yet. They are taken as you play, or choose Back up now."
        self.list = RowList("Backups", Density.LINE, empty=empty)
        self.list.setFixedHeight(px(Density.LINE.value) * 7 + 2)
        self._name, self._holds, self._fights, self._last = Elided(role="strong"), Elided(), Elided(), Elided()
        self._differs = Elided()
        self._error = dialogs.message(role="error")
        self._second = Elided(role="muted")
        self._stop = button("Stop copying", lambda: self._set_second(None), "link")
        self._restore_button = button("Restore  ↵", self.accept, "primary")
        self._details = holder(column(self._name, self._holds, self._fights, self._last, self._differs, gap=3))
        foot = row(button("Back up now", self._back_up), None, button("Close", self.dismiss), self._restore_button)
        super().__init__(
            source,
            "Backups",
            Elided(str(backups.folder_for(store.path)), "muted"),
            self.list,
            self._details,
            self._error,
            label("Restoring backs up the campaign as it is now, so you can always come back.", "muted", wrap=True),
            row((self._second, 1), button("Choose a second folder…", self._choose_second, "link"), self._stop),
            foot,
            width=720,
        )
        self._reader, self._writer = Runner(self), Runner(self)
        self._reader.refused.connect(
            lambda why: self._show_error(f"This backup cannot be restored; choose another. {why}")
        )
        self._writer.refused.connect(lambda why: self._show_error(f"Nothing has changed. {why}"))
        foot.insertWidget(1, RunnerBar(self._writer, "Progress"))
        self.list.moved.connect(self._describe)
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self._describe_second)
        self._watch.start()
        self._fill()
        self._describe_second()
        self.list.setFocus()

    def _fill(self) -> None:
        self.list.show_rows(
            [
                Row(key=str(each.path), title=dialogs.when(each.time), detail=_REASONS.get(each.reason, each.reason))
                for each in backups.listed(backups.folder_for(self._store.path))
            ]
        )
        self.list.select_at(0)
        self._describe()

    def _describe(self) -> None:
        for line in (self._name, self._holds, self._fights, self._last, self._differs):
            line.clear()
        self._show_error("")
        self._restore_button.setEnabled(False)
        if not self.list.current:
            return
        path, now = Path(self.list.current), self._store.desk.campaign

        def read(_: Progress) -> tuple[Campaign, list[str]]:
            campaign = read_campaign(path).campaign
            return campaign, recovery.differences(campaign, now)

        self._name.setText("Reading it…")
        self._reader.run(read, lambda found: self._show(*found))

    def _show(self, campaign: Campaign, changes: Sequence[str]) -> None:
        fights = ", ".join(f"{fight.name} (round {fight.round})" for fight in campaign.fights.values())
        self._name.setText(f"{campaign.settings.name}, time period {campaign.settings.period}")
        self._holds.setText(recovery.contents(campaign))
        self._fights.setText(f"Fights: {fights or 'none'}")
        last = " ".join(tell(campaign.chronicle[-1].fact)[:300].split()) if campaign.chronicle else "nothing yet"
        self._last.setText(f"Last in the chronicle: {last}")
        more = f" and {len(changes) - _MOST_NAMED:,} more" if changes[_MOST_NAMED:] else ""
        self._differs.setText(f"Differs from now in: {', '.join(changes[:_MOST_NAMED]) or 'nothing'}{more}")
        self._restore_button.setEnabled(True)

    def _show_error(self, text: str) -> None:
        self._error.setText(breakable(text))
        self._error.setVisible(bool(text))
        if text and not self._holds.text():
            self._name.clear()

    def accept(self) -> None:
        if self.list.current and not self._writer.busy:
            path, now = Path(self.list.current), self._store.desk.campaign
            if self._store.unwritten:
                # Restoring would save first, and wait for it.
                self._store.save_in_background()
            self._writer.run(lambda _: self._store.ready_to_restore(path), partial(self._put_back, now))

    def _put_back(self, backed_up: Campaign, staged: Staged) -> None:
        if self._store.desk.campaign is not backed_up:
            self.accept()
            return
        try:
            self._restore(staged)
        except StorageError as error:
            self._show_error(f"Nothing was restored. {error}")
        else:
            self.dismiss()

    def _back_up(self, reason: str = "manual") -> None:
        self._writer.run(lambda _: self._store.back_up(reason), lambda _: self._fill())

    def _choose_second(self) -> None:
        if folder := choosers.ask_for_folder(self):
            self._set_second(folder)
            self._back_up(backups.AUTOMATIC)

    def _set_second(self, folder: Path | None) -> None:
        self._use_second_folder(folder)
        self._describe_second()
        self.list.setFocus()

    def _describe_second(self) -> None:
        second = self._store.second_folder
        self._stop.setVisible(second is not None)
        if second is None:
            self._second.setText("A USB stick can get a copy of each backup.")
        elif second.trouble:
            self._second.setText(f"⚠ {second.trouble}")
        else:
            copied = f"Copied at {dialogs.when(second.copied_at, 'HH:mm')}" if second.copied_at else "Copies go"
            self._second.setText(f"{copied} to {second.folder}")
