"""Cards and pages on screen, drawn by the painter that prints them."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from garou_desk.printing.art import Album
from garou_desk.printing.drawing import Page, paint_page
from garou_desk.printing.faces import Face
from garou_desk.printing.layout import lay_out
from garou_desk.printing.paper import CardSize
from garou_desk.ui.printing.album import album_of
from garou_desk.ui.printing.options import card_size
from garou_desk.ui.settings.theme import colour, font, px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, column, label, row


class PageView(QWidget):
    """One page, as large as fits. With none, it shows the words of ``empty``."""

    def __init__(self, name: str, empty: str = "") -> None:
        super().__init__()
        self.page: Page | None = None
        self.empty = empty
        self.album = Album()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(px(110), px(150))

    def sizeHint(self) -> QSize:
        return QSize(px(300), px(420))

    def show_page(self, page: Page | None) -> None:
        self.page = page
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.page is None:
                painter.setFont(font(13))
                painter.setPen(colour("muted"))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.empty)
                return
            width, height = self.page.size
            scale = min((self.width() - 2) / width, (self.height() - 2) / height)
            sheet = QRectF(0, 0, width * scale, height * scale)
            sheet.moveCenter(QRectF(self.rect()).center())
            painter.setPen(colour("line"))
            # Paper is white in either theme.
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawRect(sheet)
            painter.translate(sheet.topLeft())
            painter.scale(scale, scale)
            painter.setClipRect(QRectF(0, 0, width, height))
            paint_page(painter, self.page, self.album)


class Pager(QWidget):
    """‹ Card 1 of 3 ›. It goes round at either end."""

    turned = Signal()

    def __init__(self, noun: str) -> None:
        super().__init__()
        self.noun, self.index, self.count = noun, 0, 0
        self.where = label(role="muted")
        self._buttons = [button("‹", lambda: self.turn(-1)), button("›", lambda: self.turn(1))]
        for each, way in zip(self._buttons, ("Previous", "Next"), strict=True):
            each.setAccessibleName(f"{way} {noun.lower()}")
        self.setLayout(row(self._buttons[0], self.where, self._buttons[1]))
        self.set_count(0)

    def set_count(self, count: int) -> None:
        self.count, self.index = count, max(0, min(self.index, count - 1))
        self.where.setText(f"{self.noun} {self.index + 1:,} of {count:,}" if count else "")
        for each in self._buttons:
            each.setEnabled(count > 1)

    def turn(self, by: int) -> None:
        if self.count:
            self.index = (self.index + by) % self.count
            self.set_count(self.count)
            self.turned.emit()


class CardPreview(QWidget):
    """One card as it prints, with a way to its continuation cards and to the other card sizes."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.face: Face | None = None
        self.card_size = card_size(session.preferences)
        self.view = PageView("The card as printed", "Choose a card to see it as it will print.")
        self.pager = Pager("Card")
        self.pager.turned.connect(self._draw)
        self._resize = button("", self._other_size, "link", "Show the next card size")
        self._resize.setAccessibleName("Card size")
        self.setLayout(column((self.view, 1), row(None, self.pager, self._resize, None), gap=6))
        self._draw()

    def show_face(self, face: Face | None) -> None:
        """An edit to the same card leaves the same continuation card on show."""
        if not (face and self.face and face.key == self.face.key):
            self.pager.index = 0
        self.face = face
        self._draw()

    def _other_size(self) -> None:
        sizes = list(dict.fromkeys((*CardSize, card_size(self._session.preferences), self.card_size)))
        self.card_size = sizes[(sizes.index(self.card_size) + 1) % len(sizes)]
        self._draw()

    def _draw(self) -> None:
        parts = lay_out(self.face, self.card_size) if self.face else []
        self.pager.set_count(len(parts))
        self.pager.setVisible(len(parts) > 1)
        self._resize.setText(f"{self.card_size.words}  ⇄")
        self._resize.setEnabled(bool(parts))
        self.view.setAccessibleDescription(", ".join(self.face.words[:3]) if self.face else "")
        self.view.album = album_of(self._session)
        self.view.show_page(Page(self.card_size.size, parts[self.pager.index]) if parts else None)
