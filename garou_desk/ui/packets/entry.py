"""The ways into shared sections and handouts. The view loads on first use."""

from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command


def menu_commands(source: QWidget, session: Session) -> list[Command]:
    return [Command("Handouts and shared sections…", partial(open_writings, source, session))]


def open_writings(source: QWidget, session: Session, key: str = "", who: str = "") -> None:
    """At the one with this ``key``. With ``who``, the preview is of her copy, and a new one starts as hers."""
    from garou_desk.ui.packets.writings import WritingsView

    WritingsView(source, session, key, who)
