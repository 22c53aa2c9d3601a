"""Shares drawn as labelled bars."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from garou_desk.lab.words import percent
from garou_desk.rules.frozen import frozen
from garou_desk.rules.moves import Move
from garou_desk.ui.settings.theme import colour, px
from garou_desk.ui.widgets.lettering import metrics
from garou_desk.ui.widgets.rowpaint import RIGHT, fill, write


@frozen
class Bar:
    """``tone`` is a colour of the theme."""

    name: str
    share: float
    tone: str = "accent"


class Bars(QWidget):
    def __init__(self, name: str, pitch: int = 22, digits: int = 0) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self._pitch, self._digits = pitch, digits
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)

    def show_bars(self, bars: Sequence[Bar]) -> None:
        self.bars = bars
        self.setAccessibleDescription(", ".join(f"{bar.name} {percent(bar.share, self._digits)}" for bar in bars))
        self.updateGeometry()
        self.update()

    def show_mix(self, mix: Mapping[Move, float]) -> None:
        self.show_bars([Bar(move, share, move) for move, share in mix.items()])

    def sizeHint(self) -> QSize:
        return QSize(px(140), px(self._pitch) * len(self.bars))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(110), px(16) * len(self.bars))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        bold, pitch = metrics(13, True), self.height() // len(self.bars)
        names = min(self.width() * 2 // 5, max(bold.horizontalAdvance(bar.name) for bar in self.bars) + px(2))
        figures = bold.horizontalAdvance(percent(1, self._digits)) + px(12)
        left = names + px(8)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, bar in enumerate(self.bars):
                top = index * pitch
                write(painter, QRect(0, top, names, pitch), bar.name, 13, bar.tone, bold=True)
                track = QRect(left, top + pitch // 2 - px(5), self.width() - left - figures, px(10))
                fill(painter, track, colour("raised"), px(3))
                if filled := round(track.width() * bar.share):
                    fill(painter, QRect(track.topLeft(), QSize(filled, track.height())), colour(bar.tone), px(3))
                write(painter, QRect(0, top, self.width(), pitch), percent(bar.share, self._digits), 13, align=RIGHT)
