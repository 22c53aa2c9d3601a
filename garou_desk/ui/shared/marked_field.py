"""A field for formatted text, with its toolbar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QPushButton

from garou_desk.campaign import texts
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, key_words
from garou_desk.ui.widgets.basics import ENTER_KEYS, breakable, button, holder, label, row
from garou_desk.ui.widgets.fields import ProseField
from garou_desk.ui.widgets.keyboard import pressed
from garou_desk.ui.widgets.marked_text import MarkHighlighter, WordList, emblem_icon, qt_length
from garou_desk.wording import marking, marks
from garou_desk.wording.marking import Typing

_MOST_UNKNOWN = 3


class MarkedField(ProseField):
    """Its value is the typed form. It is used as a ProseField is."""

    def __init__(
        self, session: Session, caption: str, commit: Callable[[str], object] | None = None, lines: int = 4
    ) -> None:
        # By their keys. The box has events before there are any.
        self._commands: dict[str, Command] = {}
        super().__init__(caption, commit=commit, lines=lines)
        self._session = session
        tools = (
            self._tool("B", Command.of(Key.BOLD, partial(self._style, marks.BOLD))),
            self._tool("I", Command.of(Key.ITALIC, partial(self._style, marks.ITALIC))),
            self._tool("List", Command.of(Key.LIST, partial(self._open_with, marking.LIST))),
            self._tool("Flavour", Command.of(Key.FLAVOUR, partial(self._open_with, marking.FLAVOUR))),
            self._tool("Icon…", Command.of(Key.ICON, self._offer_icons)),
            self._tool("Value…", Command.of(Key.OWN_VALUE, self._offer_values)),
        )
        self.toolbar = holder(row(*tools, gap=0))
        # It keeps its room while it is out of sight, so that nothing jumps.
        policy = self.toolbar.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.toolbar.setSizePolicy(policy)
        self.toolbar.hide()
        self.warning = label(role="warning", wrap=True)
        self.warning.hide()
        parts = self._complaints
        heading = parts.takeAt(0) if caption else None
        shown = heading.widget() if heading else None
        parts.insertLayout(0, row((shown, 1) if shown else None, self.toolbar, gap=0))
        parts.insertWidget(parts.indexOf(self.error), self.warning)
        self._highlighter = MarkHighlighter(self.box.document(), self._values)
        self.box.textChanged.connect(self._warn)

    def show_value(self, value: str) -> None:
        super().show_value(value)
        # One of the designer's fields may have come or gone.
        self._warn()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and self._commands:
            self.toolbar.setVisible(not event.lostFocus() or QApplication.activePopupWidget() is not None)
        elif isinstance(event, QKeyEvent) and (command := self._commands.get(pressed(event))):
            # Accepting the override is what keeps the window's own Ctrl+B and Ctrl+I from firing.
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                command.run()
            return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in ENTER_KEYS:
            plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            if plain and (continued := marking.new_item(self._typing())):
                self._retype(continued)
                return True
        return super().eventFilter(watched, event)

    def _tool(self, face: str, command: Command) -> QPushButton:
        self._commands[command.keys] = command
        made = button(face, command.run, "tool", f"{command.label} ({key_words(command.keys)})")
        made.setAccessibleName(command.label)
        # Each has its keys, and Tab goes on to the next field.
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        font = made.font()
        font.setBold(face == "B")
        font.setItalic(face == "I")
        made.setFont(font)
        return made

    def _values(self) -> dict[str, str]:
        return texts.values_for(self._session.campaign, "")

    def _warn(self) -> None:
        text = self.box.toPlainText()
        unknown = list(dict.fromkeys(marks.unknown_words(text, self._values()))) if "{" in text else []
        listed = ", ".join(f"{{{word[:30]}}}" for word in unknown[:_MOST_UNKNOWN])
        more = " and more" if unknown[_MOST_UNKNOWN:] else ""
        said = f"⚠ No icon or value is called {listed}{more}, so that prints as typed." if unknown else ""
        if breakable(said) != self.warning.text():
            self.warning.setText(breakable(said))
            self.warning.setVisible(bool(said))
            self._highlighter.rehighlight()

    def _style(self, mark: str) -> None:
        self._retype(marking.toggle_style(self._typing(), mark))

    def _open_with(self, opening: str) -> None:
        self._retype(marking.toggle_opening(self._typing(), opening))

    def _offer_icons(self) -> None:
        WordList(self.box, "Icons", {name: emblem_icon(name) for name in marks.icons()}, self._insert)

    def _offer_values(self) -> None:
        WordList(self.box, "Her own values", dict.fromkeys(self._values()), self._insert)

    def _insert(self, word: str) -> None:
        self.box.insertPlainText(f"{{{word}}}")
        self.box.setFocus()

    def _typing(self) -> Typing:
        text, cursor = self.box.toPlainText(), self.box.textCursor()
        units = text.encode("utf-16-le", "surrogatepass")
        ends = (cursor.selectionStart(), cursor.selectionEnd())
        return Typing(text, *(len(units[: 2 * at].decode("utf-16-le", "surrogatepass")) for at in ends))

    def _retype(self, typing: Typing) -> None:
        cursor, scrolled = self.box.textCursor(), self.box.verticalScrollBar().value()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(typing.text)
        cursor.setPosition(qt_length(typing.text[: typing.start]))
        cursor.setPosition(qt_length(typing.text[: typing.end]), QTextCursor.MoveMode.KeepAnchor)
        self.box.verticalScrollBar().setValue(scrolled)
        self.box.setTextCursor(cursor)
