"""The strip above the workspace that stays for as long as something is wrong with the file, or on offer."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from garou_desk.ui.saving.dialogs import Answer, message
from garou_desk.ui.widgets.basics import breakable, button, clear, column, label, row


class Banner(QFrame):
    def __init__(self, role: str = "alert") -> None:
        super().__init__()
        self.setProperty("role", role)
        self._offered: list[str] = []
        self.hide()

    def show_message(self, title: str, text: str, answers: Sequence[Answer]) -> None:
        if self.layout() is None:
            self._build()
        self._title.setText(title)
        self._text.setText(breakable(text))
        self._text.setVisible(bool(text))
        self.setAccessibleName(title)
        # Buttons that stay the same keep the focus.
        if (offered := [words for words, _ in answers]) != self._offered:
            self._offered = offered
            clear(self._buttons)
            for words, action in answers:
                self._buttons.addWidget(button(words, action))
        self.show()

    def _build(self) -> None:
        """Only now, since most campaigns never need it."""
        self._title, self._text = label(role="strong", wrap=True), message(role="muted")
        self._buttons = row()
        self.setLayout(row((column(self._title, self._text, gap=2), 1), self._buttons, gap=16, margin=10))
