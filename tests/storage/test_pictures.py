"""Wherever a campaign goes, its pictures go."""

import random
import zipfile

import pytest

from garou_desk.campaign.commands import game
from garou_desk.campaign.commands.pictures import set_pictures
from garou_desk.campaign.looks import Picture
from garou_desk.cli import main
from garou_desk.storage import backups, card_files, packs, places, recovery
from garou_desk.storage.errors import StorageError
from garou_desk.storage.pictures import folder_of
from garou_desk.storage.store import Store, create_campaign, read_campaign
from tests.samples import unplayed_sample
from tests.storage.playing import take_a_step
from tests.table import save_as

WOLF = b"the pixels of a wolf"
WHO = unplayed_sample().cast()[0].id


@pytest.fixture
def store(tmp_path):
    create_campaign(tmp_path / "game.json", unplayed_sample())
    made = Store(tmp_path / "game.json")
    made.desk.do(set_pictures, {WHO: Picture(file=made.pictures.keep(WOLF, "jpg"), name="wolf.jpg")})
    made.save()
    yield made
    made.release()


def her_picture(path):
    return folder_of(path).read(read_campaign(path).campaign.characters[WHO].picture.file)


def the_file(store):
    (found,) = store.pictures.path.iterdir()
    return found


def test_a_picture_is_kept_once_and_play_never_touches_it(store):
    def stamps():
        return [(each.stat().st_ino, each.stat().st_ctime_ns) for each in (the_file(store), store.pictures.path)]

    before, chance = stamps(), random.Random(1)
    assert store.pictures.keep(WOLF, ".jpg") == the_file(store).name
    for _ in range(10):
        take_a_step(store.desk, chance)
        store.save()
    assert stamps() == before


def test_a_damaged_copy_counts_as_missing_until_it_is_kept_again(store):
    the_file(store).write_bytes(b"the pixels of a worm")
    assert [each.name for each in store.pictures.missing(store.desk.campaign)] == ["wolf.jpg"]
    store.pictures.keep(WOLF, "jpg")
    assert her_picture(store.path) == WOLF
    assert store.pictures.read("../game.json") is None


def test_save_as_takes_along_what_undo_could_bring_back(store, tmp_path):
    store.desk.do(set_pictures, {WHO: None})
    save_as(store, tmp_path / "other.json")
    store.desk.undo()
    assert her_picture(tmp_path / "other.json") == WOLF


def test_a_backup_has_its_pictures_opened_restored_or_recovered(store):
    backup = store.back_up("manual")
    store.desk.do(set_pictures, {WHO: None})
    assert her_picture(backup) == WOLF
    store.restore(store.ready_to_restore(backup))
    assert her_picture(store.path) == WOLF
    store.path.write_text("{")
    assert her_picture(recovery.recover(store.path, read_campaign(backup).campaign)) == WOLF


def test_the_second_folder_is_enough_without_the_laptop(store, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    store.second_folder = backups.SecondFolder(stick)
    store.save()
    store.second_folder.wait(10)
    the_file(store).unlink()
    (copy,) = stick.glob("*.backups/*.json")
    other = Store(copy)
    save_as(other, tmp_path / "again.json")
    other.close()
    assert her_picture(tmp_path / "again.json") == WOLF


def test_the_rescue_copy_has_its_pictures_even_once_it_is_put_by(store):
    store.path.write_text(store.path.read_text() + " ")
    store.desk.do(game.new_period)
    with pytest.raises(StorageError):
        store.save()
    assert her_picture(store.rescue) == WOLF
    store.release()
    Store(store.path).release()
    (put_by,) = store.rescue.parent.glob("*Z.json")
    assert her_picture(put_by) == WOLF


def test_a_card_file_keeps_pictures_for_the_next_campaign(store, tmp_path):
    library, other = card_files.library_path(), folder_of(tmp_path / "next.json")
    card_files.keep(library, store.desk.campaign, [WHO], store.pictures)
    kept = card_files.read_library()
    card_files.bring_pictures(library, kept, list(kept.characters), other)
    assert other.read(the_file(store).name) == WOLF


def pack(store, path):
    """Return the pictures that were missing."""
    shares = []
    missing = packs.pack(path, store.desk.campaign, store.pictures, shares.append)
    assert (shares, shares[-1]) == (sorted(shares), 1)
    return missing


@pytest.fixture
def packed(store, tmp_path):
    assert pack(store, tmp_path / "game.garou") == []
    return tmp_path / "game.garou"


def test_a_pack_unpacks_to_a_new_campaign_each_time(store, packed):
    first, second = packs.unpack(packed), packs.unpack(packed)
    assert first != second
    assert read_campaign(second).campaign == store.desk.campaign
    assert her_picture(second) == WOLF
    assert packs.is_pack(packed.rename(packed.with_suffix(".zip")))


def test_only_well_named_entries_leave_a_pack(store, packed, tmp_path):
    with zipfile.ZipFile(packed, "a") as archive:
        for name in ("../stray.txt", "pictures/../../stray.txt", f"pictures/{'a' * 32}.png"):
            archive.writestr(name, "stray")
    assert folder_of(packs.unpack(packed)).files() == [the_file(store).name]
    assert list(tmp_path.parent.rglob("stray.txt")) == []


@pytest.mark.parametrize(
    "harm", [lambda whole: whole[:-200], lambda whole: whole.replace(b"a wolf", b"a worm"), lambda _: b""]
)
def test_a_damaged_pack_is_refused_and_leaves_nothing(packed, harm):
    packed.write_bytes(harm(packed.read_bytes()))
    with pytest.raises(StorageError, match=r"game\.garou cannot be opened.*damaged"):
        packs.unpack(packed)
    assert list(places.campaigns_folder().iterdir()) == []


def test_any_damage_to_a_pack_is_refused_or_harmless(store, packed):
    whole, chance, refused = packed.read_bytes(), random.Random(2), 0
    for _ in range(60):
        content = bytearray(whole)
        content[chance.randrange(-260, 60)] = chance.randrange(256)
        packed.write_bytes(content)
        try:
            assert packs.read(packed)[0] == store.desk.campaign
        except StorageError:
            refused += 1
    assert refused


def test_a_pack_that_would_unpack_to_too_much_is_refused(packed, monkeypatch):
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(2_000_000))
    monkeypatch.setattr(packs, "MAX_BYTES", 1_000_000)
    with pytest.raises(StorageError, match="limit of 1 MB"):
        packs.unpack(packed)


def test_a_missing_picture_blocks_nothing_and_check_names_it(store, tmp_path, capsys):
    the_file(store).unlink()
    save_as(store, tmp_path / "other.json")
    missing = pack(store, tmp_path / "game.garou")
    assert [each.name for each in missing] == ["wolf.jpg"]
    for path in (tmp_path / "game.garou", packs.unpack(tmp_path / "game.garou")):
        assert main(["check", str(path)]) == 0
        assert "warning: The picture “wolf.jpg” is missing" in capsys.readouterr().err
