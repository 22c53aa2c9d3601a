import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")
HARMLESS = (
    # The offscreen platform remarks on window features that it lacks.
    "This plugin does not support",
    # Windows has few precise timers, and Qt makes do with a coarse one.
    "Failed to create a precise timer",
    # The print dialog of Windows notices that the tests' printer is not really installed.
    "QPrintDialog: Cannot be used on non-native printers",
)


def pytest_addoption(parser):
    parser.addoption("--cases", metavar="DIR", help="play the rule cases in this folder instead of tests/cases")


def pytest_collection_modifyitems(config, items):
    """Qt's warnings fail a test. Not in pyproject.toml, so that the rule cases also run with -p no:pytest-qt."""
    if config.pluginmanager.has_plugin("pytest-qt"):
        for item in items:
            item.add_marker(pytest.mark.qt_log_level_fail("WARNING"))
            item.add_marker(pytest.mark.qt_log_ignore(*HARMLESS))


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test touches the user's own folders."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GAROU_DESK_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def qapp_args():
    from garou_desk.ui.settings.theme import QT_ARGUMENTS

    return QT_ARGUMENTS
