"""The timetable, the next thing due, and the players' announcement."""

import pytest
from attrs import evolve
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from garou_desk.campaign.commands import timetable as commands
from garou_desk.campaign.players import PlayersView, Seat
from garou_desk.storage import library
from garou_desk.ui.play import players_paint
from garou_desk.ui.play.players_layout import lay_out_page
from garou_desk.ui.settings import theme
from garou_desk.ui.widgets.overlays import Overlay

LINE = "Add a scene or a timer"


def add(user, *lines):
    user.go_to("tonight")
    for line in lines:
        user.fill(LINE, line, "Return")


def wait(user, seconds):
    user.time += seconds
    user.shell.due.ticker.timeout.emit()
    user.settle()


def test_with_nothing_due_the_status_bar_is_as_it_was(user):
    assert not user.shell.due.isVisible()
    assert not user.shell.due.ticker.isActive()
    user.press("F6")
    user.pick("timer")
    user.type("90s")
    user.press("Return")
    assert "Timer  ·  in 1:" in user.shell.due.text()


def test_a_scene_is_typed_edited_postponed_done_and_deleted(user):
    add(user)
    user.named(LINE).setFocus()
    user.type("+45 the moot opens")
    assert "Scene 0:45 into the game: the moot opens" in user.text()
    user.press("Return")
    assert "waits for the clock" in user.text()
    user.press("Down", "E")
    user.fill("Notes, which only you see", "Dagny speaks <b>first")
    user.choose("Encounter", "Ambush")
    user.click("Save")
    user.press("P", "D")
    (slot,) = user.campaign.slots.values()
    assert (slot.minutes, slot.notes, slot.encounter, slot.done) == (55, "Dagny speaks <b>first", "towpath", True)
    user.click("[Del] Delete")
    assert "No scenes yet" in user.named("Scenes and timers").empty


@pytest.mark.parametrize("keys", [["F5"], ["Down", "Return"], ["F6", "1"]])
def test_a_key_starts_the_encounter_and_goes_to_the_fight(user, keys):
    add(user, "+0 Ambush on the towpath")
    user.click("Start the clock")
    user.press(*keys)
    assert user.shell.current == "play"
    assert user.campaign.fights[user.shell.workspace.key].name == "Ambush on the towpath"
    assert not user.shell.due.isVisible()
    user.press("Ctrl+Z")
    assert not user.campaign.fights
    assert user.shell.due.isVisible()


def test_a_timer_comes_due_in_any_workspace_without_taking_the_keyboard(user):
    user.stop_the_clock()
    add(user, "timer 10 ritual ends", "timer 11 tea")
    user.press("Ctrl+2")
    focus, due = user.window.focusWidget(), user.shell.due
    assert due.text() == "ritual ends  ·  in 10:00  ·  F6"
    wait(user, 600)
    assert "Due now" in due.text()
    wait(user, 240)
    assert due.text() == "tea  ·  ▲ Overdue 3 min  ·  1 more due  ·  F6"
    assert user.window.focusWidget() is focus
    assert not user.visible(Overlay)
    QTest.mouseClick(due, Qt.MouseButton.LeftButton)
    user.pick("Add a minute")
    user.press("F6", "1")
    assert due.text() == "tea  ·  in 1:00  ·  F6"


def test_a_message_keeps_its_room(user):
    add(user, f"timer 10 {'ritual ' * 25}")
    user.session.say("Undone: Add the scene Ambush on the towpath")
    user.settle()
    user.settle()
    assert user.shell.message.width() >= user.shell.message.sizeHint().width()


def test_a_timer_survives_a_restart(user, launch, tmp_path):
    add(user, "timer 10 ritual ends")
    user.window.close()
    assert launch(tmp_path / "game.json").shell.due.text().startswith("ritual ends  ·  in ")


def test_the_next_game_is_planned_beforehand(opened):
    user = opened(library.sample())
    add(user)
    assert "game 2 has 6 scenes planned" in user.text()
    user.click("Next game (2)")
    add(user, "21:30 supper")
    assert [slot.game for slot in user.campaign.slots.values()] == [2] * 7
    assert not user.shell.due.isVisible()


def test_the_clock_is_set_and_reset(user):
    user.stop_the_clock()
    add(user)
    user.click("Set…")
    user.fill("The game began at", "+45", "Return")
    assert user.campaign.tonight.started == user.time - 45 * 60
    user.click("Set…")
    user.fill("The game began at", "", "Return")
    assert user.campaign.tonight.started is None


def test_an_announcement_goes_up_and_comes_down(user):
    add(user, "announce The moot begins at nine")
    assert "F8 opens it" in user.shell.message.text()
    user.press("F8")
    screen = user.shell.projector.screen
    user.session.do(commands.set_timer, 60, "bomb", True)
    user.settle()
    assert "F8 opens it" not in user.text()
    assert screen.view.announcement == "The moot begins at nine"
    assert screen.view.timer
    user.click("Take off")
    assert (screen.view.announcement, screen.view.timer, len(user.campaign.timers)) == ("", None, 1)


@pytest.mark.parametrize("screen", [(1366, 768), (1024, 768), (1920, 1080)])
@pytest.mark.parametrize("fighters", [0, 40])
def test_an_announcement_is_whole_and_takes_no_room_from_the_fighters(qapp, monkeypatch, screen, fighters):
    theme.apply()
    seats = tuple(Seat(name=f"Fomor {n}", side=n % 2, level="Hurt") for n in range(fighters))
    plain = PlayersView(title="Mob", phase="Decide", seats=seats, deadline=9.0, draw="Asha pulls 3 Skill")
    view = evolve(plain, announcement=("Everyone comes to the weir. " * 7).strip(), timer=600.0)
    page = lay_out_page(view, QSize(*screen))
    assert page.seats == lay_out_page(plain, QSize(*screen)).seats
    assert not any(page.announcement.intersects(other) for other in (page.timer, page.draw, page.beads))
    said = []
    monkeypatch.setattr(players_paint, "say", lambda painter, box, text, *_: said.append(text))
    image = QImage(*screen, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        players_paint.paint_view(painter, QRect(0, 0, *screen), view, 0)
    assert f"10:00 {view.announcement}" in " ".join(said)


def test_timers_and_announcements_are_spoken_in_ctrl_k(user):
    user.command("timer 10 ritual ends")
    user.command("timer 10")
    user.command("announce the moot begins at nine")
    assert sorted(timer.name for timer in user.campaign.timers.values()) == ["Timer", "ritual ends"]
    assert user.campaign.tonight.announcement == "the moot begins at nine"
    assert "F8 opens it" in user.shell.message.text()


def test_the_mouse_adds_a_scene_and_shows_a_countdown(user):
    add(user)
    user.click("Add")
    user.fill("When", "soon", "Return")
    assert "Give a time by the clock" in user.text()
    user.fill("When", "9pm")
    user.fill("Name", "Supper", "Return")
    assert [(slot.name, slot.minutes) for slot in user.campaign.slots.values()] == [("Supper", 21 * 60)]
    user.named(LINE).setFocus()
    user.type("timer 5 bomb")
    user.click("Add")
    user.click("[↵] Show the players")
    user.click_row("countdown alone")
    assert [timer.shown for timer in user.campaign.timers.values()] == [True]
    assert not user.campaign.tonight.announcement
