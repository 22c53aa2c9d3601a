"""What can be asked of games from anywhere. The rest of the package loads on first use."""

from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command


def findable(source: QWidget, session: Session) -> list[Command]:
    """For Ctrl+K, beside what the menu has."""
    return [
        Command("Check in…", partial(session.show, "tonight", "check-in")),
        Command("Edit this game's name, date and moon…", partial(edit_game, source, session)),
        Command("Plan the next game…", partial(edit_game, source, session, planned=True)),
    ]


def edit_game(source: QWidget, session: Session, planned: bool = False) -> None:
    """The game at hand or, if ``planned``, the one after it."""
    from garou_desk.ui.tonight.game_form import GameForm

    number = session.campaign.settings.game
    GameForm(source, session, number + 1 if planned else number)


def start_next_game(source: QWidget, session: Session) -> None:
    from garou_desk.ui.tonight.next_game import NextGame

    NextGame(source, session)
