"""The heat map of the cast against itself, with one matchup or the findings beside it."""

from collections.abc import Iterable
from enum import StrEnum
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QTabWidget

from garou_desk.lab.cast import Kit, Setup
from garou_desk.lab.solved import Solved
from garou_desk.lab.strength import HIGHEST_MOB_SCORE
from garou_desk.lab.survey import Survey, survey
from garou_desk.lab.words import estimate, left_out, percent, skipped
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import Form
from garou_desk.ui.lab.among import Among, AmongField
from garou_desk.ui.lab.findings import FindingsView
from garou_desk.ui.lab.matchup import MatchupView
from garou_desk.ui.lab.page import KITS, Page, focusable_area, offer
from garou_desk.ui.lab.tables import Cell, ShareTable
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, button, column, holder, label, panel, row
from garou_desk.ui.widgets.fields import ChoiceField

# The columns before those of the opponents.
_FIGURES = ("Average", "Mob Score")
# With large text the map needs the room more than the matchup does.
_WIDEST_SIDE = 440


class Order(StrEnum):
    STRONGEST = "Strongest first"
    WEAKEST = "Weakest first"
    NAME = "By name"
    MOB_SCORE = "By Mob Score"
    OPPONENT = "Against this column"


class DuelsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.found: Survey | None = None
        self._solved = Solved()
        # Places in the survey, in the order shown; and the ids of the open matchup.
        self._order: list[int] = []
        self._pair = ("", "")
        self.who = AmongField(session, self.refresh)
        self.form = self.choice("Garou form", [], str(Form.HOMID))
        self.kit = self.choice("Kit", KITS, Kit.NONE)
        orders = [(each, each.value) for each in Order]
        self.order = ChoiceField("Sort", orders, Order.STRONGEST, lambda _: self._sort())
        self.map = ShareTable("Heat map", upright=True)
        self.map.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.map.selectionModel().currentChanged.connect(self._moved)
        self.map.clicked.connect(self._show_matchup)
        self.map.activated.connect(self._show_matchup)
        self.map.doubleClicked.connect(self.open_card)
        self.map.verticalHeader().sectionDoubleClicked.connect(self._open_row)
        self.map.horizontalHeader().sectionDoubleClicked.connect(self._open_column)
        self.matchup, self.findings = MatchupView(), FindingsView()
        self.side = QTabWidget()
        self.side.addTab(focusable_area(column(self.matchup, margin=6), "Matchup"), "Matchup")
        self.side.addTab(self.findings, "Findings")
        self.side.tabBar().setAccessibleName("Matchup or findings")
        side = panel(self.side, margin=8)
        side.setFixedWidth(min(px(380), _WIDEST_SIDE))
        self._skipped = Elided(role="warning")
        legend = Elided("Row's score against column, in percent. Click a column's name to sort by it.", "caption")
        opening = button("Open the row's card", self.open_card, "link", "Or double-click a cell or a name")
        self._left_out = label(role="caption", wrap=True)
        heat = panel((self.map, 1), row((legend, 1), opening), self._left_out, self._skipped, gap=4, margin=10)
        self.results = holder(row((heat, 1), side, gap=10))
        choices = ((field, 1) for field in (self.who, self.form, self.kit, self.order))
        self.setLayout(column(row(*choices, None), (self.results, 1), (self.note, 1), self.foot(), gap=10))
        self.runner.refused.connect(self._too_large)
        self.explain("")

    def refresh(self) -> None:
        campaign = self.session.campaign
        among = self.who.chosen()
        setup = Setup(offer(self.form, self.form_choices(Feature.ATTRIBUTE_CARDS)), self.kit.value())
        if not self.changed(among, setup):
            return
        if not among:
            self.explain("There is nobody to compare yet. Add characters in Cast (Ctrl+2).")
            return
        self.work(partial(survey, campaign, setup, among, solved=self._solved), self._show)

    def reveal(self, who: str) -> None:
        self._pair = (who, "")
        if who not in self.who.chosen():
            self.who.show_value(Among.EVERYONE)
        self.refresh()
        self._sort()
        self._show_matchup()

    def open_card(self) -> None:
        """Go to the Physical card of her whose row is current."""
        self._open(self._pair[0])

    def _open(self, who: str) -> None:
        if who in self.session.campaign.characters:
            self.session.show("cards", f"{who}/{Attribute.PHYSICAL}")

    def _open_row(self, section: int) -> None:
        self.map.setCurrentIndex(self.map.currentIndex().siblingAtRow(section))
        self.open_card()

    def _open_column(self, section: int) -> None:
        # The first click has made him the opponent, and its sorting may have moved his column.
        if section >= len(_FIGURES):
            self._open(self._pair[1])

    def _show(self, found: Survey) -> None:
        self.found = found
        self._skipped.setText(skipped(found.lineup.skipped))
        self._skipped.setVisible(bool(found.lineup.skipped))
        self._left_out.setText(f"{found.played.method} {left_out(found.played.left_out, 3)}".strip())
        self._left_out.setVisible(bool(self._left_out.text()))
        self.findings.show_findings(found.findings)
        self.side.setTabText(1, f"Findings ({len(found.findings)})")
        self._sort()
        if not found.lineup.fighters:
            self.explain(f"{self._skipped.text()}\nGive a character a Physical card in Cards (Ctrl+3).")

    def _sort(self) -> None:
        if not (found := self.found) or not (fighters := found.lineup.fighters):
            return
        places = {fighter.id: place for place, fighter in enumerate(fighters)}
        her, him = (places.get(who) for who in self._pair)
        keys: dict[Order, Iterable[float]] = {
            Order.STRONGEST: -found.averages,
            Order.WEAKEST: found.averages,
            Order.NAME: range(len(fighters)),
            Order.MOB_SCORE: [-score for score in found.mob_scores],
            Order.OPPONENT: -found.table[:, him or 0],
        }
        ranked = sorted(zip(keys[self.order.value()], places.values(), strict=True))
        order = self._order = [place for _, place in ranked]
        if her is None:
            her = next((place for place in order if place != him), order[0])
        him = next((place for place in order if place != her), her) if him is None else him
        names = [fighters[place].name for place in order]
        self.map.show_cells(names, [*_FIGURES, *names], partial(_cell, found, order), 37)
        self.map.setCurrentIndex(self.map.model().index(order.index(her), len(_FIGURES) + order.index(him)))

    def _sort_by(self, section: int) -> None:
        if section >= len(_FIGURES):
            self.map.setCurrentIndex(self.map.model().index(self.map.currentIndex().row(), section))
            order = Order.OPPONENT
        elif section:
            order = Order.MOB_SCORE
        else:
            order = Order.WEAKEST if self.order.value() is Order.STRONGEST else Order.STRONGEST
        self.order.show_value(order)
        self._sort()

    def _moved(self, current: QModelIndex) -> None:
        if not self.found or not current.isValid():
            return
        fighters, opponent = self.found.lineup.fighters, current.column() - len(_FIGURES)
        her = fighters[self._order[current.row()]]
        if opponent >= 0:
            him = fighters[self._order[opponent]]
        else:
            # Among the figures, the opponent stays who he was.
            him = next((each for each in fighters if each.id == self._pair[1]), her)
        self._pair = (her.id, him.id)
        self.matchup.show_pair(her, him, self.found.played.report(her.id, him.id))

    def _too_large(self, reason: str) -> None:
        self.explain(f"{reason}\nChoose a pack or a selection under Who.")

    def _show_matchup(self) -> None:
        self.side.setCurrentIndex(0)


def _cell(found: Survey, order: list[int], row: int, section: int) -> Cell:
    her, fighters = order[row], found.lineup.fighters
    name = fighters[her].name
    if section == 0:
        share, against = float(found.averages[her]), "the others, on average"
        if found.played.simulates(her):
            return _simulated_cell(share, f"{name} scores about {percent(share)} against {against}")
    elif section == 1:
        score = f"{found.mob_scores[her]}{'+' if found.mob_scores[her] == HIGHEST_MOB_SCORE else ''}"
        return Cell(score, hint=f"Suggested Mob Score for {name}: {score}. The average human's is 10.")
    elif (him := order[section - len(_FIGURES)]) == her:
        return Cell("·", hint=f"{name} against a double")
    else:
        share, against = float(found.table[her, him]), fighters[him].name
        if report := found.played.report(fighters[her].id, fighters[him].id):
            return _simulated_cell(share, f"{name} scores {estimate(share, report.score.margin)} against {against}")
    return Cell(percent(share).rstrip("%"), share, f"{name} scores {percent(share, 1)} against {against}")


def _simulated_cell(share: float, hint: str) -> Cell:
    return Cell(f"~{percent(share).strip('<>%')}", share, f"{hint}, by simulation")
