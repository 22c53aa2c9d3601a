"""What happens to an exception that nothing expected: it is logged and told, and the window goes on."""

import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6 import __version__ as qt_version
from PySide6.QtCore import QObject, Signal

from garou_desk import __version__
from garou_desk.storage import places

_LARGEST_LOG = 1_000_000
_QUIET_SECONDS = 5


class Mishaps(QObject):
    # What to tell the user. Connect it queued: an exception may come from any thread, or from within a paint.
    happened = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._last = ("", 0.0)

    def install(self) -> None:
        sys.excepthook = self.report
        threading.excepthook = lambda caught: self.report(caught.exc_type, caught.exc_value, caught.exc_traceback)

    def report(self, kind: type[BaseException], error: BaseException | None, where: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, where))
        earlier, at = self._last
        # A fault in painting would come again with the message about it, without end.
        if details == earlier and time.monotonic() - at < _QUIET_SECONDS:
            return
        self._last = details, time.monotonic()
        fault = f"Garou Desk met a fault of its own ({kind.__name__})."
        try:
            kept = for_terminal = f"The details are in {_log(details)}"
        except OSError:
            kept, for_terminal = f"The log {places.log_file()} could not be written.", details
        with suppress(OSError):
            print(fault, for_terminal, file=sys.stderr)
        self.happened.emit(f"{fault} No change was left half done, and you can play on. {kept}")


def _log(details: str) -> Path:
    path = places.log_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.stat().st_size > _LARGEST_LOG:
        path.replace(path.with_suffix(".old.log"))
    versions = f"Garou Desk {__version__}, Python {sys.version.split()[0]}, PySide6 {qt_version}, {sys.platform}"
    with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
        file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}  {versions}\n{details}\n")
    return path
