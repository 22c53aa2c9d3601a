"""Cards and tests outside a fight, and forms of the designer's own."""

import pytest

from garou_desk.campaign import forms as named_forms
from garou_desk.campaign.commands import cards, forms, pulls, studio
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.fights import CardUse
from garou_desk.campaign.play import beads, powers, table
from garou_desk.campaign.players import players_view
from garou_desk.campaign.records import CardKind, OwnForm, Status
from garou_desk.campaign.standing import state_marks
from garou_desk.rules.advancement import Advancement
from garou_desk.rules.beads import beyond
from garou_desk.rules.beads.pulls import Test, Trial
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Lasts, Pools
from garou_desk.storage import card_files, codec, library
from garou_desk.wording import tell
from tests.table import Table, campaign_of, card, effects_of, garou, person, refused


def use(t, who, name, *targets, typed=None, system=System.BEADS):
    t.do(powers.use_now, who, CardUse(name, targets or None), system, typed)


def test_E11_a_rite_is_paid_for_either_way_and_heals_by_its_successes():
    rite = card("Bath", CardKind.RITE, "target Health +successes", test="lore", needs=2, cost=Pools(gnosis=1))
    t = Table(garou("A", lore=4, cards=("Bath",)), garou("B"), rite, Status(id="B", wounds=5))
    use(t, "A", "Bath", "B", typed=1)
    assert t.status("B").wounds == 5
    use(t, "A", "Bath", "B", typed=3)
    assert (t.status("B").wounds, t.status("A").spent.gnosis, t.status("A").conditions) == (2, 2, ())


def test_a_card_heals_under_the_system_by_which_its_target_is_hurt():
    salve = card("Salve", CardKind.GIFT, "target heals 3")
    t = Table(garou("A", cards=("Salve",)), garou("B"), salve, Status(id="B", damage=20))
    use(t, "A", "Salve", "B", system=powers.usual_system(t.campaign, salve, "B"))
    assert t.status("B").damage == 17
    assert "B gets up" in t.said()


def test_harm_outside_a_fight_can_kill():
    t = Table(garou("A", cards=("Bane",)), person("B"), card("Bane", effects="target takes 20"))
    use(t, "A", "Bane", "B", system=System.CARDS)
    assert t.status("B").dead
    with refused(Illegal, "does not hold"):
        use(t, "B", "Bane")


def test_X1_a_search_says_who_sees_whom_and_attacking_ends_hiding():
    kit = [
        card(f"{what} {by}", effects=f"{what} +{by}", lasts=Lasts.ALWAYS)
        for what in ("Hide", "Senses")
        for by in (2, 3)
    ]
    observers = garou("Keen", cards=("Senses 3",)), garou("Even", cards=("Senses 2",)), garou("Dull")
    t = Table(garou("A", cards=("Hide 2",)), garou("B", cards=("Hide 3",)), *observers, *kit)
    seen = powers.sightings(t.campaign, ["Keen", "Even", "Dull"], "A", ())
    assert [tell(each.fact) for each in seen] == [
        "Keen sees A at once",
        "Even finds A by searching",
        "Dull cannot find A",
    ]
    t.do(powers.search, ["Even"], ["B"], ["Even"])
    assert "Even finds B by searching: Hide 3 against Senses 2, +1 for a Profession" in t.said()
    assert not any(line.public for line in t.campaign.chronicle)
    t.do(powers.set_hiding, "A", True)
    t.start("duel", "A", "B").duel_round(A="AG")
    assert not t.status("A").hiding


def test_X2_lore_is_pulled_as_the_other_traits_are():
    t = Table(
        garou("A", lore=4, cards=("Tome",)),
        card("Tome", effects="Lore tests +2", lasts=Lasts.ALWAYS),
        Status(id="A", wounds=1),
    )
    assert tell(pulls.Attempt("A", Test(Trial.LORE)).pull(t.campaign).sum) == "5 = Lore 4 + Tome 2 − 1 wound"


@pytest.mark.parametrize(("gnosis", "outside", "in_combat"), [(2, 1, 1), (3, 0, 1), (6, 0, 0)])
def test_X3_what_a_fetish_costs(gnosis, outside, in_combat):
    drum = card("Drum", CardKind.FETISH, "Health +1", gnosis=3, instant=True)
    t = Table(garou("A", gnosis=gnosis, cards=("Drum",)), garou("B"), drum, Status(id="A", attuned=("Drum",)))
    use(t, "A", "Drum")
    assert t.status("A").spent.gnosis == outside
    t.start("bead fight", "A", "B").play(table.use_card, "A", CardUse("Drum"))
    t.play(beads.resolve)
    assert t.status("A").spent.gnosis == outside + in_combat


def test_X3_she_must_attune_first_and_waits_a_month_after_a_failure():
    t = Table(garou("A", gnosis=4, cards=("Drum",)), garou("B"), card("Drum", CardKind.FETISH, "Health +1", gnosis=3))
    t.do(powers.attune, "A", "Drum", 1)
    with refused(Illegal, "not attuned"):
        use(t, "A", "Drum")
    t.time += beyond.MONTH_SECONDS - 5
    with refused(Illegal, "wait 1 day more"):
        t.do(powers.attune, "A", "Drum", 2)
    t.time += 5
    t.do(powers.attune, "A", "Drum", 2)
    use(t, "A", "Drum")
    t.do(cards.hand_over, "Drum", "A", "B")
    assert (t.status("A").attuned, t.status("B").attuned) == ((), ())


def test_X3_a_talen_needs_no_attuning_and_works_once():
    t = Table(garou("A", cards=("Ash",)), card("Ash", CardKind.TALEN, "Health +1", gnosis=3))
    use(t, "A", "Ash")
    with refused(Illegal, "no uses left"):
        use(t, "A", "Ash")


def test_X4_what_a_rank_allows():
    assert [Advancement().rank_number(rank) for rank in ("Cub", "fostern", "Rank 4", "Elder (5)", "Chief", "")] == [
        0,
        2,
        4,
        5,
        None,
        None,
    ]
    assert [beyond.highest_level(2, rite, "Theurge") for rite in (False, True)] == [2, 3]


def test_X5_peeking_is_the_test_of_stepping_sideways_without_the_step():
    t = Table(garou("A"))
    t.do(pulls.attempt, pulls.Attempt("A", Test(Trial.PEEK, "Wilderness", 2)), 2)
    assert "A sees across the Gauntlet" in t.said()
    assert not t.status("A").umbra


def test_X6_a_totem_belongs_to_the_whole_pack():
    heron = card("Heron", CardKind.TOTEM, "Fire beads +1", lasts=Lasts.ALWAYS)
    t = Table(garou("A", pack="Weir", cards=("Heron",)), garou("B", pack="weir"), garou("C"), heron)
    assert [t.beads(who).bag.fire for who in "ABC"] == [5, 5, 4]
    t.do(cards.take_card, "A", "Heron")
    assert t.beads("B").bag.fire == 4


def test_a_form_has_one_name_whether_it_or_its_card_is_renamed():
    t = Table(garou("A"), garou("B"))
    t.do(cards.edit_card, "crinos", name="War")
    t.do(table.take_form, "A", "Crinos")
    t.start("duel", "A", "B").duel_round(A="AG")
    assert ("Crinos" in t.said(), state_marks(t.campaign, "A")) == (False, ["War"])
    t.do(forms.rename_form, "Crinos", "Wrath")
    assert t.campaign.cards["crinos"].name == "Wrath"
    t.do(cards.delete_card, "crinos")
    assert named_forms.form_name(t.campaign, "Crinos") == "Wrath"
    with refused(Refusal, "called lupus already"):
        t.do(forms.rename_form, "Crinos", "lupus")


def test_a_form_for_one_character_with_effects_of_its_own(tmp_path):
    t = Table(person("Cat", rage=3, willpower=3), garou("B"))
    key = t.do(forms.add_form, "Panther", "Lupus", "Cat")
    t.do(cards.edit_card, t.campaign.form_cards[key].id, effects=effects_of("Attack Pull +2"))
    with refused(Illegal, "B has no Panther form"):
        t.do(table.take_form, "B", key)
    t.start("bead fight", ["Cat"], "B").play(beads.declare, "Cat", shift=key)
    t.play(beads.resolve)
    assert "6 = Rage 3 + form 1 + Panther 2" in t.said()
    assert t.status("Cat").spent.willpower == 0
    assert codec.decode_campaign(codec.encode_campaign(t.campaign)) == t.campaign

    card_files.keep(tmp_path / "cards.json", t.campaign, ["Cat"])
    kept, other = card_files.read_campaign(tmp_path / "cards.json").campaign, Desk(campaign_of())
    card_files.keep(tmp_path / "cards.json", t.campaign, ["B"])
    (cat,) = other.do(studio.adopt, kept, list(kept.characters))
    assert [
        shape.name for shape in named_forms.shapes(other.campaign, other.campaign.characters[cat]) if shape.hers
    ] == ["Homid", "Panther"]


def test_her_own_names_and_a_form_that_is_removed():
    t = Table(garou("A"), garou("B"), Status(id="A", form="Crinos"), Status(id="B", form="Crinos"))
    t.do(forms.set_own_forms, "A", [OwnForm("Crinos", "Archid")])
    assert [state_marks(t.campaign, who) for who in "AB"] == [["Archid"], ["Crinos"]]
    t.start("bead fight", "A", "B").play(beads.declare, "B", shift="Hispo")
    t.do(forms.remove_form, "Hispo")
    t.do(forms.remove_form, "Crinos")
    assert ([t.status(who).form for who in "AB"], t.fight.declared["B"].shift) == (["Homid", "Homid"], None)
    t.do(pulls.begin_frenzy, "B")
    t.play(beads.resolve)
    assert t.status("B").form == "Homid"
    with refused(Refusal, "cannot be removed"):
        t.do(forms.remove_form, "Homid")


def test_players_see_no_pull_for_a_card_nor_any_by_someone_who_hides():
    rite = card("Bath", CardKind.RITE, "Health +1", test="lore")
    t = Table(garou("A", lore=4, cards=("Bath",)), rite)
    lore = pulls.Attempt("A", Test(Trial.LORE))
    use(t, "A", "Bath", typed=2)
    assert players_view(t.campaign, "").draw == ""
    t.do(pulls.attempt, lore, 2)
    assert players_view(t.campaign, "").draw.startswith("A pulls 2")
    t.do(powers.set_hiding, "A", True)
    assert players_view(t.campaign, "").draw == ""
    t.do(pulls.attempt, lore, 1)
    assert [line.public for line in t.campaign.chronicle if line.draw] == [False, True, False]


def test_a_change_to_a_form_that_she_lacks_is_not_said_to_happen():
    t = Table(person("A", cards=("Shift",)), card("Shift", effects="Takes form: Crinos"))
    use(t, "A", "Shift")
    assert tell(t.campaign.chronicle[-1].fact) == "A does not have that form, and stays the same"


def test_a_form_card_from_the_library_leaves_the_name_that_the_form_was_given():
    t = Table()
    t.do(forms.rename_form, "Crinos", "War Form")
    t.do(studio.adopt, library.library(), ["crinos"])
    assert named_forms.form_name(t.campaign, "Crinos") == "War Form"
