import shutil

import pytest
from attrs import evolve
from PySide6.QtWidgets import QPushButton

from garou_desk.campaign.commands import cast, status
from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.looks import Picture
from garou_desk.campaign.marks import Laptop
from garou_desk.campaign.play import lifecycle
from garou_desk.campaign.records import CardKind, OwnField
from garou_desk.campaign.world import World
from garou_desk.storage import backups, pictures
from garou_desk.storage.store import Store, create_campaign
from garou_desk.storage.sync_folder import SyncFolder
from garou_desk.ui.merging.preview import MergePreview
from garou_desk.ui.shared.waiting import Waiting
from tests.pictures import RED_SVG
from tests.table import campaign_of, card, person
from tests.ui.test_pictures import answer, drop, steps

pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
DAMAGE = status.Measure.DAMAGE
SYNC = "Ctrl+Shift+M"


@pytest.fixture
def user(opened):
    return opened(campaign_of(person("Maren"), person("Juno")))


@pytest.fixture
def umbra(user, tmp_path):
    """Another laptop, on which Maren has taken 5."""
    store = Store(shutil.copy(user.session.store.path, tmp_path / "umbra.json"), World(laptop=Laptop("bb", "Umbra")))
    store.desk.do(status.hurt, "Maren", 5, DAMAGE)
    yield store
    store.release()


@pytest.fixture
def stick(umbra, tmp_path, monkeypatch):
    (tmp_path / "stick").mkdir()
    answer(monkeypatch, "getExistingDirectory", tmp_path / "stick")
    folder = SyncFolder(tmp_path / "stick", umbra.desk.world.laptop, umbra.path)
    folder.leave(umbra.desk.campaign)
    return folder


def wait(user):
    user.qtbot.waitUntil(
        lambda: not user.visible(Waiting) and not any(p.runner.busy for p in user.visible(MergePreview))
    )


def press(user, *keys):
    for key in keys:
        user.press(key)
        wait(user)


def name_it(user):
    wait(user)
    assert "What is this laptop called?" in user.text()
    user.type("Hall")
    press(user, "Return")


def test_a_dropped_copy_is_previewed_backed_up_and_one_undo_step(user, umbra):
    user.session.do(status.hurt, "Maren", 3, DAMAGE)
    drop(user.shell, umbra.path)
    name_it(user)
    assert "From Umbra: Maren took 5" in user.text()
    before, taken = user.campaign, steps(user)
    press(user, "Return")
    assert (user.campaign.status("Maren").damage, steps(user)) == (8, taken + 1)
    assert backups.listed(backups.folder_for(user.session.store.path))[0].reason == "merge"
    user.press("Ctrl+5")
    assert "Maren takes 5 damage, Umbra" in user.text()
    user.press("Ctrl+Z")
    assert user.campaign == before


@pytest.mark.parametrize(
    ("keys", "packs"), [("21", ["there", "here"]), ("5", ["there", "there"]), ("24", ["there", "here"])]
)
def test_questions_are_answered_by_key_singly_or_all_at_once(user, umbra, monkeypatch, keys, packs):
    for who in ("Juno", "Maren"):
        user.session.do(cast.edit_character, who, pack="here")
        umbra.desk.do(cast.edit_character, who, pack="there")
    answer(monkeypatch, "getOpenFileName", umbra.path)
    user.command("Merge another copy")
    name_it(user)
    press(user, "Return")
    assert "2 questions: 2 open" in user.text()
    assert user.named("Theirs (Umbra)").toPlainText() == "there"
    press(user, *keys, "Return")
    assert [each.pack for each in user.campaign.cast()] == packs


def test_a_question_about_a_picture_shows_both(user, umbra):
    for store, svg in ((user.session.store, RED_SVG), (umbra, RED_SVG.replace(b"#ff0000", b"#0000ff"))):
        store.desk.do(cast.edit_character, "Juno", picture=Picture(file=store.pictures.keep(svg, "svg")))
    drop(user.shell, umbra.path)
    name_it(user)
    user.settle()
    shown = [user.named(f"Picture: {side}").pixmap().toImage() for side in ("Ours (Hall)", "Theirs (Umbra)")]
    assert [each.pixelColor(60, 60).name() for each in shown] == ["#ff0000", "#0000ff"]


def test_a_long_laptop_name_leaves_its_button_the_key_to_press(user, umbra):
    umbra.desk.world.laptop = Laptop("bb", "W" * 40)
    user.session.do(cast.edit_character, "Juno", pack="here")
    umbra.desk.do(cast.edit_character, "Juno", pack="there")
    drop(user.shell, umbra.path)
    name_it(user)
    user.settle()
    (theirs,) = (each for each in user.visible(QPushButton) if each.text().startswith("2  Theirs"))
    assert theirs.sizeHint().width() <= theirs.width()


def test_a_folder_with_no_other_copy_says_so(user, tmp_path, monkeypatch):
    answer(monkeypatch, "getExistingDirectory", tmp_path)
    user.press(SYNC)
    name_it(user)
    assert "No other laptop's is there yet" in user.text()


def test_someone_brought_under_a_name_in_use_is_named(user, tmp_path):
    create_campaign(tmp_path / "other.json", campaign_of(person("Juno", pack="Weirs")))
    drop(user.shell, tmp_path / "other.json")
    wait(user)
    press(user, "Return", "Space", "Return")
    assert "One is now Juno 2." in user.text()


def test_escape_merges_nothing(user, umbra):
    drop(user.shell, umbra.path)
    name_it(user)
    press(user, "Escape")
    assert user.campaign.status("Maren").damage == 0


def test_a_sync_merges_the_others_and_leaves_the_merged_copy(user, umbra, stick):
    file = umbra.pictures.keep(RED_SVG, "svg")
    umbra.desk.do(cast.edit_character, "Juno", picture=Picture(file=file))
    stick.leave(umbra.desk.campaign)
    theirs = {path: path.read_bytes() for path in stick.path.glob("*.json")}
    user.press(SYNC)
    name_it(user)
    assert "Last heard from: Umbra (" in user.text()
    press(user, "Return")
    (left,), _ = stick.others(umbra.desk.campaign, lambda _: None)
    assert (left.laptop.name, left.copy.campaign.status("Maren").damage) == ("Hall", 5)
    assert user.session.store.pictures.has(file)
    assert {path: path.read_bytes() for path in theirs} == theirs
    press(user, SYNC)
    assert "Nothing new. Last heard from: Umbra (" in user.text()


def test_a_half_copied_file_and_a_pulled_stick_are_reported(user, stick):
    (left,) = stick.path.iterdir()
    left.write_bytes(left.read_bytes()[:500])
    user.press(SYNC)
    name_it(user)
    assert "It may be only half copied" in user.text()
    assert not user.visible(MergePreview)
    press(user, "Return")
    before = user.campaign
    shutil.rmtree(stick.path)
    press(user, SYNC)
    assert "Is the stick in?" in user.text()
    assert user.campaign is before


def test_the_laptop_can_be_renamed_and_keeps_its_name(user):
    user.command("Laptops:")
    user.fill("This laptop's name", "", then="Return")
    assert "Give it a name" in user.text()
    user.fill("This laptop's name", "Cellar", then="Return")
    assert user.window.preferences.laptop().name == "Cellar"


def test_another_campaign_is_not_merged_but_its_characters_can_be_brought(user, tmp_path):
    other, totem = tmp_path / "other.json", OwnField(id="t", name="Totem", secret=True)
    picture = Picture(file=pictures.folder_of(other).keep(RED_SVG, "svg"))
    fenn = evolve(person("Fenn", cards=("Drum",), picture=picture), own={"t": "Otter"})
    create_campaign(other, campaign_of(fenn, person("Gale"), card("Drum", CardKind.ITEM), own_fields=(totem,)))
    drop(user.shell, other)
    wait(user)
    assert "were never one campaign" in user.text()
    press(user, "Return", "Space", "Return")
    fenn, *ours = user.campaign.cast()
    assert [each.name for each in (fenn, *ours, *user.campaign.held(fenn.id))] == ["Fenn", "Juno", "Maren", "Drum"]
    assert (user.campaign.settings.own_fields, fenn.own) == ((totem,), {"t": "Otter"})
    assert user.session.store.pictures.has(picture.file)


def test_her_own_fight_stays_in_front_when_another_comes_across(user, umbra):
    def duel(*people):
        return Encounter(style="duel", sides=tuple((Entrant(who),) for who in people))

    umbra.desk.do(lifecycle.start, duel("Juno", "Maren"))
    user.session.do(lifecycle.start, duel("Maren", "Juno"))
    (hers,) = user.campaign.fights
    drop(user.shell, umbra.path)
    name_it(user)
    press(user, "Return", "A")
    assert len(user.campaign.fights) == 2
    assert [
        key for key, fight in user.campaign.fights.items() if any(each.move for each in fight.declared.values())
    ] == [hers]
