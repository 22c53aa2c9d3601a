"""Saving a game's report, or a character's page."""

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session


def choose_report(source: QWidget, session: Session, game: int = 0) -> None:
    session.say("")


def choose_page(source: QWidget, session: Session, who: str = "") -> None:
    session.say("")
