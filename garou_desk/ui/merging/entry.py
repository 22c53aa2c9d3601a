"""The ways into merging. Each loads what it needs on first use, to keep the start quick."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command


def commands(source: QWidget, session: Session) -> list[Command]:
    return [
        Command.of(Key.SYNC, partial(_sync, source, session)),
        Command("Merge another copy…", partial(merge_file, source, session)),
        Command("Laptops: this one's name, the sync folder, and the others…", partial(_laptops, source, session)),
        Command("Bring from another campaign…", partial(_bring, source, session)),
    ]


def merge_file(source: QWidget, session: Session, path: Path | None = None) -> None:
    from garou_desk.ui.merging import routines

    routines.merge_file(source, session, path)


def _sync(source: QWidget, session: Session) -> None:
    from garou_desk.ui.merging import routines

    routines.sync(source, session)


def _laptops(source: QWidget, session: Session) -> None:
    from garou_desk.ui.merging.laptops import LaptopsSheet

    LaptopsSheet(source, session)


def _bring(source: QWidget, session: Session) -> None:
    from garou_desk.ui.merging import bringing

    bringing.choose_campaign(source, session)
