"""What columns and sheets are taken to hold, what she can say instead, and how that is remembered."""

import pytest

from garou_desk.campaign.records import CardKind
from garou_desk.exchange.choices import CAST, LEAVE_OUT, NOTHING, Choices
from garou_desk.exchange.reading import Verdict
from garou_desk.rules.traits import Kind, Pools
from tests.exchange.bench import lines, workbook

FRENCH = "Nom,Clan,Rage,Notes\nAda,Fianna,3,Private\n"
MEANINGS = {"Nom": "name", "Clan": "tribe", "Rage": "gnosis", "Notes": LEAVE_OUT}


def meanings(plan, table=0):
    return [column.meaning for column in plan.outline.tables[table].columns]


@pytest.mark.parametrize("heading", ["Character Name", "Character", "PC Name", "PC"])
def test_name_beside_the_characters_name_is_the_player(bench, heading):
    plan = bench.take(f"Name,{heading},Type,Tribe,Text\nJo,Alder,PC,Fianna,Joined\nSam,Birch,NPC,Uktena,\n")
    cast = [(each.name, each.kind, each.player) for each in bench.campaign.cast()]
    assert cast == [("Alder", Kind.GAROU, "Jo"), ("Birch", Kind.GAROU, "Sam")]
    names, role = lines(plan, Verdict.NOTE)
    assert "“Name” is taken to be the Player" in names
    assert "“PC” says who plays her" in role


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Character,Player\nJo B,Alder,Jo\n", ["", "name", "player"]),
        ("Name,Character\nAlder,Alder\n", ["name", "name"]),
        ("Name,PC\nAlder,Yes\n", ["name", ""]),
        ("NPC,Rage,Gn,WP\nAlder,1,2,3\n", ["name", "rage", "gnosis", "willpower"]),
        ("Name,Card Name,Kind\nJo,Howl,Power\n", ["", "name", "kind"]),
        ("Gear,Text\nRope,Long\n", ["name", "text"]),
        ("Name,Gear\nAlder,Rope\n", ["name", "Items"]),
        ('Name,Background\nAlder,"Allies 2, Pure Breed"\n', ["name", "Backgrounds"]),
        ("Name,Background\nAlder,Born by the weir in 1971\n", ["name", "description"]),
        ("Name,Description,Background\nAlder,Tall,Born by the weir\n", ["name", "description", "new:section"]),
    ],
)
def test_headings_that_depend_on_their_company(bench, text, expected):
    assert meanings(bench.take(text)) == expected


def test_a_role_may_stand_beside_the_kind(bench):
    bench.take("Name,Kind,Type\nA,Spirit,NPC\nB,Garou NPC,\nC,PC (Garou),\nD,N.P.C.,\n")
    assert [each.kind for each in bench.campaign.cast()] == [Kind.SPIRIT, Kind.GAROU, Kind.GAROU, Kind.MORTAL]


@pytest.mark.parametrize(
    ("written", "cost"),
    [
        ("1 WP", Pools(willpower=1)),
        ("2Gn + 1 wp.", Pools(gnosis=2, willpower=1)),
        ("Will 2", Pools(willpower=2)),
        ("1 Rage point and 1 Willpower", Pools(rage=1, willpower=1)),
    ],
)
def test_short_forms_on_cards(bench, written, cost):
    bench.take(f"Name,Kind,Cost,Test\nHide,Power,{written},Gn\nOld Map,Gear,,\nUncle,Background,,WP\n")
    hide, old_map, uncle = map(bench.card, ("Hide", "Old Map", "Uncle"))
    assert (hide.cost, old_map.kind, uncle.kind) == (cost, CardKind.ITEM, CardKind.BACKGROUND)
    assert (hide.test, uncle.test) == ("gnosis", "will")


def test_a_recognised_column_can_be_remapped_or_left_out(bench):
    plan = bench.take(FRENCH, choices=bench.mapped(FRENCH, MEANINGS))
    ada = bench.who("Ada")
    assert (ada.tribe, ada.gnosis, ada.notes) == ("Fianna", 3, "")
    assert lines(plan, Verdict.SKIP) == ["in.csv, row 1, column D: The column “Notes”, which you left out."]


def test_a_field_or_a_section_that_is_left_out_is_not_made(bench):
    text = "Name,Field: Debt,Sheet: Goals\nAda,3,Win\n"
    bench.take(text, choices=bench.mapped(text, {"Field: Debt": LEAVE_OUT, "Sheet: Goals": "notes"}))
    ada = bench.who("Ada")
    assert (bench.campaign.settings.own_fields, ada.sections, ada.notes) == ((), (), "Win")


def test_choosing_the_names_makes_name_the_player(bench):
    text = "Name,Alias\nJo,Alder\n"
    bench.take(text, choices=bench.mapped(text, {"Alias": "name"}))
    assert bench.who("Alder").player == "Jo"


def test_several_columns_can_make_up_one_list(bench):
    text = "Name,Items,Gear,Pocket\nAda,Rope,Lamp,Chalk\nBo,,Lamp,\n"
    bench.take(text, choices=bench.mapped(text, {"Pocket": "Items"}))
    held = [[card.name for card in bench.campaign.held(each.id)] for each in bench.campaign.cast()]
    assert held == [["Rope", "Lamp", "Chalk"], ["Lamp"]]


def test_what_a_sheet_holds_can_be_overruled(bench):
    text = "Name,Description\nOld Map,Torn\n"
    bench.take(text, choices=bench.mapped(text, {}, holds="Item"))
    assert (bench.card("Old Map").text, bench.campaign.cast()) == ("Torn", [])
    text = "Name,Text,Cost\nAda,Tall,Dear\n"
    bench.take(text, "b.csv", bench.mapped(text, {"Text": "description"}, "b.csv", CAST))
    assert bench.who("Ada").description == "Tall"


def test_a_choice_holds_under_repeated_headings(bench):
    text = "Name,Rage,Tribe\nAda,1,\nName,Rage,Tribe\nBo,5,\n"
    bench.take(text, choices=bench.mapped(text, {"Rage": "gnosis"}))
    assert bench.who("Bo").gnosis == 5


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cast.csv", FRENCH),
        ("cast.csv", "Autumn game\nPack,Notes,Rage,Clan,Nom\nFord,Private,3,Fianna,Ada\n"),
        ("Copy of cast v2 (1).csv", "Nom,Clan,Rage,Notes,Pack\nAda,Fianna,3,Private,Ford\n"),
        ("download.csv", FRENCH),
    ],
)
def test_the_mapping_is_remembered(bench, name, text):
    bench.take(FRENCH, "cast.csv", bench.mapped(FRENCH, MEANINGS, "cast.csv"))
    plan = bench.take(text.replace("Ada", "Bo"), name)
    bo = bench.who("Bo")
    assert (bo.tribe, bo.gnosis, bo.notes) == ("Fianna", 3, "")
    assert "Read as you chose" in lines(plan, Verdict.NOTE)[0]
    assert not bench.plan(text.replace("Ada", "Bo"), name).worth_applying


def test_another_sheet_is_read_by_its_own_headings(bench):
    bench.take(FRENCH, choices=bench.mapped(FRENCH, MEANINGS))
    for name in ("in.csv", "other.csv"):
        assert meanings(bench.plan("Name,Rage,Pack\nBo,1,Ford\n", name)) == ["name", "rage", "pack"]


def test_a_sheet_that_was_left_out_stays_out_and_its_twin_stays_in(bench):
    book = workbook(Old=[["Name", "Rage"], ["Ada", 1]], Cast=[["Name", "Rage"], ["Bo", 2]])
    bench.take(book, "a.xlsx", bench.mapped(book, {}, "a.xlsx", NOTHING))
    for name in ("a.xlsx", "a (1).xlsx"):
        assert [table.holds for table in bench.plan(book, name).outline.tables] == [NOTHING, CAST]


def test_choices_can_be_forgotten_and_undo_takes_them_back(bench):
    bench.take(FRENCH, choices=bench.mapped(FRENCH, MEANINGS))
    forgotten = Choices().forgetting(bench.plan(FRENCH).outline.tables[0])
    assert meanings(bench.plan(FRENCH, choices=forgotten)) == ["", "", "rage", "notes"]
    bench.desk.undo()
    assert not bench.campaign.sheet_choices


def test_a_column_that_became_a_field_goes_on_filling_it(bench):
    text = "Name,Rank\nAda,3\n"
    bench.take(text, choices=bench.mapped(text, {"Rank": "new:number:True"}))
    bench.take(text.replace("3", "4"))
    (field,) = bench.campaign.settings.own_fields
    assert (field.name, field.secret, bench.who("Ada").own) == ("Rank", True, {field.id: "4"})


@pytest.mark.parametrize(("written", "total"), [("(3)", -3), ("3-", -3), ("1 200", 1200), ("1’200", 1200)])
def test_figures_as_accountants_write_them(bench, written, total):
    bench.take(f"Name,XP,Field: Debt (number)\nAda,{written},{written}\n")
    ada = bench.who("Ada")
    assert (bench.campaign.totals[ada.id], list(ada.own.values())) == ({"Experience": total}, [str(total)])


@pytest.mark.parametrize("written", ["1,200", "1.200"])
def test_a_mark_that_could_be_thousands_is_not_guessed(bench, written):
    assert "could be 1200" in lines(bench.plan(f"Name;XP\nAda;{written}\n"), Verdict.NOTE)[0]


@pytest.mark.parametrize("written", ["n/a", "-", "—"])
def test_a_dash_for_a_number_is_a_blank(bench, written):
    bench.take("Name,Rage,Regenerates\nAda,4,Yes\n")
    plan = bench.take(f"Name,Rage,Regenerates\nAda,{written},{written}\n")
    assert (bench.who("Ada").rage, bench.who("Ada").regenerates) == (4, False)
    assert "Rage is blank here" in lines(plan, Verdict.NOTE)[0]


def test_two_choices_made_on_one_outline_both_count(bench):
    table = bench.plan(FRENCH).outline.tables[0]
    choices = Choices().mapping(table, table.columns[0], "name").mapping(table, table.columns[1], "tribe")
    assert meanings(bench.plan(FRENCH, choices=choices))[:2] == ["name", "tribe"]


@pytest.mark.parametrize("rows", ["One,Alder,3\nTotal,,3\n", ",Alder,3\n"])
def test_a_row_of_totals_or_an_empty_name_column_beside_the_characters_names(bench, rows):
    bench.take(f"Name,Character Name,Rage\n{rows}")
    assert [(each.name, each.rage) for each in bench.campaign.cast()] == [("Alder", 3)]


def test_char_heads_the_names_and_their_lack_is_one_problem(bench):
    bench.take("Char,Tribe,WP\nAda,Fianna,4\n")
    assert bench.who("Ada").tribe == "Fianna"
    bench.take("Name,Char,WP\nBo,3,4\n")
    assert bench.who("Bo").player == ""
    (problem,) = bench.problems("Who,Tribe,WP\nAda,Fianna,4\n")
    assert "choose Name for it" in problem
