"""Rulings in one line: what is understood, what is shown beforehand, and what is done."""

import random
import re

import pytest

from garou_desk.campaign.desk import Desk
from garou_desk.campaign.records import Status
from garou_desk.campaign.spoken.heard import Lack
from garou_desk.campaign.spoken.line import Listener
from garou_desk.campaign.spoken.preview import preview
from garou_desk.campaign.spoken.verbs import VERBS
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Skill
from garou_desk.wording import tell
from tests.samples import unplayed_sample
from tests.table import Table, garou, person, refused

SAMPLE = unplayed_sample()


def readings(table, line):
    return Listener(table.campaign, table.key).read(line)


def meanings(table, line):
    return [tell(each.fact) for each in readings(table, line)]


def say(table, line, override=None):
    table.run(readings(table, line)[0].command, override)


def shown(table, line):
    return {each.who.name: tell(each.fact) for each in preview(table.campaign, readings(table, line)[0]).differences}


def pack(*records, **settings):
    ash = garou("Ash", pack="Weir", skills=(Skill("Law"),))
    return Table(ash, garou("Birch", pack="Weir", free_levels=2), person("Cop"), *records, **settings)


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("maren takes 3", "Maren Holds-the-Ford takes 3 damage"),
        ("weir heal 2", "Weir Watch heal 2 damage"),
        ("osric burns law", "Osric Two-Ledgers burns Law"),
        ("wick spends 1 gnosis", "Wick spends 1 Gnosis"),
        ("pell crinos", "Pell the Unasked takes Crinos form"),
        ("give boathook to juno", "Boathook passes from Maren Holds-the-Ford to Juno Spare-Change"),
        ("Wick loses three points of health.", "Wick takes 3 damage"),
        ("wick, edda take 2 agg", "Wick and Edda Quill take 2 aggravated wounds"),
        ("ketch takes-the-toll takes a wound", "Ketch Takes-the-Toll takes 1 wound"),
        ("player 8 loses 2 wp", "Wick spends 2 Willpower"),
        ("wick burns will", "Wick spends 1 Willpower"),
        ("wick regains 1 will", "Wick regains 1 Willpower"),
        ("heal wick 2 wounds", "Wick heals 2 wounds"),
        ("wick heals fully", "Wick heals fully"),
        ("wick goes crinos", "Wick takes Crinos form"),
        ("wick shifts back to homid", "Wick takes Homid form"),
        ("edda gives boathook to wick", "Boathook passes from Edda Quill to Wick"),
        ("edda hands wick the boathook", "Boathook passes from Edda Quill to Wick"),
        ("give edda's boathook to wick", "Boathook passes from Edda Quill to Wick"),
        ("wick takes boathook from edda", "Boathook passes from Edda Quill to Wick"),
        ("give pistol to wick", "Wick gets Pistol"),
        ("edda loses boathook", "Edda Quill loses Boathook"),
        ("the foreman dies", "The Foreman dies"),
        ("edda is dead", "Edda Quill dies"),
    ],
)
def test_what_people_say(line, meaning):
    first = Listener(SAMPLE).read(line)[0]
    assert tell(first.fact) == meaning
    assert preview(SAMPLE, first).refusal is None


@pytest.mark.parametrize(
    ("line", "words", "offer"),
    [
        ("maren ta", "Say what happens", "maren takes"),
        ("maren takes", "Say how much", "maren takes 3"),
        ("maren takes 0", "a number from 1", None),
        ("maren takes 3 pears", "“3 pears” is not understood", None),
        ("maren and", "Who is", "maren and Wick"),
        ("heal", "Who is", "heal Weir Watch"),
        ("maren and zed take 2", "is called “zed”", None),
        ("fomor 2 takes 3", "Fomor is a template", None),
        ("osric burns", "Say which skill", "osric burns Law"),
        ("wick spends 2", "Say which", "wick spends 2 gnosis"),
        ("wick spends 500 gnosis", "from 1 to 99", None),
        ("pell goes", "Say which form", "pell goes Lupus"),
        ("give boathook", "gets Boathook", "give Boathook to Wick"),
        ("wick gives klaive to juno", "Wick does not hold Klaive", None),
        ("give banked coals to juno", "does not change hands", None),
    ],
)
def test_a_line_says_what_it_lacks(line, words, offer):
    lack = Listener(SAMPLE).read(line)
    assert words in tell(lack.fact)
    assert offer is None or offer in lack.offers


def test_the_examples_work():
    listener = Listener(SAMPLE)
    assert [isinstance(listener.read(line), list) for line in listener.examples()] == [True] * 4


def test_the_likeliest_measure_is_her_fights_and_then_the_one_she_is_hurt_in():
    table = pack(Status(id="Birch", wounds=2))
    assert meanings(table, "ash takes 3") == ["Ash takes 3 damage", "Ash takes 3 wounds"]
    assert meanings(table, "ash takes 3 damage") == ["Ash takes 3 damage"]
    assert meanings(table, "weir heal 1")[0] == "Weir heal 1 wound"
    table.start("bead fight", ["Ash"], ["Cop"])
    assert meanings(table, "ash takes 3") == ["Ash takes 3 wounds", "Ash takes 3 damage"]


def test_with_one_system_there_is_one_measure_and_only_its_rules():
    assert meanings(pack(systems=(System.CARDS,)), "ash takes 2 wounds") == ["Ash takes 2 damage"]
    beads = pack(systems=(System.BEADS,))
    assert meanings(beads, "ash takes 2 damage") == ["Ash takes 2 wounds"]
    assert "card rules" in tell(readings(beads, "ash burns law").fact)
    with refused(Illegal, "P3"):
        say(beads, "ash spends 1 rage")


def test_damage_goes_through_the_rules():
    table = pack()
    assert shown(table, "ash and cop take 20 damage") == {
        "Ash": "health 20 → 0, Healthy → Mortal, standing → down",
        "Cop": "health 20 → 0, Healthy → Mortal, standing → dead",
    }
    say(table, "ash takes 20")
    say(table, "ash takes 1")
    assert table.status("Ash").dead
    assert "Ash is down" in table.said()
    assert "Ash dies: hurt again while down" in table.said()
    assert not any(line.public for line in table.campaign.chronicle if line.fact.what == "ruled_hurt")
    assert shown(table, "birch takes 3 agg") == {"Birch": "free levels 2 → 0, wounds 0 → 1, aggravated 0 → 1"}


def test_aggravated_wounds_heal_only_when_that_is_meant():
    table = pack(Status(id="Ash", wounds=3, aggravated=2, damage=4))
    say(table, "ash heals 3 wounds")
    assert (table.status("Ash").wounds, table.status("Ash").aggravated) == (2, 2)
    assert "Ash heals 1 aggravated wound" in meanings(table, "ash heals 1")
    say(table, "ash heals all")
    assert table.status("Ash") == Status(id="Ash")


def test_a_pack_is_one_step_and_passes_over_its_dead():
    table = pack(garou("Dun", pack="Weir"), Status(id="Dun", dead=True))
    before = table.campaign
    assert shown(table, "weir takes 2")["Dun"] == "dead, so no change"
    say(table, "weir takes 2")
    assert [table.status(who).damage for who in ("Ash", "Birch", "Dun")] == [2, 2, 0]
    assert tell(table.undo().label) == "Weir take 2 damage"
    assert table.campaign == before
    assert "resuscitation" in tell(preview(before, readings(table, "dun heals 2")[0]).refusal)


def test_a_refusal_is_seen_beforehand_and_can_be_overridden():
    table = pack()
    say(table, "ash burns law")
    seen = preview(table.campaign, readings(table, "ash burns law")[0])
    assert (seen.refusal.rule, seen.overridable) == ("S2", True)
    with refused(Illegal, "Ash is 2 Gnosis short"):
        say(table, "ash spends 5 gnosis")
    say(table, "ash spends 5 gnosis", override="")
    say(table, "ash regains 9 gnosis")
    assert "Ash regains 3 Gnosis" in table.said()


def test_it_counts_in_the_fight_on_show_only_for_someone_in_it():
    table = pack().start("bead fight", ["Ash"], ["Cop"])
    say(table, "birch takes 1")
    assert table.history.done[-1].fight == ""
    say(table, "ash takes 1")
    assert table.history.done[-1].fight == table.campaign.chronicle[-1].fight == table.key
    say(table, "ash and cop take 1")
    assert table.fight.prompts == ("Ash",)


def test_after_a_duel_round_a_burn_is_first_of_all_a_retest():
    table = pack().start("duel", ["Ash"], ["Cop"])
    table.duel_round(Ash="AG", Cop="AG")
    assert meanings(table, "ash burns law") == ["Ash burns Law for a retest", "Ash burns Law"]
    assert set(shown(table, "ash burns law")) == {"Ash", "Cop"}
    say(table, "ash burns law")
    assert (table.fight.round, table.status("Cop").damage, table.status("Ash").burned) == (1, 0, {"law": 1})


def test_any_words_are_read_safely_and_the_preview_is_what_happens():
    chance, desk, done = random.Random(15), Desk(SAMPLE), 0
    names = ["maren", "weir", "edda", "t", "wick and juno", "the", ",", "fomor 2", ""]
    verbs = [word for verb in VERBS for word in verb.words[:2]] + [""]
    rests = ["3", "2 agg", "will", "law", "crinos", "knife to juno", "to", "from", "s", "²", "٣", "9" * 30, "", "a"]
    for _ in range(600):
        parts = [chance.choice(each) for each in (names, verbs, rests)]
        if chance.random() < 0.3:
            chance.shuffle(parts)
        heard = Listener(desk.campaign).read(" ".join(parts))
        if isinstance(heard, Lack):
            assert tell(heard.fact)
        elif heard:
            reading, before = chance.choice(heard), desk.campaign
            seen = preview(before, reading)
            if seen.refusal:
                with refused(Refusal, re.escape(tell(seen.refusal))):
                    desk.run(reading.command)
            else:
                desk.run(reading.command)
                done += 1
                assert any(each.changes for each in seen.differences) <= (desk.campaign != before)
    assert done > 30
