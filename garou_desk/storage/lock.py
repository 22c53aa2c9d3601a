"""One writer for each campaign. The system holds the lock, so it goes when its process dies."""

import errno
import getpass
import os
import sys
import time
import weakref
from contextlib import suppress
from pathlib import Path

from garou_desk.rules.errors import printable
from garou_desk.storage.errors import Held

_LONGEST_NOTE = 400
# The last holder may remove the file between our opening and our locking it.
_ATTEMPTS = 3


class Lock:
    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self._path = campaign.with_name(campaign.name + ".lock")
        self._descriptor = -1
        self._close: weakref.finalize[[int], Lock] | None = None

    def claim(self) -> None:
        """Take the lock, or take it again if its file has gone. Raises Held, or OSError if nothing can be written."""
        for _ in range(_ATTEMPTS):
            if self._is_ours():
                return
            self.release()
            descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
            if not _try_lock(descriptor):
                os.close(descriptor)
                raise Held(
                    f"{self._campaign} is open in {self._holder()}, and only one program may change it at a time. "
                    "Close it there, then try again."
                )
            self._descriptor, self._close = descriptor, weakref.finalize(self, os.close, descriptor)
            user = "unknown"
            # Which error means "no name" depends on the system and the version of Python.
            with suppress(OSError, KeyError, ImportError):
                user = getpass.getuser()
            note = f"process {os.getpid()}\nuser {user}\non {_computer()}\nsince {time.strftime('%d %b %H:%M')}"
            # A full disk has no room for the note, and the lock holds without it.
            with suppress(OSError):
                os.ftruncate(descriptor, 0)
                os.write(descriptor, note.encode(errors="replace"))

    def release(self) -> None:
        if self._close is None:
            return
        ours = self._is_ours()
        # Elsewhere the file must go while it is still locked; Windows removes none that is open.
        if sys.platform == "win32":
            self._close()
        with suppress(OSError):
            if ours:
                self._path.unlink()
        with suppress(OSError):
            self._close()
        self._close = None

    def _is_ours(self) -> bool:
        try:
            return self._close is not None and os.path.samestat(os.fstat(self._descriptor), self._path.stat())
        except OSError:
            return False

    def _holder(self) -> str:
        note = ""
        with suppress(OSError), self._path.open("rb", buffering=0) as file:
            note = ", ".join(map(printable, file.read(_LONGEST_NOTE).decode(errors="replace").splitlines()))
        return f"another Garou Desk ({note})" if note else "another Garou Desk"


def _computer() -> str:
    """Not platform.node(), which asks WMI on Windows and may wait for seconds."""
    if sys.platform == "win32":
        return os.environ.get("COMPUTERNAME", "an unknown computer")
    return os.uname().nodename


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            # A locked byte cannot be read there, so lock one beyond the note.
            os.lseek(descriptor, 2 * _LONGEST_NOTE, os.SEEK_SET)
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            os.lseek(descriptor, 0, os.SEEK_SET)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # A network drive may have no locks at all. A change from outside is still noticed there.
        return error.errno not in (errno.EAGAIN, errno.EACCES, errno.EDEADLK)
    return True
