"""``garou-desk merge``, and the sync folder."""

import json
import shutil

import pytest

from garou_desk.campaign.commands import cast, status
from garou_desk.campaign.looks import Picture
from garou_desk.campaign.marks import Laptop
from garou_desk.cli import main
from garou_desk.storage import packs, pictures
from garou_desk.storage.errors import StorageError
from garou_desk.storage.store import Store, create_campaign, read_campaign
from garou_desk.storage.sync_folder import SyncFolder
from tests.pictures import RED_SVG
from tests.storage.test_version_1 import VERSION_1
from tests.table import campaign_of, person


def change(path, command, *args, **kwargs):
    store = Store(path)
    store.desk.do(command, *args, **kwargs)
    store.close()


def campaign(path):
    return read_campaign(path).campaign


@pytest.fixture
def files(tmp_path):
    ours, theirs, out = (tmp_path / f"{name}.json" for name in ("ours", "theirs", "out"))
    create_campaign(ours, campaign_of(person("Maren"), person("Juno")))
    shutil.copy(ours, theirs)
    change(ours, status.hurt, "Maren", 3, status.Measure.DAMAGE)
    change(theirs, status.hurt, "Maren", 5, status.Measure.DAMAGE)
    return ours, theirs, out


def merge(ours, theirs, out, *flags):
    return main(["merge", str(ours), str(theirs), "-o", str(out), *flags])


def give_picture(path):
    file = pictures.folder_of(path).keep(RED_SVG, "svg")
    change(path, cast.edit_character, "Juno", picture=Picture(file=file))
    return file


def test_it_writes_a_new_campaign_lists_what_came_and_only_reads_the_copies(files, capsys):
    ours, theirs, out = files
    before = {path: path.read_bytes() for path in ours.parent.iterdir() if path.is_file()}
    assert merge(*files) == 0
    assert "Maren: took 5" in capsys.readouterr().out
    assert campaign(out).status("Maren").damage == 8
    assert {path: path.read_bytes() for path in before} == before
    assert main(["check", str(out)]) == 0
    assert merge(ours, theirs, ours) == 1
    assert ours.read_bytes() == before[ours]


def test_a_dry_run_only_lists(files, capsys):
    assert merge(*files, "--dry-run") == 0
    assert "Maren: took 5" in capsys.readouterr().out
    assert not files[2].exists()


@pytest.mark.parametrize("side", ["ours", "theirs"])
def test_questions_stop_it_unless_a_side_is_preferred(files, capsys, side):
    for path in files[:2]:
        change(path, cast.edit_character, "Juno", pack=path.stem)
    assert merge(*files) == 1
    assert "question: Juno: pack" in capsys.readouterr().out
    assert not files[2].exists()
    assert merge(*files, "--prefer", side) == 0
    assert campaign(files[2]).characters["Juno"].pack == side


@pytest.mark.parametrize("packed", [False, True])
def test_pictures_come_too(files, packed):
    ours, theirs, out = files
    file, pack = give_picture(theirs), theirs.with_suffix(".garou")
    packs.pack(pack, campaign(theirs), pictures.folder_of(theirs))
    assert merge(ours, pack if packed else theirs, out) == 0
    assert pictures.folder_of(out).read(file) == RED_SVG


def test_copies_made_in_format_1_are_matched_by_id_and_each_difference_is_asked(tmp_path, capsys):
    ours, theirs, out = (tmp_path / f"{name}.json" for name in ("ours", "theirs", "out"))
    shutil.copy(VERSION_1, ours)
    changed = json.loads(VERSION_1.read_bytes())
    changed["characters"][0]["pack"] = "Weirs"
    theirs.write_text(json.dumps(changed), encoding="utf-8")
    assert merge(ours, theirs, out) == 1
    assert capsys.readouterr().out.count("question: ") == 1
    assert merge(ours, theirs, out, "--prefer", "theirs") == 0
    assert campaign(out) == campaign(theirs)


@pytest.fixture
def folders(files, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    laptops = Laptop("aa", "Hall"), Laptop("bb", "Umbra: east/west")
    return [SyncFolder(stick, laptop, path) for laptop, path in zip(laptops, files, strict=False)]


def others(folder):
    return folder.others(campaign(folder.own), lambda _: None)


def test_each_laptop_writes_one_file_and_reads_the_others(folders):
    hall, umbra = folders
    file = give_picture(umbra.own)
    for folder in (hall, umbra, hall):
        folder.leave(campaign(folder.own))
    (left,), problems = others(hall)
    assert (left.laptop.id, left.copy.campaign, problems) == ("bb", campaign(umbra.own), [])
    assert pictures.folder_of(left.copy.path).has(file)
    assert len(list(hall.path.glob("*.json"))) == 2


def test_other_campaigns_and_other_files_in_the_folder_are_left_alone(folders, tmp_path):
    hall, umbra = folders
    create_campaign(tmp_path / "other.json", campaign_of(person("Maren")))
    umbra.leave(campaign(tmp_path / "other.json"))
    (hall.path / "notes.json").write_text("[]", encoding="utf-8")
    (hall.path / "._Game - Mac (cc-0000).json").write_bytes(b"\0")
    assert others(hall) == ([], [])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "half copied"),
        (lambda text: json.dumps({**json.loads(text), "version": 99}), "newer release"),
    ],
)
def test_a_copy_that_cannot_be_read_is_reported(folders, spoil, words):
    hall, umbra = folders
    umbra.leave(campaign(umbra.own))
    (left,) = hall.path.iterdir()
    left.write_text(spoil(left.read_text(encoding="utf-8")), encoding="utf-8")
    found, (problem,) = others(hall)
    assert found == []
    assert words in problem
    assert left.name in problem


def test_a_pulled_stick_is_reported_and_not_made_again(folders):
    hall = folders[0]
    hall.path.rmdir()
    with pytest.raises(StorageError, match="Is the stick in"):
        hall.leave(campaign(hall.own))
    assert not hall.path.exists()
