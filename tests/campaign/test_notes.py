"""Notes, and the names in them."""

import pytest
from attrs import evolve

from garou_desk.campaign import notebook, secrets
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import cast, game, games, notes
from garou_desk.campaign.mentions import Mentions
from garou_desk.campaign.names import Names
from garou_desk.rules.errors import Malformed, Refusal, TooLong
from garou_desk.rules.facts import typed
from garou_desk.rules.limits import MAX_TEXT
from tests.table import Table, campaign_of, person, refused

MAREN, PELL, WILL = "Maren Holds-the-Ford", "Pell the Unasked", "Will Harker"
CAST = campaign_of(
    person(MAREN, pack="Weir Watch"),
    person(PELL, pack="Weir Watch", player="Sam"),
    *map(person, (WILL, "Zoë O'Brien", "The Foreman", "Fomor 1", "Fomor 12")),
)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("maren owes PELL's pack", [MAREN, PELL]),
        ("the gate holds, and she will watch the ford by the weir", []),
        ("Will she come? Holds are broken. Mar and Pella and Sam", []),
        ("ask Will", [WILL]),
        ("will harker and zoe", [WILL, "Zoë O'Brien"]),
        ("obrien saw the foreman", ["Zoë O'Brien", "The Foreman"]),
        ("holds-the-ford is late", [MAREN]),
        ("weir watch left", [PELL, MAREN]),
        ("the weir, watch it", []),
        ("a fomor bit fomor 12", ["Fomor 12"]),
        ("' , & 🐺", []),
    ],
)
def test_names_are_found_in_prose_and_everyday_words_are_not(text, named):
    assert list(Mentions(Names(CAST)).in_text(text)) == named


def test_a_note_belongs_to_the_game_the_period_and_the_fight():
    t = Table(person("A"), person("B"))
    t.do(games.start_next)
    t.do(game.new_period)
    t.start("duel", "A", "B")
    key = t.do(notes.add_note, " Late ", fight=t.key, about=("A", "A"))
    note = t.campaign.notes[key]
    assert (note.text, note.game, note.period, note.fight, note.about) == ("Late", 2, 2, t.key, ("A",))
    with refused(Malformed, "Type the note"):
        t.do(notes.add_note, " ")
    with refused(TooLong, "at most"):
        t.do(notes.edit_note, key, "x" * (MAX_TEXT + 1))
    with refused(Refusal, "no longer there"):
        t.do(notes.delete_note, t.campaign.chronicle[0].id)


def test_only_a_secret_is_known_and_more_can_be_told():
    t = Table(person("A"), person("B"))
    key = t.do(notes.add_note, "The key is gone", known_by=("B",))
    assert secrets.known_to(t.campaign, "B") == []
    t.do(notes.tell_secret, key, ["A"])
    t.do(notes.tell_secret, key, ["B", "A"])
    assert t.campaign.notes[key].known_by == ("A", "B")
    t.do(cast.delete_character, "B")
    assert [fact.values["who"] for fact in notebook.remarks(t.campaign, t.campaign.notes[key])] == [
        (t.campaign.named("A"),)
    ]
    t.do(notes.edit_note, key, "The key is gone", secret=False)
    assert secrets.known_to(t.campaign, "A") == []


def test_tonight_has_the_pinned_of_any_game_and_then_its_own():
    t = Table()
    for text in ("old pinned", "old", "", "first", "second"):
        t.time += 1
        if text:
            t.do(notes.add_note, text, pinned="pinned" in text)
        else:
            t.do(games.start_next)
    assert [note.text for note in notebook.tonights(t.campaign)] == ["old pinned", "second", "first"]


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(
    ("command", "changed"),
    [
        ((notes.edit_note, "Mended"), {"text": "Mended"}),
        ((notes.pin_note, True), {"pinned": True}),
        ((notes.delete_note,), None),
    ],
)
def test_a_note_of_format_1_leaves_the_chronicle_and_an_undo_puts_it_back(place, command, changed):
    t = Table(person("A"))
    for text in "abc":
        t.time += 1
        t.do(lambda draft, text=text: draft.log(Entry.NOTE, typed(text), who=["A"]))
    t.time += 1
    t.do(games.start_next)
    before, line = t.campaign, t.campaign.chronicle[place]
    t.do(command[0], line.id, *command[1:])
    after = t.campaign
    assert list(after.chronicle) == [each for each in before.chronicle if each != line]
    assert list(after.notes.values()) == ([evolve(notebook.as_note(line), **changed)] if changed else [])
    assert all((note.time, note.game, note.about) == (line.time, 1, ("A",)) for note in after.notes.values())
    t.undo()
    assert t.campaign == before
    t.redo()
    assert t.campaign == after
