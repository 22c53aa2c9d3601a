import pytest
from attrs import evolve

from garou_desk.campaign.card_checks import card_flaws, character_warnings, holder_warnings
from garou_desk.campaign.games import Award
from garou_desk.campaign.records import CardKind
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.effects.effect import Effect, Proviso
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Lasts, Pools
from tests.table import bonus, campaign_of, card, garou

CARDS, BEADS, BOTH = (System.CARDS,), (System.BEADS,), tuple(System)
PAID = {"cost": Pools(gnosis=1)}


def said(design, systems=BOTH):
    return [flaw.text for flaw in card_flaws(campaign_of(design, systems=systems), design)]


@pytest.mark.parametrize(
    ("typed", "fields", "systems", "words"),
    [
        ("Health +2", {"lasts": Lasts.ALWAYS}, BOTH, "a card that works always is never used"),
        ("Health +2", {"kind": CardKind.FORM, "form": "Crinos"}, BOTH, "a form is never used"),
        ("Health +2", {"kind": CardKind.ARMOUR}, BOTH, "armour is never used"),
        ("target Health -2", {"kind": CardKind.WEAPON}, BEADS, "a wielded weapon is never used"),
        ("Attack Pull +1 under the card rules", {}, BOTH, "only the bead rules have"),
        ("Attack Pull +1", {"kind": CardKind.GIFT}, CARDS, "this campaign does not use"),
        ("Damage +1 under the card rules", {}, BEADS, "this campaign does not use"),
        ("Damage +1 with AG", {}, BEADS, "nobody throws a move"),
        ("Attack Pull +1 with AG", {}, BOTH, "nobody throws a move"),
        ("AG +1 with DF", {}, BOTH, "not read when she throws DF"),
        ("Damage +1 against Garou against all but Garou", {}, BOTH, "nobody is both"),
        ("Damage 0", {}, BOTH, "amount is 0"),
        ("Health +successes", {}, BOTH, "no test"),
        ("Health +successes", {"test": "gnosis"}, CARDS, "no test is Pulled"),
        ("Damage +1", {"test": "gnosis", "instant": True}, BOTH, "an instant card has none"),
        ("Damage +1", {"test": "gnosis", "lasts": Lasts.ALWAYS}, BOTH, "never asked for"),
        ("Damage +1 for 3 rounds", {}, BOTH, "is held"),
        ("Health +1 for 3 rounds", {}, BOTH, "happens once"),
        ("Grid against Garou", {}, BOTH, "no grid"),
        ("smells of rain", {}, BOTH, "“smells of rain” is not understood"),
        ("target stunned", {}, BOTH, "endless stun: it can be renewed"),
        ("target stunned", {"cost": Pools(rage=1)}, BOTH, "endless stun under the bead rules"),
        ("on a hit, target stunned", {}, BOTH, "each hit renews it"),
        ("on a hit, target stunned", {"lasts": Lasts.FIGHT, **PAID}, BOTH, "each hit renews it"),
        ("on a hit, target stunned", {"kind": CardKind.WEAPON, **PAID}, BEADS, "each hit renews it"),
    ],
)
def test_a_design_that_cannot_be_meant(typed, fields, systems, words):
    (text,) = said(card("Trial", effects=typed, **fields), systems)
    assert words in text


@pytest.mark.parametrize(
    ("typed", "fields", "systems"),
    [
        ("Toughness +2; on a hit, Health +1", {"lasts": Lasts.ALWAYS}, BOTH),
        ("target Health -2", {"kind": CardKind.WEAPON}, BOTH),
        ("Attack Pull +1", {"starter": True}, CARDS),
        ("Damage +1 under the bead rules", {"legacy": True}, CARDS),
        ("Damage +1 with AG; AG +1 with AG; target AG -1 with DF", {}, BOTH),
        ("Health +successes", {"test": "gnosis"}, BOTH),
        ("Grid against Garou", {"bonus": bonus(AG=1)}, BOTH),
        ("target stunned", PAID, BOTH),
        ("target stunned", {"kind": CardKind.TALEN}, BOTH),
        ("target stunned", {"rounds": 3}, BOTH),
        ("target stunned", {"test": "will", "challenge": Attribute.SOCIAL}, BOTH),
        ("on a hit, target stunned", PAID, BOTH),
    ],
)
def test_a_sound_design(typed, fields, systems):
    assert said(card("Trial", effects=typed, **fields), systems) == []


def test_a_form_that_is_gone_is_not_named_by_its_id():
    effects = (Effect("form", word="x9f3"), Effect("damage", only=Proviso(form="x9f3")))
    found = said(evolve(card("Trial"), effects=effects))
    assert len(found) == 2
    assert all("no longer in the campaign" in text and "x9f3" not in text for text in found)


@pytest.mark.parametrize("systems", [CARDS, BEADS, BOTH])
def test_the_library_has_no_flaws(systems):
    campaign = campaign_of(systems=systems)
    assert [flaw for each in campaign.cards.values() for flaw in card_flaws(campaign, each)] == []


def test_rank_and_renown_limit_gifts_and_rites_but_not_charms():
    held = [card(kind.value, kind, level=2) for kind in (CardKind.GIFT, CardKind.RITE, CardKind.CHARM)]
    ann = garou("Ann", rank="Cliath", cards=("Gift", "Rite", "Charm"))
    none = Award(id="none", who="Ann", track="Honor", amount=0)
    campaign = campaign_of(ann, none, *held)
    gift, rite, renown = character_warnings(campaign, ann)
    assert gift == "Ann is Rank 1, too low for Gift, a level 2 Gift (X4)."
    assert renown == "Ann has 1 Gift, but only 0 Renown (X4)."
    assert [holder_warnings(campaign, each) for each in held] == [[gift, renown], [rite], []]
    assert character_warnings(campaign_of(evolve(none, amount=1), ann, *held), evolve(ann, auspice="Theurge")) == [gift]
    assert character_warnings(campaign_of(ann, *held), evolve(ann, rank="Keeper")) == []
