import subprocess
import sys

from attrs import evolve

from garou_desk.campaign.records import Card, CardKind
from garou_desk.campaign.writings import Audience, Writing
from garou_desk.printing.job import finish
from garou_desk.printing.paper import CardSize
from garou_desk.printing.preflight import Finding, findings
from garou_desk.printing.proof import proofread
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Form
from tests.printing.edits import with_card, with_character, with_settings
from tests.table import effects_of

# Unicode has assigned nothing here, so no font has it.
NO_GLYPH = "\U00050000"


def proofed(campaign, size=CardSize.POKER):
    found = []
    finish(proofread(campaign, size, found))
    return found


def test_a_handout_for_a_group_that_nobody_is_in(sample):
    audience = Audience(packs=("weir watch", "Weir Witch"))
    letter = Writing(id="letter", heading="A letter", text="Come.", audience=audience, handout=True)
    (found,) = findings(evolve(sample, writings={letter.id: letter}))
    assert (found.text, found.key) == ("“A letter” is for Weir Witch, which nobody belongs to.", "letter")


def test_the_sample_is_ready(qapp, sample):
    assert findings(sample) + proofed(sample) == []


def test_missing_cards(sample):
    campaign = with_character(sample, "wick", grids={Attribute.PHYSICAL: AVERAGE_HUMAN}, cards=("gone",))
    assert findings(campaign) == [
        Finding("Wick has no Mental, Social or Mob card.", "wick/Mental"),
        Finding("Wick holds a card that is no longer in the campaign.", "wick"),
    ]
    assert len(findings(with_settings(campaign, systems=(System.BEADS,)))) == 1


def test_a_form_with_no_card_and_one_with_two(sample):
    assert [finding.text for finding in findings(with_card(sample, "lupus", form=Form.CRINOS))] == [
        "There is no Lupus form card, so no Garou gets a Lupus grid.",
        "Lupus is a second card for Crinos. Only Crinos is used.",
    ]


def test_a_card_that_would_print_blank(sample):
    blank = evolve(sample, cards={**sample.cards, "rope": Card(id="rope", name="Rope", kind=CardKind.ITEM)})
    assert findings(blank) == [Finding("Rope (Item) has no text and no effects.", "rope")]
    assert findings(with_card(blank, "rope", text="Fifty feet.")) == []


def test_a_flawed_design_is_found_whatever_the_rules(sample):
    gift = Card(id="howl", name="Howl", kind=CardKind.GIFT, level=5, effects=effects_of("Damage 0"))
    campaign = with_settings(evolve(sample, cards={**sample.cards, "howl": gift}), systems=(System.CARDS,))
    assert findings(with_character(campaign, "wick", rank="Cub", cards=("howl",))) == [
        Finding("Howl: “Damage +0” can never work: its amount is 0.", "howl"),
        Finding("Wick is Rank 0, too low for Howl, a level 5 Gift (X4).", "wick"),
    ]


def test_duplicate_names_whatever_their_case(sample):
    campaign = with_card(with_character(sample, "wick", name="edda  QUILL"), "club", name="Knife")
    assert [(finding.text.casefold().split(" named")[0], finding.key) for finding in findings(campaign)] == [
        ("2 characters are", "edda-quill"),
        ("2 cards are", "knife"),
    ]
    extra = evolve(sample.characters["wick"], id="copy", extra=True)
    assert findings(evolve(sample, characters={**sample.characters, "copy": extra})) == []


def test_overflow_is_named_once_and_depends_on_the_size(qapp, sample):
    campaign = with_card(sample, "klaive", text="More words. " * 80)
    assert proofed(campaign) == [Finding("Too long for one card, so it prints as 2: Klaive.", "klaive")]
    assert proofed(campaign, CardSize.INDEX) == []


def test_a_letter_that_no_font_has_is_named_where_it_is_mended(qapp, sample):
    campaign = with_character(sample, "wick", name=f"Волчица\u200d{NO_GLYPH}")
    found = proofed(with_settings(with_card(campaign, "klaive", text=f"A\tb\n{NO_GLYPH}"), name=NO_GLYPH))
    assert [finding.key for finding in found] == ["", "klaive", "wick/Character"]
    assert all(finding.text.startswith("No installed font has U+50000, ") for finding in found)


def test_findings_load_no_qt():
    code = "import sys, garou_desk.printing.preflight; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
