import shutil

from garou_desk.campaign.play import duel, lifecycle
from garou_desk.campaign.play.duel import Duel
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System
from garou_desk.storage import library, places
from garou_desk.storage.store import Store, create_campaign
from garou_desk.ui.widgets.overlays import Overlay
from tests.samples import unplayed_sample
from tests.storage.playing import log_line, note, notes
from tests.storage.test_version_1 import VERSION_1


def test_enter_opens_the_sample_and_the_next_start_comes_back_to_it(launch):
    user = launch()
    user.press("Return")
    assert user.campaign == library.sample()
    assert user.session.store.path.parent == places.campaigns_folder().resolve()
    user.session.do(log_line, "Left here")
    user.window.close()
    assert notes(launch().campaign)[-1] == "Left here"


def test_a_new_campaign_uses_the_rules_chosen(launch):
    user = launch()
    user.fill("Name", "", then="Return")
    assert "Name cannot be empty" in user.text()
    user.choose("Rules", "The bead rules")
    user.fill("Name", "Moot: night 1/2", then="Return")
    assert (user.campaign.settings.name, user.campaign.settings.systems) == ("Moot: night 1/2", (System.BEADS,))
    assert user.session.store.path.name == "Moot night 1 2.json"


def test_a_new_campaign_starts_in_cast_and_the_sample_in_play(launch):
    user = launch()
    user.click("Create")
    assert user.session.preferences.recall("workspace") == "cast"
    user.command("New campaign")
    user.click("Open the sample")
    assert user.session.preferences.recall("workspace") == "play"


def test_the_start_page_leads_back_to_a_recent_campaign(user):
    user.session.do(log_line, "Mine")
    user.command("New campaign")
    assert user.shell is None
    user.click("game")
    assert notes(user.campaign) == ["Mine"]


def test_a_file_that_is_no_campaign_leaves_the_open_one_open(user, choose, tmp_path):
    other = tmp_path / "cast.csv"
    other.write_text("name,rage")
    choose(other)
    user.press("Ctrl+O")
    assert "cast.csv cannot be opened, and was left as it is. It is not JSON" in user.notice
    assert (user.campaign, other.read_text()) == (unplayed_sample(), "name,rage")


def test_a_damaged_file_offers_its_newest_good_backup(launch, tmp_path):
    path = tmp_path / "game.json"
    create_campaign(path, unplayed_sample())
    store = Store(path)
    note(store, "Backed up")
    store.close()
    path.write_bytes(damaged := path.read_bytes()[:3000])
    user = launch(path)
    assert "it stops short" in user.text()
    assert "1 chronicle line" in user.text()
    user.press("Return")
    assert (notes(user.campaign), user.session.store.path.name) == (["Backed up"], "game recovered.json")
    assert path.read_bytes() == damaged


def test_a_second_window_is_told_who_holds_the_campaign(user, launch):
    second = launch()
    assert second.shell is None
    assert "is open in another Garou Desk (process " in second.text()
    user.window.close()
    second.click("Try again")
    assert second.campaign == unplayed_sample()


def test_after_a_crash_the_same_round_is_back_and_nothing_is_asked(user, launch):
    for encounter in ("yard", "towpath"):
        user.session.desk.run(lambda draft, key=encounter: lifecycle.start(draft, user.campaign.encounters[key]), "")
    duel_key = next(key for key, fight in user.campaign.fights.items() if isinstance(fight, Duel))
    before = user.campaign
    user.go_to("play", duel_key)
    user.session.do(duel.declare, duel_key, before.fights[duel_key].members[0], Move.TR)
    user.session.preferences.flush()
    # As a crash leaves it: the lock gone, and the file not rewritten.
    user.session.store.release()
    again = launch()
    assert (again.campaign, again.shell.workspace.key) == (user.campaign, duel_key)
    assert (again.notice, again.visible(Overlay), again.shell.keeper.banner.isVisible()) == ("", [], False)
    again.press("Ctrl+Z")
    assert again.campaign == before


def test_every_workspace_shows_a_version_1_file(launch, tmp_path):
    user = launch(shutil.copy(VERSION_1, tmp_path / "game.json"))
    for fight in user.campaign.fights:
        user.go_to("play", fight)
        user.settle()
        user.window.grab()
    user.press("Ctrl+2", "Ctrl+3", "Ctrl+5")
    assert user.shell.current == "chronicle"


def test_what_was_mended_is_shown_until_dismissed(launch, tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(VERSION_1.read_bytes().replace(b'"id": "klaive"', b'"id": "renamed"'))
    user = launch(path)
    user.session.do(log_line, "Play goes on")
    assert "names the card “klaive”" in user.text()
    user.click("Read all")
    assert "“Larch” names the card" in user.named("What was found").toPlainText()
    user.press("Return")
    user.click("Dismiss")
    assert not user.shell.keeper.banner.isVisible()
