"""Some of the campaign's own cards laid on a table, drawn by the painter that prints them."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from garou_desk.printing.art import Album
from garou_desk.printing.drawing import Page, paint_page
from garou_desk.printing.faces import Face
from garou_desk.printing.layout import lay_out, lay_out_back
from garou_desk.printing.page_layout import lay_out_pages
from garou_desk.printing.paper import CardSize, Setup
from garou_desk.ui.settings.theme import px
from garou_desk.ui.themes.specimens import Specimens

_CARD = CardSize.POKER
# In points: three cards across, and under them a hand and a sheet.
_GAP = 12.0
_WIDTH, _HEIGHT = 3 * _CARD.size[0] + 2 * _GAP, 570.0
_SHEET_WIDTH = 212.0
# A hand turns about a point this far below the top of its cards, by this many degrees from one to the next.
_PIVOT, _TURN, _HAND_SCALE = 400.0, 5.2, 0.9


class Spread(QWidget):
    def __init__(self, album: Album) -> None:
        super().__init__()
        self.album, self.grey = album, False
        self.shown: Specimens | None = None
        self._image: QImage | None = None
        self.setAccessibleName("The cards in this theme")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(px(160), px(160))

    def show_specimens(self, specimens: Specimens) -> None:
        self.shown = specimens
        self.setAccessibleDescription(", ".join(f"{face.title}: {face.band}" for face in specimens.row))
        self._redraw()

    def show_grey(self, grey: bool) -> None:
        self.grey = grey
        self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._image = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shown is None:
            return
        if self._image is None or self._image.devicePixelRatio() != self.devicePixelRatioF():
            self._image = self._drawn(self.shown)
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)

    def _redraw(self) -> None:
        self._image = None
        self.update()

    def _drawn(self, specimens: Specimens) -> QImage:
        image = QImage(self.size() * self.devicePixelRatioF(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        scale = min((image.width() - 2) / _WIDTH, (image.height() - 2) / _HEIGHT)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate((image.width() - _WIDTH * scale) / 2, 1)
            painter.scale(scale, scale)
            self._deal(painter, specimens)
        if self.grey:
            image = _in_grey(image)
        image.setDevicePixelRatio(self.devicePixelRatioF())
        return image

    def _deal(self, painter: QPainter, specimens: Specimens) -> None:
        width, height = _CARD.size
        back = Page(_CARD.size, lay_out_back(specimens.sheet, _CARD))
        for index, page in enumerate((*map(_front, specimens.row), back)):
            self._lay(painter, page, QPointF(index * (width + _GAP), 0))
        top = height + _GAP * 1.5
        sheet = lay_out_pages(specimens.sheet, Setup())[0]
        self._lay(painter, sheet, QPointF(_WIDTH - _SHEET_WIDTH, top), _SHEET_WIDTH / sheet.size[0], 1)
        painter.translate((_WIDTH - _SHEET_WIDTH - _GAP) / 2, top + 34 + _PIVOT * _HAND_SCALE)
        painter.rotate(-_TURN * (len(specimens.hand) - 1) / 2)
        for face in specimens.hand:
            self._lay(painter, _front(face), QPointF(-width / 2, -_PIVOT) * _HAND_SCALE, _HAND_SCALE)
            painter.rotate(_TURN)

    def _lay(self, painter: QPainter, page: Page, corner: QPointF, scale: float = 1, radius: float = 7) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(0, 0, *page.size), radius, radius)
        painter.save()
        painter.translate(corner)
        painter.scale(scale, scale)
        painter.fillPath(outline, Qt.GlobalColor.white)
        painter.save()
        painter.setClipPath(outline)
        paint_page(painter, page, self.album)
        painter.restore()
        # It also smooths the edge that the clip leaves.
        painter.strokePath(outline, QPen(QColor("#55585f"), 1.2 / scale))
        painter.restore()


def _front(face: Face) -> Page:
    return Page(_CARD.size, lay_out(face, _CARD)[0])


def _in_grey(image: QImage) -> QImage:
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8).convertToFormat(image.format())
    with QPainter(grey) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.drawImage(0, 0, image)
    return grey
