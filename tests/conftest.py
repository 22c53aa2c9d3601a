import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--cases", metavar="DIR", help="play the rule cases in this folder instead of tests/cases")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test touches the user's own folders."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GAROU_DESK_HOME", str(home))
    return home
