"""Keeps an open campaign saved, and says how that is going."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from garou_desk.rules.facts import Fact
from garou_desk.storage.atomic import Staged
from garou_desk.storage.backups import SecondFolder
from garou_desk.storage.errors import ChangedOutside, StorageError
from garou_desk.storage.pictures import used_by
from garou_desk.storage.store import Copy
from garou_desk.ui.saving import dialogs
from garou_desk.ui.saving.banner import Banner
from garou_desk.ui.saving.dialogs import Answer, Question
from garou_desk.ui.saving.long_texts import LongTexts
from garou_desk.ui.saving.removals import Removals
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.runner import Runner, Steps
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.waiting import Waiting
from garou_desk.ui.shared.workspace import Command, key_words
from garou_desk.ui.widgets.basics import button, column, finish_typing, holder, label, row, tip
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.wording import counted, tell

TICK_MS = 500
IDLE_SECONDS = 3.0
# Play that never pauses is still written out this often, which keeps the journal short.
BUSY_SECONDS = 60.0
RETRY_SECONDS = 3.0
_WAIT_SECONDS = 0.01

_SECOND_FOLDER = "backups/second"
_LONGEST_SUMMARY = 320
_KEPT = "Whichever version you do not choose is kept among the backups."


class Keeper(QObject):
    """The shell places ``status`` in its status bar and ``banner`` above the workspace."""

    # The store has let go of a file that now holds another version, which the window must open. With a word to say.
    replaced = Signal(str)
    # The campaign goes on in another file.
    moved = Signal()
    # The user has answered the warning that ``close`` raised, and closing can go ahead.
    cleared = Signal()

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._store, self._parent = session, session.store, parent
        self._changed_at = self._tried_at = time.monotonic()
        self._shown: object = None
        self.status = label(role="muted")
        self._trouble, self._notices = Banner(), Banner()
        self._too_long, self._removed = Banner(), Banner("panel")
        self._banners = (self._trouble, self._notices, self._too_long, self._removed)
        self.banner = holder(column(*self._banners))
        self.removals = Removals(session)
        self._offering_undo = False
        self.removals.changed.connect(self._offer_undo)
        session.wanted.connect(self._arrived)
        self._long_texts = LongTexts(session, parent)
        self._long_texts.changed.connect(self._show)
        self.moved.connect(self._long_texts.write)
        if folder := session.preferences.recall(_SECOND_FOLDER):
            self._store.second_folder = SecondFolder(Path(folder))
        self._timer = QTimer(self, interval=TICK_MS)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        self._saver = Runner(parent)
        session.changed.connect(self._changed)
        self._show_notices()
        self._point_to_long_texts()
        self._show()

    def commands(self) -> list[Command]:
        return [
            Command.of(Key.SAVE, self.save),
            Command.of(Key.SAVE_AS, self.save_as),
            Command("Pack for another laptop…", self.pack),
            Command("Backups: restore one, or choose a second folder…", self.browse),
        ]

    def save(self) -> None:
        """The window goes on meanwhile, and the status bar tells how it ended."""
        finish_typing(self._parent)
        self._saver.run(self._saving(), lambda _: self._tell_of_save())

    def _when_saved(self, then: Callable[[], object]) -> None:
        """Do the slow part of whatever must write the whole campaign first. ``then`` follows even if that fails."""
        Waiting(self._parent, "Saving the campaign", self._saving(), lambda _: then(), self._session.refuse)

    def before_closing(self, then: Callable[[], object]) -> None:
        """So that closing finds nothing left to write."""
        finish_typing(self._parent)
        if self._store.is_open and (self._store.unwritten or self._store.needs_backup):
            self._when_saved(then)
        else:
            then()

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        from garou_desk.ui.saving import choosers

        finish_typing(self._parent)
        if path := choosers.ask_where_to_save(self._parent, self._store.path):
            self._when_saved(partial(self._copy, path, then))

    def _saving(self) -> Steps:
        """A save that is under way may lack the latest changes, so another follows it."""
        yield from self._save_ending()
        if self._store.is_open:
            self._store.save_in_background(back_up=True)
        yield from self._save_ending()
        self._tried_at = time.monotonic()
        self._show()

    def _save_ending(self) -> Steps:
        while self._store.saving:
            self._store.wait(_WAIT_SECONDS)
            yield 0

    def _tell_of_save(self) -> None:
        if isinstance(self._store.trouble, ChangedOutside):
            Question(self._parent, "Which version is to stay?", f"{self._store.trouble} {_KEPT}", *self._answers())
        elif self._store.trouble is None:
            self._session.say("All else is saved." if self._long_texts.waiting() else f"Saved to {self._store.path}")
            self._point_to_long_texts()

    def _copy(self, path: Path, then: Callable[[], object]) -> None:
        title, move = f"Saving as {path.name[:80]}", partial(self._move, path, then)
        Waiting(self._parent, title, lambda _: self._store.copy_to(path), move, self._refuse)

    def _move(self, path: Path, then: Callable[[], object], copy: Copy | None) -> None:
        if not self._attempt(lambda: self._store.move_to(copy)):
            return
        self._session.say(f"The campaign is now {self._store.path}")
        self.moved.emit()
        folder = self._store.pictures
        if missing := [picture for file, picture in used_by(self._session.campaign).items() if not folder.has(file)]:
            from garou_desk.ui.saving.packing import tell_of_missing

            tell_of_missing(self._session, path, missing)
        then()

    def pack(self) -> None:
        from garou_desk.ui.saving import packing

        finish_typing(self._parent)
        packing.pack(self._parent, self._session)

    def browse(self) -> None:
        from garou_desk.ui.saving.browser import BackupBrowser

        BackupBrowser(self._parent, self._store, self._restore, self._use_second_folder)

    def close(self) -> bool:
        """Save and let go of the file. If that fails, warn and return False; ``cleared`` may follow."""
        texts = self._long_texts
        if self._store.is_open and texts.trouble and texts.waiting():
            text = f"{texts.describe()}\n\nThis is too long for the campaign, and {texts.trouble}"
            answers = [("Close and lose it", self._close_without_texts), ("Show it", texts.show_first)]
            Question(self._parent, "Some text is not saved", text, *answers)
            return False
        try:
            self._store.close()
        except StorageError as error:
            self._show()
            answers = [("Close anyway", self._close_unsaved), ("Save as…", self._close_elsewhere)]
            text = f"{error}\n\n{self._what_is_safe()}"
            Question(self._parent, "The campaign file is not up to date", text, *answers, leave="Keep playing")
            return False
        return True

    def _close_without_texts(self) -> None:
        self._long_texts.trouble = ""
        self.cleared.emit()

    def _close_unsaved(self) -> None:
        self._store.release()
        self.cleared.emit()

    def _close_elsewhere(self) -> None:
        self.save_as(self.cleared.emit)

    def _restore(self, staged: Staged) -> None:
        """Raises StorageError, for the browser to show."""
        self._store.restore(staged)
        self.replaced.emit("Restored. “Before a restore” in Backups takes you back.")

    def _load_theirs(self) -> None:
        if self._attempt(self._store.discard):
            self.replaced.emit("This is the file's version. The window's is among the backups.")

    def _use_second_folder(self, folder: Path | None) -> None:
        self._session.preferences.remember(_SECOND_FOLDER, str(folder or ""))
        self._store.second_folder = SecondFolder(folder) if folder else None

    def _attempt(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except StorageError as error:
            self._refuse(str(error))
            return False
        finally:
            self._tried_at = time.monotonic()
            self._show()
        return True

    def _refuse(self, problem: str) -> None:
        # The banner has it already, unless it is about another file.
        if problem != str(self._store.trouble):
            self._session.refuse(f"{problem} The open campaign is as it was.")

    def _changed(self) -> None:
        self._changed_at = time.monotonic()
        if self._store.unwritten <= 2 and not self._store.trouble:
            self._tried_at = self._changed_at
        self._show()

    def _tick(self) -> None:
        store, now = self._store, time.monotonic()
        if not store.is_open:
            self._timer.stop()
            return
        store.look_at_file()
        if store.saving:
            self._tried_at = now
        elif store.trouble or not store.safe:
            if now - self._tried_at >= RETRY_SECONDS:
                self._tried_at = now
                store.save_in_background()
        elif store.unwritten and (now - self._changed_at >= IDLE_SECONDS or now - self._tried_at >= BUSY_SECONDS):
            self._tried_at = now
            store.save_in_background()
        self._show()

    def _show(self) -> None:
        store = self._store
        backup_trouble = store.backup_trouble or (store.second_folder.trouble if store.second_folder else "")
        clock = dialogs.when(store.saved_at, "HH:mm:ss") if store.saved_at else ""
        long_texts = self._long_texts.describe()
        if not store.safe:
            words = f"⚠ Not saved since {clock}" if clock else "⚠ Not saved"
        elif store.trouble:
            words = f"⚠ Saved {clock}, in the journal only" if store.unwritten else "⚠ Cannot save"
        elif long_texts:
            words = f"⚠ Not saved: {counted(len(self._long_texts.waiting()), 'text')} too long"
            words += f"  ·  {key_words(Key.SAVE.spelt)} shows where"
        else:
            lacking = "no backup" if store.backup_trouble else "second folder not reached"
            words = f"✓ Saved {clock}".strip()
            if backup_trouble:
                words += f"  ·  ⚠ {lacking}"
        self.status.setText(words)
        # The rest changes seldom, and costs a layout.
        unwritten = store.trouble and bool(store.unwritten)
        state = (str(store.trouble), store.safe, store.rescue, backup_trouble, store.path, unwritten, long_texts)
        if state == self._shown:
            return
        self._shown = state
        if store.trouble or long_texts:
            # A passing “Saved to …” would now be untrue.
            self._session.say("")
        self.status.setToolTip(tip("\n".join(filter(None, (str(store.path), backup_trouble, long_texts)))))
        amiss = backup_trouble or store.trouble or long_texts or not store.safe
        if (role := "warning" if amiss else "muted") != self.status.property("role"):
            self.status.setProperty("role", role)
            self.status.style().polish(self.status)
        if not self._too_long.isHidden():
            self._point_to_long_texts()
        if isinstance(store.trouble, ChangedOutside):
            self._trouble.show_message("⚠ Not saved: the file has changed", f"{store.trouble} {_KEPT}", self._answers())
        elif store.trouble:
            title = "⚠ The campaign file cannot be written" if store.safe else "⚠ Not saved"
            text = f"{store.trouble} {self._what_is_safe()} Play on: saving is tried again every few seconds."
            self._trouble.show_message(title, text, [("Try again", self.save), ("Save as…", self.save_as)])
        else:
            self._trouble.hide()
        self._fit_banner()

    def _answers(self) -> list[Answer]:
        return [
            ("Load the file's", self._load_theirs),
            ("Keep this window's", lambda: self._attempt(self._store.overwrite)),
            ("Save as…", self.save_as),
        ]

    def _what_is_safe(self) -> str:
        store = self._store
        if not store.safe:
            if store.rescue:
                return f"A rescue copy with every change is at {store.rescue}."
            if store.unwritten:
                return "Changes since the last save are in this window alone."
            return "This window still has the whole campaign."
        if store.unwritten:
            return "Every change is safe in the journal beside it, but a copy of that file alone would lack some."
        return "Nothing has been lost."

    def _show_notices(self) -> None:
        if notices := self._store.notices:
            first = notices[0] if len(notices[0]) <= _LONGEST_SUMMARY else notices[0][:_LONGEST_SUMMARY] + "…"
            title = f"The campaign opened, with {counted(len(notices), 'thing')} to know"
            answers = [("Read all…", self._list_notices), ("Dismiss", self._dismiss_notices)]
            self._notices.show_message(title, first, answers)

    def _list_notices(self) -> None:
        from PySide6.QtWidgets import QPlainTextEdit

        text = QPlainTextEdit("\n\n".join(self._store.notices), readOnly=True, tabChangesFocus=True)
        text.setAccessibleName("What was found")
        text.setFixedHeight(px(260))
        note = label("A file that had to be mended is kept among the backups before it is next saved.", "muted", True)
        done = button("Close  ↵", lambda: overlay.dismiss(), "primary")
        overlay = Overlay(self._parent, "Found on opening", text, note, row(None, done), width=680)
        done.setFocus()

    def _dismiss_notices(self) -> None:
        self._store.notices = ()
        self._put_away(self._notices)

    def _point_to_long_texts(self) -> None:
        if where := self._long_texts.describe():
            safe = self._long_texts.trouble or "It is kept on this computer, outside the campaign, until it is shorter."
            answers = [("Show it", self._show_long_text), ("Later", lambda: self._put_away(self._too_long))]
            self._too_long.show_message("⚠ Too long to save", f"{where[:_LONGEST_SUMMARY]}\n{safe}", answers)
        else:
            self._too_long.hide()
        self._fit_banner()

    def _show_long_text(self) -> None:
        self._put_away(self._too_long)
        self._long_texts.show_first()

    def _offer_undo(self) -> None:
        self._offering_undo = True
        self._arrived(self._session.preferences.recall("workspace"))

    def _withdraw_undo(self) -> None:
        self._offering_undo = False
        self._put_away(self._removed)

    def _arrived(self, workspace: str) -> None:
        """Only Cards shows the offer to undo a removal, so that it takes no room from a fight."""
        if (removal := self.removals.latest) and self._offering_undo and workspace == "cards":
            answers = [("Undo", self.removals.put_back), ("Dismiss", self._withdraw_undo)]
            self._removed.show_message(tell(Fact("library_removed", name=removal.name)), "", answers)
        else:
            self._removed.hide()
        self._fit_banner()

    def _put_away(self, banner: Banner) -> None:
        banner.hide()
        self._fit_banner()
        self._parent.setFocus()

    def _fit_banner(self) -> None:
        empty = all(each.isHidden() for each in self._banners)
        # Showing it before the shell has placed it would make a window of it.
        if empty or self.banner.parent():
            self.banner.setHidden(empty)
