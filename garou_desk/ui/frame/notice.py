"""The bar that says why a command was refused, and offers the Storyteller the last word."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QFrame, QWidget

from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.limits import MAX_TEXT
from garou_desk.ui.play.announcer import panel_on_show
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import key_words, shortcut
from garou_desk.ui.widgets import screen_reader
from garou_desk.ui.widgets.aloud import sentences
from garou_desk.ui.widgets.basics import button, column, holder, label, row, text_line
from garou_desk.ui.widgets.overlays import dismiss_overlays
from garou_desk.wording import tell


class Notice(QFrame):
    """It floats over the workspace and takes no focus, so typing goes on."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._rule = session, ""
        self._override: Callable[[str], None] | None = None
        self._return_to: QWidget = parent
        self.setProperty("role", "alert")
        self.text = label(wrap=True)
        self.note = text_line("Note for the chronicle (optional)")
        self.note.setAccessibleName("Override note")
        self.note.returnPressed.connect(self.override)
        self.rule = button("", lambda: session.help_wanted.emit(self._rule), "link", "Read the rule")
        self.override_button = button("Override  Ctrl+↵", self.override)
        self._offer = holder(row((self.note, 1), self.override_button))
        close = button("Esc  ✕", self.dismiss, "quiet")
        close.setAccessibleName("Dismiss")
        self.setLayout(column(row((self.text, 1), self.rule, close), self._offer, margin=10, gap=6))
        # A hidden widget's shortcuts are off, so these keys are free at other times.
        for keys, action in (
            (Key.OVERRIDE_REFUSAL.spelt, self.override),
            (Key.OVERRIDE_NOTE.spelt, self.note.setFocus),
            ("Escape", self._escape),
        ):
            shortcut(keys, self, action)
        self.hide()
        parent.installEventFilter(self)
        session.changed.connect(self.dismiss)
        session.wanted.connect(self.dismiss)
        session.withdrawn.connect(self.dismiss)

    def refuse(self, refusal: Refusal, override: Callable[[str], None] | None) -> None:
        self._override = override
        self._rule = refusal.rule if isinstance(refusal, Illegal) else ""
        self.text.setText(tell(refusal.fact))
        self.rule.setText(self._rule)
        self.rule.setVisible(bool(self._rule))
        self._offer.setVisible(override is not None)
        self.note.clear()
        self.show()
        self._place()
        self._alert()

    def override(self) -> None:
        if len(self.note.text()) > MAX_TEXT:
            self.text.setText(f"The note can be at most {MAX_TEXT:,} characters long. Shorten it, then override.")
            self._alert()
        elif override := self._override:
            self.dismiss()
            override(self.note.text().strip())

    def dismiss(self) -> None:
        self._override = None
        if self.isVisible():
            if (focus := self.window().focusWidget()) and self.isAncestorOf(focus):
                self._return_to.setFocus()
            self.hide()

    def _escape(self) -> None:
        """She may well mean whatever floats in front, so that goes too."""
        self.dismiss()
        dismiss_overlays(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.isVisible():
            self._place()
        return False

    def _alert(self) -> None:
        rule = f"Rule {self._rule}" if self._rule else ""
        offer = f"{key_words(Key.OVERRIDE_REFUSAL.first)} overrides it" if self._override else ""
        self.rule.setAccessibleName(f"Read rule {self._rule}")
        self.setAccessibleName(sentences((self.text.text(), rule, offer, "Escape dismisses this")))
        screen_reader.give_alert_role(self)
        screen_reader.alert(self, self.accessibleName())

    def _place(self) -> None:
        area = self._return_to.rect()
        width = min(px(720), area.width() - 40)
        height = max(self.heightForWidth(width), self.minimumSizeHint().height())
        left, top = (area.width() - width) // 2, area.height() - height - px(92)
        if (panel := panel_on_show(self._return_to)) and panel.crowded:
            # The fighters reach down to the footer, so it lies over that, short of the bright button.
            left = max(0, panel.primary.mapTo(self._return_to, QPoint()).x() - width - px(8))
            top = area.height() - height - px(2)
        self.setGeometry(left, top, width, height)
        self.raise_()
