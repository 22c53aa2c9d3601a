"""Standard output and error, such that neither a name nor a closed pipe stops a command."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

# Writing to a closed pipe gives EINVAL on Windows.
_READER_GONE = (errno.EPIPE, errno.EINVAL)


class _Patient(io.TextIOBase):
    """Once its reader has seen enough, it drops the rest. The command runs on, and its status stays true."""

    def __init__(self, stream: TextIO | None) -> None:
        """A Windows program without a console has no stream."""
        self._stream = stream or io.StringIO()
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a file or a pipe the local code page, which lacks most of the world's letters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError as error:
            if error.errno not in _READER_GONE:
                raise
            # This also takes what Python would flush as it exits.
            with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())
        return len(text)

    def isatty(self) -> bool:
        return self._stream.isatty()


@contextmanager
def tamed() -> Iterator[None]:
    with redirect_stdout(_Patient(sys.stdout)), redirect_stderr(_Patient(sys.stderr)):
        yield
