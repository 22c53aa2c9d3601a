"""The place to drop, paste, choose and crop one picture."""

import math
from collections.abc import Callable

from PySide6.QtCore import QMimeData, QRectF, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSlider, QWidget

from garou_desk.campaign.looks import MAX_ZOOM, Picture
from garou_desk.rules.errors import Refusal
from garou_desk.ui.settings.theme import colour, px
from garou_desk.ui.shared import picture_intake
from garou_desk.ui.shared.album import album_of
from garou_desk.ui.shared.crop_view import CropView
from garou_desk.ui.shared.dropped import holds_a_picture
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import key_words
from garou_desk.ui.widgets.basics import Elided, breakable, button, column, holder, label, row, tip
from garou_desk.ui.widgets.keyboard import deletes
from garou_desk.wording import tell

_SLIDER_STEPS = 100
_HOW = "Drag it, or use the arrow keys. Zoom with + and −, or click it and turn the wheel."


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a form past it must not crop the picture."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class PictureField(QWidget):
    """``commit`` gets the picture once the campaign has its own copy, or None. ``shape`` is width over height.

    With ``whole`` it is shown uncropped, as a logo is.
    """

    def __init__(
        self,
        session: Session,
        caption: str,
        commit: Callable[[Picture | None], object],
        shape: float = 2.0,
        whole: bool = False,
    ) -> None:
        super().__init__()
        self.session, self._commit, self._whole = session, commit, whole
        self.picture: Picture | None = None
        self._hovered = False
        name = caption or "Picture"
        self.setAccessibleName(name)
        self._caption = label(caption, "caption")
        paste = key_words("Ctrl+V")
        self.add = button("Add a picture…", self._choose, "quiet", f"Or drop one here, or paste one with {paste}")
        self.add.setAccessibleName(f"{name}: add a picture")
        self._paste = button("Paste", self.paste, "quiet", f"The picture on the clipboard ({paste})")
        self._paste.setAccessibleName(f"{name}: paste a picture")
        self._empty = holder(row(self.add, self._paste, None, gap=0))
        self.view = CropView(album_of(session), shape, whole)
        self.view.setAccessibleName(name if whole else f"{name}: crop")
        self.view.setToolTip("" if whole else tip(_HOW))
        self.view.moved.connect(self._show_zoom)
        self.view.settled.connect(self.commit_pending)
        self.zoom = _Slider(Qt.Orientation.Horizontal)
        self.zoom.setMaximum(_SLIDER_STEPS)
        self.zoom.setSingleStep(_SLIDER_STEPS // 25)
        self.zoom.setAccessibleName(f"{name}: zoom")
        self.zoom.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.zoom.setMaximumWidth(px(150))
        self.zoom.valueChanged.connect(self._slid)
        self.zoom.sliderReleased.connect(self.commit_pending)
        self._name = Elided(role="muted", cut=Qt.TextElideMode.ElideMiddle)
        self._cropping = holder(
            column(
                row(label("Zoom", "caption"), (self.zoom, 9), None),
                Elided("Drag the picture to crop it", "caption"),
                gap=6,
            )
        )
        self._replace = button("Replace…", self._choose, "quiet")
        remove = button("Remove", lambda: self._set(None), "quiet")
        remove.setAccessibleName(f"{name}: remove")
        beside = column(self._name, self._cropping, row(self._replace, remove, None, gap=0), None, gap=6)
        self._filled = holder(row(self.view, (beside, 1)))
        self.error = label(role="error", wrap=True)
        self.error.hide()
        self.setLayout(column(self._caption, self._empty, self._filled, self.error, gap=2))
        self._caption.setVisible(bool(caption))
        self.setAcceptDrops(True)
        self._show()

    @property
    def missing(self) -> bool:
        return self.picture is not None and album_of(self.session).size(self.picture) is None

    def show_picture(self, picture: Picture | None) -> None:
        """A crop under way goes on, unless the picture has changed under it."""
        self.error.hide()
        if picture != self.picture:
            self.picture = self.view.picture = picture
        self._show()

    def commit_pending(self) -> None:
        if self.view.picture != self.picture:
            self._set(self.view.picture)

    def paste(self) -> None:
        mime = QApplication.clipboard().mimeData() or QMimeData()
        self._take(lambda: picture_intake.from_mime(self.session, mime, self.picture))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif self.picture and deletes(event):
            self._set(None)
        else:
            event.ignore()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(holds_a_picture(event.mimeData()))
        self._hover(event.isAccepted())

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._hover(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self._hover(False)
        # As a copy, or a file manager might take its file for moved.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._take(lambda: picture_intake.from_mime(self.session, event.mimeData(), self.picture))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._hovered:
            with QPainter(self) as painter:
                painter.setPen(QPen(colour("accent"), 2, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)

    def _hover(self, hovered: bool) -> None:
        self._hovered = hovered
        self.update()

    def _choose(self) -> None:
        title = f"Find {self._name_of_picture()}" if self.missing else "Choose a picture"
        if path := picture_intake.ask_for_picture(self, self.session, title):
            self._take(lambda: picture_intake.from_file(self.session, path, self.picture))

    def _take(self, get: Callable[[], Picture]) -> None:
        self.commit_pending()
        try:
            picture = get()
        except Refusal as refusal:
            self._complain(refusal)
            return
        self._set(picture)
        # One that was found again changes no record, so nothing else would repaint.
        self.window().update()
        self.view.setFocus()

    def _set(self, picture: Picture | None) -> None:
        before = self.picture
        self.show_picture(picture)
        try:
            if picture != before and self._commit(picture) is False:
                self.show_picture(before)
        except Refusal as refusal:
            self.show_picture(before)
            self._complain(refusal)

    def _complain(self, refusal: Refusal) -> None:
        self.error.setText(breakable(tell(refusal.fact), 30))
        self.error.show()

    def _name_of_picture(self) -> str:
        return (self.picture.name or self.picture.file) if self.picture else ""

    def _show(self) -> None:
        missing, had_keyboard = self.missing, self.isAncestorOf(self.window().focusWidget() or self.window())
        if self.picture is None:
            first: QWidget = self.add
        else:
            first = self._replace if missing else self.view
        # What comes is shown before what goes is hidden, so that the keyboard stays in the field.
        coming, going = (self._filled, self._empty) if self.picture else (self._empty, self._filled)
        swapped = not going.isHidden()
        coming.show()
        self.view.setVisible(not missing)
        if had_keyboard and swapped:
            first.setFocus()
        going.hide()
        self._cropping.setVisible(not (missing or self._whole))
        self._name.setText(f"⚠ Missing: {self._name_of_picture()}" if missing else self._name_of_picture())
        if self._name.property("role") != (role := "warning" if missing else "muted"):
            self._name.setProperty("role", role)
            self._name.style().polish(self._name)
        self._replace.setText("Find it again…" if missing else "Replace…")
        self._show_zoom()
        self.view.update()

    def _show_zoom(self) -> None:
        if self.view.picture and not self.zoom.isSliderDown():
            self.zoom.blockSignals(True)
            self.zoom.setValue(round(_SLIDER_STEPS * math.log(self.view.picture.zoom, MAX_ZOOM)))
            self.zoom.blockSignals(False)

    def _slid(self, value: int) -> None:
        self.view.zoom_to(MAX_ZOOM ** (value / _SLIDER_STEPS))
        if not self.zoom.isSliderDown():
            self.view.settle_soon()
