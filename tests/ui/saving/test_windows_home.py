"""The data folder of Windows, acted out in a temporary profile."""

import shutil
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QSettings

from garou_desk.storage import library, places, windows_home
from garou_desk.storage.store import create_campaign

LOCAL = "AppData/Local"
STORE = f"{LOCAL}/Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local"


@pytest.fixture
def profile(tmp_path, monkeypatch):
    monkeypatch.delenv("GAROU_DESK_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(places, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(places.platformdirs, "user_data_path", lambda name, **_: tmp_path / LOCAL / name)
    return tmp_path


def left_by_release_1(folder):
    game = folder / "garou-desk" / "campaigns" / "Łucja.json"
    game.parent.mkdir(parents=True)
    create_campaign(game, library.new_campaign("Old"))
    (folder / "garou-desk" / "my-cards.json").write_text("{}")
    preferences = QSettings(str(folder / "garou-desk" / "preferences.ini"), QSettings.Format.IniFormat)
    for key in ("campaign", "recent"):
        preferences.setValue(key, str(game))
    preferences.sync()
    return game


def test_a_newcomers_data_is_outside_appdata_and_documents(profile):
    assert places.campaigns_folder() == profile / "Garou Desk" / "campaigns"


@pytest.mark.parametrize("where", [LOCAL, STORE])
def test_the_last_campaign_opens_from_a_copy_and_the_old_one_can_still_be_chosen(profile, launch, where):
    old = left_by_release_1(profile / where)
    before = old.read_bytes()
    user = launch()
    assert user.session.store.path == profile / "Garou Desk" / "campaigns" / "Łucja.json"
    assert (user.campaign.settings.name, old.read_bytes()) == ("Old", before)
    assert (profile / "Garou Desk" / "my-cards.json").exists()
    user.window.open(old)
    user.window.close()
    assert launch().session.store.path == old


def test_a_copy_that_fails_leaves_the_old_folder_in_use_and_is_tried_at_the_next_start(profile, monkeypatch):
    old = left_by_release_1(profile / LOCAL)

    def full_disk(source, target, **_):
        target.mkdir()
        raise shutil.Error([(source, target, "No space left")])

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copytree", full_disk)
        assert places.campaigns_folder() == old.parent
    assert [each.name for each in profile.iterdir()] == ["AppData"]
    windows_home.settle.cache_clear()
    assert (profile / "Garou Desk" / "campaigns" / old.name) in places.campaigns_folder().iterdir()
