"""What can be asked of the ledger from anywhere. The rest of the package loads on first use."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command


def menu_commands(source: QWidget, session: Session) -> list[Command]:
    return [
        Command("Renown and experience…", partial(overview, source, session)),
        Command("Award Renown or experience…", partial(award, source, session, ())),
    ]


def overview(source: QWidget, session: Session) -> None:
    from garou_desk.ui.ledger.overview import Overview

    Overview(source, session)


def award(source: QWidget, session: Session, everyone: Sequence[str]) -> None:
    """With nobody given, it asks who."""
    from garou_desk.ui.ledger import awarding

    awarding.award(source, session, everyone)


def give_experience(source: QWidget, session: Session) -> None:
    from garou_desk.ui.ledger import awarding

    awarding.give_experience(source, session)
