import pytest

from garou_desk.campaign.commands.cards import edit_card
from garou_desk.campaign.records import CardKind
from garou_desk.exchange.reading import Verdict
from garou_desk.rules.errors import Refusal
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Kind, Pools, Skill
from garou_desk.storage import library
from tests.exchange.bench import PACK, Bench, lines

RAIN = '"Rain-on-Tin"'


def game(body, marks=""):
    return f'<?xml version="1.0"?>\n<grapevine version="3" {marks}>\n{body}</grapevine>'


def test_the_sample_pack(bench):
    bench.take(PACK, "pack.gex")
    rain, baker = bench.who(RAIN), bench.who("Baker on Mill Lane")
    assert (rain.kind, rain.rank, rain.tribe) == (Kind.GAROU, "Cub (The Culvert)", "Bone Gnawers")
    assert (rain.pools, bench.campaign.status(rain.id).spent) == (Pools(2, 5, 4), Pools(gnosis=2))
    assert (rain.skills, rain.influences) == ((Skill("Brawl", 2), Skill("Survival")), "Street x2")
    assert (rain.description, rain.notes) == ("Sleeps behind the bakery.", "Saw who opened the gate.")
    (gift,) = bench.campaign.held(rain.id)
    assert (gift.name, gift.kind, gift.uses) == ("Storm Drain Sense", CardKind.GIFT, None)
    assert "Cost in Grapevine: 3-4" in gift.text
    assert rain.grids == library.template(Kind.GAROU).grids
    assert (baker.kind, baker.willpower, baker.skills) == (Kind.MORTAL, 2, ())


def test_gifts_are_powers_under_the_card_rules_alone(tmp_path):
    bench = Bench(tmp_path, library.new_campaign("Cards", [System.CARDS]))
    bench.take(PACK)
    assert bench.card("Storm Drain Sense").kind is CardKind.POWER


def test_importing_again_keeps_an_edited_gift_and_what_play_has_spent(bench):
    bench.take(PACK)
    bench.desk.do(edit_card, bench.card("Storm Drain Sense").id, text="Smells rain.")
    assert not bench.plan(PACK.replace('tempgnosis="3"', 'tempgnosis="1"')).records


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_either_encoding(bench, encoding):
    bench.take(game('<mortal name="Renée’s aunt"/>').encode(encoding))
    assert bench.who("Renée’s aunt").kind is Kind.MORTAL


@pytest.mark.parametrize(
    ("notes", "marks"),
    [
        ("Open [st]secret[/st]", ""),
        ("Open [ST]secret, never closed", ""),
        ("Open [ST]a [ST]nested[/ST] secret[/ST]", ""),
        ("secret, never opened[/ST] Open", ""),
        ("Open {{secret}}", 'stcommentstart="{{" stcommentend="}}"'),
    ],
)
def test_the_storytellers_text_is_hers_alone(bench, notes, marks):
    bench.take(game(f'<mortal name="Ada"><biography>{notes}</biography></mortal>', marks))
    assert bench.who("Ada").description == "Open"
    assert "secret" in bench.who("Ada").notes


def test_secrets_leave_every_field(bench):
    traits = '<trait name="Howl" note="[ST]stolen[/ST]"/><trait name="[ST]Wyrm Call[/ST]"/>'
    gifts = f'<traitlist name="Gifts">{traits}</traitlist>'
    bench.take(game(f'<werewolf name="Ada" tribe="Fianna[ST]Spiral[/ST]">{gifts}</werewolf>'))
    ada = bench.who("Ada")
    assert (ada.tribe, ada.notes) == ("Fianna", "Spiral\nstolen\nWyrm Call")
    assert [(card.name, card.text) for card in bench.campaign.held(ada.id)] == [("Howl", "")]


def test_a_value_in_words_is_noted(bench):
    traits = '<trait name="Lore, Garou" val="2 or 3"/><trait name="Drive" val="some"/><trait name="Law" val="0"/>'
    plan = bench.take(game(f'<mortal name="Ada"><traitlist name="Abilities">{traits}</traitlist></mortal>'))
    assert bench.who("Ada").skills == (Skill("Lore, Garou", 2), Skill("Drive"))
    assert "line 3: Ada's Lore, Garou has the value “2 or 3”" in lines(plan, Verdict.NOTE)[0]


def test_other_creatures_are_listed_as_skipped(bench):
    plan = bench.take(game('<vampire name="Count"/>\n<mortal name="Ada"/><player name="P"/>'))
    vampire, player = lines(plan, Verdict.SKIP)
    assert "line 3: “Count” is of the type vampire" in vampire
    assert "player (1)" in player
    assert len(bench.campaign.characters) == 1


def test_namesakes_both_come_in_once(bench):
    text = game('<mortal name="Guard" willpower="2"/><mortal name="Guard" willpower="3"/>')
    bench.take(text)
    assert [guard.willpower for guard in bench.campaign.cast()] == [2, 3]
    assert not bench.plan(text).records


def test_a_bad_pool_names_its_line(bench):
    assert "line 3: rage: “lots” is not a whole number" in bench.problems(game('<werewolf name="Ada" rage="lots"/>'))[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x04\x00GVBE\x00\x00\x00", "as XML"),
        (b"\x04\x00GVBG\x00\x00\x00", "as XML"),
        ('<!DOCTYPE grapevine [<!ENTITY a "Ada">]><grapevine><mortal name="&a;"/></grapevine>', "never expanded"),
        ('<!DOCTYPE grapevine [<!ENTITY a SYSTEM "in.csv">]><grapevine>&a;</grapevine>', "never expanded"),
        (PACK[:400], "line 8: the XML is damaged"),
    ],
    ids=["exchange", "game", "entity", "external entity", "cut short"],
)
def test_refusals(bench, content, cause):
    with pytest.raises(Refusal, match=cause):
        bench.plan(content)
