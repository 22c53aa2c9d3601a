import os
import random
import shutil
import subprocess
import sys

import pytest
from attrs import evolve

from garou_desk.campaign.commands import cast
from garou_desk.campaign.history import DEPTH
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import typed
from garou_desk.storage import atomic, backups, converter, journal, library, writing
from garou_desk.storage.errors import ChangedOutside, Held, StorageError
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import Store, create_campaign
from garou_desk.wording import tell
from tests.samples import unplayed_sample
from tests.storage.playing import note, notes, take_a_step
from tests.table import save_as


def set_aside(path):
    return [each.read_bytes() for each in backups.folder_for(path).glob("*.journal")]


def edit_outside(path):
    path.write_bytes(path.read_bytes().replace(b"The Night", b"The Dawn!"))
    return path.read_bytes()


@pytest.mark.parametrize("ending", ["release", "close"])
def test_200_changes_can_be_undone_after_a_crash_or_a_close(store, path, ending):
    for number in range(DEPTH + 20):
        note(store, str(number))
        if number % 90 == 0:
            store.save()
    store.desk.undo()
    getattr(store, ending)()
    again = Store(path)
    assert (again.desk.campaign, again.notices) == (store.desk.campaign, ())
    again.desk.redo()
    again.save()
    for _ in range(DEPTH):
        again.desk.undo()
    assert notes(again.desk.campaign) == list(map(str, range(20)))
    again.close()


def test_a_night_of_play_reopens_equal_with_its_history(store, path):
    chance = random.Random(5)
    for number in range(300):
        take_a_step(store.desk, chance)
        if number % 20 == 0:
            store.save_in_background()
    store.wait()
    loaded = read_campaign(path)
    assert (loaded.campaign, loaded.history, loaded.notices) == (store.desk.campaign, store.desk.history, ())


def test_the_file_alone_moves_the_game(store, path, tmp_path):
    note(store)
    store.close()
    assert read_campaign(shutil.copy(path, tmp_path / "moved.json")).campaign == store.desk.campaign


def test_looking_writes_nothing(store, path):
    before = path.stat().st_mtime_ns
    store.close()
    assert (list(path.parent.iterdir()), path.stat().st_mtime_ns) == ([path], before)


def test_a_change_costs_what_it_touches(store, path, monkeypatch):
    for _ in range(300):
        note(store)
    store.save()
    size, encoded = journal.path_for(path).stat().st_size, []
    unstructure = converter.unstructure
    monkeypatch.setattr(converter, "unstructure", lambda *given: encoded.append(given) or unstructure(*given))
    note(store)
    assert journal.path_for(path).stat().st_size - size < 400
    store.save()
    # The settings, the change, and the chronicle's last block.
    assert len(encoded) < 60


def test_a_torn_last_line_is_ignored_wherever_it_tears(store, path):
    note(store, "kept")
    sound = journal.path_for(path).stat().st_size
    note(store, "torn")
    store.release()
    content = journal.path_for(path).read_bytes()
    for length in [*range(sound, len(content), 23), len(content) - 1]:
        journal.path_for(path).write_bytes(content[:length])
        again = Store(path)
        assert (notes(again.desk.campaign), again.notices) == (["kept"], ())
        note(again, "next")
        again.release()
        assert notes(read_campaign(path).campaign) == ["kept", "next"]


def test_damage_within_the_journal_is_reported_and_the_journal_kept(store, path):
    for text in ("first", "second", "third"):
        note(store, text)
    store.release()
    damaged = journal.path_for(path).read_bytes().replace(b"second", b"fecund")
    journal.path_for(path).write_bytes(damaged)
    again = Store(path)
    assert notes(again.desk.campaign) == ["first"]
    assert "damaged at line 3" in again.notices[0]
    again.close()
    assert set_aside(path) == [damaged]


@pytest.mark.parametrize("pending", [True, False])
def test_the_journal_of_another_state_is_set_aside_and_never_applied(store, path, pending):
    older = path.read_bytes()
    note(store)
    store.save()
    if pending:
        note(store)
    store.release()
    path.write_bytes(older)
    left = journal.path_for(path).read_bytes()
    assert "another state" in read_campaign(path).notices[0]
    assert set_aside(path) == []
    again = Store(path)
    assert (again.desk.campaign, again.desk.next_undo()) == (unplayed_sample(), None)
    assert "another state" in again.notices[0]
    again.close()
    assert set_aside(path) == [left]
    assert read_campaign(path).notices == ()


def test_editing_the_file_after_a_clean_close_only_ends_the_undo_history(store, path):
    note(store)
    store.close()
    edit_outside(path)
    again = Store(path)
    assert (again.notices, again.desk.next_undo()) == ((), None)
    note(again, "later")
    again.release()
    assert notes(read_campaign(path).campaign) == ["A note", "later"]


def test_a_new_campaign_never_overwrites_or_inherits_a_journal(store, path):
    note(store)
    store.release()
    with pytest.raises(StorageError, match="exists already"):
        create_campaign(path, library.new_campaign("Other"))
    path.unlink()
    create_campaign(path, unplayed_sample())
    assert read_campaign(path).campaign == unplayed_sample()
    assert len(set_aside(path)) == 1


def test_a_second_writer_is_told_who_holds_it_and_a_reader_sees_everything(store, path):
    note(store)
    with pytest.raises(Held, match=f"process {os.getpid()}, user "):
        Store(path)
    assert read_campaign(path).campaign == store.desk.campaign
    store.close()
    Store(path).close()


def test_a_dead_process_leaves_no_lock(path):
    script = (
        "import sys, pathlib, garou_desk.storage.store as s; k = s.Store(pathlib.Path(sys.argv[1])); print(); input()"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-uc", script, path], stdin=pipe, stdout=pipe) as holder:
        holder.stdout.readline()
        with pytest.raises(Held):
            Store(path)
        holder.kill()
    Store(path).close()
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are POSIX's")
def test_a_link_is_written_through_and_a_private_file_stays_private(path, tmp_path):
    link = tmp_path / "link.json"
    link.symlink_to(path)
    path.chmod(0o600)
    store = Store(link)
    with pytest.raises(Held):
        Store(path)
    note(store)
    store.close()
    assert link.is_symlink()
    assert (b"A note" in path.read_bytes(), path.stat().st_mode & 0o777) == (True, 0o600)


def test_a_change_from_outside_is_noticed_and_neither_version_is_overwritten(store, path):
    note(store, "mine")
    theirs = edit_outside(path)
    store.look_at_file()
    assert (type(store.trouble), store.safe) == (ChangedOutside, False)
    note(store, "mine too")
    with pytest.raises(ChangedOutside):
        store.close()
    assert path.read_bytes() == theirs
    assert read_campaign(store.rescue).campaign == store.desk.campaign
    store.overwrite()
    assert (store.trouble, store.safe, store.rescue) == (None, True, None)
    assert read_campaign(path).campaign == store.desk.campaign
    assert theirs in [each.path.read_bytes() for each in backups.listed(backups.folder_for(path))]


def test_closing_does_not_pass_over_a_change_from_outside(store, path):
    path.write_bytes(b"Spoilt")
    with pytest.raises(ChangedOutside):
        store.close()
    assert (store.is_open, path.read_bytes()) == (True, b"Spoilt")


def test_a_change_that_keeps_the_size_and_the_time_is_still_noticed(store, path):
    note(store)
    found = path.stat()
    theirs = edit_outside(path)
    os.utime(path, ns=(found.st_atime_ns, found.st_mtime_ns))
    with pytest.raises(ChangedOutside):
        store.save()
    assert path.read_bytes() == theirs


def test_save_as_keeps_the_desk_its_history_and_a_file_that_was_there(store, path, tmp_path):
    other, desk = tmp_path / "other.json", store.desk
    other.write_bytes(b"Someone's shopping list")
    note(store, "before")
    save_as(store, other)
    note(store, "after")
    loaded = read_campaign(other)
    assert store.desk is desk
    assert (loaded.campaign, loaded.history) == (desk.campaign, desk.history)
    assert backups.listed(backups.folder_for(other))[-1].path.read_bytes() == b"Someone's shopping list"
    old = Store(path)
    assert notes(old.desk.campaign) == ["before"]
    for refused in (path, tmp_path / "no folder" / "game.json", tmp_path):
        with pytest.raises(StorageError):
            save_as(store, refused)
    assert (store.path, store.trouble) == (atomic.real(other), None)
    old.close()


def test_a_record_that_could_not_be_read_back_is_refused_before_it_is_stored(store, path):
    note(store)
    before, who = store.desk.campaign, next(iter(store.desk.campaign.characters))
    with pytest.raises(Malformed, match=r"characters\.hidden: It must be true or false"):
        store.desk.do(cast.edit_character, who, hidden=2)
    assert store.desk.campaign is before
    assert tell(store.desk.next_undo().label) == "Add a note"
    assert read_campaign(path).campaign == before


def test_half_a_surrogate_pair_does_not_stop_a_save(store, path):
    note(store, "bad \ud83d paste")
    store.close()
    assert notes(read_campaign(path).campaign) == ["bad ? paste"]


def test_the_encoder_notices_a_change_anywhere_in_the_chronicle(store):
    for number in range(300):
        note(store, str(number))
    campaign, encoder = store.desk.campaign, writing.Encoder()
    encoder.campaign(campaign)
    lines = list(campaign.chronicle)
    lines[5] = evolve(lines[5], fact=typed("changed"))
    del lines[200]
    changed = evolve(campaign, chronicle=tuple(lines))
    assert encoder.campaign(changed) == writing.Encoder().campaign(changed)


def test_a_step_between_the_halves_of_save_as_reaches_the_new_file(store, tmp_path):
    copy = store.copy_to(other := tmp_path / "other.json")
    note(store, "meanwhile")
    store.move_to(copy)
    note(store, "after")
    assert notes(read_campaign(other).campaign) == ["meanwhile", "after"]


def test_a_copy_that_is_not_moved_to_is_whole_and_free(store, path, tmp_path):
    note(store, "before")
    store.copy_to(other := tmp_path / "other.json")
    left = Store(other)
    assert (notes(left.desk.campaign), store.path) == (["before"], atomic.real(path))
    left.close()


def test_a_restore_that_is_dropped_leaves_nothing_behind(store, path):
    store.ready_to_restore(store.back_up("manual"))
    assert not list(path.parent.glob(".*.tmp"))
