"""The built-in library and the sample campaign, as content: complete, playable and true to the rules."""

import random

import pytest
from attrs import fields

from garou_desk.campaign import fighters
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.fights import CardUse
from garou_desk.campaign.forms import form_names
from garou_desk.campaign.play import duel, lifecycle, powers, table
from garou_desk.campaign.records import CardKind
from garou_desk.campaign.world import World
from garou_desk.data import data_path
from garou_desk.lab import tactics
from garou_desk.rules.advancement import Advancement
from garou_desk.rules.beads.beyond import highest_level
from garou_desk.rules.effects.effect import Effect, On, Proviso, When
from garou_desk.rules.effects.table import EFFECT_TYPES, Word
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Kind, Lasts
from garou_desk.storage import codec, library
from garou_desk.wording import tell
from garou_desk.wording.effects import read, write

LIBRARY, SAMPLE = library.library(), library.sample()
CARDS = [card for card in LIBRARY.cards.values() if card.kind.holdable]
EFFECTS = [effect for card in CARDS for effect in card.effects]
each_card = pytest.mark.parametrize("card", CARDS, ids=lambda card: card.id)


def of_kind(kind):
    return [card for card in CARDS if card.kind is kind]


def sample_desk(seed=1):
    return Desk(SAMPLE, world=World(chance=random.Random(seed), tactician=lambda: tactics))


def said(desk):
    return [tell(line.fact) for line in desk.campaign.chronicle]


@pytest.mark.parametrize(("name", "campaign"), [("library.json", LIBRARY), ("sample.json", SAMPLE)])
def test_the_files_are_as_the_codec_writes_them(name, campaign):
    assert codec.encode_campaign(campaign) == data_path("cards", name).read_text(encoding="utf-8")


def test_the_library_uses_every_effect_and_every_part_of_one():
    assert {effect.what for effect in EFFECTS} == set(EFFECT_TYPES)
    assert {(effect.when, effect.on) for effect in EFFECTS} == {(when, on) for when in When for on in On}
    assert [part.name for part in fields(Proviso) if not any(getattr(e.only, part.name) for e in EFFECTS)] == []
    assert any(effect.per_success for effect in EFFECTS)
    assert any(effect.rounds > 1 for effect in EFFECTS)


def test_the_library_uses_every_kind_and_every_part_of_a_card():
    assert {card.kind for card in LIBRARY.cards.values()} == set(CardKind)
    assert {card.lasts for card in CARDS} == set(Lasts)
    assert {card.test for card in CARDS} == {None, "gnosis", "will", "lore"}
    assert {card.level for card in of_kind(CardKind.GIFT)} == {1, 2, 3, 4, 5}
    for part in ("instant", "challenge", "group", "uses", "gnosis", "greater"):
        assert {bool(getattr(card, part)) for card in CARDS} == {True, False}, part
    backgrounds = [card.name for card in of_kind(CardKind.BACKGROUND)]
    assert backgrounds == ["Influence", "Kinfolk", "Past Life", "Pure Breed", "Wealth", "Totem"]


def test_X7_the_armour_is_as_the_rules_give_it_and_our_own_cards_are_starters():
    given = {card.name: (write(card.effects, {}), card.uses) for card in CARDS if not card.starter}
    assert given == {
        "Example item": ("", None),
        "Bullet-proof vest": ("Halves gun damage", 1),
        "Reinforced vest": ("Toughness +1", 2),
        "Chain or plate": ("Toughness +1; Beads off every Pull: 1", 4),
    }


@each_card
def test_its_effects_can_be_typed_back(card):
    forms = form_names(LIBRARY)
    assert read(write(card.effects, forms), forms) == card.effects


@each_card
def test_each_of_its_effects_can_fire(card):
    assert not (card.test and card.instant)
    for effect in card.effects:
        assert effect.by
        assert any(map(effect.works_under, System))
        assert effect.only.form in ("", *form_names(LIBRARY))
        if card.lasts is Lasts.ALWAYS or card.kind in (CardKind.WEAPON, CardKind.ARMOUR):
            assert not effect.lands_when_used
        if effect.per_success:
            assert card.test
            assert not effect.works_under(System.CARDS)
        if effect.what == "grid":
            assert card.bonus


def test_every_stun_is_paid_for_each_time_from_a_pool_that_both_systems_spend():
    stuns = [card for card in CARDS if any(effect.what == "stunned" for effect in card.effects)]
    assert stuns
    for card in stuns:
        assert (card.lasts, card.rounds) == (Lasts.ROUNDS, 1)
        assert all(system.rules.payable(card.cost) for system in System)


def test_a_new_campaign_starts_with_the_basics_of_its_systems():
    both, one = library.new_campaign("Both"), library.new_campaign("One", [System.CARDS])
    assert list(both.cards.values()) == library.starting_cards()
    assert sum(card.kind.holdable for card in both.cards.values()) == 18
    assert {"crinos", "3-even", "klaive"} <= both.cards.keys()
    assert {card.kind for card in one.cards.values()} == {CardKind.FORM, CardKind.DIFFICULTY, CardKind.ITEM}


def test_the_sample_has_the_librarys_cards_unchanged():
    shared = SAMPLE.cards.keys() & LIBRARY.cards.keys()
    assert len(shared) > 30
    assert [key for key in shared if SAMPLE.cards[key] != LIBRARY.cards[key]] == []


def test_X4_nobody_in_the_sample_is_above_her_rank():
    for character in SAMPLE.characters.values():
        for card in SAMPLE.held(character.id):
            if character.kind is Kind.GAROU and card.kind in (CardKind.GIFT, CardKind.RITE):
                most = highest_level(
                    Advancement().rank_number(character.rank), card.kind is CardKind.RITE, character.auspice
                )
                assert 1 <= card.level <= most, (character.name, card.name)


def test_the_sample_can_hide_search_attune_and_hold_a_rite():
    desk = sample_desk()
    assert fighters.is_attuned(SAMPLE.status("reed-in-flood"), SAMPLE.cards["bargemans-whistle"])
    assert not fighters.is_attuned(SAMPLE.status("juno-spare-change"), SAMPLE.cards["hagstone"])
    desk.do(powers.use_now, "juno-spare-change", CardUse("nobody-here"), System.BEADS)
    # Only Dagny's pack has the Totem.
    desk.do(powers.search, ["dagny-live-wire", "maren-holds-the-ford"], ["juno-spare-change"], ["dagny-live-wire"])
    assert [line.fact.what for line in list(desk.campaign.chronicle)[-2:]] == ["found_by_search", "not_found"]
    desk.do(powers.attune, "juno-spare-change", "hagstone", 2)
    assert desk.campaign.status("juno-spare-change").attuned == ("hagstone",)
    desk.do(powers.use_now, "reed-in-flood", CardUse("rite-of-the-ebb"), System.BEADS, 2)
    assert "Answer one question" in said(desk)[-1]


def test_the_foe_on_the_footbridge_curses_and_stuns():
    landed = set()
    for seed in range(8):
        desk = sample_desk(seed)
        key = desk.do(lifecycle.start, SAMPLE.encounters["footbridge"])
        for _ in range(3):
            if duel.fighters(desk.campaign, desk.campaign.fights[key])["dagny-live-wire"].able:
                desk.do(duel.declare, key, "dagny-live-wire", Move.BP)
            desk.do(table.resolve, key)
            landed |= {condition.name for condition in desk.campaign.status("dagny-live-wire").conditions}
    assert landed == {"Millstone Curse", "Bell-Ringer"}


def test_the_foes_in_the_culvert_curse_drain_and_heal():
    desk = sample_desk()
    key = desk.do(lifecycle.start, SAMPLE.encounters["culvert"])
    desk.do(lambda draft: draft.set_status("the-slick", wounds=7))
    for _ in range(2):
        desk.do(table.resolve, key)
    uses = {"Nurse Bilge uses Sinking Stones", "The Slick uses Drink the Warmth", "Nurse Bilge uses Warm Hands"}
    assert uses <= set(said(desk))


def test_the_manual_lists_every_effect_as_the_table_has_it():
    page = data_path("docs", "effects.md").read_text(encoding="utf-8")
    listed = [
        line for line in page.split("## Every effect")[1].split("\n## ")[0].splitlines() if line.startswith("| `")
    ]
    assert listed == [manual_row(row) for row in EFFECT_TYPES.values()]


def manual_row(row):
    words = {Word.FORM: "Crinos", Word.TEST: "Lore", Word.SKILL: "Melee", Word.TEXT: "Ring the bell"}
    example = write([Effect(row.key, word=words.get(row.word, ""))], {}).replace(" for 1 round", "")
    systems = "both" if row.systems == tuple(System) else row.systems[0].rules.name
    return f"| `{example}` | {row.meaning} | {'once' if row.once else 'lasting'} | {systems} |"
