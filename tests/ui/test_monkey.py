"""Random keys and clicks must never raise, and whatever they do must be there after a restart."""

import os
import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QFileDialog, QMenu

from garou_desk.campaign.desk import Desk
from garou_desk.ui.frame.cover import Cover

KEYS = (
    [*"ADTBR"] * 5
    + [*"GFCCVPOMJQSXELIWZH0123456789=[]?-+", "Space", "Backspace", "Delete", "Tab", "Shift+Tab", "Left", "Right", "Up"]
    * 2
    + ["Return"] * 28
    + ["Down", "Escape"] * 10
    + ["Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Return", "Ctrl+PgDown", "Ctrl+1"] * 3
    + ["Ctrl+K", "Ctrl+N", "Ctrl+M", "Ctrl+D", "Ctrl+C", "Ctrl+V", "Ctrl+S", "F2", "N"]
)
# Set GAROU_MONKEY_SEEDS for a longer run.
SEEDS = int(os.environ.get("GAROU_MONKEY_SEEDS", "4"))
STEPS = 750


def click_somewhere(user, chance):
    targets = [w for w in user.visible() if isinstance(w, QAbstractButton | QAbstractItemView) and w.isEnabled()]
    target = chance.choice(targets)
    spot = target.mapTo(
        user.window, QPoint(chance.randrange(target.width() + 1), chance.randrange(target.height() + 1))
    )
    # Whatever is on top at that spot gets the click, as with a real mouse.
    if hit := user.window.childAt(spot):
        QTest.mouseClick(hit, Qt.MouseButton.LeftButton, pos=hit.mapFrom(user.window, spot))
    user.settle()


def come_back(user, path):
    """The monkey may have quit, or gone to the start page."""
    if user.shell is None:
        user.window.open(path)
        user.window.show()
        user.window.activateWindow()
        user.settle()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_monkey_breaks_nothing_and_the_campaign_reopens_equal(user, launch, monkeypatch, seed):
    for chooser in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, chooser, lambda *_, **__: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, **__: "")
    monkeypatch.setattr(QPrintDialog, "exec", lambda _: 0)
    chance, path, steps = random.Random(seed), user.session.store.path, []
    user.session.desk.world.chance.seed(seed)
    user.session.desk.world.ids.seed(seed)
    take = Desk.take
    monkeypatch.setattr(Desk, "take", lambda desk, step: (steps.append(step), take(desk, step)))
    for step in range(STEPS):
        come_back(user, path)
        if isinstance(QApplication.activePopupWidget(), QMenu) or user.visible(Cover):
            user.press("Escape")
        elif step % 75 == 0 and (encounters := list(user.campaign.encounters)):
            user.shell.play().setup.start_prepared(chance.choice(encounters))
        elif chance.random() < 0.22 and not QApplication.activePopupWidget():
            click_somewhere(user, chance)
        else:
            user.press(chance.choice(KEYS))
    come_back(user, path)
    desk = user.session.desk
    assert user.window.close()
    assert len(steps) > 30, "it did get things done"
    assert launch(path).campaign == desk.campaign
