"""Under a fight's set-up: how dangerous it is likely to be. The figures come in the background, rough ones first."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.fights import Encounter
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.play.kinds import KINDS
from garou_desk.campaign.state import Campaign
from garou_desk.lab import words
from garou_desk.lab.work import LONGEST_FIGHT, Progress
from garou_desk.rules.traits import Form, Kind
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, column, label, literal, panel, row
from garou_desk.ui.widgets.fields import CheckField
from garou_desk.wording import counted

if TYPE_CHECKING:
    from garou_desk.lab.danger import Danger, Forecast

# Someone who types the last name and presses Enter at once has no use for a forecast.
_PAUSE_MS = 60


class DangerStrip(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.runner = Runner(self, _PAUSE_MS)
        self.runner.refused.connect(partial(self._say, "No forecast"))
        self.shown: Danger | None = None
        self._encounter, self._last_inputs = Encounter(), object()
        self._grade = label(role="title")
        self._figures, self._basis = label(wrap=True), Elided(role="caption")
        self.crinos = CheckField("Garou start in Crinos", commit=lambda _: self.show_encounter(self._encounter))
        told = column(self._figures, self._basis, gap=0)
        self.setLayout(column(panel(row(self._grade, (told, 1), self.crinos, gap=14), margin=8)))
        self.hide()

    def show_encounter(self, encounter: Encounter) -> None:
        """There is nothing to tell until both sides have someone, or of a kind of fight that is not played out."""
        campaign, self._encounter, crinos = self.session.campaign, encounter, self.crinos.value()
        inputs = (encounter, crinos, campaign.characters, campaign.statuses, campaign.cards, campaign.settings)
        if inputs == self._last_inputs:
            return
        self._last_inputs, self.shown = inputs, None
        wanted = all(encounter.sides) and KINDS[encounter.style].hurt_by is not None
        self.setVisible(wanted)
        if not wanted:
            self.runner.cancel()
            return
        kinds = [(each.foe or campaign.characters[each.who]).kind for side in encounter.sides for each in side]
        self.crinos.setVisible(Kind.GAROU in kinds)
        self.crinos.box.setText(literal(f"If Garou start in {words.shortened(form_name(campaign, Form.CRINOS), 16)}"))
        self._say("Danger", "Working it out…")
        self.runner.run(partial(_first_look, campaign, encounter, crinos), lambda found: self._show(*found))

    def _say(self, heading: str, figures: str, basis: str = "") -> None:
        self._grade.setText(heading)
        self._figures.setText(figures)
        self._basis.setText(basis)

    def _show(self, forecast: "Forecast", danger: "Danger") -> None:
        self.shown = danger
        basis = f"From {danger.deaths.fights} fights{' so far' if danger.rough else ''}, with everyone as she is now"
        omitted = words.left_out(danger.report.omissions)
        self._say(danger.grade, _figures(danger), f"{basis}. Nobody strikes the fallen. {omitted}".strip())
        if danger.rough:
            self.runner.run(forecast.refined, partial(self._show, forecast))


def _first_look(
    campaign: Campaign, encounter: Encounter, crinos: bool, progress: Progress
) -> tuple["Forecast", "Danger"]:
    # This loads NumPy, which the window should not wait for.
    from garou_desk.lab.danger import Forecast

    forecast = Forecast(campaign, encounter, crinos)
    return forecast, forecast.refined(progress)


def _figures(danger: "Danger") -> str:
    wins, deaths, falls = (words.estimate(e.share, e.margin) for e in (danger.wins, danger.deaths, danger.falls))
    side = "The players' side" if danger.has_players else "The first side"
    someone = "A player's character" if danger.has_players else "One of them"
    rounds = danger.report.length.likely
    length = f"over {LONGEST_FIGHT} rounds" if rounds is None else f"about {counted(rounds, 'round')}"
    down = f", and is down or dead in {falls}" if danger.falls != danger.deaths else ""
    likeliest = f" {words.shortened(danger.likeliest)} is most at risk." if danger.likeliest else ""
    return f"{side} wins {wins}, in {length}. {someone} dies in {deaths}{down}.{likeliest}"
