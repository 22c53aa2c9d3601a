"""The open campaign's pictures, for whatever draws them."""

from weakref import WeakKeyDictionary, ref

from garou_desk.printing.art import Album
from garou_desk.storage.store import Store
from garou_desk.ui.shared.session import Session

_albums: WeakKeyDictionary[Store, Album] = WeakKeyDictionary()


def album_of(session: Session) -> Album:
    """One for each open campaign. It follows Save as."""
    if session.store not in _albums:
        # Weakly, or the album would keep a closed campaign alive.
        store = ref(session.store)

        def read(file: str) -> bytes | None:
            return found.pictures.read(file) if (found := store()) else None

        def has(file: str) -> bool:
            return found.pictures.has(file) if (found := store()) else False

        _albums[session.store] = Album(read, has)
    return _albums[session.store]
