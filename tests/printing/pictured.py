"""Themes and a picture for tests of how cards look."""

from attrs import evolve
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from garou_desk.campaign.looks import Picture
from garou_desk.printing.art import Album

# It is all of one colour, which no theme has.
PICTURE, MAGENTA = Picture(file=f"{'a' * 32}.png"), "#ff00ff"
MISSING = Picture(file=f"{'b' * 32}.png")


def album():
    image, buffer = QImage(300, 200, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor(MAGENTA))
    image.save(buffer, "png")
    return Album({PICTURE.file: bytes(buffer.data().data())}.get)


def in_theme(campaign, theme):
    return evolve(campaign, themes={theme.id: theme})
