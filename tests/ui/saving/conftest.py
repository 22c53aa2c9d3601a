import pytest
from PySide6.QtWidgets import QFileDialog

from garou_desk.ui.saving import keeper


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(keeper, "TICK_MS", 10)
    monkeypatch.setattr(keeper, "IDLE_SECONDS", 0.05)
    monkeypatch.setattr(keeper, "RETRY_SECONDS", 0.05)


@pytest.fixture
def choose(monkeypatch):
    """Says what the user picks in the system's next file chooser."""

    def answer(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))

    return answer
