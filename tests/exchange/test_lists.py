"""Specialities, counts and holders' notes, into a campaign and out again."""

import pytest

from garou_desk.exchange.reading import Verdict
from garou_desk.rules.traits import Skill
from tests.exchange.bench import Bench, lines, text_of

SHEET = text_of(
    [
        ["Name", "Kind", "Skills", "Items", "Gifts"],
        ["Alder", "Garou", "Brawl x3 (Biting), Law 2 (Litany)", "Rope x2", 'Howl (note: "From her aunt,\nat dusk")'],
        ["Birch", "Garou", "Stealth x3 / Drive / Occult x2", "Rope, rope, 3x Rope (note: frayed)", "Howl"],
    ]
)


def test_lists_come_in_as_they_were_meant(bench):
    bench.take(SHEET)
    alder, birch, rope, howl = bench.who("Alder"), bench.who("Birch"), bench.card("Rope"), bench.card("Howl")
    assert alder.skills == (Skill("Brawl", 3, "Biting"), Skill("Law", 2, "Litany"))
    assert birch.skills == (Skill("Stealth", 3), Skill("Drive"), Skill("Occult", 2))
    assert (alder.counts, alder.card_notes, howl.text) == ({rope.id: 2}, {howl.id: "From her aunt,\nat dusk"}, "")
    assert (birch.count_of(rope.id), birch.count_of(howl.id)) == (1 + 1 + 3, 1)


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_they_are_exported_and_come_back_the_same(bench, tmp_path, name):
    bench.take(SHEET)
    again = Bench(tmp_path)
    plan = again.take(bench.exported(name), name)
    assert again.exported() == bench.exported()
    assert list(again.who("Alder").card_notes.values()) == ["From her aunt,\nat dusk"]
    assert not [note for note in lines(plan, Verdict.NOTE) if "was read as" in note or "not understood" in note]
    assert not lines(bench.plan(bench.exported(name), name), Verdict.CHANGE)


def test_a_sheet_without_her_note_keeps_it_and_an_empty_one_clears_it(bench):
    bench.take("Name,Items\nAda,Rope x2 (note: frayed)\n")
    bench.take("Name,Items\nAda,Rope\n")
    assert (bench.who("Ada").counts, list(bench.who("Ada").card_notes.values())) == ({}, ["frayed"])
    bench.take("Name,Items\nAda,Rope (note:)\n")
    assert bench.who("Ada").card_notes == {}


def test_doubts_and_problems_have_their_place(bench):
    plan = bench.plan("Name,Skills,Items\nAda,Brawl x999999999,Colt 45\n")
    assert "row 2, column B: Skills: In “Brawl x999999999”, the number" in lines(plan, Verdict.PROBLEM)[0]
    assert "row 2, column C: “45” was not understood" in lines(plan, Verdict.NOTE)[0]


def test_brackets_after_a_gift_that_others_hold_are_her_own_note(bench):
    plan = bench.take("Name,Gifts,Backgrounds\nAda,Howl (from her aunt),Allies 2\nBo,Howl; Shape (Fire),Allies\n")
    ada, howl = bench.who("Ada"), bench.card("Howl")
    assert (ada.card_notes, bench.who("Bo").card_notes, howl.text) == ({howl.id: "from her aunt"}, {}, "")
    assert bench.card("Shape (Fire)").id in bench.who("Bo").cards
    assert ada.count_of(bench.card("Allies").id) == 2
    assert any("with a note on her own copy" in note for note in lines(plan, Verdict.NOTE))


def test_guesses_that_are_written_alike_share_a_note_that_lists_them(bench):
    plan = bench.take('Name,Skills\nAda,"Law 2, Animal Ken 3, Drive: 2"\nBo,"Law 2, Occult 4, Area 51, Route 66"\n')
    bare, colon, *odd = (each for each in plan.findings if each.verdict is Verdict.NOTE)
    assert bare.text.startswith("“Law 2” was read as Law x2.")
    assert bare.details == ("“Animal Ken 3” was read as Animal Ken x3.", "“Occult 4” was read as Occult x4.")
    assert colon.text.startswith("“Drive: 2”")
    assert [each.text[:4] for each in odd] == ["“51”", "“66”"]


@pytest.mark.parametrize("written", ["Howl [from her aunt]", "Howl - from her aunt"])
def test_a_note_after_a_known_gift_makes_no_second_card(bench, written):
    bench.take(f"Name,Gifts\nAda,{written}\nBo,Howl\n")
    ada, bo, howl = bench.who("Ada"), bench.who("Bo"), bench.card("Howl")
    assert (ada.cards, bo.cards) == ((howl.id,), (howl.id,))
    assert (ada.card_notes, bo.card_notes) == ({howl.id: "from her aunt"}, {})
