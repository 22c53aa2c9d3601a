"""The ways into printing. Each loads its view on first use."""

from collections.abc import Collection

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session


def open_print(source: QWidget, session: Session, who: str = "", card: str = "") -> None:
    """With ``who``, her packet is ticked; with ``card``, that card alone; otherwise everything."""
    from garou_desk.ui.printing.view import PrintView

    PrintView(source, session, open_preflight, who, card)


def print_changes(source: QWidget, session: Session, everyone: Collection[str]) -> None:
    """With only the new and changed cards of these packets."""
    from garou_desk.ui.printing.view import PrintView

    view = PrintView(source, session, open_preflight)
    view.options.changed_only.show_value(True)
    view.chooser.tick_only(everyone)


def open_preflight(source: QWidget, session: Session) -> None:
    from garou_desk.ui.printing.preflight import PreflightView

    PreflightView(source, session, open_print)
