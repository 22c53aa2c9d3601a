import pytest

from garou_desk.campaign.commands.cards import add_card, edit_card
from garou_desk.campaign.commands.cast import edit_character
from garou_desk.campaign.records import Card, CardKind, Life
from garou_desk.exchange.reading import Verdict
from garou_desk.rules.beads.fighter import combat_skill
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
    assert (rain.skills, rain.influences) == ((Skill("Brawl", 2, "Biting"), Skill("Survival")), "Street x2")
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


def traits(name, *each):
    """Each is a name, and then its value and its note if it has them."""
    written = (" ".join(f'{k}="{v}"' for k, v in zip(("name", "val", "note"), t, strict=False)) for t in each)
    return f'<traitlist name="{name}">{"".join(f"<trait {t}/>" for t in written)}</traitlist>'


def held(bench, name):
    who = bench.who(name)
    return [
        (card.kind, card.name, who.counts.get(card.id, 1), who.card_notes.get(card.id, ""))
        for card in bench.campaign.held(who.id)
    ]


SEPT = game(f"""
<werewolf name="Ada" position="Gatekeeper" totem="Owl" camp="Mothers" status="Active" glory="4" honor="2"
    tempglory="3" npc="no">
  <experience unspent="7" earned="31"><entry date="1/1/2020" change="3"/></experience>
  {traits("Abilities", ("Lore", 2, "Garou"), ("Lore", 1, "Spirits"), ("Brawl", 1, "Biting"), ("Melee", 3))}
  {traits("Gifts", ("Owl Eyes", 3, "stole it from Bo"))}
  {traits("Rites", ("Rite of Ashes", 2))}
  {traits("Backgrounds", ("Kinfolk", 3, "the mill"))}
  {traits("Equipment", ("Rope", 2), ("knife",), ("Bone Flute", 1, "cracked"))}
  {traits("Wisdom", ("Wise", 2), ("Crafty",))}
  {traits("Merits", ("Lucky", 3))}
  {traits("Flaws")}
  <notes>Keeps the gate. [ST]Has a second key.[/ST]</notes>
</werewolf>
<werewolf name="Bo" status="Deceased">{traits("Gifts", ("Owl Eyes", 3))}</werewolf>
<item name="Bone Flute" type="Fetish" level="2">
  <powers>Calls owls. [ST]And worse.[/ST]</powers><notes>Cursed.</notes></item>
""")


def test_a_whole_sheet_comes_in(bench):
    bench.take(SEPT)
    ada, campaign = bench.who("Ada"), bench.campaign
    assert (campaign.life(ada.id), campaign.life(bench.who("Bo").id)) == (Life.ACTIVE, Life.DEAD)
    assert campaign.totals[ada.id] == {"Glory": 4, "Honor": 2, "Wisdom": 3, "Experience": 7}
    assert {field.name: ada.own[field.id] for field in campaign.settings.own_fields} == {"Position": "Gatekeeper"}
    assert held(bench, "Ada") == [
        (CardKind.TOTEM, "Owl", 1, ""),
        (CardKind.GIFT, "Owl Eyes", 1, "stole it from Bo"),
        (CardKind.RITE, "Rite of Ashes", 1, ""),
        (CardKind.BACKGROUND, "Kinfolk", 3, "the mill"),
        (CardKind.ITEM, "Rope", 2, ""),
        (CardKind.WEAPON, "Knife", 1, ""),
        (CardKind.FETISH, "Bone Flute", 1, "cracked"),
    ]
    flute = bench.card("Bone Flute")
    assert (flute.text, flute.notes) == ("Calls owls.\n\nIn Grapevine: Fetish, level 2", "And worse.\nCursed.")
    assert not bench.plan(SEPT).changes_anything


def test_all_that_is_left_out_is_listed_with_whose_it_is(bench):
    (skip,) = (finding for finding in bench.plan(SEPT).findings if finding.verdict is Verdict.SKIP)
    parts = ("The names of Renown traits", "Camp", "Temporary Renown", "Experience earned", "Experience history")
    assert skip.details == tuple(f"{part}: Ada" for part in (*parts, "Merits"))


def test_a_field_of_the_same_name_takes_a_part_that_would_be_left_out(bench):
    bench.take("Name,Field: Camp\nAda,\n")
    bench.take(SEPT)
    assert sorted(bench.who("Ada").own.values()) == ["Gatekeeper", "Mothers"]


def test_abilities_keep_their_specialities_and_give_professions_and_hobbies(bench, tmp_path):
    bench.take(SEPT)
    ada, garou_lore = bench.who("Ada"), Skill("Lore", 2, "Garou")
    assert ada.skills == (garou_lore, Skill("Lore", 1, "Spirits"), Skill("Brawl", 1, "Biting"), Skill("Melee", 3))
    assert (ada.professions, ada.hobbies) == ((garou_lore, Skill("Melee", 3)), ("Lore (Spirits)", "Brawl (Biting)"))
    assert combat_skill(None, ada.professions, ada.hobbies) == 1
    cards_only = Bench(tmp_path, library.new_campaign("Cards", [System.CARDS]))
    cards_only.take(SEPT)
    assert (cards_only.who("Ada").professions, cards_only.who("Ada").hobbies) == ((), ())


@pytest.mark.parametrize(
    ("record", "kind"),
    [
        ('<various name="X" class="Spirit"/>', Kind.SPIRIT),
        ('<various name="X" class="Wyrm" subclass="Banes"/>', Kind.SPIRIT),
        ('<various name="X" class="Fomori" subclass="Bane-ridden"/>', Kind.CREATURE),
        ('<various name="X" class="Bygone"/>', Kind.CREATURE),
        ('<various name="X" class="Kinfolk"/>', Kind.MORTAL),
        ('<mortal name="X" association="Fomor"/>', Kind.CREATURE),
        (f'<mortal name="X">{traits("Numina", ("Fomori Powers: Slime",))}</mortal>', Kind.CREATURE),
        ('<mortal name="X" association="Spirit mediums" motivation="Hates fomori"/>', Kind.MORTAL),
    ],
)
def test_spirits_and_fomori(bench, record, kind):
    bench.take(game(record))
    assert bench.who("X").kind is kind


def test_a_spirit_has_its_tempers_and_charms(bench):
    tempers = traits("Tempers", ("Rage", 6), ("Gnosis",), ("Willpower", 4), ("Essence", 15), ("Glamour", 2))
    text = f'<various name="Mist" class="Spirit">{tempers}{traits("Powers", ("Chill",))}<other>Grey.</other></various>'
    plan = bench.take(game(text))
    mist = bench.who("Mist")
    assert (mist.pools, mist.essence, mist.description) == (Pools(6, 1, 4), 15, "Grey.")
    assert held(bench, "Mist") == [(CardKind.CHARM, "Chill", 1, "")]
    assert "the temper Glamour" in lines(plan, Verdict.SKIP)[0]


def test_a_career_that_cannot_be_read_stops_nothing(bench):
    plan = bench.take(game('<werewolf name="Ada" status="Torpor" glory="lots"><experience unspent="7.5"/></werewolf>'))
    assert bench.campaign.totals[bench.who("Ada").id] == {"Experience": 7}
    assert all(word in " ".join(lines(plan, Verdict.NOTE)) for word in ("Torpor", "lots", "7.5"))


def test_nothing_of_one_holder_is_on_the_card(bench):
    gifts = (("Howl", 3, "from her aunt"), ("Howl", 4, "stolen"), ("Howl", "free, ask Ada"))
    bench.take(game("".join(f'<werewolf name="W{n}">{traits("Gifts", g)}</werewolf>' for n, g in enumerate(gifts))))
    assert bench.card("Howl").text == ""
    notes = [held(bench, f"W{n}")[0][3] for n in range(3)]
    assert notes == ["from her aunt\nCost in Grapevine: 3", "stolen\nCost in Grapevine: 4", "free, ask Ada"]


def test_importing_again_takes_a_note_off_a_card_of_the_first_release(bench):
    old = Card(id="-", name="Owl Eyes", kind=CardKind.GIFT, text="stole it from Bo\nCost in Grapevine: 3")
    bench.desk.do(add_card, old)
    bench.take(SEPT)
    assert bench.card("Owl Eyes").text == "Cost in Grapevine: 3"
    assert held(bench, "Bo") == [(CardKind.GIFT, "Owl Eyes", 1, "")]


def test_importing_again_keeps_the_notes_added_since(bench):
    bench.take(SEPT)
    ada, gift = bench.who("Ada"), bench.card("Owl Eyes").id
    notes = {**ada.card_notes, gift: "stole it from Bo, who knows"}
    bench.desk.do(edit_character, ada.id, notes=f"Limps.\n{ada.notes} Lost it.", card_notes=notes)
    assert not bench.plan(SEPT).records
    bench.take(SEPT.replace("Keeps the gate.", "Keeps the gate. [ST]Owes Bo.[/ST]"))
    assert bench.who("Ada").notes == "Limps.\nHas a second key. Lost it.\nOwes Bo."
    assert bench.who("Ada").card_notes == notes


@pytest.mark.parametrize(
    "again",
    [
        "Name,Powers\nAda,owl eyes\n",
        "Name,Gifts,Powers\nAda,,Owl Eyes\n",
        "Name,Gifts,Powers\nAda,Owl Eyes,Owl Eyes\n",
        "Name,Kind,Effects\nOwl Eyes,Power,Toughness +1\n",
        game(f'<werewolf name="Ada">{traits("Powers", ("Owl Eyes",))}</werewolf>'),
        game(f'<werewolf name="Ada">{traits("Gifts", ("Theurge: Owl Eyes",))}</werewolf>'),
    ],
)
def test_a_gift_listed_again_as_a_power_is_one_card(bench, again):
    bench.take(SEPT)
    for each in (again, again, SEPT):
        bench.take(each)
        (card,) = (card for card in bench.campaign.cards.values() if "owl eyes" in card.name.lower())
        assert (card.kind, "Owl Eyes", 1, "stole it from Bo") in held(bench, "Ada")


def test_one_row_that_lists_both_makes_one_card(bench):
    bench.take("Name,Gifts,Powers\nAda,Howl,Howl\n")
    assert held(bench, "Ada") == [(CardKind.GIFT, "Howl", 1, "")]


def test_a_power_does_not_overwrite_a_gift_that_has_rules(bench):
    gift = bench.card("Still Water")
    plan = bench.take("Name,Kind,Text\nStill Water,Power,Calm.\n")
    assert bench.campaign.cards[gift.id] == gift
    assert "second card" in lines(plan, Verdict.NOTE)[0]
