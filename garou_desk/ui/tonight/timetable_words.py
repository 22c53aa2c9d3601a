"""How scenes, timers and the game's clock stand, in the same words wherever they appear."""

from math import ceil

from PySide6.QtGui import QGuiApplication

from garou_desk.campaign.games import Game
from garou_desk.campaign.timetable import HOUR, Alarm, is_running
from garou_desk.ui.shared.meters import clock, countdown

SCREEN_CLOSED = "The players' screen is not open: F8 opens it."


def is_screen_open() -> bool:
    from garou_desk.ui.play.players_screen import TITLE

    return any(window.isVisible() and window.title() == TITLE for window in QGuiApplication.topLevelWindows())


def span(seconds: float) -> str:
    hours, minutes = divmod(int(seconds // 60), 60)
    return f"{hours} h {minutes:02}" if hours else f"{minutes} min"


def standing(alarm: Alarm) -> str:
    if alarm.overdue:
        return f"▲ Overdue {span(-alarm.left)}"
    if alarm.is_due:
        return "▲ Due now"
    return f"in {countdown(alarm.left) if ceil(alarm.left) < HOUR else span(ceil(alarm.left))}"


def clock_words(game: Game, now: float) -> str:
    if game.started is None:
        return "The game's clock has not started."
    if not is_running(game, now):
        return "The game's clock last ran on another day."
    if game.started > now:
        return f"The game begins at {clock(game.started)}."
    return f"{span(now - game.started)} into the game, since {clock(game.started)}"
