"""The way into the theme editor. The rest of the package loads on first use."""

from PySide6.QtWidgets import QWidget

from garou_desk.ui.shared.session import Session


def open_themes(source: QWidget, session: Session, key: str = "") -> None:
    """``key`` is a page and, after a slash, a kind, a group or a card on it, as a Finding gives them."""
    from garou_desk.ui.shared.opening import once_loaded

    def show(window: QWidget) -> None:
        from garou_desk.ui.themes.editor import ThemeEditor

        ThemeEditor(window, session, key)

    once_loaded(source, "Opening the card theme", "ui.themes.editor", show)
