"""The ways into printing. Each loads its view on first use."""

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session


def open_print(source: QWidget, session: Session, who: str = "", card: str = "") -> None:
    """With ``who``, her packet is ticked; with ``card``, that card alone; otherwise everything."""
    from garou_desk.ui.printing.view import PrintView

    PrintView(source, session, open_preflight, who, card)


def open_preflight(source: QWidget, session: Session) -> None:
    from garou_desk.ui.printing.preflight import PreflightView

    PreflightView(source, session, open_print)
