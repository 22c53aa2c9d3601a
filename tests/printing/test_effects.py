import json
from pathlib import Path

import pytest
from attrs import evolve

from garou_desk.campaign.commands.forms import add_form, rename_form, set_own_forms
from garou_desk.campaign.records import CardKind, OwnForm
from garou_desk.printing.blocks import Columns, Prose, Scores, Tick, Ticks, words_of
from garou_desk.printing.faces import attribute_face, bead_face, card_face
from garou_desk.printing.handouts import bead_list
from garou_desk.printing.packets import pieces
from garou_desk.printing.rules_sheet import rules_sheet
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Form, Lasts
from garou_desk.storage import codec
from tests.printing.edits import every_face, with_card, with_settings
from tests.table import Table, bonus, campaign_of, card, effects_of, garou, person

FIXTURES = Path(__file__).parents[1] / "fixtures"
BOTH, CARDS, BEADS = tuple(System), (System.CARDS,), (System.BEADS,)


def face_of(one, systems=BOTH):
    return card_face(campaign_of(one, systems=systems), one.id)


def terms(face):
    return {name: " ".join(words.split()) for b in face.blocks if isinstance(b, Columns) for name, words in b.rows}


def effect_lines(face):
    text = next(block.text for block in face.blocks if isinstance(block, Prose))
    return text.replace("\xa0", " ").splitlines()


@pytest.mark.parametrize("name", ["format-1/game.json", "version-1.json"])
@pytest.mark.parametrize("systems", [BOTH, CARDS, BEADS])
def test_a_campaign_from_format_1_needs_no_reprint(name, systems):
    recorded = json.loads((FIXTURES / "format-1" / "fingerprints.json").read_text())[name][" ".join(systems)].split()
    campaign = with_settings(codec.decode_campaign((FIXTURES / name).read_text(encoding="utf-8")), systems=systems)

    def used_to_vanish(face):
        shown = campaign.cards.get(face.key.partition("/card/")[2])
        return shown and not campaign.uses(shown.kind.system)

    assert [face.fingerprint for face in every_face(campaign) if not used_to_vanish(face)] == recorded


def test_a_gift_gives_its_level_action_test_and_challenge():
    gift = card("Stare", CardKind.GIFT, "target stunned", level=2, test="will", needs=2, challenge=Attribute.SOCIAL)
    face = face_of(gift)
    assert (face.band, effect_lines(face)) == ("Gift · Level 2", ["Target stunned for 1 round"])
    assert terms(face) == {
        "Rules": "Card and bead",
        "Use": "Takes your action (bead rules)",
        "Test": "Pull Will for 2 successes (bead rules)",
        "First": "Win a Social challenge (card rules)",
    }
    assert terms(face_of(evolve(gift, instant=True, challenge=None), BEADS)) == {"Use": "Instant"}


def test_a_fetish_is_attuned_and_a_talen_works_once():
    fetish, talen = (face_of(card("Bone", kind, gnosis=5), BEADS) for kind in (CardKind.FETISH, CardKind.TALEN))
    assert terms(fetish)["Gnosis"] == "Rating 5. Spend 1 to use it. Free if your Gnosis is 10, or 5 outside combat."
    assert terms(fetish)["Attune"] == "Pull Gnosis for 3 successes"
    assert "Attune" not in terms(talen)
    assert Ticks((Tick("Uses", "1", 1),)) in talen.blocks
    assert face_of(card("Kin", CardKind.BACKGROUND, greater=True)).band == "Background · Greater"


@pytest.mark.parametrize(
    ("typed", "systems", "lines", "rules"),
    [
        ("Damage +1", BOTH, ["Damage +1"], "Card and bead"),
        ("Damage +1", CARDS, ["Damage +1"], None),
        ("Damage +1 bead rules; Gun", BOTH, ["Damage +1", "Gun"], "Bead only"),
        ("Gun", CARDS, ["Gun"], "Bead only"),
        ("Damage +1; AG +1", BOTH, ["Damage +1", "AG +1 (card rules)"], "Both, unless marked"),
        ("Gun; AG +1", BEADS, ["Gun", "AG +1 (card rules)"], None),
    ],
)
def test_a_card_says_under_which_rules_its_effects_count(typed, systems, lines, rules):
    face = face_of(card("Edge", CardKind.GIFT, typed, bonus=bonus(TR=1)), systems)
    assert (effect_lines(face), terms(face).get("Rules")) == (lines, rules)
    assert Scores(bonus(TR=1)) in face.blocks


def test_a_totem_is_in_the_packet_of_each_of_the_pack():
    cast = garou("A", pack="Reeds", cards=("Heron",)), person("B", pack="reeds"), garou("C")
    campaign = campaign_of(*cast, card("Heron", CardKind.TOTEM))
    assert [who for who in ("A", "B", "C", "") if "Heron" in [p.name for p in pieces(campaign, who)]] == ["A", "B"]


def test_lore_is_on_the_bead_card_if_she_has_any():
    campaign = campaign_of(garou("A", lore=3), garou("B"))
    assert ["Lore" in bead_face(campaign, who).words for who in "AB"] == [True, False]


def test_only_her_form_and_the_cards_tried_on_are_added_to_her_grid():
    always = card("Quick", effects="AG +3", bonus=bonus(DF=2), lasts=Lasts.ALWAYS)
    campaign = campaign_of(garou("A", cards=("Quick",)), always)
    campaign = with_card(campaign, "crinos", bonus=None, effects=effects_of("TR +1; Toughness +1"))

    def grid(*added):
        return attribute_face(campaign, "A", Attribute.PHYSICAL, *added).blocks[0].cells

    assert grid() == AVERAGE_HUMAN
    assert grid(Form.CRINOS) == AVERAGE_HUMAN.modified(bonus(TR=1))
    assert grid(Form.HOMID, ["Quick"]) == AVERAGE_HUMAN.modified(bonus(AG=3, DF=2))
    assert "Toughness +1" in effect_lines(card_face(campaign, "crinos", "A"))


def test_her_cards_have_her_own_forms_under_her_names():
    table = Table(garou("A", cards=("Claws",)), person("B"), card("Claws", CardKind.WEAPON, "Damage +1 in Crinos"))
    table.do(rename_form, Form.HOMID, "Human")
    raven = table.do(add_form, "Raven", Form.LUPUS, "B")
    table.do(set_own_forms, "A", [OwnForm(Form.CRINOS, "Bear")])
    campaign = table.campaign

    def packet(who):
        return " ".join(word for piece in pieces(campaign, who) for word in (piece.name, *piece.face().words))

    handouts = (rules_sheet(campaign), bead_list(campaign))
    pages = " ".join(word for each in handouts for block in each.blocks for word in (each.note, *words_of(block)))
    assert all(words in packet("A") for words in ("Physical in Bear", "Damage +1 in Bear", "Human bag"))
    assert not any(name in packet("A") for name in ("Homid", "Crinos", "Lupus", "Raven"))
    assert "Raven" in packet("B")
    assert "Raven" in pages
    assert raven not in packet("B") + pages
    assert "Homid" not in pages
