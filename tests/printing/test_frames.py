"""Cards in each built-in theme, at any size."""

from collections import namedtuple

import numpy as np
import pytest
from attrs import evolve
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter

from garou_desk.campaign.appearance import KINDS, Appearance
from garou_desk.campaign.looks import CLASSIC, Look
from garou_desk.data import data_path
from garou_desk.printing import output
from garou_desk.printing.blocks import Prose, Scores
from garou_desk.printing.colours import contrast
from garou_desk.printing.drawing import Page, Strip, paint_page
from garou_desk.printing.faces import attribute_face, card_face, character_face
from garou_desk.printing.job import Job, Order, finish
from garou_desk.printing.layout import MARGIN, lay_out, lay_out_back
from garou_desk.printing.lettering import FINE
from garou_desk.printing.paper import MM, Backs, CardSize, Setup
from garou_desk.printing.style import Ink, style_of
from garou_desk.rules.cards.grid import Attribute
from garou_desk.storage import library, themes
from garou_desk.wording.marks import icons
from tests.printing.edits import every_face, with_card, with_character
from tests.printing.pictured import MAGENTA, MISSING, PICTURE, album, in_theme

pytestmark = pytest.mark.usefixtures("qapp")
THEMES = themes.built_in()
in_every_theme = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
in_new_themes = pytest.mark.parametrize(
    "theme", [each for each in THEMES.values() if each != CLASSIC], ids=lambda t: t.name
)
Size = namedtuple("Size", "size")
POKER = CardSize.POKER
ODD_SIZES = [Size((a * MM, b * MM)) for a, b in ((44, 63), (63, 44), (88, 63), (70, 120), (150, 210), (210, 150))]
LONG = "Мирослава Держит-Брод-Против-Чёрной-Воды, дочь Северного Ветра и внучка Первого Снега, " * 2
AROUND, TABLE = 20, "#00ff00"


def painted(drawing, card=POKER, scale=1):
    """Its pixels as 0xRRGGBB, lying on a green table."""
    width, height = (round((side + 2 * AROUND) * scale) for side in card.size)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(TABLE))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(AROUND, AROUND)
        paint_page(painter, Page(card.size, drawing), album())
    return np.frombuffer(image.constBits(), np.uint32).reshape(height, width) & 0xFFFFFF


def area(pixels, colour):
    return int((pixels == int(colour[1:], 16)).sum())


def reach(pixels, card=POKER):
    """How far the ink goes past each edge, to the nearest point."""
    rows, columns = np.nonzero(pixels != int(TABLE[1:], 16))
    far = (columns.max() + 1 - card.size[0], rows.max() + 1 - card.size[1])
    return [AROUND - columns.min(), AROUND - rows.min(), *(int(each - AROUND) for each in far)]


def words(part):
    return [(text, font.pixelSize()) for *_, strip in part for _, _, text, font, _ in strip.words]


def figures(part):
    """The size of each score."""
    grid = next(strip for *_, strip in part if len(strip.words) > 30)
    return [font.pixelSize() for *_, font, _ in grid.words[-25:] if font.bold()]


def gift(sample, theme, **changes):
    return card_face(in_theme(with_card(sample, "banked-coals", **changes), theme), "banked-coals", "wick")


def test_the_default_comes_first_and_new_campaigns_have_it():
    assert next(iter(THEMES.values())) == library.new_campaign("New").theme == library.sample().theme != CLASSIC
    assert THEMES["classic"] == CLASSIC
    files = {path.stem for path in data_path("resources", "card-themes").iterdir()}
    assert set(THEMES) == {theme.name for theme in THEMES.values()} == files


@in_new_themes
def test_every_kind_has_a_legible_colour_and_its_own_emblem(theme):
    assert set(theme.kinds) == set(KINDS)
    emblems = {look.emblem for look in theme.kinds.values()}
    assert len(emblems) == len(KINDS)
    assert emblems <= set(icons())
    for look in theme.kinds.values():
        assert look.colour
        style = style_of(Appearance(theme, look))
        pairs = [(Ink.REVERSE, Ink.COLOUR), (Ink.ACCENT, Ink.PAPER), (Ink.MUTED, Ink.SHADE), (Ink.TEXT, Ink.TINT)]
        assert min(contrast(*map(style.colour, pair)) for pair in pairs) >= 4.5


def test_each_emblem_draws_something_of_its_own_and_hides_no_value():
    seen = set()
    for name in icons():
        strip = Strip()
        strip.emblem(0, 0, 24, name)
        pixels = painted([(0, 0, strip)], Size((24, 24)))
        assert area(pixels, "#000000") > 50, name
        assert max(reach(pixels, Size((24, 24)))) <= 0, name
        seen.add(pixels.tobytes())
    assert len(seen) == len(icons())
    assert not {"name", "player", "pack", "tribe", "auspice", "breed", "rank"} & set(icons())


@in_new_themes
@pytest.mark.parametrize("card", [POKER, CardSize.INDEX])
def test_sample_cards_stay_one_card_with_scores_as_large_as_in_classic(sample, theme, card):
    for face, classic in zip(every_face(in_theme(sample, theme)), every_face(sample), strict=True):
        (part,) = lay_out(face, card)
        if any(isinstance(block, Scores) for block in face.blocks):
            pairs = list(zip(figures(part), figures(lay_out(classic, card)[0]), strict=True))
            assert pairs
            assert all(ours >= theirs for ours, theirs in pairs), face.key


@in_new_themes
def test_the_top_left_corner_tells_the_kinds_apart_without_colour(sample, theme):
    face, corners = gift(sample, theme), set()
    for look in theme.kinds.values():
        looks = Appearance(theme, evolve(look, colour="#444444"))
        corners.add(painted(lay_out(evolve(face, appearance=looks), POKER)[0])[: AROUND + 28, : AROUND + 26].tobytes())
    assert len(corners) == len(KINDS)


def test_low_ink_fills_nothing(sample):
    faces = every_face(in_theme(sample, THEMES["low-ink"]))
    drawings = [lay_out_back(faces[0], POKER), *(lay_out(face, POKER)[0] for face in faces)]
    assert not any(strip.fills for drawing in drawings for *_, strip in drawing)
    for drawing in drawings[:20]:
        pixels = painted(drawing, scale=2)
        assert pixels.size - area(pixels, TABLE) < 0.25 * 4 * POKER.size[0] * POKER.size[1]


@in_every_theme
@pytest.mark.parametrize("card", [POKER, *ODD_SIZES], ids=lambda card: "×".join(f"{s / MM:.0f}" for s in card.size))
def test_long_names_stay_inside_a_card_of_any_size(sample, theme, card):
    campaign = with_character(in_theme(sample, evolve(theme, logo=PICTURE)), "wick", name=LONG, picture=PICTURE)
    campaign = with_card(campaign, "banked-coals", name=LONG, text="Река хранит. " * 60, look=Look(picture=PICTURE))
    long_band = evolve(card_face(campaign, "boathook", "wick"), band=f"Item · {LONG}")
    faces = [character_face(campaign, "wick"), attribute_face(campaign, "wick", Attribute.PHYSICAL), long_band]
    for face in [*faces, card_face(campaign, "banked-coals", "wick")]:
        parts = lay_out(face, card)
        letters = iter("".join(text for part in parts for text, _ in words(part)))
        assert all(letter in letters for letter in "".join(face.title.split()))
        for part in parts:
            foot = part[-1][1]
            assert all(y + strip.height <= foot + 0.02 for _, y, strip in part[:-1])
            for x, _, strip in part:
                for left, _, text, font, _ in strip.words:
                    right = left + QFontMetricsF(font).horizontalAdvance(text)
                    assert MARGIN - 1 <= x + left / FINE <= x + right / FINE <= card.size[0] - MARGIN + 1
        assert max(reach(painted(parts[0], card), card)) <= 0
    assert max(reach(painted(lay_out_back(face, card), card), card)) <= 0


@pytest.mark.parametrize("name", ["moonlit", "foundry", "almanac"])
def test_bleed_extends_both_sides_and_moves_no_word(sample, name):
    face = gift(sample, THEMES[name], look=Look(picture=PICTURE))
    (bled,), (trimmed,) = lay_out(face, POKER, 9), lay_out(face, POKER)
    assert reach(painted(bled)) == reach(painted(lay_out_back(face, POKER, 9))) == [9] * 4
    assert [(x, y, strip.words) for x, y, strip in bled] == [(x, y, strip.words) for x, y, strip in trimmed]


@in_every_theme
def test_a_picture_gives_up_height_before_the_text_gets_small(sample, theme):
    steps = []
    for count in range(1, 40, 3):
        (part,) = lay_out(gift(sample, theme, text="Word. " * count, look=Look(picture=PICTURE)), POKER)
        steps.append(
            (next(size for text, size in words(part) if text.startswith("Word")), area(painted(part), MAGENTA))
        )
    at_first_size = [shown for size, shown in steps if size == steps[0][0]]
    assert at_first_size[0] > at_first_size[-1]
    assert min(shown for _, shown in steps) > 5000
    assert steps[-1][0] < steps[0][0]


@in_every_theme
def test_a_grid_comes_before_a_picture(sample, theme):
    plain = card_face(in_theme(sample, theme), "boathook", "wick")
    face = evolve(plain, appearance=evolve(plain.appearance, look=evolve(plain.appearance.look, picture=PICTURE)))
    assert words(lay_out(face, POKER)[0]) == words(lay_out(plain, POKER)[0])
    assert area(painted(lay_out(face, ODD_SIZES[3])[0], ODD_SIZES[3]), MAGENTA) > 5000


@in_every_theme
def test_a_missing_picture_leaves_its_box_with_the_emblem(sample, theme):
    wave, bolt = (gift(sample, theme, look=Look(picture=MISSING, emblem=name)) for name in ("wave", "bolt"))
    ((top, box),) = [(y, box) for _, y, strip in lay_out(wave, POKER)[0] for _, box in strip.pictures]
    inside = slice(AROUND + int(top), AROUND + int(top + box.height()))
    assert (painted(lay_out(wave, POKER)[0])[inside] != painted(lay_out(bolt, POKER)[0])[inside]).any()


@in_every_theme
def test_a_portrait_a_logo_a_groups_mark_and_a_cards_colour_are_drawn(sample, theme):
    her = character_face(with_character(in_theme(sample, theme), "wick", picture=PICTURE), "wick")
    assert area(painted(lay_out(her, POKER)[0]), MAGENTA) > 2000
    face = gift(sample, evolve(theme, logo=PICTURE), look=Look(colour="#112299"))
    face = evolve(face, appearance=evolve(face.appearance, group=Look(colour="#661100", emblem="full-moon")))
    front = painted(lay_out(face, POKER)[0], scale=2)
    assert all(area(front, colour) > 50 for colour in (MAGENTA, "#112299", "#661100"))
    assert area(painted(lay_out_back(face, POKER)), MAGENTA) > 200


@in_every_theme
def test_a_back_names_the_owner_and_gives_nothing_away(sample, theme):
    campaign = in_theme(sample, theme)
    face = gift(sample, theme, look=Look(colour="#112299", emblem="skull", picture=PICTURE))
    back = lay_out_back(face, POKER)
    assert (painted(back) == painted(lay_out_back(character_face(campaign, "wick"), POKER))).all()
    said = " ".join(text for text, _ in words(back))
    assert "Wick" in said
    assert sample.settings.name in said


def test_words_on_a_pictured_back_have_a_plate(sample):
    face = gift(sample, THEMES["moonlit"])
    back = lay_out_back(evolve(face, appearance=evolve(face.appearance, group=Look(picture=PICTURE))), POKER)
    pixels = painted(back)
    assert area(pixels, MAGENTA) > 25_000
    for x, y, strip in back[1:]:
        assert not area(pixels[AROUND + int(y) : AROUND + int(y + strip.height), int(x) - 40 : int(x) + 80], MAGENTA)


@in_new_themes
def test_a_continuation_card_keeps_the_kind_and_every_word(sample, theme):
    text = [f"w{number}" for number in range(400)]
    parts = lay_out(evolve(gift(sample, theme), blocks=(Prose(" ".join(text)),)), POKER)
    assert " ".join(line for part in parts for line, _ in words(part) if line.startswith("w")).split() == text
    said = " ".join(line for line, _ in words(parts[1]))
    assert all(each in said for each in ("GIFT", "Continued", "Banked Coals", "card 2 of"))


def test_a_picture_on_every_card_is_embedded_once(sample):
    theme = evolve(THEMES["moonlit"], logo=PICTURE, back=Look(picture=evolve(PICTURE, zoom=2)))
    job, made = Job(in_theme(sample, theme), Order(setup=Setup(backs=Backs.LONG_EDGE)), album()), []
    finish(job.plan())
    finish(output.to_pdf(job, made.append))
    assert job.cards > 100
    assert made[0].count(b"/Subtype /Image") == 1
