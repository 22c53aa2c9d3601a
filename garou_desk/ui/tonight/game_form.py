"""A game's name, date and moon."""

import datetime
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.commands import games
from garou_desk.campaign.games import Game, moon_on, read_date
from garou_desk.rules.beads.tables import Moon
from garou_desk.rules.errors import Refusal
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, Part, button, column, label, row
from garou_desk.ui.widgets.fields import ChoiceField, TextField
from garou_desk.ui.widgets.overlays import Overlay, side_by_side
from garou_desk.wording import tell


def today(session: Session) -> datetime.date:
    return datetime.date.fromtimestamp(session.desk.world.now())


def date_words(game: Game) -> str:
    if not game.date:
        return "No date yet"
    date = read_date(game.date)
    return f"{date:%A} {date.day} {date:%B %Y}"


class GameFields(QWidget):
    """The moon follows the date as it is typed, until the Storyteller chooses one herself."""

    def __init__(self, session: Session, game: Game) -> None:
        super().__init__()
        self.name = TextField("Name", game.name, hint="If it has one")
        self.date = TextField("Date", game.date, hint="Year-month-day")
        self.moon = ChoiceField("Moon", [(moon, moon.capitalize()) for moon in Moon], game.moon)
        self._suggestion = Elided(role="muted")
        self._overruled = False
        use_today = button("Today", lambda: self.date.line.setText(today(session).isoformat()), "link")
        fields = side_by_side([self.name, self.date, self.moon])
        fields.setColumnStretch(0, 2)
        self.setLayout(column(fields, row((self._suggestion, 1), use_today), gap=2))
        self.date.line.textChanged.connect(self._date_typed)
        self.moon.box.activated.connect(self._moon_chosen)
        self._suggest()

    def details(self) -> dict[str, Any]:
        """As fields of Game. It raises a Refusal if the date is none."""
        written = self.date.value()
        date = read_date(written).isoformat() if written else ""
        return {"name": self.name.value(), "date": date, "moon": self.moon.value()}

    def _moon_chosen(self) -> None:
        self._overruled = True

    def _date_typed(self) -> None:
        if (moon := self._suggest()) and not self._overruled:
            self.moon.show_value(moon)

    def _suggest(self) -> Moon | None:
        try:
            date = read_date(self.date.value())
        except Refusal:
            self._suggestion.setText("A date such as 2031-03-15 suggests the moon.")
            return None
        moon = moon_on(date)
        self._suggestion.setText(f"That is a {date:%A}, and its moon is {moon}.")
        return moon


class GameOverlay(Overlay):
    """The fields of a game over some more ``parts``. Enter hands them to ``submit``."""

    def __init__(
        self, source: QWidget, session: Session, title: str, game: Game, verb: str, *parts: Part, width: int = 600
    ) -> None:
        self.session, self.number = session, game.number
        self.fields = GameFields(session, game)
        self.error = label(role="error", wrap=True)
        self.error.hide()
        self.foot = row(None, button("Cancel", self.dismiss), button(f"{verb}  ↵", self.accept, "primary"))
        super().__init__(source, title, self.fields, *parts, self.error, self.foot, width=width)
        self.fields.name.editor.setFocus(Qt.FocusReason.TabFocusReason)

    def submit(self, details: dict[str, Any]) -> None:
        """It may raise a Refusal, to keep the form open."""
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.submit(self.fields.details())
        except Refusal as refusal:
            self.error.setText(tell(refusal.fact))
            self.error.show()
        else:
            self.dismiss()


class GameForm(GameOverlay):
    """For the game at hand, or one that is only planned."""

    def __init__(self, source: QWidget, session: Session, number: int) -> None:
        planned = number > session.campaign.settings.game
        title = f"Plan game {number}, without starting it" if planned else f"Game {number}"
        super().__init__(source, session, title, session.campaign.game(number), "Save")

    def submit(self, details: dict[str, Any]) -> None:
        if self.session.attempt(games.edit_game, self.number, **details):
            game = self.session.campaign.game(self.number)
            self.session.say(f"{game.title}. {date_words(game)}.")
