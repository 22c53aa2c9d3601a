"""Importing again, against what the last import said."""

import pytest
from attrs import evolve

from garou_desk.campaign.commands import awards, cards, status
from garou_desk.campaign.commands.cast import delete_character, edit_character, set_grid
from garou_desk.campaign.records import Life
from garou_desk.exchange import report
from garou_desk.exchange.answers import Answers
from garou_desk.exchange.plan import apply_plan, make_plan
from garou_desk.exchange.reading import Subject, Verdict
from garou_desk.exchange.sources import open_files, open_pasted
from garou_desk.printing.terms import terms
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.errors import Refusal
from garou_desk.rules.moves import Move
from garou_desk.storage import codec, library
from tests.exchange.bench import SAMPLES, Bench, lines
from tests.samples import unplayed_sample

ADA = Subject(None, "ada")
NONE_YET = Answers()


def asked(bench, content, answers=NONE_YET):
    """As the window plans it."""
    source = open_pasted(content) if isinstance(content, str) else open_files([content])
    return make_plan(source, bench.campaign, library.template, bench.desk.world.new_id, answers=answers)


def taken(bench, content, answers=NONE_YET):
    plan = asked(bench, content, answers)
    bench.desk.do(apply_plan, plan)
    return plan


def edit(bench, who, **changes):
    bench.desk.do(edit_character, bench.who(who).id, **changes)


def put(bench, record, **changes):
    bench.desk.run(lambda draft: draft.put(evolve(record, **changes)))


def held(bench, who):
    return sorted(card.name for card in bench.campaign.held(bench.who(who).id))


def physical(bench):
    return bench.who("Ada").grids[Attribute.PHYSICAL]


def set_score(bench, they, score):
    bench.desk.do(
        set_grid, bench.who("Ada").id, Attribute.PHYSICAL, physical(bench).with_scores({(Move.AG, they): score})
    )


# A heading, its first and a later cell, newer work on it, and how to read it.
VALUES = [
    ("Rage", "3", "5", lambda b: edit(b, "Ada", rage=4), lambda b: b.who("Ada").rage),
    ("Notes", "old", "other", lambda b: edit(b, "Ada", notes="new"), lambda b: b.who("Ada").notes),
    ("Pack", "", "Ash", lambda b: edit(b, "Ada", pack="Oak"), lambda b: b.who("Ada").pack),
    ("Skills", "Law", "Law x2", lambda b: edit(b, "Ada", skills=()), lambda b: b.who("Ada").skills),
    (
        "Health",
        "20",
        "30",
        lambda b: edit(b, "Ada", health=b.who("Ada").health.resized(24)),
        lambda b: b.who("Ada").health,
    ),
    ("Physical AG vs DF", "3", "9", lambda b: set_score(b, Move.DF, 7), physical),
    (
        "Glory",
        "2",
        "9",
        lambda b: b.desk.do(awards.award, [b.who("Ada").id], "Glory", 3),
        lambda b: b.campaign.totals[b.who("Ada").id],
    ),
    (
        "Status",
        "Active",
        "Retired",
        lambda b: b.desk.do(status.rule_status, b.who("Ada").id, dead=True),
        lambda b: b.campaign.life(b.who("Ada").id),
    ),
    (
        "Field: Motto",
        "Run",
        "Hide",
        lambda b: edit(b, "Ada", own=dict.fromkeys(b.who("Ada").own, "Stand")),
        lambda b: b.who("Ada").own,
    ),
    (
        "Sheet: History",
        "Born",
        "Found",
        lambda b: edit(b, "Ada", sections=(evolve(b.who("Ada").sections[0], text="Made"),)),
        lambda b: b.who("Ada").sections,
    ),
]


@pytest.mark.parametrize(("heading", "first", "later", "work", "value"), VALUES, ids=[each[0] for each in VALUES])
def test_newer_work_stays_and_a_change_on_both_sides_is_asked_once(bench, heading, first, later, work, value):
    taken(bench, f"Name,Gnosis,{heading}\nAda,1,{first}\n")
    work(bench)
    newer = value(bench)
    for gnosis in (2, 3):
        taken(bench, f"Name,Gnosis,{heading}\nAda,{gnosis},{first}\n")
        assert (value(bench), bench.who("Ada").gnosis) == (newer, gnosis)
    sheet = f"Name,Gnosis,{heading}\nAda,3,{later}\n"
    (finding,) = (each for each in asked(bench, sheet).findings if each.subject)
    (change,) = finding.changes
    assert (finding.verdict, change.taken) == (Verdict.ASK, None)
    with pytest.raises(Refusal, match="Choose first"):
        taken(bench, sheet)
    taken(bench, sheet, Answers().deciding({ADA: {change.key: False}}))
    assert [each.verdict for each in asked(bench, sheet).findings if each.subject] == [Verdict.KEEP]
    assert value(bench) == newer
    # With nobody to ask, the sheet is applied and the loss is listed.
    assert len(report.overwritten(bench.take(sheet).findings)) == 1
    assert value(bench) != newer


def test_two_scores_of_one_card_merge_but_its_removal_is_asked(bench):
    taken(bench, "Name,Physical AG vs DF,Physical AG vs BP\nAda,3,6\n")
    set_score(bench, Move.DF, 7)
    taken(bench, "Name,Physical AG vs DF,Physical AG vs BP\nAda,3,8\n")
    assert [physical(bench).score(Move.AG, they) for they in (Move.DF, Move.BP)] == [7, 8]
    assert asked(bench, "Name,Attribute Cards\nAda,None\n").count(Verdict.ASK) == 1


def test_cards_given_taken_and_renamed_here_merge_with_the_sheets(bench):
    taken(bench, 'Name,Items\nAda,"Rope, Map, Lamp"\nBo,Bell\n')
    ada = bench.who("Ada").id
    bench.desk.do(cards.give_card, ada, bench.card("Bell").id)
    bench.desk.do(cards.delete_card, bench.card("Map").id)
    put(bench, bench.card("Rope"), name="Cord")
    plan = taken(bench, 'Name,Items\nAda,"Rope, Map, Flint"\n')
    assert held(bench, "Ada") == ["Bell", "Cord", "Flint"]
    assert lines(plan, Verdict.ADD) == ["Flint (Item)"]
    assert not {"Rope", "Map"} & {card.name for card in bench.campaign.cards.values()}


def test_a_cards_newer_values_and_name_stay(bench):
    sheet = "Name,Kind,Text,Cost,Effects,AG Bonus\nHide,Power,Old.,{} Rage,Toughness +1,1\n"
    taken(bench, sheet.format(1))
    put(bench, bench.card("Hide"), name="Pelt", text="New.", effects=(), bonus=None, rounds=3)
    before = bench.card("Pelt")
    taken(bench, sheet.format(2))
    assert bench.card("Pelt") == evolve(before, cost=evolve(before.cost, rage=2))


def test_a_forms_newer_figures_stay(bench):
    sheet = "Name,Kind,Form Rage,Form Fire\nCrinos,Form,1,{}\n"
    taken(bench, sheet.format(5))
    settings = bench.campaign.settings
    form = bench.card("Crinos").form
    forms = {**settings.tables.forms, form: evolve(settings.tables.forms[form], rage=7)}
    put(bench, settings, tables=evolve(settings.tables, forms=forms))
    taken(bench, sheet.format(6))
    line = bench.campaign.settings.tables.forms[form]
    assert (line.rage, line.fire) == (7, 6)


def test_grapevine_again_changes_nothing_that_is_newer(bench):
    taken(bench, SAMPLES / "pack.gex")
    who = next(each for each in bench.campaign.cast() if each.cards)
    edit(bench, who.name, notes="Mine alone.", rage=9, description="", name="Someone Else")
    bench.desk.do(cards.take_card, who.id, who.cards[0])
    plan = asked(bench, SAMPLES / "pack.gex")
    assert (plan.changes_anything, plan.count(Verdict.KEEP), plan.count(Verdict.ASK)) == (False, 1, 0)


def test_marked_text_and_a_holders_note_stay_as_she_has_reworded_them(bench):
    taken(bench, SAMPLES / "pack.gex")
    who = next(each for each in bench.campaign.cast() if each.card_notes)
    put(bench, who, notes="Saw nothing.", card_notes=dict.fromkeys(who.card_notes, "advanced"))
    plan = asked(bench, SAMPLES / "pack.gex")
    assert (plan.changes_anything, plan.count(Verdict.ASK)) == (False, 0)


def test_marked_text_that_is_new_or_was_unticked_is_offered(bench):
    taken(bench, "Name,Description\nAda,Tall. [ST]One.[/ST]\n")
    sheet = "Name,Description\nAda,Tall. [ST]One.[/ST] [ST]Two.[/ST]\n"
    taken(bench, sheet, Answers().deciding({ADA: {"notes": False}}))
    assert bench.who("Ada").notes == "One."
    taken(bench, sheet)
    assert bench.who("Ada").notes == "One.\nTwo."


def test_someone_deleted_here_returns_only_if_she_is_ticked(bench):
    sheet = "Name,Status\nAda,Dead\n"
    taken(bench, sheet)
    bench.desk.do(delete_character, bench.who("Ada").id)
    assert not asked(bench, sheet).changes_anything
    assert report.overwritten(bench.plan(sheet).findings) == ["Ada (Mortal): deleted → added again"]
    taken(bench, sheet, Answers().ticking({ADA: True}))
    assert bench.campaign.life(bench.who("Ada").id) is Life.DEAD


def test_what_is_unticked_is_left_out_and_offered_again(bench):
    taken(bench, "Name,Rage,Gnosis\nAda,1,1\n")
    sheet = "Name,Rage,Gnosis,Items,Glory\nAda,2,2,Rope,\nBo,lots,1,Bell,4\nCy,1,1,Rope,\n"
    answers = Answers().deciding({ADA: {"rage": False}})
    rope = next(each.subject for each in asked(bench, sheet).findings if each.text == "Rope (Item)")
    taken(bench, sheet, answers.ticking({Subject(None, "bo"): False, rope: False}))
    assert [(each.name, each.rage, each.gnosis, each.cards) for each in bench.campaign.cast()] == [
        ("Ada", 1, 2, ()),
        ("Cy", 1, 1, ()),
    ]
    assert not bench.campaign.awards
    assert not {"Rope", "Bell"} & {card.name for card in bench.campaign.cards.values()}
    assert asked(bench, "Name,Rage\nAda,2\n").count(Verdict.CHANGE) == 1


def test_a_mend_lasts_only_while_the_cell_is_the_same(bench):
    source = open_pasted("Name,Rage\nAda,lots\n")
    answers = Answers().mending(source.sheets[0], 1, 1, "4")
    assert answers.for_new_reading(source) == answers
    assert not answers.for_new_reading(open_pasted("Name,Rage\nAda,5\n")).mends
    taken(bench, "Name,Rage\nAda,lots\n", answers)
    assert bench.who("Ada").rage == 4


@pytest.mark.parametrize(
    ("old", "new", "likely"),
    [
        ("Ysolde Ash,,1,", "Ysolde Ash-Walker,,1,", True),
        ("Renee,,1,", "Renée,,1,", True),
        ("Katherine,,1,", "Catherine,,1,", True),
        ("Alder,Player One,3,Fianna", "Bites-the-Wind,Player One,3,Fianna", True),
        ("Alder,Player One,3,Fianna", "Birch,Player One,5,Uktena", False),
        ("Alder,Player One,3,Fianna", "Birch,Player Two,3,Fianna", False),
        ("Guard 1,,1,", "Guard 2,,1,", False),
    ],
)
def test_a_likely_rename_is_suggested(bench, old, new, likely):
    taken(bench, f"Name,Player,Rage,Tribe\n{old}\n")
    (who,) = bench.campaign.characters
    plan = asked(bench, f"Name,Player,Rage,Tribe\n{new}\n")
    assert [each.likely for each in plan.findings if each.likely] == ([who] if likely else [])


def test_what_is_remembered_is_small_and_gives_no_text_away(tmp_path):
    bench = Bench(tmp_path)
    bench.take(Bench(tmp_path, unplayed_sample()).exported())
    whole, bare = (
        len(codec.encode_campaign(each)) for each in (bench.campaign, evolve(bench.campaign, last_imports={}))
    )
    assert whole < 1.7 * bare
    assert bench.campaign.cast()[0].name not in str(bench.campaign.last_imports)
    assert not asked(bench, bench.exported().decode()).changes_anything


@pytest.mark.parametrize(("cells", "works"), [(",", None), ("rounds,1", "For 1 round"), (",2", "For 2 rounds")])
def test_a_duration_is_printed_only_if_the_sheet_gave_one(bench, tmp_path, cells, works):
    bench.take(f"Name,Kind,Cost,Lasts,Rounds\nThick Hide,Power,1 Rage,{cells}\n")
    copy = Bench(tmp_path)
    copy.take(bench.exported("out.xlsx"))
    for each in (bench, copy):
        assert dict(terms(each.campaign, each.card("Thick Hide"))).get("Works") == works


def test_a_template_gives_no_rank_breed_or_skill(bench):
    bench.take("Name,Tribe\nAda,Fianna\n")
    ada = bench.who("Ada")
    assert (ada.rank, ada.breed, ada.skills, ada.kind) == ("", "", (), "Garou")


def test_her_player_tells_which_of_two_namesakes_a_row_means(bench):
    bench.take("Name,Namesake,Player,Rage\nAsh,1,Kim,1\nAsh,2,Lee,2\n")
    bench.take("Name,Player,Rage\nAsh,Lee,5\n")
    assert sorted((each.player, each.rage) for each in bench.campaign.cast()) == [("Kim", 1), ("Lee", 5)]
    assert "unclear which is meant" in bench.problems("Name,Player,Rage\nAsh,Jo,5\n")[0]
