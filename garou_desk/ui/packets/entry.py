"""The ways into shared sections and handouts. The view loads on first use."""

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session


def open_writings(source: QWidget, session: Session, key: str = "", who: str = "") -> None:
    """At the one with this ``key``. With ``who``, the preview is of her copy, and a new one starts as hers."""
    from garou_desk.ui.packets.writings import WritingsView

    WritingsView(source, session, key, who)
