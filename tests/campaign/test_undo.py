import pytest

from garou_desk.campaign.commands import cards, cast
from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.history import DEPTH
from garou_desk.campaign.play import duel, lifecycle
from garou_desk.campaign.records import Status
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.rules.moves import Move
from garou_desk.wording import tell
from tests.table import Table, garou, person, refused


def in_fight(key):
    return lambda change: change.fight == key


def test_C1_a_character_is_edited_duplicated_and_deleted():
    t = Table(person("A", cards=("knife",)))
    t.do(cast.edit_character, "A", pack="Weir", rank="Cub", rage=3)
    key = t.do(cast.duplicate_character, "A")
    twin = t.campaign.characters[key]
    assert (twin.name, twin.pack, twin.rage, twin.cards) == ("A 2", "Weir", 3, ("knife",))
    with pytest.raises(Malformed, match="Name cannot be empty"):
        t.do(cast.edit_character, "A", name=" ")
    t.do(cards.delete_card, "knife")
    t.do(cast.delete_character, "A")
    assert [(each.name, each.cards) for each in t.campaign.cast()] == [("A 2", ())]


def test_consecutive_edits_of_a_field_are_one_step():
    t = Table(person("A"))
    for rage in (1, 2, 3):
        t.do(cast.edit_character, "A", rage=rage)
    t.do(cast.edit_character, "A", pack="Weir")
    t.undo()
    assert t.campaign.characters["A"].rage == 3
    t.undo()
    assert (t.campaign.characters["A"].rage, t.history.done) == (0, [])


def test_a_command_that_fails_halfway_changes_nothing():
    t = Table(person("A"))
    before = t.campaign

    def broken(draft):
        cast.edit_character(draft, "A", rage=5)
        raise KeyError

    with pytest.raises(KeyError):
        t.do(broken)
    assert (t.campaign, before.characters["A"].rage, t.history.done) == (before, 0, [])


def test_one_fight_is_rewound_while_another_goes_on():
    t = Table(*map(person, "ABXY"))
    first = t.start("duel", "A", "B").key
    t.duel_round(A="AG", B="AG")
    t.start("duel", "X", "Y").duel_round(X="TR", Y="AG")
    t.undo(in_fight(first))
    assert [t.status(who).damage for who in "ABXY"] == [0, 0, 0, 7]
    t.duel_round(X="TR", Y="AG")
    t.redo(in_fight(first))
    assert [t.status(who).damage for who in "ABXY"] == [5, 5, 0, 14]


def test_an_undo_that_another_fight_has_built_on_says_why_not():
    t = Table(*map(person, "ABX"))
    first = t.start("duel", "A", "B").key
    t.duel_round(A="AG", B="AG")
    assert list(map(tell, lifecycle.entry_warnings(t.campaign, [Entrant("B")], "duel"))) == ["B is also in Duel."]
    t.start("duel", "X", "B").duel_round(X="TR", B="AG")
    with refused(Refusal, "“Resolve round 1” in Duel 2 has changed B since"):
        t.undo(in_fight(first))
    assert t.status("B").damage == 12


def test_undo_never_takes_a_fighter_out_from_under_a_fight():
    t = Table(person("A"))
    twin = t.do(cast.duplicate_character, "A")
    t.start("duel", "A", [twin])
    with refused(Refusal, "would lose one of its parties"):
        t.undo(in_fight(""))
    with refused(Refusal, "Close that fight first"):
        t.do(cast.delete_character, twin)


def test_extras_are_numbered_and_leave_with_their_fight():
    t = Table(person("A"), person("Fomor", template=True))
    t.key = t.do(lifecycle.start, Encounter(sides=((Entrant("A"),), (Entrant("Fomor", 3, hidden=True),))))
    extras = [t.campaign.characters[who] for who in t.fight.sides[1]]
    assert [(each.name, each.hidden) for each in extras] == [(f"Fomor {n}", True) for n in "ABC"]
    assert len(t.campaign.cast()) == 2
    t.duel_round(A="AG")
    t.play(lifecycle.close)
    assert (set(t.campaign.characters), t.campaign.statuses) == ({"A", "Fomor"}, {})


def test_history_is_bounded():
    t = Table(person("A"))
    for step in range(DEPTH + 50):
        t.do(cast.edit_character, "A", **{("pack", "rank")[step % 2]: str(step)})
    assert len(t.history.done) == DEPTH == 200


def test_falling_in_one_fight_drops_her_move_in_another():
    t = Table(garou("A"), person("B"), person("X"), Status(id="A", damage=19))
    first = t.start("duel", "A", "B").key
    t.play(duel.declare, "A", Move.RT)
    t.start("duel", "X", "A").duel_round(X="AG")
    assert t.campaign.fights[first].declared == {}
    t.undo()
    assert list(t.campaign.fights[first].declared) == ["A"]
