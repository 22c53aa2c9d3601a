import pytest


@pytest.fixture
def begin(user):
    """Starts a fight from the keyboard, and returns a function that gives its record."""

    def start(style, first, second):
        user.command(f"new {style}")
        for side in (first, second):
            for typed in side:
                user.pick(typed)
            user.press("Return")
        assert not user.notice
        key = user.shell.workspace.key
        return lambda: user.campaign.fights[key]

    return start
