"""The open campaign's pictures, for whatever draws them."""

from garou_desk.printing.art import Album
from garou_desk.ui.shared.session import Session


def album_of(session: Session) -> Album:
    return Album()
