"""The ways into printing. Each loads its view on first use."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import finish_typing

_TITLE = "Getting ready to print"


def open_print(
    source: QWidget, session: Session, who: str = "", card: str = "", changes: Collection[str] | None = None
) -> None:
    """With ``who``, her packet is ticked; with ``card``, that card alone; otherwise everything."""

    def show(window: QWidget) -> None:
        from garou_desk.ui.printing.chooser import Chooser
        from garou_desk.ui.printing.view import PrintView
        from garou_desk.ui.shared.opening import once_prepared

        finish_typing(window)
        chooser = Chooser(session.campaign)
        view = partial(PrintView, window, session, open_preflight, chooser, changed_only=changes is not None)
        once_prepared(window, _TITLE, chooser.fill(who, card, changes), lambda _: view())

    _once_loaded(source, "view", show)


def print_changes(source: QWidget, session: Session, everyone: Collection[str]) -> None:
    """With only the new and changed cards of these packets."""
    open_print(source, session, changes=everyone)


def open_preflight(source: QWidget, session: Session) -> None:
    def show(window: QWidget) -> None:
        from garou_desk.ui.printing.preflight import PreflightView

        PreflightView(window, session, open_print)

    _once_loaded(source, "preflight", show)


def _once_loaded(source: QWidget, module: str, show: Callable[[QWidget], None]) -> None:
    from garou_desk.ui.shared.opening import once_loaded

    once_loaded(source, _TITLE, f"ui.printing.{module}", show)
