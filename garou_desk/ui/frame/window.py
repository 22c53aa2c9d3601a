"""The main window: the start page, or one open campaign."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon, QShowEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from garou_desk.campaign.state import Campaign
from garou_desk.rules.facts import Fact
from garou_desk.storage import atomic, places
from garou_desk.storage.errors import Held, StorageError, Unreadable
from garou_desk.storage.loading import Loaded, read_campaign
from garou_desk.storage.store import Store
from garou_desk.ui.frame.drops import dropped_pack
from garou_desk.ui.frame.shell import Shell
from garou_desk.ui.saving import dialogs
from garou_desk.ui.saving.dialogs import Answer, Question
from garou_desk.ui.settings import theme
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.preferences import Preferences
from garou_desk.ui.shared.session import Session, live_world
from garou_desk.ui.shared.waiting import Waiting
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.basics import finish_typing
from garou_desk.ui.widgets.keyboard import LatinShortcuts
from garou_desk.ui.widgets.overlays import dismiss_overlays
from garou_desk.wording import tell

if TYPE_CHECKING:
    from garou_desk.ui.frame.start import StartPage

_MOST_RECENT = 4


class MainWindow(QMainWindow):
    def __init__(self, path: Path | None = None) -> None:
        """With no path, the last campaign opens, or else the start page."""
        super().__init__()
        self.preferences = Preferences()
        self.shell: Shell | None = None
        self.start: StartPage | None = None
        # What the user was doing when a warning about unsaved changes stopped her.
        self._interrupted: Callable[[], object] = self.close
        theme.apply_preferred(self.preferences)
        self.setWindowIcon(QIcon(theme.picture("app", 64)))
        if not self.restoreGeometry(QByteArray.fromHex(self.preferences.recall("window/geometry").encode())):
            self.resize(1366, 768)
        self.setAcceptDrops(True)
        # By default a Mac lets Tab reach only lists and lines of text.
        QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        self._latin = LatinShortcuts(self)
        self._follow_the_data_folder()
        last = self.preferences.recall("campaign")
        if path or last:
            self.open(path or Path(last))
        else:
            self.show_start()

    def open(self, path: Path, read: Loaded | None = None) -> None:
        """At once, unless it has been ``read`` ahead. If the file cannot be opened, whatever is open stays open."""
        if self.shell and self.shell.session.store.path == atomic.real(path):
            self.shell.session.say("That campaign is the one that is open.")
            return
        if _is_pack(path):
            self._unpack(path)
            return
        store = None
        try:
            store = Store(path, live_world(), read)
            if self._close_campaign(lambda: self.open(path)):
                self._show_campaign(store, gradually=read is not None)
            else:
                store.release()
        except StorageError as error:
            self._refuse(path, error)
        except Exception:
            # A fault of ours must not leave the file locked behind an empty window, at this start and every next.
            if store:
                store.release()
                if self.shell and self.shell.session.store is store:
                    self.shell = None
            if self.shell is None:
                self.show_start()
            sys.excepthook(*sys.exc_info())

    def open_soon(self, path: Path, word: str = "") -> None:
        """The same, with the saving and the reading in the background. ``word`` is said once it is open."""
        from garou_desk.ui.shared.opening import Opening

        title = f"Opening {path.name[:80]}"

        def opened(read: Loaded | None) -> None:
            self.open(path, read)
            if word and self.shell and self.shell.session.store.path == atomic.real(path):
                self.shell.session.say(word)

        def clear_away(read: Loaded) -> None:
            # After a restore it is closed already, and still on show.
            if isinstance(old := self.centralWidget(), Shell):
                Opening(self, title, old.workspaces.dropping_the_hidden(), lambda _: opened(read), self._fall_back)
            else:
                opened(read)

        def begin() -> None:
            # Reading it again at once tells what is wrong, with its remedies.
            Waiting(self, title, lambda _: read_campaign(path), clear_away, lambda _: opened(None), self._fall_back)

        self._when_saved(partial(self._unpack, path) if _is_pack(path) else begin)

    def show_start(self) -> None:
        from garou_desk.ui.frame.start import StartPage

        if self._close_campaign(self.show_start):
            self.start = StartPage(self._recalled("recent"))
            self.start.chosen.connect(self.open_soon)
            self.start.created.connect(self._open_new)
            self._show(self.start)
            self.setWindowTitle("Garou Desk")
            self.start.setFocus()

    def complain(self, problem: str) -> None:
        if self.shell:
            self.shell.session.refuse(problem)
        elif self.start:
            self.start.complain(problem)

    def save_unasked(self, closing: bool = False) -> None:
        """The system is ending the program, and nobody is there to answer. A write that fails leaves a rescue copy."""
        if self.shell and (store := self.shell.session.store).is_open:
            finish_typing(self)
            with suppress(StorageError):
                if closing:
                    store.close()
                elif store.unwritten or not store.safe:
                    store.save()
        self._remember_geometry()

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._latin)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._close_campaign(self.close))
        self._remember_geometry()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dropped_pack(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        if pack := dropped_pack(event.mimeData()):
            self.open_soon(pack)

    def _when_saved(self, then: Callable[[], object]) -> None:
        if self.shell:
            self.shell.keeper.before_closing(then)
        else:
            then()

    def _fall_back(self) -> None:
        """The window is never left with nothing to show."""
        if self.shell is None and self.start is None:
            self.show_start()

    def _unpack(self, path: Path) -> None:
        from garou_desk.storage import packs

        def unpacked(made: Path) -> None:
            self.open_soon(made, tell(Fact("unpacked", path=str(made))))

        self._fall_back()
        Waiting(self, f"Unpacking {path.name[:80]}", lambda _: packs.unpack(path), unpacked, self.complain)

    def _open_new(self, path: Path, workspace: str) -> None:
        self.preferences.remember("workspace", workspace)
        self.open_soon(path)

    def _show_campaign(self, store: Store, gradually: bool) -> None:
        commands = [
            Command("New campaign, the sample, or a recent one…", partial(self._when_saved, self.show_start)),
            Command.of(Key.OPEN, self._choose_file),
        ]
        self.shell, self.start = Shell(Session(store, self.preferences), commands), None
        self.shell.drops.pack_dropped.connect(self.open_soon)
        self.shell.keeper.replaced.connect(self._reopen)
        self.shell.keeper.moved.connect(self._remember)
        self.shell.keeper.cleared.connect(lambda: self._interrupted())
        self._show(self.shell)
        self.shell.begin(gradually)
        self._remember()

    def _show(self, page: QWidget) -> None:
        dismiss_overlays(self)
        self.setCentralWidget(page)
        page.show()

    def _reopen(self, word: str) -> None:
        assert self.shell
        path = self.shell.session.store.path
        self._close_campaign(self.show_start)
        self.open_soon(path, word)

    def _refuse(self, path: Path, error: StorageError) -> None:
        from garou_desk.storage import recovery

        problem, remedies = str(error), list[Answer]()
        if isinstance(error, Held):
            remedies = [("Try again", lambda: self.open(path))]
        elif isinstance(error, Unreadable) and (found := recovery.newest_good_backup(path)):
            backup, campaign = found
            problem += (
                f"\n\nThe newest good backup is from {dialogs.when(backup.time)}, and has "
                f"{recovery.contents(campaign)}. It opens as a new file."
            )
            remedies = [("Open the backup", lambda: self._recover(path, campaign))]
        if self.shell and remedies:
            Question(self, "That campaign cannot be opened", problem, *remedies)
        elif self.shell:
            self.complain(problem)
        else:
            if self.start is None:
                self.show_start()
            assert self.start
            self.start.complain(problem, *remedies)

    def _recover(self, damaged: Path, campaign: Campaign) -> None:
        from garou_desk.storage import recovery

        try:
            self.open(recovery.recover(damaged, campaign))
        except (StorageError, OSError) as error:
            self.complain(str(error))

    def _remember_geometry(self) -> None:
        self.preferences.remember("window/geometry", bytes(self.saveGeometry().toHex().data()).decode())
        self.preferences.flush()

    def _follow_the_data_folder(self) -> None:
        """Only once after it has moved, so that she can still open the old files on purpose."""
        if self.preferences.recall("home") != (home := str(places.home())):
            for key in ("campaign", "recent"):
                paths = self._recalled(key)
                self.preferences.remember(key, "\n".join(str(places.brought_home(path)) for path in paths))
            self.preferences.remember("home", home)

    def _recalled(self, key: str) -> list[Path]:
        return [Path(name) for name in self.preferences.recall(key).split("\n") if name]

    def _remember(self) -> None:
        assert self.shell
        path = self.shell.session.store.path
        recent = list(dict.fromkeys([path, *self._recalled("recent")]))[:_MOST_RECENT]
        self.preferences.remember("campaign", str(path))
        self.preferences.remember("recent", "\n".join(map(str, recent)))
        self.preferences.flush()

    def _choose_file(self) -> None:
        from garou_desk.ui.saving import choosers

        if path := choosers.ask_for_campaign(self):
            self.open_soon(path)

    def _close_campaign(self, then: Callable[[], object]) -> bool:
        """Close the campaign. If the user has to be asked first, her answer may call ``then``."""
        self._interrupted = then
        if self.shell and not self.shell.finish():
            return False
        self.shell = None
        return True


def _is_pack(path: Path) -> bool:
    """Be it sound or not."""
    if path.suffix == ".json":
        return False
    from garou_desk.storage import packs

    return packs.is_pack(path)
