"""The manual, the rules and the keys, offline."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument, QTextFormat, QTextTable
from PySide6.QtWidgets import QTextBrowser, QTextEdit, QWidget

from garou_desk.data import data_path
from garou_desk.ui.settings.keys import keys_of
from garou_desk.ui.settings.theme import colour, font, px
from garou_desk.ui.shared.workspace import Command, key_words
from garou_desk.ui.widgets.basics import button, column, label, row
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, Row

PAGES = {
    "storyteller.md": "Storyteller's guide",
    "game-night.md": "Running a game",
    "designer.md": "Designer's guide",
    "card-rules.md": "The card rules",
    "bead-rules.md": "The bead rules",
    "effects.md": "Effects",
    "cards.md": "Editing cards",
    "printing.md": "Printing",
    "import-export.md": "Import and export",
    "lab.md": "The Lab",
    "files.md": "Files and recovery",
    "merging.md": "Merging",
    "command-line.md": "Command line and Python",
}
_WITH_FORMATTED_TEXT = ("cast", "cards")
_RULE_PAGES = {
    **dict.fromkeys("CHSDMTN", "card-rules.md"),
    **dict.fromkeys("PFRWZVX", "bead-rules.md"),
    "E": "effects.md",
}


class Help(Overlay):
    def __init__(self, source: QWidget, topic: str = "") -> None:
        """``topic`` is a rule id or a page."""
        self.pages = RowList("Pages", Density.LINE)
        self.pages.show_rows([Row(key=page, title=title) for page, title in PAGES.items()])
        self.pages.setFixedWidth(px(215))
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("The page")
        self.text.setFixedHeight(max(px(120), source.window().height() - px(150)))
        pages = column((self.pages, 1), button("Close  Esc", self.dismiss))
        super().__init__(source, "Help", row(pages, (self.text, 1), gap=16), width=1080)
        self.pages.moved.connect(self.open_page)
        self.text.anchorClicked.connect(self._follow)
        rule = re.fullmatch(r"[A-Z][0-9]{1,2}", topic) and _RULE_PAGES.get(topic[0])
        self.open_page(rule or (topic if topic in PAGES else next(iter(PAGES))))
        self.text.setFocus()
        if rule:
            self._show_block(lambda block: block.text().startswith(f"{topic} "))

    def open_page(self, page: str) -> None:
        self.pages.select(page)
        document = self.text.document()
        document.setDefaultFont(font(14))
        document.setIndentWidth(px(20))
        self.text.setExtraSelections([])
        markdown = data_path("docs", page).read_text(encoding="utf-8")
        document.setMarkdown(markdown, QTextDocument.MarkdownFeature.MarkdownDialectGitHub)
        _add_spacing(document)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _follow(self, address: QUrl) -> None:
        if address.path() in PAGES:
            self.open_page(address.path())
        if anchor := address.fragment():
            self._show_block(lambda block: block.blockFormat().headingLevel() > 0 and _anchor(block) == anchor)

    def _show_block(self, wanted: Callable[[QTextBlock], bool]) -> None:
        block = self.text.document().begin()
        while block.isValid() and not wanted(block):
            block = block.next()
        if not block.isValid():
            return
        found = QTextEdit.ExtraSelection()
        found.cursor = QTextCursor(block)
        found.cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        found.format.setBackground(colour("hover"))
        found.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.text.setExtraSelections([found])
        if layout := self.layout():
            layout.activate()
        # From the end, so that it lands at the top of the view and not at its foot.
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.text.setTextCursor(QTextCursor(block))


def _anchor(heading: QTextBlock) -> str:
    """As GitHub makes it, which is how the pages link."""
    return re.sub(r"[^\w -]", "", heading.text().lower()).replace(" ", "-")


def _add_spacing(document: QTextDocument) -> None:
    """Qt sets Markdown tight, and rules its tables heavily."""
    block = document.begin()
    while block.isValid():
        cursor, shape = QTextCursor(block), block.blockFormat()
        if not cursor.currentTable() and not shape.hasProperty(QTextFormat.Property.BlockCodeFence):
            shape.setTopMargin(px(16 if shape.headingLevel() else 5))
            shape.setBottomMargin(px(5))
            cursor.setBlockFormat(shape)
        block = block.next()
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            style = frame.format()
            style.setBorder(0)
            style.setCellPadding(px(4))
            frame.setFormat(style)


def _listed(offered: Sequence[Command], *places: str) -> dict[str, str]:
    """The keys by what they do: those that are offered just now, and all that the table has for these places."""
    return {each.label: each.keys for each in offered if each.keys} | {key.does: key.spelt for key in keys_of(*places)}


class Keys(Overlay):
    def __init__(self, source: QWidget, workspace: str, offered: Sequence[Command], timed: Sequence[Command]) -> None:
        here = _listed(offered, workspace, "text" if workspace in _WITH_FORMATTED_TEXT else "")
        groups = {"Here": here, "Everywhere": _listed((), "everywhere") | _listed(timed)}
        columns = []
        for heading, listed in groups.items():
            view = RowList(heading, Density.SLIM)
            view.marks_current = False
            rows = [
                Row(key=does, title=does.rstrip("…"), caption=key_words(keys), tone="accent")
                for does, keys in listed.items()
            ]
            view.show_rows(rows)
            view.setMinimumHeight(min(px(Density.SLIM.value) * len(rows) + 4, source.window().height() - px(170)))
            columns.append((column(label(heading, "heading"), (view, 1)), 1))
        close = row(None, button("Close  Esc", self.dismiss))
        super().__init__(source, "Keys", row(*columns, gap=24), close, width=980)
