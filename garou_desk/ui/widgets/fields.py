"""Captioned fields. A value that a field cannot take is refused in place, and the old one stays.

Text that is only too long stays as it was typed, to be shortened, in any field that knows its origin.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, SignalInstance
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from garou_desk.rules.errors import Malformed, Refusal, TooLong
from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.basics import Elided, button, column, label, literal, text_line
from garou_desk.ui.widgets.unsaved import Origin, Unsaved, UnsavedTexts
from garou_desk.wording import tell

T = TypeVar("T")
_TYPING_PAUSE_MS = 600
_FILTERED = frozenset((QEvent.Type.Wheel, QEvent.Type.ShortcutOverride, QEvent.Type.FocusOut))
_CUT_HINT = "Put this text on the clipboard, and go back to the text that is saved"


class Field(QWidget, Generic[T]):
    """With ``commit`` it saves as soon as the user has finished; that may raise a Refusal to turn the value down.

    Without, it just holds a value until ``value`` is asked, as in a Sheet.
    """

    def __init__(self, caption: str, editor: QWidget, initial: T, commit: Callable[[T], object] | None) -> None:
        super().__init__()
        self.caption, self.editor, self._commit = caption, editor, commit
        self._kept = initial
        self._writing = False
        self.origin: Origin | None = None
        self._texts: UnsavedTexts | None = None
        # The text that is too long, as this field last showed or handed it over.
        self._unsaved: Unsaved | None = None
        self._discard: QPushButton | None = None
        self.error = label(role="error", wrap=True)
        self.error.hide()
        heading = () if isinstance(editor, QCheckBox) or not caption else (Elided(caption, "caption"),)
        self._complaints = column(*heading, editor, self.error, None, gap=3)
        self.setLayout(self._complaints)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setFocusProxy(editor)
        editor.setAccessibleName(caption)
        editor.installEventFilter(self)
        self._put(initial)

    def value(self) -> T:
        """What the field holds. It raises Malformed if that makes no sense."""
        raise NotImplementedError

    def show_value(self, value: T) -> None:
        """Show what the record holds. Typing is not disturbed unless that has changed."""
        if value != self._kept:
            self.complain("")
            self.reset(value)

    def show_part(self, origin: Origin, value: T) -> None:
        """Like ``show_value``. Any text that was too long for this part of this record is shown in its place."""
        if origin != self.origin:
            self.origin = origin
            self._mark(None)
            self.reset(value)
        elif self._unsaved:
            self._kept = value
        else:
            self.show_value(value)
        self._recall()

    @property
    def is_unsaved(self) -> bool:
        return self._unsaved is not None

    def scroll_into_view(self) -> None:
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(scrolled := area, QScrollArea):
            # After the layout, which a complaint or a new page has just upset.
            QTimer.singleShot(0, self, lambda: scrolled.ensureWidgetVisible(self.error))

    def reset(self, value: T) -> None:
        """Show this, whatever has been typed."""
        self._kept = value
        self._put(value)

    def complain(self, reason: str) -> None:
        """Show why a value was refused or, with no reason, clear that."""
        self.error.setText(reason)
        self.error.setVisible(bool(reason))

    def complain_in(self, layout: QVBoxLayout) -> None:
        """For a field that is too narrow to hold its own complaints."""
        self._complaints = layout
        layout.addWidget(self.error)

    def commit_pending(self, still_typing: bool = False) -> None:
        """Save what has been typed. While she is still typing, a refusal neither shows nor undoes it."""
        if self._commit is None or self._writing:
            return
        kept, origin = self._kept, self.origin
        try:
            value = self.value()
            if value == kept:
                self._release(origin)
                return
            # Set first, so that the repaint which follows the commit leaves the cursor alone.
            self._kept = value
            self.complain("")
            if self._commit(value) is not False:
                self._release(origin)
                return
        except Refusal as refusal:
            if isinstance(refusal, TooLong) and self._hold(_excess(self._typed(), refusal)):
                self._kept = kept
                return
            self.complain("" if still_typing else tell(refusal.fact))
        self._kept = kept
        if not still_typing:
            self._put(kept)
        self._recall(again=not still_typing)

    def showEvent(self, event: QShowEvent) -> None:
        # Another workspace may have a field for the same text.
        self._recall()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (kind := event.type()) not in _FILTERED:
            return False
        if kind == QEvent.Type.Wheel and isinstance(watched, QComboBox):
            # Scrolling a form must not change whatever passes under the pointer.
            event.ignore()
            return True
        if kind == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._commit:
            # Undo belongs to the campaign, which has what was typed as soon as it is committed.
            if event.matches(QKeySequence.StandardKey.Undo) and self._undoes_own_typing():
                return False
            return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
        if kind == QEvent.Type.FocusOut and isinstance(watched, QPlainTextEdit):
            self.commit_pending()
        return False

    def _undoes_own_typing(self) -> bool:
        """The campaign never had a paste that was too long, so only the editor can take that back."""
        self.commit_pending(still_typing=True)
        if isinstance(self.editor, QPlainTextEdit):
            return self.is_unsaved and self.editor.document().isUndoAvailable()
        return self.is_unsaved and isinstance(self.editor, QLineEdit) and self.editor.isUndoAvailable()

    def _typed(self) -> str:
        if isinstance(self.editor, QPlainTextEdit):
            return self.editor.toPlainText()
        return self.editor.text() if isinstance(self.editor, QLineEdit) else ""

    def _hold(self, complaint: str) -> bool:
        """Keep what has been typed, outside the campaign. Return whether this field can."""
        if self.origin is None or self._texts is None:
            return False
        unsaved = Unsaved(self._typed(), self.editor.accessibleName(), complaint)
        if not self._unsaved and self.editor.hasFocus():
            self.scroll_into_view()
        self._mark(unsaved)
        self._texts.hold(self.origin, unsaved)
        return True

    def _release(self, origin: Origin | None) -> None:
        """A commit may have moved the field on to another record, so this is told which was meant."""
        if origin and self._texts:
            self._texts.drop(origin)
        if self._unsaved and origin == self.origin:
            self._mark(None)

    def _recall(self, again: bool = False) -> None:
        """Show the text that is held for this origin, or stop showing one that no longer is."""
        if self.origin is None:
            return
        self._texts = self._texts or UnsavedTexts.above(self)
        unsaved = self._texts.held.get(self.origin) if self._texts else None
        if unsaved == self._unsaved and not (again and unsaved):
            return
        if unsaved is None:
            self._put(self._kept)
        elif isinstance(self.editor, QPlainTextEdit):
            self.editor.setPlainText(unsaved.text)
        elif isinstance(self.editor, QLineEdit):
            self.editor.setText(unsaved.text)
        self._mark(unsaved)

    def _mark(self, unsaved: Unsaved | None) -> None:
        self._unsaved = unsaved
        self.complain(unsaved.complaint if unsaved else "")
        if unsaved and not self._discard:
            self._discard = button("Cut it all out", self._go_back, "link", _CUT_HINT)
            below = self._complaints.indexOf(self.error) + 1
            self._complaints.insertWidget(below, self._discard, 0, Qt.AlignmentFlag.AlignLeft)
            QWidget.setTabOrder(self.editor, self._discard)
        if self._discard:
            self._discard.setVisible(unsaved is not None)

    def _go_back(self) -> None:
        QGuiApplication.clipboard().setText(self._typed())
        self._put(self._kept)
        self._release(self.origin)
        self.editor.setFocus()

    def _commit_at_pauses(self, typed: SignalInstance) -> None:
        """So that a crash loses at most the last word."""
        pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        pause.timeout.connect(self._paused)
        typed.connect(lambda *_: pause.start())

    def _paused(self) -> None:
        self.commit_pending(still_typing=True)

    def _write(self, value: T) -> None:
        raise NotImplementedError

    def _put(self, value: T) -> None:
        self._writing = True
        self._write(value)
        self._writing = False


def _excess(text: str, refusal: TooLong) -> str:
    over = len(text) - refusal.longest
    return f"⚠ Not saved: this is {over:,} over the limit of {refusal.longest:,} characters. Shorten it to save it."


class ParsedField(Field[T]):
    """One line of text that stands for a value."""

    def __init__(
        self,
        caption: str,
        initial: T,
        commit: Callable[[T], object] | None,
        parse: Callable[[str], T],
        write: Callable[[T], str],
        hint: str = "",
    ) -> None:
        self.line = text_line(hint)
        self.line.setMinimumWidth(px(44))
        self._parse, self._text = parse, write
        super().__init__(caption, self.line, initial, commit)
        self.line.editingFinished.connect(self.commit_pending)

    def value(self) -> T:
        # Text that was not touched is not parsed again, since writing a value out may lose something.
        return self._kept if self.line.text() == self._text(self._kept) else self._parse(self.line.text())

    def _write(self, value: T) -> None:
        self.line.setText(self._text(value))
        self.line.setCursorPosition(0)


class TextField(ParsedField[str]):
    def __init__(
        self, caption: str, initial: str = "", commit: Callable[[str], object] | None = None, hint: str = ""
    ) -> None:
        super().__init__(caption, initial, commit, str.strip, str, hint)
        self._commit_at_pauses(self.line.textEdited)


class NumberField(ParsedField[Any]):
    """A whole number or, if ``blank`` gives words for it, None."""

    def __init__(
        self,
        caption: str,
        low: int,
        high: int,
        initial: int | None = 0,
        commit: Callable[[Any], object] | None = None,
        blank: str = "",
    ) -> None:
        def parse(text: str) -> int | None:
            text = text.strip().replace("−", "-")
            if blank and not text:
                return None
            if not re.fullmatch(r"[+-]?[0-9]{1,9}", text) or not low <= int(text) <= high:
                raise Malformed(f"“{text[:20]}” is not a whole number from {low} to {high}.")
            return int(text)

        super().__init__(caption, initial, commit, parse, lambda value: "" if value is None else str(value), blank)


class ProseField(Field[str]):
    """Several lines. It commits at each pause in typing."""

    def __init__(
        self,
        caption: str,
        initial: str = "",
        commit: Callable[[str], object] | None = None,
        lines: int = 3,
        hint: str = "",
    ) -> None:
        self._written = self._shown = ""
        self.box = QPlainTextEdit(tabChangesFocus=True, placeholderText=hint)
        self.box.setFixedHeight(px(18 * lines + 20))
        super().__init__(caption, self.box, initial, commit)
        self._commit_at_pauses(self.box.textChanged)

    def value(self) -> str:
        return self._written if self.box.toPlainText() == self._shown else self.box.toPlainText()

    def _write(self, value: str) -> None:
        self.box.setPlainText(value)
        # Qt changes some characters as it shows them, and that is no edit.
        self._written, self._shown = value, self.box.toPlainText()


class ChoiceField(Field[T]):
    """One of some (value, words) pairs."""

    def __init__(
        self, caption: str, choices: Iterable[tuple[T, str]], initial: T, commit: Callable[[T], object] | None = None
    ) -> None:
        # QStyle is slow to load, and the window starts without it.
        from garou_desk.ui.widgets.elided_box import ElidedBox

        self.box = ElidedBox()
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box.setMinimumContentsLength(5)
        self.box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box.setMaxVisibleItems(16)
        self._choices: list[tuple[T, str]] = []
        super().__init__(caption, self.box, initial, commit)
        self.set_choices(choices)
        self.box.activated.connect(lambda _: self.commit_pending())

    def set_choices(self, choices: Iterable[tuple[T, str]]) -> None:
        if (choices := list(choices)) != self._choices:
            chosen = self.value()
            self._choices = choices
            self.box.clear()
            self.box.addItems([words for _, words in choices])
            self._put(chosen)

    def value(self) -> T:
        return self._choices[self.box.currentIndex()][0] if self.box.currentIndex() >= 0 else self._kept

    def _write(self, value: T) -> None:
        self.box.setCurrentIndex(next((i for i, (each, _) in enumerate(self._choices) if each == value), -1))


class CheckField(Field[bool]):
    def __init__(self, caption: str, initial: bool = False, commit: Callable[[bool], object] | None = None) -> None:
        self.box = QCheckBox(literal(caption))
        super().__init__(caption, self.box, initial, commit)
        self.box.clicked.connect(lambda: self.commit_pending())

    def value(self) -> bool:
        return self.box.isChecked()

    def _write(self, value: bool) -> None:
        self.box.setChecked(value)
