import json
import os

import pytest
from attrs import evolve

from garou_desk.campaign.chronicle import Entry, Line, Struck
from garou_desk.campaign.commands import game
from garou_desk.campaign.state import Campaign
from garou_desk.data import data_path
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import typed
from garou_desk.storage import backups, codec, journal, jsontext, library, writing
from garou_desk.storage.errors import TooNew, Unreadable
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import Store, create_campaign
from tests.samples import unplayed_sample
from tests.storage.playing import note
from tests.storage.test_version_1 import VERSION_1

GONE = object()


def edited(tmp_path, place, value):
    """The fixture, with one value changed as in an editor."""
    data = holder = json.loads(VERSION_1.read_bytes())
    *steps, last = (int(step) if step.isdigit() else step for step in place.split("."))
    for step in steps:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    path = tmp_path / "edited.json"
    path.write_text(json.dumps(data))
    return path


def refusal(path, kind=Unreadable):
    before = path.read_bytes()
    with pytest.raises(kind) as caught:
        Store(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]
    assert path.name in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("place", "value", "said"),
    [
        ("characters.0.rage", "5", 'characters[0].rage (“Ash”): It must be a whole number, not "5".'),
        ("characters.0.rage", 5.7, "whole number, not 5.7"),
        ("characters.0.rage", True, "whole number, not true"),
        ("characters.0.rage", 100, "characters[0] (“Ash”): Rage must be a whole number from 0 to 99"),
        ("characters.0.name", 7, "characters[0].name: It must be text, not 7"),
        ("characters.0.name", "\ud800", "surrogate"),
        ("characters.0.name", GONE, "characters[0].name (“ash”): This key is missing"),
        ("characters.0.hidden", "false", "true or false"),
        ("characters.0.hobbies", "Brawl", "hobbies (“Ash”): It must be a list"),
        ("characters.0.health", [], "must be an object"),
        ("characters.0.health.thresholds", [1, 2], "a list of 3, not a list of 2"),
        ("characters.0.kind", "Vampire", "one of Garou, Mortal"),
        ("characters.0.grids.Physical.rows.1.2", "0", "grids.Physical.rows[1][2]"),
        ("characters.0.grids.Physical.rows.1.2", 4, "fixed zero"),
        ("characters.1.id", "ash", "characters[1] (“Birch”): The id “ash” is used twice"),
        ("settings.house.mob_retreat", "nobody", "one of everyone, leader"),
        ("chronicle.0.time", float("nan"), "not NaN"),
        ("chronicle.0.time", float("inf"), "not Infinity"),
        ("chronicle.0.time", 1e18, "chronicle[0].time"),
        ("chronicle.0.round", 10**30, "within 1,000,000,000 of zero"),
        ("fights.0.since", -5, "fights[0].since"),
        ("fights.0.kind", "Brawl", "fights[0].kind (“Duel”): It must be one of Duel, Mob"),
        ("encounters.0.id", GONE, "needs an id"),
        ("cards", {}, "At cards: It must be a list"),
        ("version", "1", "At version"),
        ("version", True, "At version"),
        ("version", 0, "At version"),
        ("version", GONE, "At version"),
        ("format", GONE, "not a Garou Desk campaign"),
        ("extra", json.loads("[" * 40 + "]" * 40), "nested more than 32"),
    ],
    ids=lambda value: ascii(value)[:24] if value is not GONE else "gone",
)
def test_a_wrong_value_is_refused_with_its_place(tmp_path, place, value, said):
    assert said in refusal(edited(tmp_path, place, value))


START = b'{"format": "garou-desk", "version": 1,\n'


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "It is empty"),
        (b"name,rage\nAsh,4\n", "not JSON"),
        (b"[1, 2]", "not a Garou Desk campaign"),
        (b"%PDF-1.7", "a PDF"),
        (b"PK\x03\x04\xff", "workbook"),
        (bytes(4096), "not JSON"),
        (START + b'"cards": [', "Line 2, column 11: it stops short"),
        (START + b'"cards": [] []}', "Line 2, column 13: the JSON is broken"),
        (START + b'"settings": {"name": "Caf\xe9"}}', "Line 2: byte 64 is not UTF-8"),
        (START + b'"settings": {"period": 1, "period": 2}}', "settings.period: This key is given twice"),
        (START + b'"version": 1}', "version: This key is given twice"),
        (START + b'"cards": ' + b"[" * 200_000, "nested more than 32"),
        (START + b'"cards": ' + b"9" * 200_000 + b"}", "thousands of digits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_campaign_is_refused_and_untouched(tmp_path, content, said):
    path = tmp_path / "other.json"
    path.write_bytes(content)
    assert said in refusal(path)


def test_a_newer_version_is_refused_as_such(tmp_path):
    assert "newer Garou Desk" in refusal(edited(tmp_path, "version", writing.VERSION + 1), TooNew)


def test_the_limits_on_size(tmp_path, monkeypatch):
    path = tmp_path / "huge.json"
    with path.open("wb") as file:
        file.truncate(jsontext.MAX_BYTES + 1)
    with pytest.raises(Unreadable, match="limit of 200 MB"):
        read_campaign(path)
    monkeypatch.setattr(jsontext, "MAX_VALUES", 100)
    with pytest.raises(Unreadable, match="limit of 100 values"):
        read_campaign(VERSION_1)


def test_what_is_not_a_file_is_refused(tmp_path):
    with pytest.raises(Unreadable, match="no such file"):
        Store(tmp_path / "missing.json")
    with pytest.raises(Unreadable, match="a folder or a device"):
        Store(tmp_path)
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        with pytest.raises(Unreadable, match="a folder or a device"):
            Store(tmp_path / "pipe")


def test_a_very_large_campaign_opens():
    sample = unplayed_sample()
    model = next(iter(sample.characters.values()))
    characters = {f"c{n}": evolve(model, id=f"c{n}") for n in range(2000)}
    lines = tuple(Line(id=str(n), time=n, period=1, kind=Entry.NOTE, fact=typed("x")) for n in range(100_000))
    large = evolve(sample, characters=characters, chronicle=lines)
    assert codec.decode_campaign(codec.encode_campaign(large)) == large


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_editors_encoding_changes_nothing_and_the_journal_still_fits(store, path, encoding, newline):
    note(store, "Ærø 🐺")
    store.save()
    note(store, "In the journal alone")
    path.write_bytes(path.read_bytes().decode().replace("\n", newline).encode(encoding))
    loaded = read_campaign(path)
    assert (loaded.campaign, loaded.notices) == (store.desk.campaign, ())
    store.close()


def test_an_unknown_key_is_reported_and_kept_in_a_backup(tmp_path):
    path = edited(tmp_path, "characters.0.health.luck", {"of": "the Irish"})
    original = path.read_bytes()
    store = Store(path)
    assert store.desk.campaign == read_campaign(VERSION_1).campaign
    assert store.notices == ("The key characters[0].health.luck is unknown to this release, and is left out.",)
    assert path.read_bytes() == original
    note(store)
    store.close()
    (kept,) = (each for each in backups.listed(backups.folder_for(path)) if each.reason == "migration")
    assert kept.path.read_bytes() == original
    with pytest.raises(Malformed, match="luck"):
        codec.decode_campaign(original.decode())


@pytest.mark.parametrize(
    ("place", "value", "said", "fights_lost"),
    [
        ("characters.0.cards.0", "nothing", "character “Ash” names the card “nothing”", 0),
        ("statuses.0.id", "nobody", "status “nobody” belongs to no character", 0),
        ("encounters.0.sides.0.0.who", "nobody", "encounter “Later” names the character “nobody”", 0),
        ("fights.0.sides.1.1", "nobody", "fight “Duel” names the character “nobody”", 0),
        ("fights.0.sides.1.1", "ash", "lists someone twice", 0),
        ("fights.0.phase", "Heal", "goes back to Join", 0),
        ("fights.0.declared.ash.targets.0", "oak", "entry for “oak”, who is not in it", 0),
        ("fights.0.replay.after", {}, "no longer be retested", 0),
        ("fights.1.orders.targets.oak", "dock", "entry for “oak”", 0),
        ("fights.1.orders.pull_to.dock", -4, "pulls a shot to -4", 0),
        ("fights.2.sides.0", [], "without one attacker and one target", 1),
        ("fights.2.terms.difficulty", "nothing", "without one attacker and one target", 1),
        ("fights.3.sides.1", [], "without one attacker and one target", 1),
        ("fights.4.sides", [[], []], "has nobody in it", 1),
    ],
)
def test_a_dangling_reference_is_reported_and_the_rest_opens(tmp_path, place, value, said, fights_lost):
    whole, loaded = read_campaign(VERSION_1).campaign, read_campaign(edited(tmp_path, place, value))
    assert said in "\n".join(loaded.notices)
    assert loaded.campaign.characters.keys() == whole.characters.keys()
    assert len(loaded.campaign.fights) == len(whole.fights) - fights_lost
    mended = tmp_path / "mended.json"
    mended.write_bytes(codec.encode_campaign(loaded.campaign).encode())
    assert read_campaign(mended).notices == ()


def test_settings_are_written_in_full():
    settings = json.loads(codec.encode_campaign(library.new_campaign("Plain")))["settings"]
    assert settings["house"]["overkill_kills"] is False
    figures = {"full_move": 3, "short_move": 1, "rage": 0, "toughness": 0, "fire": 0}
    assert settings["tables"]["forms"]["Homid"] == {**figures, "name": "Homid", "hands": True, "everyone": True}


def test_the_example_in_the_manual_opens():
    example = data_path("docs", "format.md").read_text(encoding="utf-8").split("```json")[1].split("```")[0]
    campaign = codec.decode_campaign(example)
    assert ([card.name for card in campaign.held("ash")], campaign.status("ash").damage) == (["Staff"], 3)


def test_a_long_chronicle_is_decoded_only_as_it_is_read_unless_it_was_edited(tmp_path):
    lines = tuple(Line(id=str(n), time=n, period=1, kind=Entry.NOTE, fact=typed(f"a,\n    b {n}")) for n in range(99))
    path = tmp_path / "long.json"
    create_campaign(path, Campaign(chronicle=lines))
    written = path.read_text(encoding="utf-8")
    store = Store(path)
    assert store.desk.campaign.chronicle.kept == 99
    assert codec.encode_campaign(store.desk.campaign) == written
    store.desk.do(lambda draft: draft.strike(["97"], Struck.RETESTED))
    note(store)
    store.close()
    assert read_campaign(path).campaign.chronicle[:-1] == (*lines[:97], evolve(lines[97], struck="retested"), lines[98])
    path.write_text(written.replace('"time": 5,', '"time": "5",'), encoding="utf-8")
    with pytest.raises(Unreadable, match=r"chronicle\[5\]\.time"):
        read_campaign(path)


def test_a_key_that_is_doubled_in_an_editor_is_found_though_a_journal_is_there(tmp_path):
    path = tmp_path / "game.json"
    create_campaign(path, library.sample())
    store = Store(path)
    store.desk.do(game.new_period)
    store.close()
    assert journal.path_for(path).exists()
    path.write_bytes(path.read_bytes().replace(b'"period":', b'"period": 9, "period":', 1))
    with pytest.raises(Unreadable, match="given twice"):
        read_campaign(path)
