"""The ways into making cards. The rest of the package loads on first use."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.rules.cards.grid import Attribute
from garou_desk.ui.shared.opening import Opening, once_loaded
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command

_TITLE = "Opening Make"


def open_maker(source: QWidget, session: Session, people: Sequence[str], only: Attribute | None = None) -> None:
    def show(window: QWidget) -> None:
        from garou_desk.ui.cards.make.column import building_columns
        from garou_desk.ui.cards.make.sheet import MakeSheet

        steps = building_columns(session.campaign)
        Opening(window, _TITLE, steps, lambda columns: MakeSheet(window, session, people, columns, only))

    once_loaded(source, _TITLE, "lab.make", lambda window: once_loaded(window, _TITLE, "ui.cards.make.sheet", show))


def open_styles(source: QWidget, session: Session) -> None:
    from garou_desk.ui.cards.make.styles import StyleEditor

    StyleEditor(source, session)


def commands(source: QWidget, session: Session, listed: Sequence[str]) -> list[Command]:
    """``listed`` is the keys of the branches that the list of cards shows."""
    found = [Command("Styles of attribute card…", partial(open_styles, source, session))]
    if len(people := [key for key in listed if key in session.campaign.characters]) > 1:
        words = f"Make cards for all {len(people)} characters listed…"
        found.append(Command(words, partial(open_maker, source, session, people)))
    return found
