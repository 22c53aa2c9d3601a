import json

import pytest
from attrs import evolve

from garou_desk.campaign.looks import Look, Picture
from garou_desk.printing.intake import take_in
from garou_desk.storage import theme_files
from garou_desk.storage.errors import StorageError, TooNew
from garou_desk.storage.pictures import PictureFolder
from garou_desk.storage.theme_files import read_theme, write_theme
from garou_desk.storage.themes import built_in
from tests.pictures import RED_SVG, drawn


@pytest.fixture
def hers(tmp_path):
    return PictureFolder(tmp_path / "hers")


@pytest.fixture
def theirs(tmp_path):
    return PictureFolder(tmp_path / "theirs")


@pytest.fixture
def theme(qapp, hers):
    back = Picture(file=hers.keep(drawn(), "png"), name="weir.png", zoom=2.0)
    return evolve(built_in()["foundry"], logo=Picture(file=hers.keep(RED_SVG, "svg")), back=Look(picture=back))


@pytest.fixture
def path(tmp_path, theme, hers):
    assert write_theme(tmp_path / "mine.garou-theme", theme, hers) == []
    return tmp_path / "mine.garou-theme"


def test_it_carries_its_pictures_to_another_campaign(path, theme, hers, theirs):
    assert read_theme(path, hers, take_in) == theme
    loaded = read_theme(path, theirs, take_in)
    assert theirs.files() == sorted((loaded.logo.file, loaded.back.picture.file))
    assert (loaded.back.picture.name, loaded.back.picture.zoom) == ("weir.png", 2)
    assert evolve(loaded, logo=theme.logo, back=theme.back) == theme


def test_a_missing_picture_is_left_out(path, theme, hers, theirs):
    (hers.path / theme.logo.file).unlink()
    assert write_theme(path, theme, hers) == [theme.logo]
    assert read_theme(path, theirs, take_in).logo is None


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": "garou-desk"}, "not a Garou Desk theme"),
        ({"version": "1"}, "damaged at version"),
        ({"theme": None}, "damaged at theme"),
        ({"theme": {"ink": "red"}}, "is no colour"),
        ({"theme": {"logo": {"file": "../game.json"}}}, "not the name of a campaign's picture"),
        ({"pictures": []}, "missing or damaged"),
        ({"pictures": {}}, "missing or damaged"),
    ],
)
def test_a_bad_file_is_refused_by_name(path, theirs, changes, words):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))
    with pytest.raises(StorageError, match=f"mine.garou-theme was not loaded.*{words}"):
        read_theme(path, theirs, take_in)
    assert theirs.files() == []


def test_one_bad_picture_keeps_the_good_ones_out_too(path, theme, hers, theirs):
    write_theme(path, evolve(theme, back=Look(picture=Picture(file=hers.keep(b"no picture", "png"), name="x"))), hers)
    with pytest.raises(StorageError, match="“x” cannot be used"):
        read_theme(path, theirs, take_in)
    assert theirs.files() == []


def test_a_newer_a_short_and_an_enormous_file(path, theirs, monkeypatch):
    whole = path.read_bytes()
    path.write_bytes(whole.replace(b'"version": 1', b'"version": 2'))
    with pytest.raises(TooNew, match="A newer Garou Desk"):
        read_theme(path, theirs, take_in)
    path.write_bytes(whole[:-40])
    with pytest.raises(StorageError, match="damaged"):
        read_theme(path, theirs, take_in)
    monkeypatch.setattr(theme_files, "MAX_BYTES", 100)
    with pytest.raises(StorageError, match="larger than the limit"):
        read_theme(path, theirs, take_in)
