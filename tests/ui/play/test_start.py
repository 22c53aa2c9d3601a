"""A start on a fight loads what it shows, and the rest comes when it is asked for."""

import subprocess
import sys

from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.play import lifecycle
from garou_desk.storage.store import Store, create_campaign
from tests.table import campaign_of, garou

# The command, which tells what it has loaded where it would wait for the user.
START = """
import gc, sys
from PySide6.QtWidgets import QApplication
from garou_desk.cli import main
QApplication.exec = lambda _: print(gc.isenabled(), *sys.modules) or 0
sys.exit(main(sys.argv[1:]))
"""


def on_a_mob(folder):
    path = folder / "game.json"
    create_campaign(path, campaign_of(*map(garou, ("Asha", "Bram", "Cole", "Dana"))))
    store = Store(path)
    sides = ((Entrant("Asha"), Entrant("Bram")), (Entrant("Cole"), Entrant("Dana")))
    store.desk.do(lifecycle.start, Encounter(style="mob", sides=sides))
    store.close()
    return path


def test_a_start_on_a_mob_loads_no_other_page_and_leaves_the_collector_on(tmp_path):
    command = [sys.executable, "-c", START, on_a_mob(tmp_path)]
    collecting, *modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    loaded = {name.removeprefix("garou_desk.") for name in modules}
    assert collecting == "True"
    assert "ui.play.mob_panel" in loaded
    unseen = {"ui.play.duel_panel", "ui.play.bag_panel", "ui.play.setup", "ui.frame.start", "ui.shared.rulings"}
    assert not loaded & {*unseen, "cli.printing", "storage.recovery", "storage.library"}


def test_tab_leads_from_a_bag_fetched_later_to_the_fight_and_on_to_the_rail(launch, tmp_path):
    user = launch(on_a_mob(tmp_path))
    user.press("F2", "Tab", "Tab")
    assert user.window.focusWidget() is user.named("Side 1")
    user.shell.workspace.panel.primary.setFocus()
    user.press("Tab")
    assert user.window.focusWidget() is user.shell.rail["play"]
