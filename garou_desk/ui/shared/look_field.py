"""Choosing a colour, an emblem and a picture, over those that would be inherited."""

import re
from collections.abc import Callable, Mapping

from attrs import evolve
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QColorDialog, QLineEdit, QWidget

from garou_desk.campaign.looks import Look
from garou_desk.printing.art import draw_emblem
from garou_desk.rules.errors import Malformed, printable
from garou_desk.ui.settings.theme import colour, px
from garou_desk.ui.shared.picture_field import PictureField
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, button, column, label, row
from garou_desk.ui.widgets.fields import ParsedField
from garou_desk.ui.widgets.tiles import Tiles
from garou_desk.wording import marks

# Each carries white words, and stands out on pale paper.
SWATCHES = {
    "#8f2a22": "Blood",
    "#b4451a": "Ember",
    "#8a6410": "Ochre",
    "#5c3317": "Bark",
    "#5d6b1f": "Moss",
    "#27663f": "Pine",
    "#146b6b": "Teal",
    "#1f4e87": "River",
    "#1b2a4a": "Midnight",
    "#5b3a86": "Violet",
    "#8a2d62": "Bramble",
    "#56606b": "Slate",
    "#1c1c1c": "Soot",
}


def _parsed(typed: str) -> str:
    if not (typed := typed.strip().lower()):
        return ""
    if not (found := re.fullmatch("#?([0-9a-f]{6}|[0-9a-f]{3})", typed)):
        raise Malformed(f"“{printable(typed)}” is no colour. Write it as #8f2a22.")
    return QColor(f"#{found[1]}").name()


def _draw_swatch(painter: QPainter, value: str, box: QRectF) -> None:
    painter.setPen(colour("muted"))
    painter.setBrush(QColor(value) if value else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, 3, 3)


def _origin(own: str, under: str) -> str:
    """What is in force, and whether it is inherited."""
    if own:
        return own
    return f"{under}, inherited" if under else "none"


class ColourField(QWidget):
    """``commit`` gets a colour as #8f2a22, or "" to inherit. ``swatches`` gives each colour's name."""

    def __init__(
        self, caption: str, commit: Callable[[str], object], swatches: Mapping[str, str] = SWATCHES, reset: bool = True
    ) -> None:
        super().__init__()
        self._caption, self._commit, self._names, self._shown = caption, commit, swatches, ""
        self.state = Elided(role="caption")
        self.typed = ParsedField("", "", commit, _parsed, str)
        self.typed.line.setAccessibleName(f"{caption} in hex")
        self.typed.setFixedWidth(px(112))
        self._sample = self.typed.line.addAction(QIcon(), QLineEdit.ActionPosition.LeadingPosition)
        self._sample.triggered.connect(self._choose)
        other = button("Other…", self._choose, "link", "Choose any colour")
        other.setAccessibleName(f"Other {caption.lower()}")
        self._reset = button("Reset", self._inherit, "link", "Go back to the colour that it inherits")
        self._reset.setAccessibleName(f"Reset {caption.lower()}")
        self.tiles = Tiles(caption, swatches, _draw_swatch, commit)
        layout = column(row((self.state, 1), self.typed, other, self._reset, gap=2), self.tiles, gap=3)
        self.typed.complain_in(layout)
        self.setLayout(layout)
        self._reset.setVisible(reset)

    def show_colour(self, own: str, under: str = "") -> None:
        self._shown = own or under
        names = (self._names.get(each, each) for each in (own, under))
        self.state.setText(f"{self._caption}: {_origin(*names)}")
        self.typed.show_value(own)
        self.typed.line.setPlaceholderText(under or "#rrggbb")
        self.tiles.mark(self._shown, bool(own))
        self._reset.setEnabled(bool(own))
        sample = QPixmap(32, 32)
        sample.fill(Qt.GlobalColor.transparent)
        with QPainter(sample) as painter:
            _draw_swatch(painter, self._shown, QRectF(0, 0, 31, 31))
        self._sample.setIcon(QIcon(sample))

    def _inherit(self) -> None:
        # The button is about to be disabled, and would pass the keyboard to whatever comes next.
        self.tiles.setFocus()
        self._commit("")

    def _choose(self) -> None:
        chosen = QColorDialog.getColor(QColor(self._shown or "#000000"), self, self._caption)
        if chosen.isValid():
            self._commit(chosen.name())


class LookField(QWidget):
    """``commit`` gets the whole Look, whenever a part of it is changed. ``shape`` is that of its picture."""

    def __init__(self, session: Session, caption: str, commit: Callable[[Look], object], shape: float = 2.0) -> None:
        super().__init__()
        self._commit, self._look = commit, Look()
        self.colour = ColourField("Colour", lambda value: self._edit(evolve(self._look, colour=value)))
        self._emblem = Elided(role="caption")
        self._reset = button("Reset", self._inherit_emblem, "link", "Go back to the emblem that it inherits")
        self._reset.setAccessibleName("Reset emblem")
        self.emblems = Tiles(
            "Emblem",
            {name: _emblem_name(name) for name in marks.icons()},
            lambda painter, name, box: draw_emblem(painter, name, box, colour("text").name()),
            lambda name: self._edit(evolve(self._look, emblem=name)),
        )
        self.picture = PictureField(
            session, "Picture", lambda picture: self._edit(evolve(self._look, picture=picture)), shape
        )
        self._inherited = Elided(role="caption")
        heading = [label(caption, "heading")] if caption else []
        emblem = column(row((self._emblem, 1), self._reset), self.emblems, gap=2)
        self.setLayout(column(*heading, self.colour, emblem, self.picture, self._inherited, gap=6))
        self.setAccessibleName(caption)
        self.show_look(Look(), Look())

    def show_look(self, look: Look, under: Look) -> None:
        self._look = look
        self.colour.show_colour(look.colour, under.colour)
        self._emblem.setText(f"Emblem: {_origin(_emblem_name(look.emblem), _emblem_name(under.emblem))}")
        self.emblems.mark(look.emblem or under.emblem, bool(look.emblem))
        self._reset.setEnabled(bool(look.emblem))
        self.picture.show_picture(look.picture)
        if under.picture:
            self._inherited.setText(f"With no picture of its own, it has {under.picture.name or 'an inherited one'}.")
        self._inherited.setVisible(under.picture is not None)

    def _inherit_emblem(self) -> None:
        self.emblems.setFocus()
        self._edit(evolve(self._look, emblem=""))

    def _edit(self, look: Look) -> object:
        return look == self._look or self._commit(look)


def _emblem_name(name: str) -> str:
    return name.replace("-", " ").capitalize()
