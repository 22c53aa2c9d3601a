"""The system hands the window a file, or ends it. Each case is a real start, in a process of its own."""

import os
import runpy
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from garou_desk.storage import library, packs, pictures, places
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import create_campaign
from tests.storage.playing import notes

FROZEN = Path(__file__).parents[3] / "packaging" / "frozen"
START = """
import os, signal, sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from garou_desk.cli import main
from garou_desk.ui.frame.system import Application
from garou_desk.ui.saving import keeper
from garou_desk.ui.shared.waiting import Waiting
from tests.storage.playing import note

keeper.IDLE_SECONDS = 1000
serve = Application.serve

def act(app, window):
{}

Application.serve = lambda app, window: (serve(app, window), QTimer.singleShot(0, lambda: act(app, window)))
sys.exit(main(sys.argv[1:]))
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows sends no signals")


def start(act, *arguments):
    script = START.format(textwrap.indent(act, "    "))
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, timeout=60, encoding="utf-8")
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
    return done.stdout


@pytest.fixture
def game(tmp_path):
    create_campaign(tmp_path / "game.json", library.new_campaign("Ours"))
    return tmp_path / "game.json"


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_it_after_the_final_rewrite(game, name):
    act = f"note(window.shell.session.store, 'last words')\nos.kill(os.getpid(), signal.{name})"
    start(act, game)
    assert b"last words" in game.read_bytes()
    assert not game.with_name("game.json.lock").exists()


@posix
def test_a_signal_ends_the_start_page_too():
    assert start("print(window.start is not None)\nos.kill(os.getpid(), signal.SIGTERM)") == "True\n"


def test_a_logout_that_is_called_off_has_saved_and_leaves_the_campaign_open(launch, game):
    user = launch(game)
    user.press("Ctrl+T")
    user.type("last words")
    user.press("Return")
    user.window.save_unasked()
    assert b"last words" in game.read_bytes()
    assert user.session.store.is_open


def test_an_end_that_cannot_write_the_file_leaves_a_rescue_copy(game):
    act = "note(window.shell.session.store, 'last words')\nopen(sys.argv[1], 'w').close()\napp.exit(0)"
    start(act, game)
    assert notes(read_campaign(places.rescue_file(game)).campaign) == ["last words"]


def test_the_finder_hands_over_a_campaign_and_a_pack(game, tmp_path):
    packs.pack(tmp_path / "sent.garou", library.new_campaign("Theirs"), pictures.folder_of(game))
    act = f"""for file in {[str(game), str(tmp_path / "sent.garou")]!r}:
    app.sendEvent(app, QFileOpenEvent(file))
    while any(each.isVisible() for each in window.findChildren(Waiting)):
        app.processEvents()
    print(window.shell.session.campaign.settings.name)
app.exit(0)"""
    assert start(act).split() == ["Ours", "Theirs"]


def test_each_bundle_claims_packs_and_only_offers_itself_for_json():
    types = runpy.run_path(str(FROZEN / "file_types.py"))
    (own,) = types["INFO_PLIST"]["UTExportedTypeDeclarations"]
    assert own["UTTypeTagSpecification"]["public.filename-extension"] == [places.PACK_SUFFIX[1:]]
    ranks = {
        each["LSItemContentTypes"][0]: each["LSHandlerRank"] for each in types["INFO_PLIST"]["CFBundleDocumentTypes"]
    }
    assert ranks == {own["UTTypeIdentifier"]: "Owner", "public.json": "Alternate"}
    for names in types["BESIDE"].values():
        assert any(places.PACK_SUFFIX in (FROZEN / name).read_text(encoding="utf-8") for name in names)


@pytest.mark.skipif(
    not all(map(shutil.which, ("gio", "update-mime-database", "update-desktop-database"))), reason="no Linux desktop"
)
def test_a_linux_desktop_opens_a_pack_with_the_bundle(tmp_path, game, qtbot):
    bundle, pack = tmp_path / "my $ bundle", tmp_path / "sent on.garou"
    bundle.mkdir()
    for name in runpy.run_path(str(FROZEN / "file_types.py"))["BESIDE"]["linux"]:
        shutil.copy(FROZEN / name, bundle)
    (bundle / "garou-desk.png").touch()
    (bundle / "garou-desk").write_text('#!/bin/sh\ncp "$1" "$HOME/opened"\n')
    (bundle / "garou-desk").chmod(0o755)
    packs.pack(pack, library.new_campaign("Theirs"), pictures.folder_of(game))
    desktop = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    for command in ([bundle / "add-to-menu.sh"], ["gio", "open", pack]):
        subprocess.run(command, env=desktop, check=True, capture_output=True)
    qtbot.waitUntil((tmp_path / "opened").exists)
