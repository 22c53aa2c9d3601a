import threading
import time

import pytest
import shiboken6
from PySide6.QtWidgets import QWidget

from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.facts import Fact
from garou_desk.ui.lab.strength import StrengthPanel
from garou_desk.ui.shared.runner import Runner
from tests.lab.casts import CRINOS, campaign_of, person


def put(draft, record):
    draft.describe(Fact("do_note"))
    draft.put(record)


@pytest.fixture
def shown(opened):
    user = opened(campaign_of(person("Al"), person("Bo", health=24), person("Di", None), person("Ed", health=999)))
    panel = StrengthPanel(user.session)
    panel.setParent(user.window)
    panel.show()
    return user, panel


def test_the_figures_follow_the_card(shown, wait):
    user, panel = shown
    panel.show_for("al", Attribute.PHYSICAL)
    wait(panel)
    assert (panel.figure.text(), panel.more.text()) == ("50.0%", "Suggested Mob Score 10")
    assert panel.rank.text() == "2nd of 2 in the cast"
    assert panel.mix.accessibleDescription() == "AG 38%, DF 45%, TR 0%, BP 16%"
    for health in (3, 150, 24):
        user.session.do(put, person("Al", CRINOS, health))
        panel.show_for("al", Attribute.PHYSICAL)
    assert panel.figure.text() == "50.0%"
    wait(panel)
    assert (float(panel.figure.text()[:-1]) > 70, panel.rank.text()) == (True, "1st of 2 in the cast")
    panel.show_for("al", Attribute.PHYSICAL)
    assert not panel.runner.busy


def test_a_mental_card_has_challenge_figures(shown, wait):
    _, panel = shown
    panel.show_for("ed", Attribute.MENTAL)
    wait(panel)
    assert "best of 3" in panel.more.text()
    assert "of 3" in panel.rank.text()


@pytest.mark.parametrize(("who", "words"), [("di", "Add a Physical"), ("gone", "Add a Physical"), ("ed", "up to 200")])
def test_it_says_why_there_are_no_figures(shown, wait, who, words):
    _, panel = shown
    panel.show_for("al", Attribute.PHYSICAL)
    panel.show_for(who, Attribute.PHYSICAL)
    wait(panel)
    assert words in panel.note.text()
    assert not panel.figure.isVisible()


@pytest.mark.parametrize("leave", [QWidget.close, QWidget.hide, shiboken6.delete])
def test_endless_work_stops_when_its_widget_goes(qtbot, lab_threads, leave):
    owner, started = QWidget(), threading.Event()

    def endless(progress):
        while True:
            started.set()
            progress(0.5)
            time.sleep(0.001)

    runner = Runner(owner)
    owner.show()
    runner.run(endless, pytest.fail)
    qtbot.waitUntil(started.is_set)
    leave(owner)
    qtbot.waitUntil(lambda: not lab_threads())


def test_work_waits_for_its_widget_and_runs_on_another_thread(qtbot):
    owner, results = QWidget(), []
    qtbot.addWidget(owner)
    Runner(owner).run(lambda _: threading.current_thread(), results.append)
    qtbot.wait(60)
    assert not results
    owner.show()
    qtbot.waitUntil(lambda: bool(results))
    assert results[0] is not threading.current_thread()
