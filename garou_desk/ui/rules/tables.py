"""Editors for the form, moon and Gauntlet tables."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtWidgets import QFrame, QGridLayout

from garou_desk.campaign.commands import game
from garou_desk.rules.beads.tables import STARTER_MOONS, Gauntlet, Moon, Tables, is_starter
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_RATING
from garou_desk.rules.traits import Form
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, column, label, row
from garou_desk.ui.widgets.fields import Field, NumberField, ParsedField, TextField
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet, side_by_side

_COLUMNS = {"full_move": "Full move", "short_move": "Short move", "rage": "Rage bonus", "toughness": "Toughness"}


def _steps(text: str) -> float:
    try:
        return float(text.replace(",", ".").replace("½", ".5"))
    except ValueError:
        raise Malformed(f"“{text[:20]}” is not a number of steps.") from None


class TablesPanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._cells: list[tuple[Field[Any], Callable[[Tables], object]]] = []
        self._gauntlets = label(role="muted", wrap=True)
        reset = button("Back to the starter values", lambda: self._store(Tables()), "link")
        self.setProperty("role", "panel")
        self.setLayout(
            column(
                row(label("Tables", "title"), None, reset),
                self._forms(),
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

    def _forms(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(px(4))
        grid.addWidget(label("Forms (F1)", "heading"), 0, 0)
        for place, (name, words) in enumerate(_COLUMNS.items()):
            grid.addWidget(label(words, "caption"), 0, 1 + 2 * place, 1, 2)
            grid.setColumnStretch(1 + 2 * place, 1)
            for line, form in enumerate(Form, 1):
                if not place:
                    grid.addWidget(label(form), line, 0)
                grid.addWidget(self._form_cell(form, name, words), line, 1 + 2 * place)
                grid.addWidget(label("*" if is_starter(form, name) else "", "warning"), line, 2 + 2 * place)
        return grid

    def _form_cell(self, form: Form, name: str, words: str) -> Field[Any]:
        def commit(value: Any) -> bool:
            stats = evolve(self._tables.forms[form], **{name: value})
            return self._store(evolve(self._tables, forms={**self._tables.forms, form: stats}))

        field: Field[Any]
        if name in ("full_move", "short_move"):
            field = ParsedField[float]("", 0, commit, _steps, "{:g}".format)
        else:
            field = NumberField("", -MAX_RATING, MAX_RATING, 0, commit)
        field.editor.setAccessibleName(f"{form}: {words}")
        self._cells.append((field, lambda tables: getattr(tables.forms[form], name)))
        return field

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
