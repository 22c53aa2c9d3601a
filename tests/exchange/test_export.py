import io
import zipfile
from pathlib import PurePath

import pytest
from attrs import evolve, fields
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.exchange.columns import CARDS, CHARACTERS
from garou_desk.exchange.export import blank_template
from garou_desk.rules.cards.grid import Attribute, Bonus, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.rules.effects.effect import Effect, On, Proviso, When
from garou_desk.rules.effects.table import EFFECT_TYPES, UNREAD, Amount, Word
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Form, Kind, Lasts, Pools, Skill
from tests.exchange.bench import CAST, Bench, rows_of
from tests.samples import unplayed_sample

AWKWARD = [
    *("=1+1", "+1", "-2", "@SUM(A1)", "'=1+1", "''=1", "'Tis", "'", "007", "'007", "5-9", "May 5", "1e3", "TRUE", "4"),
    *("#REF!", "N/A", "None", "Total", "Name", "AG", "DF", "Weapon", "# 1", "sep=;", "```", "Knife #2"),
    *('"Rain"', 'a "b", c', "a;b", "Lore, Garou", "Brawl x2", "Law 3", "<r>a</r>", "<b>&amp;", "_x0041_", "Renée 🐺"),
]
TIDY = st.sampled_from(AWKWARD)
UNTIDY = TIDY | st.text(" \t\r\n\0\xa0'\",;=#x×2aAe\u0301", max_size=6) | st.text(max_size=6)
SLOW = [HealthCheck.function_scoped_fixture, HealthCheck.too_slow, HealthCheck.data_too_large]


def grids(kind, low):
    def made(chance, extraordinary):
        return kind.of(lambda *_: chance.randint(low, 99), True).marked(extraordinary)

    return st.builds(made, st.randoms(use_true_random=True), st.booleans())


@st.composite
def effects(draw, text):
    """Any row of the table, with any timing and proviso, or words that could not be read."""
    row = draw(st.sampled_from([*EFFECT_TYPES.values(), UNREAD]))
    if row is UNREAD:
        return Effect(row.key, word=draw(st.sampled_from(["None", "-", "=1+1", "Glows, faintly", "Tuffness +2"])))
    forms = st.sampled_from([form.value for form in Form])
    words = {Word.NONE: st.just(""), Word.FORM: forms, Word.TEST: st.sampled_from(["Lore", "Social", "First Aid"])}
    amounts = {Amount.NONE: st.just(1), Amount.POSITIVE: st.integers(0, 999), Amount.SIGNED: st.integers(-999, 999)}
    kinds = st.none() | st.sampled_from(Kind)
    only = st.builds(
        Proviso,
        move=st.none() | st.sampled_from(Move),
        form=st.just("") | forms,
        against=kinds,
        not_against=kinds,
        system=st.none() | st.sampled_from(System),
    )
    return Effect(
        row.key,
        draw(amounts[row.amount]),
        word=draw(words.get(row.word, text)),
        per_success=row.amount is not Amount.NONE and draw(st.booleans()),
        on=draw(st.sampled_from(On)),
        when=draw(st.sampled_from(When)),
        rounds=draw(st.integers(1, 999)),
        only=draw(only),
    )


@st.composite
def cards_with_terms(draw):
    rating = st.integers(0, 99)
    card = st.builds(
        Card,
        id=st.just("-"),
        name=TIDY,
        kind=st.sampled_from([kind for kind in CardKind if kind.holdable]),
        lasts=st.sampled_from(Lasts),
        effects=st.lists(effects(TIDY), max_size=6).map(tuple),
        test=st.sampled_from([None, "gnosis", "will", "lore"]),
        challenge=st.none() | st.sampled_from(Attribute),
        **dict.fromkeys(("needs", "level", "gnosis"), rating),
        **dict.fromkeys(("instant", "greater", "legacy"), st.booleans()),
    )
    return draw(st.lists(card, min_size=1, max_size=6, unique_by=lambda each: each.kind))


@st.composite
def campaigns(draw, text):
    name, rating = text.filter(str.strip), st.integers(0, 99)
    skills = st.lists(
        st.builds(Skill, name, st.integers(1, 99), st.just("") | name), max_size=3, unique_by=lambda s: s.name
    ).map(tuple)
    starts = st.lists(st.integers(1, 999), min_size=4, max_size=4, unique=True).map(sorted)
    # Few names, so that some are shared.
    names = st.sampled_from(draw(st.lists(name, min_size=1, max_size=4)))
    card = st.builds(
        Card,
        id=st.just("card"),
        name=names,
        kind=st.sampled_from([kind for kind in CardKind if kind.holdable]),
        text=text,
        cost=st.builds(Pools, rating, rating, rating),
        uses=st.none() | st.integers(1, 999),
        lasts=st.sampled_from(Lasts),
        attribute=st.sampled_from(Attribute),
        bonus=st.none() | grids(Bonus, -99),
        group=st.booleans(),
        effects=st.lists(effects(name), max_size=2).map(tuple),
    )
    cards = {f"c{n}": evolve(each, id=f"c{n}") for n, each in enumerate(draw(st.lists(card, max_size=4)))}
    character = st.builds(
        Character,
        id=st.just("character"),
        name=names,
        kind=st.sampled_from(Kind),
        **dict.fromkeys(("player", "pack", "rank", "tribe", "auspice", "breed", "influences"), st.just("") | text),
        **dict.fromkeys(("description", "notes"), st.lists(text, max_size=2).map("\n".join)),
        **dict.fromkeys(("rage", "gnosis", "willpower", "mob_score", "toughness", "free_levels", "lore"), rating),
        **dict.fromkeys(("template", "hidden", "regenerates"), st.booleans()),
        cards=st.lists(st.sampled_from(list(cards)), unique=True).map(tuple) if cards else st.just(()),
        grids=st.dictionaries(st.sampled_from(Attribute), grids(Grid, 0)),
        health=st.builds(Health, st.integers(1, 999)) | starts.map(lambda s: Health(s[3], tuple(s[:3]))),
        skills=skills,
        professions=skills,
        hobbies=st.lists(name, max_size=3).map(tuple),
        essence=st.integers(1, 999),
        frenzy_modifier=st.integers(-99, 99),
    )
    cast = {f"p{n}": evolve(each, id=f"p{n}") for n, each in enumerate(draw(st.lists(character, max_size=4)))}
    return Campaign(characters=cast, cards=cards)


def without_ids(campaign):
    def anonymous(character):
        held = sorted((evolve(card, id="-") for card in campaign.held(character.id)), key=lambda card: card.kind)
        return evolve(character, id="-", cards=(), health=Health()), character.health.starts, held

    return [anonymous(character) for character in campaign.cast()]


@settings(suppress_health_check=SLOW)
@given(campaigns(UNTIDY), st.sampled_from(["out.csv", "out.xlsx"]))
def test_export_import_export_gives_the_same_csv(tmp_path, campaign, name):
    first, second = Bench(tmp_path, campaign), Bench(tmp_path, Campaign())
    second.take(first.exported(name))
    assert second.exported() == first.exported()
    assert not first.plan(first.exported(name)).records


@settings(suppress_health_check=SLOW, max_examples=40)
@given(campaigns(TIDY))
def test_a_workbook_brings_back_every_field_and_every_held_card(tmp_path, campaign):
    second = Bench(tmp_path, Campaign())
    second.take(Bench(tmp_path, campaign).exported("out.xlsx"))
    assert without_ids(second.campaign) == without_ids(campaign)


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_awkward_text_comes_back_unchanged(tmp_path, name):
    cast = {
        text: Character(id=text, name=text, notes=f"{text}\n\n{text}", skills=(Skill(text, 2),), hobbies=(text,))
        for text in AWKWARD
    }
    first, second = Bench(tmp_path, Campaign(characters=cast)), Bench(tmp_path)
    second.take(first.exported(name))
    assert without_ids(second.campaign) == without_ids(first.campaign)


def test_no_field_of_a_character_lacks_a_column():
    left_out = {"id", "extra", "forms", "literal"}
    in_several_columns = {"cards", "counts", "card_notes", "grids", "own", "sections"}
    keys = {"retired" if key == "status" else key for key in CHARACTERS.by_key}
    assert {field.name for field in fields(Character)} - keys == left_out | in_several_columns


def test_no_field_of_a_card_that_can_be_held_lacks_a_column():
    # A blank Lasts says that it is untimed.
    exported = {"untimed", *(column.key for column in CARDS.columns)}
    assert {field.name for field in fields(Card)} - exported == {"id", "form", "grid", "bonus", "literal", "look"}


@settings(suppress_health_check=SLOW)
@given(cards_with_terms())
def test_a_workbook_brings_back_any_effects_and_terms(tmp_path, cards):
    first = Bench(tmp_path, Campaign(cards={card.kind: evolve(card, id=card.kind) for card in cards}))
    second = Bench(tmp_path, Campaign())
    second.take(first.exported("out.xlsx"))
    assert {card.kind: evolve(card, id="-") for card in second.campaign.cards.values()} == {c.kind: c for c in cards}


def test_an_export_starts_as_the_sample_does_and_is_sorted_by_name(bench):
    bench.take(CAST)
    heading, *sample = rows_of(CAST)
    assert [row[: len(heading)] for row in rows_of(bench.exported().decode("utf-8-sig"))] == [heading, *sorted(sample)]


def test_a_formula_stays_text(bench):
    bench.take("Name\n=1+1\n")
    assert rows_of(bench.exported().decode())[1][0] == "'=1+1"
    content = io.BytesIO(bench.exported("out.xlsx"))
    with zipfile.ZipFile(content) as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")
    content.seek(0)
    assert CalamineWorkbook.from_filelike(content).get_sheet_by_name("Cast").to_python()[1][0] == "=1+1"


def test_the_sample_campaign_goes_round(tmp_path):
    first, second = Bench(tmp_path, unplayed_sample()), Bench(tmp_path)
    second.take(first.exported())
    assert second.exported() == first.exported()


@pytest.mark.parametrize("name", ["blank.csv", "blank.xlsx"])
def test_a_blank_template_imports_as_nothing(bench, name):
    assert bench.plan(blank_template(PurePath(name))).findings == []
