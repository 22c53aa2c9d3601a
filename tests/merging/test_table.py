"""What happens when both sides have changed a thing, as docs/merging.md lists it."""

import pytest
from attrs import evolve

from garou_desk.campaign.chronicle import Struck
from garou_desk.campaign.commands import awards, cards, cast, conditions, game, games, looks, own_fields, status, styles
from garou_desk.campaign.games import Note
from garou_desk.campaign.looks import Frame, Look, Picture, Theme
from garou_desk.campaign.merging.gathering import Answers
from garou_desk.campaign.merging.laptops import laptop_of
from garou_desk.campaign.merging.origins import founded
from garou_desk.campaign.merging.questions import Choice
from garou_desk.campaign.play import duel, lifecycle
from garou_desk.campaign.records import CardKind, Condition, FieldKind, Status
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.cards.health import Health
from garou_desk.rules.errors import Refusal
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Pools, Skill
from garou_desk.wording import tell
from tests.merging.pair import Copy, copies
from tests.table import campaign_of, card, garou, person, refused

DAMAGE = status.Measure.DAMAGE


def start():
    maren = garou("Maren", health=Health(20), willpower=4, skills=(Skill("Brawl", 3),), cards=("Drum",))
    return campaign_of(maren, person("Juno"), person("Pell"), card("Drum", CardKind.ITEM), Status(id="Pell", damage=2))


@pytest.fixture
def pair():
    return copies(start())


def meet(here, there, *choices):
    """One merges and answers. The other must then agree, unasked, and a further merge change nothing."""
    here.bring(there, *choices)
    there.bring(here)
    assert there.campaign == here.campaign
    assert here.look(there).change is None
    return here.campaign


def set_cell(copy, cell, score):
    grid = copy.campaign.characters["Maren"].grids[Attribute.PHYSICAL]
    copy.do(cast.set_grid, "Maren", Attribute.PHYSICAL, grid.with_scores({cell: score}))


def test_different_fields_and_cells_both_stay(pair):
    here, there = pair
    here.do(cast.edit_character, "Maren", pack="Fords")
    there.do(cast.edit_character, "Maren", tribe="Fianna")
    set_cell(here, (Move.AG, Move.AG), 17)
    set_cell(there, (Move.AG, Move.BP), 19)
    assert here.news(there)["Maren"] == "has tribe set to “Fianna”; has changes to attribute card Physical"
    maren = meet(here, there).characters["Maren"]
    scores = [maren.grids[Attribute.PHYSICAL].score(Move.AG, move) for move in (Move.AG, Move.BP)]
    assert (maren.pack, maren.tribe, scores) == ("Fords", "Fianna", [17, 19])


def test_the_same_field_is_asked_with_both_values_and_their_laptops(pair):
    here, there = pair
    for copy, pack in ((here, "Fords"), (there, "Weirs")):
        copy.do(cast.edit_character, "Maren", pack=pack, tribe="Fianna")
    assert here.questions(there) == [("Maren: pack", "Fords", "Weirs")]
    options = here.look(there).arrivals[0].questions[0].options
    assert [tell(each.title) for each in options] == ["Ours (Hall)", "Theirs (Umbra)"]
    assert meet(here, there, Choice.THEIRS).characters["Maren"].pack == "Weirs"


def test_a_cell_and_a_picture_are_asked_in_the_games_words(pair):
    for copy, score, name in zip(pair, (17, 19), "ab", strict=True):
        set_cell(copy, (Move.AG, Move.BP), score)
        copy.do(cast.edit_character, "Maren", picture=Picture(file=f"{name * 32}.png", name=f"{name}.png"))
    assert sorted(pair[0].questions(pair[1])) == [
        ("Maren: attribute card, Physical, AG against BP", "17", "19"),
        ("Maren: picture", "the picture a.png", "the picture b.png"),
    ]


def test_two_themes_are_one_question_and_a_logo_outlasts_its_theme(pair):
    here, there = pair
    logo = Picture(file=f"{'a' * 32}.png")
    stark = Theme(name="stark", frame=Frame.BAND, ink="#111111", kinds={"Gift": Look(colour="#ff0000")})
    here.do(looks.take_theme, Theme(name="soft", frame=Frame.RULE, paper="#ffffee"))
    here.do(looks.edit_theme, logo=logo)
    there.do(looks.take_theme, stark)
    assert [each[1:] for each in here.questions(there)] == [("soft", "stark")]
    told = here.news(there, Answers(prefer=Choice.THEIRS))
    assert told == {"The card theme": "is now stark; has changes to frame, paper, ink, kind of card"}
    assert meet(here, there, Choice.THEIRS).theme == evolve(stark, logo=logo)


def test_a_theme_that_both_only_renamed_keeps_the_edits_of_both(pair):
    for copy, name, edit in zip(pair, "ab", ({"ink": "#111111"}, {"paper": "#ffffee"}), strict=True):
        copy.do(looks.edit_theme, name=name)
        copy.do(looks.edit_theme, **edit)
    assert meet(*pair, Choice.OURS).theme == Theme(name="a", ink="#111111", paper="#ffffee")


def test_different_fields_of_a_starter_style_both_stay(pair):
    here, there = pair
    here.do(styles.edit_style, "balanced", retreat=120)
    there.do(styles.edit_style, "balanced", mix=(10, 30, 30, 30))
    assert here.news(there) == {"Balanced (style)": "has changes to weights of AG, DF, TR and BP"}
    style = meet(here, there).styles["balanced"]
    assert (style.retreat, style.mix) == (120, (10, 30, 30, 30))


def import_glory(copy, amount):
    copy.do(awards.award, ["Maren"], "Glory", amount, f"From {copy.world.laptop.name}.csv", brought_in=True)


def test_a_total_imported_on_three_laptops_counts_once():
    here, there, third = trio = copies(start(), "Hall", "Umbra", "Cellar")
    for copy in trio:
        import_glory(copy, 4)
    there.do(awards.award, ["Maren"], "Glory", 4)
    third.bring(there)
    assert here.news(there)["Maren"].count("got +4 Glory") == 1
    here.bring(there)
    assert meet(here, third).totals["Maren"]["Glory"] == 8


def test_different_totals_imported_on_both_sides_are_asked(pair):
    import_glory(pair[0], 4)
    import_glory(pair[1], 6)
    assert [each[1:] for each in pair[0].questions(pair[1])] == [("4", "6")]
    assert meet(*pair, Choice.THEIRS).totals["Maren"]["Glory"] == 6


def test_a_field_of_one_name_added_on_both_sides_is_one_field(pair):
    for copy, who in zip(pair, ("Juno", "Pell"), strict=True):
        key = copy.do(own_fields.add_field, "Totem", FieldKind.TEXT, False)
        copy.do(cast.edit_character, who, own={key: f"{who}'s"})
    stale = [Copy(copy.campaign, "Stale") for copy in pair]
    merged = meet(*pair)
    (totem,) = merged.settings.own_fields
    assert [merged.characters[who].own for who in ("Juno", "Pell")] == [{totem.id: "Juno's"}, {totem.id: "Pell's"}]
    assert [pair[0].look(each).change for each in stale] == [None, None]


def test_conditions_scars_and_a_new_name_are_told_in_words_and_play_heads_the_news(pair):
    here, there = pair
    there.do(cast.edit_character, "Juno", name="Juno Spare-Change")
    there.do(conditions.add_condition, "Maren", Condition(id="c", name="Sinking Stones"))
    there.do(status.add_scar, "Maren", "one ear")
    there.run(lambda draft: draft.set_status("Pell", umbra=True))
    assert here.news(there) == {
        "Juno Spare-Change": "was called Juno",
        "Maren": "is under Sinking Stones; is scarred (one ear)",
        "Pell": "is in the Umbra",
        "The records": "2 lines for the chronicle",
    }
    assert tell(here.look(there).arrivals[0].headline).endswith("Pell is in the Umbra; 1 more character")


def test_two_whole_cards_are_shown_as_grids_and_two_crops_are_told_apart(pair):
    grid = pair[0].campaign.characters["Maren"].grids[Attribute.PHYSICAL]
    for copy, score, zoom in zip(pair, (17, 19), (1, 2), strict=True):
        grids = {Attribute.PHYSICAL: grid.with_scores({(Move.DF, Move.AG): score})}
        picture = Picture(file=f"{'a' * 32}.png", name="a.png", zoom=zoom)
        copy.do(cast.add_character, evolve(person("Fenn"), grids=grids, picture=picture), "Fenn")
    (_, ours, _), (_, *pictures) = sorted(pair[0].questions(pair[1])[1:])
    head, first, *others = (line.split("\t") for line in ours.splitlines())
    assert (head[2], first[0], first[2], len(others)) == ("DF", "AG", "17", 4)
    assert pictures == ["the picture a.png", "the picture a.png, zoomed ×2 on a point 50% across and 50% down"]


def test_what_play_counts_adds_up_however_often_it_is_merged(pair):
    here, there = pair
    here.do(status.hurt, "Maren", 3, DAMAGE)
    there.do(status.hurt, "Maren", 5, DAMAGE)
    for copy in pair:
        copy.do(status.burn, "Maren", "Brawl")
        copy.do(awards.award, ["Maren"], "Glory", 2)
    there.run(lambda draft: draft.put(Note(id="n", text="The weir runs black", time=0)))
    headline = "From Umbra: Maren took 5 and burned Brawl, and more; 1 note"
    assert tell(here.look(there).arrivals[0].headline) == headline
    stale = Copy(there.campaign, "Stale")
    meet(here, there)
    here.bring(stale)
    hers = here.status("Maren")
    assert (hers.damage, hers.burned, here.campaign.totals["Maren"]["Glory"]) == (8, {"brawl": 2}, 4)


def test_a_period_begun_on_both_is_one_and_what_followed_stays():
    (first,) = copies(start(), "First")
    first.do(status.spend, "Maren", Pools(willpower=3))
    first.do(status.burn, "Maren", "Brawl")
    here, there = copies(first.campaign)
    for copy in (here, there):
        copy.do(game.new_period)
    refilled = here.status("Maren")
    there.do(status.burn, "Maren", "Brawl")
    merged = meet(here, there)
    assert merged.settings.period == 2
    assert merged.status("Maren") == evolve(refilled, burned={"brawl": refilled.burned.get("brawl", 0) + 1})


@pytest.mark.parametrize(("choice", "damage"), [(Choice.OURS, 12), (Choice.THEIRS, 11), (Choice.BOTH, 20)])
def test_damage_that_would_fell_her_is_asked(pair, choice, damage):
    here, there = pair
    here.do(status.hurt, "Maren", 12, DAMAGE)
    there.do(status.hurt, "Maren", 11, DAMAGE)
    question = "Maren: together, the two sides come to 23 damage, which would fell her"
    assert here.questions(there) == [(question, "12 damage", "11 damage", "23 damage")]
    assert meet(here, there, choice).status("Maren").damage == damage


def test_an_overspent_pool_is_asked(pair):
    for copy in pair:
        copy.do(status.spend, "Maren", Pools(willpower=3))
    assert "6 Willpower spent, which is more than she has" in pair[0].questions(pair[1])[0][0]
    assert meet(*pair, Choice.BOTH).status("Maren").spent.willpower == 4


def test_additions_to_lists_and_removals_both_stay(pair):
    here, there = pair
    here.do(cards.take_card, "Maren", "Drum")
    there.do(cards.give_card, "Maren", "klaive")
    here.do(games.set_present, "Juno", True)
    there.do(games.set_present, "Pell", True)
    assert here.news(there)["Game 1"] == "checked in: Pell"
    merged = meet(here, there)
    assert (merged.characters["Maren"].cards, set(merged.tonight.present)) == (("klaive",), {"Juno", "Pell"})


def test_one_item_given_to_two_people_is_asked(pair):
    here, there = pair
    here.do(cards.hand_over, "Drum", "Maren", "Juno")
    there.do(cards.hand_over, "Drum", "Maren", "Pell")
    assert here.questions(there)[0][1:] == ("held by Juno", "held by Pell", "held by Juno and Pell")
    assert [each.id for each in meet(here, there, Choice.THEIRS).holders("Drum")] == ["Pell"]


def answer_apart(here, there):
    """Each merges the other's copy, and keeps her own way, before she hears the other's answer."""
    left = Copy(here.campaign, "Left")
    here.bring(there, Choice.OURS)
    there.bring(left, Choice.OURS)


@pytest.mark.parametrize(("choice", "holders"), [(Choice.THEIRS, ["Pell"]), (Choice.BOTH, [])])
def test_an_item_that_each_side_answered_her_own_way_does_not_vanish(pair, choice, holders):
    for copy, who in zip(pair, ("Juno", "Pell"), strict=True):
        copy.do(cards.hand_over, "Drum", "Maren", who)
    answer_apart(*pair)
    assert [each[1:] for each in pair[0].questions(pair[1])] == [("held by Juno", "held by Pell", "held by nobody")]
    assert [each.id for each in meet(*pair, choice).holders("Drum")] == holders


def test_a_fight_that_each_side_answered_her_own_way_is_asked_again():
    (first,) = copies(start(), "First")
    first.start("duel", ["Maren"], ["Juno"])
    here, there = copies(first.campaign)
    here.key = there.key = first.key
    here.duel_round(Maren="AG", Juno="TR")
    there.duel_round(Maren="TR", Juno="AG")
    theirs, lines = there.campaign, {line.id for line in there.campaign.chronicle}
    answer_apart(here, there)
    merged = meet(here, there, Choice.THEIRS)
    assert (merged.statuses, merged.fights) == (theirs.statuses, theirs.fights)
    assert {line.id for line in merged.chronicle if not line.struck} == lines


def test_a_deletion_stays_and_against_an_edit_is_asked(pair):
    here, there = pair
    here.do(cast.delete_character, "Juno")
    here.do(cast.delete_character, "Pell")
    there.do(cast.edit_character, "Pell", pack="Weirs")
    assert here.questions(there) == [
        ("Pell is missing on one side. Keep, or delete?", "Delete", "Keep, with the changes to pack")
    ]
    assert here.news(there, Answers(prefer=Choice.THEIRS)) == {"Pell": "comes back"}
    merged = meet(here, there, Choice.THEIRS)
    assert (sorted(merged.characters), merged.status("Pell").damage) == (["Maren", "Pell"], 2)


@pytest.mark.parametrize(("choice", "damage"), [(Choice.ONE, [5]), (Choice.TWO, [2, 3])])
def test_a_name_added_on_both_sides_is_one_character_or_two(pair, choice, damage):
    for copy, amount in zip(pair, (2, 3), strict=True):
        copy.do(status.hurt, copy.do(cast.add_character, person("Fenn"), "Fenn"), amount, DAMAGE)
    merged = meet(*pair, choice)
    assert sorted(merged.status(each.id).damage for each in merged.cast() if each.name == "Fenn") == damage


def test_a_fight_comes_whole_with_its_half_entered_round_and_ours_goes_on(pair):
    here, there = pair
    there.start("duel", ["Maren"], ["Juno"]).duel_round(Maren="DF", Juno="DF")
    there.play(duel.declare, "Maren", Move.TR)
    here.start("duel", ["Pell"], ["Juno"]).play(duel.declare, "Pell", Move.DF)
    assert here.news(there)[f"{there.fight.name} (fight)"] == "1 round played; open at round 2"
    merged = meet(here, there)
    assert merged.fights[there.key].declared["Maren"].move is Move.TR
    assert merged.fights[here.key].declared["Pell"].move is Move.DF
    here.key = there.key
    here.duel_round(Juno="DF")
    assert here.fight.round == 3


def test_a_fight_played_on_both_sides_is_asked_and_the_others_results_go():
    (first,) = copies(start(), "First")
    first.start("duel", ["Maren"], ["Juno"])
    here, there = copies(first.campaign)
    here.key = there.key = first.key
    here.duel_round(Maren="AG", Juno="TR")
    there.duel_round(Maren="TR", Juno="AG")
    there.play(lifecycle.close)
    theirs, ours = there.campaign, {line.id for line in here.campaign.chronicle[len(first.campaign.chronicle) :]}
    assert "was played on both sides" in here.questions(there)[0][0]
    merged = meet(here, there, Choice.THEIRS)
    assert (merged.statuses, merged.fights) == (theirs.statuses, {})
    assert {line.id for line in merged.chronicle if line.struck is Struck.OVERRULED} == ours


def test_the_chronicle_has_each_line_once_with_its_laptop_whatever_the_clocks(pair):
    here, there = pair
    there.time -= 10**6
    for copy in (here, there, here, there):
        copy.do(status.hurt, "Juno", 1, DAMAGE)
    merged = meet(here, there)
    assert [laptop_of(merged, line.by) for line in merged.chronicle] == ["Umbra", "Umbra", "Hall", "Hall"]


def test_after_an_undo_merging_again_brings_it_back(pair):
    here, there = pair
    there.do(status.hurt, "Maren", 5, DAMAGE)
    before = here.campaign
    here.bring(there)
    here.undo()
    assert here.campaign == before
    here.bring(there)
    assert here.status("Maren").damage == 5


def test_campaigns_that_were_never_one_are_refused():
    here, there = (Copy(founded(start(), name), name) for name in ("Hall", "Umbra"))
    with refused(Refusal, "Bring from another campaign"):
        here.look(there)
