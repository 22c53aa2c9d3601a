import pytest

from garou_desk.storage.store import create_campaign
from garou_desk.ui.frame.window import MainWindow
from garou_desk.ui.shared import runner, waiting
from tests.samples import unplayed_sample
from tests.ui.driver import User


@pytest.fixture
def launch(qtbot):
    """Starts the window as the command does, and returns a User in front of it."""

    def start(path=None):
        window = MainWindow(path)
        qtbot.addWidget(window)
        window.resize(1366, 768)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return User(qtbot, window)

    return start


@pytest.fixture
def opened(launch, tmp_path):
    """Opens the window on a Campaign."""

    def start(campaign):
        path = tmp_path / "game.json"
        create_campaign(path, campaign)
        return launch(path)

    return start


@pytest.fixture
def user(opened):
    return opened(unplayed_sample())


@pytest.fixture
def slowly(monkeypatch):
    """One step for each turn of the event loop, and a user who does not wait for the last."""
    monkeypatch.setattr(User, "patient", False)
    monkeypatch.setattr(runner, "_SLICE_SECONDS", -1)
    monkeypatch.setattr(waiting, "_UNSEEN_MS", 0)
