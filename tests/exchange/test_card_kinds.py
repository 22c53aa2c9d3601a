"""Forms and difficulties on a sheet of cards, and the whole workbook going round."""

import io

import pytest
from attrs import evolve
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from garou_desk.campaign.commands import awards, forms
from garou_desk.campaign.records import Card, CardKind
from garou_desk.campaign.state import Campaign
from garou_desk.cli import main
from garou_desk.exchange.reading import Verdict
from garou_desk.rules.advancement import Track
from garou_desk.rules.cards.grid import Bonus, Grid
from garou_desk.rules.effects.effect import Effect, Proviso
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Form
from garou_desk.storage import library
from tests.exchange.bench import Bench, lines, workbook
from tests.exchange.test_export import SLOW, TIDY, UNTIDY, campaigns, effects, grids

FORM_NAMES = ("War Shape", "Rabe", "Crinos", "Glabro", "Weapon", "Name", "Ása")


def contents(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def table(campaign):
    return list(campaign.settings.tables.forms.values())


@st.composite
def whole_campaigns(draw):
    """With difficulties, totals, and forms that are renamed, refigured or the designer's own."""
    bench = Bench(None, draw(campaigns(UNTIDY)))
    do, campaign = bench.desk.do, lambda: bench.campaign
    with_cards = draw(st.lists(st.sampled_from(list(Form)[1:]), unique=True))
    for form in with_cards:
        do(lambda draft, form=form: draft.put(Card(id=form.value, name=form.value, kind=CardKind.FORM, form=form)))
    for name in draw(st.lists(st.sampled_from(FORM_NAMES), max_size=4)):
        if name in (each.name for each in table(campaign())):
            continue
        if with_cards and draw(st.booleans()):
            do(forms.rename_form, draw(st.sampled_from(with_cards)), name)
        else:
            do(forms.add_form, name, draw(st.sampled_from(list(campaign().settings.tables.forms))))
    cards = dict(campaign().cards)
    for form, card in campaign().form_cards.items():
        figures = {"short_move": draw(st.sampled_from([0, 0.5, 1.125, 3])), "rage": draw(st.integers(-9, 9))}
        do(forms.edit_form, form, hands=draw(st.booleans()), everyone=draw(st.booleans()), **figures)
        own = (Effect("toughness", 1, only=Proviso(form=form)), *draw(st.lists(effects(TIDY), max_size=1)))
        cards[card.id] = evolve(card, bonus=draw(st.none() | grids(Bonus, -99)), effects=own, notes=draw(TIDY))
    for number, (name, grid) in enumerate(draw(st.lists(st.tuples(TIDY, grids(Grid, 0)), max_size=3))):
        cards[f"d{number}"] = Card(id=f"d{number}", name=name, kind=CardKind.DIFFICULTY, grid=grid, text=draw(UNTIDY))
    for who in campaign().characters:
        do(awards.enter, who, draw(st.sampled_from(Track)).value, draw(st.integers(-1, 1)), "")
    return evolve(campaign(), cards=cards)


@settings(suppress_health_check=SLOW, max_examples=30, phases=[Phase.generate])
@given(whole_campaigns())
def test_export_import_export_gives_the_same_workbook(tmp_path, campaign):
    first, second = Bench(tmp_path, campaign), Bench(tmp_path, Campaign())
    exported = first.exported("out.xlsx")
    second.take(exported)
    assert contents(second.exported("out.xlsx")) == contents(exported)
    assert len(second.campaign.cards) == len(campaign.cards)
    assert table(second.campaign) == table(campaign)
    assert not first.plan(exported).records


def test_every_card_of_the_library_comes_back_whole(tmp_path):
    def cards(campaign):
        return {card.name: evolve(card, id="-", look=None) for card in campaign.cards.values()}

    first, second = Bench(tmp_path, library.library()), Bench(tmp_path, Campaign())
    second.take(first.exported("out.xlsx"))
    assert {card.kind for card in second.campaign.cards.values()} == set(CardKind)
    assert cards(second.campaign) == cards(first.campaign)


def test_the_sample_goes_round_on_the_command_line(tmp_path):
    first, second, made = tmp_path / "first.xlsx", tmp_path / "second.xlsx", str(tmp_path / "new.garou")
    first.write_bytes(Bench(tmp_path, library.sample()).exported("out.xlsx"))
    assert (main(["import", str(first), "--into", made]), main(["export", made, str(second)])) == (0, 0)
    assert contents(second.read_bytes()) == contents(first.read_bytes())


def test_a_row_makes_a_form_that_other_rows_may_name(bench):
    plan = bench.take("Name,Kind,AG,Effects\nBeak,Power,,Damage +1 in Raven\nRaven,Form,2,\n")
    raven = bench.card("Raven")
    assert list(bench.campaign.settings.tables.forms)[-1] == raven.form == bench.card("Beak").effects[0].only.form
    assert raven.bonus == Bonus.by_column({Move.AG: 2})
    assert any("A new form, after Lupus." in finding.details for finding in plan.findings)
    bench.desk.undo()
    assert len(table(bench.campaign)) == 5


def test_a_renamed_form_answers_to_its_first_name_and_keeps_its_new_one(bench):
    bench.desk.do(forms.rename_form, Form.CRINOS, "War Shape")
    plan = bench.take(workbook(Forms=[["Name", "Text", "Form Toughness"], ["crinos", "Huge.", 3]]))
    assert (bench.card("War Shape").text, bench.campaign.settings.tables.forms[Form.CRINOS].toughness) == ("Huge.", 3)
    assert "Form Toughness: 1 → 3" in plan.findings[-1].details


def test_a_difficulty_by_its_columns_and_then_one_cell(bench):
    bench.take("Name,Kind,AG,DF,TR,BP,RT\nCliff,Difficulty,7,6,5,4,-3\n")
    plan = bench.take("Name,Kind,AG vs DF\nCliff,Difficulty,9\n")
    cliff = bench.card("Cliff")
    assert [cliff.grid.score(Move.AG, they) for they in Move] == [7, 9, 0, 7, 7]
    assert (cliff.grid.score(Move.RT, Move.AG), cliff.bonus, len(lines(plan, Verdict.CHANGE))) == (3, None, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Kind,AG\nCliff,Difficulty,7\n", "Cliff: A new difficulty needs every score, and lacks DF vs AG"),
        ("Name,Kind,AG\n4 Hard,Difficulty,-1\n", "from 0 to 99"),
        ("Name,Kind,AG vs TR\n4 Hard,Difficulty,1\n", "fixed zero"),
        ("Name,Kind\nHomid,Form\n", "Homid has no form card"),
        ("Name,Kind,Standard Form\nHispo,Form,Crinos\n", "Another form has this name"),
        ("Name,Kind,Standard Form\nA,Form,Crinos\nB,Form,Crinos\n", "A form has one card"),
        ("Name,Kind,Form Short Move\nCrinos,Form,9\n", "no longer than the full"),
        ("Name,Kind\n" + "".join(f"F{n},Form\n" for n in range(26)), "at most 30 forms"),
    ],
    ids=range(8),
)
def test_problems(bench, text, cause):
    (problem,) = bench.problems(text)
    assert cause in problem
    assert ", row " in problem


def test_a_column_headed_form_or_difficulty_names_no_cards(bench):
    bench.take("Weapon,Difficulty,Text\nSpear,6,Long.\n")
    assert bench.card("Spear").kind is CardKind.WEAPON
