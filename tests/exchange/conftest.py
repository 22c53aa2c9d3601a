import pytest

from tests.exchange.bench import Bench


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


@pytest.fixture
def cast_of(tmp_path):
    """The export of a new campaign, after importing each of these in turn."""

    def exported(*contents):
        bench = Bench(tmp_path)
        for content in contents:
            bench.take(content)
        assert bench.campaign.characters
        return bench.exported()

    return exported
