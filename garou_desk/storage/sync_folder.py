"""A folder in which each laptop leaves its copy of a campaign. No laptop writes another's file."""

import os
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from garou_desk.campaign.marks import Laptop
from garou_desk.campaign.merging.origins import are_copies
from garou_desk.campaign.state import Campaign
from garou_desk.rules.frozen import frozen
from garou_desk.storage import atomic, pictures, places
from garou_desk.storage.errors import StorageError, TooNew, cause
from garou_desk.storage.other_copies import OtherCopy, read_copy
from garou_desk.storage.store import writing_to
from garou_desk.storage.writing import Encoder

# The campaign, the laptop's name and id, and which of its files this is. macOS adds hidden files beside each.
_FILE = re.compile(r"[^.].* - (?P<name>.+) \((?P<laptop>[0-9a-f]+)-[0-9a-f]{4}\)\.json")


@frozen
class Left:
    """A copy that another laptop has left. Its ``stamp`` changes each time that it is left anew."""

    laptop: Laptop
    stamp: str
    copy: OtherCopy


@frozen
class SyncFolder:
    """As it is used by this laptop, for the campaign at ``own``."""

    path: Path
    laptop: Laptop
    own: Path

    def leave(self, campaign: Campaign) -> None:
        """Pictures go first, and the file is written whole or not at all. Raises StorageError."""
        earlier = [each for each in self._files() if self._is_ours(each)]
        name = f"{places.file_stem(campaign.settings.name)} - {places.file_stem(self.laptop.name)} {self._ending}"
        # It keeps its first name, so that a renaming leaves no stale copy behind.
        target = earlier[0] if earlier else self.path / name
        if atomic.real(target) == self.own:
            return
        with writing_to(target):
            atomic.sweep(self.path, target.name)
            pictures.folder_of(target).copy_from(pictures.folder_of(self.own), pictures.used_by(campaign))
            atomic.write_parts(target, Encoder().campaign(campaign))

    def others(self, ours: Campaign, progress: Callable[[float], None]) -> tuple[list[Left], list[str]]:
        """The other copies of this campaign, and what is wrong with each file that could not be read."""
        found, problems = list[Left](), list[str]()
        files = [each for each in self._files() if not self._is_ours(each) and atomic.real(each) != self.own]
        for done, path in enumerate(files):
            progress(done / len(files))
            try:
                copy = read_copy(path)
            except TooNew:
                problems.append(f"{path.name} is from a newer release, and was not merged. Update this laptop.")
            except StorageError:
                problems.append(f"{path.name} cannot be read, and was not merged. It may be only half copied.")
            else:
                if are_copies(ours, copy.campaign) and (match := _FILE.fullmatch(path.name)):
                    found.append(Left(Laptop(match["laptop"], match["name"]), _stamp(path), copy))
        return found, problems

    @property
    def _ending(self) -> str:
        """Two copies on one laptop each have a file."""
        return f"({self.laptop.id}-{zlib.crc32(os.fsencode(self.own)) & 0xFFFF:04x}).json"

    def _is_ours(self, path: Path) -> bool:
        return path.name.endswith(self._ending)

    def _files(self) -> list[Path]:
        try:
            return sorted(each for each in self.path.iterdir() if _FILE.fullmatch(each.name))
        except OSError as error:
            raise StorageError(f"{self.path} cannot be read: {cause(error)}. Is the stick in?") from error


def _stamp(path: Path) -> str:
    with suppress(OSError):
        return str(path.stat().st_mtime_ns)
    return ""
