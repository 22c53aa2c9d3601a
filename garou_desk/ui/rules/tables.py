"""Editors for the moon and Gauntlet tables."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtWidgets import QFrame

from garou_desk.campaign.commands import game
from garou_desk.rules.beads.tables import STARTER_MOONS, Gauntlet, Moon, Tables
from garou_desk.rules.forms import FORMS
from garou_desk.rules.limits import MAX_RATING
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, column, label, row
from garou_desk.ui.widgets.fields import Field, NumberField, TextField
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet, side_by_side


class TablesPanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._cells: list[tuple[Field[Any], Callable[[Tables], object]]] = []
        self._gauntlets = label(role="muted", wrap=True)
        reset = button("Back to the starter values", self._reset, "link", "The figures of the first five forms too")
        self.setProperty("role", "panel")
        self.setLayout(
            column(
                row(label("Tables", "title"), None, reset),
                label("Beads in a frenzy test (Z1)", "heading"),
                side_by_side([self._moon(moon) for moon in Moon]),
                row(label("The Gauntlet (P4)", "heading"), None, button("Edit…", self._choose_gauntlet, "link")),
                self._gauntlets,
                label("* A starter value: the original rules give no figure.", "caption"),
                None,
                margin=14,
                gap=6,
            )
        )

    @property
    def _tables(self) -> Tables:
        return self._session.campaign.settings.tables

    def refresh(self) -> None:
        for field, read in self._cells:
            field.show_value(read(self._tables))
        self._gauntlets.setText(", ".join(f"{each.place} {each.successes}" for each in self._tables.gauntlets))

    def _reset(self) -> None:
        """The designer's own forms and names stay, since characters and cards refer to them."""
        forms = {
            form: evolve(FORMS[form], name=stats.name, everyone=stats.everyone) if form in FORMS else stats
            for form, stats in self._tables.forms.items()
        }
        self._store(Tables(forms=forms))

    def _moon(self, moon: Moon) -> Field[Any]:
        def commit(beads: int) -> bool:
            return self._store(evolve(self._tables, moons={**self._tables.moons, moon: beads}))

        mark = " *" if moon in STARTER_MOONS else ""
        field = NumberField(moon.capitalize() + mark, 1, MAX_RATING, 1, commit)
        self._cells.append((field, lambda tables: tables.moons[moon]))
        return field

    def _choose_gauntlet(self) -> None:
        places = self._tables.gauntlets
        choices = [Choice(g.place, partial(self._edit_gauntlet, i, g), str(g.successes)) for i, g in enumerate(places)]
        choices.append(Choice("Add a place…", partial(self._edit_gauntlet, len(places), Gauntlet("New place", 3))))
        Picker(self, "The Gauntlet", choices)

    def _edit_gauntlet(self, index: int, gauntlet: Gauntlet) -> None:
        def submit(place: str, successes: int) -> None:
            places = list(self._tables.gauntlets)
            places[index : index + 1] = [Gauntlet(place, successes)] if place else []
            self._store(evolve(self._tables, gauntlets=tuple(places)))

        name = TextField("Place", gauntlet.place)
        needed = NumberField("Successes needed", 0, MAX_RATING, gauntlet.successes)
        Sheet(self, "The Gauntlet", [name, needed], submit, note="Empty the place's name to remove it.")

    def _store(self, tables: Tables) -> bool:
        return self._session.attempt(game.edit_settings, tables=tables)
