"""Dated copies of a campaign. Each is an ordinary campaign file."""

import re
import threading
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from garou_desk.rules.frozen import frozen
from garou_desk.storage import atomic, journal, pictures, places
from garou_desk.storage.atomic import Parts
from garou_desk.storage.errors import cause

AUTOMATIC = "automatic"
OPENING = "opening"

_HOUR, _DAY = 3600, 86_400
_NEWEST_KEPT = 10
_SPECIAL_KEPT = 20
# Up to each age, one backup is kept for each span of this length.
_THINNING = ((_DAY, _HOUR), (30 * _DAY, _DAY), (float("inf"), 30 * _DAY))
_DATE = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(r"([0-9]{5,9}) (\S+Z) ([a-z]+)\.json")


@frozen
class Backup:
    """``number`` gives the order, since a laptop with a dead battery may forget the date."""

    path: Path
    number: int
    time: float
    reason: str


def folder_for(campaign: Path) -> Path:
    return campaign.with_name(campaign.name + ".backups")


def listed(folder: Path) -> list[Backup]:
    """Newest first. Files that we did not name are not ours, and are left alone."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if match := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    time = datetime.fromisoformat(match[2].replace("-", "")).timestamp()
                    found.append(Backup(path, int(match[1]), time, match[3]))
    return sorted(found, key=lambda backup: -backup.number)


def add(folder: Path, parts: Parts, reason: str, now: float) -> Path:
    """The folder above must exist: making it would put a pulled stick's files on the wrong disk."""
    if not folder.is_dir():
        folder.mkdir()
        atomic.sync_folder(folder.parent)
    earlier = listed(folder)
    if earlier and reason in (AUTOMATIC, OPENING) and _holds(earlier[0].path, parts):
        return earlier[0].path
    number = earlier[0].number + 1 if earlier else 1
    path = folder / f"{number:05} {dated(now)} {reason}.json"
    atomic.write_parts(path, parts)
    for backup in surplus(listed(folder), now):
        # One with a journal has been opened and played in, so it is somebody's campaign now.
        with suppress(OSError):
            if not journal.path_for(backup.path).exists():
                backup.path.unlink()
    return path


def surplus(backups: Sequence[Backup], now: float) -> list[Backup]:
    """Those to delete, out of a list that is newest first."""
    routine = [backup for backup in backups if backup.reason in (AUTOMATIC, OPENING)]
    special = [backup for backup in backups if backup.reason not in (AUTOMATIC, OPENING)]
    extra, filled = [], set()
    for backup in sorted(routine[_NEWEST_KEPT:] + special[_SPECIAL_KEPT:], key=lambda each: -each.number):
        span = next(span for age, span in _THINNING if now - backup.time < age)
        if (span, backup.time // span) in filled:
            extra.append(backup)
        filled.add((span, backup.time // span))
    return extra


def set_aside(campaign: Path, now: float) -> Path:
    """Copy the campaign's journal among its backups, where nothing applies or thins it."""
    content, folder = journal.path_for(campaign).read_bytes(), folder_for(campaign)
    folder.mkdir(exist_ok=True)
    copy = places.unused(folder / f"set aside {dated(now)}.journal")
    atomic.write_atomically(copy, content)
    return copy


def dated(time: float) -> str:
    """A time in UTC, as it stands in a file's name."""
    return datetime.fromtimestamp(time, UTC).strftime(_DATE)


def _holds(path: Path, parts: Parts) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return all(file.read(len(part)).startswith(part) for part in parts) and not file.read(1)
    return False


class SecondFolder:
    """Copies backups to a stick or a share, on a thread of its own, so that a slow or absent one holds up nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.trouble = ""
        self.copied_at: float | None = None
        self._mutex = threading.Lock()
        self._waiting: tuple[Path, Parts, str, float] | None = None
        self._thread: threading.Thread | None = None

    def copy(self, campaign: Path, parts: Parts, reason: str, now: float) -> None:
        with self._mutex:
            self._waiting = campaign, parts, reason, now
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="second folder", daemon=True)
                self._thread.start()

    def wait(self, seconds: float) -> None:
        if thread := self._thread:
            thread.join(seconds)

    def _work(self) -> None:
        while True:
            with self._mutex:
                job, self._waiting = self._waiting, None
                if job is None:
                    self._thread = None
                    return
            campaign, parts, reason, now = job
            folder = self.folder / f"{places.distinct_stem(campaign)}.backups"
            try:
                add(folder, parts, reason, now)
                pictures.beside_backups(folder).copy_from(pictures.folder_of(campaign))
                self.trouble, self.copied_at = "", now
            except OSError as error:
                self.trouble = f"No copy could be made in {self.folder}: {cause(error)}."
