"""Several of one item, a holder's own note, and skills with specialities, in play."""

import pytest

from garou_desk.campaign import carry_over, fighters, standing
from garou_desk.campaign.commands import cards, cast, purchases, status, studio
from garou_desk.campaign.commands.purchases import Purchase, Ware
from garou_desk.campaign.play.differences import differences
from garou_desk.campaign.records import CardKind
from garou_desk.campaign.report.pages import pages
from garou_desk.campaign.spoken.heard import Lack
from garou_desk.rules.beads import pulls
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.traits import Lasts, Skill
from tests.campaign.test_corrections import correct
from tests.campaign.test_report import told
from tests.campaign.test_spoken import meanings, readings, say, shown
from tests.table import Table, activate, card, garou, play_cards, refused

SKILLS = (Skill("Lore", 1, "Garou"), Skill("Lore", 2, "Spirits"))


@pytest.fixture
def t():
    hers = {"counts": {"Rope": 3, "Salve": 3}, "card_notes": {"Rope": "Frayed"}, "skills": SKILLS}
    return Table(
        garou("Ash", player="Ann", cards=("Rope", "Salve"), **hers),
        garou("Birch", player="Bo", skills=(Skill("Lore"),)),
        card("Rope", CardKind.ITEM),
        card("Salve", CardKind.TALEN, "heal 1", instant=True),
        card("Glory Blade", CardKind.WEAPON),
        card("Key 2", CardKind.ITEM),
    )


def held(t, key):
    return [t.campaign.characters[who].count_of(key) for who in ("Ash", "Birch")]


def left(t, key="Salve"):
    return [fighters.uses_left(t.campaign, t.status(who), t.campaign.cards[key]) for who in ("Ash", "Birch")]


@pytest.mark.parametrize(
    ("line", "after"),
    [
        *(("ash gives rope to birch", [2, 1]), ("give 2 ropes to birch", [1, 2]), ("ash gives birch rope x2", [1, 2])),
        *(("ash gives all her ropes to birch", [0, 3]), ("birch takes two ropes from ash", [1, 2])),
        *(("ash uses up a rope", [2, 0]), ("ash drops 2 ropes", [1, 0]), ("birch gets 5 ropes", [3, 5])),
        ("ash gets a rope", [4, 0]),
    ],
)
def test_spoken_counts(t, line, after):
    say(t, line)
    assert held(t, "Rope") == after
    t.undo()
    assert held(t, "Rope") == [3, 0]


def test_a_number_may_belong_to_a_name_or_to_renown_and_using_is_not_using_up(t):
    assert meanings(t, "birch gets key 2")[0] == "Birch gets Key 2"
    assert not [each for each in meanings(t, "birch gets 2 glory") if "Blade" in each]
    assert isinstance(readings(t, "ash uses rope"), Lack)
    assert shown(t, "ash gives 2 ropes to birch") == {"Ash": "Rope 3 → 1", "Birch": "Rope 0 → 2"}


def test_she_cannot_part_with_more_than_she_has(t):
    with refused(Refusal, "Ash has only 3 of Rope"):
        say(t, "ash gives 4 ropes to birch")


def test_X3_three_talens_work_three_times_and_the_spent_ones_stay_behind(t):
    t.do(activate, "Ash", "Salve")
    assert carry_over.carried_by(t.campaign, "Ash")[carry_over.Carry.WEAR] == "Salve ×3 (2/3)"
    t.do(cards.hand_over, "Salve", "Ash", "Birch")
    assert (held(t, "Salve"), left(t)) == ([2, 1], [1, 1])
    t.do(activate, "Ash", "Salve")
    with refused(Illegal, "C5"):
        t.do(activate, "Ash", "Salve")
    t.do(cards.hand_over, "Salve", "Ash", "Birch", 2)
    assert (held(t, "Salve"), left(t)[1]) == ([0, 3], 1)


def test_a_correction_replays_with_as_many_as_she_then_held():
    flare = card("Flare", CardKind.ITEM, "AG +3", uses=1)
    t = Table(garou("A", cards=("Flare",), counts={"Flare": 2}), garou("B"), flare).start("duel", "A", "B")
    t.play(play_cards, "A", ["Flare"])
    t.duel_round(A="AG", B="DF")
    t.duel_round(A="AG", B="DF")
    t.do(cards.hand_over, "Flare", "A", "B")
    before = t.campaign
    assert differences(correct(t, 1, lambda desk: None)) == []
    assert (t.campaign.statuses, t.campaign.characters) == (before.statuses, before.characters)


def test_her_note_never_travels_with_the_item(t):
    t.do(cards.hand_over, "Rope", "Ash", "Birch", 2)
    assert [t.campaign.characters[who].card_notes for who in ("Ash", "Birch")] == [{"Rope": "Frayed"}, {}]
    hers, his = map(repr, pages(t.campaign, ["Ash", "Birch"]))
    assert ("Frayed" in hers, "Frayed" in his, "Rope ×2" in his) == (True, False, True)
    assert told(t, for_players=True)["Items"] == ["Rope ×2 passes from Ash to Birch."]
    t.do(cards.hand_over, "Rope", "Ash", "Birch")
    assert [t.campaign.characters[who].card_notes for who in ("Ash", "Birch")] == [{}, {}]


@pytest.mark.parametrize("typed", ["Old [ST]cursed[/ST]", "Old [st]cursed", "cursed[/ST] Old", "[ ST ]cursed[/ st]Old"])
def test_the_secret_part_of_a_note_goes_to_the_storyteller(t, typed):
    t.do(cards.set_copy, "Ash", "Rope", 1, typed)
    ash = t.campaign.characters["Ash"]
    assert (ash.card_notes, ash.notes, ash.counts) == ({"Rope": "Old"}, "Rope: cursed", {"Salve": 3})


def test_copies_keep_counts_and_notes_even_in_another_campaign(t):
    twin = t.do(cast.duplicate_character, "Ash")
    assert t.campaign.characters[twin].counts == {"Rope": 3, "Salve": 3}
    other = Table()
    (who,) = other.do(studio.adopt, t.campaign, ["Ash"])
    ash, (rope, salve) = other.campaign.characters[who], other.campaign.held(who)
    assert (ash.counts, ash.card_notes) == ({rope.id: 3, salve.id: 3}, {rope.id: "Frayed"})


def test_S2_each_speciality_is_burned_apart(t):
    say(t, "ash burns lore spirits")
    assert standing.skill_marks(t.campaign, "Ash") == ["Lore (Garou) ●", "Lore (Spirits) ●○"]
    say(t, "ash and birch burn lore")
    t.do(status.burn, "Ash", "lore")
    assert standing.skill_marks(t.campaign, "Ash") == ["Lore (Garou) ○", "Lore (Spirits) ○○"]
    assert t.status("Birch").burned == {"lore": 1}


def test_X8_buying_an_instance_keeps_its_speciality(t):
    for which in ("Lore (Spirits)", "Brawl (Biting)"):
        t.do(purchases.buy, "Ash", Purchase(Ware.SKILL, which), 0, "")
    assert t.campaign.characters["Ash"].skills == (SKILLS[0], Skill("Lore", 3, "Spirits"), Skill("Brawl", 1, "Biting"))


def test_P5_a_bonus_to_a_profession_counts_whatever_its_speciality():
    surgery = Skill("Medicine", 2, "Surgery")
    kit = card("Kit", CardKind.ITEM, "Medicine tests +1", lasts=Lasts.ALWAYS)
    t = Table(garou("A", cards=("Kit",), professions=(surgery,)), kit)
    test = pulls.skill_tests([surgery], [])[0]
    assert (test.title, pulls.trial(t.beads("A"), test).size) == ("Medicine (Surgery)", 3)
