"""The editor for one of a character's attribute cards, with her health (C3, C4, H1)."""

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.commands import cast
from garou_desk.campaign.records import Character
from garou_desk.rules.cards.design import parse_levels, write_levels
from garou_desk.rules.cards.fighter import grid_for
from garou_desk.rules.cards.grid import Attribute, Cells, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.ui.cards.grid import GridPanel
from garou_desk.ui.cards.place import Place
from garou_desk.ui.lab.strength import StrengthPanel
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, column, finish_typing, holder, label, panel, row, scrolling
from garou_desk.ui.widgets.fields import NumberField, ParsedField


class AttributePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.place = session, Place()
        self.grid = GridPanel("Scores", self._set_grid)
        self.grid.setMaximumHeight(px(430))
        self.health = NumberField("Health", 1, MAX_HEALTH, Health().points, self._set_points)
        self.levels = ParsedField("Healthy to Mauled", Health(), self._set_health, self._read_levels, write_levels)
        self.levels.line.editingFinished.connect(self._write_out_levels)
        self.levels.setToolTip(
            "The damage at Healthy, Bruised, Wounded and Mauled. Empty the field for the starter levels (H1)."
        )
        self.health.setFixedWidth(px(52))
        self.levels.setMinimumWidth(px(120))
        # Both fields are narrow, so a refusal gets the width of the page.
        errors = (self.health.error, self.levels.error)
        mark = column(label(role="caption"), self.grid.extraordinary, None, gap=5)
        self._strength = StrengthPanel(session)
        fields = row(self.health, (self.levels, 1), mark)
        self._card = holder(column((self.grid, 100), fields, *errors, self._strength, None, gap=6))
        self._missing = label(wrap=True)
        self._start = button("", self._make)
        self._none = holder(column(panel(self._missing, row(self._start, None)), None))
        self.setLayout(column(scrolling(column(self._card, self._none))))

    def show_place(self, place: Place) -> None:
        another = place != self.place
        if another:
            finish_typing(self)
            self.health.complain("")
            self.levels.complain("")
        self.place = place
        character, attribute = self._subject()
        grid = character.grids.get(attribute)
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        swapped = self._card.isHidden() != (grid is None)
        self._card.setVisible(grid is not None)
        self._none.setVisible(grid is None)
        self.setFocusProxy(self.grid.editor if grid else self._start)
        if swapped and had_focus:
            self.setFocus()
        if grid is None:
            from_physical = attribute is Attribute.MOB and Attribute.PHYSICAL in character.grids
            self._missing.setText(f"There is no {attribute} card yet.")
            self._start.setText("Start from the Physical card" if from_physical else "Start from the average human")
            return
        self.grid.show_cells(grid, another)
        self.health.show_value(character.health.points)
        self.levels.show_value(character.health)
        for field in (self.health, self.levels):
            field.setVisible(attribute in (Attribute.PHYSICAL, Attribute.MOB))
        self._strength.show_for(character.id, attribute)

    def _subject(self) -> tuple[Character, Attribute]:
        character, attribute = self.session.campaign.characters.get(self.place.who), self.place.attribute
        if character is None or attribute is None:
            raise Malformed("That character is no longer in the campaign.")
        return character, attribute

    def _make(self) -> None:
        character, attribute = self._subject()
        self.session.do(cast.set_grid, character.id, attribute, grid_for(character.grids, attribute))

    def _set_grid(self, cells: Cells, merge: str) -> bool:
        character, attribute = self._subject()
        grid = Grid(cells.rows, cells.extraordinary)
        return self.session.attempt(cast.set_grid, character.id, attribute, grid, merge)

    def _read_levels(self, text: str) -> Health:
        return parse_levels(text, self._subject()[0].health.points)

    def _set_health(self, health: Health) -> bool:
        return self.session.attempt(cast.edit_character, self._subject()[0].id, health=health)

    def _write_out_levels(self) -> None:
        """Whichever way they were typed, they are shown as ranges."""
        if character := self.session.campaign.characters.get(self.place.who):
            self.levels.line.setText(write_levels(character.health))

    def _set_points(self, points: int) -> bool:
        old = self._subject()[0].health
        done = self._set_health(new := old.resized(points))
        if old.thresholds and not new.thresholds:
            self.session.say(f"The levels did not fit {points} health, and are back at the starter values.")
        return done
