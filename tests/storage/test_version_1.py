"""Every later release must open these files whole. Never write them again: add a fixture for the new version."""

import json
import shutil
from pathlib import Path

from garou_desk.campaign.desk import Desk
from garou_desk.campaign.fights import Phase, Style
from garou_desk.campaign.play import duel
from garou_desk.rules.cards.grid import Move
from garou_desk.storage import codec, writing
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import Store
from tests.storage import schema
from tests.storage.playing import finish_round, notes

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSION_1 = FIXTURES / "version-1.json"


def holds(whole, part):
    if isinstance(part, dict):
        return isinstance(whole, dict) and all(key in whole and holds(whole[key], part[key]) for key in part)
    if isinstance(part, list):
        return isinstance(whole, list) and len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_it_opens_whole():
    loaded = read_campaign(VERSION_1)
    assert loaded.notices == ()
    stored = json.loads(VERSION_1.read_bytes())
    assert stored.pop("version") == 1
    assert holds(json.loads(codec.encode_campaign(loaded.campaign)), stored)


def test_the_fixtures_use_every_field():
    newest = read_campaign(FIXTURES / f"version-{writing.VERSION}.json").campaign
    unused = schema.all_fields() - schema.fields_in_use(newest) - {"Settings.id"}
    assert not unused, f"No record in the fixture sets {sorted(unused)}, so nothing proves that they can be read back."


def test_missing_keys_and_choices_mean_what_they_meant():
    then = json.loads((FIXTURES / "version-1-meanings.json").read_bytes())
    now = json.loads(json.dumps(schema.meanings()))
    changed = {name: (value, now.get(name)) for name, value in then.items() if now.get(name, "gone") != value}
    assert not changed, "A file leaves out whatever equals its default, so changing one needs a migration."


def test_a_fight_of_every_style_is_half_entered_and_can_go_on():
    desk = Desk(read_campaign(VERSION_1).campaign)
    fights = {fight.style: fight for fight in desk.campaign.fights.values() if not fight.over}
    assert set(fights) == set(Style)
    assert fights[Style.DUEL].declared["ash"].pull_to == 2
    assert fights[Style.MOB].moves == (Move.BP, None)
    assert fights[Style.STATIC].moves == {"attacker": Move.DF}
    assert fights[Style.JUDGED].moves == {"target": Move.TR}
    assert fights[Style.BEADS].declared["gorse"].beads
    assert fights[Style.KLAIVE].declared["juniper"].drawn == 1
    assert fights[Style.NARRATION].fates["elm"].scar == "A torn ear"
    for style in (Style.DUEL, Style.BEADS, Style.KLAIVE, Style.NARRATION):
        desk.run(lambda draft, style=style: finish_round(draft, fights[style].id), override="")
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
