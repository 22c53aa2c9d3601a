import pytest

from garou_desk.storage.store import Store, create_campaign
from tests.samples import unplayed_sample


@pytest.fixture
def path(tmp_path):
    """The sample, in a folder of its own."""
    made = tmp_path / "folder" / "game.json"
    made.parent.mkdir()
    create_campaign(made, unplayed_sample())
    return made


@pytest.fixture
def store(path):
    opened = Store(path)
    yield opened
    opened.release()
