"""A campaign and its pictures as one file, for another laptop. It is a zip archive."""

import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from garou_desk.campaign.looks import Picture
from garou_desk.campaign.state import Campaign
from garou_desk.rules.errors import Malformed
from garou_desk.storage import atomic, codec, jsontext, pictures, places
from garou_desk.storage.errors import StorageError, TooNew, cause
from garou_desk.storage.pictures import PictureFolder
from garou_desk.storage.places import PACK_SUFFIX
from garou_desk.storage.store import create_campaign, writing_to
from garou_desk.storage.writing import Encoder

MAX_BYTES = 2_000_000_000
MAX_ENTRIES = 20_000

_CAMPAIGN = "campaign.json"
_STEP_BYTES = 250_000
_DAMAGED = "It is damaged, or only a part of it is there. Copy or pack it again."
# How zipfile tells of an archive that makes no sense.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


def is_pack(path: Path) -> bool:
    """By its suffix or, if it was renamed on its way, by what it holds."""
    with suppress(OSError, *_ZIP_ERRORS):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(30 + len(_CAMPAIGN))
            if start.lstrip().startswith(b"{"):
                return False
            if start.startswith(b"PK") and start.endswith(_CAMPAIGN.encode()):
                return True
    return path.suffix.lower() == PACK_SUFFIX


def pack(
    path: Path, campaign: Campaign, folder: PictureFolder, progress: Callable[[float], object] = lambda _: None
) -> list[Picture]:
    """Write it whole or not at all. Return the pictures that were missing. Raises StorageError."""
    target, used, missing = atomic.real(path), pictures.used_by(campaign), []
    parts = [memoryview(part) for part in Encoder(pause=lambda: progress(0)).campaign(campaign)]
    pieces = [part[start : start + _STEP_BYTES] for part in parts for start in range(0, len(part), _STEP_BYTES)]
    shares = (done / (len(pieces) + len(used)) for done in count(1))
    with writing_to(path), atomic.staging(target) as temporary:
        with zipfile.ZipFile(temporary, "w") as archive:
            with archive.open(_entry(_CAMPAIGN, zipfile.ZIP_DEFLATED), "w") as entry:
                for piece in pieces:
                    entry.write(piece)
                    progress(next(shares))
            for file, picture in used.items():
                if content := folder.read(file):
                    archive.writestr(_entry(f"pictures/{file}", zipfile.ZIP_STORED), content)
                else:
                    missing.append(picture)
                progress(next(shares))
            _check_limits(archive)
        atomic.write_synced(temporary, [], "ab")
        atomic.put_in_place(temporary, target)
        atomic.sync_folder(target.parent)
    return missing


def read(path: Path) -> tuple[Campaign, list[Picture]]:
    """Check all of it, and write nothing. Return its campaign and the pictures that it lacks. Raises StorageError."""
    with _opened(path) as archive:
        if _CAMPAIGN not in archive.namelist():
            raise Malformed("It holds no campaign.")
        campaign = codec.decode(jsontext.plain(_content(archive, _CAMPAIGN, jsontext.MAX_BYTES))).campaign
        found = {file for file, _ in _pictures(archive, pictures.used_by(campaign))}
    return campaign, [picture for file, picture in pictures.used_by(campaign).items() if file not in found]


def unpack(path: Path) -> Path:
    """Make a new campaign of it among the user's own, and overwrite nothing. Raises StorageError."""
    campaign, _ = read(path)
    with writing_to(places.home()):
        made = places.unused_campaign_path(campaign.settings.name)
    keep_pictures(path, pictures.used_by(campaign), pictures.folder_of(made))
    create_campaign(made, campaign)
    return made


def keep_pictures(path: Path, files: Iterable[str], folder: PictureFolder) -> None:
    """Those of them that it holds. Raises StorageError."""
    with _opened(path) as archive:
        for file, content in _pictures(archive, files):
            folder.keep(content, Path(file).suffix)


def _entry(name: str, compression: int) -> zipfile.ZipInfo:
    """Undated, since a laptop with a dead battery may give a year that a zip cannot hold."""
    entry = zipfile.ZipInfo(name)
    entry.compress_type = compression
    entry.external_attr = 0o644 << 16
    return entry


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    refusal = f"{path} cannot be opened, and was left as it is."
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise Malformed("It is a folder or a device, not a file.")
        _check_size(size)
        with zipfile.ZipFile(path) as archive:
            _check_limits(archive)
            yield archive
    except (Malformed, TooNew) as error:
        raise StorageError(f"{refusal} {error}") from error
    except _ZIP_ERRORS as error:
        raise StorageError(f"{refusal} {_DAMAGED}") from error
    except OSError as error:
        raise StorageError(f"{path} cannot be read: {cause(error)}.") from error


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Malformed(f"It holds more than the limit of {MAX_BYTES // 1_000_000:,} MB.")


def _check_limits(archive: zipfile.ZipFile) -> None:
    if len(archive.infolist()) > MAX_ENTRIES:
        raise Malformed(f"It holds more than the limit of {MAX_ENTRIES:,} files.")
    _check_size(sum(entry.file_size for entry in archive.infolist()))


def _pictures(archive: zipfile.ZipFile, files: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """Only those that the campaign names, and that are what their names say. No name in it ever becomes a path."""
    names = set(archive.namelist())
    for file in files:
        if (name := f"pictures/{file}") in names:
            content = _content(archive, name, pictures.MAX_BYTES)
            if pictures.is_content_of(file, content):
                yield file, content


def _content(archive: zipfile.ZipFile, name: str, most: int) -> bytes:
    entry = archive.getinfo(name)
    if entry.file_size > most:
        raise Malformed(f"Its {name} is larger than the limit of {most // 1_000_000} MB.")
    # Only these two are unpacked no further than they are asked to be.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Malformed(_DAMAGED)
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)
