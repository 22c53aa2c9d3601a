"""Character sheets, handouts, badges and labels."""

import pytest
from attrs import evolve
from PySide6.QtGui import QFontMetricsF

from garou_desk.campaign.games import Award
from garou_desk.campaign.looks import Frame, GroupLook, Look, Picture, Theme
from garou_desk.campaign.records import OwnField
from garou_desk.campaign.writings import Audience, PacketPlan, Section, Writing
from garou_desk.printing import tags
from garou_desk.printing.lettering import FINE
from garou_desk.printing.long_description import goes_on_sheet
from garou_desk.printing.packets import as_printed, is_changed
from garou_desk.printing.page_faces import badge_face, handout_face, label_face, sheet_face
from garou_desk.printing.page_layout import lay_out_pages, page_of, tag_pages
from garou_desk.printing.paper import MM, Paper, Setup
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Skill
from tests.table import campaign_of, garou

pytestmark = pytest.mark.usefixtures("qapp")
PORTRAIT, BANNER = (Picture(file=f"{letter * 32}.png") for letter in "ab")
LONG = ("Александра Та-Что-Держит-Брод " * 7)[:200]
LETTER = Writing(id="letter", heading="A letter", text="Dear {name}", handout=True, picture=PORTRAIT)


def game(*writings, settings=None, **hers):
    ann = evolve(garou("Ann", player="Pat", pack="Weir"), **hers)
    return evolve(campaign_of(ann, **settings or {}), writings={each.id: each for each in writings})


def strips(pages):
    return [strip for page in pages for _, _, strip in page.drawing]


def said(*pages):
    return " ".join(word[2] for strip in strips(pages) for word in strip.words)


def sheet(campaign):
    return lay_out_pages(sheet_face(campaign, "Ann"), Setup())


def test_a_sheet_has_her_sections_and_then_the_shared_ones_with_her_own_values():
    ours = Writing(id="a", heading="Our oath", text="Swear it, {name}.", audience=Audience(packs=("weir",)))
    theirs = Writing(id="b", heading="Their oath", text="Hush", audience=Audience(packs=("Tin",)))
    sections = (Section("Goals", "**Win** <b>"), Section("Unwritten"))
    (page,) = sheet(game(ours, theirs, sections=sections, description="Tall"))
    assert "Who you are Tall Goals Win <b> Our oath Swear it, Ann." in " ".join(said(page).split())
    assert "page 1 of 1 · revision 1 New campaign · Pat" in said(page)
    assert "Hush" not in said(page)
    assert "Unwritten" not in said(page)


def test_a_sheet_has_no_secret_and_no_box():
    fields = (OwnField(id="a", name="Bring"), OwnField(id="b", name="Doom", secret=True))
    own = {"a": "A lantern", "b": "Drowning"}
    pages = sheet(game(settings={"own_fields": fields}, own=own, notes="A traitor", mob_score=777))
    assert "A lantern" in said(*pages)
    assert not [word for word in ("Doom", "Drowning", "traitor", "777") if word in said(*pages)]
    assert not any(strip.frames for strip in strips(pages))


@pytest.mark.parametrize(
    ("system", "shown", "left"), [(System.CARDS, "Law", "Medicine"), (System.BEADS, "Medicine", "Law")]
)
def test_the_side_column_suits_the_system(system, shown, left):
    hers = {"skills": (Skill("Law", 2),), "professions": (Skill("Medicine", 3),)}
    words = said(*sheet(game(settings={"systems": (system,)}, **hers)))
    assert shown in words
    assert left not in words


def test_renown_is_printed_and_makes_no_revision_but_a_section_does():
    campaign = game()
    campaign = evolve(campaign, printed={"Ann/Sheet": as_printed(sheet_face(campaign, "Ann"))})
    famous = evolve(campaign, awards={"x": Award(id="x", who="Ann", track="Glory", amount=7, game=1, time=0)})
    assert "Glory 7" in said(*sheet(famous))
    assert not is_changed(famous, sheet_face(famous, "Ann"))
    edited = evolve(game(sections=(Section("Goals", "Win"),)), printed=campaign.printed)
    assert sheet_face(edited, "Ann").revision == 2


def test_five_thousand_words_flow_on_and_none_is_lost():
    words = [f"w{number}" for number in range(5000)]
    halves = (Section("Youth", " ".join(words[:2500])), Section("Age", " ".join(words[2500:])))
    pages = sheet(game(sections=halves))
    assert [word for word in said(*pages).split() if word[0] == "w" and word[1:].isdigit()] == words
    assert f"page {len(pages)} of {len(pages)}" in said(pages[-1])


def test_no_heading_is_stranded():
    found = set()
    for lines in range(35, 52):
        campaign = game(
            sections=(Section("Before", "line\n" * lines), Section("Goals", "first\nsecond\nthird\nfourth"))
        )
        index = page_of(sheet_face(campaign, "Ann"), Setup(), "Goals")
        assert "Goals first second" in said(sheet(campaign)[index])
        found.add(index)
    assert found == {0, 1}


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("frame", Frame)
def test_everything_is_within_a_home_printers_reach(frame, paper):
    labels = dict.fromkeys(("name", "player", "pack", "tribe", "rank", "auspice", "breed"), LONG)
    skills = tuple(Skill(f"{number} {LONG[:60]}", 1) for number in range(30))
    hers = {**labels, "picture": PORTRAIT, "skills": skills, "sections": (Section(LONG, LONG * 40),)}
    campaign = game(evolve(LETTER, heading=LONG, text="W" * 3000), settings={"name": LONG}, **hers)
    campaign, setup = evolve(campaign, themes={"theme": Theme(frame=frame, logo=BANNER)}), Setup(paper=paper)
    pages = lay_out_pages(sheet_face(campaign, "Ann"), setup)
    pages += lay_out_pages(handout_face(campaign, "letter", "Ann"), setup)
    pages += tag_pages([badge_face(campaign, "Ann"), label_face(campaign, "Ann")] * 14, setup)
    (width, height), edge = paper.size, 6 * MM
    for x, y, strip in (placed for page in pages for placed in page.drawing):
        boxes = [box for box, _ in strip.fills]
        boxes += [
            QFontMetricsF(font).boundingRect(text).translated(left, top) for left, top, text, font, _ in strip.words
        ]
        for box in boxes:
            assert edge <= x + box.left() / FINE
            assert x + box.right() / FINE <= width - edge
            assert edge <= y + box.top() / FINE
            assert y + box.bottom() / FINE <= height - edge
    assert any(strip.fills for strip in strips(pages)) == (frame in (Frame.BAND, Frame.BORDER))


def test_the_head_has_her_groups_picture_and_her_portrait():
    looks = {"pack:weir": GroupLook(id="pack:weir", look=Look(picture=BANNER))}
    campaign = evolve(game(picture=PORTRAIT), group_looks=looks, themes={"theme": Theme(frame=Frame.BAND)})
    assert [picture for strip in strips(sheet(campaign)) for picture, _ in strip.pictures] == [BANNER, PORTRAIT]


def test_a_handout_names_its_holder():
    (page,) = lay_out_pages(handout_face(game(LETTER), "letter", "Ann"), Setup())
    assert "A letter Dear Ann" in said(page)
    assert "For Ann" in said(page)
    assert [picture for strip in strips([page]) for picture, _ in strip.pictures] == [PORTRAIT]


def test_a_badge_has_public_facts_alone():
    assert list(filter(None, badge_face(game(tribe="Fianna"), "Ann").words)) == ["Ann", "Weir", "Ann", "Pat"]
    assert list(filter(None, badge_face(game(hidden=True), "Ann").words)) == ["Ann", "Ann"]


@pytest.mark.parametrize(
    ("paper", "count", "corner", "name"),
    [(Paper.A4, 14, (4.65, 15.15), "L7163"), (Paper.LETTER, 10, (3.97, 12.7), "5163")],
)
def test_labels_lie_on_the_grid_that_the_page_names(paper, count, corner, name):
    pages = tag_pages([label_face(game(), "Ann")] * (count + 1), Setup(paper=paper))
    assert [said(page).count("Pat Ann New campaign Game 1") for page in pages] == [count, 1]
    assert name in said(pages[0])
    assert [each / MM for each in tags.LABELS[paper].places(paper)[0]] == pytest.approx(corner, abs=0.01)


@pytest.mark.parametrize(("words", "sheets", "moves"), [(666, True, True), (666, False, False), (20, True, False)])
def test_only_a_long_description_leaves_her_card_and_only_for_a_sheet(words, sheets, moves):
    campaign = game(settings={"packet": PacketPlan(sheets=sheets)}, description="word " * words)
    assert goes_on_sheet(campaign, campaign.characters["Ann"]) == moves
