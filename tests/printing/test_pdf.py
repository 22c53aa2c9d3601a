import re
from itertools import pairwise

import numpy as np
import pytest
from attrs import evolve
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPdfWriter

from garou_desk.campaign.records import Status
from garou_desk.printing import art, output
from garou_desk.printing.job import Extra, Job, Order, finish
from garou_desk.printing.packets import pieces
from garou_desk.printing.paper import Backs, CardSize, Paper, Setup
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute
from garou_desk.rules.house import BEAD_HOUSE_RULES, CARD_HOUSE_RULES, HouseRules
from garou_desk.rules.moves import MOVES
from garou_desk.rules.systems import System
from tests.printing.edits import all_printed, cards_alone, with_card, with_character, with_settings
from tests.printing.poppler import PER_MM, Pdf

WICK = {"wick": None}
PAPERS = {Paper.A4: (210, 297), Paper.LETTER: (215.9, 279.4)}
CARDS = {
    CardSize.POKER: (63, 88),
    CardSize.INDEX: (76.2, 127),
    CardSize.TAROT: (70, 120),
    CardSize("80x100"): (80, 100),
}


@pytest.fixture
def sample(sample):
    return cards_alone(sample)


def only(campaign, who, name):
    return {who: [piece for piece in pieces(campaign, who) if piece.name == name]}


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("card", CARDS)
def test_pages_and_cards_are_true_size(printed, sample, paper, card):
    pdf = printed(sample, setup=Setup(paper=paper, card=card), selection=WICK)
    assert pdf.size == pytest.approx(PAPERS[paper], abs=0.2)
    for cuts, side, sheet in zip(pdf.cuts(0), CARDS[card], PAPERS[paper], strict=True):
        assert [b - a for a, b in pairwise(cuts)] == pytest.approx([side] * (3 if side in (63, 88) else 2), abs=0.15)
        assert cuts[0] == pytest.approx(sheet - cuts[-1], abs=0.2)
        assert cuts[0] > 6


def test_cutting_guides_remain_when_the_margins_are_cut_away(printed, sample):
    pdf = printed(sample, selection=WICK)
    (across, down), ink = pdf.cuts(0), pdf.ink(0)
    for x in across[1:-1]:
        for y in (down[0] + 1, down[1] - 1, down[1] + 1, down[-1] - 1):
            assert ink[round(y * PER_MM), round(x * PER_MM) - 1 : round(x * PER_MM) + 2].any()
            assert ink[round(y * PER_MM), round((x + 1) * PER_MM)] == np.False_


def test_it_is_vector_with_embedded_fonts(printed, sample):
    pdf = printed(sample, selection=WICK, setup=Setup(backs=Backs.LONG_EDGE), extras=list(Extra))
    assert set(pdf.fonts_embedded) == {True}
    assert pdf.pictures == 0


def test_your_move_is_the_column_and_theirs_the_row(printed, sample):
    campaign = with_character(sample, "wick", grids={Attribute.PHYSICAL: AVERAGE_HUMAN})
    words = printed(campaign, selection=only(campaign, "wick", "Physical in Crinos")).words(0)
    places = {move: [(x, y) for text, x, y in words if text == move] for move in (*MOVES, "YOU", "THEY")}
    columns = [min(places[move], key=lambda place: place[1]) for move in MOVES]
    rows = [min(places[move]) for move in MOVES]
    read = [[text for x, _ in columns for text, a, b in words if abs(a - x) + abs(b - y) < 2] for _, y in rows]
    assert read == [
        ["7", "6", "7", "0", "(4)"],
        ["5", "4", "0", "5", "(4)"],
        ["0", "6", "4", "5", "(4)"],
        ["8", "0", "2", "2", "(4)"],
        ["8", "2", "5", "2", "N/A"],
    ]
    assert places["YOU"][0] == pytest.approx((columns[2][0], columns[2][1] - 3.5), abs=1)
    assert places["THEY"][0] == pytest.approx((rows[2][0] - 5, rows[2][1]), abs=1.5)


@pytest.mark.parametrize(
    "name", ["<b>Bold</b> & Co", "Волчица", "Abcdefghij" * 6, "Wolf of the fifth office " * 2 + "W" * 10]
)
def test_names_print_as_typed(printed, sample, name):
    campaign = with_card(with_character(sample, "wick", name=name), "smoke-step", name=f"{name}!")
    assert printed(campaign, selection=only(campaign, "wick", "Physical")).has(f"{name} PHYSICAL")
    item = printed(campaign, selection=only(campaign, "wick", f"{name}!"))
    assert item.has(f"{name}! POWER")
    assert re.search(re.escape("".join(name.split())) + "[^!]*revision1$", "".join(item.text.split()))


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize(
    ("backs", "offset"), [(Backs.LONG_EDGE, (0, 0)), (Backs.LONG_EDGE, (2, -1.5)), (Backs.SHORT_EDGE, (2, -1.5))]
)
def test_each_back_lies_behind_its_front(printed, sample, paper, backs, offset):
    campaign, selection = sample, {}
    for number, character in enumerate(sample.cast()[:8]):
        campaign = with_character(campaign, character.id, name=f"Owner{number}")
        selection |= only(campaign, character.id, "Mental")
    setup = Setup(paper=paper, backs=backs, offset=offset, fresh_sheets=False)
    pdf = printed(campaign, setup=setup, selection=selection)
    width, height = PAPERS[paper]
    left, top = (width - 3 * 63) / 2, (height - 3 * 88) / 2
    front, back = ({text: (x, y) for text, x, y in pdf.words(page) if text.startswith("Owner")} for page in (0, 1))
    assert len(pdf.pages) == 2
    assert len(front) == len(back) == 8
    for name, (x, y) in front.items():
        # The middle of the card across, and where a back has its name; then as seen from behind.
        x, y = left + ((x - left) // 63 + 0.5) * 63, top + (y - top) // 88 * 88 + 48.4
        x, y = width - x + offset[0], y + offset[1]
        assert back[name] == pytest.approx((x, y) if backs is Backs.LONG_EDGE else (width - x, height - y), abs=0.4)


def test_calibration_has_a_true_ruler_and_scales_behind_the_cross(printed, sample):
    pdf = printed(sample, selection={}, extras=[Extra.CALIBRATION], setup=Setup(offset=(3, 1)))
    ruler = {text: x for text, x, y in pdf.words(0) if y > 200}
    assert ruler["100"] - ruler["0"] == pytest.approx(100, abs=0.1)
    assert pdf.ink(0)[1485, 800:1300].all()
    scale = {text: x for text, x, y in pdf.words(1) if 110 < y < 120}
    assert (scale["0"], scale["+5"]) == pytest.approx((105, 110), abs=0.1)
    assert pdf.has("They are now 3 and 1", 1)


def test_packets_are_collated_each_with_its_checklist(printed, sample):
    campaign = with_character(sample, "edda-quill", player="Player 8")
    pdf = printed(campaign)
    labels = [re.match(r"Player \d|Storyteller", page)[0] for page in pdf.pages]
    assert labels == sorted(labels)
    for character in campaign.cast():
        pages = [index for index, page in enumerate(pdf.pages) if pdf.has(character.name, index)]
        assert {labels[index] for index in pages} == {character.player or "Storyteller"}
        listed = "".join(f"{piece.name} rev. 1" for piece in pieces(campaign, character.id))
        assert pdf.has(f"{character.name} CHECKLIST For {character.player or 'the Storyteller'} {listed}", pages[0])
    assert pdf.has("Wick PHYSICAL · Crinos")
    assert pdf.has("Wick PHYSICAL · Lupus")


def test_notes_and_mob_scores_are_on_the_roster_alone(printed, sample):
    campaign = with_character(sample, "wick", notes="Zyzzyva did it", mob_score=987)
    pdf = printed(campaign, setup=Setup(backs=Backs.LONG_EDGE), extras=list(Extra))
    pages = [index for index, text in enumerate(pdf.pages) if re.search("Zyzzyva|987|Mob Score", text)]
    assert all(pdf.has(word) for word in ("987", "Zyzzyva"))
    assert all(pdf.has("Storyteller's roster", page) for page in pages)
    # Nothing else shares a sheet with it.
    assert pages[0] % 2 == 0
    assert len(pages) % 2 == 0 or pdf.pages[pages[-1] + 1].strip() == ""


def test_the_roster_has_present_health_and_repeats_its_header(printed, sample):
    wick = sample.characters["wick"]
    crowd = {str(number): evolve(wick, id=str(number), name=f"Wolf{number}") for number in range(60)}
    campaign = evolve(sample, characters=crowd, statuses={"7": Status(id="7", damage=10, wounds=3, aggravated=1)})
    pdf = printed(campaign, selection={}, extras=[Extra.ROSTER])
    assert pdf.has("Wolf7 (Player 8) Wounded 8/18")
    assert pdf.has("Wounds 3/10, 1")
    assert len(set(re.findall(r"Wolf\d+", pdf.text))) == 60
    assert len(pdf.pages) > 1
    assert all("Left to spend" in page for page in pdf.pages)


def test_the_bead_list_counts_bags_and_spares(printed, sample):
    wick = evolve(sample.characters["wick"], rage=4, willpower=6, cards=("banked-coals",))
    campaign = evolve(sample, characters={"wick": wick, "edda-quill": sample.characters["edda-quill"]})
    pdf = printed(campaign, selection={}, extras=[Extra.BEADS])
    assert pdf.has("Wick Player 8 4 6 0 4 Fire")
    assert pdf.has("2 bags, 11 Fire, 11 Skill.")


@pytest.mark.parametrize("paper", Paper)
def test_the_rules_sheet_is_one_page_with_this_campaigns_rulings(printed, sample, paper):
    house = HouseRules(**{rule.name: rule.choices[1][0] for rule in CARD_HOUSE_RULES + BEAD_HOUSE_RULES})
    order = {"setup": Setup(paper=paper), "selection": {}, "extras": [Extra.RULES]}
    pdf = printed(with_settings(sample, house=house), **order)
    assert len(pdf.pages) == 1
    for rule in CARD_HOUSE_RULES + BEAD_HOUSE_RULES:
        assert pdf.has(f"{rule.choices[1][1]}.")
    assert not re.search(r"\b[A-Z][0-9]+\b", pdf.text)
    cards = printed(with_settings(sample, systems=(System.CARDS,)), **order)
    assert cards.has("The Physical card only")
    assert not cards.has("Fire")


def test_only_what_changed_comes_with_who_gets_which(printed, sample):
    pdf = printed(with_card(all_printed(sample), "klaive", text="Reforged."), changed_only=True)
    for whose in ("Player 1: Maren Holds-the-Ford", "Player 6: Dagny Live-Wire"):
        assert pdf.has(f"{whose} Klaive rev. 2 Collect from her: Klaive rev. 1", 0)
    assert pdf.text.count("revision 2") == pdf.text.count("Reforged.") == 2
    assert "revision 1" not in pdf.text


def test_a_png_is_the_pdfs_page_at_true_size(printed, sample):
    job, pictures = Job(sample, Order(selection=WICK)), {}
    finish(job.plan())
    finish(output.to_pngs(job, pictures.__setitem__))
    pdf, image = printed(sample, selection=WICK), QImage.fromData(pictures[1])
    assert list(pictures) == [1, 2]
    size = (image.width() / image.dotsPerMeterX() * 1000, image.height() / image.dotsPerMeterY() * 1000)
    assert size == pytest.approx((210, 297), abs=0.1)
    image = image.scaled(2100, 2970).convertToFormat(QImage.Format.Format_Grayscale8)
    ours = np.frombuffer(image.constBits(), np.uint8).reshape(2970, -1)[:2960, :2090] < 200
    theirs = pdf.ink(0)[:2960, :2090]
    assert (ours & theirs).sum() > 0.75 * (ours | theirs).sum()


def test_an_emblem_is_no_thicker_in_a_pdf_than_it_was_drawn(tmp_path):
    writer = QPdfWriter(str(tmp_path / "emblem.pdf"))
    writer.setResolution(254)
    with QPainter(writer) as painter:
        art.draw_emblem(painter, "gnosis", QRectF(100, 100, 480, 480), "#000000")
    picture = QImage(680, 680, QImage.Format.Format_Grayscale8)
    picture.fill(QColor("white"))
    with QPainter(picture) as painter:
        art.draw_emblem(painter, "gnosis", QRectF(100, 100, 480, 480), "#000000")
    drawn = np.count_nonzero(np.frombuffer(picture.constBits(), np.uint8) < 200)
    assert np.count_nonzero(Pdf(tmp_path / "emblem.pdf").ink(0)) == pytest.approx(drawn, rel=0.03)
