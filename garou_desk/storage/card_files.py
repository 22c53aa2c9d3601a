"""Card files and the personal library. Each is a small campaign file that holds only cards and characters."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import evolve

from garou_desk.campaign.commands import cards, cast, studio
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.merging.origins import without_history
from garou_desk.campaign.records import Settings
from garou_desk.campaign.state import Campaign
from garou_desk.rules.frozen import frozen
from garou_desk.storage import backups, codec, pictures, places
from garou_desk.storage.atomic import write_atomically
from garou_desk.storage.errors import StorageError
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.pictures import PictureFolder
from garou_desk.storage.store import writing_to

# These settings tell a card file from a game, which must never be written to from here.
_EMPTY = Campaign(settings=Settings(name="Garou Desk card file"))


@frozen
class Removal:
    """What was taken out of a card file, and all that the file held before and after."""

    key: str
    name: str
    before: Campaign
    after: Campaign


def library_path() -> Path:
    return places.home() / "my-cards.json"


def read_library() -> Campaign:
    return _read_if_there(library_path())[0]


def keep(
    path: Path,
    source: Campaign,
    keys: Sequence[str],
    folder: PictureFolder | None = None,
    progress: Callable[[float], object] = lambda _: None,
) -> list[str]:
    """Add these cards and characters to a card file, new or old. Return the names that they have there.

    Their pictures go from ``folder`` to one beside the file.
    """
    desk = Desk(_read_for_writing(path))
    kept = desk.do(studio.adopt, source, keys, one_per_form=False)
    progress(0.8)
    _write(path, desk.campaign, folder)
    return [desk.campaign.name(key) for key in dict.fromkeys(kept)]


def bring_pictures(path: Path, source: Campaign, keys: Sequence[str], folder: PictureFolder) -> None:
    """Copy into a campaign's folder the pictures that these would bring from the file that holds ``source``."""
    desk = Desk(_EMPTY)
    desk.do(studio.adopt, source, keys, one_per_form=False)
    with writing_to(folder.path):
        folder.copy_from(pictures.folder_of(path), pictures.used_by(desk.campaign))


def discard(path: Path, key: str) -> Removal:
    """Take a card or a character out. A copy of the file as it was stays beside it, since undo ends with the window."""
    before = _read_for_writing(path)
    if key not in before.cards and key not in before.characters:
        raise StorageError(f"That is no longer in {path.name}. Nothing was written.")
    desk = Desk(before)
    copy = path.with_name(f"{path.stem}-before-removal.json")
    _read_for_writing(copy)
    _write(copy, desk.campaign)
    if key in desk.campaign.cards:
        desk.do(cards.delete_card, key)
    else:
        desk.do(cast.delete_character, key)
    _write(path, desk.campaign)
    return Removal(key, before.name(key), before, desk.campaign)


def put_back(path: Path, removal: Removal) -> Removal:
    """Undo a removal, and keep whatever has been added since. The result has the id that it now has."""
    desk = Desk(_read_for_writing(path))
    if desk.campaign == removal.after:
        _write(path, removal.before)
        return removal
    (key,) = desk.do(studio.adopt, removal.before, [removal.key], one_per_form=False)
    for holder in removal.before.holders(removal.key):
        if holder.id in desk.campaign.characters:
            desk.do(cards.give_card, holder.id, key)
    _write(path, desk.campaign)
    return evolve(removal, key=key)


def _read_if_there(path: Path) -> tuple[Campaign, tuple[str, ...]]:
    """What the file holds, and the reader's notices."""
    try:
        path.lstat()
    except FileNotFoundError:
        return _EMPTY, ()
    except OSError as error:
        raise StorageError(f"{path} cannot be read: {error.strerror}.") from error
    loaded = read_campaign(path)
    return loaded.campaign, loaded.notices


def _read_for_writing(path: Path) -> Campaign:
    try:
        found, notices = _read_if_there(path)
    except StorageError as error:
        raise StorageError(f"Nothing was written. {error}") from error
    # It may also hold the forms that its cards and characters need.
    settings = evolve(found.settings, tables=_EMPTY.settings.tables, packet=_EMPTY.settings.packet)
    if evolve(found, settings=settings, characters={}, cards={}) != _EMPTY:
        raise StorageError(f"{path} is a campaign and no card file, so it was left as it is. Choose another name.")
    # Writing it back would lose whatever the reader had to mend or leave out.
    if notices:
        raise StorageError(f"Nothing was written, since {path} cannot be read in full. {notices[0]}")
    return found


def _write(path: Path, content: Campaign, folder: PictureFolder | None = None) -> None:
    """A file in an older format is kept as a backup first."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file() and (reason := read_campaign(path).source.keep_as):
            backups.add(backups.folder_for(path), [path.read_bytes()], reason, time.time())
        if folder:
            pictures.folder_of(path).copy_from(folder, pictures.used_by(content))
        write_atomically(path, codec.encode_campaign(without_history(content)).encode())
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {error.strerror}. The campaign is unharmed.") from error
