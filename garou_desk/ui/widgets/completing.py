"""A line of text that wraps, grows to fit, completes words, and can mark parts of itself as wrong."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QEvent, QMimeData, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QStandardItem, QStandardItemModel, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCompleter, QListView, QPlainTextEdit, QTextEdit

from garou_desk.rules.frozen import frozen
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import colour, px
from garou_desk.ui.widgets.basics import ENTER_KEYS
from garou_desk.ui.widgets.keyboard import is_key

_MOST_LINES = 8


@frozen
class Completion:
    """``text`` takes the place of the last ``typed`` characters before the cursor."""

    text: str
    meaning: str
    typed: int


class CompletingLine(QPlainTextEdit):
    """``complete`` gets the text before the cursor, and whether she asked with Ctrl+Space."""

    entered = Signal()

    def __init__(self, complete: Callable[[str, bool], Sequence[Completion]], hint: str = "") -> None:
        super().__init__(tabChangesFocus=True, placeholderText=hint)
        self._complete = complete
        self.offered: Sequence[Completion] = ()
        self._model = QStandardItemModel(self)
        self._completer = QCompleter(self._model, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(8)
        self.popup = QListView(uniformItemSizes=True)
        self._completer.setPopup(self.popup)
        # The completer leaves it with no parent, and so outside the window's style sheet.
        self.popup.setParent(self, self.popup.windowFlags())
        self.popup.setAccessibleName("Completions")
        self.popup.setProperty("role", "completions")
        self.popup.clicked.connect(self._take)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def mark(self, spans: Iterable[tuple[int, int]]) -> None:
        """Put a wavy line under these stretches of the text, and under no others."""
        text, selections = self.toPlainText(), []
        for start, end in spans:
            cursor, look = QTextCursor(self.document()), QTextCharFormat()
            cursor.setPosition(_qt_length(text[:start]))
            cursor.setPosition(_qt_length(text[:end]), QTextCursor.MoveMode.KeepAnchor)
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            look.setUnderlineColor(colour("bad"))
            look.setForeground(colour("bad"))
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = cursor, look
            selections.append(selection)
        self.setExtraSelections(selections)

    def event(self, event: QEvent) -> bool:
        # Tab never reaches keyPressEvent.
        takes = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Tab, *ENTER_KEYS)
        if takes and event.type() == QEvent.Type.KeyPress and self.popup.isVisible():
            self._take(self.popup.currentIndex())
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.entered.emit()
        elif is_key(event, Key.COMPLETE):
            self._offer(asked=True)
        else:
            before, position = self.toPlainText(), self.textCursor().position()
            super().keyPressEvent(event)
            if self.toPlainText() != before and (self.popup.isVisible() or event.text().isalnum()):
                self._offer(asked=False)
            elif self.textCursor().position() != position:
                self.popup.hide()

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(source.text().strip("\r\n"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        # This layout gives its height in lines.
        lines = int(self.document().documentLayout().documentSize().height())
        shown = max(1, min(_MOST_LINES, lines))
        bar = Qt.ScrollBarPolicy.ScrollBarAsNeeded if lines > shown else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        self.setVerticalScrollBarPolicy(bar)
        self.setFixedHeight((self.fontMetrics().lineSpacing() + 1) * shown + px(22))

    def _before_cursor(self) -> str:
        cursor = self.textCursor()
        cursor.setPosition(0, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selection().toPlainText()

    def _offer(self, asked: bool) -> None:
        self.offered = self._complete(self._before_cursor(), asked)
        if not self.offered:
            self.popup.hide()
            return
        self._model.clear()
        for each in self.offered:
            item = QStandardItem(f"{each.text.strip()}   ·   {each.meaning}")
            item.setSizeHint(QSize(px(40), px(26)))
            self._model.appendRow(item)
        self._completer.complete()
        self.popup.setCurrentIndex(self.popup.model().index(0, 0))

    def _take(self, index: QModelIndex) -> None:
        self.popup.hide()
        chosen, cursor = self.offered[max(0, index.row())], self.textCursor()
        before = self._before_cursor()
        cursor.setPosition(_qt_length(before[: len(before) - chosen.typed]), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(chosen.text)
        self.setTextCursor(cursor)


def _qt_length(text: str) -> int:
    """Qt counts an emoji as two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
