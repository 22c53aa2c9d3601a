"""A campaign's own copies of its pictures: a folder of files, each named by its content. None is ever deleted."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from garou_desk.campaign.looks import Picture
from garou_desk.campaign.state import Campaign
from garou_desk.rules.frozen import frozen
from garou_desk.storage import atomic
from garou_desk.storage.errors import StorageError, cause

MAX_BYTES = 50_000_000
FILE_NAME = re.compile(r"[0-9a-f]{32}\.(png|jpg|svg)")


def file_for(content: bytes, suffix: str) -> str:
    """The name under which this content is kept. The suffix may come with its dot or without."""
    return f"{hashlib.sha256(content).hexdigest()[:32]}.{suffix.lstrip('.')}"


def is_content_of(file: str, content: bytes) -> bool:
    return file == file_for(content, file.rpartition(".")[2])


def used_by(campaign: Campaign) -> dict[str, Picture]:
    """Each picture once, by its file."""
    from garou_desk.campaign.appearance import pictures

    return {picture.file: picture for picture in pictures(campaign)}


@frozen
class PictureFolder:
    """It is made when the first picture is kept."""

    path: Path

    def has(self, file: str) -> bool:
        """A quick look, which does not notice damage."""
        with suppress(OSError):
            return bool(FILE_NAME.fullmatch(file)) and (self.path / file).is_file()
        return False

    def read(self, file: str) -> bytes | None:
        """None if it is missing, or is not the content that its name stands for."""
        with suppress(OSError):
            if self.has(file) and (self.path / file).stat().st_size <= MAX_BYTES:
                content = (self.path / file).read_bytes()
                return content if is_content_of(file, content) else None
        return None

    def keep(self, content: bytes, suffix: str) -> str:
        """Return its file, which is then on the disk. Only a damaged copy is written again. Raises StorageError."""
        file = file_for(content, suffix)
        if not FILE_NAME.fullmatch(file):
            raise ValueError(f"A picture is not kept as {suffix}")
        if self.read(file) is None:
            try:
                self._write(file, content)
            except OSError as error:
                raise StorageError(f"No picture can be kept in {self.path}: {cause(error)}.") from error
        return file

    def files(self) -> list[str]:
        with suppress(OSError):
            return sorted(each.name for each in self.path.iterdir() if FILE_NAME.fullmatch(each.name))
        return []

    def copy_from(self, source: "PictureFolder", files: Iterable[str] | None = None) -> None:
        """These or all, as far as the source has them and this folder does not. Raises OSError."""
        for file in source.files() if files is None else files:
            if self._size(file) != source._size(file) and (content := source.read(file)):
                self._write(file, content)

    def missing(self, campaign: Campaign) -> list[Picture]:
        """Damaged ones too."""
        return [picture for file, picture in used_by(campaign).items() if self.read(file) is None]

    def _size(self, file: str) -> int | None:
        with suppress(OSError):
            return (self.path / file).stat().st_size
        return None

    def _write(self, file: str, content: bytes) -> None:
        # The folder above must exist: making it would put a pulled stick's files on the wrong disk.
        if not self.path.is_dir():
            self.path.mkdir()
            atomic.sync_folder(self.path.parent)
        # Not write_atomically, which would follow a link that came in someone else's folder.
        with atomic.staging(self.path / file) as temporary:
            atomic.write_synced(temporary, [content])
            temporary.replace(self.path / file)
        atomic.sync_folder(self.path)


def folder_of(campaign_path: Path) -> PictureFolder:
    """``game.json.pictures`` for ``game.json``, and for each of its backups in ``game.json.backups`` too."""
    real = atomic.real(campaign_path)
    own = real.with_name(real.name + ".pictures")
    return beside_backups(real.parent) if real.parent.suffix == ".backups" else PictureFolder(own)


def beside_backups(backups_folder: Path) -> PictureFolder:
    return PictureFolder(backups_folder.with_suffix(".pictures"))
