"""Every later release must open these files whole. Never write them again: add a fixture for the new version."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest
from attrs import evolve

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.fights import Phase
from garou_desk.campaign.play import duel, table
from garou_desk.campaign.play.kinds import KINDS
from garou_desk.campaign.report.game import game_report
from garou_desk.campaign.report.writers import as_markdown
from garou_desk.campaign.world import World
from garou_desk.printing.packets import is_changed, pieces
from garou_desk.rules.effects.table import EFFECT_TYPES
from garou_desk.rules.facts import rule_ids
from garou_desk.rules.forms import FORMS
from garou_desk.rules.moves import Move
from garou_desk.storage import backups, card_files, codec, library, writing
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import Store
from garou_desk.wording import explain, tell
from tests.storage import schema
from tests.storage.playing import notes

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSION_1 = FIXTURES / "version-1.json"
KILLED = FIXTURES / "format-1"
# The defaults that storage/migrations.py deals with.
MIGRATED = {"Line.why", "Line.rules", "Pull.sum", "declarations.Declaration.slow", "Card.effects", "Condition.effects"}


def holds(whole, part):
    if isinstance(part, dict):
        return isinstance(whole, dict) and all(key in whole and holds(whole[key], part[key]) for key in part)
    if isinstance(part, list):
        return isinstance(whole, list) and len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def as_format_1(campaign):
    """The campaign's JSON, with its facts turned back into the sentences that format 1 held."""
    data = json.loads(codec.encode_campaign(campaign))

    def words(record):
        return {"text": tell(record.fact), "why": explain(record.reasons), "rules": list(rule_ids(record.reasons))}

    for line, stored in zip(campaign.chronicle, data["chronicle"], strict=True):
        stored |= words(line) | ({"kind": "event"} if line.kind is Entry.LEVEL else {})
        if line.draw and line.draw.pull.sum:
            stored["draw"]["pull"]["sum"] = tell(line.draw.pull.sum)
    for fight, stored in zip(campaign.fights.values(), data["fights"], strict=True):
        stored["waived"] = list(map(tell, fight.waived))
        for throw, its in zip(getattr(fight, "throws", ()), stored.get("throws", ()), strict=True):
            its |= words(throw)
    return effects_as_objects(data) | {"version": 1}


def effects_as_objects(value):
    if isinstance(value, list):
        return list(map(effects_as_objects, value))
    if not isinstance(value, dict):
        return value
    made = {key: effects_as_objects(each) for key, each in value.items()}
    if "effects" in value:
        made["effects"] = {each["what"]: each.get("word") or each.get("by", 1) for each in value["effects"]}
    return made


def test_it_opens_whole():
    loaded = read_campaign(VERSION_1)
    assert loaded.notices == ()
    assert holds(as_format_1(loaded.campaign), json.loads(VERSION_1.read_bytes()))


def test_the_fixtures_use_every_field():
    used = (read_campaign(path).campaign for path in (VERSION_1, FIXTURES / f"version-{writing.VERSION}.json"))
    unused = schema.all_fields() - schema.fields_in_use(list(used)) - {"Settings.id", "Theme.id"}
    assert not unused, f"No record in a fixture sets {sorted(unused)}, so nothing proves that they can be read back."


def test_missing_keys_and_choices_mean_what_they_meant():
    then = json.loads((FIXTURES / "version-1-meanings.json").read_bytes())
    now = json.loads(json.dumps(schema.meanings()))
    assert [then.pop(name) for name in list(then) if name.startswith("Style.")] == list(KINDS)
    assert [then.pop(name) for name in list(then) if name.startswith("Form.")] == list(FORMS)
    assert {name[8:] for name in list(then) if name.startswith("Effects.") and not then.pop(name)} <= set(EFFECT_TYPES)
    changed = {name for name, value in then.items() if now.get(name, "gone") != value}
    assert changed == MIGRATED, "A file leaves out whatever equals its default, so changing one needs a migration."


def test_a_fight_of_every_style_is_half_entered_and_can_go_on():
    desk = Desk(read_campaign(VERSION_1).campaign)
    fights = {fight.style: fight for fight in desk.campaign.fights.values() if not fight.over}
    assert set(fights) == set(KINDS)
    assert fights["duel"].declared["ash"].pull_to == 2
    assert fights["mob"].moves == (Move.BP, None)
    assert fights["static challenge"].moves == {"attacker": Move.DF}
    assert fights["judged contest"].moves == {"target": Move.TR}
    assert fights["bead fight"].declared["gorse"].beads
    assert fights["klaive duel"].declared["juniper"].drawn == 1
    assert fights["narration"].fates["elm"].scar == "A torn ear"
    for style in ("duel", "bead fight", "klaive duel", "narration"):
        desk.run(lambda draft, style=style: table.resolve(draft, fights[style].id), override="")
        after = desk.campaign.fights[fights[style].id]
        assert after.over or after.round == fights[style].round + 1


def test_the_journal_of_a_crash_is_replayed(tmp_path):
    for name in ("version-1-crashed.json", "version-1-crashed.json.journal"):
        shutil.copy(FIXTURES / name, tmp_path)
    store = Store(tmp_path / "version-1-crashed.json")
    desk = store.desk
    (fight,) = desk.campaign.fights.values()
    assert store.notices == ()
    assert (fight.round, fight.phase, fight.declared["birch"].move) == (2, Phase.DECIDE, Move.TR)
    assert desk.campaign.status("cedar").damage == 6
    desk.redo()
    assert notes(desk.campaign)[-1] == "Undone"
    desk.do(duel.resolve, fight.id)
    while desk.next_undo():
        desk.undo()
    assert (desk.campaign.fights, desk.campaign.statuses, desk.campaign.chronicle) == ({}, {}, ())
    store.close()


@pytest.fixture
def killed(private_home):
    """The user's folder, as a killed release 1.0.0 left it."""
    shutil.copytree(KILLED, private_home, dirs_exist_ok=True)
    return private_home / "game.json"


SEEN = json.loads((KILLED / "seen.json").read_bytes())


def worded(lines):
    return [[tell(line.fact), explain(line.reasons), list(line.rules)] for line in lines]


def outline(campaign):
    statuses = {
        who: [s.damage, s.wounds, s.form, s.spent.willpower, s.spent.gnosis, len(s.conditions)]
        for who, s in campaign.statuses.items()
    }
    fights = {fight.name: [fight.style, fight.round, fight.phase] for fight in campaign.fights.values()}
    return {"statuses": statuses, "fights": fights, "lines": len(campaign.chronicle), "printed": len(campaign.printed)}


def test_a_killed_campaign_opens_whole_and_keeps_its_words(killed):
    loaded = read_campaign(killed)
    campaign, history = loaded.campaign, loaded.history
    assert loaded.notices == ()
    assert holds(as_format_1(campaign), json.loads((KILLED / "whole.json").read_bytes()))
    assert {fight.style for fight in campaign.fights.values()} == set(KINDS)
    assert worded(campaign.chronicle) == SEEN["chronicle"]
    assert [tell(change.label) for change in history.done] == SEEN["done"]
    assert [tell(change.label) for change in history.undone] == SEEN["undone"]
    for for_players, then in zip((False, True), SEEN["reports"], strict=True):
        now = as_markdown(game_report(campaign, for_players=for_players))
        # What each item said, without the reason or the place that followed it.
        items = re.findall(r"^- (?!Rounds played|None)(.*?)(?: \(|\.|$)", then, re.MULTILINE)
        assert len(items) > 8
        assert [item for item in items if item not in now] == []
        assert ("Fomor" in now) is not for_players


@pytest.mark.parametrize("saved_first", [False, True])
def test_its_whole_history_can_be_undone_and_redone(killed, saved_first):
    if saved_first:
        Store(killed).close()
    store = Store(killed)
    desk, start, states = store.desk, store.desk.campaign, []
    while desk.next_undo():
        desk.undo()
        states.append(outline(desk.campaign))
    assert states == SEEN["after each undo"]
    store.release()
    store = Store(killed)
    assert (store.notices, store.desk.campaign) == ((), desk.campaign)
    for _ in states:
        store.desk.redo()
    assert evolve(store.desk.campaign, chronicle=()) == evolve(start, chronicle=())
    assert set(store.desk.campaign.chronicle) == set(start.chronicle)
    store.desk.redo()
    assert notes(store.desk.campaign)[-1] == "Taken back"
    store.close()


def test_it_plays_on_as_it_would_have_with_its_overridden_refusal(killed):
    desk = Desk(read_campaign(killed).campaign, world=World(chance=random.Random(9)))
    keys, told = {fight.style: fight.id for fight in desk.campaign.fights.values()}, len(desk.campaign.chronicle)
    for style in ("duel", "bead fight", "klaive duel", "narration"):
        desk.do(table.resolve, keys[style])
    assert outline(desk.campaign) == SEEN["played on"]
    assert worded(desk.campaign.chronicle[told:]) == SEEN["lines played on"]


def test_the_old_file_is_kept_as_a_backup(killed):
    Store(killed).close()
    assert json.loads(killed.read_bytes())["version"] == writing.VERSION
    (kept,) = (each for each in backups.listed(backups.folder_for(killed)) if each.reason == "migration")
    assert kept.path.read_bytes() == (KILLED / "game.json").read_bytes()


def test_its_backups_can_be_restored(killed):
    old = backups.listed(backups.folder_for(killed))
    assert len(old) == 3
    for backup in old:
        store = Store(killed)
        store.restore(store.ready_to_restore(backup.path))
        restored = read_campaign(killed)
        assert restored.notices == ()
        assert holds(as_format_1(restored.campaign), json.loads(backup.path.read_bytes()))


def test_its_card_library_opens_and_is_backed_up_before_it_is_rewritten(killed):
    path = card_files.library_path()
    original = path.read_bytes()
    assert holds(as_format_1(card_files.read_library()), json.loads(original))
    card_files.keep(path, library.sample(), ["boathook"])
    assert [each.path.read_bytes() for each in backups.listed(backups.folder_for(path))] == [original]
    assert {"Boathook", "Flint Claws"} <= {card.name for card in card_files.read_library().cards.values()}


def test_none_of_its_printed_cards_counts_as_changed(killed):
    campaign = read_campaign(killed).campaign
    faces = [piece.face() for who in ("maren-holds-the-ford", "osric-two-ledgers") for piece in pieces(campaign, who)]
    assert len(faces) > 20
    assert [face.key for face in faces if is_changed(campaign, face)] == []
