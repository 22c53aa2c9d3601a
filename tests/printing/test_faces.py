import pytest
from attrs import evolve

from garou_desk.campaign.records import CardKind, Status
from garou_desk.printing.blocks import Columns, Scores, Tick, Ticks
from garou_desk.printing.faces import attribute_face, bead_face, card_face, character_face
from garou_desk.printing.packets import is_changed, packets, pieces
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Bonus
from garou_desk.rules.cards.health import Health
from garou_desk.rules.house import HouseRules
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Form, Pools, Skill
from tests.printing.edits import all_printed, cards_alone, every_face, with_card, with_character, with_settings
from tests.table import card, effects_of


@pytest.fixture
def sample(sample):
    return cards_alone(sample)


def block(face, kind, index=0):
    return [each for each in face.blocks if isinstance(each, kind)][index]


def names(campaign, who):
    return [piece.name for piece in pieces(campaign, who)]


@pytest.fixture
def plain(sample):
    """Wick, with figures that are easy to follow."""
    grids = dict.fromkeys(Attribute, AVERAGE_HUMAN)
    changes = {"rage": 4, "willpower": 6, "toughness": 0, "professions": (), "hobbies": (), "health": Health(20)}
    return with_character(sample, "wick", grids=grids, cards=(), **changes)


def test_a_form_and_an_item_are_added_up(plain):
    campaign = with_card(plain, "boathook", bonus=Bonus.by_column({Move.TR: 1}))
    face = attribute_face(campaign, "wick", Attribute.PHYSICAL, Form.CRINOS, ["boathook"])
    assert block(face, Scores).cells.rows[:2] == ((7, 6, 8, 0, 4), (5, 4, 0, 5, 4))
    assert face.band == "Physical · Crinos · Boathook"


def test_a_form_reaches_the_mob_card_only_by_house_rule(plain):
    assert block(attribute_face(plain, "wick", Attribute.MOB, Form.CRINOS), Scores).cells == AVERAGE_HUMAN
    assert "Mob in Crinos" not in names(plain, "wick")
    ruled = with_settings(plain, house=HouseRules(forms_on_mob=True))
    assert block(attribute_face(ruled, "wick", Attribute.MOB, Form.CRINOS), Scores).cells.rows[0][0] == 7
    assert "Mob in Crinos" in names(ruled, "wick")


def test_health_has_a_box_for_each_point_in_its_level(plain):
    assert block(attribute_face(plain, "wick", Attribute.PHYSICAL), Ticks).lines == (
        Tick("Healthy", "0–4", 4),
        Tick("Bruised", "5–9", 5),
        Tick("Wounded", "10–14", 5),
        Tick("Mauled", "15–19", 5),
        Tick("Mortal", "20", 1),
    )


@pytest.mark.parametrize("health", [Health(1), Health(2), Health(3), Health(7), Health(30, (1, 2, 29)), Health(999)])
def test_the_boxes_add_up_to_her_health(plain, health):
    face = attribute_face(with_character(plain, "wick", health=health), "wick", Attribute.MOB)
    assert sum(line.boxes for line in block(face, Ticks).lines) == health.points


def test_each_skill_instance_has_a_box(plain):
    face = character_face(with_character(plain, "wick", skills=(Skill("Brawl", 3), Skill("Drive"))), "wick")
    assert block(face, Ticks, 1).lines == (Tick("Brawl", boxes=3), Tick("Drive", boxes=1))


def test_the_bead_card_gives_each_form(plain):
    face = bead_face(plain, "wick")
    assert "Homid bag: 4 Fire, 6 Skill" in face.words
    table = block(face, Columns)
    assert table.header == ("", "Fire", "Pull", "Slow", "Tough", "Move")
    assert table.rows == (
        ("Homid", "4", "4", "1", "0", "1/3"),
        ("Glabro", "4", "5", "1", "0", "1½/4"),
        ("Crinos", "6", "6", "2", "1", "2/5"),
        ("Hispo", "6", "6", "2", "1", "2½/6"),
        ("Lupus", "6", "5", "1", "0", "3/7"),
    )
    assert len(block(bead_face(plain, "edda-quill"), Columns).rows) == 1


def test_a_weapon_gives_its_owners_pull(plain):
    campaign = with_card(plain, "klaive", effects=effects_of("Attack Pull +1; Damage +2; Silver; Combat Skill: Melee"))
    campaign = with_character(campaign, "wick", cards=("klaive",), hobbies=("Melee",))
    campaign = with_settings(campaign, systems=(System.BEADS,))
    text = " ".join(" ".join(card_face(campaign, "klaive", "wick").words).split())
    assert "Attack Pull +1 Damage +2 Silver Combat Skill: Melee" in text
    assert "Homid 6, Glabro 7, Crinos 8" in text


def test_a_power_gives_all_its_terms(sample):
    terms = {"cost": Pools(rage=1), "rounds": 2, "range": "Far", "group": True, "needs_hands": True, "uses": 3}
    terms |= {"effects": (), "challenge": None}
    face = card_face(with_card(sample, "millrace-howl", **terms), "millrace-howl")
    assert dict(block(face, Columns).rows) == {
        "Cost": "1 Rage",
        "Works": "For 2 rounds",
        "Range": "Far",
        "Affects": "A group",
        "Needs": "Hands",
    }
    assert block(face, Ticks).lines == (Tick("Uses", "3", 3),)


@pytest.mark.parametrize("systems", [tuple(System), *zip(System)])
def test_every_card_of_every_kind_is_in_some_packet(sample, systems):
    held = {kind.value: card(kind.value, kind) for kind in CardKind if kind.holdable}
    sample = with_settings(evolve(sample, cards={**sample.cards, **held}), systems=systems)
    assert {each.kind for each in sample.cards.values()} == set(CardKind)
    sources = {piece.source for packet in packets(sample) for piece in pieces(sample, packet.who)}
    assert sources >= set(sample.cards)


def test_a_packet_has_her_own_cards_for_the_systems_in_use_and_all_that_she_holds(sample):
    campaign = with_character(sample, "wick", cards=("knife", "boathook"), pack="")
    assert names(with_settings(campaign, systems=(System.BEADS,)), "wick") == [
        "Character",
        "Beads",
        "Boathook",
        "Knife",
    ]
    assert names(with_settings(campaign, systems=(System.CARDS,)), "wick") == [
        *("Character", "Physical", "Physical in Crinos", "Physical in Lupus", "Mental", "Social", "Mob"),
        *("Crinos", "Lupus", "Boathook", "Knife"),
    ]


def test_packets_go_by_player_and_leave_extras_out(sample):
    campaign = with_character(with_character(sample, "wick", player="player 10"), "fomor", extra=True)
    order = [packet.recipient for packet in packets(campaign)]
    assert order[:9] == [*(f"Player {number}" for number in range(1, 8)), "player 10", "Storyteller"]
    assert "fomor" not in [packet.who for packet in packets(campaign)]


def test_play_secrets_and_the_campaigns_name_change_no_card(sample):
    campaign = with_character(all_printed(sample), "wick", notes="New secret", mob_score=77)
    hurt = Status(id="wick", damage=9, wounds=4, form=Form.CRINOS, spent=Pools(willpower=1))
    campaign = with_settings(evolve(campaign, statuses={"wick": hurt}), name="Renamed")
    assert [face.key for face in every_face(campaign) if is_changed(campaign, face)] == []


def test_an_edit_is_the_next_revision_of_just_the_cards_that_show_it(sample):
    campaign = with_character(all_printed(sample), "wick", health=Health(31))
    changed = {face.key: face.revision for face in every_face(campaign) if is_changed(campaign, face)}
    assert changed == dict.fromkeys(["wick/Physical", "wick/Physical/Crinos", "wick/Physical/Lupus", "wick/Mob"], 2)
    again = all_printed(campaign)
    assert attribute_face(again, "wick", Attribute.MOB).revision == 2
    assert attribute_face(again, "wick", Attribute.PHYSICAL, cards=["boathook"]).revision == 2
    assert attribute_face(with_character(again, "wick", health=Health(32)), "wick", Attribute.MOB).revision == 3


@pytest.mark.parametrize(("kind", "alone"), [(CardKind.WEAPON, System.BEADS), (CardKind.ITEM, System.CARDS)])
def test_a_card_from_format_1_prints_what_the_campaign_uses(sample, kind, alone):
    def printed(campaign):
        face = card_face(campaign, "club")
        return {System.CARDS: Scores(bonus) in face.blocks, System.BEADS: "Damage +4" in face.words}

    bonus = Bonus.by_column({Move.AG: 2})
    both = with_card(sample, "club", kind=kind, bonus=bonus, effects=effects_of("Damage +4 bead rules"), legacy=True)
    assert all(printed(both).values())
    assert printed(with_settings(both, systems=(alone,))) == {system: system is alone for system in System}
