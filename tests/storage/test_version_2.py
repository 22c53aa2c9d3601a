"""What release 2.0.0 stores. These fixtures are never written again."""

import json
import shutil
from pathlib import Path

from garou_desk.storage import codec, journal
from garou_desk.storage.store import Store, read_campaign
from tests.storage import schema

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSION_2 = FIXTURES / "version-2.json"


def test_it_opens_whole():
    loaded = read_campaign(VERSION_2)
    assert loaded.notices == ()
    assert json.loads(codec.encode_campaign(loaded.campaign)) == json.loads(VERSION_2.read_bytes())


def test_missing_keys_and_choices_mean_what_they_meant():
    then = json.loads((FIXTURES / "version-2-meanings.json").read_bytes())
    now = json.loads(json.dumps(schema.meanings()))
    assert {name: now.get(name, "gone") for name in then} == then


def test_a_crash_journal_is_played_with_its_history(tmp_path):
    path = shutil.copy(VERSION_2, tmp_path / "game.json")
    shutil.copy(FIXTURES / "version-2.journal", journal.path_for(path))
    store = Store(path)
    assert (store.notices, store.desk.campaign.status("oak").damage) == ((), 5)
    store.desk.redo()
    assert store.desk.campaign.status("oak").damage == 7
    store.close()
