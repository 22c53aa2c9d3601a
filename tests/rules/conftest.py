import pytest


@pytest.fixture
def private_home():
    """The rules touch no files, and thousands of cases should not each make a folder."""
