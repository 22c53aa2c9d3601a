"""A picture in the shape in which it prints, to be dragged and zoomed."""

from attrs import evolve
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.looks import MAX_ZOOM, Picture
from garou_desk.printing.art import Album, filling
from garou_desk.ui.settings.theme import colour, px

_MOST_WIDTH, _MOST_HEIGHT = 176, 112
_RIM = 2
_ZOOM_STEP = 1.1
_WHEEL_NOTCH = 120
_NUDGE = 0.05
_REST_MS = 400
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


class CropView(QWidget):
    """``picture`` follows the hand. ``settled`` comes once, when a drag ends or the keys or the wheel come to rest."""

    moved = Signal()
    settled = Signal()

    def __init__(self, album: Album, shape: float, whole: bool) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self._album, self._whole = album, whole
        self._grip: QPointF | None = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self.settled)
        width = min(px(_MOST_WIDTH), px(_MOST_HEIGHT) * shape)
        self.setFixedSize(QSize(round(width) + 2 * _RIM, round(width / shape) + 2 * _RIM))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if not whole:
            self.setCursor(Qt.CursorShape.OpenHandCursor)

    @property
    def _box(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_RIM, _RIM, -_RIM, -_RIM)

    def zoom_to(self, zoom: float) -> None:
        if self.picture:
            self._crop(evolve(self.picture, zoom=round(min(max(zoom, 1.0), MAX_ZOOM), 3)))

    def settle_soon(self) -> None:
        self._rest.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            # Paper is white in either theme.
            painter.fillRect(self._box, Qt.GlobalColor.white)
            if self.picture:
                self._album.draw(painter, self.picture, self._box, self._whole)
            painter.setPen(QPen(colour("accent" if self.hasFocus() else "line"), _RIM))
            painter.drawRect(QRectF(self.rect()).adjusted(1, 1, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._rest.stop()
            self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self._shift(event.position() - self._grip)
            self._grip = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        self.settled.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a form past the picture must not crop it.
        if self.picture and not self._whole and self.hasFocus():
            self.zoom_to(self.picture.zoom * _ZOOM_STEP ** (event.angleDelta().y() / _WHEEL_NOTCH))
            self.settle_soon()
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if self.picture is None or self._whole or (key not in _ARROWS and key not in _ZOOM_KEYS):
            event.ignore()
            return
        if key in _ARROWS:
            self._shift(QPointF(*_ARROWS[key]) * _NUDGE * self.width())
        else:
            self.zoom_to(self.picture.zoom * _ZOOM_STEP ** _ZOOM_KEYS[key])
        self.settle_soon()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.settled.emit()
        super().focusOutEvent(event)

    def _shift(self, by: QPointF) -> None:
        """From where it lies and as far as it can go, so that a drag back from the edge bites at once."""
        if self.picture is None or self._whole or (size := self._album.size(self.picture)) is None:
            return
        box = self._box
        place = filling(size, self.picture, box)
        x = _middle(box.center().x() - place.left() - by.x(), box.width(), place.width(), self.picture.x)
        y = _middle(box.center().y() - place.top() - by.y(), box.height(), place.height(), self.picture.y)
        self._crop(evolve(self.picture, x=x, y=y))

    def _crop(self, picture: Picture) -> None:
        self.picture = picture
        self.update()
        self.moved.emit()


def _middle(wanted: float, box: float, length: float, present: float) -> float:
    """As a share of the picture's length. With no room to move, the present one stays."""
    if length - box < 1:
        return present
    return round(min(max(wanted, box / 2), length - box / 2) / length, 4)
