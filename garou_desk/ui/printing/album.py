"""The open campaign's pictures, for whatever draws them."""

from garou_desk.ui.shared.album import album_of

__all__ = ["album_of"]
