"""What a packet holds, and how its pieces come out on paper."""

import re

import pytest
from attrs import evolve

from garou_desk.campaign.commands.cast import delete_character
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.looks import CLASSIC, Frame, Look, Picture
from garou_desk.campaign.records import CardKind
from garou_desk.campaign.writings import Audience, FormCards, Section, Writing
from garou_desk.printing.blocks import Ticks
from garou_desk.printing.faces import Medium, attribute_face
from garou_desk.printing.job import Extra, Job, Order, finish
from garou_desk.printing.packets import pieces
from garou_desk.printing.paper import Backs, Paper, Setup
from garou_desk.printing.rules_sheet import STARTER_SIGNALS
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.effects.effect import Effect
from tests.printing.edits import all_printed, with_card, with_character, with_plan

MAREN = "maren-holds-the-ford"
BACKS = Setup(backs=Backs.LONG_EDGE)
PICTURE = Picture(file=f"{'a' * 32}.png")


def planned(campaign, **order):
    job = Job(campaign, Order(**order))
    finish(job.plan())
    return job


def names(campaign, who="wick"):
    return {piece.name for piece in pieces(campaign, who)}


def themed(campaign, **changes):
    return evolve(campaign, themes={CLASSIC.id: evolve(CLASSIC, **changes)})


def with_letter(campaign, **audience):
    letter = Writing(id="letter", heading="A letter", text="Come alone.", audience=Audience(**audience), handout=True)
    return evolve(campaign, writings={letter.id: letter})


def tracks(campaign):
    cards = (piece for piece in pieces(campaign, "wick") if piece.medium is Medium.CARD)
    ticks = ((piece.name, block) for piece in cards for block in piece.face().blocks if isinstance(block, Ticks))
    return [name for name, block in ticks if block.lines[0].label == "Healthy"]


@pytest.mark.parametrize(
    ("forms", "wanted"),
    [
        (FormCards.SUMMED, {"Physical in Crinos"}),
        (FormCards.MODIFIERS, {"Crinos"}),
        (FormCards.BOTH, {"Physical in Crinos", "Crinos"}),
    ],
)
def test_forms_come_summed_as_modifiers_or_both(sample, forms, wanted):
    assert names(with_plan(sample, forms=forms)) & {"Physical in Crinos", "Crinos"} == wanted


def test_a_summed_card_says_the_rest_of_its_form_and_nothing_to_add_twice(sample):
    campaign = with_card(sample, "crinos", text="Huge.", effects=(Effect(what="AG", by=3), Effect(what="damage", by=2)))
    said = " ".join(attribute_face(campaign, "wick", Attribute.PHYSICAL, "Crinos").words)
    assert "Huge." in said
    assert "Damage +2" in said
    assert "AG +3" not in said


def test_a_form_that_is_added_into_no_grid_keeps_its_own_card(sample):
    assert "Crinos" in names(with_card(sample, "crinos", bonus=None))
    assert "Crinos" in names(with_character(sample, "wick", grids={}))


def test_a_packet_has_one_health_track(sample):
    assert tracks(sample) == ["Physical"]
    assert "Tick damage on your plain Physical card." in attribute_face(sample, "wick", Attribute.MOB).words
    mob = {Attribute.MOB: sample.characters["wick"].grids[Attribute.MOB]}
    assert tracks(with_character(sample, "wick", grids=mob)) == ["Mob"]
    assert len(tracks(with_plan(sample, health_everywhere=True))) == 4


def test_only_a_player_needs_a_sheet_with_no_sections(sample):
    assert "Character sheet" in names(sample)
    assert "Character sheet" not in names(with_plan(sample, sheets=False))
    own = with_character(sample, "wick", player="")
    assert "Character sheet" not in names(own)
    assert "Character sheet" in names(with_character(own, "wick", sections=(Section("Goals", "Lurk."),)))


def test_a_long_history_leaves_her_card_only_if_she_has_a_sheet(printed, sample):
    campaign = with_character(sample, "wick", description="Of yore. " * 333)
    assert planned(campaign, selection={"wick": None}).cards == planned(sample, selection={"wick": None}).cards
    for each in (campaign, with_character(campaign, "wick", player="")):
        assert printed(each, selection={"wick": None}).text.count("yore.") == 333


def test_in_duplex_nobody_is_on_the_back_of_anyone_else(printed, sample):
    campaign = with_plan(with_letter(sample, everyone=True), badges=True, labels=True)
    pdf = printed(campaign, setup=BACKS, selection={MAREN: None, "wick": None})
    sheets = [" ".join(pdf.pages[index : index + 2]) for index in range(0, len(pdf.pages), 2)]
    owners = ["".join(name[0] for name in ("Maren", "Wick") if name in sheet) for sheet in sheets]
    assert re.fullmatch("(M )+(W )+MW MW", " ".join(owners))
    assert pdf.pages[-1].strip() == pdf.pages[-3].strip() == ""
    assert pdf.text.count("Come alone.") == 2


@pytest.fixture
def disguised(sample):
    return with_card(sample, "klaive", public_name="Old knife", public_text="Dull, {name}.", look=Look(picture=PICTURE))


def klaive(campaign):
    return [piece for piece in pieces(campaign, MAREN) if piece.source == "klaive"]


def test_a_public_face_gives_nothing_away(disguised):
    secret, public = (piece.face() for piece in klaive(with_card(disguised, "klaive", kind=CardKind.FETISH)))
    assert "Secret" in secret.band
    assert public.words == ["Old knife", "Item", "Old knife", "Dull, _____."]
    assert public.appearance.look.picture == PICTURE
    assert klaive(with_card(disguised, "klaive", public_name=""))[1].face().title == "An item"


def test_a_public_face_is_the_next_card_or_the_back(printed, disguised):
    assert planned(disguised, selection={MAREN: klaive(disguised)}).cards == 2
    front, back = printed(disguised, setup=BACKS, selection={MAREN: klaive(disguised)[1:]}).pages
    assert "Klaive" in front
    assert "Dull" in back
    assert not re.search("Klaive|Maren", back)


def test_a_reprint_fills_its_sheets(qapp, sample):
    job = planned(with_card(all_printed(sample), "crinos", text="Taller."), changed_only=True)
    assert len({face.owner for face in job.faces}) > 7
    assert len(job.pages) == 1 + -(-job.cards // 9)


def test_a_reprint_lists_what_she_no_longer_has_by_its_old_name(printed, sample):
    campaign = with_plan(with_letter(sample, who=("wick",)), badges=True)
    campaign = with_plan(evolve(all_printed(campaign), writings={}), badges=False)
    (page,) = printed(campaign, changed_only=True).pages
    assert " ".join(page.split()).endswith("Player 8: Wick Collect from her: A letter no longer hers")


def test_a_hidden_character_who_is_deleted_is_collected_from_no_player(printed, sample):
    desk = Desk(all_printed(with_character(sample, "wick", hidden=True)))
    desk.do(delete_character, "wick")
    pdf = printed(desk.campaign, changed_only=True)
    assert pdf.has("Storyteller: Wick (deleted)")
    assert pdf.has("Not for players")
    assert not pdf.has("Player 8")


@pytest.mark.parametrize(
    "look", [Look(colour="#112233"), Look(emblem="key"), Look(picture=PICTURE), Look(picture=evolve(PICTURE, zoom=2))]
)
def test_a_new_look_is_no_revision_and_is_reprinted_only_if_asked(qapp, sample, look):
    assert {each.look for each in all_printed(sample).printed.values()} == {""}
    before = all_printed(with_card(sample, "klaive", look=Look(picture=evolve(PICTURE, x=0.1))))
    campaign = with_card(before, "klaive", look=look)
    job = planned(campaign, changed_only=True)
    assert (job.pages, job.restyled) == ([], 2)
    prints = planned(campaign, changed_only=True, restyled_too=True).prints
    assert [(each.name, each.revision) for each in prints] == [("Klaive", 1)] * 2
    after = evolve(campaign, printed={**campaign.printed, **{each.id: each for each in prints}})
    assert planned(after, changed_only=True).restyled == 0


def test_one_kinds_colour_leaves_the_other_kinds_as_they_were(qapp, sample):
    before = all_printed(themed(sample, frame=Frame.BAND))
    after = themed(before, frame=Frame.BAND, name="Mine", kinds={"Mental": Look(colour="#112233")})
    assert {face.band for face in planned(after, changed_only=True, restyled_too=True).faces} == {"Mental"}


def test_the_rules_sheet_has_her_signals_and_the_themes_typefaces(printed, sample):
    campaign = themed(with_plan(sample, signals=("Bare your claws", "", "", "", "")), text_typeface="PT Serif")
    pdf = printed(campaign, selection={}, extras=[Extra.RULES])
    assert pdf.has("AG aggressive Bare your claws")
    assert [pdf.has(words) for words in STARTER_SIGNALS] == [False, True, True, True, True]
    assert b"PTSerif" in pdf.path.read_bytes()


@pytest.mark.parametrize("paper", Paper)
def test_sixty_long_characters_take_four_pages_and_it_says_what_is_shortened(printed, sample, paper):
    cards = tuple(key for key, card in sample.cards.items() if card.kind.holdable)
    model = evolve(sample.characters[MAREN], notes="A secret.\n" * 300, cards=cards)
    crowd = {str(n): evolve(model, id=str(n), name=f"Wolf{n} Holds-the-Ford-at-Midnight") for n in range(60)}
    order = {"setup": Setup(paper=paper), "selection": {}, "extras": [Extra.ROSTER]}
    pdf = printed(evolve(sample, characters=crowd, statuses={}), **order)
    assert len(pdf.pages) <= 4
    assert len(set(re.findall(r"Wolf\d+", pdf.text))) == pdf.text.count("Mob Score") == 60
    assert all(pdf.has("is shortened", page) for page in range(len(pdf.pages)))
    assert not printed(sample, **order).has("shortened")
