"""A failure, or a crash, at every step of every kind of write."""

import errno
import io
import itertools
import os
import shutil
import stat
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from garou_desk.campaign.state import Campaign
from garou_desk.storage import atomic, journal, library, places
from garou_desk.storage.errors import StorageError
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import Store, create_campaign
from tests.storage.playing import note, notes


@contextmanager
def watching(before):
    """Call ``before(name)`` ahead of each call that changes the disk. A write that fails gets half way."""

    class File(io.FileIO):
        def writelines(self, parts):
            content = b"".join(parts)
            self.write(content[: len(content) // 2])
            before("write")
            self.write(content[len(content) // 2 :])

    def watched(name, call):
        return lambda *given, **named: (before(name), call(*given, **named))[1]

    def opened(path, mode="r", *given, real=Path.open, **named):
        if mode == "rb":
            return real(path, mode, *given, **named)
        before("open")
        return File(path, mode.replace("b", ""))

    def sync(descriptor):
        before("sync folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "sync file")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", opened)
        patch.setattr(atomic, "_sync", sync)
        for name in ("replace", "mkdir", "unlink"):
            patch.setattr(Path, name, watched(name, getattr(Path, name)))
        yield


def full_disk(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def evening(store, acknowledge):
    """Every kind of write: a new journal, an append, and a rewrite while play goes on."""
    for text in ("first", "second"):
        note(store, text)
        acknowledge()
    history = journal.history_lines

    def meanwhile(*given):
        note(store, "during the save")
        acknowledge()
        return history(*given)

    with pytest.MonkeyPatch.context() as patch, suppress(StorageError):
        patch.setattr(journal, "history_lines", meanwhile)
        store.save()
    note(store, "last")
    acknowledge()


EVERYTHING = ["first", "second", "during the save", "last"]


@pytest.mark.parametrize("lasting", [False, True], ids=["once", "from then on"])
def test_a_failure_at_every_step(tmp_path, lasting):
    for failing in itertools.count():
        path = tmp_path / f"{failing}.json"
        create_campaign(path, Campaign())
        store, steps, acknowledged = Store(path), [], []

        def fail(name, steps=steps, failing=failing):
            steps.append(name)
            if len(steps) - 1 == failing or (lasting and len(steps) > failing):
                full_disk(name)

        def acknowledge(store=store, acknowledged=acknowledged):
            assert store.safe or store.trouble
            if store.safe:
                acknowledged[:] = notes(store.desk.campaign)

        with watching(fail):
            evening(store, acknowledge)
        assert notes(store.desk.campaign) == EVERYTHING
        assert notes(read_campaign(path).campaign)[: len(acknowledged)] == acknowledged, steps[: failing + 1]
        store.save()
        loaded = read_campaign(path)
        assert (store.trouble, store.safe, loaded.notices) == (None, True, ())
        assert (loaded.campaign, loaded.history) == (store.desk.campaign, store.desk.history)
        store.close()
        if len(steps) <= failing:
            break
    assert failing > 40
    assert not list(places.home().glob("rescued/*.json"))


def test_a_crash_at_every_step(tmp_path):
    folder = tmp_path / "live"
    folder.mkdir()
    create_campaign(folder / "game.json", Campaign())
    store, acknowledged, crashes = Store(folder / "game.json"), [], []

    def crash(_):
        crashes.append(
            ({each.name: each.read_bytes() for each in folder.glob("game.json*") if each.is_file()}, len(acknowledged))
        )

    with watching(crash):
        evening(store, lambda: acknowledged.append(True))
        store.close()
    assert len(crashes) > 40
    for number, (files, count) in enumerate(crashes):
        (copy := tmp_path / str(number)).mkdir()
        for name, content in files.items():
            (copy / name).write_bytes(content)
        again = Store(copy / "game.json")
        found = notes(again.desk.campaign)
        assert found in (EVERYTHING[:count], EVERYTHING[: count + 1])
        assert (again.notices, len(again.desk.history.done)) == ((), len(found))
        note(again, "after the crash")
        again.release()
        assert notes(read_campaign(copy / "game.json").campaign) == [*found, "after the crash"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_data_is_synced_before_it_is_named_and_before_it_counts_as_saved(store):
    note(store)
    store.save()
    steps = []
    with watching(steps.append):
        note(store)
        assert steps == ["open", "write", "sync file"]
        store.save()
    order = " > ".join(step for step in steps if step != "unlink")
    assert order.count("replace") == order.count("write > sync file > replace > sync folder") == 3


def test_a_write_that_fails_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "cast.csv"
    path.write_bytes(b"old")
    with watching(lambda name: name == "replace" and full_disk(name)), pytest.raises(OSError, match="No space"):
        atomic.write_atomically(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_read_only_file_is_respected_and_the_journal_keeps_the_game(store, path):
    original = path.read_bytes()
    path.chmod(0o444)
    note(store)
    with pytest.raises(StorageError, match="read-only"):
        store.close()
    assert (path.read_bytes(), store.safe) == (original, True)
    assert read_campaign(path).campaign == store.desk.campaign
    path.chmod(0o644)
    store.close()
    assert b"A note" in path.read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows moves no folder with an open file in it")
def test_a_folder_that_goes_and_comes_back(store, path, tmp_path):
    note(store, "before")
    path.parent.rename(tmp_path / "away")
    note(store, "while away")
    assert (store.safe, "folder is gone" in str(store.trouble)) == (False, True)
    store.save_in_background()
    store.wait()
    assert not path.parent.exists()
    assert notes(read_campaign(store.rescue).campaign) == ["before", "while away"]
    shutil.copytree(tmp_path / "away", path.parent)
    store.save_in_background()
    store.wait()
    assert (store.safe, store.trouble) == (True, None)
    assert notes(read_campaign(path).campaign) == ["before", "while away"]


@pytest.mark.parametrize("name", ["game.json", "game.json.journal"])
def test_a_deleted_file_is_not_mistaken_for_a_saved_one(store, path, name):
    note(store, "before")
    path.with_name(name).unlink()
    note(store, "after")
    assert not store.safe
    store.close()
    assert notes(read_campaign(path).campaign) == ["before", "after"]


def leave_a_rescue_copy(store, path):
    with watching(full_disk):
        note(store, "unsaved")
    path.chmod(0o444)
    with pytest.raises(StorageError):
        store.save()


@pytest.mark.parametrize("release", [1, 2])
def test_a_rescue_copy_is_found_after_the_folder_is_renamed_and_by_its_campaign_alone(tmp_path, release):
    stick, other = tmp_path / "E", tmp_path / "other" / "game.json"
    for folder in (stick, other.parent):
        folder.mkdir()
    create_campaign(other, library.new_campaign("Ours"))
    if release == 1:
        shutil.copy(Path(__file__).parents[1] / "fixtures" / "version-1.json", stick / "game.json")
    else:
        create_campaign(stick / "game.json", library.new_campaign("Ours"))
    store = Store(stick / "game.json")
    leave_a_rescue_copy(store, stick / "game.json")
    store.release()
    (store.rescue.parent / "spoilt 0123abcd.json").write_bytes(b"{")
    moved = stick.rename(tmp_path / "F") / "game.json"
    told = []
    for each in (other, moved, moved):
        again = Store(each)
        told.append([notice for notice in again.notices if "could not be saved" in notice])
        again.release()
    (kept,) = places.home().glob("rescued/game*.json")
    assert [len(notices) for notices in told] == [0, 1, 0]
    assert str(kept) in told[1][0]
    assert notes(read_campaign(kept).campaign)[-1] == "unsaved"


def test_a_rescue_copy_that_another_window_put_by_is_written_again(store, path, tmp_path):
    twin = shutil.copy(path, tmp_path / "twin.json")
    leave_a_rescue_copy(store, path)
    Store(twin).release()
    with pytest.raises(StorageError):
        store.save()
    assert notes(read_campaign(store.rescue).campaign) == ["unsaved"]
    store.release()


def test_a_rescue_copy_is_named_once_at_the_next_start(store, path):
    leave_a_rescue_copy(store, path)
    store.release()
    again = Store(path)
    (kept,) = places.home().glob("rescued/*.json")
    assert str(kept) in again.notices[0]
    assert notes(read_campaign(kept).campaign) == ["unsaved"]
    again.release()
    last = Store(path)
    assert last.notices == ()
    last.release()
