from pathlib import Path

import pytest
from attrs import evolve

from garou_desk.campaign.commands.forms import add_form, rename_form, set_own_forms
from garou_desk.campaign.records import CardKind, OwnForm
from garou_desk.campaign.state import Campaign
from garou_desk.exchange.reading import Verdict
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.traits import Form, Lasts
from garou_desk.storage import codec
from tests.exchange.bench import CARDS, Bench, lines
from tests.table import effects_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
OLD_EXPORTS = [("format-1/game.json", "game.xlsx"), ("version-1.json", "version-1.xlsx")]


def migrated(name):
    return codec.decode_campaign((FIXTURES / name).read_text(encoding="utf-8"))


def test_effects_and_terms_are_read(bench):
    bench.take(
        "Name,Kind,Effects,Test,Needs,Challenge,Level,Gnosis Rating,Greater,Lasts\n"
        'Stare,Gift,"Toughness +2; on a hit, target stunned",willpower,2,social,3,,,game\n'
        "Salt,Talens,none,,,,,5,yes,\n"
    )
    stare, salt = bench.card("Stare"), bench.card("Salt")
    assert stare.effects == effects_of("Toughness +2; on a hit, target stunned for 1 round")
    assert (stare.test, stare.needs, stare.challenge, stare.level) == ("will", 2, Attribute.SOCIAL, 3)
    assert (stare.lasts, stare.instant, stare.legacy) == (Lasts.GAME, False, False)
    assert (salt.kind, salt.effects, salt.gnosis, salt.greater) == (CardKind.TALEN, (), 5, True)


def test_what_cannot_be_read_is_noted_with_its_place_and_kept(bench):
    plan = bench.take("Name,Kind,Effects\nHide,Power,Tughness +2; Damage +1\n")
    (note,) = lines(plan, Verdict.NOTE)
    assert "row 2, column C: Hide: “Tughness +2” was not understood" in note
    assert "Did you mean “Toughness”?" in note
    assert [(each.what, each.word) for each in bench.card("Hide").effects] == [
        ("unread", "Tughness +2"),
        ("damage", ""),
    ]


def test_semicolons_between_effects_do_not_pass_for_the_files_separator(bench):
    bench.take("Name,Kind,Effects\nRifle,Weapon,Damage +1; Silver; Gun; Aggravated; Strikes first\n")
    assert len(bench.card("Rifle").effects) == 5


def test_too_many_effects_are_a_problem_at_their_cell(bench):
    assert "row 2, column C" in bench.problems("Name,Kind,Effects\nHide,Power," + "Silver;" * 101)[0]


def test_a_column_headed_effect_gets_advice(bench):
    assert "head the column Effects" in bench.problems("Name,Kind,Effect\nHide,Power,Damage +1\n")[0]


def test_a_row_of_words_that_are_also_headings_is_still_a_card(bench):
    bench.take("Kind,Name,Effects\nWeapon,Dagger,Silver\n")
    assert bench.card("Dagger").effects == effects_of("Silver")


def test_cards_with_no_name_column_are_refused(bench):
    assert "No column is headed Name" in bench.problems("Kind,Test,Cost\nGift,Will,\nWeapon,,\n")[0]


def test_forms_go_by_the_campaigns_names(bench):
    bench.desk.do(rename_form, Form.CRINOS, "War shape")
    raven = bench.desk.do(add_form, "Raven", Form.LUPUS)
    bench.take("Name,Kind,Effects\nWings,Gift,Damage +1 in war shape; Takes form: Raven\n")
    damage, shift = bench.card("Wings").effects
    assert (damage.only.form, shift.word) == (Form.CRINOS, raven)
    assert not bench.plan(bench.exported("out.xlsx")).records
    shifted = CARDS.replace("Night Porter,Physical", "Night Porter,Physical · War shape")
    assert "has the bonuses of War shape added in" in bench.problems(shifted)[0]


def test_a_character_holds_the_new_kinds_and_keeps_her_own_forms(bench):
    bench.take("Name,Kind\nAda,Garou\n")
    forms = (OwnForm(Form.CRINOS, "Bear"),)
    bench.desk.do(set_own_forms, bench.who("Ada").id, forms)
    bench.take("Name,Lore,Rites,Talens,Charms,Backgrounds,Totems\nAda,3,R,T,C,B,O\n")
    ada = bench.who("Ada")
    assert (ada.lore, ada.forms) == (3, forms)
    assert [card.kind for card in bench.campaign.held(ada.id)] == ["Rite", "Talen", "Charm", "Background", "Totem"]


def test_headings_that_the_first_release_passed_over_stop_nothing(bench):
    plan = bench.take('Name,Level,Needs,Lore,Background\nAda,2,A lift,Spirits 2,"Born, raised"\n')
    assert (bench.who("Ada").lore, bench.who("Ada").cards) == (0, ())
    assert "column D: Lore: “Spirits 2” is not a whole number" in lines(plan, Verdict.NOTE)[-1]


@pytest.mark.parametrize(("campaign", "export"), [*OLD_EXPORTS, ("format-1/game.json", "game.csv")])
def test_an_old_export_changes_nothing_in_its_own_campaign(tmp_path, campaign, export):
    plan = Bench(tmp_path, migrated(campaign)).plan((FIXTURES / "format-1" / export).read_bytes(), export)
    assert {finding.verdict for finding in plan.findings} == {Verdict.SAME}


@pytest.mark.parametrize(("campaign", "export"), OLD_EXPORTS)
def test_an_old_export_gives_the_cards_that_the_migration_does(tmp_path, campaign, export):
    def cards(found):
        return {(card.kind, card.name): evolve(card, id="-") for card in found.cards.values() if card.kind.holdable}

    bench = Bench(tmp_path, Campaign())
    bench.take((FIXTURES / "format-1" / export).read_bytes(), export)
    assert cards(bench.campaign) == cards(migrated(campaign))


def test_old_columns_answer_to_their_keys_too(bench):
    bench.take("Name,Kind,skill,silver,attack_pull,hindrance\nFang,Fetish,Melee,x,-1,\n")
    fang = bench.card("Fang")
    typed = "Attack Pull -1 bead rules; Silver bead rules; bead rules, Combat Skill: Melee"
    assert (fang.effects, fang.instant, fang.legacy) == (effects_of(typed), True, True)


def test_an_old_column_changes_only_what_it_could_say(bench):
    bench.take("Name,Kind,Effects\nFang,Gift,Damage +1; Damage +3 against spirits; Gun; Silver\n")
    bench.take("Name,Kind,Damage,Gun,Silver\nFang,Gift,2,,Yes\n")
    typed = "Damage +3 against spirits; Silver; Damage +1 card rules; Damage +2 bead rules"
    assert set(bench.card("Fang").effects) == set(effects_of(typed))
    assert not bench.card("Fang").instant


def test_a_gift_from_a_sheet_with_no_new_column_is_instant(bench):
    plan = bench.take("Name,Kind,Cost\nHowl,Gift,1 Gnosis\n")
    assert bench.card("Howl").instant
    assert "Howl is instant" in lines(plan, Verdict.NOTE)[0]
