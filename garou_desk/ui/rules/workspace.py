"""The Rules workspace: the campaign's name, its house rules, its forms, and its tables."""

from functools import partial
from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QWidget

from garou_desk.campaign.commands import game, games
from garou_desk.campaign.games import moon_on, read_date
from garou_desk.rules.beads.tables import Moon, moon_at
from garou_desk.rules.house import HouseRule
from garou_desk.rules.systems import Feature, System
from garou_desk.storage import library
from garou_desk.ui.rules.advancement import AdvancementPanel
from garou_desk.ui.rules.forms import FormsPanel
from garou_desk.ui.rules.tables import TablesPanel
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.systems import systems_field
from garou_desk.ui.shared.workspace import Workspace
from garou_desk.ui.widgets.basics import button, column, holder, label, panel, row, scrolling
from garou_desk.ui.widgets.fields import ChoiceField, Field, TextField
from garou_desk.ui.widgets.overlays import side_by_side

_SIDE_BY_SIDE = 1120


class RulesWorkspace(Workspace):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.name = TextField("Campaign", commit=lambda name: session.attempt(game.edit_settings, name=name))
        self.systems = systems_field("Rules in use", self._set_systems)
        self.moon = ChoiceField("Moon", [(moon, moon.capitalize()) for moon in Moon], Moon.HALF, self._set_moon)
        self._tonight = button("", lambda: self._set_moon(self._suggested_moon()), "link")
        self._period = label(role="muted")
        turns = row(
            button("New time period", partial(session.do, game.new_period), hint="Burned skills return (S2)"),
            self._period,
            None,
            self._tonight,
        )
        self.house: dict[HouseRule, Field[Any]] = {}
        self._sections = {system: self._house_rules(system) for system in System}
        self.forms, self.tables = FormsPanel(session), TablesPanel(session)
        self.advancement = AdvancementPanel(session)
        top = panel(side_by_side([self.name, self.systems, self.moon]), turns)
        rules = panel(label("House rules", "title"), *self._sections.values(), None)
        tables = column(self.forms, self.tables, None, gap=10)
        self._halves = row((rules, 1), (tables, 1), gap=10)
        self.setLayout(column(scrolling(column(top, (self._halves, 1), self.advancement, gap=10))))
        self.setFocusProxy(self.systems.box)

    def refresh(self) -> None:
        campaign = self.session.campaign
        settings = campaign.settings
        self.name.show_value(settings.name)
        self.systems.show_value(tuple(system for system in System if campaign.uses(system)))
        self.moon.show_value(settings.moon)
        tonight, whose = self._suggested_moon(), "the game's" if campaign.tonight.date else "today's"
        self._tonight.setText(f"By {whose} date the moon is {tonight}: use that")
        self._tonight.setVisible(campaign.has(Feature.FRENZY) and tonight is not settings.moon)
        self._period.setText(f"This is time period {settings.period}.")
        for rule, field in self.house.items():
            field.show_value(getattr(settings.house, rule.name))
        for system, section in self._sections.items():
            section.setVisible(campaign.uses(system))
        self.moon.setVisible(campaign.has(Feature.FRENZY))
        self.tables.setVisible(campaign.has(Feature.FORM_TABLE))
        self.tables.refresh()
        self.forms.refresh()
        self.advancement.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With large text, the forms would squeeze the house rules until they could not be read."""
        stacked = self.width() < px(_SIDE_BY_SIDE)
        self._halves.setDirection(QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight)

    def _house_rules(self, system: System) -> QWidget:
        grid = QGridLayout()
        grid.setSpacing(px(6))
        for index, rule in enumerate(system.rules.house_rules):
            (default, words), *others = rule.choices
            choices = [(default, f"{words} (default)"), *others]
            commit = partial(self._set_house_rule, rule)
            field = self.house[rule] = ChoiceField[Any]("", choices, default, commit)
            field.editor.setAccessibleName(rule.question)
            read = button(rule.rule, partial(self.session.help_wanted.emit, rule.rule), "link", "Read the rule")
            for place, widget in enumerate((read, label(rule.question, wrap=True), field)):
                grid.addWidget(widget, index, place)
        grid.setColumnStretch(1, 7)
        grid.setColumnStretch(2, 8)
        return holder(column(label(f"The {system.rules.name} rules", "heading"), grid))

    def _set_house_rule(self, rule: HouseRule, choice: bool | str) -> bool:
        return self.session.attempt(game.set_house_rule, rule, choice)

    def _suggested_moon(self) -> Moon:
        date = self.session.campaign.tonight.date
        return moon_on(read_date(date)) if date else moon_at(self.session.desk.world.now())

    def _set_moon(self, moon: Moon) -> bool:
        return self.session.attempt(games.edit_game, self.session.campaign.settings.game, moon=moon)

    def _set_systems(self, systems: tuple[System, ...]) -> bool:
        return self.session.attempt(game.use_systems, systems, library.starting_cards())
