"""What a field for formatted text shows: its marks as they are typed, and the words that can go in braces."""

from collections.abc import Callable, Mapping
from itertools import groupby

from PySide6.QtCore import QByteArray, QPoint, QSize, Qt
from PySide6.QtGui import QFont, QIcon, QKeyEvent, QPainter, QPixmap, QSyntaxHighlighter, QTextCharFormat, QTextDocument
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QWidget

from garou_desk.data import data_path
from garou_desk.ui.settings.theme import colour, px
from garou_desk.ui.widgets.basics import ENTER_KEYS, column, label
from garou_desk.wording import marks

_ICON, _ROW, _COLUMN, _MOST_ROWS, _MOST_COLUMNS = 18, 28, 144, 11, 4


def qt_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def emblem_icon(name: str) -> QIcon:
    svg = data_path("resources", "emblems", f"{name}.svg").read_text(encoding="utf-8")
    pixmap = QPixmap(px(2 * _ICON), px(2 * _ICON))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.replace("currentColor", colour("text").name()).encode())).render(painter)
    made = QIcon(pixmap)
    made.addPixmap(pixmap, QIcon.Mode.Selected)
    return made


class MarkHighlighter(QSyntaxHighlighter):
    """Words take the style in which they will print, and the marks themselves step back."""

    def __init__(self, document: QTextDocument, values: Callable[[], Mapping[str, str]]) -> None:
        super().__init__(document)
        self._values = values

    def highlightBlock(self, text: str) -> None:
        styles: list[set[str]] = [set() for _ in text]

        def add(style: str, start: int, end: int) -> None:
            for each in styles[start:end]:
                each.add(style)

        opening = marks.opening_of(text)
        add("known", 0, len(opening))
        if ">" in opening:
            add(marks.ITALIC, len(opening), len(text))
        for pair in marks.pairs(text):
            add(pair.mark, *pair.inside)
            add("mark", pair.start, pair.inside[0])
            add("mark", pair.inside[1], pair.end)
        for escape in marks.ESCAPE.finditer(text):
            add("mark", escape.start(), escape.start() + 1)
        values = self._values() if "{" in text else {}
        for word in marks.braces(text):
            add("known" if marks.is_known(word[1], values) else "unknown", *word.span())
        at = 0
        for style, letters in groupby(zip(styles, text, strict=True), key=lambda pair: pair[0]):
            length = qt_length("".join(letter for _, letter in letters))
            if style:
                self.setFormat(at, length, _format(style))
            at += length


def _format(styles: set[str]) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setFontItalic(marks.ITALIC in styles)
    if marks.BOLD in styles:
        made.setFontWeight(QFont.Weight.Bold)
    if "mark" in styles:
        made.setForeground(colour("muted"))
    if "known" in styles:
        made.setForeground(colour("accent"))
    if "unknown" in styles:
        made.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        made.setUnderlineColor(colour("bad"))
    return made


class WordList(QFrame):
    """Drops from under a field. It is no Overlay, which would close the one that the field may be in."""

    def __init__(
        self, under: QWidget, title: str, words: Mapping[str, QIcon | None], take: Callable[[str], object]
    ) -> None:
        super().__init__(under, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "dropped")
        self._take = take
        self.list = QListWidget()
        self.list.setAccessibleName(title)
        self.list.setWrapping(True)
        self.list.setIconSize(QSize(px(_ICON), px(_ICON)))
        for word, icon in words.items():
            item = QListWidgetItem(icon or QIcon(), word, self.list)
            item.setSizeHint(QSize(px(_COLUMN), px(_ROW)))
        columns = min(_MOST_COLUMNS, -(-len(words) // _MOST_ROWS))
        self.list.setFixedSize(px(_COLUMN) * columns + px(4), px(_ROW) * min(len(words), _MOST_ROWS) + px(14))
        self.list.setCurrentRow(0)
        self.list.itemClicked.connect(self._accept)
        self.setLayout(column(label(title, "heading"), self.list, gap=4, margin=8))
        self.adjustSize()
        room, place = under.screen().availableGeometry(), under.mapToGlobal(QPoint(under.width(), under.height()))
        self.move(max(room.left(), place.x() - self.width()), min(place.y(), room.bottom() - self.height()))
        self.show()
        self.list.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._accept()
        else:
            super().keyPressEvent(event)

    def _accept(self) -> None:
        word = self.list.currentItem().text()
        self.close()
        self._take(word)
