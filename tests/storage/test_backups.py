import shutil
import threading
from pathlib import Path

import pytest
from attrs import evolve

from garou_desk.campaign.games import Note
from garou_desk.campaign.world import World
from garou_desk.storage import backups, recovery
from garou_desk.storage.backups import AUTOMATIC, Backup, SecondFolder
from garou_desk.storage.errors import StorageError
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import BACKUP_SECONDS, Store
from tests.samples import unplayed_sample
from tests.storage.playing import note, notes

HOUR, DAY, START = 3600, 86_400, 1_790_000_000


def listed(path):
    return backups.listed(backups.folder_for(path))


def test_backups_thin_with_age():
    kept = [Backup(Path(), 0, START, "import")]
    times = [*range(START, START + 400 * DAY, 6 * HOUR), *range(START + 400 * DAY, START + 401 * DAY, 300)]
    for number, now in enumerate(times, 1):
        kept.insert(0, Backup(Path(), number, now, AUTOMATIC))
        surplus = backups.surplus(kept, now)
        kept = [backup for backup in kept if backup not in surplus]
    ages = [now - backup.time for backup in kept]
    assert ages[:10] == list(range(0, 3000, 300))
    assert 23 <= sum(3000 <= age < DAY for age in ages) <= 25
    assert 28 <= sum(DAY <= age < 30 * DAY for age in ages) <= 31
    assert 12 <= sum(age >= 30 * DAY for age in ages) <= 15
    assert kept[-1].reason == "import"


def test_thinning_removes_only_our_own_and_goes_by_order_when_the_clock_is_wrong(tmp_path):
    (tmp_path / "notes.json").write_bytes(b"mine")
    played_in = backups.add(tmp_path, [b"played in"], AUTOMATIC, START)
    played_in.with_name(played_in.name + ".journal").touch()
    for number in range(30):
        backups.add(tmp_path, [b"%d" % number], AUTOMATIC, START - number)
    contents = [backup.path.read_bytes() for backup in backups.listed(tmp_path)]
    assert contents == [*(b"%d" % number for number in range(29, 18, -1)), b"played in"]
    assert (tmp_path / "notes.json").exists()


def test_a_backup_is_taken_of_the_opening_every_few_minutes_and_on_closing(path):
    clock = [START]
    store = Store(path, World(now=lambda: clock[0]))
    for seconds in (0, 10, BACKUP_SECONDS, 10):
        clock[0] += seconds
        note(store)
        store.save_in_background()
        store.wait()
    store.close()
    assert [len(read_campaign(backup.path).campaign.chronicle) for backup in listed(path)] == [4, 3, 1, 0]
    assert listed(path)[0].time == clock[0]


def test_a_restore_can_be_reversed(store, path):
    early = store.back_up("import")
    note(store)
    store.restore(store.ready_to_restore(early))
    again = Store(path)
    assert (again.desk.campaign, again.notices, again.desk.next_undo()) == (unplayed_sample(), (), None)
    (before,) = [each for each in listed(path) if each.reason == "restore"]
    again.restore(again.ready_to_restore(before.path))
    assert read_campaign(path).campaign == store.desk.campaign


def test_a_damaged_backup_is_not_restored(store, path):
    backup = store.back_up("manual")
    backup.write_bytes(backup.read_bytes()[:900])
    note(store, "before")
    with pytest.raises(StorageError, match="stops short"):
        store.ready_to_restore(backup)
    note(store, "after")
    assert notes(read_campaign(path).campaign) == ["before", "after"]


def test_recovery_takes_the_newest_good_backup_with_the_journal_and_leaves_the_damaged_file(store, path):
    note(store, "backed up")
    store.save()
    note(store, "in the journal")
    store.back_up("manual").write_bytes(b"{")
    store.release()
    path.write_bytes(b"\0\0damage")
    backup, campaign = recovery.newest_good_backup(path)
    assert backup == listed(path)[1]
    assert notes(read_campaign(recovery.recover(path, campaign)).campaign) == ["backed up", "in the journal"]
    assert path.read_bytes() == b"\0\0damage"


def test_recovery_finds_the_rescue_copy_when_the_whole_folder_has_gone(store, path):
    note(store, "rescued")
    path.write_bytes(b"spoilt")
    with pytest.raises(StorageError):
        store.close()
    store.release()
    shutil.rmtree(path.parent)
    _, campaign = recovery.newest_good_backup(path)
    assert notes(read_campaign(recovery.recover(path, campaign)).campaign) == ["rescued"]


def test_the_second_folder_gets_a_copy_and_catches_up_after_being_pulled(store, tmp_path):
    stick = tmp_path / "stick"
    second = store.second_folder = SecondFolder(stick)
    note(store, "pulled")
    store.save()
    second.wait(10)
    assert (store.trouble, stick.exists(), "gone" in second.trouble) == (None, False, True)
    stick.mkdir()
    note(store, "back")
    store.save_in_background()
    store.close()
    (folder,) = stick.iterdir()
    assert notes(read_campaign(backups.listed(folder)[0].path).campaign) == ["pulled", "back"]
    assert second.trouble == ""


def test_a_stick_that_hangs_holds_up_no_save(store, path, tmp_path, monkeypatch):
    stick, answered, add = tmp_path / "stick", threading.Event(), backups.add
    monkeypatch.setattr(backups, "add", lambda to, *rest: answered.wait() if to.parent == stick else add(to, *rest))
    store.second_folder = SecondFolder(stick)
    for _ in range(3):
        note(store)
        store.save()
    assert path.read_bytes().count(b"A note") == 3
    answered.set()


def test_a_backup_that_fails_does_not_fail_the_save(store, path):
    backups.folder_for(path).touch()
    note(store)
    store.save()
    assert (store.trouble, "backups cannot be written" in store.backup_trouble) == (None, True)
    with pytest.raises(StorageError):
        store.back_up("import")


def test_a_backup_that_lacks_only_a_note_differs_in_that(store):
    before = store.desk.campaign
    after = evolve(before, notes={"n": Note(id="n", text="Owes Maren a boon", time=0)})
    assert recovery.differences(before, after) == ["notes"]
