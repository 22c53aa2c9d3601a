"""The survey's findings, under their topics."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from garou_desk.lab.survey import Finding
from garou_desk.ui.settings.theme import px


class FindingsView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Findings")
        self.setPlaceholderText("Nothing stands out in this cast.")

    def show_findings(self, findings: Sequence[Finding]) -> None:
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for topic, some in groupby(findings, lambda finding: finding.topic):
            _paragraph(cursor, topic, QFont.Weight.Bold, 16)
            for finding in some:
                _paragraph(cursor, finding.text, QFont.Weight.Normal, 6)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)


def _paragraph(cursor: QTextCursor, text: str, weight: QFont.Weight, space: int) -> None:
    """Inserted as text, so that no name is ever read as markup."""
    block, letters = QTextBlockFormat(), QTextCharFormat()
    block.setTopMargin(px(space))
    letters.setFontWeight(weight)
    if not cursor.atStart():
        cursor.insertBlock(block)
    cursor.insertText(text, letters)
