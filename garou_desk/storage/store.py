"""An open campaign, kept on disk."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from garou_desk.campaign.desk import Desk
from garou_desk.campaign.history import History, Step
from garou_desk.campaign.merging.origins import founded
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.world import World
from garou_desk.rules.errors import Malformed
from garou_desk.rules.frozen import frozen
from garou_desk.storage import atomic, backups, journal, pictures, places, rescues
from garou_desk.storage.atomic import Parts
from garou_desk.storage.errors import StorageError, cause
from garou_desk.storage.files import CampaignFiles
from garou_desk.storage.loading import Loaded, Source, read_campaign
from garou_desk.storage.lock import Lock
from garou_desk.storage.rehearsal import Rehearsed
from garou_desk.storage.writing import Encoder
from garou_desk.wording import tell

__all__ = ["Store", "create_campaign", "read_campaign"]

BACKUP_SECONDS = 300
_SECOND_FOLDER_SECONDS = 5
# A save in the background rests this long after each block, which leaves the interpreter to the window.
_PAUSE_SECONDS = 0.002


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn whatever stops a write into a StorageError that names the file."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {cause(error)}.") from error
    except Malformed as error:
        raise StorageError(f"{path} cannot be written. {error}") from error


def create_campaign(path: Path, campaign: Campaign) -> None:
    """Write a new campaign file. It never overwrites."""
    taken = StorageError(f"{path} exists already, and was left as it is.")
    if os.path.lexists(path):
        raise taken
    target = atomic.real(path)
    lock = Lock(target)
    with writing_to(path):
        try:
            # This also sets aside the journal of a deleted campaign of this name, which might fit the new one.
            CampaignFiles(target, lock, Source(), time.time).prepare()
            if os.path.lexists(path):
                raise taken
            atomic.write_parts(target, Encoder().campaign(founded(campaign, World().new_id())))
        finally:
            lock.release()


@frozen
class _Snapshot:
    """The desk after ``taken`` steps."""

    campaign: Campaign
    history: History
    taken: int


@frozen
class Copy:
    """The campaign in another file, which stays locked for as long as this is kept."""

    files: CampaignFiles
    snapshot: _Snapshot
    parts: Parts


class Store:
    """An open campaign. Every step of its desk is in the journal before any other listener hears of it.

    A write that fails never stops the desk: it shows in ``trouble`` until a save succeeds.
    """

    def __init__(self, path: Path, world: World | None = None, read: Loaded | None = None) -> None:
        """``read`` is the file as another thread has read it. It counts only if nothing has changed it since."""
        real = atomic.real(path)
        lock = Lock(real)
        # A folder that cannot be written is no reason not to read from it.
        with suppress(OSError):
            if real.is_file():
                lock.claim()
        try:
            loaded = read if read and read.source.still_holds(path) else read_campaign(path)
        except BaseException:
            lock.release()
            raise
        self.desk = Desk(loaded.campaign, loaded.history, world)
        self.notices = loaded.notices + rescues.announce(real, loaded.campaign)
        self.trouble: StorageError | None = None
        self.backup_trouble = ""
        self.second_folder: backups.SecondFolder | None = None
        # When a change last reached the disk.
        self.saved_at: float | None = None
        self._files = CampaignFiles(real, lock, loaded.source, self.desk.world.now)
        self._full_speed = threading.Event()
        self._encoder = Encoder(pause=partial(self._full_speed.wait, _PAUSE_SECONDS))
        self._worker: threading.Thread | None = None
        self._latest = self._snapshot(loaded.source.replay.count)
        self._written = 0
        self._rehearsed: Rehearsed | None = None
        self._backing_up = threading.Lock()
        self._rescue_file, self._rescued_at = places.rescue_file(real), -1
        self._backed_up: tuple[float, int] | None = None
        with suppress(StorageError), self._noting_trouble():
            self._files.prepare()
            for name in (real.name, f"{real.name}.journal", f"{real.name}.journal-next"):
                atomic.sweep(real.parent, name)
            atomic.sweep(backups.folder_for(real))
        self.desk.listeners.append(self._record)

    @property
    def path(self) -> Path:
        return self._files.path

    @property
    def pictures(self) -> pictures.PictureFolder:
        return pictures.folder_of(self.path)

    @property
    def is_open(self) -> bool:
        return self._record in self.desk.listeners

    @property
    def safe(self) -> bool:
        """Whether a crash now would lose nothing."""
        return not self._files.behind

    @property
    def unwritten(self) -> int:
        """How many steps the campaign file alone lacks."""
        return self._latest.taken - self._written

    @property
    def needs_backup(self) -> bool:
        """Whether the file has been written since its latest backup."""
        return self._backed_up is not None and self._backed_up[1] != self._written

    @property
    def rescue(self) -> Path | None:
        """The copy in the user's own folder, while it has every change and the campaign's files do not."""
        return self._rescue_file if self._rescued_at == self._latest.taken else None

    @property
    def saving(self) -> bool:
        return self._worker is not None and self._worker.is_alive()

    def look_at_file(self) -> None:
        """Notice if the file has been changed or removed from outside."""
        if self.trouble is None and not self.saving:
            with suppress(StorageError), self._noting_trouble():
                self._files.check()

    def save(self) -> None:
        """Bring the campaign file up to date now, or raise StorageError."""
        self.wait()
        self._files.begin_rewrite()
        self._write(self._latest, back_up=True)

    def save_in_background(self, back_up: bool = False) -> None:
        """The same on another thread. A failure shows in ``trouble``. A backup follows if due, or asked for."""
        if self.saving:
            return
        snapshot = self._latest

        def work() -> None:
            with suppress(StorageError):
                self._write(snapshot, back_up)

        self._files.begin_rewrite()
        self._in_background(work)

    def wait(self, seconds: float | None = None) -> None:
        """Let a save in the background finish, at full speed."""
        self._full_speed.set()
        if self._worker:
            self._worker.join(seconds)

    def copy_to(self, path: Path) -> Copy | None:
        """The slow half of Save as, on any thread. A file that is there already is backed up first.

        For the campaign's own file, it does nothing.
        """
        self.wait()
        real, snapshot = atomic.real(path), self._latest
        if real == self.path or (real.exists() and self.path.exists() and real.samefile(self.path)):
            return None
        files = CampaignFiles(real, Lock(real), Source(), self.desk.world.now)
        try:
            with writing_to(path):
                files.allow_overwrite("replacement")
                # All of them, since undo may bring back any.
                pictures.folder_of(real).copy_from(self.pictures)
                files.begin_rewrite()
                return Copy(files, snapshot, self._rewrite(files, snapshot))
        except StorageError:
            files.lock.release()
            raise

    def move_to(self, copy: Copy | None) -> None:
        """Go on in that file, undo history and all. Its first backup follows in the background."""
        self.wait()
        if copy is None:
            self.save()
            return
        snapshot, parts = self._latest, copy.parts
        if snapshot is not copy.snapshot:
            with writing_to(copy.files.path):
                copy.files.begin_rewrite()
                parts = self._rewrite(copy.files, snapshot)
        self._files.lock.release()
        self._files = copy.files
        self._note_written(snapshot)
        self._rescue_file = places.rescue_file(self.path)
        self._in_background(partial(self._routine_backup, parts, snapshot.taken))

    def overwrite(self) -> None:
        """After a change from outside: save this version, and keep the other among the backups."""
        self.wait()
        with writing_to(self.path):
            self._files.allow_overwrite("outside")
        self.save()

    def back_up(self, reason: str) -> Path:
        """Keep a copy of the campaign, such as before an ``import``. On any thread. Raises StorageError."""
        self.wait()
        return self._back_up(self._encoder.campaign(self.desk.campaign), reason)

    def take(self, rehearsed: Rehearsed) -> None:
        """The desk must have taken no step since it was copied for the rehearsal."""
        self._rehearsed = rehearsed
        try:
            self.desk.take(rehearsed.step, rehearsed.after)
        finally:
            self._rehearsed = None

    def ready_to_restore(self, backup: Path) -> atomic.Staged:
        """Check a backup and back up the present state, on any thread. Return what to ``restore``."""
        loaded = read_campaign(backup)
        with writing_to(self.path):
            # One that needs mending goes back as it is, so that opening it tells of that.
            parts = [backup.read_bytes()] if loaded.notices else Encoder().campaign(loaded.campaign)
        self.back_up("restore")
        with writing_to(self.path):
            return atomic.Staged(self.path, parts)

    def restore(self, staged: atomic.Staged) -> None:
        """Put this in the campaign's place, and let go of the file. On StorageError the store is still open."""
        self.wait()
        self.look_at_file()
        if self.unwritten or self.trouble or not self.safe:
            self.save()
        self._files.close_journal()
        with writing_to(self.path):
            staged.put_in_place()
        with suppress(OSError):
            journal.path_for(self.path).unlink()
        self.release()

    def close(self) -> None:
        """Save if need be, and let go of the file. If that raises StorageError, the store is still open."""
        self.wait()
        if not self.is_open:
            return
        self.look_at_file()
        if self.unwritten or not self.safe:
            self.save()
        elif self.needs_backup:
            self._routine_backup(self._encoder.campaign(self.desk.campaign), self._written)
        if self.trouble is None:
            self._files.close_journal()
        self.release()

    def release(self) -> None:
        """Let go of the file without saving."""
        self.wait()
        if self.is_open:
            self.desk.listeners.remove(self._record)
        self._files.lock.release()
        if self.second_folder:
            self.second_folder.wait(_SECOND_FOLDER_SECONDS)

    def discard(self) -> None:
        """After a change from outside: keep this version among the backups, and let go, leaving the file as it is."""
        self.back_up("window")
        self._files.close_journal()
        self._drop_rescue()
        self.release()

    def _record(self, step: Step) -> None:
        try:
            line = self._rehearsed.line if self._rehearsed else journal.step_line(step)
        except Exception as error:
            self.desk.campaign, history = self._latest.campaign, self._latest.history
            self.desk.history.done, self.desk.history.undone = list(history.done), list(history.undone)
            if isinstance(error, Malformed):
                raise Malformed(
                    f"“{tell(step.change.label)}” could not be stored, so nothing changed. {error}"
                ) from error
            raise
        self._latest = self._snapshot(self._latest.taken + 1)
        with suppress(StorageError), self._noting_trouble():
            self._files.append(line)
        if self.safe:
            self.saved_at = self.desk.world.now()

    def _in_background(self, work: Callable[[], None]) -> None:
        self._full_speed.clear()
        self._worker = threading.Thread(target=work, name="save")
        self._worker.start()

    def _snapshot(self, taken: int) -> _Snapshot:
        return _Snapshot(self.desk.campaign, self.desk.history.copy(), taken)

    @contextmanager
    def _noting_trouble(self) -> Iterator[None]:
        try:
            with writing_to(self.path):
                yield
        except StorageError as error:
            # A copy, since the original's traceback would keep a whole campaign alive.
            self.trouble = type(error)(str(error))
            raise

    def _write(self, snapshot: _Snapshot, back_up: bool) -> None:
        try:
            with self._noting_trouble():
                parts = self._rewrite(self._files, snapshot)
        except StorageError:
            self._write_rescue_copy(snapshot)
            raise
        self._saved(snapshot, parts, back_up)

    def _rewrite(self, files: CampaignFiles, snapshot: _Snapshot) -> Parts:
        parts = self._encoder.campaign(snapshot.campaign)
        files.rewrite(parts, journal.history_lines(snapshot.history, self._encoder))
        return parts

    def _note_written(self, snapshot: _Snapshot) -> None:
        self._written, self.saved_at = snapshot.taken, self.desk.world.now()
        if self.safe:
            self.trouble = None
            self._drop_rescue()

    def _saved(self, snapshot: _Snapshot, parts: Parts, back_up: bool) -> None:
        self._note_written(snapshot)
        now = self.desk.world.now()
        due = self._backed_up is None or not 0 <= now - self._backed_up[0] < BACKUP_SECONDS
        if back_up or due:
            self._routine_backup(parts, snapshot.taken)
        elif self.second_folder and self.second_folder.trouble:
            self.second_folder.copy(self.path, parts, backups.AUTOMATIC, now)

    def _routine_backup(self, parts: Parts, taken: int) -> None:
        try:
            self._back_up(parts, backups.AUTOMATIC)
            self.backup_trouble, self._backed_up = "", (self.desk.world.now(), taken)
        except StorageError as error:
            self.backup_trouble = str(error)

    def _back_up(self, parts: Parts, reason: str) -> Path:
        folder, now = backups.folder_for(self.path), self.desk.world.now()
        if self.second_folder:
            self.second_folder.copy(self.path, parts, reason, now)
        with self._backing_up, writing_to(folder):
            return backups.add(folder, parts, reason, now)

    def _write_rescue_copy(self, snapshot: _Snapshot) -> None:
        """What cannot reach its own folder may still reach the user's."""
        if self.safe or not snapshot.taken:
            return
        with suppress(OSError):
            # A window on another copy of the campaign may have put it by.
            if snapshot.taken == self._rescued_at and self._rescue_file.exists():
                return
            self._rescue_file.parent.mkdir(parents=True, exist_ok=True)
            atomic.write_parts(self._rescue_file, self._encoder.campaign(snapshot.campaign))
            self._rescued_at = snapshot.taken
            pictures.folder_of(self._rescue_file).copy_from(self.pictures, pictures.used_by(snapshot.campaign))

    def _drop_rescue(self) -> None:
        if self._rescued_at >= 0:
            self._rescued_at = -1
            with suppress(OSError):
                self._rescue_file.unlink()
