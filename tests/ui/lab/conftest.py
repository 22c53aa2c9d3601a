import threading

import pytest

from garou_desk.ui.shared.runner import THREAD_NAME, Runner


@pytest.fixture
def wait(qtbot):
    """Waits until the widgets on show under this one have their figures."""

    def until_done(widget):
        runners = widget.findChildren(Runner)
        qtbot.waitUntil(lambda: not any(each.busy and each.parent().isVisible() for each in runners), timeout=30_000)

    return until_done


@pytest.fixture
def lab_threads():
    return lambda: [thread for thread in threading.enumerate() if thread.name == THREAD_NAME]
