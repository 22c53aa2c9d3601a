"""A sheet or a handout on screen, as it will print."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from garou_desk.printing.drawing import Page
from garou_desk.printing.faces import Face
from garou_desk.printing.page_layout import lay_out_pages, page_of
from garou_desk.printing.paper import Paper, Setup
from garou_desk.ui.printing.album import album_of
from garou_desk.ui.printing.options import recalled
from garou_desk.ui.printing.preview import Pager, PageView
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, column, row
from garou_desk.ui.widgets.overlays import Overlay


class PagesPreview(QWidget):
    """On the paper that was last chosen for printing."""

    def __init__(self, session: Session, empty: str = "") -> None:
        super().__init__()
        self.session = session
        self.face: Face | None = None
        self._pages: list[Page] = []
        self._at = ("", "")
        self.view, self.pager = PageView("The page as printed", empty), Pager("Page")
        self.pager.turned.connect(self._draw)
        self.setLayout(column((self.view, 1), row(None, self.pager, None), gap=4))

    def show_face(self, face: Face | None, heading: str = "") -> None:
        """It turns to the section with this heading when that is newly chosen, and otherwise keeps its page."""
        setup = Setup(paper=recalled(self.session.preferences, "paper", Paper.A4))
        self.face, self._pages = face, lay_out_pages(face, setup) if face else []
        if face and (face.key, heading) != self._at:
            page = page_of(face, setup, heading)
            self.pager.index = page or 0
            # A section has no place until it has some text.
            self._at = (face.key, "" if page is None else heading)
        self.pager.set_count(len(self._pages))
        self.pager.setVisible(len(self._pages) > 1)
        self.view.album = album_of(self.session)
        self.view.setAccessibleDescription(face.title if face else "")
        self._draw()

    def _draw(self) -> None:
        self.view.show_page(self._pages[self.pager.index] if self._pages else None)


class LargePages(Overlay):
    """The same pages, as tall as the window."""

    def __init__(self, source: QWidget, session: Session, face: Face, heading: str) -> None:
        self.preview = PagesPreview(session)
        close = row(None, button("Close  ↵", self.dismiss, "primary"))
        super().__init__(source, f"The sheet of {face.title[:50]}", (self.preview, 1), close, width=560)
        self.preview.show_face(face, heading)
        self._fit()

    def accept(self) -> None:
        self.dismiss()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_Left):
            self.preview.pager.turn(-1)
        elif event.key() in (Qt.Key.Key_PageDown, Qt.Key.Key_Right):
            self.preview.pager.turn(1)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        height = self.height() - 24
        self.card.setFixedSize(min(self.width() - 24, max(px(400), height * 3 // 4)), height)
