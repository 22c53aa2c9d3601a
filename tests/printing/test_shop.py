"""Card sizes, pages for a print shop, and colour in each kind of output."""

import re
import subprocess

import numpy as np
import pytest
from attrs import evolve
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from garou_desk.campaign.looks import Look, Picture
from garou_desk.cli import main
from garou_desk.printing import output
from garou_desk.printing.art import Album
from garou_desk.printing.job import Extra, Job, Order, finish
from garou_desk.printing.packets import pieces
from garou_desk.printing.paper import MM, Backs, CardSize, Paper, Setup
from garou_desk.rules.errors import Malformed
from garou_desk.storage.pictures import folder_of
from garou_desk.storage.store import create_campaign
from garou_desk.storage.themes import built_in
from garou_desk.ui.printing.preview import PageView
from garou_desk.ui.settings import theme as window_theme
from tests.printing.edits import with_card
from tests.printing.pictured import in_theme
from tests.printing.poppler import PER_MM, Pdf

MAREN = "maren-holds-the-ford"
PICTURE = Picture(file=f"{'a' * 32}.png")


@pytest.fixture
def coloured(sample):
    theme = next(iter(built_in().values()))
    return with_card(evolve(sample, themes={theme.id: theme}), "klaive", look=Look(picture=PICTURE))


def magenta():
    image, buffer = QImage(300, 200, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor("#ff00ff"))
    image.save(buffer, "png")
    return bytes(buffer.data().data())


def klaive_job(campaign, **setup):
    selection = {MAREN: [piece for piece in pieces(campaign, MAREN) if piece.source == "klaive"]}
    job = Job(campaign, Order(setup=Setup(**setup), selection=selection), Album({PICTURE.file: magenta()}.get))
    finish(job.plan())
    return job


def coarse(image):
    """Its colours, as the means of 40 by 40 patches."""
    image = image.scaled(800, 800).convertToFormat(QImage.Format.Format_RGB888)
    return np.frombuffer(image.constBits(), np.uint8).reshape(40, 20, 40, 20, 3).mean(axis=(1, 3))


@pytest.mark.parametrize("typed", ["43x88", "63x191", "63", "nan x 88", "", "63x88x2"])
def test_a_custom_size_has_limits(typed):
    with pytest.raises(Malformed):
        CardSize(typed)


@pytest.mark.parametrize("paper", Paper)
def test_the_largest_and_smallest_cards_print(printed, sample, paper):
    for size in ("190x190", "44x44"):
        assert printed(sample, setup=Setup(paper=paper, card=CardSize(size)), selection={"wick": None}).has("Wick")


@pytest.mark.parametrize("card", [*CardSize, CardSize("57.5 × 89")])
def test_a_shop_gets_one_side_a_page_with_its_bleed_and_its_trim(printed, coloured, card):
    setup = Setup(card=card, shop=True, backs=Backs.SHORT_EDGE, offset=(5, 5))
    pdf = printed(coloured, setup=setup, selection={"wick": None}, checklists=False, extras=[Extra.RULES])
    assert len(pdf.pages) == 2 * (len(pieces(coloured, "wick")) - 1)
    assert pdf.size == pytest.approx([side + 6 for side in card.millimetres], abs=0.01)
    boxes = subprocess.run(["pdfinfo", "-box", pdf.path], check=True, capture_output=True, text=True).stdout
    left, bottom, right, top = map(float, re.search(r"TrimBox:(.*)", boxes)[1].split())
    assert (left / MM, (right - left) / MM, (top - bottom) / MM) == pytest.approx((3, *card.millimetres), abs=0.01)
    # The band of the front, and all of the back, reach the edge of the page.
    assert pdf.ink(0)[1, 1:-2].all()
    assert pdf.ink(1)[[1, -3], 1:-2].all()


def test_pictures_for_a_shop_sort_and_pair(qapp, sample):
    job = Job(sample, Order(setup=Setup(shop=True, backs=Backs.LONG_EDGE), selection={"wick": None}))
    finish(job.plan())
    names = [output.png_name(job, number) for number in range(1, len(job.pages) + 1)]
    assert names == sorted(set(names))
    assert names[:3] == ["card-01-a-front.png", "card-01-b-back.png", "card-02-a-front.png"]
    assert "wick/Sheet" not in [each.id for each in job.prints]


@pytest.mark.parametrize("shop", [False, True])
def test_the_preview_the_pdf_and_the_png_are_one_drawing_in_colour(qtbot, coloured, tmp_path, shop):
    job, pictures, path = klaive_job(coloured, shop=shop), {}, tmp_path / "cards.pdf"
    finish(output.to_pngs(job, pictures.__setitem__))
    finish(output.to_pdf(job, path.write_bytes))
    png = QImage.fromData(pictures[1])
    assert png.size().toTuple() == ((815, 1110) if shop else (2480, 3508))
    window_theme.apply()
    view = PageView("Page")
    qtbot.addWidget(view)
    view.album = job.album
    view.resize(png.width() + 2, png.height() + 2)
    view.show_page(job.pages[0]())
    pdf = QImage.fromData(Pdf(path)._run("pdftoppm", "-r", 300, path))
    assert (coarse(png) == (255, 0, 255)).all(axis=2).any()
    for other in (pdf, view.grab().toImage().copy(png.rect().translated(1, 1))):
        assert np.abs(coarse(other) - coarse(png)).mean() < 3


def test_cutting_guides_show_over_coloured_cards(printed, coloured):
    setup = Setup()
    cards = pieces(coloured, "wick")[:9]
    ink = printed(coloured, selection={"wick": cards}).ink(0)
    x, y = (round(setup.cuts(axis)[1] / MM * PER_MM) for axis in (0, 1))
    # Down into the bands of two cards: band, white edge, cross, white edge, band.
    across = ink[y + 12, x - 8 : x + 9]
    assert across[0]
    assert np.count_nonzero(np.diff(across)) == 4


@pytest.mark.parametrize("logo", [False, True])
def test_the_command_prints_in_a_named_theme_with_the_campaigns_pictures(qapp, sample, tmp_path, logo):
    game, out = tmp_path / "game.json", tmp_path / "cards.pdf"
    picture = Picture(file=folder_of(game).keep(magenta(), "png"))
    on_a_card = with_card(sample, "klaive", look=Look(picture=picture))
    create_campaign(game, in_theme(sample, evolve(sample.theme, logo=picture)) if logo else on_a_card)
    before = game.read_bytes()
    assert main(["print", str(game), "-o", str(out), "--theme", "low-ink"]) == 0
    assert built_in()["low-ink"].text_typeface.replace(" ", "").encode() in out.read_bytes()
    assert Pdf(out).pictures
    assert game.read_bytes() == before


def test_a_wrong_theme_is_wrong_usage_and_lists_the_names(capsys, tmp_path):
    with pytest.raises(SystemExit) as stopped:
        main(["print", "game.json", "-o", str(tmp_path / "cards.pdf"), "--theme", "plaid"])
    assert stopped.value.code == 2
    assert ", ".join(built_in()) in capsys.readouterr().err
