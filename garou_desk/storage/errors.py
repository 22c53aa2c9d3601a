"""What can go wrong with a file."""

import errno

from garou_desk.rules.errors import Malformed, Refusal, printable

# The keys and indexes that lead to a value within JSON.
Place = tuple[str | int, ...]

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "it is read-only, or another program holds it",
    errno.EPERM: "it is read-only, or another program holds it",
    errno.EBUSY: "another program holds it",
    errno.ENOENT: "it or its folder is gone",
    errno.EIO: "the disk does not answer",
}


class StorageError(Refusal):
    """A file could not be read or written. The message names the file and the cause."""


class Unreadable(StorageError):
    """The file is missing, damaged or no campaign. A backup may stand in for it."""


class TooNew(StorageError):
    """A later release wrote the file."""


class Held(StorageError):
    """Another window or command has the campaign open."""


class ChangedOutside(StorageError):
    """Another program has changed the file of an open campaign."""


class Misread(Malformed):
    """A JSON value that is not what its record needs. ``place`` grows outwards as the error passes each container."""

    def __init__(self, reason: str, *place: str | int) -> None:
        super().__init__(reason)
        self.place: Place = place

    def within(self, *outer: str | int) -> "Misread":
        self.place = (*outer, *self.place)
        return self


def spell(place: Place) -> str:
    """As in ``characters[3].health.points``."""
    return "".join(f"[{step}]" if isinstance(step, int) else f".{printable(step)}" for step in place).lstrip(".")


def cause(error: OSError) -> str:
    """The system's complaint in plain words, to follow a colon."""
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower().rstrip(".")
