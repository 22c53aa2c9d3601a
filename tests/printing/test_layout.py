import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QFontMetricsF

from garou_desk.printing.blocks import Columns, Heading, Tick, Ticks
from garou_desk.printing.faces import attribute_face, bead_face, card_face, character_face
from garou_desk.printing.layout import MARGIN, SMALLEST, lay_out
from garou_desk.printing.lettering import FINE, Letters
from garou_desk.printing.paper import CardSize
from garou_desk.printing.typeset import paginate, typeset
from garou_desk.rules.cards.grid import Attribute, Bonus, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.rules.traits import Skill
from tests.printing.edits import cards_alone, every_face, with_card, with_character

pytestmark = pytest.mark.usefixtures("qapp")
NAMES = st.one_of(
    st.text("Wil mЖ<&", min_size=1, max_size=200).filter(str.strip), st.integers(1, 200).map(lambda n: "W" * n)
)
TEXTS = st.builds(lambda text, times: text * times, st.text("Wil m\n\tЖ", max_size=60), st.integers(1, 40))


def lines(part):
    return [(text, font.pixelSize() / FINE) for *_, strip in part for _, _, text, font, _ in strip.words]


def assert_inside(parts, size):
    """No strip lies over another, and no word or box crosses the margin."""
    width, height = size.size
    for part in parts:
        bottom = MARGIN
        for x, y, strip in part:
            assert y >= bottom - 0.02
            bottom = y + strip.height
            spans = [(left, left + QFontMetricsF(font).horizontalAdvance(t)) for left, _, t, font, _ in strip.words]
            for left, right in spans + [(box.left(), box.right()) for box in strip.frames]:
                assert MARGIN - 1 <= x + left / FINE <= x + right / FINE <= width - MARGIN + 1
        assert bottom <= height - MARGIN + 0.02


@pytest.mark.parametrize("size", CardSize)
def test_each_sample_card_is_one_card_with_its_owner_and_revision(sample, size):
    for face in every_face(sample):
        (part,) = lay_out(face, size)
        assert_inside([part], size)
        assert {face.owner, "revision 1"} <= {text for text, _ in lines(part)}


@given(name=NAMES, other=NAMES, text=TEXTS, count=st.integers(1, 99), size=st.sampled_from(CardSize))
def test_nothing_is_clipped(sample, name, other, text, count, size):
    skills = (Skill(other, count),)
    campaign = with_character(
        cards_alone(sample),
        "wick",
        **{"name": name, "tribe": other, "description": text, "skills": skills, "professions": skills, "rage": count},
        health=Health(count * 3),
        grids={Attribute.PHYSICAL: Grid.of(lambda *_: count, extraordinary=True)},
    )
    bonus = Bonus.of(lambda *_: -count, extraordinary=True)
    campaign = with_card(campaign, "boathook", name=other, text=text, range=name, uses=count, bonus=bonus)
    item, character = card_face(campaign, "boathook", "wick"), character_face(campaign, "wick")
    for face in (item, character, bead_face(campaign, "wick"), attribute_face(campaign, "wick", Attribute.PHYSICAL)):
        parts = lay_out(face, size)
        assert_inside(parts, size)
        letters = iter("".join(words for part in parts for words, _ in lines(part)))
        # Each letter comes in its order, with whatever heads and ends a card between them.
        wanted = face.title + (text if face in (item, character) else "")
        assert all(letter in letters for letter in "".join(wanted.split()))


def test_long_text_shrinks_and_only_then_continues(sample):
    steps = []
    for count in range(5, 260, 5):
        words = [f"w{number}" for number in range(count)]
        parts = lay_out(card_face(with_card(sample, "sluice-key", text=" ".join(words)), "sluice-key"), CardSize.POKER)
        body = [(text, size) for part in parts for text, size in lines(part) if text.startswith("w")]
        assert " ".join(text for text, _ in body).split() == words
        steps.append((body[0][1], len(parts)))
    sizes = [size for size, _ in steps]
    assert sizes == sorted(sizes, reverse=True)
    assert len(set(sizes)) > 2
    assert {size for size, cards in steps if cards > 1} == {SMALLEST} == {min(sizes)}


def test_a_continuation_card_says_what_it_continues(sample):
    campaign = with_card(sample, "sluice-key", text="More words. " * 120)
    _, second = lay_out(card_face(campaign, "sluice-key", "wick"), CardSize.POKER)
    assert {"Sluice key", "ITEM · Continued", "Wick", "card 2 of 2 · revision 1"} <= {text for text, _ in lines(second)}


def test_lines_break_between_letters_outside_the_basic_plane():
    text = "𝔸𝔹 " * 40
    assert "".join(Letters().wrapped(text, 60, 8)).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    "blocks",
    [
        [Heading("Ada"), Ticks((Tick("Physical"), Tick("Mental")), unbroken=True)] * 9,
        [Columns((), (("Ada", "Rage 3\nGnosis 2\nWillpower 4"),) * 9)],
    ],
    ids=["who gets which", "roster"],
)
@pytest.mark.parametrize("room", range(50, 90, 7))
def test_a_characters_lines_stay_on_one_page(blocks, room):
    pages = paginate(typeset(blocks, 200, 9), room, room)
    assert len(pages) > 1
    assert {page[0].words[0][2] for page in pages} == {"Ada"}
