"""The place to drop, paste, choose and crop one picture."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.looks import Picture
from garou_desk.ui.shared.session import Session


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

    def show_picture(self, picture: Picture | None) -> None:
        self.update()
