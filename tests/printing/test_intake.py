"""Taking pictures in, and drawing them from a folder that may be anyone's."""

import base64
import random
import struct

import pytest
from PySide6.QtCore import QBuffer, QIODevice, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPdfWriter

from garou_desk.campaign.looks import Picture
from garou_desk.printing import art, bitmaps, intake
from garou_desk.printing.art import Album
from garou_desk.printing.intake import take_in
from garou_desk.rules.errors import Malformed
from garou_desk.storage.pictures import file_for
from tests.pictures import RED_SVG, SVG, drawn, photograph, png_chunk, with_exif

pytestmark = pytest.mark.usefixtures("qapp")
KINDS = ("png", "jpeg", "webp")


def red_corner(picture):
    xs, ys = {"left": 5, "right": picture.width() - 5}, {"top": 5, "bottom": picture.height() - 5}
    return [f"{v} {h}" for v, y in ys.items() for h, x in xs.items() if picture.pixelColor(x, y).red() > 200]


def album_with(*contents):
    files = {file_for(content, "png"): content for content in contents}
    return Album(files.get), [Picture(file=file) for file in files]


def painted(album, picture, side=40):
    canvas = QImage(side, side, QImage.Format.Format_RGB32)
    canvas.fill(QColor("white"))
    with QPainter(canvas) as painter:
        album.draw(painter, picture, QRectF(canvas.rect()))
    return canvas


def pdf_of(album, pictures):
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    with QPainter(writer) as painter:
        for number, picture in enumerate(pictures):
            album.draw(painter, picture, QRectF(0, 0, 900 + number, 500))
            writer.newPage()
    return bytes(buffer.data().data())


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("orientation", "corner"),
    list(enumerate(["top left", "top right", "bottom right", "bottom left"] * 2, 1)),
)
def test_a_picture_is_upright_and_says_nothing_of_where_it_was_taken(kind, orientation, corner):
    content, _ = take_in(with_exif(kind, orientation), "holiday.txt")
    kept = QImage.fromData(content)
    assert kept.size() == (QSize(300, 400) if orientation > 4 else QSize(400, 300))
    assert red_corner(kept) == [corner]
    assert b"GPS" not in content
    assert b"Exif" not in content


def test_a_photograph_is_a_jpeg_and_what_shows_through_is_a_png():
    assert {take_in(photograph(kind), "a")[1] for kind in KINDS} == {"jpg"}
    for kind in ("png", "webp"):
        content, suffix = take_in(drawn(kind, colour="transparent"), "a")
        assert (suffix, QImage.fromData(content).pixelColor(390, 290).alpha()) == ("png", 0)


def test_it_is_no_larger_than_printing_needs_and_the_same_each_time():
    large = drawn("jpeg", 5100, 1000)
    assert QImage.fromData(take_in(large, "a")[0]).size() == QSize(2550, 500)
    assert take_in(large, "a") == take_in(large, "b")


def reused(levels):
    groups = "".join(f'<g id="g{n + 1}">' + f'<use xlink:href="#g{n}"/>' * 10 + "</g>" for n in range(levels))
    return SVG % f'<rect id="g0" width="1" height="1"/>{groups}'.encode()


def vast_png():
    return drawn()[:8] + png_chunk(b"IHDR", struct.pack(">IIBBBBB", 20_000, 20_000, 8, 2, 0, 0, 0)) + drawn()[33:]


BLURRING = b'<style>.a{filter:url(#f)}</style><filter id="f"><feGaussianBlur stdDeviation="5"/></filter>'
REFUSED = {
    "empty": (bytes, "not a PNG"),
    "text": (lambda: b"Name,Tribe", "not a PNG"),
    "half a jpeg": (lambda: photograph()[:9000], "damaged"),
    "a jpeg with a gap": (lambda: photograph()[:9000] + b"\xff\xd9", "damaged"),
    "half a png": (lambda: photograph("png")[:9000], "damaged"),
    "half a webp": (lambda: photograph("webp")[:9000], "damaged"),
    "half an svg": (lambda: RED_SVG[:-9], "damaged"),
    "pixels": (vast_png, "20,000 by 20,000 pixels, and the limit is 64 million"),
    "bytes": (lambda: bytes(intake.MAX_BYTES + 1), "limit of 50 MB"),
    "nesting": (lambda: SVG % (b"<g>" * 5000 + b"</g>" * 5000), "limit of 30 levels"),
    "a circle": (lambda: SVG % b'<g id="a"><use xlink:href="#a"/></g>', "limit of 30 levels"),
    "reuse": (lambda: reused(9), "limit of 20,000 shapes"),
    "filters": (lambda: SVG % (BLURRING + b'<rect class="a" width="40" height="20"/>' * 99), "limit of .* filters"),
    "entities": (lambda: b'<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>' + SVG % b"&b;", "entity"),
    "an outer entity": (lambda: b'<!DOCTYPE svg [<!ENTITY a SYSTEM "notes.txt">]>' + SVG % b"&a;", "entity"),
    "units": (lambda: RED_SVG.replace(b"0 0 40 20", b"0 0 9000000 20"), "limit of 100,000 units"),
    "a link": (lambda: SVG % b'<image width="9" height="9" xlink:href="other.png"/>', "another file"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_damaged_or_enormous_one_is_refused_by_name_and_never_drawn(case):
    make, words = REFUSED[case]
    with pytest.raises(Malformed, match=f"“wolf.png” cannot be used.*{words}"):
        take_in(make(), "wolf.png")
    album, (picture,) = album_with(make())
    assert album.size(picture) is None
    assert painted(album, picture).pixelColor(20, 20) == QColor("white")


def test_an_svg_in_a_folder_cannot_show_another_file(tmp_path):
    (tmp_path / "secret.png").write_bytes(drawn())
    album, (picture,) = album_with(SVG % f'<image width="40" height="20" href="{tmp_path}/secret.png"/>'.encode())
    assert painted(album, picture).pixelColor(30, 30) == QColor("white")


def test_an_svg_keeps_its_drawing_and_nothing_else():
    inner = base64.b64encode(with_exif("jpeg", 1))
    body = b'<metadata>Ann</metadata><script>Ann</script><style>@import "Ann.css"; .a{fill:#00ff00}</style>'
    body += b'<a href="Ann.html"><rect class="a" width="40" height="20"/></a>'
    body += b'<image width="2" height="2" href="data:image/jpeg;base64,%s"/>' % inner
    content, suffix = take_in(b'<?xml-stylesheet href="Ann.css"?><!-- Ann -->' + SVG % body, "logo")
    assert suffix == "svg"
    assert b"Ann" not in content.split(b"base64")[0]
    assert inner not in content
    album, (picture,) = album_with(content)
    assert painted(album, picture).pixelColor(20, 20) == QColor("#00ff00")


def test_any_damage_gives_a_picture_or_a_refusal():
    chance, outcomes = random.Random(5), set()
    for whole in (*(with_exif(kind, 6) for kind in KINDS), RED_SVG):
        for _ in range(40):
            content = bytearray(whole)
            content[chance.randrange(min(len(content), 700))] = chance.randrange(256)
            try:
                outcomes.add(take_in(bytes(content), "a")[1])
            except Malformed:
                outcomes.add("refused")
    assert {"refused", "jpg"} <= outcomes <= {"refused", "jpg", "png", "svg"}


def test_an_album_holds_only_so_much_and_reads_nothing_to_repaint(monkeypatch):
    monkeypatch.setattr(art, "MOST_BYTES_HELD", 300_000)
    album, pictures = album_with(*(drawn(colour=f"#0000{number:02x}") for number in range(12)))
    assert [painted(album, each).pixelColor(35, 35).blue() for each in pictures] == list(range(12))
    assert 0 < album.bytes_held <= 300_000
    monkeypatch.setattr(bitmaps, "decode", None)
    assert painted(album, pictures[-1]).pixelColor(35, 35).blue() == 11


def test_each_pdf_embeds_each_picture_once_however_little_is_held(monkeypatch):
    monkeypatch.setattr(art, "MOST_BYTES_HELD", 100_000)
    album, pictures = album_with(drawn(colour="#0000ff"), drawn("jpeg", 300, 500, "#00ff00"), RED_SVG)
    for _ in range(2):
        streams = pdf_of(album, pictures * 134).split(b"/Subtype /Image")[1:]
        embedded = [QImage.fromData(each.split(b"stream\n", 1)[1]) for each in streams if b"/DeviceRGB" in each[:200]]
        corners = [each.pixelColor(each.width() - 9, each.height() - 9).getRgb()[:3] for each in embedded]
        assert [corner.index(max(corner)) for corner in corners] == [2, 1, 0]
