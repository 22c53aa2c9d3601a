"""Writing a file whole or not at all."""

import errno
import glob
import os
import stat
import sys
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

# A file's content. A long chronicle is a view of the file that was read, since to copy it would hold the window.
Parts = Sequence[bytes | memoryview]
_staged = count()


def write_atomically(path: Path, content: bytes) -> None:
    write_parts(path, [content])


def write_parts(path: Path, parts: Parts) -> None:
    Staged(path, parts).put_in_place()


class Staged:
    """A write in two halves, of which the first is slow. If it is dropped instead, nothing is left."""

    def __init__(self, path: Path, parts: Parts) -> None:
        self._path = real(path)
        # A save of the same file may be under way, with a temporary of its own.
        self._temporary = _temporary_for(self._path, f"{os.getpid()}{next(_staged)}")
        self._drop = weakref.finalize(self, _clear_away, self._temporary)
        try:
            write_synced(self._temporary, parts)
        except BaseException:
            self._drop()
            raise

    def put_in_place(self) -> None:
        try:
            put_in_place(self._temporary, self._path)
        finally:
            self._drop()
        sync_folder(self._path.parent)


def _temporary_for(path: Path, number: str) -> Path:
    if path.exists() and not path.is_file():
        raise OSError(errno.EISDIR, "It is a folder or a device, not a file", str(path))
    return path.with_name(f".{path.name}.{number}.tmp")


def _clear_away(temporary: Path) -> None:
    with suppress(OSError):
        temporary.unlink()


def real(path: Path) -> Path:
    """The file behind any links, so that a link is written through and stays a link."""
    return Path(os.path.realpath(path))


@contextmanager
def staging(path: Path) -> Iterator[Path]:
    """A temporary path beside ``path``, which is cleared away afterwards."""
    temporary = _temporary_for(path, str(os.getpid()))
    try:
        yield temporary
    finally:
        _clear_away(temporary)


def sweep(folder: Path, name: str = "") -> None:
    """Remove what killed processes left half written: for the file ``name``, or for every file."""
    with suppress(OSError):
        for leftover in folder.glob(f".{glob.escape(name) or '*'}.*.tmp"):
            if not name or leftover.name[len(name) + 2 : -len(".tmp")].isdigit():
                leftover.unlink()


def write_synced(path: Path, parts: Parts, mode: str = "wb", at: int | None = None) -> None:
    """Write, and wait until the disk has it. With ``at``, whatever follows that offset is replaced."""
    with path.open(mode) as file:
        if at is not None and file.seek(0, os.SEEK_END) != at:
            file.truncate(file.seek(at))
        file.writelines(parts)
        file.flush()
        _sync(file.fileno())


def put_in_place(temporary: Path, path: Path) -> None:
    with suppress(OSError):
        temporary.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
    if sys.platform == "win32":
        # A virus scanner or an indexer often holds a file for a moment.
        for _ in range(5):
            with suppress(PermissionError):
                temporary.replace(path)
                return
            time.sleep(0.02)
    temporary.replace(path)


def sync_folder(folder: Path) -> None:
    """Make a new name in this folder outlast a power cut. Windows has no call for it."""
    if sys.platform != "win32":
        try:
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                _sync(descriptor)
            finally:
                os.close(descriptor)
        except OSError as error:
            # Some file systems cannot sync a folder, and some folders cannot be listed.
            if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EBADF, errno.EACCES):
                raise


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There fsync leaves the data in the drive's own cache.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
