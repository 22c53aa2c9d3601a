"""What the benchmark of gaps does in the window. Each gesture is a name and its acts, which are timed one by one."""

import math
import shutil
import sys
import time
from functools import partial

from attrs import evolve
from PySide6.QtWidgets import QFileDialog

from garou_desk.campaign.commands import status
from garou_desk.campaign.desk import everything
from garou_desk.campaign.marks import Laptop
from garou_desk.campaign.world import World
from garou_desk.exchange import export
from garou_desk.storage.store import Store
from garou_desk.ui.cards.bulk import BulkSheet
from garou_desk.ui.frame.workspaces import WORKSPACES
from garou_desk.ui.widgets.overlays import Overlay, dismiss_overlays
from tests.benchmarks.game_night import prepare as prepare_campaign
from tests.ui.driver import User

# They would end the run, or change its course, and the gestures below do each in its place.
NOT_SWEPT = ("Quit", "New campaign", "Cover", "Go to", "Undo", "Redo", "Players' screen")
# Then the work of a swept command is cancelled. Making cards for 2,000 characters would take many minutes.
SWEEP_SECONDS = 3


def prepare(folder, scale):
    """The campaign, another laptop's copy of it, another campaign, and a sheet that changes every character."""
    prepare_campaign(folder / "game.json", scale)
    prepare_campaign(folder / "other.json", scale)
    store = Store(shutil.copy(folder / "game.json", folder / "umbra.json"), World(laptop=Laptop("bb", "Umbra")))
    for number in range(100):
        store.desk.do(status.hurt, f"c{20 + number}", 1, status.Measure.DAMAGE)
    store.close()
    campaign = store.desk.campaign
    changed = {key: evolve(each, notes="From the sheet") for key, each in campaign.characters.items()}
    sheet = folder / "cast.csv"
    sheet.write_bytes(export.export(evolve(campaign, characters=changed), sheet))
    (folder / "stick").mkdir()


class Hasty(User):
    """She presses a key and does not wait, so that the event loop does all the rest."""

    def __init__(self, window, folder):
        super().__init__(None, window)
        self.folder, self.file, self.leaves_at = folder, "", math.inf
        QFileDialog.getOpenFileName = QFileDialog.getSaveFileName = lambda *_, **__: (self.file, "")
        QFileDialog.getOpenFileNames = lambda *_: ([self.file] if self.file else [], "")
        QFileDialog.getExistingDirectory = lambda *_: self.file
        sys.excepthook = sys.__excepthook__

    def settle(self):
        pass

    def is_kept_waiting(self):
        return time.monotonic() < self.leaves_at and super().is_kept_waiting()

    def keys(self, *names):
        return [partial(self.press, name) for name in names]

    def choosing(self, name):
        return [partial(setattr, self, "file", name and str(self.folder / name))]

    def asking(self, start):
        """Nothing, if an earlier gesture has ended the offer."""
        offered = (*self.shell.workspace.commands(), *self.shell.commands)
        return [each.run for each in offered if each.label.startswith(start)][:1]

    def submit(self):
        """Enter, in any form or list that has opened."""
        if any(each.isVisible() for each in self.window.findChildren(Overlay)):
            self.press("Return")

    def tick_all_cards(self):
        self.window.findChild(BulkSheet)._group.box.setFocus()
        self.press("Down")

    def clear(self):
        self.file = ""
        dismiss_overlays(self.window)
        self.shell.workspace.setFocus()


def every(user):
    for gestures in (_first_visits, _at_the_table, _files, _sweep, _whole_cast, _opening):
        yield from gestures(user)


def _first_visits(user):
    for number, name in list(enumerate(WORKSPACES, 1))[1:]:
        yield f"first visit to {name}", user.keys(f"Ctrl+{number}")
        assert user.shell.current == name


def _at_the_table(user):
    yield "a mob round", user.keys("Ctrl+1", "A", "D", "Return")
    yield "undo and redo it", user.keys("Ctrl+Z", "Ctrl+Y")
    yield "the players' screen", [*user.keys("F8"), user.shell.toggle_players, user.window.activateWindow]
    yield "find a character", user.keys("Ctrl+K", "M", "A", "R", "Escape")
    yield "search the cast", user.keys("Ctrl+2", "Ctrl+F", "A", "Backspace")
    yield "search the cards", user.keys("Ctrl+3", "Ctrl+F", "A", "Backspace")
    yield "search the chronicle", user.keys("Ctrl+5", "Ctrl+F", "Z", "Z", "Backspace", "Backspace")
    yield "check in", user.keys("Ctrl+7", "Ctrl+F", "M", "Return")
    yield "larger text, and back", [partial(user.shell.restyle, "look/text", size) for size in ("Large", "Normal")]
    yield "visits after that", user.keys(*(f"Ctrl+{number}" for number in (2, 3, 4, 5, 6, 1)))


def _files(user):
    yield "import: preview", user.choosing("cast.csv") + user.keys("Ctrl+I")
    yield "import: apply", user.keys("Return")
    assert user.campaign.characters["c0"].notes == "From the sheet"
    yield "import: undo", user.keys("Ctrl+Z")
    assert user.campaign.characters["c0"].notes != "From the sheet"
    yield "save", user.keys("Ctrl+S")
    for name, command, file in (
        ("export xlsx", "Export the cast", "out.xlsx"),
        ("pack", "Pack for another laptop", "out.garou"),
        ("save as", "Save as", "moved.json"),
    ):
        yield name, user.choosing(file) + user.asking(command)
        assert (user.folder / file).exists()
    yield "merge: preview", user.choosing("umbra.json") + user.asking("Merge another copy") + user.keys("H", "Return")
    yield "merge: apply", user.keys("Return")
    assert user.campaign.status("c50").damage
    yield "sync", user.choosing("stick") + user.asking("Sync with a folder")
    assert any((user.folder / "stick").iterdir())
    yield "bring from another campaign", [*user.choosing("other.json"), *user.asking("Bring from"), user.clear]
    yield "the report", user.choosing("report.html") + user.asking("After-game report") + user.keys("Return")
    assert (user.folder / "report.html").exists()
    yield "list backups", [user.clear, *user.asking("Backups"), *user.keys("Down", "Up")]
    yield "restore a backup", user.keys("Return")
    assert "Restored" in user.shell.message.text()


def _sweep(user):
    for number, name in enumerate(WORKSPACES, 1):
        going = user.keys(f"Ctrl+{number}")
        yield f"go to {name}", going
        offered = [*user.shell.workspace.commands(), *(user.shell.commands if name == "cast" else ())]
        for label in [each.label for each in offered if not each.label.startswith(NOT_SWEPT)]:
            user.leaves_at = time.monotonic() + SWEEP_SECONDS
            acts = [*user.asking(label), user.submit, user.clear, *going]
            yield from [(f"play: {label}", acts)] if name == "play" else _undone(user, f"{name}: {label}", acts)
    user.leaves_at = math.inf


def _whole_cast(user):
    """What changes or prints every character at once. Each change is then undone."""
    everyone = [*user.keys("Ctrl+2"), lambda: user.shell.workspace.list.setFocus(), *user.keys("Ctrl+A")]
    yield "select the whole cast", everyone
    page = user.shell.workspace._selection_page()
    for label in [offer.label for offer in page._offers() if not offer.label.startswith("Make")]:
        choose = [page.choose_ruling, partial(user.type, label[:12]), *user.keys("Return")]
        yield from _undone(user, f"all selected: {label}", [*everyone, *choose, user.submit, user.clear])
    yield "to a character's card", [*user.keys("Escape"), partial(user.session.show, "cards", "c5/Physical")]
    bulk = user.asking("Change many cards")
    yield from _undone(user, "change every card", [*bulk, user.tick_all_cards, user.submit])
    user.clear()
    yield "lay out every packet", user.choosing("all.pdf") + user.asking("Print cards")
    yield from _undone(user, "print them, and record it", [*user.keys("Return"), user.clear])
    assert (user.folder / "all.pdf").exists()
    yield "preflight them", [*user.asking("Preflight"), user.clear]


def _undone(user, name, acts):
    before = user.session.desk.next_undo(everything)
    yield name, acts
    if user.session.desk.next_undo(everything) is not before:
        yield f"{name}, undone", user.keys("Ctrl+Z")


def _opening(user):
    yield "open another campaign", user.choosing("other.json") + user.keys("Ctrl+O")
    assert user.session.store.path.name == "other.json"
    yield "close it", user.asking("New campaign")
    yield "open the sample", user.keys("Return")
    assert user.shell
