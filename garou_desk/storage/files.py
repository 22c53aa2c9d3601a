"""The files of one open campaign, and the order in which they are written."""

import errno
import os
import stat
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from attrs import define, field

from garou_desk.rules.errors import Malformed
from garou_desk.storage import atomic, backups, journal, jsontext
from garou_desk.storage.atomic import Parts
from garou_desk.storage.errors import ChangedOutside
from garou_desk.storage.loading import Source
from garou_desk.storage.lock import Lock

_READ_BYTES = 1 << 18


@define
class _Rewrite:
    """A rewrite under way: how many steps the journal had at its start, and the steps taken since."""

    steps: int
    gap: bool
    tail: list[bytes] = field(factory=list)


class CampaignFiles:
    """At every instant, the file and its journal together hold each step that ``append`` has returned from.

    ``append`` and ``check`` may run on one thread while ``rewrite`` runs on another.
    """

    def __init__(self, path: Path, lock: Lock, source: Source, now: Callable[[], float]) -> None:
        self.path = path
        self.lock = lock
        # Whether a step has missed the journal. Only a rewrite makes up for that.
        self.behind = False
        self._now = now
        self._journal = journal.path_for(path)
        self._mutex = threading.RLock()
        self._rewrite: _Rewrite | None = None
        self._fingerprint, self._stamp = source.fingerprint, source.stamp
        self._keep_as = source.keep_as or backups.OPENING
        self._set_aside = source.set_journal_aside
        # The journal's size when we last saw it, and how much of that is sound. At 0 a new one is begun.
        self._size = source.journal_size
        self._length = source.replay.length if source.replay.fits else 0
        self._steps = source.replay.count
        self._closed = source.replay.closed

    def prepare(self) -> None:
        """Hold the lock, and put a journal that is not ours out of harm's way."""
        with self._mutex:
            self.lock.claim()
            if (size := self._journal_size()) != self._size:
                self.behind = self.behind or self._length > 0
                self._size, self._length, self._set_aside = size, 0, size is not None
            if self._set_aside:
                backups.set_aside(self.path, self._now())
                if not self._length:
                    self._journal.unlink()
                    self._size = None
                self._set_aside = False

    def check(self) -> None:
        """Raise ChangedOutside or OSError unless the file is still the one that the journal rests on."""
        with self._mutex:
            try:
                if (stamp := jsontext.stamp(self.path)) != self._stamp:
                    self._check_content()
                    self._stamp = stamp
            except (OSError, ChangedOutside):
                self.behind = True
                raise

    def append(self, line: bytes) -> None:
        """Make one step safe. While ``behind``, it waits for the next rewrite."""
        with self._mutex:
            if self._rewrite:
                self._rewrite.tail.append(line)
            if self.behind:
                return
            try:
                self.check()
                self.prepare()
                if self.behind:
                    raise OSError("Its journal was removed or changed")
                self._add(line)
            except BaseException:
                self.behind = True
                raise
            self._steps += 1

    def begin_rewrite(self) -> None:
        """Call at the instant at which the campaign is taken for ``rewrite``."""
        with self._mutex:
            self._rewrite = _Rewrite(self._steps, self.behind)

    def rewrite(self, parts: Parts, history: Sequence[bytes]) -> None:
        """Replace the file, then the journal. Each slow write happens outside the mutex, so play goes on."""
        assert self._rewrite
        try:
            jsontext.check_size(sum(map(len, parts)))
            self.prepare()
            self._protect_old_file()
            self._replace_file(parts, self._rewrite)
            self._replace_journal(history, self._rewrite)
        finally:
            self._rewrite = None

    def allow_overwrite(self, reason: str) -> None:
        """Let the next rewrite replace whatever file is there, once it has been backed up for this reason."""
        with self._mutex, suppress(FileNotFoundError):
            self.lock.claim()
            stamp, content = jsontext.stamp(self.path), jsontext.read_bytes(self.path)
            backups.add(backups.folder_for(self.path), [content], reason, self._now())
            self._fingerprint, self._stamp, self._keep_as = jsontext.fingerprint([content]), stamp, ""

    def close_journal(self) -> None:
        """Note that the file has everything, and that the journal holds only undo history."""
        with self._mutex, suppress(OSError):
            if self._length and not self._closed and self._journal_size() == self._size:
                self._add(journal.closing_line())
                self._closed = True

    def _protect_old_file(self) -> None:
        """Raise unless the file may be replaced, and back it up if it must be kept."""
        try:
            mode = self.path.stat().st_mode
        except FileNotFoundError:
            return
        try:
            # A stamp can miss a change: a stick keeps times only to two seconds.
            self._check_content()
        except ChangedOutside:
            self.behind = True
            raise
        # A rename would pass over a read-only file, against its owner's wish.
        if not mode & stat.S_IWUSR or not os.access(self.path, os.W_OK):
            raise PermissionError(errno.EACCES, "Read-only")
        if self._keep_as:
            try:
                backups.add(backups.folder_for(self.path), [self.path.read_bytes()], self._keep_as, self._now())
            except OSError:
                # Only the old file has what a repair or a migration leaves out.
                if self._keep_as != backups.OPENING:
                    raise
            self._keep_as = ""

    def _replace_file(self, parts: Parts, rewrite: _Rewrite) -> None:
        fingerprint = jsontext.fingerprint(parts)
        with atomic.staging(self.path) as temporary:
            atomic.write_synced(temporary, parts)
            with self._mutex:
                with suppress(FileNotFoundError):
                    self.check()
                self._announce(fingerprint, rewrite)
                atomic.put_in_place(temporary, self.path)
                self._fingerprint, self._stamp = fingerprint, None
                self._stamp = jsontext.stamp(self.path)
        atomic.sync_folder(self.path.parent)

    def _announce(self, fingerprint: str, rewrite: _Rewrite) -> None:
        """From here on the old journal fits the old file and the new one alike."""
        try:
            if self._length:
                self._add(journal.saving_line(fingerprint, rewrite.steps, rewrite.gap))
        except OSError:
            # The new file can do without the old journal, unless that holds later steps.
            if self._steps > rewrite.steps:
                raise
            self.behind = True

    def _replace_journal(self, history: Sequence[bytes], rewrite: _Rewrite) -> None:
        lines = [journal.opening_line(self._fingerprint), *history]
        with atomic.staging(self._journal.with_name(self._journal.name + "-next")) as temporary:
            atomic.write_synced(temporary, lines)
            with self._mutex:
                if rewrite.tail:
                    atomic.write_synced(temporary, rewrite.tail, "ab")
                atomic.put_in_place(temporary, self._journal)
                self._size = self._length = sum(map(len, lines + rewrite.tail))
                self._steps, self._closed = len(rewrite.tail), False
                try:
                    atomic.sync_folder(self.path.parent)
                except OSError:
                    self.behind = True
                    raise
                self.behind, self._rewrite = False, None

    def _add(self, line: bytes) -> None:
        """Opened by name each time: a handle would go on writing to a journal that had been deleted."""
        try:
            if self._length:
                atomic.write_synced(self._journal, [line], "r+b", at=self._length)
            else:
                line = journal.opening_line(self._fingerprint) + line
                atomic.write_atomically(self._journal, line)
        except OSError:
            self._size = self._journal_size()
            raise
        self._size = self._length = self._length + len(line)
        self._closed = False

    def _journal_size(self) -> int | None:
        try:
            return self._journal.stat().st_size
        except FileNotFoundError:
            return None

    def _check_content(self) -> None:
        """Raise ChangedOutside unless the file still has the content that we know."""
        with suppress(Malformed):
            if self.path.is_file():
                with self.path.open("rb") as file:
                    if jsontext.fingerprint(iter(lambda: file.read(_READ_BYTES), b"")) == self._fingerprint:
                        return
            if jsontext.fingerprint([jsontext.plain(jsontext.read_bytes(self.path))]) == self._fingerprint:
                return
        raise ChangedOutside(f"Another program has changed {self.path}. Neither version has been overwritten.")
