"""Correcting an earlier round of a fight."""

import random
from contextlib import suppress

import pytest
from attrs import evolve

from garou_desk.campaign import past, references
from garou_desk.campaign.chronicle import Entry, Struck
from garou_desk.campaign.commands import cards, conditions, status
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.play import beads, corrections, duel, lifecycle, mob, recording, retest, table
from garou_desk.campaign.play.differences import differences
from garou_desk.campaign.play.kinds import KINDS
from garou_desk.campaign.records import Status
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.cards.health import Health
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Skill
from garou_desk.storage import codec
from garou_desk.wording import tell
from tests.campaign.test_properties import random_command, random_table
from tests.table import Table, card, garou, person, play_cards, refused


def try_out(t, number, change=lambda desk: None):
    (chosen,) = (each for each in corrections.correctable(t.campaign, t.key) if each.number == number)
    rehearsal = Desk(corrections.rewound(t.campaign, chosen), world=t.world)
    change(rehearsal)
    return corrections.worked_out(t.campaign, chosen, rehearsal.campaign, t.world)


def correct(t, number, change):
    correction = try_out(t, number, change)
    t.do(corrections.correct, correction)
    return correction


def throws(t, who, move):
    return lambda desk: desk.do(duel.declare, t.key, who, Move(move))


def standing(t):
    return [tell(line.fact) for line in t.campaign.chronicle if not line.struck and line.kind is not Entry.OVERRIDE]


def duel_of(*rounds):
    t = Table(*(garou(name, health=Health(60), skills=(Skill("Brawl"),)) for name in "AB")).start("duel", "A", "B")
    for first, second in rounds:
        t.duel_round(A=first, B=second)
    return t


def test_a_corrected_move_gives_what_playing_it_so_would_have_given():
    t = duel_of(("AG", "BP"), ("AG", "AG"), ("DF", "TR"), ("BP", "DF"))
    right = duel_of(("AG", "BP"), ("TR", "AG"), ("DF", "TR"), ("BP", "DF"))
    wrong = t.campaign
    assert wrong.statuses != right.campaign.statuses
    correction = correct(t, 2, throws(t, "A", "TR"))
    assert (t.campaign.statuses, t.fight.round, standing(t)) == (right.campaign.statuses, 5, standing(right))
    assert "Round 2 is corrected" in t.said()
    assert {line.round for line in t.campaign.chronicle if line.struck is Struck.CORRECTED} == {2, 3, 4}
    blows = [each for each in differences(correction) if each.now and each.now.kind is Entry.BLOW]
    assert {each.round for each in blows} == {2}
    assert all(each.was.amount != each.now.amount for each in blows)
    t.undo()
    assert t.campaign == wrong


def test_a_round_can_be_corrected_again_and_after_reopening():
    t = duel_of(("AG", "BP"), ("AG", "AG"), ("DF", "TR"))
    correct(t, 2, throws(t, "A", "TR"))
    t.campaign = codec.decode_campaign(codec.encode_campaign(t.campaign))
    correct(t, 1, throws(t, "B", "DF"))
    correct(t, 3, throws(t, "B", "AG"))
    right = duel_of(("AG", "DF"), ("TR", "AG"), ("DF", "AG"))
    assert (t.campaign.statuses, standing(t)) == (right.campaign.statuses, standing(right))


def test_what_happened_between_the_rounds_stays():
    def play(first_move):
        t = duel_of((first_move, "BP"))
        t.do(status.heal, "A", 1) if t.status("A").damage else t.do(status.heal, "B", 1)
        t.do(table.take_form, "A", "Crinos")
        t.duel_round(A="AG", B="DF")
        t.play(retest.retest, "B", "Brawl")
        t.duel_round(A="AG", B="BP")
        t.do(status.add_scar, "B", "A torn ear")
        t.play(duel.declare, "B", Move.TR)
        return t

    t, right = play("BP"), play("BP")
    correct(t, 1, throws(t, "A", "DF"))
    assert t.campaign.statuses != right.campaign.statuses
    correct(t, 1, throws(t, "A", "BP"))
    assert t.campaign.statuses == right.campaign.statuses
    assert t.fight.declared == right.fight.declared != {}


def test_the_replay_stops_where_someone_would_have_fallen():
    t = Table(garou("A", health=Health(60)), garou("B", health=Health(6))).start("duel", "A", "B")
    for move in ("BP", "DF", "DF"):
        t.duel_round(A="DF", B=move)
    t.do(table.take_form, "A", "Crinos")
    correction = correct(t, 1, throws(t, "A", "AG"))
    assert tell(correction.stop) == "B is down by then, but took part in it."
    assert (t.fight.round, list(t.fight.declared), t.status("A").form) == (2, ["A"], "Crinos")
    assert "The replay stops at round 2: B is down" in t.said()
    assert [each.number for each in corrections.correctable(t.campaign, t.key)] == [1]
    assert [line for line in standing(t) if line.startswith("Round")] == ["Round 1"]


def test_the_replay_stops_where_someone_would_still_have_been_standing():
    t = Table(garou("A", health=Health(60)), garou("B", health=Health(6)), garou("C", health=Health(60)))
    t.start("duel", "A", "BC").duel_round(A="AG", B="BP", C="DF")
    t.duel_round(A="DF", C="AG")
    stop = try_out(t, 1, throws(t, "A", "DF")).stop
    assert tell(stop) == "B is no longer down by then, and has nothing entered."


def test_an_item_that_has_changed_hands_since_is_still_hers_in_the_replay():
    t = Table(garou("A", cards=("Pike",)), garou("B"), card("Pike", effects="AG +3")).start("duel", "A", "B")
    t.play(play_cards, "A", ["Pike"])
    t.duel_round(A="AG", B="DF")
    t.do(cards.hand_over, "Pike", "A", "B")
    before = t.campaign
    assert differences(correct(t, 1, lambda desk: None)) == []
    assert (t.campaign.statuses, t.campaign.characters) == (before.statuses, before.characters)


def test_a_condition_that_she_ended_by_hand_stays_ended():
    hex_ = card("Hex", effects="target AG -2 for 5 rounds")
    t = Table(garou("A", cards=("Hex",)), garou("B"), hex_).start("duel", "A", "B")
    t.play(play_cards, "A", ["Hex"])
    t.duel_round(A="AG", B="DF")
    t.do(conditions.end_condition, "B", t.status("B").conditions[0].id)
    correct(t, 1, throws(t, "B", "TR"))
    assert t.status("B").conditions == ()


def test_a_mobs_target_is_corrected():
    t = Table(*(person(name, health=Health(40)) for name in "ABXY")).start("mob", "AB", "XY")
    t.mob_round("AG", "BP")
    t.mob_round("AG", "BP")
    each = t.status("X").damage // 2
    correct(t, 1, lambda desk: desk.do(mob.point, t.key, {"A": "Y"}))
    assert (t.status("X").damage, t.status("Y").damage) == (each, 3 * each) != (0, 0)


def bead_fight():
    t = Table(person("A", rage=5), person("B", rage=5)).start("bead fight", "A", "B")
    t.play(beads.count, "A", 0)
    t.play(beads.count, "B", 1)
    t.play(beads.resolve)
    return t


def drawn_in(t, number):
    return {x.who[0]: x.draw for x in t.campaign.chronicle if x.draw and x.round == number and not x.struck}


def test_later_rounds_keep_their_beads_and_a_smaller_pull_takes_the_first_of_them():
    t = bead_fight()
    t.play(beads.resolve)
    before = drawn_in(t, 2)
    correct(t, 1, lambda desk: desk.do(beads.count, t.key, "A", 3))
    after = drawn_in(t, 2)
    assert after["A"] == before["A"]
    assert after["B"].pull.size < before["B"].pull.size
    assert after["B"].beads == before["B"].beads[: after["B"].pull.size]
    assert t.status("B").wounds == 3 + before["A"].drawn


def test_the_replay_stops_at_a_count_that_could_no_longer_have_been_drawn():
    t = bead_fight()
    t.play(beads.count, "B", 3)
    t.play(beads.count, "A", 1)
    t.play(beads.resolve)
    t.campaign = evolve(t.campaign, characters={**t.campaign.characters, "B": person("B", rage=3)})
    correction = correct(t, 1, lambda desk: desk.do(beads.count, t.key, "A", 3))
    assert tell(correction.stop).startswith("B cannot have drawn 3 Fire")
    assert (t.fight.round, t.fight.declared["A"].drawn) == (2, 1)
    with refused(Illegal, "cannot have drawn"):
        t.play(beads.resolve)


def test_a_correction_is_refused_once_the_campaign_has_moved_on():
    t = duel_of(("AG", "BP"))
    correction = try_out(t, 1, throws(t, "A", "TR"))
    t.duel_round(A="AG", B="AG")
    with refused(Refusal, "has changed since"):
        t.do(corrections.correct, correction)


def test_only_an_open_fights_latest_rounds_are_kept(monkeypatch):
    monkeypatch.setattr(recording, "ROUNDS_KEPT", 2)
    t = duel_of(*[("DF", "DF")] * 4)
    assert list(t.campaign.rounds) == [past.round_key(t.key, number) for number in (3, 4)]
    t.play(lifecycle.close)
    assert t.campaign.rounds == {}
    t.undo()
    assert [each.number for each in corrections.correctable(t.campaign, t.key)] == [3, 4]


def test_a_kept_round_that_a_file_has_garbled_is_left_out():
    t = duel_of(("AG", "BP"))
    (kept,) = t.campaign.rounds.values()
    for garbled in (
        evolve(kept, entered=evolve(kept.entered, aims={"Z": ("A",)})),
        evolve(kept, before={"A": Status(id="B")}),
    ):
        mended, (notice,) = references.repaired(evolve(t.campaign, rounds={kept.id: garbled}))
        assert mended.rounds == {}
        assert "can no longer be corrected" in notice


@pytest.mark.parametrize("style", [style for style, kind in KINDS.items() if kind.phases])
def test_a_correction_that_changes_nothing_changes_nothing_and_any_other_leaves_a_sound_campaign(style):
    replayed = 0
    for seed in range(6):
        chance = random.Random(f"{style}{seed}")
        t = random_table(chance)
        few = style in ("static challenge", "judged contest", "klaive duel")
        t.start(style, "A" if few else "ABC", "X" if few else "XYZ", agreed=True, attribute=Attribute.SOCIAL, best_of=9)
        for _ in range(60):
            with suppress(Refusal):
                t.run(random_command(chance, t), override="" if chance.random() < 0.2 else None)
        for chosen in corrections.correctable(t.campaign, t.key)[-5:]:
            same = try_out(t, chosen.number)
            assert same.stop is None
            assert same.after.statuses == t.campaign.statuses
            assert evolve(same.after.fights[t.key], since=0, last_lines=()) == evolve(t.fight, since=0, last_lines=())
            replayed += 1
            other = Table()
            other.campaign, other.key = corrections.rewound(t.campaign, chosen), t.key
            for _ in range(3):
                was = other.campaign
                with suppress(Refusal):
                    other.run(random_command(chance, other))
                other.campaign = other.campaign if corrections.is_rehearsal(other.campaign, chosen) else was
            with suppress(Refusal):
                before = t.campaign
                t.do(corrections.correct, corrections.worked_out(before, chosen, other.campaign, t.world))
                assert references.repaired(t.campaign)[1] == []
                assert codec.decode_campaign(codec.encode_campaign(t.campaign)) == t.campaign
                t.undo()
                assert evolve(t.campaign, chronicle=()) == evolve(before, chronicle=())
    assert replayed > 5


def test_redo_does_not_bring_back_a_card_that_has_been_deleted():
    t = Table(garou("A"), garou("B"), card("Pike")).start("duel", "A", "B")
    t.play(table.within, lambda draft: cards.give_card(draft, "A", "Pike"))
    t.undo()
    t.do(cards.delete_card, "Pike")
    with refused(Refusal, "cannot be redone: something would name a card"):
        t.redo()
    assert references.repaired(t.campaign)[1] == []


def test_a_heal_that_found_nothing_to_mend_is_back_after_the_next_correction():
    t = duel_of(("DF", "AG"))
    t.do(status.heal, "A", 1)
    t.duel_round(A="AG", B="AG")
    t.do(status.heal, "A", 1)
    before = t.campaign.statuses
    correct(t, 1, throws(t, "A", "TR"))
    assert t.campaign.rounds[past.round_key(t.key, 1)].status_after("A").damage == 0
    t.campaign = codec.decode_campaign(codec.encode_campaign(t.campaign))
    correct(t, 1, throws(t, "A", "DF"))
    assert t.campaign.statuses == before


def test_someone_who_was_healed_fully_is_so_again():
    t = duel_of(("AG", "AG"))
    t.do(status.heal, "A", t.status("A").damage)
    t.duel_round(A="AG", B="AG")
    before = t.status("A")
    correct(t, 1, throws(t, "B", "TR"))
    assert t.status("A") == before


def test_a_leader_who_no_longer_falls_still_leads():
    t = Table(*(person(name, health=Health(5 if name == "X" else 40)) for name in "ABXY")).start("mob", "AB", "XY")
    t.mob_round("AG", "BP")
    t.mob_round("AG", None)
    assert t.fight.leaders == ("A", "")
    correct(t, 1, lambda desk: desk.do(mob.choose_move, t.key, 1, Move.TR))
    assert (t.fight.round, t.fight.leaders) == (2, ("A", "X"))
