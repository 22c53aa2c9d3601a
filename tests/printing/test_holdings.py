"""Counts, notes and specialities in print, and words that must stay together."""

import pytest

from garou_desk.campaign.records import CardKind
from garou_desk.printing.blocks import Tick, Ticks
from garou_desk.printing.faces import Face, bead_face, card_face, character_face, public_face
from garou_desk.printing.layout import lay_out
from garou_desk.printing.packets import is_changed, pieces
from garou_desk.printing.paper import CardSize
from garou_desk.rules.traits import Skill
from tests.printing.edits import all_printed, with_character
from tests.printing.test_layout import lines
from tests.table import campaign_of, card, garou, person

pytestmark = pytest.mark.usefixtures("qapp")
CAMPAIGN = campaign_of(
    garou("Ash", player="Ann", cards=("Rope",), counts={"Rope": 2}, card_notes={"Rope": "Frayed [ST]cursed[/ST]"}),
    person("Birch", player="Bo", cards=("Rope",), skills=(Skill("Brawl", 3, "Biting"),)),
    card("Rope", CardKind.ITEM, public_name="A cord"),
)


def said(who):
    return " ".join(word for piece in pieces(CAMPAIGN, who) for word in piece.face().words)


def test_her_count_and_note_are_on_her_own_copy_alone():
    assert card_face(CAMPAIGN, "Rope", "Ash").title == "Rope ×2"
    assert ("Frayed" in said("Ash"), "cursed" in said("Ash")) == (True, False)
    others = [said("Birch"), *card_face(CAMPAIGN, "Rope").words, *public_face(CAMPAIGN, "Rope", "Ash").words]
    assert not [text for text in others if "Frayed" in text or "×" in text]
    assert "Brawl (Biting)" in character_face(CAMPAIGN, "Birch").words


@pytest.mark.parametrize("change", [{"counts": {}}, {"card_notes": {}}])
def test_a_new_count_or_note_reprints_only_her_copy(change):
    after = with_character(all_printed(CAMPAIGN), "Ash", **change)
    assert [is_changed(after, card_face(after, "Rope", who)) for who in ("Ash", "Birch")] == [True, False]


@pytest.mark.parametrize("size", [*CardSize, CardSize("44x67")])
@pytest.mark.parametrize("who", ["Ash", "Birch"])
def test_no_word_is_split_on_a_beads_card(who, size):
    texts = [text for part in lay_out(bead_face(CAMPAIGN, who), size) for text, _ in lines(part)]
    assert "Homid" in texts
    assert {"Tough", "Move"} <= {word for text in texts for word in text.split()}


@pytest.mark.parametrize("short", range(3))
def test_a_long_entry_of_a_checklist_stays_on_one_card(short):
    entries = [Tick("Knife")] * short + [Tick(f"First {'of a long name ' * 4}last", "rev. 1")] * 12
    face = Face(key="list", title="Ash", band="Checklist", owner="Ash", blocks=(Ticks(tuple(entries)),))
    cards = [" ".join(text for text, _ in lines(part)) for part in lay_out(face, CardSize.POKER)]
    assert len(cards) > 1
    assert [text.count("First") for text in cards] == [text.count("last") for text in cards]
