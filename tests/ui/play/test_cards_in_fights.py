"""Using, aiming and overriding cards from the window, in every kind of fight."""

import pytest
from attrs import evolve

from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.play import lifecycle
from garou_desk.campaign.records import CardKind, OwnForm, Status
from garou_desk.rules.beads.declarations import Action
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Lasts, Pools, Temperament
from garou_desk.ui.widgets.overlays import Picker
from garou_desk.wording import tell
from tests.table import campaign_of, card, garou, person

GNOSIS = Pools(gnosis=1)
CARDS = (
    card("Mend", CardKind.GIFT, "target Health +3", cost=GNOSIS),
    card("Daze", CardKind.GIFT, "target stunned for 2 rounds", cost=GNOSIS),
    card("Scorch", CardKind.GIFT, "target Health -2", group=True, uses=2),
    card("Stare", CardKind.GIFT, "target stunned for 1 round", challenge=Attribute.SOCIAL, test="will", needs=2),
    card("Claws", CardKind.GIFT, "Damage +2", cost=GNOSIS, instant=True),
    card("Bark", CardKind.GIFT, "Toughness +2", cost=GNOSIS, rounds=3),
    card("Thick Hide", CardKind.GIFT, "Toughness +1", lasts=Lasts.ALWAYS),
    card("Luck", CardKind.GIFT, "free retest", lasts=Lasts.ALWAYS),
    card("Goad", CardKind.GIFT, "target frenzy test"),
    card("Knife", CardKind.WEAPON, "Damage +1"),
)


@pytest.fixture
def fight(opened):
    """Starts a fight in which Asha, who is selected, holds these cards. Gives the user, and the fight's record."""

    def start(style, holds, first=("Asha",), second=("Bram",), extra=(), **sheet):
        cast = [garou("Asha", cards=tuple(holds), **{"rage": 1, **sheet}), *map(person, ("Bram", "Cole", "Dara"))]
        cast[1:] = [evolve(each, rage=3) for each in cast[1:]]
        user = opened(campaign_of(*CARDS, *cast, *extra))
        sides = tuple(tuple(Entrant(e) if isinstance(e, str) else e for e in side) for side in (first, second))
        user.session.do(lifecycle.start, Encounter(style=style, sides=sides, agreed=True))
        user.settle()
        (key,) = user.campaign.fights
        return user, lambda: user.campaign.fights[key]

    return start


def preview(user):
    return [each.title for each in user.shell.workspace.panel.outcome.rows]


def row(user, who):
    return next(each for each in user.shell.workspace.panel.board.rows if each.key == who)


def test_a_card_that_helps_is_two_keys_and_heals_its_user_until_aimed_with_two_more(fight):
    hurt = [Status(id=who, damage=5) for who in ("Asha", "Cole")]
    user, _ = fight("duel", ["Daze", "Mend"], first=("Asha", "Cole"), extra=hurt)
    user.press("C", "2", "D")
    asha = row(user, "Asha")
    assert (asha.figure, asha.tone, asha.meter.loss, asha.notes) == ("+3", "good", -3, "uses Mend → Asha")
    user.press("V", "2")
    assert "Cole: Health +3, Asha uses Mend" in user.text()
    user.press("Return")
    assert [user.campaign.status(who).damage for who in ("Asha", "Cole")] == [5, 2]


@pytest.mark.parametrize(("keys", "name"), [(["1", "4"], "Trick 14"), (["1", "Return"], "Trick 1"), (["9"], "Trick 9")])
def test_any_of_many_cards_is_three_keys_at_most(fight, keys, name):
    tricks = [card(f"Trick {number}", effects="Damage +1") for number in range(1, 16)]
    user, record = fight("duel", [each.id for each in tricks], extra=tricks)
    user.press("C", *keys)
    assert [use.card for use in record().cards_of("Asha")] == [name]


def test_any_of_many_targets_is_one_key(fight):
    crowd = [person(f"Thug {number}") for number in range(1, 13)]
    user, record = fight("duel", ["Daze"], second=[each.id for each in crowd], extra=crowd)
    user.press("C", "1", "V", "D")
    assert record().chosen["Asha"][0].targets == ("Thug 12",)


def test_a_group_card_is_used_aimed_and_put_away_by_mouse(fight):
    user, record = fight("duel", ["Scorch"], second=("Bram", "Cole"))
    user.click("[C] Cards")
    assert "2 uses left" in user.text()
    user.click_row("Use Scorch")
    user.click_row("Asha", "DF")
    user.click_row("on Scorch", "Aim")
    user.click_row("Also Cole")
    assert row(user, "Asha").notes == "uses Scorch (2 left) → Bram and Cole"
    assert row(user, "Cole").figure == "−2"
    user.click_row("on Scorch", "Put away")
    assert not record().cards_of("Asha")


def test_the_list_shows_what_works_already_and_always(fight):
    user, _ = fight("duel", ["Thick Hide"])
    assert row(user, "Asha").notes == "always: Thick Hide"
    user.press("C")
    assert (user.notice, "Thick Hide, Toughness +1, works always" in user.text()) == ("", True)


def test_a_retreater_pays_for_a_carried_card_only_if_she_chooses_it_again(fight):
    user, _ = fight("duel", ["Claws"])
    user.press("C", "1", "D", "D", "Return", "R", "Up")
    assert "Asha spends 1 Gnosis on Claws" not in preview(user)
    user.press("C", "0", "1")
    assert "Asha spends 1 Gnosis on Claws" in preview(user)


def test_a_card_with_a_challenge_asks_for_both_moves(fight):
    user, record = fight("duel", ["Stare"])
    user.press("C", "1", "T", "Tab", "A", "Return", "D")
    assert record().chosen["Asha"][0].moves == (Move.TR, Move.AG)
    assert "Asha's Stare works" in preview(user)
    user.press("Return")
    assert (row(user, "Bram").caption, len(row(user, "Bram").chips)) == ("stunned", 1)


def test_an_effect_is_overridden_as_it_lands_and_in_force_and_then_ended(fight):
    user, _ = fight("duel", ["Scorch", "Bark"])
    user.press("C", "1", "C", "2", "D")
    user.click_row("Bram: Health −2", "Override")
    user.pick("7")
    user.press("Return")
    assert user.campaign.status("Bram").damage == 7 + 3, "with her blow"
    assert row(user, "Asha").notes == "Bark (2 rounds)"
    user.press("T", "B")
    soaked = row(user, "Asha").meter.loss
    user.press("O")
    user.pick("asha toughness in force")
    user.pick("0")
    assert row(user, "Asha").meter.loss == soaked + 2
    user.press("M")
    user.pick("end bark")
    assert not user.campaign.status("Asha").conditions


def test_a_mob_takes_a_card_by_override_and_previews_it(fight):
    user, _ = fight("mob", ["Daze"], first=("Asha", "Cole"), second=("Bram", "Dara"))
    user.press("C", "1")
    assert "in a mob" in user.notice
    user.press("Ctrl+Return", "V", "4", "D", "D")
    assert "Dara: Stunned for 2 rounds, Asha uses Daze" in user.text()
    assert "Asha spends 1 Gnosis on Daze" in user.text()
    user.press("Return")
    assert "Daze: Stunned (2 rounds)" in user.text()


def test_a_challenge_previews_an_effect_and_keeps_its_override(fight):
    user, _ = fight("static challenge", ["Scorch"])
    user.press("C", "1")
    assert row(user, "Bram").meter.loss == 2
    user.click_row("Bram: Health −2", "Override")
    user.pick("5")
    user.press("A", "A", "Return")
    assert user.campaign.status("Bram").damage == 5


def test_a_free_retest_is_offered_once(fight):
    user, record = fight("duel", ["Luck"])
    user.press("A", "B", "Return", "S")
    user.pick("free")
    assert record().round == 1
    user.press("A", "B", "Return", "S")
    assert "Asha takes a free retest" not in [choice.label for choice in user.visible(Picker)[0].found]


def test_a_bead_card_is_her_action_until_she_takes_another(fight):
    user, record = fight("bead fight", ["Daze", "Stare", "Claws", "Knife"])
    user.press("C")
    assert all(words in user.text() for words in ("takes the action, Will test needs 2", "instant", "Wield Knife"))
    user.press("1", "C", "3", "C", "2")
    assert (user.notice, record().declared["Asha"].action) == ("", Action.USE)
    assert [use.card for use in record().cards_of("Asha")] == ["Claws", "Stare"]
    user.press("A")
    user.pick("grapple")
    assert (user.notice, [use.card for use in record().cards_of("Asha")]) == ("", ["Claws"])
    user.press("Ctrl+Z")
    assert (record().declared["Asha"].action, len(record().cards_of("Asha"))) == (Action.USE, 2)


def test_a_bead_cards_test_is_typed_and_the_stunned_are_skipped(fight):
    user, record = fight("bead fight", ["Stare"], second=("Bram", "Cole"))
    user.press("C", "1")
    assert "Asha tries Stare, and needs 2" in preview(user)
    user.press("2", "0", "0")
    assert "Bram: Stunned for 1 round" in preview(user)
    user.press("Return")
    bram = row(user, "Bram")
    assert (bram.caption, len(bram.chips), bram.notes) == ("stunned", 1, "Stare: Stunned (1 round)")
    user.press("1", "0")
    assert {who: each.drawn for who, each in record().declared.items()} == {"Asha": 1, "Cole": 0}


def test_a_bead_card_with_no_test_awaits_no_count_and_its_healing_shows(fight):
    user, _ = fight("bead fight", ["Mend"], extra=[Status(id="Asha", wounds=5)])
    user.press("C", "1", "Down", "0")
    assert (row(user, "Asha").figure, row(user, "Asha").meter.healing) == ("−4", 4)
    assert user.shell.workspace.panel.who == "Bram"


@pytest.mark.parametrize("style", ["duel", "bead fight"])
def test_a_foe_that_plays_itself_says_which_card_it_chose_and_why(fight, style):
    foe = Entrant("Asha", temperament=Temperament.RECKLESS)
    user, _ = fight(style, ["Daze"], first=("Bram",), second=(foe,))
    assert row(user, "Asha").notes == "chose to use Daze → Bram"
    assert "plays itself: to hinder Bram" in user.text()


def test_E12_the_offer_to_carry_hurt_over_blocks_nothing_and_has_keys(fight):
    user, record = fight("bead fight", [], extra=[Status(id="Bram", damage=10)])
    assert "10 damage of 20 becomes 5 wounds" in user.text()
    user.press("0")
    assert record().declared["Asha"].drawn == 0
    user.press("Z", "1")
    assert (user.campaign.status("Bram").wounds, user.shell.workspace.prompts.isVisible()) == (5, False)


@pytest.mark.parametrize(("style", "words"), [("bead fight", "–, down"), ("narration", "Down: no Mob Score")])
def test_E12_someone_who_is_down_shows_so(opened, style, words):
    user = opened(campaign_of(garou("Asha"), garou("Bram"), Status(id="Bram", damage=20)))
    encounter = Encounter(style=style, sides=((Entrant("Asha"),), (Entrant("Bram"),)))
    user.session.desk.run(lambda draft: lifecycle.start(draft, encounter), "")
    user.settle()
    assert words in user.text()


def test_a_card_that_provokes_raises_a_frenzy_prompt(fight):
    user, _ = fight("bead fight", ["Goad"], second=("Wolf",), extra=[garou("Wolf")])
    user.press("C", "1", "Down", "0", "Return")
    assert "Frenzy test for Wolf, provoked by a card" in user.text()
    user.press("Z", "3")
    assert not user.campaign.status("Wolf").provoked


def test_a_klaive_duel_warns_of_a_duellist_with_no_weapon(fight):
    user, _ = fight("klaive duel", ["Knife"])
    assert [title for title in preview(user) if "no weapon" in title] == ["Bram has no weapon"]


def test_a_bead_fighter_is_offered_her_own_forms_by_her_names_and_lore_and_peeking(fight):
    user, _ = fight("bead fight", [], forms=(OwnForm("Homid"), OwnForm("Crinos", "Great Bear")), lore=2)
    user.press("F")
    assert [choice.label for choice in user.visible(Picker)[0].found] == ["Homid", "Great Bear"]
    user.pick("bear")
    assert "→ Great Bear" in row(user, "Asha").small_print
    user.press("A")
    labels = [choice.label for choice in user.visible(Picker)[0].found]
    assert "Lore" in labels
    assert any(label.startswith("Peek across") for label in labels)


def test_a_curse_is_one_note_and_is_overridden_and_ended_in_part_or_whole(fight):
    curse = card("Curse", effects="target AG -1 for 3 rounds; target DF -1 for 3 rounds; target TR -1 for 3 rounds")
    user, _ = fight("duel", ["Curse"], extra=[curse])
    user.press("C", "1", "D", "D", "Return")
    user.press("Down")
    assert row(user, "Bram").notes == "Curse: AG −1, DF −1, TR −1 (3 rounds)"
    user.press("O")
    user.click_row("Bram: AG −1")
    user.press("0", "Return")
    assert "Override: Bram's Curse: AG −1 does nothing in this round" in preview(user)
    for choice, logged in (("End Curse: AG", "Curse: AG −1 ends for Bram"), ("End all of", "Curse ends for Bram")):
        user.press("M")
        user.click_row(choice)
        assert tell(user.campaign.chronicle[-1].fact) == logged
    assert user.campaign.status("Bram").conditions == ()
